package result

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dimer/dimer/engine/evolve"
	"github.com/dimer/dimer/engine/network"
	"github.com/dimer/dimer/engine/topology"
)

// ModelValues writes a model's parameters briefly: "α = 0.75", or "α 0.6 c 0.8 β 4.7 ...".
func ModelValues(m evolve.Model) string {
	if m.Kind != evolve.Extended {
		if m.Similarity == evolve.Sum {
			return fmt.Sprintf("α = %.2f, sum rule", m.Alpha)
		}
		return fmt.Sprintf("α = %.2f", m.Alpha)
	}
	var words []string
	for _, p := range m.Parameters() {
		words = append(words, p.Symbol, FormatNumber(m.Value(p), 3))
	}
	return strings.Join(words, " ")
}

// GenerateCommand returns the command line, less its seed, that draws from a model.
func GenerateCommand(size evolve.Size, m evolve.Model) string {
	words := []string{fmt.Sprintf("dimer generate --nodes %d --edges %d --alpha %g", size.Nodes, size.Edges, m.Alpha)}
	if m.Kind == evolve.Extended {
		words = append(words, "--model extended")
	}
	if m.Similarity == evolve.Sum {
		words = append(words, "--similarity sum")
	}
	for _, p := range m.Parameters()[1:] {
		words = append(words, fmt.Sprintf("--param %s=%g", p.Name, m.Value(p)))
	}
	return strings.Join(words, " ")
}

// EnsembleRuns says how far an ensemble has come: "preview", "3 of 12 runs", "12 runs".
func EnsembleRuns(e *evolve.Ensemble) string {
	switch {
	case e.Preview:
		return "preview"
	case len(e.Runs) < e.Planned:
		return Count(len(e.Runs)) + " of " + Plural(e.Planned, "run")
	}
	return Plural(e.Planned, "run")
}

func ensembleNotes(e *evolve.Ensemble) []string {
	var notes []string
	if e.Preview {
		notes = append(notes, "The model's values are a preview, from one approximate network. Exact runs will replace them.")
	}
	if slices.ContainsFunc(e.Runs, func(r evolve.Run) bool { return r.Sampled }) {
		notes = append(notes, "The model's distances are estimated from a sample of its nodes.")
	}
	return append(notes, starsNote(e.Size, e.Spread(func(r evolve.Run) float64 { return float64(r.Edges) }).Mean)...)
}

// modelNote says what the explorer's header does, for a figure that has left it.
func modelNote(e *evolve.Ensemble) string {
	return fmt.Sprintf("The model is %s, at %s.", e.Model.Kind, ModelValues(e.Model))
}

func starsNote(size evolve.Size, edges float64) []string {
	if edges <= float64(size.Edges) {
		return nil
	}
	return []string{fmt.Sprintf("Depletion ended early, at %s edges and not %d: only stars were left, and no node may lose its last edge.",
		FormatNumber(edges, 6), size.Edges)}
}

// Generated is the edges of a model network that was asked to have the given
// size. Its nodes are named by number, from 1.
func Generated(g *network.Graph, size evolve.Size, m evolve.Model) Result {
	name := func(v network.Node) string { return strconv.Itoa(int(v) + 1) }
	return Result{Title: "Model · simulated", Verdict: Verdict{Text: ModelValues(m)}, Notes: starsNote(size, float64(g.Edges())), Sketch: wholeSketch(g),
		Table: Tabulate(slices.AppendSeq(make([]network.Edge, 0, g.Edges()), g.All()),
			Protein("a", func(e network.Edge) string { return name(e.A) }),
			Protein("b", func(e network.Edge) string { return name(e.B) }))}
}

// EnsembleSummary is the mean and standard deviation of each statistic, with the six mean curves.
func EnsembleSummary(e *evolve.Ensemble) Result {
	r := Result{Title: "Model · simulated", Verdict: Verdict{Text: EnsembleRuns(e)}, Notes: ensembleNotes(e), Table: Tabulate(e.Statistics(),
		Text("statistic", func(s evolve.Statistic) string { return s.Name }),
		Number("mean", func(s evolve.Statistic) float64 { return s.Mean }),
		Number("sd", func(s evolve.Statistic) float64 { return s.SD }))}
	for _, kind := range topology.Kinds() {
		plot := CurveAxes(kind)
		plot.Series = []Series{modelSeries(kind, e)}
		r.Plots = append(r.Plots, plot)
	}
	return r
}

func modelSeries(kind topology.Kind, e *evolve.Ensemble) Series {
	band := e.Band(kind, ShownCurve)
	series := Series{Name: "model", Shape: Line, Colour: 1, X: band.X, Y: band.Mean}
	if e.Preview {
		series.Name = "model (preview)"
	}
	if len(e.Runs) > 1 {
		series.Low, series.High = band.Low, band.High
	}
	return series
}

