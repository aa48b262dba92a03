package result

import (
	"maps"
	"slices"

	"github.com/dimer/dimer/engine/layout"
	"github.com/dimer/dimer/engine/network"
)

// NamedLink is a link between two proteins.
type NamedLink struct {
	A, B   string
	Weight float64
}

func nameSet(names []string) map[string]bool {
	set := make(map[string]bool, len(names))
	for _, name := range names {
		set[name] = true
	}
	return set
}

// Draw lays out a small network with room for its labels. It needs each node's
// Name and Group; one with Focus goes in the middle. Groups is the legend. Self
// links, and links to names that are not among the nodes, are left out.
func Draw(nodes []Node, links []NamedLink, groups ...string) *Drawing {
	d := &Drawing{Nodes: slices.Clone(nodes), Groups: groups}
	places := make(map[string]int, len(nodes))
	for i, node := range nodes {
		places[node.Name] = i
	}
	var pulls []layout.Link
	for _, link := range links {
		a, hasA := places[link.A]
		b, hasB := places[link.B]
		if hasA && hasB && a != b {
			d.Links = append(d.Links, Link{A: a, B: b, Weight: link.Weight})
			pulls = append(pulls, layout.Link{A: network.Node(a), B: network.Node(b), Weight: link.Weight})
		}
	}
	focus := slices.IndexFunc(nodes, func(n Node) bool { return n.Focus })
	d.place(layout.Labelled(len(nodes), pulls, network.Node(focus)))
	return d
}

// DrawWhole lays out a whole network without labels: the largest cluster in the
// middle, and the small ones around it. Node i of the drawing is node i of g.
func DrawWhole(g *network.Graph) *Drawing {
	d := &Drawing{Nodes: make([]Node, g.Nodes()), Links: make([]Link, 0, g.Edges()), Groups: []string{"largest cluster"}}
	for i, cluster := range g.Components() {
		if i == 1 {
			d.Groups = append(d.Groups, "small clusters")
		}
		for _, v := range cluster {
			d.Nodes[v].Group = min(i, 1)
		}
	}
	for e := range g.All() {
		d.Links = append(d.Links, Link{A: int(e.A), B: int(e.B), Weight: 1})
	}
	d.place(layout.Whole(g))
	return d
}

// wholeSketch is the sketch of a table of all g's edges: g itself, until a filter takes some.
func wholeSketch(g *network.Graph) func(Table) *Drawing {
	return func(t Table) *Drawing {
		if t.Rows == g.Edges() {
			return DrawWhole(g)
		}
		return drawPairs(t, oneGroup)
	}
}

func oneGroup(string) int { return 0 }

// drawPairs draws a table whose columns are two proteins and, if there is a third, their
// link's weight. Groups is the legend of groupOf. With too many proteins to label it is [DrawWhole].
func drawPairs(t Table, groupOf func(protein string) int, groups ...string) *Drawing {
	var nodes []Node
	numbers := map[string]network.Node{}
	number := func(name string) network.Node {
		if _, seen := numbers[name]; !seen {
			numbers[name], nodes = network.Node(len(nodes)), append(nodes, Node{Name: name, Group: groupOf(name)})
		}
		return numbers[name]
	}
	links, edges := make([]NamedLink, t.Rows), make([]network.Edge, t.Rows)
	for row := range links {
		links[row] = NamedLink{t.Columns[0].Text(row), t.Columns[1].Text(row), 1}
		if len(t.Columns) > 2 && t.Columns[2].Kind == NumberKind {
			links[row].Weight = t.Columns[2].Number(row)
		}
		edges[row] = network.Edge{A: number(links[row].A), B: number(links[row].B)}
	}
	if len(nodes) <= layout.MostLabelled {
		return Draw(nodes, links, groups...)
	}
	d := DrawWhole(network.NewGraph(len(nodes), edges))
	if len(groups) > 0 {
		d.Groups = groups
		for i, node := range nodes {
			d.Nodes[i].Group = node.Group
		}
	}
	return d
}

// filtered returns d without the proteins and the pairs that a filter took from its
// table, and whether it shows every protein that is left.
func (d *Drawing) filtered(all, kept Table) (_ *Drawing, whole bool) {
	taken, left := mentions(all), mentions(kept)
	maps.DeleteFunc(taken, func(pair [2]string, _ bool) bool { return left[pair] })
	part, places := *d, make([]int, len(d.Nodes))
	part.Nodes, part.Links = nil, nil
	for i, node := range d.Nodes {
		if places[i] = -1; !taken[[2]string{node.Name}] {
			places[i], part.Nodes = len(part.Nodes), append(part.Nodes, node)
			delete(left, [2]string{node.Name})
		}
	}
	for _, link := range d.Links {
		a, b := d.Nodes[link.A].Name, d.Nodes[link.B].Name
		if link.A, link.B = places[link.A], places[link.B]; min(link.A, link.B) >= 0 && !taken[[2]string{min(a, b), max(a, b)}] {
			part.Links = append(part.Links, link)
		}
	}
	maps.DeleteFunc(left, func(pair [2]string, _ bool) bool { return pair[1] != "" })
	return &part, len(left) == 0 && len(kept.Proteins()) > 0
}

// mentions returns the proteins that a table names, each beside "", and its pairs of them in order.
func mentions(t Table) map[[2]string]bool {
	named, proteins := map[[2]string]bool{}, t.Proteins()
	for row := range t.Rows {
		for _, c := range proteins {
			named[[2]string{c.Text(row)}] = true
		}
		if len(proteins) == 2 {
			a, b := proteins[0].Text(row), proteins[1].Text(row)
			named[[2]string{min(a, b), max(a, b)}] = true
		}
	}
	return named
}

func (d *Drawing) place(points []layout.Point) {
	for i, p := range points {
		d.Nodes[i].X, d.Nodes[i].Y = p.X, p.Y
	}
}
