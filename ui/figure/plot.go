package figure

import (
	"math"
	"slices"

	"gonum.org/v1/plot"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/dimer/dimer/ui/axis"
	"github.com/dimer/dimer/ui/result"
)

// plotBlocks sets r's plots in a grid, under one legend if theirs are alike.
func plotBlocks(width vg.Length, r result.Result) []block {
	columns := min(len(r.Plots), 3)
	if len(r.Plots) == 4 {
		columns = 2
	}
	panelWidth := (width+gap)/vg.Length(columns) - gap
	panels := make([]*panel, len(r.Plots))
	for i, p := range r.Plots {
		if panels[i] = newPanel(p); p.Title == result.BareTitle(r) || p.Title == p.Y.Label {
			panels[i].Title = ""
		}
	}
	var blocks []block
	keyed := slices.DeleteFunc(slices.Clone(panels), func(p *panel) bool { return p.named() == nil })
	shared := len(keyed) > 1 && !slices.ContainsFunc(keyed, func(p *panel) bool { return !slices.Equal(p.named(), keyed[0].named()) })
	if shared {
		blocks = append(blocks, legend(width, keyed[len(keyed)-1].keys()))
	}
	for row := range slices.Chunk(panels, columns) {
		heads := make([]block, len(row))
		var headHeight vg.Length
		for i, p := range row {
			heads[i] = paragraphs(panelWidth, panelType, p.Title)
			if !shared {
				heads[i] = stack(heads[i], legend(panelWidth, p.keys()))
			}
			headHeight = max(headHeight, heads[i].height)
		}
		blocks = append(blocks, block{headHeight + 0.5*panelWidth + 56, func(c draw.Canvas) {
			for i, p := range row {
				c.Max.X = c.Min.X + panelWidth
				heads[i].draw(c)
				p.draw(draw.Crop(c, 0, -2, 4, -headHeight-4))
				c.Min.X = c.Max.X + gap
			}
		}})
	}
	return blocks
}

// panel is a plot cut down to the points that its axes can show.
type panel struct {
	result.Plot
	curves []curve
	x, y   axis.Scale
}

func newPanel(p result.Plot) *panel {
	pn := &panel{Plot: p, x: axis.New(p.X.Log), y: axis.New(p.Y.Log)}
	lines, fromZero := 0, false
	for _, s := range p.Series {
		c := newCurve(s, pn.x, pn.y)
		for _, pt := range c.points {
			pn.y.Include(pt.y)
			pn.x.Include(pt.x)
			if pn.y.Include(pt.high); !p.Y.Log { // a band may dive for decades towards zero
				pn.y.Include(pt.low)
			}
		}
		if s.Shape == result.Bars && len(c.points) > 0 {
			fromZero = !p.Y.Log
			pn.y.Include(0)
			pn.x.Include(c.barEdge(c.points[0].row, -1, p.X.Log))
			pn.x.Include(c.barEdge(c.points[len(c.points)-1].row, +1, p.X.Log))
		}
		if s.Shape == result.Line && !s.Faint && !c.dense() {
			c.dashes = dashesOf(lines)
			lines++
		}
		if len(c.points) > 0 {
			pn.curves = append(pn.curves, c)
		}
	}
	for _, m := range p.Marks {
		pn.x.Include(m.X)
	}
	below, above := 0.05, 0.05
	if low, _ := pn.y.Ends(); fromZero && low == 0 {
		below = 0
	}
	if len(p.Marks) > 0 {
		above = 0.14 // room for their labels
	}
	pn.x.Pad(0.03, 0.03)
	pn.y.Pad(below, above)
	return pn
}

// look is what tells a series from the others, whether it is drawn as bars or as points.
type look struct {
	name   string
	colour int
}

func (p *panel) named() []look {
	var looks []look
	for _, c := range p.curves {
		if c.Name != "" {
			looks = append(looks, look{c.Name, c.Colour})
		}
	}
	return looks
}

