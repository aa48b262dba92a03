package study

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/result"
)

// opener is one call of [Study.Open].
type opener struct {
	Opened
	Files
	settings Settings
	fresh    bool // the dataset is new
}

// tables returns the options for lists and tables, to which a network's format and cut do not apply.
func (o *opener) tables() datasets.Options {
	return datasets.Options{Stdin: o.Reading.Stdin, Progress: o.Reading.Progress}
}

func (o *opener) note(notes ...string) { o.Summary.Notes = append(o.Summary.Notes, notes...) }

// summarise starts the summary of a file other than the dataset, unless there is one.
func (o *opener) summarise(name, what string, count int) {
	if o.Summary.Title == "" {
		o.Summary.Title, o.Summary.Table = datasets.Label(name), properties(property{what, result.Count(count)})
	}
}

func (o *opener) origin(names ...string) origin {
	args := command{}
	for _, word := range slices.Concat(names, o.ReadingFlags) {
		args = args.With(word)
	}
	return origin{args: args}
}

func (o *opener) readDataset(ctx context.Context) error {
	if o.Dataset == "" {
		return nil
	}
	data, err := datasets.Open(ctx, o.Dataset, o.Reading)
	if err != nil {
		return err
	}
	o.dataset, o.screens, o.fresh = newSource(data, o.origin(o.Dataset)), nil, true
	o.Summary, o.arguments = result.Info(data), o.dataset.origin.args
	if data.HoldsScreens() && o.Screens == nil {
		// Only view 3 needs them, so only view 3 is held up if they will not do.
		input, err := datasets.NewTwoHybrid(data)
		o.screens = &screens{input: input, err: err, origin: o.dataset.origin}
	}
	return o.dataset.countWords(ctx, o.settings.Words)
}

func (o *opener) readScreens(ctx context.Context) error {
	if o.Screens == nil {
		return nil
	}
	files := make([]*datasets.Dataset, len(o.Screens))
	for i, name := range o.Screens {
		if _, embedded := datasets.Embedded(name); embedded {
			return fmt.Errorf("%s is no real screen; open it as a network to have one simulated from it", name)
		}
		var err error
		if files[i], err = datasets.Open(ctx, name, o.Reading); err != nil {
			return err
		}
	}
	input, err := datasets.NewTwoHybrid(files...)
	if err != nil {
		return err
	}
	o.screens = &screens{input: input, origin: o.origin(o.Screens...)}
	if !o.fresh {
		o.arguments = o.origin().args
		o.dataset, o.fresh, o.Summary = newSource(input.Reported, o.screens.origin), true, result.Info(files[0])
		if len(files) > 1 || files[0].Format != "table" { // only denoise takes these as they are
			o.dataset.origin = piped(o.screens.origin.run("denoise"))
			o.dataset.origin.args = o.dataset.origin.args.With("--min-score", 0)
		}
	}
	for _, name := range o.Screens {
		o.arguments = o.arguments.With("--screens", name)
	}
	o.note(input.Warnings...)
	return nil
}

func (o *opener) readLabels(ctx context.Context) error {
	name := cmp.Or(o.Labels, o.CoIP)
	if name == "" {
		return nil
	}
	if o.screens == nil || o.screens.err != nil {
		return errors.New("labels need real screens, so open those first")
	}
	labelled, input := *o.screens, *o.screens.input
	labelled.input, input.Warnings = &input, nil
	if o.Labels != "" {
		table, err := datasets.ReadTable(ctx, name, o.tables(), datasets.LabelColumns()...)
		if err == nil {
			err = input.ReadLabels(table)
		}
		if err != nil {
			return err
		}
		labelled.labels = command{"--labels"}.With(name)
		labelled.labelsAsGiven = labelled.labels
	} else {
		coip, err := datasets.Open(ctx, name, o.tables())
		if err == nil {
			err = input.LabelByCoIP(ctx, coip)
		}
		if err != nil {
			return err
		}
		labelled.labels = command{"--labels", "<(" + labelled.origin.run("label").With("--coip", name).String() + ")"}
		labelled.labelsAsGiven = command{"--coip"}.With(name)
	}
	o.screens = &labelled
	labels := result.Labels(input.Input)
	o.summarise(name, "labels", labels.Table.Rows)
	o.note(slices.Concat(labels.Notes, input.Warnings)...)
	return nil
}

