package result

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/engine/network"
)

// Catalogue lists the embedded datasets.
func Catalogue() Result {
	return Result{Title: "Embedded datasets", Table: Tabulate(datasets.Catalogue(),
		Text("name", func(e datasets.Entry) string { return e.Name }),
		Text("kind", func(e datasets.Entry) string { return string(e.Kind) }),
		Number("size", func(e datasets.Entry) int { return e.Size }),
		Text("description", func(e datasets.Entry) string { return e.Description }),
	)}
}

// Info says how a dataset was read: its format and size, what was dropped and
// why, and the columns and cut. It builds the dataset's network.
func Info(d *datasets.Dataset) Result {
	r := Result{Title: datasets.Label(d.Name), Notes: d.Warnings}
	facts := []format.Fact{{Name: "format", Value: d.Format}}
	add := func(name string, n int) { facts = append(facts, format.Fact{Name: name, Value: strconv.Itoa(n)}) }
	in, net := d.Interactions, d.Network()
	selfRows, selfLinked := 0, map[network.Node]bool{}
	for _, p := range in.Pairs {
		if p.A == p.B {
			selfRows++
			selfLinked[p.A] = true
		}
	}
	add("proteins", net.Nodes())
	add("interactions", net.Edges())
	add("self_interactions", len(selfLinked))
	for _, t := range d.Summary.Dropped {
		add("dropped_"+t.Name, t.Count)
	}
	if repeats := len(in.Pairs) - selfRows - net.Edges(); repeats > 0 && len(in.Complexes) == 0 {
		add("repeated_rows", repeats)
	}
	if len(in.Complexes) > 0 {
		add("complexes", len(in.Complexes))
		expansion := "matrix"
		if d.Expand == network.Spoke && slices.ContainsFunc(in.Complexes, func(c network.Complex) bool { return c.Bait != network.None }) {
			expansion = "spoke"
		}
		facts = append(facts, format.Fact{Name: "expand", Value: expansion})
	}
	if d.Format == format.Text {
		add("bytes", len(d.Corpus))
	}
	facts = append(facts, d.Summary.Facts...)
	if len(d.Summary.Species) > 0 {
		facts = append(facts, format.Fact{Name: "species", Value: infoSpecies(d.Summary.Species)})
	}
	r.Table = Tabulate(facts,
		Text("property", func(f format.Fact) string { return f.Name }),
		Text("value", func(f format.Fact) string { return f.Value }))
	if r.Verdict = (Verdict{Text: Plural(net.Edges(), "interaction")}); len(d.Warnings) > 0 {
		r.Verdict = Verdict{Plural(len(d.Warnings), "note"), Caution}
	}
	return r
}

// CutNote says what tells a dataset from the same one before its cut on scores.
func CutNote(before, after *datasets.Dataset) string {
	all, kept := before.Network().Edges(), after.Network().Edges()
	i := slices.IndexFunc(after.Summary.Facts, func(f format.Fact) bool { return f.Name == "cut" })
	if i < 0 || kept == all {
		return "No cut on scores has dropped a pair, so before is the same network; --min-score sets one."
	}
	return fmt.Sprintf("Before is all %s, and after the %s with %s.", Plural(all, "pair"), Count(kept), after.Summary.Facts[i].Value)
}

// NarrowedNote says that a result is of the network among a list.
func NarrowedNote(net *network.Network) string {
	return fmt.Sprintf("The network is narrowed to a list: %s and %s.", Plural(net.Nodes(), "protein"), Plural(net.Edges(), "interaction"))
}

func infoSpecies(species []format.Tally) string {
	const shown = 5
	if len(species) == 1 {
		return species[0].Name
	}
	var parts []string
	for _, t := range species[:min(len(species), shown)] {
		parts = append(parts, fmt.Sprintf("%s (%d)", t.Name, t.Count))
	}
	if len(species) > shown {
		parts = append(parts, fmt.Sprintf("%d more species", len(species)-shown))
	}
	return "mixed: " + strings.Join(parts, ", ")
}

// Pairs lists each interaction of a dataset once, with its summed weight and,
// if the file has scores, its best.
func Pairs(d *datasets.Dataset) Result {
	in, net := d.Interactions, d.Network()
	place := make([]network.Node, len(in.Proteins))
	for v, p := range in.Proteins {
		place[v], _ = net.Names.Index(p.Name)
	}
	weights, scores := make([]float64, 2*net.Edges()), slices.Repeat([]float32{float32(math.NaN())}, 2*net.Edges())
	scored := false
	for p := range in.Expanded(d.Expand) {
		if p.A != p.B {
			arc, _ := net.Arc(place[min(p.A, p.B)], place[max(p.A, p.B)])
			weights[arc] += p.Weight
			if cmp.Less(scores[arc], p.Score) { // NaN is less than any score
				scores[arc], scored = p.Score, true
			}
		}
	}
	arcOf := func(e network.Edge) int { arc, _ := net.Arc(e.A, e.B); return arc }
	fields := []Field[network.Edge]{
		Protein("a", func(e network.Edge) string { return net.Names[e.A] }),
		Protein("b", func(e network.Edge) string { return net.Names[e.B] }),
		Number("weight", func(e network.Edge) float64 { return weights[arcOf(e)] }),
	}
	if scored {
		fields = append(fields, Number("score", func(e network.Edge) float64 { return infoDecimal(scores[arcOf(e)]) }))
	}
	edges := slices.AppendSeq(make([]network.Edge, 0, net.Edges()), net.All())
	return Result{Title: datasets.Label(d.Name), Table: Tabulate(edges, fields...), Sketch: wholeSketch(net.Graph), Gauge: bars("weight")}
}

// infoDecimal returns the number that the file wrote: 0.8, and not 0.800000012.
func infoDecimal(score float32) float64 {
	x, _ := strconv.ParseFloat(strconv.FormatFloat(float64(score), 'g', -1, 32), 64)
	return x
}
