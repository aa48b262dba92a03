package network

import (
	"cmp"
	"encoding/binary"
	"slices"
)

// Protein is one interactor of a file.
type Protein struct {
	ID          string   // decides what is the same protein
	Name        string   // shown to the user; unique within its Interactions
	Description string   // the full name, where known
	Aliases     []string // other symbols and identifiers
}

// Assay is the kind of experiment behind an interaction.
type Assay uint8

// The assays that dimer's methods tell apart.
const (
	OtherAssay Assay = iota
	TwoHybrid
	AffinityCapture
)

// Evidence is what a file says about how an interaction is known. Any field may be empty.
type Evidence struct {
	Assay       Assay
	Experiment  string // the screen that reported it
	Method      string // "two hybrid", "in vivo"
	Publication string // PubMed ids
	Source      string // the databases that list it
	Channels    string // STRING's scores by channel
}

// Denoised returns the evidence of a pair that a two-hybrid model kept.
func Denoised(simulated bool) Evidence {
	if simulated {
		return Evidence{Assay: TwoHybrid, Method: "simulated two hybrid"}
	}
	return Evidence{Assay: TwoHybrid, Method: "two hybrid"}
}

// Pair is one observation of two proteins together. A is the bait, where there
// is one, and equals B in a self-interaction.
type Pair struct {
	A, B     Node
	Weight   float64 // how often it was seen; in a screen, the hits
	Score    float32 // the file's confidence in it; NaN if it gives none
	Evidence int32   // index into Interactions.Evidence
}

// Complex is one observation of several distinct proteins together.
type Complex struct {
	Members  []Node
	Bait     Node // one of Members, or None
	Weight   float64
	Evidence int32
}

// Interactions is a file as read: all that any of the methods needs from it.
// After [Interactions.Sort] it is never changed.
type Interactions struct {
	Proteins  []Protein
	Pairs     []Pair
	Complexes []Complex
	Evidence  []Evidence // entry 0 is empty, for rows that give none
}

// Sort renumbers the proteins in byte order of their names. From then on a tie
// broken by number is broken by name, whatever the order of the file's rows.
func (in *Interactions) Sort() {
	type key struct {
		prefix uint64 // the name's first bytes, which nearly always decide
		node   Node
	}
	order := make([]key, len(in.Proteins))
	for v := range order {
		var prefix [8]byte
		copy(prefix[:], in.Proteins[v].Name)
		order[v] = key{binary.BigEndian.Uint64(prefix[:]), Node(v)}
	}
	slices.SortFunc(order, func(a, b key) int {
		if a.prefix != b.prefix {
			return cmp.Compare(a.prefix, b.prefix)
		}
		return cmp.Compare(in.Proteins[a.node].Name, in.Proteins[b.node].Name)
	})
	place, sorted := make([]Node, len(order)), make([]Protein, len(order))
	for i, k := range order {
		place[k.node], sorted[i] = Node(i), in.Proteins[k.node]
	}
	in.Proteins = sorted
	in.Renumber(place)
}

// Renumber puts place[v] for each protein v in the pairs and complexes.
func (in *Interactions) Renumber(place []Node) {
	for i := range in.Pairs {
		p := &in.Pairs[i]
		p.A, p.B = place[p.A], place[p.B]
	}
	for i := range in.Complexes {
		c := &in.Complexes[i]
		for j, v := range c.Members {
			c.Members[j] = place[v]
		}
		if c.Bait != None {
			c.Bait = place[c.Bait]
		}
	}
}

// Names returns the proteins' names.
func (in *Interactions) Names() Names {
	names := make(Names, len(in.Proteins))
	for i, p := range in.Proteins {
		names[i] = p.Name
	}
	return names
}

// Keep returns the interactions whose evidence and members pass the tests. A
// complex keeps those of its members that pass. The proteins keep their numbers.
func (in *Interactions) Keep(protein func(Node) bool, evidence func(Evidence) bool) *Interactions {
	kept := &Interactions{Proteins: in.Proteins, Evidence: in.Evidence}
	for _, p := range in.Pairs {
		if protein(p.A) && protein(p.B) && evidence(in.Evidence[p.Evidence]) {
			kept.Pairs = append(kept.Pairs, p)
		}
	}
	for _, c := range in.Complexes {
		c.Members = slices.DeleteFunc(slices.Clone(c.Members), func(v Node) bool { return !protein(v) })
		if len(c.Members) > 1 && evidence(in.Evidence[c.Evidence]) && (c.Bait == None || protein(c.Bait)) {
			kept.Complexes = append(kept.Complexes, c)
		}
	}
	return kept
}
