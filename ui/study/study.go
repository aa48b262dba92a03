// Package study is what the explorer knows: the files that are open, the
// settings, and a method for each result that follows from them.
//
// Those methods never compute and never block. Each names a job and its inputs,
// and returns the job's state, so it can be called after every message. A job's
// work runs later on another goroutine: it may use only what it was given as
// inputs, never the Study.
package study

import (
	"context"
	"slices"

	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/engine/centrality"
	"github.com/dimer/dimer/engine/evolve"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/result"
)

// Settings is all that keys and flags can change, except which files are open.
type Settings struct {
	Seed    uint64
	Protein string // selected in every view

	Model evolve.Model

	ScreenModel string  // empty for the best that suits
	Cut         float64 // the least probability of a pair that is kept
	Denoised    bool    // the kept pairs stand in for the network

	Words                  affinity.WordOptions
	MinFrequency, MinForce Threshold
	Measure                affinity.Measure
	Null                   affinity.Shuffle
	Ta                     float64
	Tc                     int

	Narrowed   bool // the user's list stands in for the network
	Connectors int
	RankBy     centrality.Measure
}

// Threshold is a number that is chosen from the data until it is set.
type Threshold struct {
	Value float64
	Set   bool
}

func (t Threshold) or(chosen float64) float64 {
	if t.Set {
		return t.Value
	}
	return chosen
}

// Defaults returns the settings that the explorer starts with.
func Defaults() Settings {
	return Settings{
		Seed: 1, Model: evolve.NewModel(evolve.Depletion), Cut: result.Likely,
		Words:   affinity.WordOptions{Vocabulary: affinity.DefaultVocabulary, Window: affinity.DefaultWindow},
		Measure: affinity.Force, Null: affinity.KeepDegrees, Ta: affinity.PaperTa, Tc: affinity.ChooseTc,
		RankBy: centrality.ByWalk,
	}
}

// Study is one user's work. It belongs to the goroutine that handles keys.
type Study struct {
	Settings

	jobs                *job.Runner
	open                Opened // empty until the first files are read
	history             []string
	embeddedSeeds       [2]list
	simulator           *evolve.Simulator
	fit                 *evolve.FitOptions // nil until asked for
	fitOf, comparisonOf string             // how a command line gets the networks that those were asked for
	restarts            uint64
	brake               *brake
}

// New returns a study with nothing open yet.
func New(jobs *job.Runner, settings Settings) *Study {
	const simulatorMemory = 90 << 20
	return &Study{
		Settings: settings, jobs: jobs, brake: &brake{},
		embeddedSeeds: [2]list{{path: paperSeeds}, {path: cancerSeeds}},
		simulator:     &evolve.Simulator{Memory: simulatorMemory},
	}
}

// Select makes a protein the selected one, and remembers the one before.
func (s *Study) Select(protein string) {
	if protein != "" && protein != s.Protein {
		s.history, s.Protein = append(s.history, s.Protein), protein
	}
}

// Chosen reports whether the user chose the selected protein, which otherwise is the best connected.
func (s *Study) Chosen() bool { return len(s.history) > 0 || s.open.asked }

// Settle moves a selection that the user did not make to the best connected protein, if the network on show lacks it.
func (s *Study) Settle() {
	if data := s.data(); data.Ready && !s.Chosen() && data.Value.lacks(s.Protein, data.Value.names()) != nil {
		s.Protein = data.Value.hub
	}
}

// Previous returns the protein that [Study.Back] would select, if any.
func (s *Study) Previous() string {
	if len(s.history) == 0 {
		return ""
	}
	return s.history[len(s.history)-1]
}

// Back selects again the protein that was selected before.
func (s *Study) Back() {
	s.Protein, s.history = s.Previous(), s.history[:len(s.history)-1]
}

// Corpus reports whether the dataset is a text, whose nodes are words.
func (s *Study) Corpus() bool { return s.open.dataset != nil && s.open.dataset.isCorpus() }

// Answer is a result on its way to a pane.
type Answer = job.State[*result.Result]

// jobPrefix starts the names of the jobs that depend on the dataset.
const jobPrefix = "study: "

// stream is [job.Need] for a job of the study.
func stream[V any](s *Study, name string, inputs job.Inputs, work job.Work[V]) job.State[V] {
	return job.Need(s.jobs, jobPrefix+name, inputs, work)
}

// need is [stream] for work that has no snapshots.
func need[V any](s *Study, name string, inputs job.Inputs, work func(context.Context) (V, error)) job.State[V] {
	return stream(s, name, inputs, func(ctx context.Context, _ func(V)) (V, error) { return work(ctx) })
}

// answer is [need] for a result, which it gives the command line that repeats it,
// and labels if its network was denoised or simulated.
func (s *Study) answer(name string, repeat command, inputs job.Inputs, work func(context.Context) (result.Result, error)) Answer {
	caveat, simulated := s.caveat()
	return need(s, name, append(inputs, repeat.String(), caveat), func(ctx context.Context) (*result.Result, error) {
		r, err := work(ctx)
		if r.Command = repeat; simulated {
			return new(result.Simulated(r, caveat)), err
		}
		return new(result.Noted(r, caveat)), err
	})
}

// show is [Study.answer] for work that is quick and cannot fail.
func (s *Study) show(name string, repeat command, inputs job.Inputs, build func() result.Result) Answer {
	return s.answer(name, repeat, inputs, func(context.Context) (result.Result, error) { return build(), nil })
}

// Retitled returns an answer under another title, for a second pane that shows
// it in another form. Any label after the title, such as "simulated", stays.
func (s *Study) Retitled(title string, answer Answer) Answer {
	return need(s, "retitled "+title, job.Inputs{answer}, func(context.Context) (*result.Result, error) {
		return new(result.Retitled(*answer.Value, title)), nil
	})
}

// Next returns the item after the current one, going round.
func Next[T comparable](items []T, current T) T {
	return items[(slices.Index(items, current)+1)%len(items)]
}
