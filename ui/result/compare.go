package result

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dimer/dimer/engine/evolve"
	"github.com/dimer/dimer/engine/topology"
)

// Comparison is every statistic of every model against the data, the best model first.
func Comparison(c *evolve.Comparison) Result {
	type row struct {
		evolve.Score
		kind evolve.Kind
		rank int
	}
	var rows []row
	for i, standing := range c.Standings {
		for _, score := range standing.Scores {
			rows = append(rows, row{score, standing.Kind, i + 1})
		}
	}
	r := comparisonFrame(c)
	r.Table = Tabulate(rows,
		Text("model", func(r row) string { return string(r.kind) }),
		Text("statistic", func(r row) string { return r.Name }),
		Number("observed", func(r row) float64 { return r.Observed }),
		Number("mean", func(r row) float64 { return r.Mean }),
		Number("sd", func(r row) float64 { return r.SD }),
		Number("z", row.Z),
		Number("gap", func(r row) float64 { return r.Gap }),
		Number("rank", func(r row) int { return r.rank }))
	return r
}

// Standings is a comparison in brief: one row for each model.
func Standings(c *evolve.Comparison) Result {
	r := comparisonFrame(c)
	r.Table = Tabulate(c.Standings,
		Text("model", func(s evolve.Standing) string { return string(s.Kind) }),
		Number("gap", func(s evolve.Standing) float64 { return s.Gap }),
		Number("degree_ks", func(s evolve.Standing) float64 { return s.Scores[0].Mean }))
	return r
}

func comparisonFrame(c *evolve.Comparison) Result {
	r := Result{Title: "Models compared", Gauge: bars("gap"), Verdict: Verdict{Text: "running " + string(c.Running)}}
	if c.Running == "" {
		r.Verdict.Text = "nearest: " + string(c.Standings[0].Kind)
	}
	for _, kind := range topology.Kinds() {
		plot := CurvePlot(kind, c.Observed)
		for i, standing := range c.Standings[:min(len(c.Standings), 4)] { // more would be a tangle
			series := modelSeries(kind, standing.Ensemble)
			series.Name, series.Colour = string(standing.Kind), i+1
			plot.Series = append(plot.Series, series)
		}
		r.Plots = append(r.Plots, plot)
	}
	var ranked, fitted, told []string
	for _, s := range c.Standings {
		ranked = append(ranked, fmt.Sprintf("%s %.3f", s.Kind, s.Gap))
		if s.Ensemble.Model.Kind != "" {
			fitted = append(fitted, fmt.Sprintf("%s at %s", s.Kind, ModelValues(s.Ensemble.Model)))
		}
		if slices.Contains([]evolve.Kind{evolve.Rewired, evolve.Sticky}, s.Kind) {
			told = append(told, string(s.Kind))
		}
	}
	list := func(lead string, items []string) {
		if len(items) > 0 {
			r.Notes = append(r.Notes, lead+strings.Join(items, ", ")+".")
		}
	}
	list("By mean gap, where 0 is a perfect match: ", ranked)
	if c.Running == "" {
		best := c.Standings[0]
		r.Notes = append(r.Notes, fmt.Sprintf("The nearest, %s, %s.", best.Kind, agreementVerdict(best.Ensemble.Against(c.Observed)).Text))
	}
	list("Fitted to these data: ", fitted)
	list("Given the observed degrees, which is a head start: ", told)
	for _, err := range c.Failures {
		r.Notes = append(r.Notes, "Left out, "+err.Error()+".")
	}
	return r
}
