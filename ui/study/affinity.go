package study

import (
	"context"
	"math"
	"slices"

	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/result"
)

const (
	listed      = 100 // neighbours in a pane
	figureNodes = 25  // in the figure that a table is exported as
)

func (s *Study) counts() job.State[*affinity.Counts] {
	data, words := s.data(), s.Words
	return need(s, "counts", job.Inputs{data}, func(ctx context.Context) (*affinity.Counts, error) {
		if data.Value.words != nil {
			return data.Value.words, nil
		}
		return data.Value.Counts(ctx, words)
	})
}

func (s *Study) scorer() job.State[*affinity.Scorer] {
	counts, frequency, force, measure := s.counts(), s.MinFrequency, s.MinForce, s.Measure
	return need(s, "scorer", job.Inputs{counts, frequency, force, measure}, func(context.Context) (*affinity.Scorer, error) {
		chosen := counts.Value.Defaults()
		return counts.Value.Forces(affinity.Thresholds{Frequency: frequency.or(chosen.Frequency), Force: force.or(chosen.Force)}).Scorer(measure), nil
	})
}

// Thresholds returns the thresholds in force, once they are known.
func (s *Study) Thresholds() (_ affinity.Thresholds, known bool) {
	last := s.scorer().Value
	if last == nil {
		return affinity.Thresholds{}, false
	}
	return affinity.Thresholds{Frequency: s.MinFrequency.or(last.Thresholds.Frequency), Force: s.MinForce.or(last.Thresholds.Force)}, true
}

// StepFrequency moves the minimum frequency up or down: by 1, or by more where it is large.
func (s *Study) StepFrequency(by int) {
	now, _ := s.Thresholds()
	step := max(1, math.Pow10(int(math.Log10(max(now.Frequency+float64(by), 2)/2))))
	s.MinFrequency = Threshold{max(math.Round(now.Frequency/step+float64(by))*step, 0), true}
}

// StepForce moves the minimum force up or down by a power of ten, between 0 and 1.
func (s *Study) StepForce(by int) {
	const lowest = -9
	now, _ := s.Thresholds()
	exponent := int(math.Round(max(math.Log10(now.Force), lowest-1))) + by
	if s.MinForce = (Threshold{math.Pow10(min(exponent, 0)), true}); exponent < lowest {
		s.MinForce.Value = 0
	}
}

// thresholdFlags returns c with the flags that decide the forces.
func (s *Study) thresholdFlags(c command) command {
	c = c.Flag("vocabulary", s.Words.Vocabulary, affinity.DefaultVocabulary).Flag("window", s.Words.Window, affinity.DefaultWindow)
	if s.MinFrequency.Set {
		c = c.With("--min-frequency", s.MinFrequency.Value)
	}
	if s.MinForce.Set {
		c = c.With("--min-force", s.MinForce.Value)
	}
	return c
}

func (s *Study) measureFlag(c command) command { return c.Flag("measure", s.Measure, affinity.Force) }

// thresholded and scored return the line of a subcommand that works on forces, and on affinities.
func (s *Study) thresholded(subcommand string) command {
	return s.thresholdFlags(s.origin().run(subcommand))
}

func (s *Study) scored(subcommand string) command { return s.measureFlag(s.thresholded(subcommand)) }

func (s *Study) nearest() job.State[affinity.List] {
	data, scorer, protein := s.data(), s.scorer(), s.Protein
	return need(s, "nearest", job.Inputs{data, scorer, protein}, func(context.Context) (affinity.List, error) {
		return scorer.Value.Neighbours(protein, listed), data.Value.lacks(protein, scorer.Value.Names)
	})
}

// null is the affinities of a random network, under the thresholds that gave the selected protein's list.
func (s *Study) null() job.State[*affinity.Null] {
	scorer, nearest, shuffle, seed := s.scorer(), s.nearest(), s.Null, s.Seed
	if !nearest.Ready {
		return job.State[*affinity.Null]{Status: nearest.Status}
	}
	lowered, name := nearest.Value.Scorer, "null"
	if nearest.Value.Rare { // a job of its own, so that the usual one is kept
		name = "lowered null"
	}
	return need(s, name, job.Inputs{scorer, lowered.Thresholds, shuffle, seed}, func(ctx context.Context) (*affinity.Null, error) {
		return lowered.Null(ctx, shuffle, seed)
	})
}

