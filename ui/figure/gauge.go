package figure

import (
	"math"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/dimer/dimer/ui/axis"
	"github.com/dimer/dimer/ui/result"
)

// axisHeight is the room below a gauge for its ticks and its label.
const axisHeight = vg.Length(23)

// gauge is the bars or intervals beside the rows of a table.
type gauge struct {
	*result.Gauge
	readings []result.Reading
	scale    axis.Scale
	counts   bool // all values are whole
}

// newGauge reads the first rows of a table. It returns nil if there is nothing to graph.
func newGauge(of *result.Gauge, t result.Table, rows int) *gauge {
	if of == nil {
		return nil
	}
	g := &gauge{Gauge: of, scale: axis.New(false), counts: of.Shape == result.Bars && of.Reach == 0}
	for row := range rows {
		r := of.Read(t, row)
		if g.readings = append(g.readings, r); g.scale.Shows(r.Value) {
			g.counts = g.counts && r.Value == math.Round(r.Value)
			g.scale.Include(r.Value)
			g.scale.Include(r.Low)
			g.scale.Include(r.High)
		}
	}
	if g.scale.Empty() {
		return nil
	}
	for _, m := range of.Marks {
		g.scale.Include(m.X)
	}
	if of.Shape != result.Bars {
		g.scale.Pad(0.06, 0.06)
		return g
	}
	g.scale.Include(0)
	g.scale.Include(of.Reach)
	if low, high := g.scale.Ends(); low == high {
		g.scale.Include(1)
	}
	return g
}

// draw graphs each reading at its level, with the axis below the canvas and the marks' labels above it.
func (g *gauge) draw(c draw.Canvas, levels []vg.Length) {
	const overhang, tickLength, barHeight = 8, 3, 6.5
	c = draw.Crop(c, overhang/2, -overhang, 0, 0)
	place := func(v float64) vg.Length { return c.X(g.scale.Place(v)) }
	for row, r := range g.readings {
		switch y := levels[row]; {
		case !g.scale.Shows(r.Value):
		case g.Shape == result.Bars:
			fill(c, mixed(blue, paper, 0.25), rectangle(place(0), y-barHeight/2, place(r.Value), y+barHeight/2).Path())
		default:
			if r.Low < r.High {
				c.StrokeLine2(draw.LineStyle{Color: blue, Width: 1}, place(r.Low), y, place(r.High), y)
			}
			fill(c, blue, marker(0, vg.Point{X: place(r.Value), Y: y}, 1.2*pointRadius))
		}
	}
	for _, m := range g.Marks {
		c.StrokeLine2(markStyle(), place(m.X), c.Min.Y, place(m.X), c.Max.Y)
		half := noteType.Width(m.Label) / 2
		writeAt(c, noteType, text.XCenter, vg.Point{X: min(max(place(m.X), c.Min.X+half), c.Max.X-half), Y: c.Max.Y + 5}, m.Label)
	}
	for _, tick := range roundTicks(g.scale, false, g.counts, int(c.Size().X/30)+1) {
		x := c.X(tick.Value)
		c.StrokeLine2(draw.LineStyle{Color: ink, Width: 0.5}, x, c.Min.Y, x, c.Min.Y-tickLength)
		writeAt(c, smallType, text.XCenter, vg.Point{X: min(x, c.Max.X+overhang+margin-1-smallType.Width(tick.Label)/2), Y: c.Min.Y - tickLength - 5.5}, tick.Label)
	}
	writeAt(c, smallType, text.XCenter, vg.Point{X: c.Center().X, Y: c.Min.Y - axisHeight + 5}, g.Label)
}