func (o *opener) readLists(ctx context.Context) (err error) {
	if kept := cmp.Or(o.own, o.shelved); o.fresh && kept != nil {
		o.own, o.shelved = kept.in(o.dataset), nil
		o.note(fmt.Sprintf("Of your list of %d, this dataset has %d.", len(kept.queries), len(o.own.names)))
		if len(o.own.names) == 0 {
			o.own, o.shelved = nil, kept
		}
	}
	if o.Seeds != "" {
		if o.seeds, err = readList(ctx, o.Seeds, o.tables()); err != nil {
			return err
		}
	}
	if o.List == "" {
		return nil
	}
	own, err := readList(ctx, o.List, o.tables())
	if err != nil {
		return err
	}
	if o.own = own.in(o.dataset); len(o.own.names) == 0 {
		return fmt.Errorf("%s: none of its names is in %s: %s", datasets.Label(o.List), o.dataset.label, result.Some(o.own.missing))
	}
	if o.Seeds == "" {
		o.seeds = nil // the user's own
	}
	o.summarise(o.List, "proteins found", len(o.own.names))
	if len(o.own.missing) > 0 {
		o.note(fmt.Sprintf("Not found, or ambiguous (%d): %s.", len(o.own.missing), strings.Join(o.own.missing, ", ")))
	}
	return nil
}

func (o *opener) readAnnotations(ctx context.Context) (err error) {
	var table *format.Table
	name, ofList := o.Annotate, o.Annotate == ""
	switch {
	case name != "":
		if table, err = datasets.ReadTable(ctx, name, o.tables()); err != nil {
			return err
		}
	case o.List != "":
		// A plain list is no table, and has nothing to join.
		if name = o.List; o.annotations != nil && o.annotations.ofList {
			o.annotations = nil
		}
		if name == "-" { // it has been read, and cannot be again
			return nil
		}
		if table, err = datasets.ReadTable(ctx, name, o.tables()); err != nil || table.Header == nil || table.Width < 2 {
			return nil
		}
	case o.fresh && o.annotations != nil:
		name, table, ofList = o.annotations.path, o.annotations.table, o.annotations.ofList
	default:
		return nil
	}
	joined, err := datasets.Annotate(table, o.dataset.directory())
	if err == nil && o.ColourBy != "" {
		err = joined.ColourBy(o.ColourBy)
	}
	switch {
	case err != nil && o.Annotate != "":
		return err
	case err != nil && o.List == "": // it is kept for a dataset that it does fit
		o.annotations = &annotations{nil, name, table, ofList}
		return nil
	case err != nil:
		return nil
	}
	o.annotations = &annotations{joined, name, table, ofList}
	o.summarise(name, "proteins joined", len(joined.Rows))
	o.note(result.AnnotationNotes(joined)...)
	return nil
}

func (o *opener) readSets(ctx context.Context) error {
	if o.Sets == nil {
		if o.fresh {
			o.sets = nil // they are for one organism
		}
		return nil
	}
	sets, err := datasets.OpenSets(ctx, o.tables(), o.Sets...)
	if err != nil {
		return err
	}
	o.sets = &geneSets{sets, o.Sets}
	o.summarise(o.Sets[0], "proteins covered", sets.Background(o.dataset.Dataset).Size())
	return nil
}

// choose selects the protein that was asked for, or keeps the selection if the
// dataset has it, or else takes the best connected.
func (o *opener) choose(context.Context) (err error) {
	if o.Protein == "" {
		if o.fresh && o.dataset.lacks(o.protein, o.dataset.names()) != nil {
			o.protein, o.asked = o.dataset.hub, false
		}
		return nil
	}
	o.asked = true
	if o.protein, err = o.dataset.directory().Find(o.Protein); err != nil && o.screens != nil && o.screens.err == nil {
		if name, elsewhere := o.screens.input.Reported.Directory().Find(o.Protein); elsewhere == nil {
			o.protein, err = name, nil
		}
	}
	return err
}
