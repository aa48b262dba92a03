package cli

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/engine/layout"
	"github.com/dimer/dimer/engine/subnet"
	"github.com/dimer/dimer/ui/result"
)

func (a *app) subnetCommand() *cobra.Command {
	const mostDraws = 10_000_000
	var list, members string
	var opts subnet.Options
	var most int
	cmd := &cobra.Command{
		Use:   "subnet DATASET --proteins FILE",
		Short: "Show how a list of proteins is connected, and whether more than by chance",
		Long: `List the interactions among your own proteins. FILE holds symbols, aliases or
identifiers, pasted in any way or as a column of a table.

Their number is tested against random lists of proteins with as many partners
each; the p-value goes to standard error. --add brings in the proteins that best
connect the list, and the test leaves those out.

Columns:
  a, b       the pair
  weight     how often it was seen
  score      its highest, if the file has scores
  added      which of the two are connectors, if any were added
  evidence   as in partners, if the file holds any

Columns of --members: protein, role (listed, connector, no partner or not found), links.`,
		Example: `  dimer subnet human --proteins paper-caps
  echo MSH2 MLH1 ATM CHEK2 PCNA | dimer subnet human --proteins - --add 3 --plot hits.svg`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if opts.Add < 0 {
				return usagef("--add must not be negative")
			}
			if opts.Draws < 1 || opts.Draws > mostDraws {
				return usagef("--draws must be from 1 to %s", result.Count(mostDraws))
			}
			if err := checkDrawn(most); err != nil {
				return err
			}
			queries, err := a.readList(ctx, list)
			if err != nil {
				return err
			}
			data, err := a.openNetwork(ctx, args[0])
			if err != nil {
				return err
			}
			names, missing, err := findListed(data, data.Directory().FindAll, queries)
			if err != nil {
				return err
			}
			opts.Expand, opts.Seed = data.Expand, a.seed
			s, err := subnet.Extract(ctx, data.Interactions, data.Network(), names, opts)
			if err != nil {
				return err
			}
			r := result.Subnet(s, missing)
			if len(s.Listed) > 1 && len(s.Connectors) < opts.Add {
				r.Notes = append(r.Notes, fmt.Sprintf("Of the %s asked for, only %s would link any two of the list.", result.Plural(opts.Add, "connector"), result.Count(len(s.Connectors))))
			}
			if a.output.draws() {
				r.Drawing = result.DrawSubnet(s, most)
			}
			if err := a.save(ctx, members, result.SubnetProteins(s, missing)); err != nil {
				return err
			}
			return a.emit(ctx, r)
		},
	}
	cmd.Flags().StringVar(&list, "proteins", "", "the list: a `FILE`, - for standard input, cancer or paper-caps")
	cobra.CheckErr(cmd.MarkFlagRequired("proteins"))
	cmd.Flags().IntVar(&opts.Add, "add", 0, "add the `N` proteins that best connect the list")
	cmd.Flags().IntVar(&opts.Draws, "draws", subnet.DefaultDraws, "test against `N` random lists")
	furtherFile(cmd, &members, "members", "write the proteins, with their roles and links, to `FILE`")
	nodesFlag(cmd, &most, layout.MostLabelled)
	return cmd
}
