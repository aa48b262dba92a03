package cli

import (
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/engine/evolve"
	"github.com/dimer/dimer/ui/result"
)

func (a *app) compareCommand() *cobra.Command {
	var (
		opts    = evolve.CompareOptions{Similarity: evolve.Product}
		models  []string
		ranking bool
	)
	cmd := &cobra.Command{
		Use:   "compare DATASET",
		Short: "Rank growth models by how well they match a network",
		Long: `Draw networks of the same size from each model, and rank the models by how near
their statistics come to the data. The first three are fitted, as by dimer fit.

  depletion                depletion and similarity, as published
  extended                 the same with six parameters; much the slowest to fit
  depletion-only           depletion stopped at the observed number of edges
  erdos-renyi              uniform pairs
  rewired                  the observed degrees, wired at random
  barabasi-albert          growth by preferential attachment
  duplication-divergence   growth by copying a protein and some of its links
  sticky                   pairs linked by the product of their observed degrees
  geometric                the nearest pairs of random points in a cube

Columns: model, statistic, observed, mean, sd, z, gap, rank. The best model is first.
  statistic   degree_ks, the distance between the degree distributions, then those of dimer stats
  z           (observed - mean) / sd; empty where the model does not vary
  gap         from 0 (equal) to 1, for the ten statistics whose mean gap decides the rank
Columns with --ranking: model, gap, degree_ks.`,
		Example: `  dimer generate --nodes 500 --edges 2000 | dimer compare - --ranking
  dimer compare human --model rewired --model duplication-divergence --plot rivals.svg`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkRuns(cmd, opts.Runs); err != nil {
				return err
			}
			for _, name := range models {
				kind := evolve.Kind(strings.ToLower(strings.TrimSpace(name)))
				if !slices.Contains(evolve.Kinds(), kind) {
					return usagef("--model %s: choose from %s", name, strings.Join(rivalNames(), ", "))
				}
				opts.Kinds = append(opts.Kinds, kind)
			}
			data, err := a.open(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			opts.Seed = a.seed
			bar := a.progress("comparing")
			comparison, err := new(evolve.Simulator).Compare(cmd.Context(), data.Network().Graph, opts,
				func(c *evolve.Comparison) { bar.set(c.Done, c.Total) })
			bar.finish()
			if err != nil {
				return fmt.Errorf("%s: %w", args[0], err)
			}
			if ranking {
				return a.emit(cmd.Context(), result.Standings(comparison))
			}
			return a.emit(cmd.Context(), result.Comparison(comparison))
		},
	}
	cmd.Flags().StringSliceVar(&models, "model", nil, "compare only the model with this `NAME` (may repeat)")
	cmd.Flags().IntVar(&opts.Runs, "runs", 0, "draw `R` networks from each model (default 4 to 20, by their size)")
	cmd.Flags().BoolVar(&ranking, "ranking", false, "print one row for each model")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("model", cobra.FixedCompletions(rivalNames(), cobra.ShellCompDirectiveNoFileComp)))
	similarityFlag(cmd, &opts.Similarity)
	return cmd
}

func rivalNames() []string { return choice[evolve.Kind]{allowed: evolve.Kinds()}.words() }
