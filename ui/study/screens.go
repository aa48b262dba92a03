package study

import (
	"context"
	"slices"
	"sort"
	"sync/atomic"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/mcmc"
	"github.com/dimer/dimer/engine/twohybrid"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/result"
)

// screens is real two-hybrid screens, or the reason why a dataset's will not do.
type screens struct {
	input  *datasets.TwoHybrid
	err    error
	origin origin

	labels        command // the flag that gives them to denoise
	labelsAsGiven command // and to a study, which can make them from Co-IP data itself
}

// screenSeed changes with each restart.
func (s *Study) screenSeed() uint64 { return s.Seed + s.restarts }

// screens is the real screens, or else one simulated from the dataset.
func (s *Study) screens() job.State[*datasets.TwoHybrid] {
	data, opened, seed := s.proteinsOnly(s.opened()), s.open.screens, s.screenSeed()
	return need(s, "screens", job.Inputs{data, opened, seed}, func(context.Context) (*datasets.TwoHybrid, error) {
		if opened != nil {
			return opened.input, opened.err
		}
		return datasets.SimulatedTwoHybrid(data.Value.Dataset, seed)
	})
}

// screened returns the line of a subcommand that takes the screens and their labels.
func (s *Study) screened(subcommand string) (c command) {
	if opened := s.open.screens; opened != nil {
		c = slices.Concat(opened.origin.run(subcommand), opened.labels)
	} else if s.Ready() {
		c = s.open.dataset.origin.run(subcommand).With("--simulate")
	}
	return c.With("--seed", s.screenSeed())
}

func (s *Study) denoise() command { return s.screened("denoise").Flag("model", s.ScreenModel, "") }

func (s *Study) screenOptions() twohybrid.Options {
	return twohybrid.Options{Options: mcmc.Options{Seed: s.screenSeed()}}
}

func (s *Study) posterior() job.State[*twohybrid.Posterior] {
	input, name, options, brake := s.screens(), s.ScreenModel, s.screenOptions(), s.brake
	return stream(s, "posterior", job.Inputs{input, name},
		func(ctx context.Context, report func(*twohybrid.Posterior)) (_ *twohybrid.Posterior, err error) {
			model := twohybrid.Default(input.Value.Input, options)
			if name != "" {
				if model, err = twohybrid.ModelNamed(name); err != nil {
					return nil, err
				}
			}
			return model.Fit(ctx, input.Value.Input, options, func(p *twohybrid.Posterior) {
				report(p)
				brake.wait(ctx)
			})
		})
}

// ScreenModelInUse returns the model that was chosen, or else the default for the screens.
func (s *Study) ScreenModelInUse() string {
	if input := s.screens(); s.ScreenModel == "" && input.Ready {
		return twohybrid.Default(input.Value.Input, s.screenOptions()).Name
	}
	return s.ScreenModel
}

// NextScreenModel moves on to the next model that suits the screens.
func (s *Study) NextScreenModel() {
	if input := s.screens(); input.Ready {
		var names []string
		for _, model := range twohybrid.Suitable(input.Value.Input, s.screenOptions()) {
			names = append(names, model.Name)
		}
		s.ScreenModel = Next(names, s.ScreenModelInUse())
		s.brake.release()
	}
}

// Restart runs the chains again from the next seed.
func (s *Study) Restart() {
	s.restarts++
	s.brake.release()
}

// Sampling reports whether the chains have further to go.
func (s *Study) Sampling() bool { return s.posterior().Running }

// Paused reports whether the chains are held.
func (s *Study) Paused() bool { return s.brake.held.Load() != nil }

// TogglePause holds the chains, or lets them go on.
func (s *Study) TogglePause() {
	if s.Paused() {
		s.brake.release()
	} else {
		s.brake.held.Store(new(make(chan struct{})))
	}
}

// brake holds a job between its snapshots, without using the CPU.
type brake struct {
	held atomic.Pointer[chan struct{}] // closed on release
}

func (b *brake) release() {
	if held := b.held.Swap(nil); held != nil {
		close(*held)
	}
}

func (b *brake) wait(ctx context.Context) {
	if held := b.held.Load(); held != nil {
		select {
		case <-*held:
		case <-ctx.Done():
		}
	}
}

// inferred returns one result of the posterior, which the flags ask a command for.
func (s *Study) inferred(name string, flags command, inputs job.Inputs, build func(*twohybrid.Posterior) (result.Result, error)) Answer {
	posterior, paused := s.posterior(), s.Paused()
	return s.answer(name, slices.Concat(s.denoise(), flags), append(inputs, posterior, paused), func(context.Context) (result.Result, error) {
		r, err := build(posterior.Value)
		if paused && !posterior.Value.Done {
			r.Verdict = result.Verdict{Text: "paused, not converged", Tone: result.Caution}
		}
		return r, err
	})
}

