package result

import (
	"fmt"
	"slices"
	"strings"

	"github.com/dimer/dimer/engine/affinity"
)

// capsRate is the false discovery rate that verdicts speak of.
const capsRate = 0.05

// CAPs lists the closers by p and then the seeds. Missing is the names of the
// user's list that the dataset does not know.
func CAPs(c *affinity.Closers, missing []string) Result {
	return Result{
		Title: "CAPCs", Verdict: capsVerdict(c), Notes: capsNotes(c, missing), Gauge: bars("seeds_near"),
		Table: Tabulate(c.Members,
			Protein("protein", func(m affinity.Member) string { return m.Name }),
			Text("role", func(m affinity.Member) string { return string(m.Role) }),
			Number("seeds_near", func(m affinity.Member) int { return m.SeedsNear }),
			Number("links", func(m affinity.Member) int { return m.Links }),
			Number("p", func(m affinity.Member) float64 { return m.P }),
			Number("q", func(m affinity.Member) float64 { return m.Q }),
			Number("expected", func(m affinity.Member) float64 { return m.Expected })),
		LinksAmong: func(proteins []string) (links []NamedLink) {
			listed := nameSet(proteins)
			for _, b := range c.Bonds {
				if listed[b.A] && listed[b.B] {
					links = append(links, NamedLink{b.A, b.B, b.Affinity})
				}
			}
			return links
		},
	}
}

// capsExpected writes a mean count of closers for people to read.
func capsExpected(mean float64) string {
	if mean >= 10 {
		return Count(int(mean + 0.5))
	}
	if mean > 0 && mean < 0.01 {
		return "under 0.01"
	}
	return FormatNumber(mean, 2)
}

func capsVerdict(c *affinity.Closers) Verdict {
	v := Verdict{fmt.Sprintf("%s found, %s by chance", Count(c.Found(c.Tc)), capsExpected(c.Expected(c.Tc))), Caution}
	if c.BeyondChance(c.Tc) && c.Discoveries(capsRate) > 0 {
		v.Tone = Good
	}
	return v
}

func capsNotes(c *affinity.Closers, missing []string) []string {
	seeds := c.Seeds
	notes := slices.Concat(ThresholdNotes(seeds.Scorer.Forces), NotFound(missing))
	if len(seeds.Dropped) > 0 {
		notes = append(notes, fmt.Sprintf("Left out unless the minimum frequency of %s is lowered (%s): %s.",
			FormatNumber(seeds.Scorer.Thresholds.Frequency, 6), Plural(len(seeds.Dropped), "seed"), strings.Join(seeds.Dropped, ", ")))
	}
	first := seeds.FirstTc()
	if c.TcChosen && c.Tc > first {
		notes = append(notes, fmt.Sprintf("Tc was raised from %d to %d, where chance explains at most a fifth of the closers. At %d there are %s, and %s by chance.",
			first, c.Tc, first, Count(c.Found(first)), capsExpected(c.Expected(first))))
	}
	notes = append(notes, fmt.Sprintf("At Ta %s and Tc %d: %s, %s and %s. Random lists matched in degree have %s CAPCs expected by chance. CAPCs with q at most %g: %s.",
		FormatNumber(c.Ta, 6), c.Tc, Plural(len(seeds.Names), "CAP"), Plural(c.Found(c.Tc), "CAPC"), Plural(len(c.Bonds), "link"),
		capsExpected(c.Expected(c.Tc)), capsRate, Count(c.Discoveries(capsRate))))
	switch {
	case c.TcChosen && !c.BeyondChance(c.Tc):
		notes = append(notes, "The seeds are no closer than chance: at no Tc does chance explain as little as a fifth of the closers.")
	case c.Found(c.Tc) == 0:
	case !c.BeyondChance(c.Tc):
		notes = append(notes, "At this Tc chance explains more than a fifth of the closers, so their number is no finding: go by q.")
	case c.Discoveries(capsRate) == 0:
		notes = append(notes, "No single closer stands out from chance. Closers come in groups, so a random list can have this many too.")
	}
	return notes
}

// CAPLinks lists every pair above Ta but those of two closers, strongest first.
func CAPLinks(c *affinity.Closers) Result {
	return Result{
		Title: "CAP links", Verdict: capsVerdict(c), Table: capsBonds(c.Bonds), Gauge: bars("affinity"),
		Notes: []string{fmt.Sprintf("A link is an affinity above Ta = %s, not an interaction. Those between two closers are left out.", FormatNumber(c.Ta, 6))},
		Sketch: func(t Table) *Drawing {
			return drawPairs(t, func(name string) int { return capsGroup(c, name) }, capsGroups()...)
		},
	}
}

func capsGroups() []string { return []string{string(affinity.CAP), string(affinity.CAPC)} }

