package result

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dimer/dimer/engine/affinity"
)

// ThresholdNotes says what the thresholds are, and what they and the counting dropped.
func ThresholdNotes(f *affinity.Forces) []string {
	noun := affinityNoun(f)
	notes := []string{fmt.Sprintf("Kept %s and %s. Minimum frequency %s dropped %s with %s; minimum force %s dropped %s.",
		Plural(f.Nodes, noun), Plural(f.Links, "link"),
		FormatNumber(f.Thresholds.Frequency, 6), Plural(f.RareNodes, noun), Plural(f.RareLinks, "link"),
		FormatNumber(f.Thresholds.Force, 6), Plural(f.WeakLinks, "link"))}
	if f.RareWords > 0 {
		notes = append(notes, fmt.Sprintf("The vocabulary of %s leaves out %s.", Count(len(f.Names)), Plural(f.RareWords, "rarer word")))
	}
	if f.LargeComplexes > 0 {
		notes = append(notes, fmt.Sprintf("Complexes skipped for having more than %d members: %s.", affinity.LargestComplex, Count(f.LargeComplexes)))
	}
	if f.Weightless > 0 {
		notes = append(notes, fmt.Sprintf("Skipped %s whose weight is zero, negative or out of range.", Plural(f.Weightless, "observation")))
	}
	return notes
}

func affinityNoun(f *affinity.Forces) string {
	if f.Directed {
		return "word"
	}
	return "protein"
}

// affinityRare marks a result for which the threshold of f was lowered, if any names needed that.
func affinityRare(r Result, f *affinity.Forces, names ...string) Result {
	var rare []string
	for _, name := range names {
		if v, ok := f.Names.Index(name); ok && !f.Has(name) {
			rare = append(rare, fmt.Sprintf("%s (%s)", name, FormatNumber(f.Frequency[v], 6)))
		}
	}
	if len(rare) > 0 {
		r.Verdict = Verdict{"few observations", Caution}
		r.Notes = append(r.Notes, fmt.Sprintf("Below the minimum frequency of %s, which was lowered to give an answer that rests on few observations: %s.",
			FormatNumber(f.Thresholds.Frequency, 6), strings.Join(rare, ", ")))
	}
	return r
}

// Forces lists the links of the named nodes, strongest first: for a word its
// out-links and then its in-links. With no name it lists every node's out-links.
func Forces(s *affinity.Scorer, names ...string) Result {
	var links []affinity.Link
	for _, name := range names {
		f := s.For(name)
		if links = append(links, f.Out(name)...); s.Directed {
			// A link from a named word is already among that word's out-links.
			links = append(links, slices.DeleteFunc(f.In(name), func(l affinity.Link) bool { return slices.Contains(names, l.From) })...)
		}
	}
	if len(names) == 0 {
		links = make([]affinity.Link, 0, 2*s.Links)
		for _, name := range s.Names {
			links = append(links, s.Out(name)...)
		}
	}
	r := Result{Title: "Links", Gauge: bars("force"), Notes: ThresholdNotes(s.Forces), Table: Tabulate(links,
		Protein("from", func(l affinity.Link) string { return l.From }),
		Protein("to", func(l affinity.Link) string { return l.To }),
		Number("force", func(l affinity.Link) float64 { return l.Force }))}
	if len(names) == 1 {
		r.Title, r.Verdict.Text = "Links of "+names[0], Plural(len(links), "link")
	}
	return affinityRare(r, s.Forces, names...)
}

// Direction is which of a word's links are meant.
type Direction string

// The directions of a link, as seen from one of its ends.
const (
	Out Direction = "out"
	In  Direction = "in"
)

// Links lists the links of one node in one direction, strongest first. A protein's are the same in both.
func Links(s *affinity.Scorer, name string, direction Direction) Result {
	lowered := s.For(name)
	title, links, partner := "Out-links of ", lowered.Out, func(l affinity.Link) string { return l.To }
	if !s.Directed {
		title = "Links of "
	} else if direction == In {
		title, links, partner = "In-links of ", lowered.In, func(l affinity.Link) string { return l.From }
	}
	table := Tabulate(links(name), Protein("partner", partner), Number("force", func(l affinity.Link) float64 { return l.Force }))
	return affinityRare(Result{
		Title: title + name, Verdict: Verdict{Text: Plural(table.Rows, "link")}, Notes: ThresholdNotes(s.Forces), Table: table, Gauge: bars("force"),
	}, s.Forces, name)
}

// SharedPartners lists the partners behind the affinity of two nodes, those that add most first.
func SharedPartners(s *affinity.Scorer, a, b string) Result {
	e := s.Explain(a, b)
	fields := []Field[affinity.Partner]{
		Protein("partner", func(p affinity.Partner) string { return p.Name }),
		Number("force_a", func(p affinity.Partner) float64 { return p.ForceA }),
		Number("force_b", func(p affinity.Partner) float64 { return p.ForceB }),
		Number("overlap", func(p affinity.Partner) float64 { return p.Overlap }),
	}
	how := "the sum of the contributions"
	if s.Directed {
		how = "the geometric mean of the two sides' sums of contributions, where a side without partners counts as 1"
		fields = append(fields, Text("side", func(p affinity.Partner) string {
			if p.Inward {
				return "in"
			}
			return "out"
		}))
	} else if s.Measure == affinity.Force {
		how = "the mean of the overlaps"
	}
	fields = append(fields, Number("contribution", func(p affinity.Partner) float64 { return p.Contribution }))
	return affinityRare(Result{
		Title:   "Shared partners",
		Verdict: Verdict{Text: fmt.Sprintf("%s of %s", Count(e.Shared()), Count(len(e.Partners)))},
		Table:   Tabulate(e.Partners, fields...),
		Gauge:   bars("contribution"),
		Notes: append(ThresholdNotes(s.Forces), fmt.Sprintf("%s (a) and %s (b) share %s of %s. Their affinity by %s is %s: %s.",
			a, b, Count(e.Shared()), Plural(len(e.Partners), "partner"), s.Measure, FormatNumber(e.Affinity, 6), how)),
	}, s.Forces, a, b)
}
