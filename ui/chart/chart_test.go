package chart

import (
	"fmt"
	"image"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/charmbracelet/lipgloss"

	"github.com/dimer/dimer/ui/axis"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/theme"
)

func colourless() *theme.Theme { return theme.New(lipgloss.NewRenderer(io.Discard)) }

func TestTicksAreRound(t *testing.T) {
	for _, test := range []struct {
		log       bool
		low, high float64
		wanted    int
		want      string
	}{
		{false, 0, 1, 6, "0 0.2 0.4 0.6 0.8 1"},
		{false, -0.33, 0.41, 4, "-0.2 0 0.2 0.4"},
		{false, 1, 2400, 4, "500 1k 1.5k 2k"},
		{true, 1, 12000, 5, "1 10 100 1k 10k"},
		{true, 1, 12000, 3, "1 100 10k"},
		{true, 2, 30, 5, "2 5 10 20"},
		{true, 0.00001, 0.01, 4, "1e-5 1e-4 0.001 0.01"},
		{true, 2.1, 2.9, 4, "2.2 2.4 2.6 2.8"},
	} {
		s := axis.New(test.log)
		s.Include(test.low)
		s.Include(test.high)
		var labels []string
		for _, tick := range s.Ticks(test.wanted) {
			labels = append(labels, tickLabel(tick))
		}
		if got := strings.Join(labels, " "); got != test.want {
			t.Errorf("%+v: got %q", test, got)
		}
	}
}

func TestBarsHaveTheirHeights(t *testing.T) {
	plot := result.Plot{
		X: result.Axis{Label: "x"}, Y: result.Axis{Label: "count"},
		Series: []result.Series{{Name: "data", Shape: result.Bars, X: []float64{1, 2, 3}, Y: []float64{4, 2.5, 1}}},
	}
	lines := Plot(colourless(), plot, 24, 6, false)
	for row, want := range []string{"█", "█ ▄", "█ █", "█ █ █"} {
		var got []string
		for bar := range strings.FieldsSeq(string([]rune(lines[row+1])[2:])) {
			got = append(got, string([]rune(bar)[0]))
		}
		if strings.Join(got, " ") != want {
			t.Fatalf("row %d should hold %q:\n%s", row, want, strings.Join(lines, "\n"))
		}
	}
	if lines[0] != "↑count  ▆ data" || !strings.Contains(lines[5], "x→") {
		t.Errorf("legend or axis is missing:\n%s", strings.Join(lines, "\n"))
	}
}

func checkFits(t *testing.T, lines []string, width, height int) {
	t.Helper()
	if len(lines) > max(height, 1) {
		t.Fatalf("%d lines in a height of %d", len(lines), height)
	}
	for _, line := range lines[min(2, len(lines)):] { // the frame clips a long legend
		if theme.Width(line) > width && !strings.Contains(line, "⠂⠂") {
			t.Fatalf("%q is wider than %d", line, width)
		}
	}
}

func TestAnyPlotFitsAnySize(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	odd := []float64{0, -1, 1, 1, 1 + 1e-15, 1e-300, 1e300, math.NaN(), math.Inf(1), 7, 0.5}
	values := func(n int) []float64 {
		v := make([]float64, n)
		for i := range v {
			v[i] = odd[rng.IntN(len(odd))]
		}
		return v
	}
	for range 3000 {
		plot := result.Plot{X: result.Axis{Label: "横軸", Log: rng.IntN(2) == 0}, Y: result.Axis{Log: rng.IntN(2) == 0}}
		for range rng.IntN(3) {
			n := rng.IntN(5)
			s := result.Series{Shape: result.Shape(rng.IntN(3)), X: values(n), Y: values(n), Low: values(n), High: values(n)}
			slices.Sort(s.X)
			plot.Series = append(plot.Series, s)
		}
		plot.Marks = []result.Mark{{Label: "mark", X: values(1)[0]}}
		width, height := 1+rng.IntN(60), 1+rng.IntN(20)
		checkFits(t, Plot(colourless(), plot, width, height, false), width, height)
	}
}

func TestDrawingLabelsEveryNodeWithinCapacity(t *testing.T) {
	rng := rand.New(rand.NewPCG(3, 4))
	for range 200 {
		size := image.Pt(34+rng.IntN(80), 8+rng.IntN(30))
		drawing := &result.Drawing{Groups: []string{"CAP", "CAPC"}}
		for i := range Capacity(size.X, size.Y) {
			drawing.Nodes = append(drawing.Nodes, result.Node{Name: fmt.Sprintf("GENE%02d", i), X: rng.Float64(), Y: rng.Float64(), Group: i % 2})
			drawing.Links = append(drawing.Links, result.Link{A: i, B: rng.IntN(i + 1), Weight: rng.Float64()})
		}
		lines, _ := Drawing(colourless(), drawing, size.X, size.Y, -1, false)
		checkFits(t, lines, size.X, size.Y)
		for _, node := range drawing.Nodes {
			if screen := strings.Join(lines, "\n"); !strings.Contains(screen, groupGlyph(node.Group)+node.Name) {
				t.Fatalf("%s is missing:\n%s", node.Name, screen)
			}
		}
	}
}

func TestLinesAreToldApartWithoutColour(t *testing.T) {
	level := func(name string, colour int, y float64) result.Series {
		return result.Series{Name: name, Colour: colour, X: []float64{0, 1}, Y: []float64{y, y}}
	}
	lines := Plot(colourless(), result.Plot{Series: []result.Series{level("low", 0, 0), level("high", 1, 1)}}, 40, 10, false)
	if !strings.Contains(lines[0], "⠒● low  ⠒◆ high") || !strings.Contains(lines[1], "◆") || !strings.Contains(lines[8], "●") {
		t.Error("\n" + strings.Join(lines, "\n"))
	}
}
