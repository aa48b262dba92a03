package cli

import (
	"context"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/engine/cluster"
	"github.com/dimer/dimer/engine/enrich"
	"github.com/dimer/dimer/engine/layout"
	"github.com/dimer/dimer/engine/network"
	"github.com/dimer/dimer/engine/parallel"
	"github.com/dimer/dimer/ui/result"
)

// clusterFlags say which proteins to cluster, how, and what to describe the clusters by.
type clusterFlags struct {
	affinityFlags
	method     cluster.Method
	k          int
	resolution float64
	list       string
	sets       []string
	summary    bool

	number, most int    // of the one cluster to show, and of its members to draw
	protein      string // to mark among them
}

func (a *app) clusterCommand() *cobra.Command {
	var f clusterFlags
	cmd := &cobra.Command{
		Use:   "cluster DATASET [NAME...]",
		Short: "Group proteins into clusters or modules, each with its GO descriptor",
		Long: `Group the named proteins, or with no NAME the whole network.

  louvain       modules of high modularity, ignoring weights. Thresholds apply only
                if given. The default for a whole network
  kmeans        k clusters (3) by the affinities that the forces among the proteins
                give. The default with names or -k
  betweenness   Girvan-Newman: cut the busiest link until there are k pieces (3, and
                one more for each protein that has no link to the others)
  neighbours    for each NAME, its k nearest neighbours (5) and theirs; may overlap

Descriptors come from the embedded human GO. For another organism give --sets.

Columns:
  protein
  cluster        numbered by descending size, then by first name
  descriptor     the term of lowest p that two or more members share
  p              hypergeometric, against the network's proteins that have any term
  p_bonferroni   p corrected for being the best of all terms
  set            the term's id
  links          the protein's links within its cluster
  centre         only for neighbours: the NAME that the cluster is around

With --summary, a row for each cluster: cluster, size, descriptor, p, p_bonferroni,
set, best_connected. With --number, the members of that cluster alone, the best
connected first: protein, links.`,
		Example: `  dimer cluster human --summary | head
  dimer cluster human --number 3 --plot module.svg | head
  dimer cluster human MSH2 MSH6 MLH1 PMS2 KRAS BRAF RAF1 SOS1 -k 2
  dimer cluster human --proteins cancer --method louvain --summary | head
  dimer cluster human BRCA1 --method neighbours --plot brca1.svg`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := f.settle(len(args) > 1 || f.list != ""); err != nil {
				return err
			}
			r, err := a.cluster(cmd.Context(), args[0], args[1:], &f)
			if err != nil {
				return err
			}
			return a.emit(cmd.Context(), r)
		},
	}
	f.registerWithMeasure(cmd)
	choiceFlag(cmd, &f.method, "method", "how to cluster", cluster.Louvain, cluster.KMeans, cluster.Betweenness, cluster.Neighbours)
	cmd.Flags().IntVarP(&f.k, "count", "k", 0, "make `N` clusters (default 3), or follow N neighbours (default 5)")
	cmd.Flags().Float64Var(&f.resolution, "resolution", cluster.DefaultResolution, "for louvain: above 1, `X` gives smaller modules")
	cmd.Flags().StringVar(&f.list, "proteins", "", "cluster the proteins in `FILE`")
	cmd.Flags().BoolVar(&f.summary, "summary", false, "print a row for each cluster instead")
	cmd.Flags().IntVar(&f.number, "number", 0, "print and draw instead the members of cluster `N`")
	cmd.Flags().IntVar(&f.most, "nodes", usualNodes, "with --number, draw at most `N` nodes")
	cmd.Flags().StringVar(&f.protein, "protein", "", "with --number, mark the protein `NAME` in the drawing")
	cmd.MarkFlagsMutuallyExclusive("summary", "number")
	requires(cmd, "nodes", "number")
	requires(cmd, "protein", "number")
	setsFlag(cmd, &f.sets, "go")
	return cmd
}

// settle chooses what the user left open, and refuses flags that do not go together.
func (f *clusterFlags) settle(named bool) error {
	hasK, hasResolution := f.flags.Changed("count"), f.flags.Changed("resolution")
	if f.method == "" {
		if f.method = cluster.Louvain; (named || hasK) && !hasResolution {
			f.method = cluster.KMeans
		}
	}
	if !hasK {
		if f.k = cluster.DefaultClusters; f.method == cluster.Neighbours {
			f.k = cluster.DefaultNearest
		}
	}
	switch {
	case f.k < 1:
		return usagef("-k must be at least 1")
	case !finiteFromZero(f.resolution) || f.resolution == 0:
		return usagef("--resolution must be a number above 0")
	case f.method == cluster.Louvain && hasK:
		return usagef("louvain finds its own number of modules; --resolution changes it, -k does not")
	case f.method != cluster.Louvain && hasResolution:
		return usagef("--resolution is for --method louvain")
	case f.method == cluster.Neighbours && !named:
		return usagef("--method neighbours needs the name of a protein")
	case f.flags.Changed("number") && f.number < 1:
		return usagef("--number must be at least 1")
	}
	return checkDrawn(f.most)
}

