package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"golang.org/x/term"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/datasets/safefile"
	"github.com/dimer/dimer/ui/export"
	"github.com/dimer/dimer/ui/result"
)

// outputFlags say where a command's result goes, and in what form.
type outputFlags struct {
	path string
	json bool
	presentFlags

	instead *result.Result // a further result that was sent to "-"
}

func (o *outputFlags) register(flags *pflag.FlagSet) {
	flags.StringVarP(&o.path, "output", "o", "", "write to `FILE`, in the format that its extension names")
	flags.BoolVar(&o.json, "json", false, "write JSON instead of TSV")
}

// writesFile marks the flags of [furtherFile].
const writesFile = "writes-file"

// furtherFile gives cmd a flag that names a file for [app.save].
func furtherFile(cmd *cobra.Command, path *string, name, usage string) {
	cmd.Flags().StringVar(path, name, "", usage+"; - prints it instead")
	cobra.CheckErr(cmd.Flags().SetAnnotation(name, writesFile, nil))
}

// check refuses, before any work is done, files that cmd could not write after it.
func (o *outputFlags) check(cmd *cobra.Command) error {
	if o.path == "-" {
		o.path = ""
	}
	if err := o.presentFlags.check(cmd, o.figure()); err != nil {
		return err
	}
	if export.IsFigure(o.path) && cmd.Flags().Lookup("plot") == nil {
		return usagef("--output %s: %s has nothing to draw", o.path, cmd.Name())
	}
	if f, named := export.ByExtension(o.path); o.json && named && f.Extension != ".json" {
		return usagef("--json and --output %s ask for different formats", o.path)
	}
	paths := []string{o.plot, o.path}
	cmd.Flags().Visit(func(f *pflag.Flag) {
		if _, further := f.Annotations[writesFile]; further {
			paths = append(paths, f.Value.String())
		}
	})
	// These choose the result that a further table would then replace.
	for _, flag := range []string{"around", "histogram", "keep", "trace"} {
		if cmd.Flags().Changed(flag) && slices.Contains(paths, "-") {
			return usagef("--%s is for the usual table, and - prints another instead", flag)
		}
	}
	for i, path := range paths {
		if path == "-" && slices.Contains(paths[:i], path) {
			return usagef("standard output (-) can take only one table")
		}
		if err := export.CheckName(path); err != nil && cmd.Name() != "report" {
			return usageError{err}
		}
		if _, err := os.Stat(filepath.Dir(path)); errors.Is(err, fs.ErrNotExist) {
			return fmt.Errorf("cannot write %s: there is no folder %s", path, filepath.Dir(path))
		}
	}
	return nil
}

// figure reports whether the result is going to be drawn.
func (o *outputFlags) figure() bool { return o.plot != "" || export.IsFigure(o.path) }

// picture reports whether that figure is to show more than the table.
func (o *outputFlags) picture() bool {
	return o.figure() && o.rows == 0 && o.arrangement == result.Arrangement{}
}

// draws reports whether the result needs a drawing: for a figure, or for the positions in a network's file.
func (o *outputFlags) draws() bool { return o.plot != "" || o.path != "" }

// emit delivers a command's result: its notes to standard error, its figure to
// --plot, and its table to --output or standard output.
func (a *app) emit(ctx context.Context, r result.Result) error {
	said := a.caveats
	if a.output.instead != nil {
		a.note(r.Notes...)
		said, r = slices.Concat(said, r.Notes), *a.output.instead
	}
	r, err := a.joined(r)
	if err != nil {
		return err
	}
	if r, err = a.output.arranged(r); err != nil {
		return err
	}
	if a.collect != nil {
		a.collect(r)
		return nil
	}
	if a.annotate.table != nil && a.annotate.joined == nil {
		return usagef("--annotate: this result lists no proteins of a dataset")
	}
	a.note(slices.DeleteFunc(slices.Clone(r.Notes), func(note string) bool { return slices.Contains(said, note) })...)
	if a.output.plot != "" {
		if err := export.Save(ctx, a.output.plot, r, export.TSV); err != nil {
			return err
		}
	}
	write := export.TSV
	switch {
	case a.output.json:
		write = export.JSON
	case a.output.path == "" && isTerminal(a.stdout):
		write = export.Aligned
	}
	if a.output.path != "" {
		return export.Save(ctx, a.output.path, r, write)
	}
	return write(safefile.Cancellable(ctx, a.stdout), r)
}

// save writes a further result to the file that a flag named, if it named one.
// With "-" it takes the place of the result that the command goes on to emit.
func (a *app) save(ctx context.Context, path string, r result.Result) error {
	switch path {
	case "":
		return nil
	case "-":
		a.output.instead = &r
		return nil
	}
	r, err := a.joined(r)
	if err != nil {
		return err
	}
	if a.collect != nil {
		a.collect(r)
		return nil
	}
	return export.Save(ctx, path, r, export.TSV)
}

// note tells the user something, on standard error.
func (a *app) note(notes ...string) {
	for _, note := range notes {
		fmt.Fprintln(a.stderr, format.Printable(note))
	}
}

// caveat is a note that also goes with every result, into its figure.
func (a *app) caveat(note string) {
	a.note(note)
	a.caveats = append(a.caveats, note)
}

func isTerminal(stream io.Writer) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}
