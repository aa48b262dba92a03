package cli

import (
	"cmp"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/engine/centrality"
	"github.com/dimer/dimer/ui/result"
)

func (a *app) rankCommand() *cobra.Command {
	var opts centrality.Options
	var seeds string
	var candidates bool
	cmd := &cobra.Command{
		Use:   "rank DATASET",
		Short: "Rank every protein by degree, betweenness, or a random walk from seeds",
		Long: `Rank every protein that has a partner. Weights and repeats play no part.

  degree        its number of partners (the default)
  betweenness   the shortest paths through it, over unordered pairs, not normalised
  walk          the share of time spent there by a random walk that keeps restarting
                at the seeds; the scores sum to 1 (the default with --seeds or --restart)

The seeds are a file of names, - for standard input, or cancer or paper-caps.

Columns:
  protein, score
  rank          1 + the number of proteins that score higher. Scores equal to ten
                digits share a rank (1, 2, 2, 4), and are listed by name
  role          only with seeds, and without --candidates: seed, or empty`,
		Example: `  dimer rank human --by betweenness | head
  dimer rank human --seeds cancer --candidates --full-names --plot next.svg | head
  echo MSH2 MLH1 PMS2 | dimer rank human --seeds - --restart 0.3 | head`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if !(opts.Restart >= centrality.MinRestart && opts.Restart <= 1) {
				return usagef("--restart must be from %g to 1", centrality.MinRestart)
			}
			if seeds != "" || candidates || cmd.Flags().Changed("restart") {
				opts.By = cmp.Or(opts.By, centrality.ByWalk)
			}
			if opts.By = cmp.Or(opts.By, centrality.ByDegree); opts.By == centrality.ByWalk && seeds == "" {
				seeds = "paper-caps"
				a.note("The seeds are the cancer proteins of paper-caps; --seeds names others.")
			}
			if candidates && seeds == "" {
				return usagef("--candidates needs --seeds")
			}
			data, err := a.openNetwork(ctx, args[0])
			if err != nil {
				return err
			}
			if seeds != "" {
				if opts.Seeds, err = a.findList(ctx, data, seeds); err != nil {
					return err
				}
			}
			bar := a.progress("tracing shortest paths")
			ranking, err := centrality.Rank(ctx, data.Network(), opts, bar.set)
			bar.finish()
			if err != nil {
				return err
			}
			if lone := slices.DeleteFunc(opts.Seeds, func(name string) bool { _, ok := ranking.Of(name); return ok }); len(lone) > 0 {
				a.note("Left out of the seeds, for having no partner: " + strings.Join(lone, ", ") + ".")
			}
			if candidates {
				return a.emit(ctx, result.Candidates(ranking))
			}
			return a.emit(ctx, result.Ranking(ranking))
		},
	}
	rankByFlag(cmd, &opts.By, "by")
	cmd.Flags().BoolVar(&candidates, "candidates", false, "leave out the seeds' own rows")
	cmd.Flags().StringVar(&seeds, "seeds", "", "restart the walk at the proteins in `FILE` (default paper-caps)")
	cmd.Flags().Float64Var(&opts.Restart, "restart", centrality.DefaultRestart, "the `CHANCE` that the walk restarts at each step")
	return cmd
}

func rankByFlag(cmd *cobra.Command, by *centrality.Measure, name string) {
	choiceFlag(cmd, by, name, "what to rank proteins by", centrality.ByDegree, centrality.ByBetweenness, centrality.ByWalk)
}
