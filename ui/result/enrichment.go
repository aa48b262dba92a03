package result

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dimer/dimer/engine/enrich"
)

// enrichedQ is the q up to which a verdict calls a term enriched.
const enrichedQ = 0.05

// Enrichment lists the sets that overlap some proteins, up to a q of maxQ.
func Enrichment(background *enrich.Background, proteins []string, maxQ float64) Result {
	hits := background.Enrich(proteins)
	upTo := func(q float64) int {
		if n := slices.IndexFunc(hits, func(h enrich.Hit) bool { return h.Q > q }); n >= 0 {
			return n
		}
		return len(hits)
	}
	verdict := Verdict{"nothing enriched", Caution}
	if n := upTo(enrichedQ); n > 0 {
		verdict = Verdict{fmt.Sprintf("%s at q ≤ %g", Plural(n, "set"), enrichedQ), Good}
	}
	inSets := len(slices.DeleteFunc(slices.Clone(proteins), func(name string) bool { return !background.Has(name) }))
	return Result{
		Title:   "Enriched terms",
		Verdict: verdict,
		Gauge: &Gauge{
			Label: "−log10 q", Shape: Bars, Marks: []Mark{{fmt.Sprint("q = ", enrichedQ), -math.Log10(enrichedQ)}},
			Omit: []string{"p", "expected", "proteins"},
			Read: func(t Table, row int) Reading {
				return spread(-math.Log10(max(t.number("q", row), math.SmallestNonzeroFloat64)), 0)
			},
		},
		Notes: []string{fmt.Sprintf("Tested %s against %s, in a background of %s: %s.",
			Plural(inSets, "protein"), Plural(background.Tests(), "set"), Count(background.Size()), verdict.Text)},
		Table: Tabulate(hits[:upTo(maxQ)],
			Text("set", func(h enrich.Hit) string { return h.ID }),
			Text("name", func(h enrich.Hit) string { return h.Name }),
			Number("members", func(h enrich.Hit) int { return h.Members }),
			Number("size", func(h enrich.Hit) int { return h.Size }),
			Number("p", func(h enrich.Hit) float64 { return h.P }),
			Number("q", func(h enrich.Hit) float64 { return h.Q }),
			Number("expected", func(h enrich.Hit) float64 { return h.Expected }),
			Text("proteins", func(h enrich.Hit) string { return strings.Join(background.Shared(h, proteins), " ") })),
	}
}
