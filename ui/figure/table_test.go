package figure

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/recorder"

	"github.com/dimer/dimer/ui/result"
)

// scored is a table of the proteins P0, P1 and so on, with bars for their scores.
func scored(scores ...float64) result.Result {
	return result.Result{
		Title: "Scores",
		Table: result.Tabulate(result.Table{Rows: len(scores)}.First(len(scores)),
			result.Protein("protein", func(row int) string { return fmt.Sprint("P", row) }),
			result.Number("score", func(row int) float64 { return scores[row] })),
		Gauge: &result.Gauge{Label: "gauged", Shape: result.Bars, Read: func(t result.Table, row int) result.Reading {
			x := t.Columns[1].Number(row)
			return result.Reading{Value: x, Low: x - 1, High: x}
		}},
	}
}

func TestTableSaysWhichRowsItShows(t *testing.T) {
	for _, c := range []struct {
		rows, asked, shown int
		remark             string
	}{{0, 0, 0, "No rows"}, {50, 0, 50, "gauged"}, {51, 0, 25, "The first 25 of 51 rows."}, {1200, 70, 70, "The first 70 of 1,200 rows."}} {
		r := scored(make([]float64, c.rows)...)
		r.FigureRows = c.asked
		if got := words(t, r); strings.Count(got, "|P") != c.shown || !strings.Contains(got, c.remark) {
			t.Errorf("%+v: %s", c, got)
		}
	}
}

func TestPictureGivesWayToTheTableOnlyWhenAsked(t *testing.T) {
	r := scored(1, 2)
	r.Sketch = func(t result.Table) *result.Drawing { return scattered(t.Rows, 1) }
	if got := words(t, r); !strings.Contains(got, "GENE1") || strings.Contains(got, "gauged") {
		t.Errorf("the picture holds %s", got)
	}
	r.AsTable = true
	if got := words(t, r); strings.Contains(got, "GENE1") || !strings.Contains(got, "gauged") {
		t.Errorf("the table holds %s", got)
	}
}

func TestBarsAreAsLongAsTheirValues(t *testing.T) {
	r, page := scored(8, 2, math.NaN(), 4), &recorder.Canvas{}
	newGauge(r.Gauge, r.Table, 4).draw(draw.NewCanvas(page, 212, 50), []vg.Length{40, 30, 20, 10})
	var lengths []vg.Length
	for _, action := range page.Actions {
		if bar, ok := action.(*recorder.Fill); ok {
			lengths = append(lengths, bar.Path[2].Pos.X-bar.Path[0].Pos.X)
		}
	}
	if want := []vg.Length{200, 50, 100}; !slices.Equal(lengths, want) {
		t.Errorf("bars of %v, want %v", lengths, want)
	}
}

func TestNumbersAreSetAsInPrint(t *testing.T) {
	for want, numbers := range map[string][]float64{
		"12,500|3|":          {12500, 3, math.NaN()},
		"1.5|−0.8|2.0":       {1.5, -0.8, 2},
		"3.291|−0.021":       {3.2912, -0.0207},
		"0.00197|0.00057":    {0.001971, 0.000573},
		"0.25|3.1×10⁻¹²|0":   {0.25, 3.14e-12, 0},
		"9,092|0.354|−4,000": {9092.4, 0.3541, -4000},
	} {
		table := scored(numbers...).Table
		if got := strings.Join(numerals(table.Columns[1], table.First(table.Rows)), "|"); got != want {
			t.Errorf("%v: %q, want %q", numbers, got, want)
		}
	}
}

func TestAnyTableFitsItsFigure(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	awkward := []float64{0, 1, -1, 0.5, 1e-300, 1e15, 1e308, math.NaN(), math.Inf(1)}
	texts := []string{"", "x", "</text>\x1b[31m\xff", strings.Repeat("word ", 60), strings.Repeat("W", 300)}
	for range 100 {
		r := scored(awkward[rng.IntN(len(awkward))], awkward[rng.IntN(len(awkward))])
		r.Gauge.Shape = []result.Shape{result.Bars, result.Points}[rng.IntN(2)]
		for range rng.IntN(14) {
			text := texts[rng.IntN(len(texts))]
			r.Table = r.Table.With(result.Column{Name: texts[rng.IntN(len(texts))], Text: func(int) string { return text }})
		}
		all := setColumns(r.Table, 2)
		columns, left := fitted(all, 400)
		if span(columns) > 400 || len(columns)+len(left) != len(all) {
			t.Fatalf("%d of %d columns take %v, and %d are left out", len(columns), len(all), span(columns), len(left))
		}
		if got := words(t, r); strings.Contains(got, "\x1b") {
			t.Fatalf("text %q", got)
		}
	}
}