func (a *app) cluster(ctx context.Context, dataset string, args []string, f *clusterFlags) (result.Result, error) {
	scored, err := a.openScored(ctx, dataset, &f.affinityFlags)
	if err != nil {
		return result.Result{}, err
	}
	names, err := a.chosen(ctx, scored, args, f.list)
	if err != nil {
		return result.Result{}, err
	}
	if f.protein != "" {
		if f.protein, err = scored.findOne(f.protein); err != nil {
			return result.Result{}, err
		}
	}
	terms, err := a.terms(ctx, scored.data, f.sets)
	if err != nil {
		return result.Result{}, err
	}
	// Modules are of the network as it stands, unless the user asks for thresholds.
	onForces := f.method != cluster.Louvain || scored.scorer.Directed || f.flags.Changed("min-frequency") || f.flags.Changed("min-force")
	var c cluster.Clustering
	var background *enrich.Background
	err = parallel.For(ctx, 2, func(_, job int) (err error) {
		if job == 0 {
			c, err = a.group(ctx, scored, names, onForces, f)
		} else {
			background = terms() // loading GO takes longer than most clusterings
		}
		return err
	})
	if err == nil {
		c, err = c.Describe(ctx, background)
	}
	if err != nil {
		return result.Result{}, err
	}
	if background == nil && !scored.scorer.Directed {
		a.note("No descriptors: the embedded GO is for human proteins. Give others' gene sets with --sets.")
	}
	r, err := a.clustered(c, f)
	if onForces {
		r = result.ClusteredUnder(r, scored.scorer.Forces, names...)
	}
	return r, err
}

// clustered returns as much of a clustering as the flags ask for.
func (a *app) clustered(c cluster.Clustering, f *clusterFlags) (r result.Result, err error) {
	switch {
	case f.number > len(c.Clusters):
		return r, fmt.Errorf("--number %d: the last cluster is number %d", f.number, len(c.Clusters))
	case f.number > 0:
		return result.ClusterMembers(c, f.number-1, f.protein, f.most), nil
	case f.summary:
		r = result.ClusterSummary(c)
	default:
		r = result.Clusters(c)
	}
	if a.output.draws() {
		r.Drawing = result.DrawClusters(c)
	}
	if r.Drawing == nil && a.output.picture() && !f.summary {
		return r, fmt.Errorf("a drawing holds at most %d proteins; name fewer, or draw --summary or one cluster by --number", layout.MostLabelled)
	}
	return r, nil
}

// group runs the method on the named proteins, or on all.
func (a *app) group(ctx context.Context, scored scoredDataset, names []string, onForces bool, f *clusterFlags) (cluster.Clustering, error) {
	if f.method == cluster.Neighbours {
		return cluster.Around(ctx, scored.scorer, names, f.k)
	}
	var forces *affinity.Forces
	var net *network.Network
	switch {
	case onForces:
		forces = cluster.Chosen(scored.scorer.Forces, names)
		net = cluster.LinksOf(forces)
	case len(names) > 0:
		net = cluster.Within(scored.data.Network(), names)
	default:
		net = scored.data.Network()
	}
	if net.Edges() == 0 {
		return cluster.Clustering{}, errors.New("there is no link among these proteins, so nothing to cluster them by; --method neighbours looks around each")
	}
	k := a.notePieces(net, f)
	bar := a.progress("clustering")
	defer bar.finish()
	switch f.method {
	case cluster.KMeans:
		return cluster.ByAffinity(ctx, forces.Scorer(f.measure), k, a.seed, bar.set)
	case cluster.Betweenness:
		return cluster.ByLinks(ctx, net, k, func(removed int) { bar.set(removed, 0) })
	}
	return cluster.Modules(ctx, net, f.resolution, a.seed)
}

// notePieces says how net's pieces will weaken or slow the answer, and returns the number of clusters to make.
func (a *app) notePieces(net *network.Network, f *clusterFlags) (k int) {
	var lone []string
	pieces := net.Components()
	for _, piece := range pieces {
		if len(piece) == 1 {
			lone = append(lone, net.Names[piece[0]])
		}
	}
	if len(lone) > 0 {
		a.note(fmt.Sprintf("No link to any of the others, so their cluster says nothing about them (%s): %s.", result.Count(len(lone)), result.Some(lone)))
	}
	if k = f.k; f.method != cluster.Betweenness {
		return k
	}
	if !f.flags.Changed("count") {
		k = min(k+len(lone), net.Nodes()) // or a few stray hits would be all the pieces
	}
	switch {
	case len(pieces) >= k:
		a.note(fmt.Sprintf("The proteins are in %s already, so no link was cut; -k %d would cut the first.", result.Plural(len(pieces), "piece"), len(pieces)+1))
	case net.Edges() > cluster.SlowLinks && net.Edges() <= cluster.MaxLinks:
		a.note(fmt.Sprintf("Splitting %s by betweenness is slow; louvain is not.", result.Plural(net.Edges(), "link")))
	}
	return k
}

// terms returns what gives the gene sets to describe clusters by, or nil if none apply.
func (a *app) terms(ctx context.Context, data *datasets.Dataset, sources []string) (func() *enrich.Background, error) {
	if len(sources) == 0 {
		return data.GO, nil
	}
	sets, err := a.openSets(ctx, sources)
	if err != nil {
		return nil, err
	}
	background := sets.Background(data)
	a.note(fmt.Sprintf("The gene sets cover %s of the network's %s.", result.Count(background.Size()), result.Plural(data.Network().Nodes(), "protein")))
	return func() *enrich.Background { return background }, nil
}
