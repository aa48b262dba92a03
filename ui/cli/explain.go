package cli

import (
	"github.com/spf13/cobra"

	"github.com/dimer/dimer/ui/result"
)

func (a *app) explainCommand() *cobra.Command {
	var flags affinityFlags
	var most int
	cmd := &cobra.Command{
		Use:   "explain DATASET A B",
		Short: "Show the partners behind the affinity of two proteins",
		Long: `List every partner of A or B, those that add most to their affinity first.

Columns:
  partner
  force_a, force_b   its force with each; 0 where there is no link
  overlap            the smaller over the larger; the mean is the score by force
  side               for words: out if they link to it, in if it links to them
  contribution       its part of the score by --measure; these add up to it

The affinity of two words is the geometric mean of the scores of the two sides.`,
		Example: `  dimer explain human MSH2 MSH6 --plot why.svg
  dimer explain human KRAS NRAS --measure cosine | head`,
		Args: cobra.ExactArgs(3),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkDrawn(most); err != nil {
				return err
			}
			scored, err := a.openScored(cmd.Context(), args[0], &flags)
			if err != nil {
				return err
			}
			names, err := scored.find(args[1:]...)
			if err != nil {
				return err
			}
			if len(names) == 1 {
				return usagef("A and B are both %s", names[0])
			}
			r := result.SharedPartners(scored.scorer, names[0], names[1])
			if a.output.draws() {
				r.Drawing = result.DrawShared(scored.scorer, names[0], names[1], most)
			}
			return a.emit(cmd.Context(), r)
		},
	}
	flags.registerWithMeasure(cmd)
	nodesFlag(cmd, &most, usualNodes)
	return cmd
}
