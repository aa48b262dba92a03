package result

import (
	"fmt"
	"math"
	"slices"

	"github.com/dimer/dimer/engine/centrality"
)

// Ranking lists every protein by its score, and marks the seeds if there are any.
func Ranking(r *centrality.Ranking) Result {
	fields := []Field[centrality.Place]{
		Protein("protein", func(p centrality.Place) string { return r.Names[p.Node] }),
		Number("score", func(p centrality.Place) float64 { return p.Score }),
		Number("rank", func(p centrality.Place) int { return p.Rank }),
	}
	if len(r.Seeds) > 0 {
		fields = append(fields, Text("role", func(p centrality.Place) string {
			if _, seed := slices.BinarySearch(r.Seeds, r.Names[p.Node]); seed {
				return "seed"
			}
			return ""
		}))
	}
	ranking := Result{Title: "Ranked by " + string(r.By), Table: Tabulate(r.Places, fields...), Gauge: bars("score")}
	ranking.Gauge.Label = string(r.By)
	if r.By == centrality.ByWalk {
		ranking.Gauge.Label = "share of the walk's time"
		ranking.Verdict.Text = "from " + Plural(len(r.Seeds), "seed")
		ranking.Notes = []string{fmt.Sprintf("The walk starts from %s and restarts with probability %g.",
			Plural(len(r.Seeds), "seed"), r.Restart)}
		if first := slices.IndexFunc(r.Places, func(p centrality.Place) bool { return p.Score == 0 }); first >= 0 {
			ranking.Notes = append(ranking.Notes, fmt.Sprintf("It never reaches %s, which score 0.", Plural(len(r.Places)-first, "protein")))
		}
	}
	return ranking
}

// Candidates is [Ranking] without the seeds, which would fill its first pages.
func Candidates(r *centrality.Ranking) Result {
	ranking := Ranking(r)
	if role, seeded := ranking.Table.Column("role"); seeded {
		ranking.Table = ranking.Table.where(func(row int) bool { return role.Text(row) == "" })
		ranking.Table.Columns = slices.DeleteFunc(ranking.Table.Columns, func(c Column) bool { return c.Name == role.Name })
		ranking.Title, ranking.Notes = "Candidates", append(ranking.Notes, "The table leaves out the seeds' own rows.")
	}
	return ranking
}

// WithRank returns r with a last column, such as walk_rank, that holds the rank of
// the first protein in each row. Without a ranking or such a protein it returns r.
func WithRank(r Result, ranking *centrality.Ranking) Result {
	proteins := r.Table.Proteins()
	if ranking == nil || len(proteins) == 0 {
		return r
	}
	r.Table = r.Table.With(Column{Name: string(ranking.By) + "_rank", Kind: NumberKind, Number: func(row int) float64 {
		if rank, ok := ranking.Of(proteins[0].Text(row)); ok {
			return float64(rank)
		}
		return math.NaN()
	}})
	return r
}
