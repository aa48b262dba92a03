package study

import (
	"context"
	"math"

	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/engine/centrality"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/result"
)

// taStep is one key's change of Ta, and the lowest Ta that keys reach.
const taStep = 0.005

func (s *Study) seeds() job.State[*affinity.Seeds] {
	scorer, matched, lowest := s.scorer(), s.matchedSeeds(), min(s.Ta, taStep)
	return need(s, "seeds", job.Inputs{scorer, matched, lowest}, func(ctx context.Context) (*affinity.Seeds, error) {
		return scorer.Value.Seeds(ctx, matched.Value.names, lowest)
	})
}

func (s *Study) closers() job.State[*affinity.Closers] {
	seeds, ta, tc := s.seeds(), s.Ta, s.Tc
	return need(s, "closers", job.Inputs{seeds, ta, tc}, func(ctx context.Context) (*affinity.Closers, error) {
		return seeds.Value.Closers(ctx, ta, tc)
	})
}

// StepTa moves Ta up or down.
func (s *Study) StepTa(by int) { s.Ta = max(math.Round(s.Ta/taStep)+float64(by), 1) / (1 / taStep) }

// TcInUse returns the Tc that was set, or else the one last chosen from the data.
func (s *Study) TcInUse() int {
	if last := s.closers().Value; s.Tc == affinity.ChooseTc && last != nil {
		return last.Tc
	} else if s.Tc == affinity.ChooseTc {
		return affinity.PaperTc
	}
	return s.Tc
}

// StepTc moves Tc up or down, which ends its being chosen from the data.
func (s *Study) StepTc(by int) { s.Tc = max(s.TcInUse()+by, 1) }

func (s *Study) capsCommand() command {
	return s.scored("caps").And(s.seedFlags())
}

func (s *Study) seedFlags() command {
	return s.closerFlags(command{"--seeds"}.And(s.listArgument(s.seedList())))
}

func (s *Study) closerFlags(c command) command {
	return c.Flag("ta", s.Ta, affinity.PaperTa).Flag("tc", s.Tc, affinity.ChooseTc)
}

// CAPs lists the seeds' closers and then the seeds, with each one's rank by the random walk.
func (s *Study) CAPs() Answer {
	data, matched, closers, walk := s.data(), s.matchedSeeds(), s.closers(), s.ranking(centrality.ByWalk).Optional()
	outsider := ""
	if closers.Ready && s.Chosen() {
		if _, member := closers.Value.Member(s.Protein); !member {
			outsider = " · " + s.Protein + " is not one"
		}
	}
	return s.show("caps", s.capsCommand().With(fullNames), job.Inputs{data, matched, closers, walk, outsider}, func() result.Result {
		r := result.WithRank(result.CAPs(closers.Value, matched.Value.missing), walk.Value)
		r.Title, r.Drawing = r.Title+outsider, result.CAPNeighbourhood(closers.Value, "", figureNodes).Drawing
		return result.WithFullNames(r, data.Value.directory())
	})
}

// CAPNeighbourhood draws a seed or a closer among those that it is linked to.
func (s *Study) CAPNeighbourhood(protein string, nodes int) Answer {
	closers, repeat := s.closers(), s.capsCommand().With("--nodes", nodes).Flag("around", protein, "")
	return s.show("cap neighbourhood", repeat, job.Inputs{closers}, func() result.Result {
		return result.CAPNeighbourhood(closers.Value, protein, nodes)
	})
}

// CAPLinks lists every link of a seed.
func (s *Study) CAPLinks() Answer {
	closers := s.closers()
	return s.show("cap links", s.capsCommand().With("--links", "-"), job.Inputs{closers}, func() result.Result {
		return result.CAPLinks(closers.Value)
	})
}

// ClosersByTc sets the number of closers against chance at each Tc.
func (s *Study) ClosersByTc() Answer {
	closers := s.closers()
	return s.show("closers by tc", s.capsCommand().With("--histogram", "tc"), job.Inputs{closers}, func() result.Result {
		return result.ClosersByTc(closers.Value)
	})
}

// CAPHistogram counts the seeds' affinities, with Ta marked.
func (s *Study) CAPHistogram() Answer {
	seeds, ta := s.seeds(), s.Ta
	return s.show("cap histogram", s.capsCommand().With("--histogram", "affinity"), job.Inputs{seeds}, func() result.Result {
		return result.CAPHistogram(seeds.Value, ta)
	})
}
