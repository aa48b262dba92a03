package result

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/engine/twohybrid"
)

// Likely is the probability from which a pair or a promiscuous protein is taken as found.
const Likely = 0.5

// likelyNote starts the note that counts the likely pairs.
const likelyNote = "Probability "

// screenResult starts any result about screens, and labels simulated ones.
func screenResult(title string, in twohybrid.Input) Result {
	if in.Truth == nil {
		return Result{Title: title}
	}
	return Result{Title: title + " · simulated", Notes: []string{
		"This screen is simulated from the network, with planted self-activators and labels drawn from the truth. It is not experimental data.",
	}}
}

// screenPairs returns the columns a and b of the pairs at the given places.
func screenPairs(s *twohybrid.Screens, places []int) Table {
	return Tabulate(places,
		Protein("a", func(i int) string { return s.Proteins[s.Pairs[i].A] }),
		Protein("b", func(i int) string { return s.Proteins[s.Pairs[i].B] }))
}

// RankedPairs lists every reported pair, most probable first, with its evidence
// and with what counts against it.
func RankedPairs(p *twohybrid.Posterior) Result {
	r, in, ranked := posteriorResult("Pairs", p), p.Input, p.Ranked()
	fields := []Field[int]{
		Number("probability", func(i int) float64 { return p.Probability[i] }),
		Text("reports", func(i int) string { return screenReports(in.Screens, in.Pairs[i]) }),
		Text("doubt", func(i int) string { return screenDoubt(p, i) }),
	}
	if in.Truth != nil {
		fields = append(fields, Text(format.SimulatedColumn, func(i int) string { return strconv.FormatBool(in.Truth.Interacts[i]) }))
	}
	r.Table = screenPairs(in.Screens, ranked).With(Tabulate(ranked, fields...).Columns...)
	likely, _ := slices.BinarySearchFunc(ranked, Likely, func(i int, cut float64) int {
		if p.Probability[i] >= cut {
			return -1
		}
		return 1
	})
	r.Notes = append(r.Notes, fmt.Sprintf("%s%v or more: %s of %s.", likelyNote, Likely, Count(likely), Plural(len(ranked), "reported pair")))
	r.Plots, r.Gauge = []Plot{probabilityHistogram(p.Probability)}, bars("probability")
	r.Gauge.Reach = 1
	return r
}

func probabilityHistogram(probabilities []float64) Plot {
	const bins = 20
	counts := Series{Shape: Bars, X: make([]float64, bins), Y: make([]float64, bins)}
	for i := range bins {
		counts.X[i] = (float64(i) + 0.5) / bins
	}
	for _, p := range probabilities {
		counts.Y[min(max(int(p*bins), 0), bins-1)]++
	}
	return Plot{Title: "All reported pairs", X: Axis{Label: "probability"}, Y: Axis{Label: "pairs"}, Series: []Series{counts}}
}

// PairsOf cuts [RankedPairs] down to those of one protein.
func PairsOf(pairs Result, protein string) Result {
	r := Retitled(pairs, "Pairs of "+protein)
	r.Table, r.Plots = r.Table.naming([]string{protein}), nil
	return r
}

// Cleaned cuts [RankedPairs] down to those with a probability of at least cut, and draws them as a network.
func Cleaned(pairs Result, cut float64) Result {
	r := Retitled(pairs, "Cleaned network")
	probability, _ := r.Table.Column("probability")
	r.Table = r.Table.where(func(row int) bool { return probability.Number(row) >= cut })
	r.Plots, r.Sketch = nil, func(t Table) *Drawing { return drawPairs(t, oneGroup) }
	kept := Count(r.Table.Rows) + " of " + Count(pairs.Table.Rows)
	r.Notes = append(slices.DeleteFunc(slices.Clone(r.Notes), func(note string) bool { return strings.HasPrefix(note, likelyNote) }),
		fmt.Sprintf("Kept %s pairs: those with a probability of %v or more.", kept, cut))
	if r.Verdict.Tone == Good { // a warning matters more
		r.Verdict = Verdict{Text: fmt.Sprint(kept, " at p ≥ ", cut)}
	}
	return r
}

// screenReports words a pair's evidence: "ito ×5 both ways, uetz".
func screenReports(s *twohybrid.Screens, pair twohybrid.Pair) string {
	var reports []string
	for _, r := range pair.Reports {
		text := s.Experiments[r.Experiment].Name
		if s.Experiments[r.Experiment].Graded {
			text += " ×" + strconv.Itoa(r.Total())
		}
		if r.BothWays() {
			text += " both ways"
		}
		reports = append(reports, text)
	}
	return strings.Join(reports, ", ")
}

