package format

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/dimer/dimer/engine/network"
)

// finish returns what the builder has gathered, with its summary.
func (b *builder) finish(f Format) (*Contents, error) {
	if b.failure != nil {
		return nil, b.failure
	}
	c := &Contents{Format: f, Interactions: &b.in, Baited: b.baited, Corpus: b.corpus}
	merged := 0
	if b.once {
		merged = b.mergeRepeats()
	}
	b.checkChoices(f)
	b.dropUnused()
	c.Summary.Species = b.tallySpecies()
	b.checkNames()
	b.separateNamesakes()
	b.in.Sort()

	for r, n := range b.dropped {
		if n > 0 {
			c.Summary.Dropped = append(c.Summary.Dropped, Tally{reason(r).String(), n})
		}
	}
	if merged > 0 {
		c.Summary.Dropped = append(c.Summary.Dropped, Tally{"listed_twice", merged})
	}
	if f.Holds == "" && f.Name != Text {
		b.reportCut()
	}
	c.Summary.Facts, c.Summary.Simulated, c.Warnings = b.facts, b.simulated, b.warnings
	return c, nil
}

// checkChoices warns of each option that this file gave nothing to act on.
func (b *builder) checkChoices(f Format) {
	if b.opts.MinScore != nil && b.cutOn == "" {
		b.warn("it has no scores or weights, so --min-score cuts nothing")
	}
	if b.species != nil && !slices.ContainsFunc(b.taxa, func(taxon string) bool { return taxon != "" }) {
		b.warn("it names no species, so --species drops nothing")
	}
	if c := b.opts.Choices; !b.choseColumns && (c.Columns != nil || c.Weight != "" || c.Score != "") {
		b.warn("the format %s fixes its columns; add --format table to choose them", f.Name)
	}
}

func (b *builder) reportCut() {
	if n := b.dropped[missingName]; n > 0 {
		b.warn("dropped %s with a missing name; if a name stands once for several rows, fill it down", plural(n, "row"))
	}
	if n := b.dropped[zeroWeight]; n > 0 {
		b.warn("dropped %s of weight 0", plural(n, "row"))
	}
	if b.cut == noCut {
		b.fact("cut", "none")
		return
	}
	cut := b.cutOn + " >= " + strconv.FormatFloat(b.cut, 'g', -1, 64)
	b.fact("cut", cut)
	if n := b.dropped[noScore]; n > 0 {
		b.warn("dropped %s with no %s", plural(n, "row"), b.cutOn)
	}
	if b.opts.MinScore == nil && b.dropped[belowCut] > 0 {
		b.warn("kept the pairs with %s; --min-score changes the cut", cut)
	}
}

// mergeRepeats keeps the first row of each pair, with the best score of any,
// and returns how many it removed. It needs no table of pairs, which would
// outweigh the pairs themselves.
func (b *builder) mergeRepeats() int {
	pairs, n := b.in.Pairs, len(b.in.Proteins)
	next := make([]int32, n+1)
	for _, p := range pairs {
		next[min(p.A, p.B)+1]++
	}
	for v := range n {
		next[v+1] += next[v]
	}
	byLower := make([]int32, len(pairs))
	for i, p := range pairs {
		lower := min(p.A, p.B)
		byLower[next[lower]] = int32(i)
		next[lower]++
	}
	type seen struct{ lower, row int32 }
	last := slices.Repeat([]seen{{lower: network.None}}, n)
	for _, i := range byLower {
		p := &pairs[i]
		lower, higher := min(p.A, p.B), max(p.A, p.B)
		if last[higher].lower != lower {
			last[higher] = seen{lower, i}
			continue
		}
		if first := &pairs[last[higher].row]; p.Score > first.Score {
			first.Score, first.Evidence = p.Score, p.Evidence
		}
		p.Weight = 0
	}
	b.in.Pairs = slices.DeleteFunc(pairs, func(p network.Pair) bool { return p.Weight == 0 })
	return len(pairs) - len(b.in.Pairs)
}

// dropUnused removes the proteins that are in no interaction.
func (b *builder) dropUnused() {
	place := slices.Repeat([]network.Node{network.None}, len(b.in.Proteins))
	for _, p := range b.in.Pairs {
		place[p.A], place[p.B] = 0, 0
	}
	for _, c := range b.in.Complexes {
		for _, v := range c.Members {
			place[v] = 0
		}
	}
	if !slices.Contains(place, network.None) {
		return
	}
	kept := 0
	for v := range place {
		if place[v] != network.None {
			place[v], b.in.Proteins[kept], b.taxa[kept] = network.Node(kept), b.in.Proteins[v], b.taxa[v]
			kept++
		}
	}
	b.in.Proteins, b.taxa = b.in.Proteins[:kept], b.taxa[:kept]
	b.in.Renumber(place)
}

func (b *builder) countTaxa() []Tally {
	counts := map[string]int{}
	for _, taxon := range b.taxa {
		if taxon != "" {
			counts[taxon]++
		}
	}
	return largestFirst(counts)
}

func (b *builder) tallySpecies() []Tally {
	counts := map[string]int{}
	for _, t := range b.countTaxa() {
		counts[speciesName(t.Name)] += t.Count
	}
	species := largestFirst(counts)
	var leading []string
	for _, t := range species[:min(len(species), 3)] {
		leading = append(leading, fmt.Sprintf("%s (%d)", t.Name, t.Count))
	}
	if len(species) > 1 && b.species == nil {
		b.warn("it mixes proteins of %d species, led by %s; --species keeps one", len(species), strings.Join(leading, ", "))
	}
	return species
}
