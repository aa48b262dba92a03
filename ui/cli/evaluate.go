package cli

import (
	"slices"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/engine/twohybrid"
	"github.com/dimer/dimer/ui/result"
)

func (a *app) evaluateCommand() *cobra.Command {
	var fit fitFlags
	var names []string
	var roc string
	trial := twohybrid.Trial{Split: twohybrid.ByPairs}
	cmd := &cobra.Command{
		Use:   "evaluate SCREENS... --labels LABELS",
		Short: "Cross-validate two-hybrid models against labels",
		Long: `Cross-validate models on every label of the rarer class and as many of the other.
Each fold is scored by a fit that sees all screens and only the other folds' labels.
--split proteins also hides the labels that share a protein with the fold, which
shows what a model is worth for proteins that have none. A fold column in LABELS
fixes the split, unless --folds or --repeats is given. Without --model, every
model that suits the input is compared.

` + screensHelp + `

` + modelsHelp() + `

Columns: model, regime, positives, negatives, auc, low, high (its 95% DeLong
interval), tpr_at_1pct (positives found at 1% false positives), and with --repeats
auc_sd. With D = ln(degree of a + 1) + ln(degree of b + 1), the regimes are
  all             every pair
  medium-degree   D > 4, and reported by a quiet experiment
  high-degree     D > 6
  no-core         in the core (3 or more hits) of no noisy experiment
  no-signal       no-core, and reported by no quiet experiment`,
		Example: `  dimer evaluate human --model bader --model bayes-lr --plot roc.svg
  dimer evaluate human --model bader --split proteins --repeats 5`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			models, err := modelsNamed(names)
			switch {
			case err != nil:
				return usageError{err}
			case trial.Folds < 2 && cmd.Flags().Changed("folds"):
				return usagef("--folds must be at least 2")
			case trial.Repeats < 1 || trial.Repeats > twohybrid.MaxRepeats:
				return usagef("--repeats must be from 1 to %d", twohybrid.MaxRepeats)
			}
			screens, options, err := fit.read(cmd, a, args)
			if err != nil {
				return err
			}
			in := screens.Input
			trial.Options = options
			if in.Labels == nil {
				return usagef("evaluate needs --labels; dimer label makes them from Co-IP data")
			}
			if len(models) == 0 {
				models = twohybrid.Suitable(in, trial.Options)
			}
			bar := a.progress("cross-validating")
			evaluation, err := twohybrid.Evaluate(cmd.Context(), in, models, trial, func(e *twohybrid.Evaluation) { bar.set(e.Fits, e.Total) })
			if bar.finish(); err != nil {
				return err
			}
			if err := a.save(cmd.Context(), roc, result.ROCCurves(evaluation)); err != nil {
				return err
			}
			return a.emit(cmd.Context(), result.Evaluation(evaluation))
		},
	}
	fit.register(cmd)
	flags := cmd.Flags()
	flags.StringSliceVar(&names, "model", nil, "evaluate the model `NAME`; may repeat")
	cobra.CheckErr(cmd.RegisterFlagCompletionFunc("model", cobra.FixedCompletions(modelNames(), cobra.ShellCompDirectiveNoFileComp)))
	flags.IntVar(&trial.Folds, "folds", 0, "deal the labels into `N` folds (default 4, or 20 with --split proteins)")
	flags.IntVar(&trial.Repeats, "repeats", 1, "average over `N` fresh splits")
	furtherFile(cmd, &roc, "roc", "write \"model regime fpr tpr threshold\" to `FILE`")
	choiceFlag(cmd, &trial.Split, "split", "what a fold hides", twohybrid.ByPairs, twohybrid.ByProteins)
	return cmd
}

// modelsNamed returns each named model once.
func modelsNamed(names []string) ([]twohybrid.Model, error) {
	var models []twohybrid.Model
	for _, name := range names {
		model, err := twohybrid.ModelNamed(name)
		if err != nil {
			return nil, err
		}
		if !slices.ContainsFunc(models, func(m twohybrid.Model) bool { return m.Name == model.Name }) {
			models = append(models, model)
		}
	}
	return models, nil
}
