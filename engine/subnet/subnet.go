// Package subnet answers questions about a user's own proteins: who their
// partners are, how a list of them is connected, and whether more than by chance.
package subnet

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/dimer/dimer/engine/chance"
	"github.com/dimer/dimer/engine/network"
	"github.com/dimer/dimer/engine/parallel"
)

// DefaultDraws is how many random lists put the lowest p-value at 0.001.
const DefaultDraws = 999

// ErrNoPartners is the error for a list of which no protein is in the network.
var ErrNoPartners = errors.New("no protein of the list has a partner in this network")

// Options say what to add to a list, and how to test it.
type Options struct {
	Expand network.Expansion // as the network was made
	Add    int               // the most connectors to add
	Draws  int               // random lists; 0 for DefaultDraws
	Seed   uint64
}

// Subnet is a list of proteins with the interactions among them.
type Subnet struct {
	Listed     []string // those in the network, by name
	Absent     []string // those that are not
	Connectors []string // the proteins added, best first
	Links      []Link   // among Listed and Connectors, by name, without self links

	// The test is of Listed alone: connectors are chosen for their links.
	Observed int     // interactions among Listed
	Expected float64 // the mean among random lists matched by degree
	P        float64 // of as many or more
	Draws    int
}

// Extract returns the subnet of the proteins with exactly these names. Net is the network of in.
func Extract(ctx context.Context, in *network.Interactions, net *network.Network, names []string, opts Options) (*Subnet, error) {
	s := &Subnet{Draws: cmp.Or(opts.Draws, DefaultDraws)}
	var members []network.Node
	for _, name := range slices.Compact(slices.Sorted(slices.Values(names))) {
		if v, ok := net.Names.Index(name); ok {
			members, s.Listed = append(members, v), append(s.Listed, name)
		} else {
			s.Absent = append(s.Absent, name)
		}
	}
	if len(members) == 0 {
		return nil, ErrNoPartners
	}
	if err := s.test(ctx, net.Graph, members, opts.Seed); err != nil {
		return nil, err
	}
	added, err := connectors(ctx, net.Graph, members, opts.Add)
	if err != nil {
		return nil, err
	}
	for _, v := range added {
		s.Connectors = append(s.Connectors, net.Names[v])
	}
	s.Links = Among(in, opts.Expand, slices.Concat(s.Listed, s.Connectors))
	return s, nil
}

// test counts the edges among members, and among random lists like them.
func (s *Subnet) test(ctx context.Context, g *network.Graph, members []network.Node, seed uint64) error {
	lists, counts := chance.CloselyMatched(g.Degrees(), members), make([]int, s.Draws)
	err := parallel.For(ctx, s.Draws, func(_, i int) error {
		counts[i] = edgesAmong(g, lists.Draw(parallel.Stream(seed, i)))
		return nil
	})
	s.Observed = edgesAmong(g, members)
	total, reached := 0, 0
	for _, count := range counts {
		if total += count; count >= s.Observed {
			reached++
		}
	}
	s.Expected, s.P = float64(total)/float64(s.Draws), chance.P(reached, s.Draws)
	return err
}

func edgesAmong(g *network.Graph, nodes []network.Node) (edges int) {
	earlier := make([]uint8, g.Nodes())
	for _, v := range nodes {
		for _, w := range g.Neighbours(v) {
			edges += int(earlier[w])
		}
		earlier[v] = 1
	}
	return edges
}

// Interactions returns the rows behind the subnet's links, with their evidence, as a
// dataset of their own. From and rule are those that it was extracted with.
func (s *Subnet) Interactions(from *network.Interactions, rule network.Expansion) *network.Interactions {
	in, places := &network.Interactions{Evidence: from.Evidence}, map[network.Node]network.Node{}
	place := func(v network.Node) network.Node {
		if _, ok := places[v]; !ok {
			places[v], in.Proteins = network.Node(len(places)), append(in.Proteins, from.Proteins[v])
		}
		return places[v]
	}
	inside := bothOf(from, slices.Concat(s.Listed, s.Connectors))
	for pair := range from.Expanded(rule) {
		if inside(pair.A, pair.B) {
			pair.A, pair.B = place(pair.A), place(pair.B)
			in.Pairs = append(in.Pairs, pair)
		}
	}
	in.Sort()
	return in
}
