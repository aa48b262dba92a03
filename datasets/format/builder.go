package format

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/dimer/dimer/engine/network"
)

// reason is why a row is left out.
type reason uint8

const (
	belowCut reason = iota
	noScore
	genetic
	rna
	negative
	notProtein
	otherSpecies
	otherEvidence
	missingName
	zeroWeight
	noPartner
	titleLine
	repeatedHeader
	footnoteLine
	reasons
)

func (r reason) String() string {
	return [reasons]string{
		"below_cut", "no_score", "genetic", "rna", "negative", "not_protein", "other_species", "other_evidence",
		"missing_name", "zero_weight", "no_partner", "title", "repeated_header", "footnote",
	}[r]
}

// noCut is the cut that keeps every row.
const noCut = -math.MaxFloat64

// unwanted stands for evidence that [Choices.Evidence] leaves out.
const unwanted = -1

// builder gathers the interactions that a reader finds. It applies the rules
// that hold for all formats, and counts what they leave out.
type builder struct {
	opts  Options
	share func() float64

	in        network.Interactions
	taxa      []string // of each protein; empty if not stated
	nodes     index    // by identifier, both as written and cleaned
	evidences index
	expanded  int
	corpus    string
	failure   error // found where no error could be returned

	cut           float64
	cutOn         string // what the cut is compared with; empty if the file has nothing
	cutWeights    bool   // that is the weight
	once          bool   // a pair listed again is the same observation
	simulated     bool
	baited        bool // the columns are named as baits and preys
	choseColumns  bool // the reader honoured the choice of columns
	needsEvidence bool // rows that give none are unwanted
	species       []string

	dropped  [reasons]int
	facts    []Fact
	warnings []string
}

func newBuilder(opts Options, share func() float64) *builder {
	b := &builder{opts: opts, share: share, cut: noCut, species: taxaOf(opts.Species)}
	b.in.Evidence, b.needsEvidence = []network.Evidence{{}}, !b.wanted(network.Evidence{})
	return b
}

func (b *builder) fact(name string, value any) {
	b.facts = append(b.facts, Fact{name, fmt.Sprint(value)})
}

func (b *builder) warn(message string, args ...any) {
	b.warnings = append(b.warnings, fmt.Sprintf(message, args...))
}

// scored says that rows have a score of this name, and where to cut it unless the user says.
func (b *builder) scored(name string, usual float64) {
	if b.cutOn, b.cut = name, usual; b.opts.MinScore != nil {
		b.cut = *b.opts.MinScore
	}
}

// protein returns the protein with this identifier, or None if it is missing,
// and whether it is new and so still to be described.
func (b *builder) protein(id []byte) (v network.Node, fresh bool) {
	if v, ok := b.nodes.get(id); ok {
		return v, false
	}
	name := cleanName(string(id))
	v, known := b.nodes.get([]byte(name))
	switch {
	case name == "" || !b.validName(name):
		v = network.None
	case !known && len(b.in.Proteins) == MaxProteins:
		b.failure, v = fmt.Errorf("more proteins than the limit of %d", MaxProteins), network.None
	case !known:
		v, fresh = network.Node(len(b.in.Proteins)), true
		b.in.Proteins = append(doubled(b.in.Proteins), network.Protein{ID: name, Name: name})
		b.taxa = append(doubled(b.taxa), "")
		b.nodes.put([]byte(name), v)
	}
	if name != string(id) || name == "" {
		b.nodes.put(id, v)
	}
	return v, fresh
}

// doubled doubles the room in a full slice. By itself append adds only a quarter, and so copies much more.
func doubled[T any](items []T) []T {
	if len(items) < cap(items) {
		return items
	}
	return slices.Grow(items, len(items))
}

func (b *builder) validName(name string) bool {
	switch {
	case len(name) > MaxName:
		b.failure = fmt.Errorf("the name %.30q is longer than the limit of %d bytes", name, MaxName)
	case !utf8.ValidString(name):
		b.failure = fmt.Errorf("the name %q is not UTF-8; save the file as UTF-8", name)
	default:
		return true
	}
	return false
}

// name gives a protein the first of names that is not missing, and the others as aliases.
func (b *builder) name(v network.Node, names ...string) {
	for _, name := range names {
		if name = cleanName(name); name != "" && b.validName(name) {
			b.in.Proteins[v].Name = name
			break
		}
	}
	b.alias(v, names...)
}