// screenDoubt words the weak points of a pair that the model marked down.
func screenDoubt(p *twohybrid.Posterior, i int) string {
	const manyPartners = 20
	if p.Probability[i] >= Likely {
		return ""
	}
	in, pair := p.Input, p.Input.Pairs[i]
	var doubts []string
	for _, v := range pair.Ends() {
		before := len(doubts)
		for _, r := range pair.Reports {
			if chance, _ := p.Promiscuity(v, r.Experiment); chance >= Likely {
				doubts = append(doubts, in.Proteins[v]+" promiscuous in "+in.Experiments[r.Experiment].Name)
			}
		}
		if degree := in.Graph.Degree(v); len(doubts) == before && degree >= manyPartners {
			doubts = append(doubts, fmt.Sprintf("%s has %d partners", in.Proteins[v], degree))
		}
	}
	switch first := pair.Reports[0]; {
	case len(pair.Reports) > 1:
	case first.Total() == 1:
		doubts = append(doubts, "seen once")
	default:
		doubts = append(doubts, "one experiment only")
	}
	return strings.Join(doubts, ", ")
}

// Promiscuous lists the proteins of each noisy experiment, most probably
// promiscuous first, and plots that probability against their degree there.
func Promiscuous(p *twohybrid.Posterior) Result {
	r, in := posteriorResult("Promiscuous proteins", p), p.Input
	degree := func(s twohybrid.Suspect) int32 { return in.Experiments[s.Experiment].Degree[s.Protein] }
	suspects := slices.Clone(p.Suspects)
	slices.SortStableFunc(suspects, func(a, b twohybrid.Suspect) int { return cmp.Compare(degree(a), degree(b)) })
	plot := Plot{Title: "Promiscuity", X: Axis{Label: "degree", Log: true}, Y: Axis{Label: "probability"}}
	for e, experiment := range in.Experiments {
		series := Series{Name: experiment.Name, Shape: Points, Colour: len(plot.Series)}
		for _, s := range suspects {
			if s.Experiment == e {
				series.X, series.Y = append(series.X, float64(degree(s))), append(series.Y, s.Probability)
			}
		}
		if series.X != nil {
			plot.Series = append(plot.Series, series)
		}
	}
	slices.SortFunc(suspects, func(a, b twohybrid.Suspect) int {
		return cmp.Or(cmp.Compare(b.Probability, a.Probability), cmp.Compare(degree(b), degree(a)),
			cmp.Compare(a.Protein, b.Protein), a.Experiment-b.Experiment)
	})
	fields := []Field[twohybrid.Suspect]{
		Protein("protein", func(s twohybrid.Suspect) string { return in.Proteins[s.Protein] }),
		Text("experiment", func(s twohybrid.Suspect) string { return in.Experiments[s.Experiment].Name }),
		Number("probability", func(s twohybrid.Suspect) float64 { return s.Probability }),
		Number("degree", degree),
	}
	if in.Truth != nil {
		fields = append(fields, Text(format.SimulatedColumn, func(s twohybrid.Suspect) string { return strconv.FormatBool(in.Truth.Planted(s)) }))
	}
	r.Table, r.Gauge = Tabulate(suspects, fields...), bars("degree") // at the top every probability is near 1
	if len(suspects) == 0 {
		r.Notes = append(r.Notes, p.Model.Name+" does not model promiscuous proteins.")
		return r
	}
	if r.Plots = []Plot{plot}; p.Model.Labels == twohybrid.IgnoresLabels {
		r = Noted(r, "Only labels can tell a true hub from a self-activator, and this model has none.")
	}
	return r
}

// Recovery sets what a model found in a simulated screen against what was
// planted. Of a real screen it has only a note.
func Recovery(p *twohybrid.Posterior) Result {
	r := posteriorResult("Recovered", p)
	if p.Input.Truth == nil {
		r.Notes = []string{"Only a simulated screen has a known truth to compare with."}
		return r
	}
	rows := p.Recovered(Likely)
	r.Table = Tabulate(rows,
		Text("what", func(r twohybrid.Recovery) string { return r.What }),
		Number("planted", func(r twohybrid.Recovery) int { return r.Positives }),
		Number("found", func(r twohybrid.Recovery) int { return r.Found }),
		Number("wrong", func(r twohybrid.Recovery) int { return r.Wrong }),
		Number("auc", func(r twohybrid.Recovery) float64 { return r.AUC }))
	plot := rocPlot()
	for i, row := range rows {
		plot.Series = append(plot.Series, rocSeries(row.What, i, row.ROC))
	}
	r.Plots = []Plot{plot}
	r.Notes = append(r.Notes, fmt.Sprintf("Found and wrong count those with a probability of %v or more. Labelled pairs are left out.", Likely))
	return r
}

// Labels lists the pairs that have a label.
func Labels(in twohybrid.Input) Result {
	r := screenResult("Labels", in)
	var places []int
	for i, label := range in.Labels {
		if label != twohybrid.Unlabelled {
			places = append(places, i)
		}
	}
	r.Table = screenPairs(in.Screens, places).With(Number("label", func(i int) int { return int(in.Labels[i] - twohybrid.Negative) })(places))
	positives, negatives := in.Labelled()
	r.Notes = append(r.Notes, fmt.Sprintf("Of %s, %s are labelled 1, %s are labelled 0 and %s are left out.",
		Plural(len(in.Pairs), "reported pair"), Count(positives), Count(negatives), Count(len(in.Pairs)-len(places))))
	return r
}
