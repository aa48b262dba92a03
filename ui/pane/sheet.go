package pane

import (
	"image"
	"strings"

	"github.com/dimer/dimer/ui/keys"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/theme"
)

// Sheet is a body for a short table of properties and their values, which it wraps rather than clips.
type Sheet struct {
	table  result.Table
	scroll Scroll
}

// Set implements [Body].
func (s *Sheet) Set(r *result.Result, _ Selection) { s.table = r.Table }

// Draw implements [Body].
func (s *Sheet) Draw(look Look) []string {
	return s.scroll.Window(Properties(look.Theme, s.table, look.Size.X), look.Size.Y)
}

// Actions implements [Body].
func (s *Sheet) Actions() []keys.Action { return s.scroll.Actions() }

// Click implements [Body].
func (*Sheet) Click(image.Point) bool { return false }

// Protein implements [Body].
func (*Sheet) Protein() string { return "" }

// Place implements [Body].
func (s *Sheet) Place() string { return s.scroll.Place() }

// Properties sets a table's first column as headings, with its second wrapped beside them.
func Properties(t *theme.Theme, table result.Table, width int) []string {
	margin := 0
	for row := range table.Rows {
		margin = min(max(margin, theme.Width(table.Columns[0].Cell(row, result.ShownDigits))+2), width/2)
	}
	var lines []string
	for row := range table.Rows {
		heading := t.Paint(theme.Accent, table.Columns[0].Cell(row, result.ShownDigits))
		if theme.Width(heading) >= margin {
			lines, heading = append(lines, heading), ""
		}
		for _, line := range t.Wrap(theme.Plain, table.Columns[1].Cell(row, result.ShownDigits), width-margin) {
			lines, heading = append(lines, theme.Fit(heading, margin)+line), ""
		}
	}
	return lines
}

// Scroll is a reader's place in more lines than fit.
type Scroll struct {
	top, height, hidden int
}

// Window returns the lines that show in height rows.
func (s *Scroll) Window(lines []string, height int) []string {
	s.height = max(min(height, len(lines)), 0)
	s.hidden = len(lines) - s.height
	s.top = min(s.top, s.hidden)
	return lines[s.top:][:s.height:s.height]
}

// Actions returns the keys that scroll, if there is anywhere to go.
func (s *Scroll) Actions() []keys.Action {
	if s.hidden == 0 {
		return nil
	}
	return keys.Scrolling("scroll", s.height, func(by int) { s.top = max(min(s.top+by, s.hidden), 0) })
}

// Place says which ways there is more to read.
func (s *Scroll) Place() string {
	var ways []string
	if s.top > 0 {
		ways = append(ways, "↑")
	}
	if s.top < s.hidden {
		ways = append(ways, "↓ more")
	}
	return strings.Join(ways, " ")
}
