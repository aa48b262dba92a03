package cli

import (
	"github.com/spf13/cobra"

	"github.com/dimer/dimer/ui/result"
)

func (a *app) convertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "convert DATASET",
		Short: "Write a network as a table, SIF, GraphML or CX2",
		Long: `Write each interaction of a network once, as a table or in the format that the
extension of -o names: .tsv, .csv, .json, .sif, .graphml or .cx2. A further .gz
compresses it. Complexes are expanded, and self-interactions are left out.

Output columns:
  a, b    the proteins; a sorts before b
  weight  how often the pair was seen
  score   its best score, if the file has scores`,
		Example: `  dimer convert human | head
  dimer convert human --min-score 3 -o human.graphml`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			data, err := a.openNetwork(cmd.Context(), args[0])
			if err != nil {
				return err
			}
			return a.emit(cmd.Context(), result.Pairs(data))
		},
	}
	return cmd
}
