package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/ui/result"
)

// neighboursFlags are the flags of neighbours.
type neighboursFlags struct {
	affinityFlags
	seedFlags
	k, most         int
	pValues, before bool
	shuffle         affinity.Shuffle
	sequences       string
}

func (a *app) neighboursCommand() *cobra.Command {
	f := neighboursFlags{shuffle: affinity.KeepDegrees}
	cmd := &cobra.Command{
		Use:     "neighbours DATASET [NAME...]",
		Aliases: []string{"neighbors"},
		Short:   "List the proteins most like a protein, by the partners they share",
		Long: `List the nearest neighbours of each NAME, or of every node that the thresholds
keep. Two nodes are alike when they have similar forces to the same partners.
A NAME may also be the path of a list, or - for one on standard input.

DATASET is pairs, whose weight is how often each was seen, or complexes, or with
--format text a corpus of words. A NAME below --min-frequency is still answered,
with the threshold lowered for it alone, and a note says so.

Columns:
  query       the protein or word asked about
  rank        from 1; equal affinities go by name
  neighbour
  affinity    above 0, so a list can be shorter than -k
  p           with --p-values: the chance that a pair chosen in advance is as
              close in a random network. The best of thousands always looks small
  e_value     with --sequences: the pair's best hit in BLAST or DIAMOND output
              (-outfmt 6), empty if there is none
  before      with --before: the affinity without the cut of --min-score
  role        with --seeds: whether the neighbour is a CAP or a CAPC, as in caps`,
		Example: `  dimer neighbours human MSH2
  dimer neighbours human brca1 -k 20 --measure cosine --p-values
  dimer neighbours human KRAS -k 15 --plot kras.svg
  dimer neighbours human -o all.tsv`,
		Args: cobra.MinimumNArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			switch {
			case f.k < 1:
				return usagef("-k must be at least 1")
			case a.output.picture() && len(args) == 1:
				return usagef("a figure needs a NAME to draw")
			}
			if err := cmp.Or(checkDrawn(f.most), checkClosers(cmd, f.ta, f.tc), f.check()); err != nil {
				return err
			}
			f.pValues = f.pValues || cmd.Flags().Changed("null")
			r, err := a.neighboursOf(cmd.Context(), args[0], args[1:], &f)
			if err != nil {
				return err
			}
			return a.emit(cmd.Context(), r)
		},
	}
	cmd.Flags().IntVarP(&f.k, "top", "k", 10, "list the `N` nearest")
	f.registerWithMeasure(cmd)
	cmd.Flags().BoolVar(&f.pValues, "p-values", false, "add the column p")
	choiceFlag(cmd, &f.shuffle, "null", "the random network behind p", affinity.Shuffles()...)
	cmd.Flags().StringVar(&f.sequences, "sequences", "", "add the column e_value from BLAST or DIAMOND output in `FILE`")
	cmd.Flags().StringVar(&f.seeds, "seeds", "", "add the column role, for the seeds in `FILE`, paper-caps or cancer")
	closerFlags(cmd, &f.ta, &f.tc)
	requires(cmd, "ta", "seeds")
	requires(cmd, "tc", "seeds")
	beforeFlag(cmd, &f.before)
	nodesFlag(cmd, &f.most, usualNodes)
	return cmd
}

func (a *app) neighboursOf(ctx context.Context, dataset string, queries []string, f *neighboursFlags) (r result.Result, err error) {
	var data, before *datasets.Dataset
	if f.before {
		data, before, err = a.openWithBefore(ctx, dataset, true)
	} else {
		data, err = a.open(ctx, dataset) // which may be a corpus
	}
	if err != nil {
		return r, err
	}
	scored, err := f.score(ctx, data)
	if err != nil {
		return r, err
	}
	var checks result.NeighbourChecks
	if checks.Sequences, err = a.readSequences(ctx, f.sequences, data); err != nil {
		return r, err
	}
	lists, err := a.neighbours(ctx, scored, queries, f.k)
	if err != nil {
		return r, err
	}
	if f.pValues {
		if checks.Nulls, err = a.nulls(ctx, scored.scorer, lists, f.shuffle); err != nil {
			return r, err
		}
	}
	if before != nil {
		checks.Before = scored.scorer.On(affinity.CountProteins(before.Interactions))
	}
	if f.seeds != "" {
		var missing []string
		if checks.Closers, _, missing, err = a.closers(ctx, scored, f.seedFlags); err != nil {
			return r, err
		}
		a.note(result.NotFound(missing)...)
	}
	if r = result.Neighbours(scored.scorer, checks, lists...); a.output.draws() && len(queries) > 0 {
		r.Drawing = result.DrawNeighbours(f.most, lists...)
	}
	return r, nil
}

// neighbours returns the lists of the queries, or without any, all lists.
func (a *app) neighbours(ctx context.Context, scored scoredDataset, queries []string, k int) ([]affinity.List, error) {
	if len(queries) == 0 {
		bar := a.progress("neighbours")
		defer bar.finish()
		return scored.scorer.All(ctx, k, bar.set)
	}
	names, err := a.chosen(ctx, scored, queries, "")
	lists := make([]affinity.List, len(names))
	for i, name := range names {
		lists[i] = scored.scorer.Neighbours(name, k)
	}
	return lists, err
}

// nulls returns a null distribution for each network that the lists came from.
func (a *app) nulls(ctx context.Context, s *affinity.Scorer, lists []affinity.List, shuffle affinity.Shuffle) ([]*affinity.Null, error) {
	if len(lists) == 0 {
		lists = []affinity.List{{Scorer: s}} // the column is still owed
	}
	var nulls []*affinity.Null
	for _, list := range lists {
		if !slices.ContainsFunc(nulls, func(n *affinity.Null) bool { return n.Scorer.Thresholds == list.Scorer.Thresholds }) {
			null, err := list.Scorer.Null(ctx, shuffle, a.seed)
			if err != nil {
				return nil, err
			}
			nulls = append(nulls, null)
		}
	}
	return nulls, nil
}

// readSequences reads the file of --sequences, if there is one.
func (a *app) readSequences(ctx context.Context, path string, data *datasets.Dataset) (affinity.Sequences, error) {
	if path == "" {
		return nil, nil
	}
	table, err := a.readTable(ctx, path, "qseqid", "evalue")
	if err != nil {
		return nil, err
	}
	hits, unknown, err := data.Sequences(table)
	if len(unknown) > 0 {
		a.note(fmt.Sprintf("Left out %s that the dataset lacks, such as %s.", result.Plural(len(unknown), "sequence"), unknown[0]))
	}
	return hits, err
}
