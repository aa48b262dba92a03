package cli

import (
	"context"
	"fmt"
	"math"
	"runtime"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/engine/layout"
)

// affinityFlags say how to count, what to keep and how to score, for every command that works on forces.
type affinityFlags struct {
	flags      *pflag.FlagSet
	thresholds affinity.Thresholds
	words      affinity.WordOptions
	measure    affinity.Measure
}

// register gives cmd the flags for counting and the thresholds.
func (f *affinityFlags) register(cmd *cobra.Command) {
	f.flags, f.measure = cmd.Flags(), affinity.Force
	f.flags.Float64Var(&f.thresholds.Frequency, "min-frequency", 0, "keep nodes seen at least `N` times (default 10, or the median if lower; 1 for words)")
	f.flags.Float64Var(&f.thresholds.Force, "min-force", 0, "keep links with a force of at least `X` (default 1e-5; 1e-6 for words)")
	f.flags.IntVar(&f.words.Vocabulary, "vocabulary", affinity.DefaultVocabulary, "with --format text, use the `N` most frequent words")
	f.flags.IntVar(&f.words.Window, "window", affinity.DefaultWindow, "with --format text, look `N` words ahead")
}

// registerWithMeasure also gives cmd --measure.
func (f *affinityFlags) registerWithMeasure(cmd *cobra.Command) {
	f.register(cmd)
	choiceFlag(cmd, &f.measure, "measure", "how to score two nodes", affinity.Measures()...)
}

func (f *affinityFlags) check() error {
	switch {
	case !finiteFromZero(f.thresholds.Frequency):
		return usagef("--min-frequency must be a number from 0 up")
	case !finiteFromZero(f.thresholds.Force):
		return usagef("--min-force must be a number from 0 up")
	case f.words.Vocabulary < 1:
		return usagef("--vocabulary must be at least 1")
	case f.words.Window < 1 || f.words.Window > affinity.LongestWindow:
		return usagef("--window must be from 1 to %d", affinity.LongestWindow)
	}
	return nil
}

func finiteFromZero(x float64) bool { return x >= 0 && !math.IsInf(x, 1) }

// scoredDataset is a dataset with a measure prepared on its forces.
type scoredDataset struct {
	data   *datasets.Dataset
	scorer *affinity.Scorer
}

// openScored opens a dataset, counts it, and applies the thresholds and the measure.
func (a *app) openScored(ctx context.Context, name string, f *affinityFlags) (scoredDataset, error) {
	if err := f.check(); err != nil {
		return scoredDataset{}, err
	}
	data, err := a.open(ctx, name)
	if err != nil {
		return scoredDataset{}, err
	}
	return f.score(ctx, data)
}

func (f *affinityFlags) score(ctx context.Context, data *datasets.Dataset) (scoredDataset, error) {
	counts, err := data.Counts(ctx, f.words)
	if err != nil {
		return scoredDataset{}, err
	}
	if counts.Directed {
		runtime.GC() // or the next steps' memory would come on top of the tokens'
	}
	thresholds := counts.Defaults()
	if f.flags.Changed("min-frequency") {
		thresholds.Frequency = f.thresholds.Frequency
	}
	if f.flags.Changed("min-force") {
		thresholds.Force = f.thresholds.Force
	}
	return scoredDataset{data, counts.Forces(thresholds).Scorer(f.measure)}, nil
}

// find returns the proteins or words that queries mean, without repeats.
func (s scoredDataset) find(queries ...string) ([]string, error) {
	var names []string
	seen := map[string]bool{}
	for _, query := range queries {
		name, err := s.findOne(query)
		if err != nil {
			return nil, err
		}
		if !seen[name] {
			names, seen[name] = append(names, name), true
		}
	}
	return names, nil
}

// findAll is find for a pasted list: it returns the queries that it cannot place.
func (s scoredDataset) findAll(queries []string) (names, missing []string) {
	if !s.scorer.Directed {
		return s.data.Directory().FindAll(queries)
	}
	for _, query := range queries {
		if word, err := s.findOne(query); err == nil {
			names = append(names, word)
		} else {
			missing = append(missing, query)
		}
	}
	return names, missing
}

func (s scoredDataset) findOne(query string) (string, error) {
	if !s.scorer.Directed {
		return s.data.Directory().Find(query)
	}
	word := affinity.Word(query)
	if _, ok := s.scorer.Names.Index(word); ok {
		return word, nil
	}
	if s.scorer.RareWords > 0 {
		return "", fmt.Errorf("%q is not among the %d most frequent words; --vocabulary takes in more", query, len(s.scorer.Names))
	}
	return "", fmt.Errorf("the text has no word %q", query)
}

// usualNodes is as many labelled nodes as one reads at a glance.
const usualNodes = 40

// nodesFlag gives cmd --nodes, for the size of its drawing.
func nodesFlag(cmd *cobra.Command, most *int, byDefault int) {
	cmd.Flags().IntVar(most, "nodes", byDefault, "draw at most `N` nodes")
}

func checkDrawn(most int) error {
	if most < 2 || most > layout.MostLabelled {
		return usagef("--nodes must be from 2 to %d", layout.MostLabelled)
	}
	return nil
}
