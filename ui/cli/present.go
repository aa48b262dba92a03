package cli

import (
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/ui/export"
	"github.com/dimer/dimer/ui/figure"
	"github.com/dimer/dimer/ui/result"
)

// presentFlags do to any result what the explorer's keys do to a pane: filter it, sort it and draw it.
type presentFlags struct {
	plot        string
	rows        int
	arrangement result.Arrangement
	fullNames   bool
}

// register gives the flags to a command that emits a result.
func (p *presentFlags) register(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.StringVar(&p.plot, "plot", "", "draw the result in `FILE` (.svg, .png or .pdf)")
	flags.IntVar(&p.rows, "plot-rows", 0, "draw the table's first `N` rows, in place of any curves or network")
	flags.Func("filter", "keep the rows that meet all `TERMS`: words to find, or tests such as 'q<0.05'", func(tests string) error {
		p.arrangement.Filter = strings.TrimSpace(p.arrangement.Filter + " " + tests)
		return nil
	})
	flags.StringVar(&p.arrangement.SortBy, "sort", "", "sort by `COLUMN`: numbers from high to low, text from A to Z")
	flags.BoolVar(&p.arrangement.Reversed, "reverse", false, "reverse the order of --sort")
	flags.BoolVar(&p.fullNames, "full-names", false, "add the proteins' full names, where they are known")
	requires(cmd, "reverse", "sort")
}

func (p *presentFlags) check(cmd *cobra.Command, drawn bool) error {
	switch counted := cmd.Flags().Changed("plot-rows"); {
	case p.plot != "" && !export.IsFigure(p.plot):
		return usagef("--plot %s: the file's name must end in .svg, .png or .pdf", p.plot)
	case counted && (p.rows < 1 || p.rows > figure.MostRows):
		return usagef("--plot-rows must be from 1 to %d", figure.MostRows)
	case counted && !drawn:
		return usagef("--plot-rows needs --plot")
	}
	return nil
}

// arranged returns r filtered and sorted, with as many rows for its figure as were asked for.
func (p *presentFlags) arranged(r result.Result) (result.Result, error) {
	if _, ok := r.Table.Column(p.arrangement.SortBy); !ok && p.arrangement.SortBy != "" {
		return r, usagef("--sort: there is no column %q, only %s", p.arrangement.SortBy, strings.Join(r.Table.Headings(), ", "))
	}
	r, err := result.Arrange(r, p.arrangement)
	if err != nil {
		return r, usagef("--filter: %w", err)
	}
	if p.rows > 0 {
		r.AsTable, r.FigureRows = true, p.rows
	}
	return r, nil
}

// joined returns r with what the files that were read add to it: caveats, the label
// of a simulation, full names, and the columns of --annotate.
func (a *app) joined(r result.Result) (result.Result, error) {
	for _, caveat := range a.caveats {
		r = result.Noted(r, caveat)
	}
	if slices.ContainsFunc(a.datasets, func(d *datasets.Dataset) bool { return d.Summary.Simulated }) {
		r = result.Simulated(r, result.SimulatedFileNote)
	}
	if len(r.Table.Proteins()) == 0 || len(a.datasets) == 0 {
		return r, nil
	}
	if a.output.fullNames {
		r = result.WithFullNames(r, a.datasets[0].Directory())
	}
	own, err := a.annotations()
	return result.Annotate(r, own), err
}