// ModelCurve is one curve, binned: the data against the model's mean and its band,
// and against the network before a cut. Either may be nil; with neither it is [Curve].
func ModelCurve(kind topology.Kind, data, before *topology.Summary, e *evolve.Ensemble) Result {
	if e == nil && before == nil {
		return Curve(kind, data)
	}
	var xs []float64
	fields := []Field[float64]{Number("x", func(x float64) float64 { return x })}
	tabulate := func(name string, s Series, values []float64) {
		xs, fields = append(xs, s.X...), append(fields, Number(name, func(x float64) float64 {
			if i, found := slices.BinarySearch(s.X, x); found && values != nil {
				return values[i]
			}
			return math.NaN()
		}))
	}
	plot := CurvePlot(kind, data)
	r := Result{Title: plot.Title}
	tabulate("data", plot.Series[0], plot.Series[0].Y)
	if e != nil {
		model := modelSeries(kind, e)
		plot.Series = append(plot.Series, model)
		tabulate(modelColumn(e), model, model.Y)
		tabulate("low", model, model.Low)
		tabulate("high", model, model.High)
		r.Verdict, r.Notes = curveVerdict(kind, data, e), append(ensembleNotes(e), "The band is two standard errors of the model's mean.", modelNote(e))
	}
	if before != nil {
		plot = behind(plot, CurvePlot(kind, before))
		tabulate("before", plot.Series[0], plot.Series[0].Y)
	}
	slices.Sort(xs)
	r.Table, r.Plots = Tabulate(slices.Compact(xs), fields...), []Plot{plot}
	return r
}

// modelColumn names the model's values. A preview says so there, since an exported table has no notes.
func modelColumn(e *evolve.Ensemble) string {
	if e != nil && e.Preview {
		return "model_preview"
	}
	return "model"
}

func modelPlot(kind topology.Kind, data *topology.Summary, e *evolve.Ensemble) Plot {
	plot := CurvePlot(kind, data)
	plot.Series = append(plot.Series, modelSeries(kind, e))
	return plot
}

func curveVerdict(kind topology.Kind, data *topology.Summary, e *evolve.Ensemble) Verdict {
	against := func(label string, of func(*topology.Summary) float64) Verdict {
		observed, model := of(data), e.Spread(func(r evolve.Run) float64 { return of(r.Summary) }).Mean
		if math.IsNaN(observed) || math.IsNaN(model) {
			return Verdict{}
		}
		return Verdict{Text: fmt.Sprintf("%s %.2f, model %.2f", label, observed, model)}
	}
	switch kind {
	case topology.Degree:
		a := e.Against(data)
		switch {
		case a.DegreesWithin():
			return Verdict{fmt.Sprintf("KS %.3f: close", a.KS.Mean), Good}
		case a.DegreesFit():
			return Verdict{Text: fmt.Sprintf("KS %.3f: within chance", a.KS.Mean)}
		}
		return Verdict{fmt.Sprintf("KS %.3f: poor fit", a.KS.Mean), Caution}
	case topology.Clustering:
		return against("mean", func(s *topology.Summary) float64 { return s.LargestClustering })
	case topology.Path:
		return against("mean", func(s *topology.Summary) float64 { return s.LargestPath })
	}
	return against("exponent", func(s *topology.Summary) float64 { return s.Exponent(kind).Value })
}

// LargestCluster is the table of the largest cluster, the data against the
// model. With a nil ensemble the model's columns are empty.
func LargestCluster(data *topology.Summary, e *evolve.Ensemble) Result {
	type row struct {
		name string
		of   func(*topology.Summary) float64
	}
	modelled := func(r row) evolve.Spread {
		if e == nil {
			return evolve.Spread{Mean: math.NaN(), SD: math.NaN()}
		}
		return e.Spread(func(run evolve.Run) float64 { return r.of(run.Summary) })
	}
	r := Result{Title: "Largest cluster", Table: Tabulate([]row{
		{"proteins", func(s *topology.Summary) float64 { return float64(s.LargestNodes) }},
		{"edges", func(s *topology.Summary) float64 { return float64(s.LargestEdges) }},
		{"clustering", func(s *topology.Summary) float64 { return s.LargestClustering }},
		{"path", func(s *topology.Summary) float64 { return s.LargestPath }},
	},
		Text("statistic", func(r row) string { return r.name }),
		Number("data", func(r row) float64 { return r.of(data) }),
		Number(modelColumn(e), func(r row) float64 { return modelled(r).Mean }),
		Number("sd", func(r row) float64 { return modelled(r).SD }))}
	if e != nil {
		// The four are of such different sizes that only their ratios can share an axis.
		r.Gauge = &Gauge{Label: "model / data, ± 2 sd", Shape: Points, Marks: []Mark{{X: 1}}, Read: func(t Table, row int) Reading {
			data := t.number("data", row)
			return spread(t.number(modelColumn(e), row)/data, t.number("sd", row)/data)
		}}
		r.Notes = append(ensembleNotes(e), modelNote(e))
		r.Verdict = Verdict{"differs from the model", Caution}
		if a := e.Against(data); a.Clustering.Within() && a.Largest.Within() {
			r.Verdict = Verdict{"like the model", Good}
		} else if a.Clustering.Close() && a.Largest.Close() {
			r.Verdict = Verdict{Text: "within chance of the model"}
		}
	}
	return r
}
