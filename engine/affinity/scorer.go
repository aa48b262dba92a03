package affinity

import (
	"math"
	"sync"

	"github.com/dimer/dimer/engine/network"
)

// Scorer is a measure prepared on some forces.
type Scorer struct {
	*Forces
	Measure Measure

	sides      []side    // one, or out-links and then in-links
	workspaces sync.Pool // of *[2]workspace, one for each side

	mu      sync.Mutex
	lowered map[float64]*Scorer // by frequency threshold
}

// Scorer prepares a measure, which must be one of [Measures].
func (f *Forces) Scorer(measure Measure) *Scorer {
	s := &Scorer{Forces: f, Measure: measure, sides: []side{measure.side(f.out, f.in)}}
	if f.Directed {
		s.sides = append(s.sides, measure.side(f.in, f.out))
	}
	s.workspaces.New = func() any {
		var spaces [2]workspace
		for i := range s.sides {
			n := len(f.Names)
			spaces[i] = workspace{make([]tally, n), make([]network.Node, n+1), make([]float64, n)}
		}
		return &spaces
	}
	return s
}

// Affinity returns the affinity of two different nodes, or 0 if either is unknown or dropped.
func (s *Scorer) Affinity(a, b string) float64 {
	v, hasA := s.Names.Index(a)
	w, hasB := s.Names.Index(b)
	if !hasA || !hasB || s.degree(v) == 0 {
		return 0
	}
	pair := [1]scored{{node: w}}
	s.rescore(v, pair[:])
	return pair[0].affinity
}

// On returns a scorer of other counts, with the thresholds and the measure of s.
func (s *Scorer) On(counts *Counts) *Scorer { return counts.Forces(s.Thresholds).Scorer(s.Measure) }

// For returns the scorer that answers for the named nodes: s itself, unless one
// of them is below the frequency threshold. Then the threshold is lowered to the
// whole number that admits that node, or to 0 if it would still have no neighbour.
func (s *Scorer) For(names ...string) *Scorer {
	threshold := s.Thresholds.Frequency
	for _, name := range names {
		v, ok := s.Names.Index(name)
		if !ok || s.keeps(v) || s.Frequency[v] == 0 {
			continue
		}
		admits := math.Floor(s.Frequency[v])
		if len(s.at(admits).best(v, 1)) == 0 {
			admits = 0
		}
		threshold = min(threshold, admits)
	}
	return s.at(threshold)
}

// at returns s under another frequency threshold. It remembers as many as there
// are whole numbers below the paper's.
func (s *Scorer) at(frequency float64) *Scorer {
	const remembered = 10
	if frequency == s.Thresholds.Frequency {
		return s
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	if s.lowered[frequency] == nil {
		if s.lowered == nil || len(s.lowered) == remembered {
			s.lowered = map[float64]*Scorer{}
		}
		s.lowered[frequency] = s.Counts.Forces(Thresholds{frequency, s.Thresholds.Force}).Scorer(s.Measure)
	}
	return s.lowered[frequency]
}

// tie is the furthest apart that two affinities can be and round to the same.
const tie = 1e-12

// rounded is an affinity to 12 decimals. Affinities are compared in this form,
// so that the order of additions cannot break a tie.
func rounded(affinity float64) float64 { return math.RoundToEven(affinity*(1/tie)) / (1 / tie) }
