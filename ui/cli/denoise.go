package cli

import (
	"context"
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/twohybrid"
	"github.com/dimer/dimer/ui/result"
)

// denoiseFlags are the flags of denoise.
type denoiseFlags struct {
	fitFlags
	model                                  string
	proteins, parameters, draws, recovered string // further files
	keep                                   float64
	around, only, trace                    string
}

func (a *app) denoiseCommand() *cobra.Command {
	var f denoiseFlags
	cmd := &cobra.Command{
		Use:   "denoise SCREENS...",
		Short: "Tell which two-hybrid pairs are real, and which proteins are promiscuous",
		Long: `Give each reported pair its probability of being real. Without --model, the model
is hierarchical if there are labels, and retest if not. Chains run until R-hat is
below 1.01 and both effective sample sizes reach 400.

` + screensHelp + `

` + modelsHelp() + `

Columns, best pair first:
  a, b, probability   if learnt from labels, it follows their share of true pairs
  reports             the experiments that saw the pair, with their hits
  doubt               the weak points of a pair below 0.5
  simulated_truth     only for a simulated screen

--plot draws the probabilities and each parameter's chains; with --keep, the
network that is left.`,
		Example: `  dimer denoise human | head
  dimer denoise human --model retest --proteins activators.tsv -o pairs.tsv
  dimer denoise human --keep 0.8 -o cleaned.graphml --plot cleaned.png
  dimer denoise human | dimer stats - --min-score 0.9`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkKeep(f.keep); err != nil {
				return err
			}
			screens, opts, err := f.read(cmd, a, args)
			if err != nil {
				return err
			}
			if f.recovered != "" && screens.Truth == nil {
				return usagef("--recovered needs a simulated screen, whose truth is known")
			}
			only, err := a.narrowing(cmd.Context(), screens.Reported, &f)
			if err != nil {
				return err
			}
			post, err := a.denoise(cmd.Context(), f.model, screens.Input, opts)
			if err != nil {
				return err
			}
			draws := result.Draws(post)
			for _, further := range []struct {
				path   string
				result result.Result
			}{
				{f.proteins, result.Among(result.Promiscuous(post), only)}, {f.parameters, result.Parameters(post)},
				{f.draws, draws}, {f.recovered, result.Recovery(post)},
			} {
				if err := a.save(cmd.Context(), further.path, further.result); err != nil {
					return err
				}
			}
			r := result.Among(result.RankedPairs(post), only)
			if f.around != "" {
				r = result.PairsOf(r, f.around)
			}
			switch {
			case f.trace != "":
				if r, err = traceOf(post, f.trace); err != nil {
					return err
				}
			case cmd.Flags().Changed("keep"):
				r = result.Cleaned(r, f.keep)
			case f.around == "":
				r.Plots = append(r.Plots, draws.Plots...)
			}
			if f.proteins != "" && len(post.Suspects) == 0 {
				r.Notes = append(r.Notes, fmt.Sprintf("%s does not model promiscuous proteins, so --proteins lists none.", post.Model.Name))
			}
			if f.draws != "" && post.Draws == nil {
				r.Notes = append(r.Notes, "Nothing was sampled, so --draws lists no draws.")
			}
			return a.emit(cmd.Context(), r)
		},
	}
	f.register(cmd)
	flags := cmd.Flags()
	choiceFlag(cmd, &f.model, "model", "the model", modelNames()...)
	furtherFile(cmd, &f.proteins, "proteins", "write \"protein experiment probability degree\" of being promiscuous to `FILE`")
	furtherFile(cmd, &f.parameters, "parameters", "write \"parameter mean sd rhat ess_bulk ess_tail\" to `FILE`")
	furtherFile(cmd, &f.draws, "draws", "write \"chain draw\" and each parameter, after warm-up, to `FILE`")
	furtherFile(cmd, &f.recovered, "recovered", "write \"what planted found wrong auc\" of a simulated screen to `FILE`")
	flags.Float64Var(&f.keep, "keep", 0, "list only the pairs with a probability of at least `P`")
	flags.StringVar(&f.around, "around", "", "list only the pairs of the protein `NAME`")
	flags.StringVar(&f.only, "only", "", "list only the pairs and proteins that name one in `LIST`; the fit still sees all")
	flags.StringVar(&f.trace, "trace", "", "print and draw instead the chains of one `PARAMETER`")
	for _, ofPairs := range []string{"keep", "around", "only"} {
		cmd.MarkFlagsMutuallyExclusive("trace", ofPairs)
	}
	return cmd
}

func checkKeep(p float64) error {
	if !(p >= 0 && p <= 1) {
		return usagef("--keep must be from 0 to 1")
	}
	return nil
}

// narrowing finds the proteins of --around and --only, before the long fit. It returns the latter, or nil.
func (a *app) narrowing(ctx context.Context, screens *datasets.Dataset, f *denoiseFlags) (_ []string, err error) {
	if f.around != "" {
		if f.around, err = screens.Directory().Find(f.around); err != nil {
			return nil, err
		}
	}
	if f.only == "" {
		return nil, nil
	}
	return a.findList(ctx, screens, f.only)
}

func traceOf(post *twohybrid.Posterior, parameter string) (result.Result, error) {
	if post.Draws == nil {
		return result.Result{}, usagef("--trace shows chains, and %s was fitted without any", post.Model.Name)
	}
	var names []string
	for i, p := range post.Parameters {
		if names = append(names, p.Name); p.Name == parameter {
			return result.Trace(post, i), nil
		}
	}
	return result.Result{}, usagef("--trace %s: the parameters of %s are %s", parameter, post.Model.Name, strings.Join(names, ", "))
}

// denoise fits the named model, or else the default.
func (a *app) denoise(ctx context.Context, name string, in twohybrid.Input, opts twohybrid.Options) (*twohybrid.Posterior, error) {
	model := twohybrid.Default(in, opts)
	if name != "" {
		var err error
		if model, err = twohybrid.ModelNamed(name); err != nil {
			return nil, err
		}
	} else if positives, negatives := in.Labelled(); model.Labels == twohybrid.IgnoresLabels && in.Labels != nil && opts.Fixed == nil {
		a.note(fmt.Sprintf("The labels (%d true, %d false) are not used: learning from them takes both classes, at least %d of each.",
			positives, negatives, twohybrid.FewLabels))
	}
	bar := a.progress("fitting " + model.Name)
	defer bar.finish()
	var report func(*twohybrid.Posterior)
	if isTerminal(a.stderr) { // snapshots are not free
		report = func(p *twohybrid.Posterior) {
			if p.Draws != nil {
				bar.set(p.Draws.Sweeps, p.Draws.Planned)
			}
		}
	}
	return model.Fit(ctx, in, opts, report)
}
