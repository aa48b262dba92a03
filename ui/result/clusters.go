package result

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/engine/cluster"
	"github.com/dimer/dimer/engine/enrich"
	"github.com/dimer/dimer/engine/layout"
)

// clusterRow is a cluster, or one member of it.
type clusterRow struct {
	*cluster.Cluster
	number, member int
}

func (r clusterRow) protein() string { return r.Members[r.member] }
func (r clusterRow) links() int      { return r.Degrees[r.member] }

// descriptor returns the cluster's descriptor, or one of missing values.
func (r clusterRow) descriptor() enrich.Hit {
	if r.Descriptor == nil {
		return enrich.Hit{P: math.NaN(), Q: math.NaN()}
	}
	return *r.Descriptor
}

func descriptorFields() []Field[clusterRow] {
	return []Field[clusterRow]{
		Text("descriptor", func(r clusterRow) string { return r.descriptor().Title() }),
		Number("p", func(r clusterRow) float64 { return r.descriptor().P }),
		Number("p_bonferroni", func(r clusterRow) float64 { return r.descriptor().Q }),
		Text("set", func(r clusterRow) string { return r.descriptor().ID }),
	}
}

// Clusters lists each protein with its cluster, numbered from 1, and that cluster's descriptor.
func Clusters(c cluster.Clustering) Result {
	var rows []clusterRow
	for i := range c.Clusters {
		for member := range c.Clusters[i].Members {
			rows = append(rows, clusterRow{&c.Clusters[i], i + 1, member})
		}
	}
	r := clusteringResult(c, rows, slices.Concat(
		[]Field[clusterRow]{Protein("protein", clusterRow.protein), Number("cluster", func(r clusterRow) int { return r.number })},
		descriptorFields(),
		[]Field[clusterRow]{Number("links", clusterRow.links)}))
	r.LinksAmong, r.Gauge = clusteredLinks(c), bars("links")
	return r
}

// ClusterSummary has a row for each cluster, in the order of c.Clusters, with its best connected members.
func ClusterSummary(c cluster.Clustering) Result {
	const hubs = 5
	rows := make([]clusterRow, len(c.Clusters))
	for i := range rows {
		rows[i] = clusterRow{Cluster: &c.Clusters[i], number: i + 1}
	}
	best := make([]string, len(rows))
	for i, row := range rows {
		best[i] = strings.Join(bestConnected(*row.Cluster, hubs), " ")
	}
	r := clusteringResult(c, rows, slices.Concat(
		[]Field[clusterRow]{
			Number("cluster", func(r clusterRow) int { return r.number }),
			Number("size", func(r clusterRow) int { return len(r.Members) }),
		},
		descriptorFields(),
		[]Field[clusterRow]{Text("best_connected", func(r clusterRow) string { return best[r.number-1] })}))
	r.Gauge = bars("size")
	r.Gauge.Omit = []string{"p", "set"}
	return r
}

func bestConnected(c cluster.Cluster, limit int) []string {
	names := make([]string, min(limit, len(c.Members)))
	for i, member := range c.ByDegree()[:len(names)] {
		names[i] = c.Members[member]
	}
	return names
}

func clusteringResult(c cluster.Clustering, rows []clusterRow, fields []Field[clusterRow]) Result {
	r, noun := Result{Title: "Clusters"}, "cluster"
	if c.Method == cluster.Louvain {
		r.Title, noun = "Modules", "module"
	}
	found := fmt.Sprintf("Found %s by %s", Plural(len(c.Clusters), noun), c.Method)
	switch c.Method {
	case cluster.Neighbours:
		fields = append(fields, Protein("centre", func(r clusterRow) string { return r.Centre }))
	case cluster.Louvain, cluster.Betweenness: // k-means does not look at links
		r.Verdict.Text = fmt.Sprintf("modularity %.2f", c.Modularity)
		found += fmt.Sprintf(", with modularity %.4f", c.Modularity)
	}
	r.Notes, r.Table = []string{found + "."}, Tabulate(rows, fields...)
	return r
}

