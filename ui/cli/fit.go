package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/engine/evolve"
	"github.com/dimer/dimer/engine/network"
	"github.com/dimer/dimer/ui/result"
)

func (a *app) fitCommand() *cobra.Command {
	var (
		model             = evolve.NewModel(evolve.Depletion)
		opts              evolve.FitOptions
		sample, distances string
	)
	cmd := &cobra.Command{
		Use:   "fit DATASET...",
		Short: "Fit a growth model to a network, and say whether it fits",
		Long: `Fit a growth model to a network, then judge it on exact networks from fresh seeds.
The depletion model is fitted to the degrees, with weight on the hubs. The extended
model is fitted to the degrees, the clustering and the largest cluster together.

Columns: parameter, value, low, high; and dataset, if there are several.
  alpha                    with a 95% interval
  c, beta, gamma, delta, epsilon
                           for the extended model; low and high, also of alpha,
                           span the best tenth of the values tried
  degree_ks                mean Kolmogorov-Smirnov distance of a run from the data
  clustering_data, clustering_model, largest_data, largest_model
                           clustering in the largest cluster, and its proteins;
                           low and high are two standard errors from the mean
  fits                     1 if degree_ks is at most 0.05 and the other two are
                           within 20%, or within chance, which a note then says
  nodes, edges             of the network that was fitted
With --robustness:
  shift_alpha_down, shift_alpha_up, shift_variant, shift_chance
                           how far the model's degrees move at α ± 0.25, under the
                           other similarity rule, and by chance alone
  alpha_partial            α from 75% of the proteins`,
		Example: `  dimer generate --nodes 1500 --edges 6000 --alpha 1.25 | dimer fit - --robustness
  dimer fit human --plot fit.svg
  dimer fit human --model extended --sample model.tsv
  dimer fit human human-string -o table.tsv`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch err := model.Check(); {
			case err != nil:
				return usageError{err}
			case !(opts.Fraction > 0 && opts.Fraction <= 1):
				return usagef("--fraction must be above 0 and at most 1")
			case opts.Robustness && model.Kind != evolve.Depletion:
				return usagef("--robustness checks the depletion model only")
			case len(args) > 1 && sample+distances != "":
				return usagef("--sample and --distances take one dataset")
			}
			ctx := cmd.Context()
			opts.Kind, opts.Similarity, opts.Seed = model.Kind, model.Similarity, a.seed
			fits, err := a.fitEach(ctx, args, opts)
			if err != nil {
				return err
			}
			if len(fits) > 1 {
				return a.emit(ctx, result.Fits(args, fits))
			}
			fit := fits[0]
			if err := a.save(ctx, sample, result.Generated(fit.Check.Sample, fit.Size(), fit.Model)); err != nil {
				return err
			}
			if err := a.save(ctx, distances, result.FitDistances(fit)); err != nil {
				return err
			}
			return a.emit(ctx, result.FitWithCurves(fit))
		},
	}
	flags := cmd.Flags()
	flags.Float64Var(&opts.Fraction, "fraction", 1, "fit the network among this random `SHARE` of the proteins")
	flags.BoolVar(&opts.Robustness, "robustness", false, "also try α ± 0.25, the other similarity rule, and 75% of the proteins")
	furtherFile(cmd, &sample, "sample", "write one network drawn at the fitted values to `FILE` (a, b)")
	furtherFile(cmd, &distances, "distances", "write the distance at each α, or through the search, to `FILE`")
	modelFlags(cmd, &model)
	return cmd
}

// fitEach reads every dataset before it fits any, so that a bad one costs no time.
func (a *app) fitEach(ctx context.Context, names []string, opts evolve.FitOptions) ([]*evolve.Fit, error) {
	graphs := make([]*network.Graph, len(names))
	for i, name := range names {
		data, err := a.open(ctx, name)
		if err != nil {
			return nil, err
		}
		graphs[i] = data.Network().Graph
	}
	var simulator evolve.Simulator
	fits := make([]*evolve.Fit, len(names))
	for i, g := range graphs {
		bar := a.progress("fitting")
		fit, err := simulator.Fit(ctx, g, opts, func(f *evolve.Fit) { bar.set(f.Done, f.Total) })
		bar.finish()
		if err != nil {
			return nil, fmt.Errorf("%s: %w", names[i], err)
		}
		fits[i] = fit
	}
	return fits, nil
}
