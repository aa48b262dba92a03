package subnet

import (
	"cmp"
	"math"
	"slices"

	"github.com/dimer/dimer/engine/network"
)

// Link is all that a file says about one pair of proteins.
type Link struct {
	A, B     string
	Weight   float64            // summed over the file's rows
	Score    float32            // the highest; NaN if the file gives none
	Evidence []network.Evidence // one for each row that gives any
}

// Partners returns the links of the protein with exactly this name, which is
// each one's A, the best supported first. A self-interaction is among them.
func Partners(in *network.Interactions, rule network.Expansion, name string) []Link {
	v, known := in.Names().Index(name)
	links := collect(in, rule, func(a, b network.Node) bool { return known && (a == v || b == v) })
	for i, l := range links {
		if l.A != name {
			links[i].A, links[i].B = l.B, l.A
		}
	}
	slices.SortFunc(links, func(a, b Link) int {
		return cmp.Or(cmp.Compare(b.Weight, a.Weight), cmp.Compare(b.Score, a.Score), cmp.Compare(a.B, b.B))
	})
	return links
}

// Among returns the links between different proteins of a list, by name.
func Among(in *network.Interactions, rule network.Expansion, names []string) []Link {
	return collect(in, rule, bothOf(in, names))
}

// bothOf returns the test for a pair of different proteins of a list.
func bothOf(in *network.Interactions, names []string) func(a, b network.Node) bool {
	inside, all := make([]bool, len(in.Proteins)), in.Names()
	for _, name := range names {
		if v, ok := all.Index(name); ok {
			inside[v] = true
		}
	}
	return func(a, b network.Node) bool { return inside[a] && inside[b] && a != b }
}

// collect merges the rows of each wanted pair, and returns the pairs by name.
func collect(in *network.Interactions, rule network.Expansion, wanted func(a, b network.Node) bool) []Link {
	var rows []network.Pair
	for p := range in.Expanded(rule) {
		if wanted(p.A, p.B) {
			p.A, p.B = min(p.A, p.B), max(p.A, p.B)
			rows = append(rows, p)
		}
	}
	slices.SortStableFunc(rows, func(p, q network.Pair) int { return cmp.Or(cmp.Compare(p.A, q.A), cmp.Compare(p.B, q.B)) })
	var links []Link
	for i, p := range rows {
		if i == 0 || p.A != rows[i-1].A || p.B != rows[i-1].B {
			links = append(links, Link{A: in.Proteins[p.A].Name, B: in.Proteins[p.B].Name, Score: p.Score})
		}
		link := &links[len(links)-1]
		link.Weight += p.Weight
		if p.Score > link.Score || math.IsNaN(float64(link.Score)) {
			link.Score = p.Score
		}
		if p.Evidence != 0 {
			link.Evidence = append(link.Evidence, in.Evidence[p.Evidence])
		}
	}
	return links
}
