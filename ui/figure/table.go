package figure

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/dimer/dimer/ui/result"
)

// A table of up to wholeRows is set whole, and a longer one is cut to topRows, unless a number up to [MostRows] is asked for.
const (
	wholeRows = 50
	topRows   = 25
	MostRows  = 500
)

const (
	lineHeight = vg.Length(8.5)
	rowPadding = vg.Length(2.5)
	leastText  = vg.Length(70) // a column of text is wrapped no narrower
	leastGauge = vg.Length(80)
)

// column is a table's column as it is set.
type column struct {
	heading string
	cells   []string
	numeric bool
	width   vg.Length
}

// tableBlocks sets the first rows of r's table as journals do, with a rule above and
// below, and with their gauge to the right. It takes the narrower width if that will do.
func tableBlocks(r result.Result) (width vg.Length, blocks []block) {
	rows := r.Table.Rows
	if r.FigureRows > 0 {
		rows = min(rows, r.FigureRows)
	} else if rows > wholeRows {
		rows = topRows
	}
	if rows == 0 {
		return oneColumn, []block{paragraphs(oneColumn, smallType, "No rows")}
	}
	columns, g, reserved := setColumns(r.Table, rows), newGauge(r.Gauge, r.Table, rows), 2*margin
	if g != nil {
		reserved += gap + leastGauge
		columns = slices.DeleteFunc(columns, func(c column) bool { return slices.Contains(g.Omit, c.heading) })
	}
	if width = oneColumn; span(columns) > oneColumn-reserved && (g != nil || len(columns) > 2) {
		width = twoColumns
	}
	columns, left := fitted(columns, width-reserved)
	blocks = []block{typeset(columns, g, width-2*margin)}
	var remarks []string
	if rows < r.Table.Rows {
		remarks = append(remarks, fmt.Sprintf("The first %d of %s rows.", rows, result.Count(r.Table.Rows)))
	}
	if len(left) > 0 {
		remarks = append(remarks, "No room for the columns "+result.Some(left)+".")
	}
	return width, append(blocks, paragraphs(width-2*margin, noteType, strings.Join(remarks, " ")))
}

// setColumns writes out the first rows of those columns that have anything in them.
func setColumns(t result.Table, rows int) (columns []column) {
	const longest = 2000 // bytes, which is more than any cell has room for
	for _, c := range t.Columns {
		set := column{heading: c.Name, numeric: c.Kind == result.NumberKind, width: focusType.Width(c.Name)}
		if set.numeric {
			set.cells = numerals(c, t.First(rows))
		} else {
			for row := range rows {
				cell := c.Text(row)
				set.cells = append(set.cells, strings.ToValidUTF8(cell[:min(len(cell), longest)], "�"))
			}
		}
		for _, cell := range set.cells {
			set.width = max(set.width, smallType.Width(cell))
		}
		if len(columns) == 0 || slices.ContainsFunc(set.cells, func(cell string) bool { return cell != "" }) {
			columns = append(columns, set)
		}
	}
	return columns
}

// numerals writes a column's numbers as print does: 1,200, −0.35 or 2.1×10⁻⁵.
func numerals(c result.Column, rows []int) []string {
	cells, decimals := make([]string, len(rows)), c.Decimals(rows)
	for decimals > 1 && !slices.ContainsFunc(rows, func(row int) bool { return needs(c.Number(row), decimals) }) {
		decimals--
	}
	for _, row := range rows {
		switch x := c.Number(row); {
		case math.IsNaN(x) || math.IsInf(x, 0):
		case decimals > 0:
			cells[row] = strconv.FormatFloat(x, 'f', decimals, 64)
		case x != 0 && math.Abs(x) < 0.001 || math.Abs(x) >= 1e12:
			mantissa, power := scientific(x, 1)
			cells[row] = mantissa + power
		case math.Abs(x) >= 1000:
			cells[row] = result.Count(int(math.Round(x)))
		default:
			cells[row] = result.FormatNumber(x, result.ShownDigits)
		}
		cells[row] = strings.Replace(cells[row], "-", "−", 1)
	}
	return cells
}

