package cli

import (
	"cmp"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/ui/study"
)

// studyFlags are the files and settings of a study, which joins all the methods.
type studyFlags struct {
	settings study.Settings
	files    study.Files
	affinity affinityFlags
}

func (f *studyFlags) register(cmd *cobra.Command) {
	f.settings = study.Defaults()
	settings, files, flags := &f.settings, &f.files, cmd.Flags()
	flags.StringArrayVar(&files.Screens, "screens", nil, "open the two-hybrid screens in `FILE`; may repeat")
	flags.StringVar(&files.Labels, "labels", "", "learn from `LABELS`, a table \"a b label\"")
	flags.StringVar(&files.CoIP, "coip", "", "make the labels from the Co-IP data in `FILE`")
	choiceFlag(cmd, &settings.ScreenModel, "screen-model", "the two-hybrid model", modelNames()...)
	flags.Float64Var(&settings.Cut, "keep", settings.Cut, "keep the pairs with a probability of at least `P`")
	flags.BoolVar(&settings.Denoised, "carry", false, "take the kept pairs as the network")
	f.affinity.registerWithMeasure(cmd)
	flags.StringVar(&files.Seeds, "seeds", "", "take the CAPs from `FILE`, or the list paper-caps or cancer")
	closerFlags(cmd, &settings.Ta, &settings.Tc)
	flags.StringVar(&files.List, "proteins", "", "open your own list in `FILE`, with any columns that it has")
	flags.IntVar(&settings.Connectors, "add", 0, "add the `N` proteins that best connect the list")
	flags.BoolVar(&settings.Narrowed, "narrow", false, "narrow the network to the list")
	flags.StringArrayVar(&files.Sets, "sets", nil, "describe proteins and clusters by the gene sets in `FILE`; may repeat (default go)")
	cmd.MarkFlagsMutuallyExclusive("labels", "coip")
}

// settle checks the flags, and fills in what they leave open.
func (f *studyFlags) settle(a *app, cmd *cobra.Command) (err error) {
	settings, files, changed := &f.settings, &f.files, cmd.Flags().Changed
	switch {
	case settings.Connectors < 0:
		return usagef("--add must not be negative")
	case settings.Narrowed && files.List == "":
		return usagef("--narrow needs a list; give one with --proteins")
	}
	if err := cmp.Or(checkKeep(settings.Cut), f.affinity.check(), checkClosers(cmd, settings.Ta, settings.Tc)); err != nil {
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
	files.ReadingFlags, _, err = a.commonWords(cmd)
	return err
}
