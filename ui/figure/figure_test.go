package figure

import (
	"bytes"
	"encoding/xml"
	"errors"
	"fmt"
	"image/png"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"gonum.org/v1/plot/vg"

	"github.com/dimer/dimer/ui/axis"
	"github.com/dimer/dimer/ui/result"
)

var writers = map[string]func(io.Writer, result.Result) error{"svg": SVG, "png": PNG, "pdf": PDF}

func degrees() result.Result {
	data := result.Series{Name: "data", Shape: result.Points}
	model := result.Series{Name: "model, α = 0.75 (approximate)", Colour: 1}
	for k := 1.0; k < 300; k = math.Ceil(1.4 * k) {
		y := 0.4 * math.Pow(k, -1.8)
		data.X, data.Y = append(data.X, k), append(data.Y, y)
		y *= 2 * math.Exp(-k/80)
		model.X, model.Y = append(model.X, k), append(model.Y, y)
		model.Low, model.High = append(model.Low, y*(0.8-k/100)), append(model.High, 1.4*y)
	}
	return result.Result{
		Title:   "Degree",
		Verdict: result.Verdict{Text: "R̂ 1.2 · not converged", Tone: result.Caution},
		Notes:   []string{"The screen is simulated."},
		Plots: []result.Plot{{
			X: result.Axis{Label: "degree", Log: true}, Y: result.Axis{Label: "share of proteins", Log: true},
			Series: []result.Series{data, model}, Marks: []result.Mark{{Label: "MSH2", X: 24}},
		}},
	}
}

func scattered(nodes int, seed uint64) *result.Drawing {
	rng := rand.New(rand.NewPCG(seed, 0))
	d := &result.Drawing{Groups: []string{"CAP", "CAPC", "other"}}
	for i := range nodes {
		d.Nodes = append(d.Nodes, result.Node{
			Name: fmt.Sprint("GENE", i), X: rng.Float64(), Y: rng.Float64(), Group: i % 3, Value: rng.NormFloat64(), Focus: i == 0,
		})
		if i > 0 {
			d.Links = append(d.Links, result.Link{A: rng.IntN(i), B: i, Weight: rng.Float64()})
		}
	}
	return d
}

func rendered(t *testing.T, format string, r result.Result) []byte {
	t.Helper()
	var file bytes.Buffer
	if err := writers[format](&file, r); err != nil {
		t.Fatal(err)
	}
	return file.Bytes()
}

// words returns the text of an SVG figure, which must be well formed and hold only numbers for numbers.
func words(t *testing.T, r result.Result) string {
	t.Helper()
	svg := rendered(t, "svg", r)
	if bytes.Contains(svg, []byte("NaN")) || bytes.Contains(svg, []byte("Inf")) {
		t.Fatalf("not a number in\n%s", svg)
	}
	var all []string
	for decoder := xml.NewDecoder(bytes.NewReader(svg)); ; {
		token, err := decoder.Token()
		if errors.Is(err, io.EOF) {
			return strings.Join(all, "|")
		} else if err != nil {
			t.Fatal(err)
		}
		if s, ok := token.(xml.CharData); ok && len(bytes.TrimSpace(s)) > 0 {
			all = append(all, string(s))
		}
	}
}

func TestFigureSaysWhatAReaderMustKnow(t *testing.T) {
	got := words(t, degrees())
	for _, want := range []string{"Degree", "R|ˆ| 1.2 · not converged", "α = 0.75 (approximate)", "simulated", "MSH2", "1|10|100", "10|−|4"} {
		if !strings.Contains(got, want) {
			t.Errorf("no %q in %q", want, got)
		}
	}
}

func TestSameBytesEachTime(t *testing.T) {
	r := degrees()
	r.Drawing = scattered(12, 1)
	for format := range writers {
		if !bytes.Equal(rendered(t, format, r), rendered(t, format, r)) {
			t.Errorf("two %s files differ", format)
		}
	}
	if pdf := rendered(t, "pdf", r); !bytes.Contains(pdf, []byte("/CreationDate (D:19700101")) {
		t.Error("the PDF holds the time")
	}
}

func TestPNGFillsAColumnAtPrintResolution(t *testing.T) {
	image, err := png.DecodeConfig(bytes.NewReader(rendered(t, "png", degrees())))
	if err != nil || image.Width != 1051 {
		t.Errorf("width %d, error %v; want 89 mm at 300 dpi", image.Width, err)
	}
}

