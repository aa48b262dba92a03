package study

import (
	"context"
	"slices"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/centrality"
	"github.com/dimer/dimer/engine/cluster"
	"github.com/dimer/dimer/engine/enrich"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/result"
)

// geneSets is the user's own gene sets.
type geneSets struct {
	*datasets.GeneSets
	paths []string
}

// flags returns c with the flags that name the sets.
func (g *geneSets) flags(c command) command {
	if g != nil {
		for _, path := range g.paths {
			c = c.With("--sets", path)
		}
	}
	return c
}

// terms is the gene sets that describe the dataset's proteins: the user's, or
// else GO for human ones, or else nil.
func (s *Study) terms() job.State[*enrich.Background] { return s.termsOf("terms", s.data()) }

func (s *Study) termsOf(name string, data job.State[*source]) job.State[*enrich.Background] {
	own := s.open.sets
	return need(s, name, job.Inputs{data, own}, func(context.Context) (*enrich.Background, error) {
		if own != nil {
			return own.Background(data.Value.Dataset), nil
		}
		return data.Value.GO(), nil
	})
}

const noSets result.Hint = "The embedded gene sets are human. To open your organism's, press o, then shift+tab until it says gene sets."

// Enriched lists the terms that the user's list is rich in.
func (s *Study) Enriched() Answer {
	terms, own := s.termsOf("whole terms", s.proteinsOnly(s.whole())), s.open.own
	if own == nil && s.Ready() {
		return job.Failed[*result.Result](noList)
	}
	from := s.wholeOrigin()
	from.args = slices.Concat(command{"--background"}, from.args)
	repeat := slices.Concat(from.run("enrich"), command{"--proteins"}, s.listArgument(own))
	if repeat = s.open.sets.flags(repeat); s.open.sets == nil {
		repeat = repeat.With("--sets", "go")
	}
	return s.answer("enriched", repeat, job.Inputs{terms, own}, func(context.Context) (result.Result, error) {
		if terms.Value == nil {
			return result.Result{}, noSets
		}
		return result.Enrichment(terms.Value, own.names, 1), nil
	})
}

func (s *Study) modules() job.State[cluster.Clustering] {
	data, terms, seed := s.network(), s.terms(), s.Seed
	return need(s, "modules", job.Inputs{data, terms, seed}, func(ctx context.Context) (cluster.Clustering, error) {
		modules, err := cluster.Modules(ctx, data.Value.Network(), cluster.DefaultResolution, seed)
		if err != nil {
			return modules, err
		}
		return modules.Describe(ctx, terms.Value)
	})
}

func (s *Study) modulesCommand() command {
	return s.open.sets.flags(s.origin().run("cluster").With("--method", cluster.Louvain, "--seed", s.Seed))
}

// Modules lists the modules of the whole network.
func (s *Study) Modules() Answer {
	modules := s.modules()
	return s.show("module list", s.modulesCommand().With("--summary"), job.Inputs{modules}, func() result.Result {
		return result.ClusterSummary(modules.Value)
	})
}

// Module is the members of the module with this number, counted from 1; with 0,
// of the selected protein's. Each form of it has its own name.
func (s *Study) Module(name string, number, nodes int) Answer {
	data, modules, protein := s.network(), s.modules(), s.Protein
	if modules.Ready && (number < 1 || number > len(modules.Value.Clusters)) {
		number = max(modules.Value.Find(protein), 0) + 1
	}
	repeat := s.modulesCommand().With("--number", number, "--nodes", nodes, fullNames).And(s.marking(data))
	return s.show(name, repeat, job.Inputs{data, modules}, func() result.Result {
		return result.WithFullNames(result.ClusterMembers(modules.Value, number-1, protein, nodes), data.Value.directory())
	})
}

// ClusterAround is the selected protein's cluster of nearest neighbours, with its descriptor.
func (s *Study) ClusterAround(nodes int) Answer {
	data, scorer, terms, protein := s.data(), s.scorer(), s.terms().Optional(), s.Protein
	repeat := s.open.sets.flags(s.scored("cluster").With("--method", cluster.Neighbours, "--number", 1, "--nodes", nodes, fullNames)).Names(protein)
	return s.answer("cluster around", repeat, job.Inputs{data, scorer, terms}, func(ctx context.Context) (result.Result, error) {
		if err := data.Value.lacks(protein, scorer.Value.Names); err != nil {
			return result.Result{}, err
		}
		around, err := cluster.Around(ctx, scorer.Value, []string{protein}, cluster.DefaultNearest)
		if err == nil {
			around, err = around.Describe(ctx, terms.Value)
		}
		if err != nil {
			return result.Result{}, err
		}
		return result.WithFullNames(result.ClusterMembers(around, 0, protein, nodes), data.Value.directory()), nil
	})
}

// ranking ranks every protein; a walk starts from the seeds of view 5.
func (s *Study) ranking(by centrality.Measure) job.State[*centrality.Ranking] {
	data, seeds := s.network(), job.State[*list]{}.Optional()
	if by == centrality.ByWalk {
		seeds = s.matchedSeeds()
	}
	return need(s, "rank by "+string(by), job.Inputs{data, seeds}, func(ctx context.Context) (*centrality.Ranking, error) {
		options := centrality.Options{By: by, Restart: centrality.DefaultRestart}
		if seeds.Value != nil {
			options.Seeds = seeds.Value.names
		}
		return centrality.Rank(ctx, data.Value.Network(), options, nil)
	})
}

// Ranking lists every protein by the chosen measure.
func (s *Study) Ranking() Answer {
	data, ranking, seeds := s.network(), s.ranking(s.RankBy), s.SeedsName()
	repeat := s.origin().run("rank").With("--by", s.RankBy)
	if s.RankBy == centrality.ByWalk {
		repeat = repeat.With("--seeds").And(s.listArgument(s.seedList())).With("--candidates")
	}
	return s.show("ranking", repeat.With(fullNames), job.Inputs{data, ranking, seeds}, func() result.Result {
		r := result.Candidates(ranking.Value)
		if ranking.Value.By == centrality.ByWalk {
			r.Title += " near " + seeds
		}
		return result.WithFullNames(r, data.Value.directory())
	})
}