func (p *panel) keys() []key {
	if len(p.curves) == 1 && p.curves[0].Name == "data" {
		return nil // with nothing to tell it from, that says nothing
	}
	var keys []key
	for _, c := range p.curves {
		if c.Name != "" {
			keys = append(keys, key{c.Name, c.sample})
		}
	}
	return keys
}

func (p *panel) draw(c draw.Canvas) {
	if len(p.curves) == 0 {
		writeAt(c, noteType, text.XCenter, c.Center(), "No values to draw")
		return
	}
	size := c.Size()
	g := plot.New()
	g.BackgroundColor = nil
	setAxis(&g.X, p.X, p.x, size.X, int(size.X/34), p.counts(func(pt point) float64 { return pt.x }))
	setAxis(&g.Y, p.Y, p.y, size.Y, int(size.Y/18), p.counts(func(pt point) float64 { return pt.y }))
	g.X.Tick.Label.YAlign -= 0.2 // so that exponents clear the ticks
	g.Add(plotter(p.plot))
	g.Draw(c)
}

// counts reports whether every point has a whole number on one axis.
func (p *panel) counts(value func(point) float64) bool {
	return !slices.ContainsFunc(p.curves, func(c curve) bool {
		return slices.ContainsFunc(c.points, func(pt point) bool { return value(pt) != math.Round(value(pt)) })
	})
}

// setAxis gives gonum places from 0 to 1 instead of values: its own log scale
// panics at zero, and shrinks the plot to fit a label that it takes to be off centre.
func setAxis(a *plot.Axis, about result.Axis, s axis.Scale, length vg.Length, ticks int, counts bool) {
	a.Min, a.Max, a.Padding = 0, 1, 0
	a.Label.Text, a.Label.Padding = shortened(about.Label, labelType, length), 2
	a.Label.TextStyle = aligned(labelType, a.Label.TextStyle.XAlign, a.Label.TextStyle.YAlign)
	a.Tick.Label = aligned(smallType, a.Tick.Label.XAlign, a.Tick.Label.YAlign)
	a.Tick.Length = 3.5
	a.Tick.Marker = plot.ConstantTicks(roundTicks(s, about.Log, counts, ticks))
}

type plotter func(draw.Canvas)

func (p plotter) Plot(c draw.Canvas, _ *plot.Plot) { p(c) }

// plot draws within the axes: bars and bands first, so that they hide nothing.
func (p *panel) plot(c draw.Canvas) {
	place := func(x, y float64) vg.Point { return vg.Point{X: c.X(p.x.Place(x)), Y: c.Y(p.y.Place(y))} }
	for _, curve := range p.curves {
		if curve.Shape == result.Bars {
			curve.drawBars(c, place, p.X.Log)
		}
	}
	for _, curve := range p.curves {
		curve.drawBand(c, place)
	}
	for _, shape := range []result.Shape{result.Points, result.Line} {
		for _, curve := range p.curves {
			if curve.Shape == shape {
				curve.draw(c, place)
			}
		}
	}
	var taken []vg.Rectangle
	for _, m := range p.Marks {
		if p.x.Shows(m.X) {
			taken = append(taken, drawMark(c, c.X(p.x.Place(m.X)), m.Label, taken))
		}
	}
}

func markStyle() draw.LineStyle {
	return draw.LineStyle{Color: slate, Width: 0.6, Dashes: []vg.Length{2, 2}}
}

// drawMark draws a vertical line with its label clear of those before, and returns the label's box.
func drawMark(c draw.Canvas, x vg.Length, label string, taken []vg.Rectangle) vg.Rectangle {
	const space, leading = 2, 9
	c.StrokeLine2(markStyle(), x, c.Min.Y, x, c.Max.Y)
	label = shortened(label, smallType, max(x-c.Min.X, c.Max.X-x)-space)
	width := smallType.Width(label)
	box := rectangle(x+space, c.Max.Y-leading, x+space+width, c.Max.Y)
	if box.Max.X > c.Max.X {
		box = box.Add(vg.Point{X: -width - 2*space})
	}
	for collides(box, taken) {
		box = box.Add(vg.Point{Y: -leading - 0.5})
	}
	drawLabel(c, smallType, box, label)
	return box
}