func capsGroup(c *affinity.Closers, name string) int {
	if m, _ := c.Member(name); m.Role == affinity.CAPC {
		return 1
	}
	return 0
}

func capsBonds(bonds []affinity.Bond) Table {
	return Tabulate(bonds,
		Protein("a", func(b affinity.Bond) string { return b.A }),
		Protein("b", func(b affinity.Bond) string { return b.B }),
		Number("affinity", func(b affinity.Bond) float64 { return b.Affinity }))
}

// ClosersByTc sets the number of closers beside the number that chance gives, at each Tc.
func ClosersByTc(c *affinity.Closers) Result {
	found, expected := Series{Name: "seeds", Shape: Points}, Series{Name: "by chance", Colour: 1}
	var tcs []int
	for tc := 1; tc <= len(c.Seeds.Names) && (tc <= c.Tc || c.Found(tc) > 0); tc++ {
		tcs = append(tcs, tc)
		found.X, found.Y = append(found.X, float64(tc)), append(found.Y, float64(c.Found(tc)))
		if c.Expected(tc) >= 0.01 { // or the far tail would take up the axis
			expected.X, expected.Y = append(expected.X, float64(tc)), append(expected.Y, c.Expected(tc))
		}
	}
	return Result{
		Title: "CAPCs by Tc", Verdict: capsVerdict(c), Notes: capsNotes(c, nil),
		Table: Tabulate(tcs, Number("tc", func(tc int) int { return tc }), Number("closers", c.Found), Number("expected", c.Expected)),
		Plots: []Plot{{
			Title: "CAPCs by Tc", X: Axis{Label: "Tc"}, Y: Axis{"CAPCs", true},
			Series: []Series{found, expected}, Marks: []Mark{{"Tc", float64(c.Tc)}},
		}},
	}
}

// CAPNeighbourhood draws a seed or a closer with the members that it is most
// strongly linked to, at most so many nodes in all, and tabulates all its links.
// For any other name it draws the best closers with their seeds.
func CAPNeighbourhood(c *affinity.Closers, name string, most int) Result {
	if _, ok := c.Member(name); !ok {
		r := CAPLinks(c)
		r.Title, r.Drawing, r.Sketch = "Best CAPCs", capsDrawing(c, capsBest(c, most), ""), nil
		r.Notes = nil
		return r
	}
	var bonds []affinity.Bond
	names := []string{name}
	for _, b := range c.Bonds {
		if b.B == name {
			b.A, b.B = b.B, b.A
		}
		if b.A == name {
			bonds, names = append(bonds, b), append(names, b.B)
		}
	}
	names = names[:max(1, min(most, len(names)))]
	r := Result{Title: "Around " + name, Table: capsBonds(bonds), Gauge: bars("affinity"), Drawing: capsDrawing(c, names, name)}
	if r.Verdict.Text = Plural(len(bonds), "link"); len(names) <= len(bonds) {
		r.Verdict.Text = fmt.Sprintf("%d of %s", len(names)-1, r.Verdict.Text)
	}
	return r
}

// capsBest returns the leading closers, each followed by its Tc nearest seeds,
// but by no more than four, and then any other seeds.
func capsBest(c *affinity.Closers, most int) []string {
	var names []string
	add := func(name string) {
		if len(names) < most && !slices.Contains(names, name) {
			names = append(names, name)
		}
	}
	for _, m := range c.Members {
		if len(names) >= most {
			break
		}
		add(m.Name)
		seeds := min(c.Tc, affinity.PaperTc)
		for _, b := range c.Bonds {
			if m.Role == affinity.CAPC && b.B == m.Name && seeds > 0 {
				add(b.A)
				seeds--
			}
		}
	}
	return names
}

// capsDrawing draws the named members with all links of the focus. Of the rest,
// a link must be among the few strongest of one of its ends, or the picture is a blot.
func capsDrawing(c *affinity.Closers, names []string, focus string) *Drawing {
	nodes, drawn := make([]Node, len(names)), make(map[string]int, len(names))
	for i, name := range names {
		nodes[i], drawn[name] = Node{Name: name, Group: capsGroup(c, name), Focus: name == focus}, 0
	}
	each := 2
	if focus == "" {
		each = affinity.PaperTc
	}
	var links []NamedLink
	for _, b := range c.Bonds {
		atA, hasA := drawn[b.A]
		atB, hasB := drawn[b.B]
		if hasA && hasB && (b.A == focus || b.B == focus || min(atA, atB) < each) {
			links, drawn[b.A], drawn[b.B] = append(links, NamedLink{b.A, b.B, b.Affinity}), atA+1, atB+1
		}
	}
	return drawAffinities(nodes, links, capsGroups()...)
}
