package cli

import (
	"github.com/spf13/cobra"

	"github.com/dimer/dimer/ui/result"
)

func (a *app) partnersCommand() *cobra.Command {
	var most int
	cmd := &cobra.Command{
		Use:   "partners DATASET NAME",
		Short: "List a protein's direct partners, with the evidence for each",
		Long: `List a protein's direct partners, the best supported first. NAME is a symbol, an
alias or an identifier.

Columns:
  partner    the protein itself, too, if it interacts with itself
  weight     how often the pair was seen
  evidence   what the file holds: databases; methods; STRING's channels; PubMed ids
  score      the pair's highest, if the file has scores`,
		Example: `  dimer partners human MSH2
  dimer partners human P04637 --plot p53.svg
  dimer partners human BRCA1 | grep intact`,
		Args: cobra.ExactArgs(2),
		RunE: func(cmd *cobra.Command, args []string) error {
			if err := checkDrawn(most); err != nil {
				return err
			}
			data, err := a.openNetwork(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			name, err := data.Directory().Find(args[1])
			if err != nil {
				return err
			}
			r := result.Partners(data, name)
			if a.output.draws() {
				r.Drawing = result.DrawPartners(r, name, most)
			}
			return a.emit(cmd.Context(), r)
		},
	}
	nodesFlag(cmd, &most, usualNodes)
	return cmd
}
