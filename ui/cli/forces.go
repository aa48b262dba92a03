package cli

import (
	"github.com/spf13/cobra"

	"github.com/dimer/dimer/ui/result"
)

func (a *app) forcesCommand() *cobra.Command {
	var flags affinityFlags
	var histogram string
	var direction result.Direction
	cmd := &cobra.Command{
		Use:   "forces DATASET [NAME...]",
		Short: "List links with their activation forces",
		Long: `List the links of each NAME, or of every node, strongest first. A link's force is

  f(i, j)^2 / (f(i) f(j) d(i, j)^2)

where f is how often a pair or a node was seen and d is the pair's distance.
A link between proteins is listed from both ends. A word named has its out-links
and then its in-links.

Columns: from, to, force. With --direction: partner, force.

Columns with --histogram: low, high, count; a bin holds low and not high.
  force       all links, before the thresholds
  frequency   all nodes, before the thresholds
  links       the nodes kept, by their number of links

--plot draws the strongest links as bars, or the histogram with its threshold or
each NAME marked.`,
		Example: `  dimer forces human BRCA1 | head
  dimer forces human --histogram force --plot forces.svg
  echo 'my care is loss of care' | dimer forces - --format text`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case a.output.picture() && histogram == "" && len(args) == 1:
				return usagef("a figure needs a NAME or --histogram")
			case direction != "" && histogram != "":
				return usagef("give --direction or --histogram, not both")
			}
			scored, err := a.openScored(cmd.Context(), args[0], &flags)
			if err != nil {
				return err
			}
			names, err := a.chosen(cmd.Context(), scored, args[1:], "")
			if err != nil {
				return err
			}
			var r result.Result
			switch forces := scored.scorer.Forces; {
			case direction != "" && len(names) != 1:
				return usagef("--direction takes one NAME")
			case direction != "":
				r = result.Links(scored.scorer, names[0], direction)
			case histogram == "force":
				r = result.ForceHistogram(forces)
			case histogram == "frequency":
				r = result.FrequencyHistogram(forces)
			case histogram == "links":
				r = result.LinkHistogram(forces, names...)
			default:
				r = result.Forces(scored.scorer, names...)
			}
			return a.emit(cmd.Context(), r)
		},
	}
	flags.register(cmd)
	choiceFlag(cmd, &histogram, "histogram", "print a histogram instead", "force", "frequency", "links")
	choiceFlag(cmd, &direction, "direction", "list instead the partners of one NAME, to or from which a word links", result.Out, result.In)
	return cmd
}
