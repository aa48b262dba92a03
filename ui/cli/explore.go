package cli

import (
	"cmp"
	"fmt"
	"os"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/ui"
	"github.com/dimer/dimer/ui/study"
)

// exploreFlags say what state the explorer starts in.
type exploreFlags struct {
	ui.Options
	affinity affinityFlags
	values   []string // of the model's parameters
}

// explorable makes the root command open the explorer.
func (a *app) explorable(root *cobra.Command) {
	root.Long = `Explore a protein interaction network in the terminal: its shape against a growth
model, the errors of two-hybrid screens, and which proteins are alike.

DATASET is an embedded name (default human; see dimer datasets) or a file, whose
format is recognised. In the explorer, ? explains the pane and lists its keys, and
y gives the subcommand that repeats it.`
	root.Example = `  dimer
  dimer human --view 4 --protein BRCA1
  dimer 511145.protein.links.v12.0.txt.gz --view 2 --alpha 1.25
  dimer --screens hits.tsv --labels labels.tsv
  dimer --proteins my-hits.csv
  dimer neighbours human MSH2`
	root.Args = cobra.MaximumNArgs(1)
	root.SuggestionsMinimumDistance = 2

	f := &exploreFlags{Options: ui.Options{Settings: study.Defaults()}}
	settings, files, flags := &f.Settings, &f.Files, root.Flags()
	flags.IntVar(&f.View, "view", 0, fmt.Sprintf("start in view `N`, from 1 to %d (default the one that the files are for)", ui.Views))
	flags.StringVar(&files.Protein, "protein", "", "select the protein `NAME` (default the best connected)")
	modelFlags(root, &settings.Model)
	valueFlags(root, &settings.Model, &f.values)
	flags.StringArrayVar(&files.Screens, "screens", nil, "open the two-hybrid screens in `FILE`; may repeat (default simulated)")
	flags.StringVar(&files.Labels, "labels", "", "learn from `LABELS`, a table \"a b label\"")
	flags.StringVar(&files.CoIP, "coip", "", "make the labels from the Co-IP data in `FILE`")
	choiceFlag(root, &settings.ScreenModel, "screen-model", "the two-hybrid model", modelNames()...)
	flags.Float64Var(&settings.Cut, "keep", settings.Cut, "keep the pairs with a probability of at least `P`")
	flags.BoolVar(&settings.Denoised, "carry", false, "show the kept pairs as the network of the other views")
	f.affinity.registerWithMeasure(root)
	choiceFlag(root, &settings.Null, "null", "the random network behind p", affinity.Shuffles()...)
	flags.StringVar(&files.Seeds, "seeds", "", "take view 5's seeds from `FILE`, or the list paper-caps or cancer")
	closerFlags(root, &settings.Ta, &settings.Tc)
	flags.StringVar(&files.List, "proteins", "", "open your own list in `FILE`, with any columns that it has")
	flags.IntVar(&settings.Connectors, "add", 0, "add the `N` proteins that best connect the list")
	flags.BoolVar(&settings.Narrowed, "narrow", false, "narrow every view to the list")
	flags.StringArrayVar(&files.Sets, "sets", nil, "describe clusters by the gene sets in `FILE`; may repeat (default go)")
	root.MarkFlagsMutuallyExclusive("labels", "coip")

	root.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			files.Dataset = args[0]
			if _, err := os.Stat(args[0]); err != nil && !isEmbedded(args[0]) && args[0] != "-" {
				if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
					return usagef("%q is no command, dataset or file; did you mean %s?", args[0], strings.Join(near, " or "))
				}
				return fmt.Errorf("%s: no such file, embedded dataset or command", args[0])
			}
		}
		if err := f.settle(a, cmd); err != nil {
			return err
		}
		terminal, ok := a.stdout.(*os.File)
		if !ok || !isTerminal(terminal) {
			return usagef("the explorer needs a terminal; for text, use a subcommand such as \"dimer stats %s\" (dimer --help lists them)",
				cmp.Or(files.Dataset, datasets.Default))
		}
		a.exploring.Store(true)
		return ui.Run(cmd.Context(), &f.Options, terminal)
	}
}

func isEmbedded(name string) bool {
	_, ok := datasets.Embedded(name)
	return ok
}

// settle checks the flags, and fills in what they leave open.
func (f *exploreFlags) settle(a *app, cmd *cobra.Command) (err error) {
	settings, files, changed := &f.Settings, &f.Files, cmd.Flags().Changed
	if settings.Model, err = withValues(settings.Model, f.values); err != nil {
		return usageError{err}
	}
	switch {
	case changed("view") && (f.View < 1 || f.View > ui.Views):
		return usagef("--view must be from 1 to %d", ui.Views)
	case !(settings.Cut >= 0 && settings.Cut <= 1):
		return usagef("--keep must be from 0 to 1")
	case settings.Connectors < 0:
		return usagef("--add must not be negative")
	case settings.Narrowed && files.List == "":
		return usagef("--narrow needs a list; give one with --proteins")
	case a.output.path != "" || a.output.json:
		return usagef("--output and --json are for subcommands; in the explorer, press e")
	}
	if err := cmp.Or(f.affinity.check(), checkClosers(cmd, settings.Ta, settings.Tc)); err != nil {
		return err
	}
	settings.Seed, settings.Words, settings.Measure = a.seed, f.affinity.words, f.affinity.measure
	settings.MinFrequency = study.Threshold{Value: f.affinity.thresholds.Frequency, Set: changed("min-frequency")}
	settings.MinForce = study.Threshold{Value: f.affinity.thresholds.Force, Set: changed("min-force")}

	files.Reading = a.readOptions()
	files.Annotate, files.ColourBy = a.annotate.path, a.annotate.colour
	if files.Dataset == "" && files.Screens == nil {
		files.Dataset = datasets.Default
	}
	if !changed("view") {
		f.View = ui.ViewFor(*files)
	}
	files.ReadingFlags, _, err = a.commonWords(cmd)
	return err
}
