package cli

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/datasets/safefile"
	"github.com/dimer/dimer/ui/export"
	"github.com/dimer/dimer/ui/figure"
	"github.com/dimer/dimer/ui/result"
)

// reportFlags say what a report is about, besides its dataset.
type reportFlags struct {
	proteins, screens  []string
	seeds, labels, fit string
}

const noFit = "none"

func (a *app) reportCommand() *cobra.Command {
	f := reportFlags{fit: "depletion"}
	cmd := &cobra.Command{
		Use:   "report DATASET -o FILE.html",
		Short: "Write one HTML page with the figures, tables, settings and methods",
		Long: `Run the other commands on DATASET, and set their figures and the tops of their
tables on one page that needs no other file. Each stands above the command that
repeats it in full. A section that does not apply says why.

Sections:
  Data        info
  Topology    stats
  Proteins    neighbours, explain and partners, for each --protein
  List        subnet, caps and rank, for --seeds
  Modules     cluster
  Screens     denoise, and with --labels evaluate, for --screens
  Model       fit, which takes most of the time

The reading flags apply to DATASET alone.`,
		Example: `  dimer report human -o human.html
  dimer report human --protein BRCA1 --protein MSH2 --seeds cancer --fit none -o repair.html`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			ctx := cmd.Context()
			if err := a.checkReport(f); err != nil {
				return err
			}
			r, err := a.newReporter(cmd, args[0], f)
			if err != nil {
				return err
			}
			report, err := r.report(ctx)
			if err != nil {
				return err
			}
			write := func(w io.Writer) error { return figure.HTML(w, report) }
			if a.output.path == "" {
				return write(safefile.Cancellable(ctx, a.stdout))
			}
			return safefile.Write(ctx, a.output.path, write)
		},
	}
	flags := cmd.Flags()
	flags.StringArrayVar(&f.proteins, "protein", nil, "describe the protein `NAME`; may repeat (default the best connected)")
	flags.StringVar(&f.seeds, "seeds", "", "look around the proteins in `FILE`, or cancer (default paper-caps, for human proteins)")
	flags.StringArrayVar(&f.screens, "screens", nil, "denoise the two-hybrid `SCREENS`; may repeat")
	flags.StringVar(&f.labels, "labels", "", "learn from and test on `LABELS`, a table \"a b label\" for --screens")
	choiceFlag(cmd, &f.fit, "fit", "the model to fit", "depletion", "extended", noFit)
	return cmd
}

func (a *app) checkReport(f reportFlags) error {
	_, otherFormat := export.ByExtension(a.output.path)
	switch {
	case a.output.path == "" && isTerminal(a.stdout):
		return usagef("name the page to write with -o FILE.html")
	case a.output.json:
		return usagef("a report is HTML, not JSON")
	case otherFormat:
		return usagef("a report is HTML, not %s", filepath.Ext(a.output.path))
	case f.labels != "" && len(f.screens) == 0:
		return usagef("--labels needs --screens")
	}
	return nil
}

// newReporter reads all that the user named, so that a slip is told at once and not as a gap in the page.
func (a *app) newReporter(cmd *cobra.Command, dataset string, f reportFlags) (*reporter, error) {
	ctx := cmd.Context()
	a.opened = map[openedFile]any{}
	data, err := a.open(ctx, dataset)
	if err != nil {
		return nil, err
	}
	r := &reporter{reportFlags: f, app: a, data: data, dataset: dataset}
	if err := r.passOn(cmd); err != nil {
		return nil, err
	}
	if data.Corpus != "" {
		return r, nil
	}
	r.proteins = slices.Clone(f.proteins)
	for i, query := range f.proteins {
		if r.proteins[i], err = data.Directory().Find(query); err != nil {
			return nil, err
		}
	}
	if f.seeds != "" {
		_, err = a.findList(ctx, data, f.seeds)
	}
	return r, err
}

// report runs the sections in the order of the page.
func (r *reporter) report(ctx context.Context) (figure.Report, error) {
	dataset := datasets.Label(r.dataset)
	title := "dimer report on " + filepath.Base(dataset)
	if entry, ok := datasets.Embedded(r.dataset); ok {
		dataset += ": " + entry.Description
	}
	report := figure.Report{
		Title: title,
		Settings: []figure.Setting{
			{Name: "Version", Value: version()},
			{Name: "Dataset", Value: dataset},
			{Name: "Seed", Value: strconv.FormatUint(r.app.seed, 10)},
			{Name: "Command", Value: "dimer " + result.Quote(r.app.args...)},
		},
	}
	bar := r.app.progress("running the sections")
	defer bar.finish()
	sections := reportSections()
	for i, s := range sections {
		bar.set(i, len(sections))
		r.section = figure.Section{Title: s.title}
		err := s.run(r, ctx)
		if ctx.Err() != nil {
			return report, ctx.Err()
		} else if err != nil {
			return report, fmt.Errorf("%s: %w", strings.ToLower(s.title), err)
		}
		if len(r.section.Results) > 0 {
			r.section.Methods = s.methods
			if s.reference != "" && !slices.Contains(report.References, s.reference) {
				report.References = append(report.References, s.reference)
			}
		}
		report.Sections = append(report.Sections, r.section)
	}
	slices.Sort(report.References)
	return report, nil
}