// alias adds other names of a protein.
func (b *builder) alias(v network.Node, aliases ...string) {
	const mostAliases = 64
	p := &b.in.Proteins[v]
	for _, alias := range aliases {
		alias = cleanName(alias)
		if alias != "" && alias != p.Name && alias != p.ID && len(p.Aliases) < mostAliases && !slices.Contains(p.Aliases, alias) {
			p.Aliases = append(p.Aliases, strings.Clone(alias))
		}
	}
}

// foreign reports whether a protein is known to be of another species than the user asked for.
func (b *builder) foreign(v network.Node) bool { return b.unwantedSpecies(b.taxa[v]) }

func (b *builder) unwantedSpecies(taxon string) bool {
	return b.species != nil && taxon != "" && !slices.Contains(b.species, taxon)
}

// keeps applies the rules that pairs and complexes share.
func (b *builder) keeps(weight, score float64, evidence int32) bool {
	if b.cutWeights {
		score = weight
	}
	switch {
	case evidence == unwanted || evidence == 0 && b.needsEvidence:
		b.dropped[otherEvidence]++
	case weight == 0:
		b.dropped[zeroWeight]++
	case score < b.cut:
		b.dropped[belowCut]++
	case b.cut != noCut && math.IsNaN(score):
		b.dropped[noScore]++
	default:
		return true
	}
	return false
}

// pair adds an observation of two proteins, the bait first. A missing score is NaN.
func (b *builder) pair(v, w network.Node, weight, score float64, evidence int32) error {
	switch {
	case v == network.None || w == network.None:
		b.dropped[missingName]++
	case b.foreign(v) || b.foreign(w):
		b.dropped[otherSpecies]++
	case b.keeps(weight, score, evidence):
		if len(b.in.Pairs) == cap(b.in.Pairs) {
			if len(b.in.Pairs) >= MaxPairs {
				return fmt.Errorf("more interactions than the limit of %d; cut them with --min-score", MaxPairs)
			}
			b.grow()
		}
		b.in.Pairs = append(b.in.Pairs, network.Pair{A: v, B: w, Weight: weight, Score: float32(score), Evidence: evidence})
	}
	return b.failure
}

// grow makes room for as many pairs as the rest of the file should bring.
// Room that stays unused costs no memory, whereas each copy does.
func (b *builder) grow() {
	const enough = 1 << 13 // pairs to judge the rest by
	n := len(b.in.Pairs)
	room := max(8*n, 128)
	if n >= enough {
		if room = 2 * n; b.share != nil {
			room = max(room, int(1.5*float64(n)/max(b.share(), 0.002)))
		}
	}
	b.in.Pairs = append(make([]network.Pair, 0, min(room, MaxPairs)), b.in.Pairs...)
}

// complex adds an observation of several proteins together. With several baits
// it is kept once for each, and they share its weight.
func (b *builder) complex(members, baits []network.Node, score float64, evidence int32) error {
	members = slices.DeleteFunc(slices.Compact(slices.Sorted(slices.Values(members))), func(v network.Node) bool { return v == network.None })
	stated := len(members)
	members = slices.DeleteFunc(members, b.foreign)
	switch {
	case stated < 2:
		b.dropped[noPartner]++
	case len(members) < 2 || slices.ContainsFunc(baits, func(v network.Node) bool { return v != network.None && b.foreign(v) }):
		b.dropped[otherSpecies]++
	case b.keeps(1, score, evidence):
		if baits = slices.Compact(slices.Sorted(slices.Values(baits))); len(baits) == 0 {
			baits = []network.Node{network.None}
		}
		if b.expanded += len(baits) * len(members) * (len(members) - 1) / 2; b.expanded > MaxExpanded {
			return fmt.Errorf("the complexes stand for more pairs than the limit of %d; are they gene sets, meant for --sets?", MaxExpanded)
		}
		for _, bait := range baits {
			b.in.Complexes = append(b.in.Complexes, network.Complex{
				Members: slices.Clone(members), Bait: bait, Weight: 1 / float64(len(baits)), Evidence: evidence,
			})
		}
	}
	return b.failure
}

// plural writes a count with its noun.
func plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}

// largestFirst orders tallies by count, and then by name.
func largestFirst(counts map[string]int) []Tally {
	var tallies []Tally
	for name, n := range counts {
		tallies = append(tallies, Tally{name, n})
	}
	slices.SortFunc(tallies, func(p, q Tally) int { return cmp.Or(q.Count-p.Count, strings.Compare(p.Name, q.Name)) })
	return tallies
}