// needs reports whether x has so many decimals.
func needs(x float64, decimals int) bool {
	scaled := x * math.Pow10(decimals-1)
	return math.Abs(scaled-math.Round(scaled)) > 1e-9
}

func span(columns []column) vg.Length {
	width := -gap
	for _, c := range columns {
		width += c.width + gap
	}
	return width
}

// fitted narrows the widest columns of text until all fit, and then leaves out the last, whose headings it returns.
func fitted(columns []column, width vg.Length) (_ []column, left []string) {
	for ; ; columns = columns[:len(columns)-1] {
		for limit := width; limit >= leastText; limit -= 2 {
			narrowed := slices.Clone(columns)
			for i, c := range narrowed {
				if !c.numeric || len(columns) == 1 {
					narrowed[i].width = min(c.width, limit)
				}
			}
			if span(narrowed) <= width {
				return narrowed, left
			}
		}
		left = slices.Insert(left, 0, columns[len(columns)-1].heading)
	}
}

// typeset sets columns side by side, and gives the gauge, if there is one, the rest of the width.
func typeset(columns []column, g *gauge, width vg.Length) block {
	const headHeight = lineHeight + 2*rowPadding
	rows := len(columns[0].cells)
	mostLines := max(2, 60/rows) // a short table has room to say all
	cells, heights, height := make([][][]string, rows), make([]vg.Length, rows), headHeight+rowPadding
	for row := range cells {
		lines := 1
		for _, c := range columns {
			cell := wrapped(c.cells[row], smallType, c.width)
			if len(cell) > mostLines {
				cell = append(cell[:mostLines-1], shortened(cell[mostLines-1]+" …", smallType, c.width))
			}
			cells[row], lines = append(cells[row], cell), max(lines, len(cell))
		}
		heights[row] = vg.Length(lines)*lineHeight + rowPadding
		height += heights[row]
	}
	below := vg.Length(0)
	if g != nil {
		below = axisHeight
	} else {
		width = max(span(columns), width/2)
	}
	return block{height + below, func(c draw.Canvas) {
		rule := func(y, weight vg.Length) {
			c.StrokeLine2(draw.LineStyle{Color: ink, Width: weight}, c.Min.X, y, c.Min.X+width, y)
		}
		writeRow := func(top vg.Length, style text.Style, cell func(column int) []string) {
			x := c.Min.X
			for i, col := range columns {
				for n, line := range cell(i) {
					at := vg.Point{X: x, Y: top - (vg.Length(n)+0.5)*lineHeight}
					if col.numeric {
						writeAt(c, style, text.XRight, at.Add(vg.Point{X: col.width}), line)
					} else {
						writeAt(c, style, text.XLeft, at, line)
					}
				}
				x += col.width + gap
			}
		}
		writeRow(c.Max.Y-rowPadding, focusType, func(i int) []string {
			return []string{shortened(columns[i].heading, focusType, columns[i].width)}
		})
		top, levels := c.Max.Y-headHeight-rowPadding, make([]vg.Length, rows)
		for row := range rows {
			if row%2 == 1 { // to lead the eye across
				fill(c, mixed(grey, paper, 0.88), rectangle(c.Min.X, top-heights[row]+rowPadding/2, c.Min.X+width, top+rowPadding/2).Path())
			}
			writeRow(top, smallType, func(i int) []string { return cells[row][i] })
			levels[row], top = top-lineHeight/2, top-heights[row]
		}
		if g != nil {
			g.draw(draw.Canvas{Canvas: c.Canvas, Rectangle: rectangle(c.Min.X+span(columns)+gap, top, c.Max.X, c.Max.Y-headHeight)}, levels)
		}
		rule(c.Max.Y, 0.8)
		rule(c.Max.Y-headHeight, 0.4)
		rule(top, 0.8)
	}}
}
