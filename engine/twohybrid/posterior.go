package twohybrid

import (
	"cmp"
	"context"
	"math"
	"math/rand/v2"
	"slices"

	"gonum.org/v1/gonum/floats"

	"github.com/dimer/dimer/engine/mcmc"
	"github.com/dimer/dimer/engine/network"
)

// Posterior is what a model makes of an input, or an immutable snapshot on the way there.
type Posterior struct {
	Input Input
	Model Model

	Probability []float64        // that each of Input.Pairs truly interacts
	Suspects    []Suspect        // by experiment and protein; empty if the model has no promiscuity
	Parameters  []mcmc.Parameter // without traces if they were not sampled
	Draws       *mcmc.Draws      // nil if nothing was sampled

	Converged bool
	Done      bool
	Warnings  []string
}

// Suspect is a protein in a noisy experiment, and the probability that it is
// self-activating or promiscuous there.
type Suspect struct {
	Experiment  int
	Protein     network.Node
	Probability float64
}

// Promiscuity returns the probability of a suspect, if there is one.
func (p *Posterior) Promiscuity(protein network.Node, experiment int) (float64, bool) {
	i, found := slices.BinarySearchFunc(p.Suspects, Suspect{Experiment: experiment, Protein: protein}, func(a, b Suspect) int {
		return cmp.Or(cmp.Compare(a.Experiment, b.Experiment), cmp.Compare(a.Protein, b.Protein))
	})
	if !found {
		return 0, false
	}
	return p.Suspects[i].Probability, true
}

// Ranked returns the places of the pairs, most probable first.
func (p *Posterior) Ranked() []int {
	order := make([]int, len(p.Probability))
	for i := range order {
		order[i] = i
	}
	slices.SortFunc(order, func(i, j int) int { return cmp.Or(cmp.Compare(p.Probability[j], p.Probability[i]), i-j) })
	return order
}

// Interactions returns the pairs whose probability is at least cut, each of
// weight 1 and with its probability as its score.
func (p *Posterior) Interactions(cut float64) *network.Interactions {
	kept := &network.Interactions{Evidence: []network.Evidence{{}, network.Denoised(p.Input.Truth != nil)}}
	place := map[network.Node]network.Node{}
	node := func(v network.Node) network.Node {
		if _, seen := place[v]; !seen {
			name := p.Input.Proteins[v]
			place[v], kept.Proteins = network.Node(len(place)), append(kept.Proteins, network.Protein{ID: name, Name: name})
		}
		return place[v]
	}
	for i, pair := range p.Input.Pairs {
		if probability := p.Probability[i]; probability >= cut {
			kept.Pairs = append(kept.Pairs, network.Pair{A: node(pair.A), B: node(pair.B), Weight: 1, Score: float32(probability), Evidence: 1})
		}
	}
	kept.Sort()
	return kept
}

// forecast holds probabilities, or sums of them: for each pair, and for each
// site, which is a protein in a noisy experiment.
type forecast struct{ pairs, sites []float64 }

func (p *problem) newForecast() forecast {
	return forecast{make([]float64, len(p.Pairs)), make([]float64, len(p.noisy)*len(p.Proteins))}
}

// site numbers protein v in the noisy experiment at slot.
func (p *problem) site(slot int, v network.Node) int { return slot*len(p.Proteins) + int(v) }

// suspicion tells whether a model can call protein v promiscuous in experiment e.
type suspicion func(e *Experiment, v network.Node) bool

func anyReported(e *Experiment, v network.Node) bool { return e.Degree[v] > 0 }
func anyBait(e *Experiment, v network.Node) bool     { return e.AsBait[v] > 0 }
func nobody(*Experiment, network.Node) bool          { return false }

// posterior returns a finished posterior without parameters.
func (p *problem) posterior(f forecast, suspected suspicion) *Posterior {
	post := &Posterior{Input: p.Input, Model: p.model, Probability: f.pairs, Converged: true, Done: true, Warnings: slices.Clip(p.warnings)}
	post.Suspects = make([]Suspect, 0, len(f.sites))
	for slot, e := range p.noisy {
		for v := range network.Node(len(p.Proteins)) {
			if suspected(&p.Experiments[e], v) {
				post.Suspects = append(post.Suspects, Suspect{e, v, f.sites[p.site(slot, v)]})
			}
		}
	}
	return post
}

// estimates returns parameters that were not sampled.
func (ps *parameters) estimates(values []float64) []mcmc.Parameter {
	var estimates []mcmc.Parameter
	for at, value := range values {
		if name := ps.names[at]; name != "" {
			estimates = append(estimates, mcmc.Parameter{Name: name, Summary: mcmc.Exact(value, math.NaN())})
		}
	}
	return estimates
}

// sampler is one chain of a model.
type sampler interface {
	mcmc.Chain
	// predict adds to sum the probabilities given the chain's present state.
	predict(sum forecast)
}

// plan is how to sample one model.
type plan struct {
	names        []string
	suspected    suspicion
	start        func(*rand.Rand) sampler
	predictEvery int // sweeps; a prediction can cost as much as several
}

// plentyOfTerms is the number of predictions, over all chains, past which each adds little.
const plentyOfTerms = 1000

// averager is a chain that keeps the sum of its predictions.
type averager struct {
	sampler
	sum           forecast
	every, plenty int // sweeps between predictions; its share of [plentyOfTerms]
	sweeps, terms int
	warming       bool
}

func (a *averager) Sweep(ctx context.Context, warming bool, values []float64) {
	a.sampler.Sweep(ctx, warming, values)
	// Warm-up predictions are only for show, so they are few and never summed.
	if warming && a.sweeps&(a.sweeps-1) == 0 || !warming && a.warming {
		clear(a.sum.pairs)
		clear(a.sum.sites)
		a.terms = 0
	}
	// Once there are plenty of predictions they grow rarer.
	if a.terms == 0 || !warming && a.sweeps%(a.every*(1+a.terms/a.plenty)) == 0 {
		a.predict(a.sum)
		a.terms++
	}
	a.sweeps, a.warming = a.sweeps+1, warming
}

// sample runs the chains of a plan, and averages their predictions.
func (p *problem) sample(ctx context.Context, plan plan) (*Posterior, error) {
	var chains []*averager
	summarise := func(draws *mcmc.Draws) *Posterior {
		mean, terms := p.newForecast(), 0.0
		for _, chain := range chains {
			floats.Add(mean.pairs, chain.sum.pairs)
			floats.Add(mean.sites, chain.sum.sites)
			terms += float64(chain.terms)
		}
		for _, sums := range [][]float64{mean.pairs, mean.sites} {
			for i, sum := range sums {
				sums[i] = min(sum/terms, 1)
			}
		}
		post := p.posterior(mean, plan.suspected)
		post.Parameters, post.Draws, post.Converged, post.Done = draws.Parameters, draws, draws.Converged, draws.Done
		return post
	}
	var report func(*mcmc.Draws)
	if p.report != nil {
		report = func(draws *mcmc.Draws) { p.report(summarise(draws)) }
	}
	plenty := max(plentyOfTerms/cmp.Or(p.Chains, mcmc.DefaultChains), 1)
	draws, err := mcmc.Run(ctx, plan.names, func(rng *rand.Rand) mcmc.Chain {
		chains = append(chains, &averager{sampler: plan.start(rng), every: plan.predictEvery, plenty: plenty, sum: p.newForecast()})
		return chains[len(chains)-1]
	}, p.Options.Options, report)
	if err != nil {
		return nil, err
	}
	return summarise(draws), nil
}
