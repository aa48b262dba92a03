package cli

import (
	"github.com/spf13/cobra"

	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/study"
)

func (a *app) cardCommand() *cobra.Command {
	var f studyFlags
	var simulate bool
	cmd := &cobra.Command{
		Use:   "card [DATASET] NAME",
		Short: "Gather what every method knows of one protein",
		Long: `Gather what every method knows of one protein, as the explorer's card does. The
flags are the explorer's, and so is the default DATASET: human, or else --screens.

Columns: property, value. A row that has no value is left out.
  name, identifier, aliases
  degree, clustering   its partners, and the share of their pairs that interact
  frequency            how often it was seen
  promiscuity          its probability in each noisy experiment, if there are
                       screens: DATASET itself, --screens, or --simulate
  role                 CAP, CAPC or neither, for --seeds
  GO terms             its four most specific, or those of --sets`,
		Example: `  dimer card BRCA1
  dimer card human FEN1 --seeds cancer --plot fen1.pdf`,
		Args: cobra.RangeArgs(1, 2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.files.Protein = args[len(args)-1]; f.files.Protein == "" {
				return usagef("the name is empty")
			}
			if len(args) > 1 {
				f.files.Dataset = args[0]
			}
			if err := f.settle(a, cmd); err != nil {
				return err
			}
			jobs := job.NewRunner(cmd.Context())
			defer jobs.Close()
			s := study.New(jobs, f.settings)
			opened, err := job.Await(jobs, func() job.State[study.Opened] { return s.Open("files", &f.files) })
			if err != nil {
				return err
			}
			s.Adopt(opened)
			a.note(opened.Summary.Notes...)
			card, err := job.Await(jobs, func() study.Answer { return s.Card(simulate) })
			if err != nil {
				return err
			}
			return a.emit(cmd.Context(), *card)
		},
	}
	f.register(cmd)
	cmd.Flags().BoolVar(&simulate, "simulate", false, "without real screens, give its promiscuity in one simulated from DATASET")
	requires(cmd, "keep", "carry")
	requires(cmd, "add", "narrow")
	return cmd
}