// Neighbours lists the proteins most like the selected one, with p-values if they are wanted.
func (s *Study) Neighbours(pValues bool) Answer {
	data, scorer, nearest, closers := s.data(), s.scorer(), s.nearest(), s.closers()
	before := whileCarried(s, s.scorerBefore)
	name, repeat, null := "neighbours", s.scored("neighbours").With("-k", listed), job.State[*affinity.Null]{}.Optional()
	if pValues {
		name, repeat, null = "tested neighbours", repeat.With("--p-values", "--null", s.Null, "--seed", s.Seed), s.null().Optional()
	}
	if repeat = repeat.Switch("before", s.comparing()); closers.Err == nil {
		repeat = repeat.And(s.seedFlags())
	}
	closers = closers.Optional()
	return s.show(name, repeat.With(fullNames).Names(s.Protein), job.Inputs{data, scorer, nearest, closers, null, before}, func() result.Result {
		checks := result.NeighbourChecks{Before: before.Value, Closers: closers.Value}
		if null.Value != nil {
			checks.Nulls = []*affinity.Null{null.Value}
		}
		r := result.Neighbours(scorer.Value, checks, nearest.Value)
		if r.Drawing = result.DrawNeighbours(figureNodes, nearest.Value); r.Verdict.Text == "" {
			r.Verdict.Text = data.Value.directory().Protein(nearest.Value.Query).Description
		}
		return result.WithFullNames(r, data.Value.directory())
	})
}

// Neighbourhood draws the selected protein among its nearest.
func (s *Study) Neighbourhood(nodes int) Answer {
	scorer, nearest := s.scorer(), s.nearest()
	repeat := s.scored("neighbours").With("-k", nodes-1, "--nodes", nodes).Names(s.Protein)
	return s.show("neighbourhood", repeat, job.Inputs{scorer, nearest}, func() result.Result {
		return result.Neighbourhood(scorer.Value, nearest.Value, nodes)
	})
}

// SharedPartners explains the affinity of the selected protein to one of its
// neighbours; to the nearest, if other is none of them.
func (s *Study) SharedPartners(other string) Answer {
	scorer, nearest, protein := s.scorer(), s.nearest(), s.Protein
	neighbours := nearest.Value.Neighbours
	if len(neighbours) > 0 && !slices.ContainsFunc(neighbours, func(n affinity.Neighbour) bool { return n.Name == other }) {
		other = neighbours[0].Name
	}
	return s.answer("shared partners", s.scored("explain").Names(protein, other), job.Inputs{scorer, nearest}, func(context.Context) (result.Result, error) {
		if len(neighbours) == 0 {
			return result.Result{}, result.Hint(protein + " shares a partner with no other. Press / to find another protein.")
		}
		r := result.SharedPartners(scorer.Value, protein, other)
		r.Title, r.Drawing = r.Title+" with "+other, result.DrawShared(scorer.Value, protein, other, figureNodes)
		return r, nil
	})
}

// Links lists the selected protein's partners with their evidence, or a word's out-links.
func (s *Study) Links() Answer {
	data, protein := s.data(), s.Protein
	if s.Corpus() {
		return s.forces("out-links", result.Out)
	}
	return s.answer("partners", s.origin().run("partners").Names(protein), job.Inputs{data}, func(context.Context) (result.Result, error) {
		r := result.Partners(data.Value.Dataset, protein)
		if r.Table.Rows == 0 {
			return result.Result{}, data.Value.lacks(protein, data.Value.Network().Names)
		}
		r.Drawing = result.DrawPartners(r, protein, figureNodes)
		return r, nil
	})
}

// Forces lists the selected protein's links by force, or a word's in-links.
func (s *Study) Forces() Answer {
	if s.Corpus() {
		return s.forces("in-links", result.In)
	}
	return s.forces("forces", result.Out)
}

func (s *Study) forces(name string, direction result.Direction) Answer {
	scorer, nearest, protein := s.scorer(), s.nearest(), s.Protein
	return s.show(name, s.thresholded("forces").With("--direction", direction).Names(protein), job.Inputs{scorer, nearest}, func() result.Result {
		return result.Links(scorer.Value, protein, direction)
	})
}

// ForceHistogram counts the links by force.
func (s *Study) ForceHistogram() Answer { return s.histogram("force", nil, result.ForceHistogram) }

// FrequencyHistogram counts the nodes by frequency.
func (s *Study) FrequencyHistogram() Answer {
	return s.histogram("frequency", nil, result.FrequencyHistogram)
}

// LinkHistogram counts the nodes by their links, and marks the selected one.
func (s *Study) LinkHistogram() Answer {
	protein := s.Protein
	var marked []string
	if scorer := s.scorer(); scorer.Ready {
		if _, known := scorer.Value.Names.Index(protein); known {
			marked = []string{protein}
		}
	}
	return s.histogram("links", marked, func(f *affinity.Forces) result.Result { return result.LinkHistogram(f, protein) })
}

func (s *Study) histogram(of string, marked []string, build func(*affinity.Forces) result.Result) Answer {
	scorer := s.scorer()
	return s.show(of+" histogram", s.thresholded("forces").With("--histogram", of).Names(marked...), job.Inputs{scorer}, func() result.Result {
		return build(scorer.Value.Forces)
	})
}