func TestNamesStayText(t *testing.T) {
	d := scattered(3, 1)
	d.Nodes[0].Name, d.Nodes[1].Name, d.Nodes[2].Name = "</text><b>&", "\x1b[31m(\\\xff", "蛋白🧬"
	r := result.Result{Drawing: d}
	if got := words(t, r); !strings.Contains(got, "</text><b>&") || strings.Contains(got, "\x1b") {
		t.Errorf("text %q", got)
	}
	rendered(t, "pdf", r)
	rendered(t, "png", r)
}

func TestAnySeriesCanBeDrawn(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 0))
	awkward := []float64{0, 0, 1, 1, -1, 0.5, 1 + 1e-15, 1e-300, 1e12, math.NaN(), math.Inf(1), math.Inf(-1)}
	values := func(n int) []float64 {
		v := make([]float64, n)
		for i := range v {
			v[i] = awkward[rng.IntN(len(awkward))]
		}
		return v
	}
	for range 500 {
		p := result.Plot{X: result.Axis{Log: rng.IntN(2) == 0}, Y: result.Axis{Log: rng.IntN(2) == 0}}
		for range rng.IntN(3) {
			n := rng.IntN(4)
			s := result.Series{Name: "s", Shape: result.Shape(rng.IntN(3)), X: values(n), Y: values(n)}
			if slices.Sort(s.X); rng.IntN(2) == 0 {
				s.Low, s.High = values(n), values(n)
			}
			p.Series, p.Marks = append(p.Series, s), append(p.Marks, result.Mark{Label: "m", X: values(1)[0]})
		}
		words(t, result.Result{Plots: []result.Plot{p}})
	}
}

func TestAnyDrawingCanBeDrawn(t *testing.T) {
	for nodes := range 4 {
		for _, value := range []float64{0, 3, math.NaN()} {
			d := scattered(nodes, 1)
			d.Scale = "fold change"
			for i := range d.Nodes {
				d.Nodes[i].X, d.Nodes[i].Y, d.Nodes[i].Value = 0.5, 0.5, value
			}
			words(t, result.Result{Drawing: d})
		}
	}
}

func TestLabelsCoverNothing(t *testing.T) {
	for _, nodes := range []int{10, 60, 900} {
		p := picture{Drawing: scattered(nodes, 2), radius: 3}
		var taken []vg.Rectangle
		for _, n := range p.Nodes {
			at := vg.Point{X: vg.Length(400 * n.X), Y: vg.Length(400 * n.Y)}
			p.places, taken = append(p.places, at), append(taken, rectangle(-3, -3, 3, 3).Add(at))
		}
		frame := rectangle(-20, -20, 420, 420)
		labels, crowded := p.placeLabels(frame)
		if len(labels)+crowded != nodes || (crowded > 0) != (nodes == 900) {
			t.Errorf("%d nodes: %d labels and %d left out", nodes, len(labels), crowded)
		}
		for _, l := range labels {
			if collides(l.box, taken) || !within(l.box, frame) {
				t.Fatalf("%d nodes: %s is in the way", nodes, l.text)
			}
			taken = append(taken, l.box)
		}
	}
}

func TestTicksAreRound(t *testing.T) {
	for _, c := range []struct {
		low, high   float64
		log, counts bool
		want        string
	}{
		{0, 1, false, false, "0 0.2 0.4 0.6 0.8 1"},
		{-0.31, 0.11, false, false, "−0.3 −0.2 −0.1 0 0.1"},
		{0, 5200, false, true, "0 1,000 2,000 3,000 4,000 5,000"},
		{0.9, 3.1, false, true, "1 2 3"},
		{0.9, 30, true, true, "1 2 5 10 20"},
		{0.9, 300, true, true, "1 10 100"},
		{5e-5, 0.4, true, false, "10⁻⁴ 10⁻³ 10⁻² 10⁻¹"},
		{0, 6e-5, false, false, "0 2×10⁻⁵ 4×10⁻⁵ 6×10⁻⁵"},
	} {
		s := axis.New(c.log)
		s.Include(c.low)
		s.Include(c.high)
		var labels []string
		for _, tick := range roundTicks(s, c.log, c.counts, 6) {
			if !tick.IsMinor() {
				labels = append(labels, tick.Label)
			}
		}
		if got := strings.Join(labels, " "); got != c.want {
			t.Errorf("%v to %v: %q, want %q", c.low, c.high, got, c.want)
		}
	}
}
