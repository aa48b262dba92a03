package cli

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/engine/evolve"
	"github.com/dimer/dimer/ui/result"
)

func (a *app) generateCommand() *cobra.Command {
	var (
		size    evolve.Size
		model   = evolve.NewModel(evolve.Depletion)
		values  []string
		runs    int
		summary bool
	)
	cmd := &cobra.Command{
		Use:   "generate --nodes N --edges M --alpha A",
		Short: "Grow a model network by depletion and similarity",
		Long: `Grow a model network: deplete a complete graph, then link nodes that have
neighbours in common. The draw is exact. The limits are ` + result.Count(evolve.MaxNodes) + ` nodes and
` + result.Count(evolve.MaxEdges) + ` edges.

Parameters, of which the depletion model has only the first:
` + parameterHelp() + `
Columns: a, b. The nodes are numbered from 1.
Columns with --summary: statistic, mean, sd, over the runs; see dimer stats --help.`,
		Example: `  dimer generate --nodes 1500 --edges 6000 --alpha 0.75 | dimer stats -
  dimer generate --nodes 500 --edges 2000 --alpha 1.75 --runs 100 --summary --plot curves.svg
  dimer generate --nodes 1400 --edges 6000 --model extended --param beta=4 --param c=0.8 -o model.sif`,
		Args: cobra.NoArgs,
		RunE: func(cmd *cobra.Command, _ []string) error {
			model, err := withValues(model, values)
			if err = errors.Join(err, size.Check()); err != nil {
				return usageError{err}
			}
			switch err := checkRuns(cmd, runs); {
			case err != nil:
				return err
			case runs > 1 && !summary:
				return usagef("--runs needs --summary; for several networks, change --seed")
			case summary:
				return a.summarise(cmd.Context(), size, model, runs)
			}
			g, err := evolve.Generate(cmd.Context(), size, model, a.seed)
			if err != nil {
				return err
			}
			return a.emit(cmd.Context(), result.Generated(g, size, model))
		},
	}
	flags := cmd.Flags()
	flags.IntVar(&size.Nodes, "nodes", 0, "make `N` nodes")
	flags.IntVar(&size.Edges, "edges", 0, "make `M` edges")
	valueFlags(cmd, &model, &values)
	flags.IntVar(&runs, "runs", 0, "summarise `R` networks (default 4 to 100, by their size)")
	flags.BoolVar(&summary, "summary", false, "print statistics over the runs instead of a network")
	modelFlags(cmd, &model)
	cobra.CheckErr(errors.Join(cmd.MarkFlagRequired("nodes"), cmd.MarkFlagRequired("edges")))
	return cmd
}

func (a *app) summarise(ctx context.Context, size evolve.Size, model evolve.Model, runs int) error {
	ensemble, err := a.ensemble(ctx, size, model, evolve.EnsembleOptions{Runs: runs})
	if err != nil {
		return err
	}
	return a.emit(ctx, result.EnsembleSummary(ensemble))
}

func (a *app) ensemble(ctx context.Context, size evolve.Size, model evolve.Model, opts evolve.EnsembleOptions) (*evolve.Ensemble, error) {
	bar := a.progress("generating")
	defer bar.finish()
	opts.Seed = a.seed
	return new(evolve.Simulator).Ensemble(ctx, size, model, opts, func(e *evolve.Ensemble) { bar.set(len(e.Runs), e.Planned) })
}

// valueFlags gives cmd the flags that set a model's parameters, for [withValues].
func valueFlags(cmd *cobra.Command, model *evolve.Model, values *[]string) {
	cmd.Flags().Float64Var(&model.Alpha, "alpha", model.Alpha, "deplete with the exponent `A`")
	cmd.Flags().StringArrayVar(values, "param", nil, "set a parameter, as `NAME=VALUE` (may repeat)")
}

func modelFlags(cmd *cobra.Command, model *evolve.Model) {
	choiceFlag(cmd, &model.Kind, "model", "the model", evolve.Depletion, evolve.Extended)
	similarityFlag(cmd, &model.Similarity)
}

func similarityFlag(cmd *cobra.Command, rule *evolve.Similarity) {
	choiceFlag(cmd, rule, "similarity", "the published rule or its variant", evolve.Product, evolve.Sum)
}

func checkRuns(cmd *cobra.Command, runs int) error {
	if cmd.Flags().Changed("runs") && (runs < 1 || runs > evolve.MaxRuns) {
		return usagef("--runs must be between 1 and %d", evolve.MaxRuns)
	}
	return nil
}

// withValues sets the parameters given as NAME=VALUE, and checks the model.
func withValues(model evolve.Model, values []string) (evolve.Model, error) {
	for _, assignment := range values {
		name, text, _ := strings.Cut(assignment, "=")
		value, err := strconv.ParseFloat(strings.TrimSpace(text), 64)
		if err != nil {
			return model, usagef("--param %s: write a name and a number, as in beta=2.5", assignment)
		}
		parameter, err := model.Parameter(strings.TrimSpace(name))
		if err != nil {
			return model, err
		}
		model = model.With(parameter, value)
	}
	return model, model.Check()
}

func parameterHelp() string {
	var help strings.Builder
	published := evolve.NewModel(evolve.Extended)
	for _, p := range published.Parameters() {
		fmt.Fprintf(&help, "  %-8s %s, %g to %g (default %g)\n", p.Name, p.Meaning, p.Min, p.Max, published.Value(p))
	}
	return help.String()
}
