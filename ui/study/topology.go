package study

import (
	"context"
	"slices"

	"github.com/dimer/dimer/engine/evolve"
	"github.com/dimer/dimer/engine/topology"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/result"
)

func (s *Study) measure(name string, data job.State[*source]) job.State[*topology.Summary] {
	return need(s, name, job.Inputs{data}, func(ctx context.Context) (*topology.Summary, error) {
		return topology.Measure(ctx, data.Value.Network().Graph, topology.Options{})
	})
}

func (s *Study) shape() job.State[*topology.Summary] { return s.measure("shape", s.network()) }

// ensemble is networks of the data's size from the model: first a preview, then exact runs.
func (s *Study) ensemble() job.State[*evolve.Ensemble] {
	data, model, simulator := s.network(), s.Model, s.simulator
	options := evolve.EnsembleOptions{Seed: s.Seed, Preview: true, Measure: topology.Options{Sources: topology.PreviewSources}}
	return stream(s, "ensemble", job.Inputs{data, model}, func(ctx context.Context, report func(*evolve.Ensemble)) (*evolve.Ensemble, error) {
		return simulator.Ensemble(ctx, evolve.SizeOf(data.Value.Network().Graph), model, options, report)
	})
}

// modelFlags returns c with the flags that give the model's values.
func (s *Study) modelFlags(c command) command {
	c = c.With("--alpha", s.Model.Alpha).Flag("similarity", s.Model.Similarity, evolve.Product).With("--seed", s.Seed)
	for _, p := range s.Model.Parameters()[1:] {
		c = c.With("--param", p.Name+"="+result.FormatNumber(s.Model.Value(p), 15))
	}
	return c
}

// againstModel returns a result of the data and the model. The data shows alone
// until there is a first model curve; after that the old curve stays until the next.
func (s *Study) againstModel(name string, flags command, inputs job.Inputs, build func(*topology.Summary, *evolve.Ensemble) result.Result) Answer {
	shape, ensemble := s.shape(), s.ensemble()
	failure := ensemble.Err
	if ensemble.Value == nil || failure != nil {
		ensemble = ensemble.Optional()
	}
	repeat := s.modelFlags(slices.Concat(s.origin().run("stats"), flags).With("--model", s.Model.Kind))
	return s.show(name, repeat, append(inputs, shape, ensemble, failure != nil), func() result.Result {
		r := build(shape.Value, ensemble.Value)
		if failure != nil {
			r.Verdict = result.Verdict{Text: "no model of this size", Tone: result.Caution}
			r.Notes = append(r.Notes, "The model cannot be drawn: "+failure.Error()+".")
		}
		return r
	})
}

// Curve is one curve of the data against the model, with the selected protein's degree marked.
func (s *Study) Curve(kind topology.Kind) Answer {
	data, protein, before := s.network(), s.Protein, whileCarried(s, s.shapeBefore)
	flags := command{"--curve", string(kind)}.Switch("before", s.comparing())
	if kind == topology.Degree {
		flags = flags.And(s.marking(data))
	}
	return s.againstModel("curve "+string(kind), flags, job.Inputs{data, before}, func(shape *topology.Summary, e *evolve.Ensemble) result.Result {
		r := result.MarkDegree(result.ModelCurve(kind, shape, before.Value, e), data.Value.Network(), protein)
		if e != nil && (e.Preview || kind == topology.Degree || kind == topology.ClusterNodes) {
			r.Title += " · " + result.EnsembleRuns(e)
		}
		return r
	})
}

// marking returns the flag that marks the selected protein in a figure, if the network has it.
func (s *Study) marking(data job.State[*source]) command {
	if data.Ready && data.Value.lacks(s.Protein, data.Value.names()) == nil {
		return command{"--protein"}.With(s.Protein)
	}
	return nil
}

// LargestCluster is the largest cluster of the data beside the model's.
func (s *Study) LargestCluster() Answer {
	return s.againstModel("largest cluster", nil, nil, func(shape *topology.Summary, e *evolve.Ensemble) result.Result {
		r := result.LargestCluster(shape, e)
		if e != nil {
			r.Title += " · " + result.EnsembleRuns(e)
		}
		return r
	})
}

// Statistics lists every statistic of the data.
func (s *Study) Statistics() Answer {
	shape, before := s.shape(), whileCarried(s, s.shapeBefore)
	return s.show("statistics", s.origin().run("stats").Switch("before", s.comparing()), job.Inputs{shape, before}, func() result.Result {
		if before.Value != nil {
			return result.Retitled(result.BeforeAndAfter(before.Value, shape.Value), "Statistics")
		}
		return result.Statistics(shape.Value)
	})
}

// DataDrawing draws the whole network.
func (s *Study) DataDrawing() Answer {
	data := s.network()
	return s.show("data drawing", s.origin().run("convert"), job.Inputs{data}, func() result.Result {
		r := result.Drawn(result.Pairs(data.Value.Dataset))
		r.Title = "Data"
		return r
	})
}

// ModelDrawing draws one network of the model.
func (s *Study) ModelDrawing() Answer {
	ensemble := s.ensemble()
	if !ensemble.Ready { // but keep the old drawing
		return s.show("model drawing", nil, job.Inputs{ensemble}, nil)
	}
	e := ensemble.Value
	repeat := command{result.GenerateCommand(e.Size, e.Model)}.With("--seed", s.Seed)
	return s.show("model drawing", repeat, job.Inputs{e.Sample}, func() result.Result {
		r := result.Drawn(result.Generated(e.Sample, e.Size, e.Model))
		if e.Preview {
			r.Verdict.Text = "preview, " + r.Verdict.Text
		}
		return r
	})
}

// NextModel switches between the published model and the extended one, at the same α.
func (s *Study) NextModel() {
	next := evolve.NewModel(Next([]evolve.Kind{evolve.Depletion, evolve.Extended}, s.Model.Kind))
	next.Alpha = s.Model.Alpha
	s.Model = next
}
