package cli

import (
	"bytes"
	"context"
	"errors"
	"io"
	"math"
	"os"
	"reflect"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/engine/network"
	"github.com/dimer/dimer/ui/result"
)

// readingFlags say how to read a dataset, for every command.
type readingFlags struct {
	options   datasets.Options
	expand    string
	stdinRead bool
}

func (r *readingFlags) register(root *cobra.Command) {
	o, flags := &r.options, root.PersistentFlags()
	r.expand = "spoke"
	choiceFlagIn(root, flags, &o.Format, "format", "read as this format instead of recognising it", format.Names()...)
	choiceFlagIn(root, flags, &r.expand, "expand", "how complexes become pairs", "spoke", "matrix")
	choiceFlagIn(root, flags, &o.Header, "header", "whether a table's first row is a header, if in doubt", "yes", "no")
	flags.Func("min-score", "keep pairs that score `X` or more (default 800 in STRING downloads, 0.5 for a probability)", func(s string) error {
		x, err := strconv.ParseFloat(strings.Replace(s, ",", ".", 1), 64)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return errors.New("it must be a number")
		}
		o.MinScore = &x
		return nil
	})
	flags.Func("columns", "take the proteins from a table's columns `A,B`, by name or number", func(s string) error {
		a, b, _ := strings.Cut(s, ",")
		if o.Columns = []string{strings.TrimSpace(a), strings.TrimSpace(b)}; a == "" || b == "" || strings.Contains(b, ",") {
			return errors.New("it takes two columns, such as bait,prey or 2,4")
		}
		return nil
	})
	flags.StringVar(&o.Weight, "weight", "", "take from `COLUMN` how often each pair was seen, or none")
	flags.StringVar(&o.Score, "score", "", "take from `COLUMN` the score for --min-score, or none")
	flags.StringVar(&o.Sheet, "sheet", "", "read this `SHEET` of a workbook, or file of a zip archive")
	flags.StringVar(&o.Species, "species", "", "keep only proteins of this `TAXON`, by NCBI number or common name")
	flags.StringSliceVar(&o.Evidence, "evidence", nil, "keep only this `TYPE` of evidence: two-hybrid, affinity-capture, a method or a STRING channel")
}

// readOptions returns the options that the reading flags stand for.
func (a *app) readOptions() datasets.Options {
	options := a.reading.options
	if options.Stdin = a.stdin; a.reading.expand == "matrix" {
		options.Expand = network.Matrix
	}
	return options
}

// reads calls read with the options for one file, and shows its progress.
func reads[T any](a *app, name string, read func(datasets.Options) (T, error)) (T, error) {
	file := openedFile{name, reflect.TypeFor[T]()}
	if content, ok := a.opened[file].(T); ok {
		return content, nil
	}
	if name == "-" {
		if a.reading.stdinRead {
			var none T
			return none, usagef("standard input (-) can stand for only one file")
		}
		a.reading.stdinRead = true
		if typed(a.stdin) {
			a.note("Reading from the keyboard; end with Ctrl-D.")
		}
	}
	options, bar := a.readOptions(), a.progress("reading "+format.Printable(datasets.Label(name)))
	defer bar.finish()
	options.Progress = func(read, total int64) { bar.set(int(read), int(total)) }
	content, err := read(options)
	if err == nil && a.opened != nil {
		a.opened[file] = content
	}
	return content, err
}

func typed(stdin io.Reader) bool {
	file, ok := stdin.(*os.File)
	return ok && isTerminal(file)
}

// open reads a dataset and passes on its warnings.
func (a *app) open(ctx context.Context, name string) (*datasets.Dataset, error) {
	data, err := reads(a, name, func(o datasets.Options) (*datasets.Dataset, error) { return datasets.Open(ctx, name, o) })
	if err != nil {
		return nil, err
	}
	a.note(data.Warnings...)
	a.datasets = append(a.datasets, data)
	return a.narrowed(ctx, data)
}

// openNetwork is open for a command that has no use for a corpus.
func (a *app) openNetwork(ctx context.Context, name string) (*datasets.Dataset, error) {
	if a.reading.options.Format == format.Text {
		return nil, usagef("a corpus is no network of proteins; dimer forces lists its links")
	}
	return a.open(ctx, name)
}

// beforeFlag gives cmd the flag that [app.openWithBefore] serves.
func beforeFlag(cmd *cobra.Command, before *bool) {
	cmd.Flags().BoolVar(before, "before", false, "set beside it the network before --min-score, such as all pairs that were denoised")
}

// openWithBefore is openNetwork and, if it is wanted, the same network without its cut on scores.
func (a *app) openWithBefore(ctx context.Context, name string, wanted bool) (data, before *datasets.Dataset, err error) {
	if !wanted {
		data, err = a.openNetwork(ctx, name)
		return data, nil, err
	}
	if a.narrow.list != "" {
		return nil, nil, usagef("give --before or --among, not both")
	}
	if file, err := os.Stat(name); err == nil && file.Mode()&os.ModeNamedPipe != 0 {
		return nil, nil, usagef("--before reads %s twice, which a pipe does not allow; give it on standard input, as -", name)
	}
	var piped bytes.Buffer
	uncut := a.readOptions()
	uncut.MinScore, uncut.Stdin = new(math.Inf(-1)), &piped
	if name == "-" {
		a.stdin = io.TeeReader(a.stdin, &piped)
	}
	if data, err = a.openNetwork(ctx, name); err != nil {
		return nil, nil, err
	}
	if before, err = datasets.Open(ctx, name, uncut); err != nil {
		return nil, nil, err
	}
	a.caveat(result.CutNote(before, data))
	return data, before, nil
}

// readTable reads a table of the user's own. expected lists column names that mark its header.
func (a *app) readTable(ctx context.Context, name string, expected ...string) (*format.Table, error) {
	return reads(a, name, func(o datasets.Options) (*format.Table, error) { return datasets.ReadTable(ctx, name, o, expected...) })
}

// readList reads a list of proteins, embedded or the user's own.
func (a *app) readList(ctx context.Context, name string) ([]string, error) {
	return reads(a, name, func(o datasets.Options) ([]string, error) { return datasets.ReadList(ctx, name, o) })
}
