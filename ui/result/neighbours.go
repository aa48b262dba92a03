package result

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dimer/dimer/engine/affinity"
)

// neighbourRow is a place in a list.
type neighbourRow struct {
	list  *affinity.List
	place int
}

func (r neighbourRow) neighbour() affinity.Neighbour { return r.list.Neighbours[r.place] }

// NeighbourChecks is what may stand beside the affinities. Each adds a column.
type NeighbourChecks struct {
	Nulls     []*affinity.Null // one for each Scorer among the lists
	Sequences affinity.Sequences
	Before    *affinity.Scorer // of the network before a cut, under the same thresholds
	Closers   *affinity.Closers
}

// Neighbours tabulates lists that s gave.
func Neighbours(s *affinity.Scorer, checks NeighbourChecks, lists ...affinity.List) Result {
	length := 0
	for _, list := range lists {
		length += len(list.Neighbours)
	}
	rows := make([]neighbourRow, 0, length)
	var rare, empty []string
	for i, list := range lists {
		for place := range list.Neighbours {
			rows = append(rows, neighbourRow{&lists[i], place})
		}
		if len(list.Neighbours) == 0 {
			empty = append(empty, list.Query)
		} else if list.Rare {
			rare = append(rare, list.Query)
		}
	}
	r := Result{Title: "Neighbours", Gauge: bars("affinity"), Notes: ThresholdNotes(s.Forces), Table: Tabulate(rows,
		Protein("query", func(r neighbourRow) string { return r.list.Query }),
		Number("rank", func(r neighbourRow) int { return r.place + 1 }),
		Protein("neighbour", func(r neighbourRow) string { return r.neighbour().Name }),
		Number("affinity", func(r neighbourRow) float64 { return r.neighbour().Affinity }))}
	if len(lists) == 1 {
		r.Title = "Neighbours of " + lists[0].Query
	}
	r = affinityRare(r, s.Forces, rare...)
	if len(rows) == 0 {
		r.Verdict = Verdict{"no neighbours", Caution}
	}
	if len(empty) > 0 {
		r.Notes = append(r.Notes, "No neighbours, for want of a shared partner under these thresholds: "+strings.Join(empty, ", ")+".")
	} else if len(rows) == 0 {
		r.Notes = append(r.Notes, fmt.Sprintf("No two %ss share a partner under these thresholds.", affinityNoun(s.Forces)))
	}
	if len(checks.Nulls) > 0 {
		r = neighbourP(r, rows, checks.Nulls)
	}
	if checks.Sequences != nil {
		r = neighbourSequences(r, rows, checks.Sequences)
	}
	if checks.Before != nil {
		r = neighboursBefore(r, rows, checks.Before)
	}
	if checks.Closers != nil {
		r.Table = r.Table.With(Text("role", func(row neighbourRow) string {
			member, _ := checks.Closers.Member(row.neighbour().Name)
			return string(member.Role)
		})(rows))
	}
	return r
}

func neighboursBefore(r Result, rows []neighbourRow, before *affinity.Scorer) Result {
	lowered := map[*affinity.List]*affinity.Scorer{}
	for _, row := range rows {
		if row.place == 0 && row.list.Rare {
			lowered[row.list] = row.list.Scorer.On(before.Counts)
		}
	}
	r.Table = r.Table.With(Number("before", func(row neighbourRow) float64 {
		return cmp.Or(lowered[row.list], before).Affinity(row.list.Query, row.neighbour().Name)
	})(rows))
	r.Notes = append(r.Notes, "Before is the affinity among all pairs, whatever their scores, under the same thresholds.")
	return r
}

func neighbourP(r Result, rows []neighbourRow, nulls []*affinity.Null) Result {
	r.Table = r.Table.With(Number("p", func(row neighbourRow) float64 {
		for _, null := range nulls {
			if null.Scorer.Thresholds == row.list.Scorer.Thresholds {
				return null.P(row.neighbour().Affinity)
			}
		}
		return math.NaN()
	})(rows))
	network := "with the same degrees"
	if nulls[0].Shuffle == affinity.Uniform {
		network = "with uniformly random links, which flatters hubs"
	}
	r.Notes = append(r.Notes, "p is for one pair chosen in advance, in a random network "+network+
		". The best of thousands of neighbours always looks significant.")
	return r
}

