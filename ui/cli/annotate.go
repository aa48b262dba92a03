package cli

import (
	"context"

	"github.com/spf13/pflag"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/result"
)

// annotateFlags join the user's own columns to whatever a command lists.
type annotateFlags struct {
	path, colour string

	table  *format.Table
	joined *datasets.Annotations
}

func (f *annotateFlags) register(flags *pflag.FlagSet) {
	flags.StringVar(&f.path, "annotate", "", "join your own columns in `FILE` to the proteins of the result")
	flags.StringVar(&f.colour, "colour-by", "", "colour drawings by this `COLUMN` of --annotate (default a fold change, or the first numbers)")
}

// readAnnotations reads the file of --annotate, so that a mistake in it shows before any long work.
func (a *app) readAnnotations(ctx context.Context) (err error) {
	f := &a.annotate
	if f.path != "" {
		f.table, err = a.readTable(ctx, f.path)
	} else if f.colour != "" {
		err = usagef("--colour-by needs --annotate")
	}
	return err
}

// annotations matches the file of --annotate to the datasets opened so far, once.
// Without the flag it returns nil.
func (a *app) annotations() (*datasets.Annotations, error) {
	f := &a.annotate
	if f.table == nil || f.joined != nil {
		return f.joined, nil
	}
	directories := make([]*datasets.Directory, len(a.datasets))
	for i, data := range a.datasets {
		directories[i] = data.Directory()
	}
	joined, err := datasets.Annotate(f.table, directories...)
	if err != nil {
		return nil, err
	}
	if f.colour != "" {
		if err := joined.ColourBy(f.colour); err != nil {
			return nil, usageError{err}
		}
	}
	f.joined = joined
	a.note(result.AnnotationNotes(joined)...)
	return joined, nil
}
