package pane

import (
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/chart"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/theme"
)

const (
	gutter       = 2  // for the cursor and the mark
	measuredRows = 60 // widths come from these first rows as well as the visible ones, to hold still
	leastText    = 8  // a column of text is clipped to this, or else left out
)

// field is a column as placed on screen.
type field struct {
	result.Column
	start, width int
	decimals     int     // 0 to write each number in its own way
	bar          int     // cells of its bar
	largest      float64 // the number that fills the bar
}

// Draw implements [Body].
func (t *Table) Draw(look Look) []string {
	if t.rows == 0 {
		t.placed, t.more = nil, false
		if t.Arrangement.Filter != "" {
			return look.Theme.Wrap(theme.Plain, "No rows match the filter. Press esc to clear it.", look.Size.X)
		}
		return []string{look.Theme.Paint(theme.Faint, "No rows.")}
	}
	t.page = look.Size.Y - 1
	t.top = max(min(t.top, t.cursor, t.rows-t.page), t.cursor-max(t.page-1, 0), 0)
	last := min(t.top+t.page, t.rows)
	gap := t.place(look.Size.X, last)

	heading := []string{theme.Blank(gutter)}
	for _, f := range t.placed {
		heading = append(heading, f.align(t.heading(f.Column)), theme.Blank(f.barRoom()+gap))
	}
	lines := []string{look.Theme.Paint(theme.Faint, strings.TrimRight(strings.Join(heading, ""), " "))}
	for row := t.top; row < last; row++ {
		lines = append(lines, t.drawRow(look, row, gap))
	}
	return lines
}

func (t *Table) heading(c result.Column) string {
	name := format.Printable(c.Name)
	switch {
	case c.Name == t.Arrangement.SortBy && t.Arrangement.Reversed == (c.Kind == result.NumberKind):
		return name + "▴"
	case c.Name == t.Arrangement.SortBy:
		return name + "▾"
	}
	return name
}

// place fits as many columns as it can into width, and returns the gap between them.
func (t *Table) place(width, last int) (gap int) {
	// The columns up to the first protein stay, to say what a row is.
	pinned := 1 + max(slices.IndexFunc(t.columns, func(c result.Column) bool { return c.Kind == result.ProteinKind }), 0)
	t.skipped = max(min(t.skipped, len(t.columns)-pinned-1), 0)
	var fields []field
	for _, c := range slices.Concat(t.columns[:pinned], t.columns[pinned+t.skipped:]) {
		f := t.measure(c, last)
		if c.Name == t.Bar && width >= 36 {
			f.bar = min(max(width/10, 4), 14)
		}
		fields = append(fields, f)
	}
	if gap = 1; width >= 60 || span(fields, 2) <= width {
		gap = 2
	}
	squeeze(fields, width, gap)
	t.placed, t.more = t.placed[:0], false
	used := gutter
	for i, f := range fields {
		if room := width - used; f.Kind != result.NumberKind && room >= leastText {
			f.width = min(f.width, room)
		} else if f.width > room && i > 0 {
			t.more = true
			break
		}
		f.start, used = used, used+f.width+f.barRoom()+gap
		t.placed = append(t.placed, f)
	}
	return gap
}

// span returns the width that fields take.
func span(fields []field, gap int) int {
	width := gutter - gap
	for _, f := range fields {
		width += f.width + f.barRoom() + gap
	}
	return width
}

// squeeze makes room for the table's first few numbers, by dropping the bar and clipping text before them.
func squeeze(fields []field, width, gap int) {
	const numbersWanted = 4
	end, numbers := 0, 0
	for i, f := range fields {
		if f.Kind == result.NumberKind && numbers < numbersWanted {
			end, numbers = i+1, numbers+1
		}
	}
	for i := range fields[:end] {
		f, over := &fields[i], span(fields[:end], gap)-width
		if over > 0 && f.Kind == result.TextKind {
			f.width = max(f.width-over, min(f.width, max(leastText, width/4)))
		} else if over > 0 {
			f.bar = 0
		}
	}
}

// measure finds how to write a column's numbers, and how wide that makes it.
func (t *Table) measure(c result.Column, last int) field {
	var rows []int
	for row := 0; row < t.rows && (row < measuredRows || row < last); row++ {
		if row == measuredRows {
			row = max(row, t.top)
		}
		rows = append(rows, row)
	}
	f := field{Column: c, width: theme.Width(t.heading(c))}
	if c.Kind == result.NumberKind {
		f.decimals = c.Decimals(rows)
	}
	for _, row := range rows {
		if c.Kind == result.NumberKind && math.Abs(c.Number(row)) > f.largest {
			f.largest = math.Abs(c.Number(row))
		}
		f.width = max(f.width, theme.Width(f.cell(row)))
	}
	return f
}

func (f field) cell(row int) string {
	if f.Kind == result.NumberKind {
		switch x := f.Number(row); {
		case f.decimals > 0 && !math.IsNaN(x):
			return strconv.FormatFloat(x, 'f', f.decimals, 64)
		case x != 0 && math.Abs(x) < 0.001:
			return strings.Replace(strconv.FormatFloat(x, 'e', 1, 64), "e-0", "e-", 1)
		}
	}
	return f.Cell(row, result.ShownDigits)
}

func (f field) barRoom() int {
	if f.bar == 0 {
		return 0
	}
	return 1 + f.bar
}

func (f field) align(text string) string {
	if f.Kind == result.NumberKind {
		return theme.Spread("", text, f.width)
	}
	return theme.Fit(text, f.width)
}

func (t *Table) drawRow(look Look, row, gap int) string {
	paint := func(ink theme.Ink, text string) string {
		if look.Faded {
			ink = theme.Faint
		}
		return look.Theme.Paint(ink, text)
	}
	pointer, mark := " ", " "
	if row == t.cursor {
		pointer = "▸"
	}
	if t.selection.Marked != nil && slices.ContainsFunc(*t.selection.Marked, func(name string) bool { return t.holds(row, name) }) {
		mark = "✱"
	}
	line := []string{paint(theme.Accent, pointer), paint(theme.Caution, mark)}
	for i, f := range t.placed {
		ink := theme.Plain
		switch {
		case row == t.cursor && look.Focused:
			ink = theme.Cursor
		case f.Kind == result.ProteinKind && f.Text(row) == t.selection.Protein:
			ink = theme.Title
		case f.Kind == result.ProteinKind:
			ink = theme.Strong
		}
		text, after := f.align(f.cell(row)), theme.Blank(gap)
		if i == len(t.placed)-1 {
			after = ""
		}
		if f.bar > 0 {
			line = append(line, paint(ink, text), " ", paint(theme.Accent, theme.Fit(chart.Bar(f.Number(row)/f.largest, f.bar), f.bar)), after)
		} else {
			line = append(line, paint(ink, text+after))
		}
	}
	return strings.Join(line, "")
}