func neighbourSequences(r Result, rows []neighbourRow, sequences affinity.Sequences) Result {
	eValue := func(row neighbourRow) float64 {
		if e, hit := sequences.EValue(row.list.Query, row.neighbour().Name); hit {
			return e
		}
		return math.NaN()
	}
	similar := 0
	for _, row := range rows {
		if eValue(row) < affinity.SimilarBelow {
			similar++
		}
	}
	r.Table = r.Table.With(Number("e_value", eValue)(rows))
	r.Notes = append(r.Notes, fmt.Sprintf("Of %s, %s similar in sequence (E < %d) and %s not: a sequence search would miss those, if it covered them.",
		Plural(len(rows), "neighbour"), Count(similar), affinity.SimilarBelow, Count(len(rows)-similar)))
	return r
}

// Neighbourhood is a list of s, drawn with at most so many nodes: see [DrawNeighbours].
func Neighbourhood(s *affinity.Scorer, list affinity.List, most int) Result {
	list.Neighbours = list.Neighbours[:max(0, min(len(list.Neighbours), most-1))]
	r := Neighbours(s, NeighbourChecks{}, list)
	r.Title, r.Drawing = "Around "+list.Query, DrawNeighbours(most, list)
	return r
}

// drawAffinities is [Draw] for neighbours or CAPs, of which a drawing shows only a part.
func drawAffinities(nodes []Node, links []NamedLink, groups ...string) *Drawing {
	d := Draw(nodes, links, groups...)
	d.Note = "Only those that rank highest are drawn, with their strongest affinities. A line is an affinity, not an interaction."
	return d
}

// DrawNeighbours draws queries and their best neighbours, at most so many nodes
// in all, with affinities as weights. Each neighbour is also joined to the two
// others most like it, if they are as close as the last of its list.
func DrawNeighbours(most int, lists ...affinity.List) *Drawing {
	const query, partner, distant = 0, 1, 2
	var nodes []Node
	shown := map[string]bool{}
	show := func(node Node) bool {
		if !shown[node.Name] && len(nodes) < most {
			nodes, shown[node.Name] = append(nodes, node), true
		}
		return shown[node.Name]
	}
	lists = lists[:max(0, min(len(lists), most))]
	for _, list := range lists {
		show(Node{Name: list.Query, Group: query, Focus: len(lists) == 1})
	}
	kept := make([][]affinity.Neighbour, len(lists))
	for place := range most { // rank by rank, so that every query gets its share
		for i, list := range lists {
			if place >= len(list.Neighbours) {
				continue
			}
			node := Node{Name: list.Neighbours[place].Name, Group: distant}
			if list.Scorer.Linked(list.Query, node.Name) {
				node.Group = partner
			}
			if show(node) {
				kept[i] = append(kept[i], list.Neighbours[place])
			}
		}
	}

	var links []NamedLink
	joined := map[[2]string]bool{}
	join := func(a string, b affinity.Neighbour) {
		if pair := [2]string{min(a, b.Name), max(a, b.Name)}; !joined[pair] {
			links, joined[pair] = append(links, NamedLink{a, b.Name, b.Affinity}), true
		}
	}
	for i, list := range lists {
		for _, a := range kept[i] {
			join(list.Query, a)
			for _, b := range neighbourPeers(list.Scorer, a.Name, kept[i]) {
				join(a.Name, b)
			}
		}
	}
	return drawAffinities(nodes, links, "query", "partner", "not a partner")
}

// neighbourPeers returns the two in a list that are most like one of them, if as close as the list's last.
func neighbourPeers(s *affinity.Scorer, name string, list []affinity.Neighbour) []affinity.Neighbour {
	var peers []affinity.Neighbour
	for _, other := range list {
		if other.Affinity = s.Affinity(name, other.Name); other.Name != name && other.Affinity >= list[len(list)-1].Affinity {
			peers = append(peers, other)
		}
	}
	slices.SortStableFunc(peers, func(a, b affinity.Neighbour) int { return cmp.Compare(b.Affinity, a.Affinity) })
	return peers[:min(2, len(peers))]
}
