package chart

import (
	"slices"
	"strings"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/axis"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/theme"
)

// Plot draws p with its axes and legend in at most width by height cells. A
// faded plot is one about to be replaced.
func Plot(t *theme.Theme, p result.Plot, width, height int, faded bool) []string {
	x, y := scales(p)
	if x.Empty() || y.Empty() {
		return []string{t.Paint(theme.Faint, "Nothing to plot.")}
	}
	head := legend(t, p, width, max(1, height/6), height-2 < coarseRows)
	axisRows := 1
	if height >= 12 {
		axisRows = 2 // room to set the labels under the line rather than in it
	}
	rows := height - len(head) - axisRows
	labels, margin := rowLabels(y, rows)
	if rows < 2 || width-margin < 6 {
		return nil
	}
	a := area{newCanvas(width-margin-1, rows), x, y}
	for _, draw := range []func(result.Series){a.band, a.bars, a.line, a.points} {
		for _, series := range p.Series {
			draw(series)
		}
	}
	a.tag(rivalLines(p))
	for _, mark := range p.Marks {
		a.mark(mark)
	}
	lines := head
	for row, line := range a.lines(t, faded) {
		edge := "│"
		if labels[row] != "" {
			edge = "┤"
		}
		lines = append(lines, t.Paint(theme.Faint, theme.Spread("", labels[row], margin)+edge)+line)
	}
	return append(lines, a.bottomAxis(p.X.Label, margin, axisRows).lines(t, false)...)
}

// scales returns the axes that hold all of p.
func scales(p result.Plot) (x, y axis.Scale) {
	x, y = axis.New(p.X.Log), axis.New(p.Y.Log)
	bars := 0
	for _, s := range p.Series {
		if s.Shape == result.Bars {
			bars = max(bars, len(s.X))
		}
		for i := range s.X {
			if x.Shows(s.X[i]) && y.Shows(s.Y[i]) {
				x.Include(s.X[i])
				y.Include(s.Y[i])
				if s.High != nil {
					y.Include(s.High[i])
				}
				if s.Low != nil && !p.Y.Log { // on a log axis a band can reach without end
					y.Include(s.Low[i])
				}
			}
		}
	}
	if x.Empty() {
		return x, y
	}
	for _, mark := range p.Marks {
		x.Include(mark.X)
	}
	if bars == 0 {
		x.Pad(0, 0)
		y.Pad(0.02, 0.02)
		return x, y
	}
	half := 0.5 / float64(bars)
	x.Pad(half, half)
	if y.Include(0); p.Y.Log {
		y.Pad(0.08, 0) // so that the lowest bar has a height
	} else {
		y.Pad(0, 0)
	}
	return x, y
}

// legend says what the vertical axis measures and gives a key to each named
// series, in at most so many rows. Where it must, it shortens the names.
func legend(t *theme.Theme, p result.Plot, width, rows int, small bool) (lines []string) {
	tagged := rivalLines(p) != nil
	for _, shorten := range []func(string) string{
		func(name string) string { return name },
		func(name string) string {
			before, _, _ := strings.Cut(name, " (")
			return strings.TrimPrefix(before, "chain ")
		},
	} {
		var keys []string
		for _, s := range p.Series {
			swatch := [...]string{result.Line: "⠒⠒", result.Points: pointGlyph(s), result.Bars: "▆"}[s.Shape]
			switch {
			case tagged && s.Shape == result.Line:
				swatch = "⠒" + pointGlyph(s)
			case s.Low != nil:
				swatch = "⠪⠕"
			case small && s.Shape == result.Points:
				swatch = "▪"
			}
			key := t.Paint(seriesInk(s), swatch) + " " + shorten(format.Printable(s.Name))
			if s.Name != "" && !slices.Contains(keys, key) {
				keys = append(keys, key)
			}
		}
		label := t.Paint(theme.Faint, "↑"+format.Printable(p.Y.Label))
		if lines = theme.Flow(append([]string{label}, keys...), "  ", width); len(lines) <= rows {
			return lines
		}
		room := max(width*rows-theme.Width(" "+strings.Join(keys, " ")), width/5)
		lines = theme.Flow(append([]string{theme.Clip(label, room)}, keys...), " ", width)
	}
	return lines[:min(len(lines), rows)]
}

// rowLabels returns the tick label of each row, if any, and the width of the widest.
func rowLabels(y axis.Scale, rows int) (labels []string, width int) {
	labels = make([]string, max(rows, 1))
	for _, tick := range y.Ticks(min(1+rows/2, 7)) {
		row := round((1-y.Place(tick))*float64(len(labels)*dotsDown-1)) / dotsDown
		labels[row] = tickLabel(tick)
		width = max(width, len(labels[row]))
	}
	return labels, width
}

// bottomAxis draws the horizontal axis in one or two rows, with its name at the end of the line.
func (a area) bottomAxis(name string, margin, rows int) *canvas {
	line := newCanvas(margin+1+a.width, rows)
	line.write(margin, 0, "└"+strings.Repeat("─", a.width), backLayer, theme.Faint)
	name = " " + theme.Clip(format.Printable(name), a.width*2/5) + "→"
	line.write(line.width-theme.Width(name), 0, name, textLayer, theme.Faint)
	for _, tick := range a.x.Ticks(min(a.width/6, 9)) {
		column, label := margin+1+round(a.across(tick))/dotsAcross, tickLabel(tick)
		start := min(column-(len(label)-1)/2, line.width-len(label))
		if line.free(start-1, rows-1, len(label)+1) {
			if line.free(column, 0, 1) {
				line.write(column, 0, "┬", textLayer, theme.Faint)
			}
			line.write(start, rows-1, label, textLayer, theme.Faint)
		}
	}
	return line
}