// ClusterMembers lists the members of c.Clusters[i], a module or a neighbourhood,
// the best connected first. It draws so many of them; selected, which
// may be empty, is in focus if it is one of the members.
func ClusterMembers(c cluster.Clustering, i int, selected string, drawn int) Result {
	one := &c.Clusters[i]
	var rows []clusterRow
	for _, member := range one.ByDegree() {
		rows = append(rows, clusterRow{one, i + 1, member})
	}
	names, selected := bestConnected(*one, drawn), cmp.Or(selected, one.Centre)
	if slices.Contains(one.Members, selected) && !slices.Contains(names, selected) {
		names[len(names)-1] = selected
	}
	nodes := make([]Node, len(names))
	for i, name := range names {
		nodes[i] = Node{Name: name, Focus: name == selected}
	}
	r := Result{
		Title:   fmt.Sprintf("Module %d", i+1),
		Table:   Tabulate(rows, Protein("protein", clusterRow.protein), Number("links", clusterRow.links)),
		Drawing: drawClustered(c, nodes), LinksAmong: clusteredLinks(c), Gauge: bars("links"),
	}
	if one.Centre != "" {
		r.Title = "Cluster of " + one.Centre
	} else if c.Method != cluster.Louvain {
		r.Title = fmt.Sprintf("Cluster %d", i+1)
	}
	r.Verdict, r.Notes = describedAs(*one)
	if len(names) < len(one.Members) {
		r.Drawing.Groups = []string{fmt.Sprintf("the best connected (%d of %s)", len(names), Count(len(one.Members)))}
	}
	return r
}

func describedAs(c cluster.Cluster) (Verdict, []string) {
	d := c.Descriptor
	if d == nil {
		return Verdict{Text: "no descriptor"}, []string{fmt.Sprintf("The cluster has %s and no descriptor.", Plural(len(c.Members), "member"))}
	}
	name := d.Title()
	verdict, judged := Verdict{name, Good}, "significant"
	if d.Q > enrichedQ {
		verdict, judged = Verdict{"not significant: " + name, Caution}, "not significant"
	}
	return verdict, []string{fmt.Sprintf("%s (%s) describes %s of %s: p = %.2g, %s after correcting for all terms.",
		name, d.ID, Count(d.Members), Plural(len(c.Members), "member"), d.P, judged)}
}

// ClusteredUnder adds to r what the thresholds of f dropped, and which of the
// named proteins were clustered although they fall below them.
func ClusteredUnder(r Result, f *affinity.Forces, names ...string) Result {
	r.Notes = slices.Concat(ThresholdNotes(f), r.Notes)
	return affinityRare(r, f, names...)
}

// DrawClusters draws all the proteins, each in the group of the first cluster
// that holds it. It returns nil if they are too many to label.
func DrawClusters(c cluster.Clustering) *Drawing {
	var nodes []Node
	var groups []string
	for i, one := range c.Clusters {
		label := fmt.Sprintf("cluster %d", i+1)
		if d := one.Descriptor; d != nil && d.Q <= enrichedQ {
			label += ", " + d.Title()
		} else if len(one.Members) == 1 {
			label = "on their own" // these come last, and share one group
		}
		groups = slices.Compact(append(groups, label))
		for _, name := range one.Members {
			if c.Find(name) == i {
				nodes = append(nodes, Node{Name: name, Group: len(groups) - 1, Focus: len(c.Clusters) == 1 && name == one.Centre})
			}
			if len(nodes) > layout.MostLabelled {
				return nil
			}
		}
	}
	return drawClustered(c, nodes, groups...)
}

func drawClustered(c cluster.Clustering, nodes []Node, groups ...string) *Drawing {
	names := make([]string, len(nodes))
	for i, node := range nodes {
		names[i] = node.Name
	}
	return Draw(nodes, clusteredLinks(c)(names), groups...)
}

func clusteredLinks(c cluster.Clustering) func(proteins []string) []NamedLink {
	return func(proteins []string) (links []NamedLink) {
		listed := nameSet(proteins)
		for link := range c.Links {
			if listed[link.A] && listed[link.B] {
				links = append(links, NamedLink(link))
			}
		}
		return links
	}
}
