package study

import (
	"cmp"
	"context"
	"slices"

	"github.com/dimer/dimer/engine/evolve"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/result"
)

// StartFit asks for a fit of the present kind of model, with the paper's robustness checks if they are wanted.
func (s *Study) StartFit(robustness bool) {
	s.fitOf = s.origin().String()
	s.fit = &evolve.FitOptions{Kind: s.Model.Kind, Similarity: s.Model.Similarity, Seed: s.Seed, Robustness: robustness}
}

// Searching reports whether a fit or a comparison is under way.
func (s *Study) Searching() bool { return s.Fitting().Running || s.comparison().Running }

// StopSearching abandons them.
func (s *Study) StopSearching() {
	if s.Fitting().Running {
		s.fit = nil
	}
	if s.comparison().Running {
		s.comparisonOf = ""
	}
}

// unasked returns the state of a long job that nobody has asked for on this network, and ends any earlier one.
func unasked[V any](s *Study, name string, hint result.Hint) job.State[V] {
	s.jobs.Forget(jobPrefix + name)
	return job.Failed[V](cmp.Or(s.network().Err, error(hint)))
}

// Fitting returns the fit that was last asked for.
func (s *Study) Fitting() job.State[*evolve.Fit] {
	data, options, simulator := s.network(), s.fit, s.simulator
	if options == nil || s.fitOf != s.origin().String() {
		s.fit = nil
		return unasked[*evolve.Fit](s, "fit", "Press f to fit the model, and learn whether it explains this network.")
	}
	return stream(s, "fit", job.Inputs{data, options}, func(ctx context.Context, report func(*evolve.Fit)) (*evolve.Fit, error) {
		return simulator.Fit(ctx, data.Value.Network().Graph, *options, report)
	})
}

// Fit is the fit so far, with its verdict.
func (s *Study) Fit() Answer {
	fit, repeat := s.Fitting(), s.origin().run("fit")
	if o := s.fit; o != nil {
		repeat = repeat.With("--model", o.Kind, "--seed", o.Seed).Flag("similarity", o.Similarity, evolve.Product)
		if o.Robustness {
			repeat = repeat.With("--robustness")
		}
	}
	return s.show("fit result", repeat, job.Inputs{fit}, func() result.Result { return result.Fit(fit.Value) })
}

// StartComparison asks for the models to be compared with their rivals.
func (s *Study) StartComparison() { s.comparisonOf = s.origin().String() }

// Standings ranks the models and their rivals.
func (s *Study) Standings() Answer {
	return s.compared("standings", command{"--ranking"}, result.Standings)
}

// Comparison sets each model against the data, statistic by statistic.
func (s *Study) Comparison() Answer { return s.compared("scores", nil, result.Comparison) }

func (s *Study) comparison() job.State[*evolve.Comparison] {
	data, seed, simulator := s.network(), s.Seed, s.simulator
	if s.comparisonOf != s.origin().String() {
		s.comparisonOf = ""
		return unasked[*evolve.Comparison](s, "comparison", "Press c to compare both models with their rivals. On a large network that takes minutes.")
	}
	return stream(s, "comparison", job.Inputs{data}, func(ctx context.Context, report func(*evolve.Comparison)) (*evolve.Comparison, error) {
		return simulator.Compare(ctx, data.Value.Network().Graph, evolve.CompareOptions{Similarity: evolve.Product, Seed: seed}, report)
	})
}

func (s *Study) compared(name string, flags command, build func(*evolve.Comparison) result.Result) Answer {
	comparison, repeat := s.comparison(), slices.Concat(s.origin().run("compare"), flags).With("--seed", s.Seed)
	return s.show(name, repeat, job.Inputs{comparison}, func() result.Result { return build(comparison.Value) })
}