// Trace shows the chains of the named parameter, or else of the first.
func (s *Study) Trace(parameter string) Answer {
	place := func(p *twohybrid.Posterior) int {
		return max(slices.IndexFunc(p.Parameters, func(p mcmc.Parameter) bool { return p.Name == parameter }), 0)
	}
	if p := s.posterior().Value; p != nil && len(p.Parameters) > 0 {
		parameter = p.Parameters[place(p)].Name
	}
	return s.inferred("trace", command{"--trace"}.With(parameter), nil, func(p *twohybrid.Posterior) (result.Result, error) {
		if p.Draws == nil {
			return result.Result{}, result.Hint(p.Model.Name + " is fitted without sampling, so it has no chains. Press m in view 3 for another model.")
		}
		return result.Trace(p, place(p)), nil
	})
}

// Parameters lists the model's parameters with their diagnostics.
func (s *Study) Parameters() Answer {
	return s.inferred("parameters", command{"--parameters", "-"}, nil, func(p *twohybrid.Posterior) (result.Result, error) {
		return result.Parameters(p), nil
	})
}

// narrowing returns the user's list while the views are narrowed to it.
func (s *Study) narrowing() *list {
	if s.Narrowed {
		return s.open.own
	}
	return nil
}

// keep returns r with the rows that name one of the list. A nil list keeps all.
func (l *list) keep(r result.Result) result.Result {
	if l == nil {
		return r
	}
	return result.Among(r, l.names)
}

// only returns the flag that narrows a command in the same way.
func (s *Study) only() command {
	if s.Narrowed {
		return command{"--only"}.And(s.open.own.resolved().argument())
	}
	return nil
}

// Pairs lists the reported pairs, most probable first.
func (s *Study) Pairs() Answer {
	only := s.narrowing()
	return s.inferred("pairs", s.only(), job.Inputs{only}, func(p *twohybrid.Posterior) (result.Result, error) {
		return only.keep(result.RankedPairs(p)), nil
	})
}

// PairsOfSelected lists the reported pairs of the selected protein.
func (s *Study) PairsOfSelected() Answer {
	pairs, protein := s.Pairs(), s.Protein
	return s.show("pairs of selected", s.denoise().And(s.only()).With("--around", protein), job.Inputs{pairs}, func() result.Result {
		return result.PairsOf(*pairs.Value, protein)
	})
}

// Promiscuous lists the proteins by how probably they are promiscuous, and plots that against degree.
func (s *Study) Promiscuous() Answer {
	only := s.narrowing()
	return s.inferred("promiscuous", s.only().With("--proteins", "-"), job.Inputs{only}, func(p *twohybrid.Posterior) (result.Result, error) {
		if len(p.Suspects) == 0 {
			return result.Result{}, result.Hint(p.Model.Name + " does not model promiscuous proteins. Press m for another model.")
		}
		r := only.keep(result.Promiscuous(p))
		if !p.Done || !p.Converged {
			return r, nil
		}
		probability, _ := r.Table.Column("probability")
		likely := sort.Search(r.Table.Rows, func(row int) bool { return probability.Number(row) < result.Likely })
		r.Verdict = result.Verdict{Text: result.Plural(likely, "likely self-activator")}
		if p.Model.Labels == twohybrid.IgnoresLabels {
			r.Verdict = result.Verdict{Text: result.Plural(likely, "suspect") + ", true hubs included", Tone: result.Caution}
		}
		return r, nil
	})
}

// Recovered sets what was found in a simulated screen against what was planted.
func (s *Study) Recovered() Answer {
	return s.inferred("recovered", command{"--recovered", "-"}, nil, func(p *twohybrid.Posterior) (result.Result, error) {
		if p.Input.Truth == nil {
			return result.Result{}, result.Hint("Only a simulated screen has a known truth to compare with, and these are real.")
		}
		return result.Recovery(p), nil
	})
}

// Evaluation cross-validates every model that suits the screens.
func (s *Study) Evaluation() Answer {
	input, options := s.screens(), s.screenOptions()
	evaluation := stream(s, "evaluation", job.Inputs{input}, func(ctx context.Context, report func(*twohybrid.Evaluation)) (*twohybrid.Evaluation, error) {
		in := input.Value.Input
		if in.Labels == nil {
			return nil, result.Hint("ROC curves need labels. Press o, then shift+tab until it says labels or Co-IP.")
		}
		return twohybrid.Evaluate(ctx, in, twohybrid.Suitable(in, options), twohybrid.Trial{Options: options}, report)
	})
	return s.show("roc", s.screened("evaluate"), job.Inputs{evaluation}, func() result.Result { return result.Evaluation(evaluation.Value) })
}
