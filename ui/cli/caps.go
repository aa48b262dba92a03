package cli

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/engine/centrality"
	"github.com/dimer/dimer/engine/network"
	"github.com/dimer/dimer/ui/result"
)

// capsFlags are the flags of caps.
type capsFlags struct {
	affinityFlags
	seedFlags
	links, around, histogram string
	most                     int
}

// seedFlags say whose closers to find.
type seedFlags struct {
	seeds string
	ta    float64
	tc    int
}

func (a *app) capsCommand() *cobra.Command {
	var f capsFlags
	cmd := &cobra.Command{
		Use:   "caps DATASET",
		Short: "Find the proteins close to cancer proteins, or to your own list",
		Long: `Find the closers (CAPCs) of a list of seeds (CAPs): the other proteins with an
affinity above Ta to at least Tc seeds.

Any list of hubs has many closers, so the seeds are set against all random lists
with as many proteins in each band of degree. The number of closers expected by
chance goes to standard error. Without --tc, Tc is raised from 4 until chance
explains at most a fifth of them.

The seeds are paper-caps, cancer, or a file of symbols, old symbols, or UniProt,
Ensembl or Entrez ids, in any case, on lines or between commas. Every name that
is not found, or is below --min-frequency, is reported.

Columns, the closers by p and then the seeds:
  protein
  role         CAP or CAPC
  seeds_near   its links to seeds: the affinities above Ta
  links        those and, for a seed, its links to closers
  p            the share of the random lists that have as many near it
  q            Benjamini-Hochberg, over all proteins but the seeds
  expected     the mean of seeds_near over the random lists
  walk_rank    its rank by a random walk from the seeds, as in dimer rank; not for words

--links writes a, b, affinity: every pair above Ta but those of two closers.
-o FILE.graphml, .cx2 or .sif writes them with the columns as one network.

Columns with --histogram:
  affinity     low, high, count: pairs of a seed and any other protein
  tc           tc, closers, expected: the closers at each Tc, and by chance`,
		Example: `  dimer caps human | head
  dimer caps human --seeds cancer --links links.tsv --plot closers.svg
  dimer caps human --tc 4 --around BRCA1 --plot brca1.svg
  echo 'mlh1, msh2, msh6, pms2, exo1' | dimer caps human --seeds -`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			if f.around != "" && f.histogram != "" {
				return usagef("give --around or --histogram, not both")
			}
			if err := cmp.Or(checkClosers(cmd, f.ta, f.tc), checkDrawn(f.most)); err != nil {
				return err
			}
			return a.caps(cmd, args[0], &f)
		},
	}
	flags := cmd.Flags()
	flags.StringVar(&f.seeds, "seeds", "paper-caps", "take the seeds from `FILE`, or the list paper-caps or cancer")
	closerFlags(cmd, &f.ta, &f.tc)
	furtherFile(cmd, &f.links, "links", "write the links to `FILE`")
	flags.StringVar(&f.around, "around", "", "print and draw instead the links of the CAP or CAPC `NAME`")
	choiceFlag(cmd, &f.histogram, "histogram", "print and draw a histogram instead", "affinity", "tc")
	f.registerWithMeasure(cmd)
	nodesFlag(cmd, &f.most, usualNodes)
	return cmd
}

func closerFlags(cmd *cobra.Command, ta *float64, tc *int) {
	cmd.Flags().Float64Var(ta, "ta", affinity.PaperTa, "link proteins whose affinity is above `X`")
	cmd.Flags().IntVar(tc, "tc", affinity.ChooseTc, "a closer has at least `N` seeds near (default chosen from the data)")
}

func checkClosers(cmd *cobra.Command, ta float64, tc int) error {
	switch {
	case !finiteFromZero(ta):
		return usagef("--ta must be a number from 0 up")
	case cmd.Flags().Changed("tc") && tc < 1:
		return usagef("--tc must be at least 1")
	}
	return nil
}

func (a *app) caps(cmd *cobra.Command, dataset string, f *capsFlags) error {
	ctx := cmd.Context()
	scored, err := a.openScored(ctx, dataset, &f.affinityFlags)
	if err != nil {
		return err
	}
	closers, names, missing, err := a.closers(ctx, scored, f.seedFlags)
	if err != nil {
		return err
	}

	r := result.CAPs(closers, missing)
	notes := r.Notes
	switch {
	case f.histogram == "affinity":
		r = result.CAPHistogram(closers.Seeds, f.ta)
	case f.histogram == "tc":
		r = result.ClosersByTc(closers)
	case f.around != "":
		name, err := scored.findOne(f.around)
		if err != nil {
			return err
		}
		if _, ok := closers.Member(name); !ok {
			return fmt.Errorf("%s is neither a CAP nor a CAPC at Ta %g and Tc %d", name, closers.Ta, closers.Tc)
		}
		r = result.CAPNeighbourhood(closers, name, f.most)
	default:
		if r, err = withWalkRank(ctx, r, scored.data.Network(), names); err != nil {
			return err
		}
		if a.output.draws() {
			r.Drawing = result.CAPNeighbourhood(closers, "", f.most).Drawing
		}
	}
	r.Notes = notes
	if err := a.save(ctx, f.links, result.CAPLinks(closers)); err != nil {
		return err
	}
	return a.emit(ctx, r)
}

// closers reads the seeds and finds their closers. It also returns the list's names that the dataset has, and lacks.
func (a *app) closers(ctx context.Context, scored scoredDataset, f seedFlags) (_ *affinity.Closers, names, missing []string, err error) {
	list, err := a.readList(ctx, f.seeds)
	if err != nil {
		return nil, nil, nil, err
	}
	if names, missing, err = findListed(scored.data, scored.findAll, list); err != nil {
		return nil, nil, nil, fmt.Errorf("--seeds %s: %w", f.seeds, err)
	}
	seeds, err := scored.scorer.Seeds(ctx, names, f.ta)
	if err != nil {
		return nil, nil, nil, err
	}
	closers, err := seeds.Closers(ctx, f.ta, f.tc)
	return closers, names, missing, err
}

// withWalkRank adds the column walk_rank, unless no seed has a partner to walk to.
func withWalkRank(ctx context.Context, r result.Result, net *network.Network, seeds []string) (result.Result, error) {
	if !slices.ContainsFunc(seeds, func(seed string) bool { _, linked := net.Names.Index(seed); return linked }) {
		return r, nil
	}
	walk, err := centrality.Rank(ctx, net, centrality.Options{By: centrality.ByWalk, Seeds: seeds, Restart: centrality.DefaultRestart}, nil)
	return result.WithRank(r, walk), err
}
