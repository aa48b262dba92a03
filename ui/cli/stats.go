package cli

import (
	"context"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/evolve"
	"github.com/dimer/dimer/engine/topology"
	"github.com/dimer/dimer/ui/result"
)

// statsFlags are the flags of stats.
type statsFlags struct {
	topology.Options
	curve   topology.Kind
	model   evolve.Model
	values  []string
	before  bool
	protein string
}

func (a *app) statsCommand() *cobra.Command {
	f := statsFlags{model: evolve.NewModel(evolve.Depletion)}
	cmd := &cobra.Command{
		Use:   "stats DATASET",
		Short: "Measure a network's shape: degrees, clusters, clustering, distances",
		Long: `Measure a network's shape. Weights, repeats and self-interactions play no part.
A cluster is a connected component.

Columns: statistic, value. A value that the network does not define is empty.
  nodes, edges             proteins with a partner, and distinct pairs
  mean_degree, max_degree, mean_square_degree
  degree_one               proteins with one partner
  clusters                 how many there are
  largest_nodes, largest_edges
  largest_clustering       mean local clustering coefficient in the largest cluster
  largest_path             mean distance over its pairs
  assortativity            correlation of the degrees at the two ends of an edge
  cluster_nodes_exponent, cluster_edges_exponent, knn_exponent
                           power laws of those curves, the largest cluster left out
                           of the first two; each ..._error is a standard error
  clustering_ratio, path_ratio
                           the largest cluster over a random graph of its size
  small_world              the first ratio over the second

Columns with --curve: x, y.
  degree                   proteins of degree x
  cluster-nodes            clusters of x proteins
  cluster-edges            clusters of x edges
  clustering               mean local clustering coefficient at degree x
  path                     mean distance to the proteins within reach, at degree x
  knn                      mean degree of the neighbours, at degree x

With --model, --alpha or --param the data stands beside simulated networks of its
size: statistic, data, model, sd for the largest cluster, or with --curve the
binned x, data, model, low, high.

With --before the network stands beside itself without the cut of --min-score:
statistic, before, after, or with --curve the binned x, data, before.`,
		Example: `  dimer stats human
  dimer stats human-string --plot curves.svg
  dimer stats human --curve degree | head
  dimer denoise human | dimer stats - --min-score 0.8 --before`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			modelled := slices.ContainsFunc([]string{"model", "alpha", "param", "similarity"}, cmd.Flags().Changed)
			switch {
			case f.Sources < 0:
				return usagef("--sources must not be negative")
			case f.before && modelled && f.curve == "":
				return usagef("--before with a model needs --curve")
			case f.protein != "" && f.curve != topology.Degree && (f.curve != "" || modelled):
				return usagef("--protein marks a degree, and this result has no curve of degrees")
			}
			if f.model, err = withValues(f.model, f.values); err != nil {
				return usageError{err}
			}
			r, err := a.stats(cmd.Context(), args[0], &f, modelled)
			if err != nil {
				return err
			}
			return a.emit(cmd.Context(), r)
		},
	}
	choiceFlag(cmd, &f.curve, "curve", "print a curve instead", topology.Kinds()...)
	cmd.Flags().IntVar(&f.Sources, "sources", 0, "estimate distances from `N` proteins, for a huge network (default all: exact)")
	cmd.Flags().StringVar(&f.protein, "protein", "", "mark the protein `NAME` in the figure of degrees")
	beforeFlag(cmd, &f.before)
	modelFlags(cmd, &f.model)
	valueFlags(cmd, &f.model, &f.values)
	return cmd
}

func (a *app) stats(ctx context.Context, dataset string, f *statsFlags, modelled bool) (r result.Result, err error) {
	data, uncut, err := a.openWithBefore(ctx, dataset, f.before)
	if err == nil && f.protein != "" {
		f.protein, err = data.Directory().Find(f.protein)
	}
	if err != nil {
		return r, err
	}
	f.SkipPaths = f.curve != "" && f.curve != topology.Path
	shape, err := a.measure(ctx, data, f.Options)
	var before *topology.Summary
	if err == nil && uncut != nil {
		before, err = a.measure(ctx, uncut, f.Options)
	}
	var ensemble *evolve.Ensemble
	if err == nil && modelled {
		options := evolve.EnsembleOptions{Measure: topology.Options{Sources: topology.PreviewSources}}
		ensemble, err = a.ensemble(ctx, evolve.SizeOf(data.Network().Graph), f.model, options)
	}
	switch {
	case err != nil:
		return r, err
	case f.curve != "":
		r = result.ModelCurve(f.curve, shape, before, ensemble)
	case modelled:
		r = result.LargestCluster(shape, ensemble)
	case before != nil:
		r = result.BeforeAndAfter(before, shape)
	default:
		r = result.Statistics(shape)
	}
	return result.MarkDegree(r, data.Network(), f.protein), nil
}

func (a *app) measure(ctx context.Context, data *datasets.Dataset, opts topology.Options) (*topology.Summary, error) {
	bar := a.progress("distances")
	defer bar.finish()
	opts.Progress = bar.set
	return topology.Measure(ctx, data.Network().Graph, opts)
}
