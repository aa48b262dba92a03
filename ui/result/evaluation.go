package result

import (
	"fmt"
	"strings"

	"github.com/dimer/dimer/engine/twohybrid"
)

// rocPoints is about the most points drawn for one curve.
const rocPoints = 500

func rocPlot() Plot {
	return Plot{Title: "ROC", X: Axis{Label: "false-positive rate"}, Y: Axis{Label: "true-positive rate"}}
}

func rocSeries(name string, colour int, roc twohybrid.ROC) Series {
	s := Series{Name: name, Colour: colour}
	for i, stride := 0, 1+len(roc.FPR)/rocPoints; i < len(roc.FPR); i++ {
		if i%stride == 0 || i == len(roc.FPR)-1 {
			s.X, s.Y = append(s.X, roc.FPR[i]), append(s.Y, roc.TPR[i])
		}
	}
	return s
}

// Evaluation lists each model's AUC in each regime, and plots the models' ROC
// curves over all pairs together.
func Evaluation(e *twohybrid.Evaluation) Result {
	r := screenResult("ROC", e.Input)
	fields := []Field[twohybrid.Score]{
		Text("model", func(s twohybrid.Score) string { return s.Model }),
		Text("regime", func(s twohybrid.Score) string { return s.Regime }),
		Number("positives", func(s twohybrid.Score) int { return s.Positives }),
		Number("negatives", func(s twohybrid.Score) int { return s.Negatives }),
		Number("auc", func(s twohybrid.Score) float64 { return s.AUC }),
		Number("low", func(s twohybrid.Score) float64 { return s.Low }),
		Number("high", func(s twohybrid.Score) float64 { return s.High }),
		Number("tpr_at_1pct", func(s twohybrid.Score) float64 { return s.TPRAt1Pct }),
	}
	r.Notes = append(r.Notes, fmt.Sprintf("Cross-validated in %s, split by %s.", Plural(e.Folds, "fold"), e.Split))
	if e.Repeats > 1 {
		fields = append(fields, Number("auc_sd", func(s twohybrid.Score) float64 { return s.SD }))
		r.Notes = append(r.Notes, fmt.Sprintf("The figures are means over %d splits; curves are those of the first.", e.Repeats))
	}
	r.Table = Tabulate(e.Scores, fields...)
	r.Gauge = &Gauge{Label: "AUC, with its 95% interval", Shape: Points, Marks: []Mark{{"chance", 0.5}}, Read: func(t Table, row int) Reading {
		return Reading{t.number("auc", row), t.number("low", row), t.number("high", row)}
	}}
	plot := rocPlot()
	for _, s := range e.Scores {
		if s.Regime == twohybrid.AllPairs {
			plot.Series = append(plot.Series, rocSeries(fmt.Sprintf("%s %.3f", s.Model, s.AUC), len(plot.Series), s.ROC))
		}
	}
	r.Plots, r.Notes = []Plot{plot}, append(r.Notes, e.Warnings...)
	r.Verdict = Verdict{Text: Plural(e.Folds, "fold")}
	if len(e.Unconverged) > 0 {
		r.Verdict = Verdict{"not converged", Caution}
		r.Notes = append(r.Notes, "Warning: some fits have not converged, of "+strings.Join(e.Unconverged, ", ")+".")
	}
	if e.Fits < e.Total {
		r.Verdict.Text = fmt.Sprintf("fit %d of %d", e.Fits+1, e.Total)
	}
	return r
}

// ROCCurves is [Evaluation] with every point of every curve as its table.
func ROCCurves(e *twohybrid.Evaluation) Result {
	type point struct {
		score *twohybrid.Score
		i     int
	}
	var points []point
	for s := range e.Scores {
		for i := range e.Scores[s].FPR {
			points = append(points, point{&e.Scores[s], i})
		}
	}
	r := Evaluation(e)
	r.Gauge, r.Table = nil, Tabulate(points,
		Text("model", func(p point) string { return p.score.Model }),
		Text("regime", func(p point) string { return p.score.Regime }),
		Number("fpr", func(p point) float64 { return p.score.FPR[p.i] }),
		Number("tpr", func(p point) float64 { return p.score.TPR[p.i] }),
		Number("threshold", func(p point) float64 { return p.score.Threshold[p.i] }))
	return r
}
