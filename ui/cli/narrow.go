package cli

import (
	"context"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/subnet"
	"github.com/dimer/dimer/ui/result"
)

// narrowFlags narrow a command's network to a list, as n does the explorer's.
type narrowFlags struct {
	list       string
	connectors int
}

func (f *narrowFlags) register(cmd *cobra.Command) {
	cmd.Flags().StringVar(&f.list, "among", "", "take as the network the interactions among the proteins in `LIST`")
	cmd.Flags().IntVar(&f.connectors, "add", 0, "add to --among the `N` proteins that best connect it")
	requires(cmd, "add", "among")
}

// narrowed returns data cut down to the proteins of --among, if there are any.
func (a *app) narrowed(ctx context.Context, data *datasets.Dataset) (*datasets.Dataset, error) {
	f := a.narrow
	switch {
	case f.list == "":
		return data, nil
	case f.connectors < 0:
		return nil, usagef("--add must not be negative")
	case data.Corpus != "":
		return nil, usagef("--among is for proteins, not words")
	}
	names, err := a.findList(ctx, data, f.list)
	if err != nil {
		return nil, err
	}
	among, err := subnet.Extract(ctx, data.Interactions, data.Network(), names, subnet.Options{Expand: data.Expand, Add: f.connectors, Draws: 1})
	if err != nil {
		return nil, fmt.Errorf("--among %s: %w", f.list, err)
	}
	if len(among.Links) == 0 {
		return nil, fmt.Errorf("--among %s: no interaction joins any two of the list; --add brings in connectors", f.list)
	}
	part := datasets.New(data.Name, among.Interactions(data.Interactions, data.Expand), data.Expand)
	a.caveat(result.NarrowedNote(part.Network()))
	return part, nil
}
