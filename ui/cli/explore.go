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
)

// exploreFlags say what state the explorer starts in.
type exploreFlags struct {
	studyFlags
	view   int
	values []string // of the model's parameters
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

	f := &exploreFlags{}
	f.register(root)
	root.Flags().IntVar(&f.view, "view", 0, fmt.Sprintf("start in view `N`, from 1 to %d (default the one that the files are for)", ui.Views))
	root.Flags().StringVar(&f.files.Protein, "protein", "", "select the protein `NAME` (default the best connected)")
	modelFlags(root, &f.settings.Model)
	valueFlags(root, &f.settings.Model, &f.values)
	choiceFlag(root, &f.settings.Null, "null", "the random network behind p", affinity.Shuffles()...)
	rankByFlag(root, &f.settings.RankBy, "rank-by")

	root.RunE = func(cmd *cobra.Command, args []string) error {
		if len(args) > 0 {
			f.files.Dataset = args[0]
			if _, err := os.Stat(args[0]); err != nil && !isEmbedded(args[0]) && args[0] != "-" {
				if near := cmd.SuggestionsFor(args[0]); len(near) > 0 {
					return usagef("%q is no command, dataset or file; did you mean %s?", args[0], strings.Join(near, " or "))
				}
				return fmt.Errorf("%s: no such file, embedded dataset or command", args[0])
			}
		}
		options, err := f.options(a, cmd)
		if err != nil {
			return err
		}
		terminal, ok := a.stdout.(*os.File)
		if !ok || !isTerminal(terminal) {
			return usagef("the explorer needs a terminal; for text, use a subcommand such as \"dimer stats %s\" (dimer --help lists them)",
				cmp.Or(f.files.Dataset, datasets.Default))
		}
		a.exploring.Store(true)
		return ui.Run(cmd.Context(), options, terminal)
	}
}

func isEmbedded(name string) bool {
	_, ok := datasets.Embedded(name)
	return ok
}

// options checks the flags, and fills in what they leave open.
func (f *exploreFlags) options(a *app, cmd *cobra.Command) (_ *ui.Options, err error) {
	if f.settings.Model, err = withValues(f.settings.Model, f.values); err != nil {
		return nil, usageError{err}
	}
	switch {
	case cmd.Flags().Changed("view") && (f.view < 1 || f.view > ui.Views):
		return nil, usagef("--view must be from 1 to %d", ui.Views)
	case a.output.path != "" || a.output.json:
		return nil, usagef("--output and --json are for subcommands; in the explorer, press e")
	}
	err = f.settle(a, cmd)
	return &ui.Options{Settings: f.settings, Files: f.files, View: cmp.Or(f.view, ui.ViewFor(f.files))}, err
}
