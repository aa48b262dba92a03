package chart

import (
	"image"
	"math"
	"slices"
	"strings"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/axis"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/theme"
)

const (
	fullBlock = "█"
	// In a plot with fewer rows than this a whole cell is too coarse for a point, which takes a quarter.
	coarseRows = 8
)

// area is the part of a plot inside its axes.
type area struct {
	*canvas
	x, y axis.Scale
}

// across and down return where a value lies, in dots.
func (a area) across(x float64) float64 { return a.x.Place(x) * float64(a.width*dotsAcross-1) }
func (a area) down(y float64) float64   { return (1 - a.y.Place(y)) * float64(a.height*dotsDown-1) }

// shown returns the places in s of the points that the axes can show.
func (a area) shown(s result.Series) []int {
	points := make([]int, 0, len(s.X))
	for i := range s.X {
		if a.x.Shows(s.X[i]) && a.y.Shows(s.Y[i]) {
			points = append(points, i)
		}
	}
	return points
}

func seriesInk(s result.Series) theme.Ink {
	if s.Faint {
		return theme.Faint
	}
	return theme.Series(s.Colour)
}

// pointGlyph tells series apart without colour.
func pointGlyph(s result.Series) string {
	glyphs := []string{"●", "◆", "▲", "■", "▼", "○", "◇", "△", "□", "▽"}
	return glyphs[s.Colour%len(glyphs)]
}

// band stipples the space between s.Low and s.High.
func (a area) band(s result.Series) {
	if s.Low == nil {
		return
	}
	points := a.shown(s)
	for k, j := range points {
		i := points[max(k-1, 0)]
		if math.IsNaN(s.Low[i] + s.Low[j] + s.High[i] + s.High[j]) {
			continue
		}
		left, right := round(a.across(s.X[i])), round(a.across(s.X[j]))
		for x := left; x <= right; x++ {
			along := float64(x-left) / float64(max(right-left, 1))
			edge := func(v []float64) int { return round(a.down(v[i]) + along*(a.down(v[j])-a.down(v[i]))) }
			for y, bottom := edge(s.High), edge(s.Low); y <= bottom; y++ {
				if x%2 == 0 && y%2 == 0 {
					a.dot(x, y, backLayer, seriesInk(s))
				}
			}
		}
	}
}

// bars draws each point as a column that reaches halfway to its neighbours.
func (a area) bars(s result.Series) {
	if s.Shape != result.Bars {
		return
	}
	points := a.shown(s)
	middle := func(k int) float64 { return (a.across(s.X[points[k]]) + 0.5) / dotsAcross }
	for k, i := range points {
		widest := min(float64(a.width)/4, 12)
		before, after := widest, widest
		if k > 0 {
			before = min(before, middle(k)-middle(k-1))
		}
		if k+1 < len(points) {
			after = min(after, middle(k+1)-middle(k))
		}
		const lopsided = 1.75 // a gap this much wider than the other is an empty bin
		if before > lopsided*after {
			before = after
		} else if after > lopsided*before {
			after = before
		}
		left, right := round(middle(k)-before/2), round(middle(k)+after/2)
		if before+after >= 5 {
			right-- // a gap, where there is room for one
		}
		eighths := round(a.y.Place(s.Y[i]) * float64(8*a.height))
		if s.Y[i] > 0 {
			eighths = max(eighths, 1)
		}
		for row := a.height - 1; eighths > 0; row, eighths = row-1, eighths-8 {
			block := string('▀' + rune(min(eighths, 8))) // the lower blocks follow the upper half
			for column := left; column < max(right, left+1); column++ {
				if old := a.at(column, row); old != nil && old.text < block {
					a.write(column, row, block, barLayer, seriesInk(s))
				}
			}
		}
	}
}

func (a area) line(s result.Series) {
	if s.Shape == result.Line {
		a.follow(s, func(step, x, y int) {
			if !s.Faint || step%2 == 0 { // dotted too, since colour may be off
				a.dot(x, y, lineLayer, seriesInk(s))
			}
		})
	}
}

// follow visits the dots that join the points. Of a dense series, such as a chain's
// trace, it takes a point for every few dots across, since more would fill the plot solid.
func (a area) follow(s result.Series, visit func(step, x, y int)) {
	const spacing = 4
	points := a.shown(s)
	dense := len(points) > 40 && !slices.IsSorted(s.Y)
	var x0, y0 float64
	for k, i := range points {
		x1, y1 := a.across(s.X[i]), a.down(s.Y[i])
		if k == 0 {
			x0, y0 = x1, y1
		} else if dense && x1-x0 < spacing && k < len(points)-1 {
			continue
		}
		stroke(x0, y0, x1, y1, visit)
		x0, y0 = x1, y1
	}
}

// rivalLines returns the named lines of a plot, if there are several that only colour would tell apart.
func rivalLines(p result.Plot) []result.Series {
	lines := slices.DeleteFunc(slices.Clone(p.Series), func(s result.Series) bool { return s.Shape != result.Line || s.Name == "" })
	if len(lines) < 2 {
		return nil
	}
	return lines
}

// tag sets each line's glyph on it, more often in a large plot. Lines often run together, so they take turns along their lengths.
func (a area) tag(lines []result.Series) {
	tags := len(lines) * min(1+a.width*a.height/1000, 3)
	for i, s := range lines {
		var cells []image.Point
		a.follow(s, func(_, x, y int) { cells = append(cells, image.Pt(x/dotsAcross, y/dotsDown)) })
		for turn := i; turn < tags; turn += len(lines) {
			rest := cells[len(cells)*(turn+2)/(tags+3):]
			if at := slices.IndexFunc(rest, func(c image.Point) bool { return a.free(c.X, c.Y, 1) }); at >= 0 {
				a.write(rest[at].X, rest[at].Y, pointGlyph(s), textLayer, seriesInk(s))
			}
		}
	}
}

func (a area) points(s result.Series) {
	if s.Shape != result.Points {
		return
	}
	for _, i := range a.shown(s) {
		x, y, glyph := round(a.across(s.X[i])), round(a.down(s.Y[i])), pointGlyph(s)
		if a.height < coarseRows {
			glyph = [2][2]string{{"▘", "▝"}, {"▖", "▗"}}[y%dotsDown/2][x%dotsAcross]
		}
		a.write(x/dotsAcross, y/dotsDown, glyph, lineLayer, seriesInk(s))
	}
}

// mark draws a dashed line behind the series, with its label at the top.
func (a area) mark(m result.Mark) {
	if !a.x.Shows(m.X) {
		return
	}
	column := round(a.across(m.X)) / dotsAcross
	for row := range a.height {
		if a.at(column, row).layer < barLayer {
			a.write(column, row, "┊", backLayer, theme.Plain)
		}
	}
	label := format.Printable(m.Label)
	start, text := column, "▾"+label
	if column+theme.Width(text) > a.width {
		start, text = column-theme.Width(label), label+"▾"
	}
	for row := range a.height {
		if a.free(start, row, theme.Width(text)) {
			a.write(start, row, text, textLayer, theme.Strong)
			return
		}
	}
}

// Bar returns a horizontal bar that fills a share of width cells.
func Bar(share float64, width int) string {
	if !(share > 0) {
		return ""
	}
	halves := max(round(min(share, 1)*float64(2*width)), 1)
	return strings.Repeat("━", halves/2) + strings.Repeat("╸", halves%2)
}
