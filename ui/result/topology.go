package result

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dimer/dimer/engine/network"
	"github.com/dimer/dimer/engine/topology"
)

// Statistics is the table of a network's statistics, with its six curves.
func Statistics(s *topology.Summary) Result {
	r := Result{Title: "Statistics", Table: Tabulate(s.Statistics(),
		Text("statistic", func(s topology.Statistic) string { return s.Name }),
		Number("value", func(s topology.Statistic) float64 { return s.Value }))}
	for _, kind := range topology.Kinds() {
		r.Plots = append(r.Plots, CurvePlot(kind, s))
	}
	var undefined []string
	for _, statistic := range s.Statistics() {
		if math.IsNaN(statistic.Value) && !strings.HasSuffix(statistic.Name, "_error") {
			undefined = append(undefined, statistic.Name)
		}
	}
	if len(undefined) > 0 {
		r.Notes = append(r.Notes, "Left empty, as this network has too few different degrees or cluster sizes: "+strings.Join(undefined, ", ")+".")
	}
	return labelSampled(r, s)
}

// Curve is one curve of a network: every point in the table, and binned in the plot.
func Curve(kind topology.Kind, s *topology.Summary) Result {
	curve, plot := s.Curves[kind], CurvePlot(kind, s)
	r := Result{Title: plot.Title, Plots: []Plot{plot}, Table: Table{Rows: len(curve.X), Columns: []Column{
		{Name: "x", Kind: NumberKind, Number: func(row int) float64 { return curve.X[row] }},
		{Name: "y", Kind: NumberKind, Number: func(row int) float64 { return curve.Y[row] }},
	}}}
	if law := s.Exponent(kind); !math.IsNaN(law.Value) {
		r.Verdict.Text = fmt.Sprintf("exponent %.2f ± %.2f", law.Value, law.Error)
	}
	if kind == topology.Path {
		return labelSampled(r, s)
	}
	return r
}

// BeforeAndAfter compares a network before and after a cut, such as a screen and its likely pairs.
func BeforeAndAfter(before, after *topology.Summary) Result {
	r, first := Statistics(after), Statistics(before)
	first.Table.Columns[1].Name, r.Table.Columns[1].Name = "before", "after"
	r.Title, r.Notes, r.Table = "Before and after", nil, first.Table.With(r.Table.Columns[1])
	for i := range r.Plots {
		r.Plots[i] = behind(r.Plots[i], first.Plots[i])
	}
	return labelSampled(r, before, after)
}

// behind returns a plot of the data with the same curve from before a cut as its first series.
func behind(plot, before Plot) Plot {
	reported := before.Series[0]
	reported.Name, reported.Shape, reported.Colour = "before", Line, 2
	plot.Series = slices.Concat([]Series{reported}, plot.Series)
	plot.Series[1].Name = "after"
	return plot
}

// MarkDegree returns r with a protein marked in its plot of degrees, if it has that and net has the protein.
func MarkDegree(r Result, net *network.Network, protein string) Result {
	v, linked := net.Names.Index(protein)
	if i := slices.IndexFunc(r.Plots, func(p Plot) bool { return p.Title == CurveAxes(topology.Degree).Title }); linked && i >= 0 {
		r.Plots = slices.Clone(r.Plots)
		r.Plots[i].Marks = []Mark{{protein, float64(net.Degree(v))}}
	}
	return r
}

func labelSampled(r Result, summaries ...*topology.Summary) Result {
	if slices.ContainsFunc(summaries, func(s *topology.Summary) bool { return s.Sampled }) {
		r.Verdict = Verdict{"distances estimated", Caution}
		r.Notes = append(r.Notes, "Distances are estimated from a sample of the proteins.")
	}
	return r
}

// CurvePlot plots one curve of a network, as its only series, named "data".
func CurvePlot(kind topology.Kind, s *topology.Summary) Plot {
	plot, shown := CurveAxes(kind), ShownCurve(kind, s)
	plot.Note, plot.Series = binningNote, []Series{{Name: "data", Shape: Points, X: shown.X, Y: shown.Y}}
	if kind == topology.Degree {
		plot.Series[0].Shape = Bars
	}
	return plot
}

// binningNote explains [ShownCurve] to the reader of a plot.
const binningNote = "Plots pool x into widening bins and show the mean per x. Cluster sizes leave out the largest cluster."

// ShownCurve returns a curve as plots show it: binned, and without the largest
// cluster, which would squeeze the others into a corner.
func ShownCurve(kind topology.Kind, s *topology.Summary) topology.Curve {
	if (kind == topology.ClusterNodes || kind == topology.ClusterEdges) && s.Clusters > 1 {
		return kind.Binned(s.SmallClusters(kind))
	}
	return kind.Binned(s.Curves[kind])
}

// CurveAxes returns an empty plot for a kind of curve.
func CurveAxes(kind topology.Kind) Plot {
	degree, clusters := Axis{"degree", true}, Axis{"clusters", true}
	switch kind {
	case topology.ClusterNodes:
		return Plot{Title: "Cluster sizes", X: Axis{"proteins", true}, Y: clusters}
	case topology.ClusterEdges:
		return Plot{Title: "Cluster edges", X: Axis{"edges", true}, Y: clusters}
	case topology.Clustering:
		return Plot{Title: "Clustering", X: degree, Y: Axis{Label: "coefficient"}}
	case topology.Path:
		return Plot{Title: "Path length", X: degree, Y: Axis{Label: "mean steps"}}
	case topology.KNN:
		return Plot{Title: "Neighbour degree", X: degree, Y: Axis{"mean degree", true}}
	}
	return Plot{Title: "Degree", X: degree, Y: Axis{"proteins", true}}
}
