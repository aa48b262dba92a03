package study

import (
	"context"
	"fmt"

	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/engine/topology"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/result"
)

// denoised is the pairs that reach the cut, once the model has finished.
func (s *Study) denoised() job.State[*source] {
	input, posterior, cut := s.screens(), s.posterior().Final(), s.Cut
	if s.Paused() && posterior.Running {
		return job.Failed[*source](result.Hint("The chains are paused, so the pairs to keep are not known yet. Press p in view 3 to go on."))
	}
	return need(s, "denoised", job.Inputs{input, posterior, cut}, func(context.Context) (*source, error) {
		kept := posterior.Value.Interactions(cut)
		if len(kept.Pairs) == 0 {
			return nil, fmt.Errorf("no pair has a probability of %.2f or more; in view 3, press - to lower the cut", cut)
		}
		from := &source{Dataset: input.Value.Reported, directory: input.Value.Reported.Directory}
		label := "denoised screens"
		if input.Value.Truth != nil {
			label = "simulated screen, denoised"
		}
		return from.derive(kept, fmt.Sprintf("%s, p ≥ %.2f", label, cut), "has no pair left above the cut; press / to find another"), nil
	})
}

// caveat says what a reader of any result must know of the network: that it is kept pairs, or simulated.
func (s *Study) caveat() (caveat string, simulated bool) {
	simulated = s.Ready() && s.open.dataset.Summary.Simulated
	switch {
	case !s.Denoised && simulated:
		return result.SimulatedFileNote, true
	case !s.Denoised:
		return "", false
	}
	from := "two-hybrid screens"
	if simulated = simulated || s.open.screens == nil; simulated {
		from = "a simulated screen, not from experiments"
	}
	caveat = fmt.Sprintf("The network carried is the pairs with a probability of %.2f or more from %s.", s.Cut, from)
	if p := s.posterior().Final(); p.Ready && !p.Value.Converged {
		caveat += " Their model has not converged."
	}
	return caveat, simulated
}

func (s *Study) denoisedOrigin() origin {
	from := piped(s.denoise())
	from.args = from.args.With("--min-score", s.Cut)
	return from
}

// shapeBefore is the shape of the network of all reported pairs.
func (s *Study) shapeBefore() job.State[*topology.Summary] {
	input := s.screens()
	return need(s, "shape before", job.Inputs{input}, func(ctx context.Context) (*topology.Summary, error) {
		return topology.Measure(ctx, input.Value.Graph, topology.Options{})
	})
}

// scorerBefore is [Study.scorer] on all reported pairs, each of weight 1 as the kept ones are.
func (s *Study) scorerBefore() job.State[*affinity.Scorer] {
	posterior, after := s.posterior().Final(), s.scorer()
	counts := need(s, "counts before", job.Inputs{posterior}, func(context.Context) (*affinity.Counts, error) {
		return affinity.CountProteins(posterior.Value.Interactions(0)), nil
	})
	return need(s, "scorer before", job.Inputs{counts, after}, func(context.Context) (*affinity.Scorer, error) {
		return after.Value.On(counts.Value), nil
	})
}

// comparing reports whether the views show the whole network after denoising, and so the one before beside it.
func (s *Study) comparing() bool { return s.Denoised && !s.Narrowed }

// whileCarried returns something of the network before denoising, as an optional input that is there while comparing.
func whileCarried[V any](s *Study, before func() job.State[V]) job.State[V] {
	if !s.comparing() {
		return job.State[V]{}.Optional()
	}
	return before().Optional()
}

// Cleaned lists the pairs that reach the cut.
func (s *Study) Cleaned() Answer {
	pairs, cut := s.Pairs(), s.Cut
	return s.show("cleaned", s.denoise().And(s.only()).With("--keep", cut), job.Inputs{pairs}, func() result.Result {
		return result.Cleaned(*pairs.Value, cut)
	})
}

// BeforeAndAfter sets the statistics of all reported pairs beside those of the pairs kept.
func (s *Study) BeforeAndAfter() Answer { return s.changed("change", nil, result.BeforeAndAfter) }

// CurveBeforeAndAfter does the same for one curve.
func (s *Study) CurveBeforeAndAfter(kind topology.Kind) Answer {
	return s.changed("changed "+string(kind), command{"--curve", string(kind)}, func(before, after *topology.Summary) result.Result {
		return result.Noted(result.ModelCurve(kind, after, before, nil), "Before is all reported pairs, and after those kept.")
	})
}

func (s *Study) changed(name string, flags command, build func(before, after *topology.Summary) result.Result) Answer {
	input, before, after := s.screens(), s.shapeBefore(), s.measure("after", s.denoised())
	return s.show(name, s.denoisedOrigin().run("stats").With("--before").And(flags), job.Inputs{input, before, after}, func() result.Result {
		r := build(before.Value, after.Value)
		if input.Value.Truth != nil {
			return result.Simulated(r, "")
		}
		return r
	})
}
