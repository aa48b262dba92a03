package pane

import (
	"image"
	"slices"
	"strings"

	"github.com/dimer/dimer/ui/keys"
	"github.com/dimer/dimer/ui/result"
)

// Table is a body that shows a result's rows, to scroll, sort and filter.
type Table struct {
	Hide []string // columns that are exported but say nothing new on screen
	Bar  string   // a column whose numbers also get a bar
	Seek bool     // move to the selected protein when it changes

	// Arrangement is the reader's sort and filter. Applying it may be slow, so
	// that is left to whoever calls Set.
	Arrangement result.Arrangement

	title     string
	rows      int
	columns   []result.Column
	selection Selection
	sought    string // the protein last moved to

	cursor, top int
	skipped     int     // columns scrolled out to the left
	page        int     // rows on screen, as last drawn
	placed      []field // columns on screen, as last drawn
	more        bool    // some columns did not fit
}

// Set implements [Body].
func (t *Table) Set(r *result.Result, selection Selection) {
	if r.Title != t.title {
		t.cursor, t.sought = 0, ""
	}
	t.title, t.rows, t.selection = r.Title, r.Table.Rows, selection
	t.columns = slices.DeleteFunc(slices.Clone(r.Table.Columns), func(c result.Column) bool {
		of, _, _ := strings.Cut(c.Name, "_") // the user's columns for a hidden protein go with it
		return slices.Contains(t.Hide, c.Name) || slices.Contains(t.Hide, of)
	})
	t.move(0)
	if t.Seek && selection.Chosen && t.sought != selection.Protein && t.rows > 0 {
		t.sought = selection.Protein
		for row := 0; row < t.rows && !t.holds(t.cursor, t.sought); row++ {
			if t.holds(row, t.sought) {
				t.cursor = row
			}
		}
	}
}

func (t *Table) holds(row int, protein string) bool {
	return slices.ContainsFunc(t.columns, func(c result.Column) bool { return c.Kind == result.ProteinKind && c.Text(row) == protein })
}

func (t *Table) move(by int) { t.cursor = max(min(t.cursor+by, t.rows-1), 0) }

// Actions implements [Body].
func (t *Table) Actions() []keys.Action {
	scroll := func(by int) {
		if by < 0 || t.more {
			t.skipped = max(t.skipped+by, 0)
		}
	}
	return append(keys.Scrolling("", t.page, t.move),
		keys.Step("left", "right", "columns", "scroll the columns", scroll).When(t.more || t.skipped > 0),
		keys.Press("s", "sort", "sort by the next column; a click on a heading does too", t.sortByNext),
		keys.Press("S", "", "reverse the sort", func() { t.sortBy(t.Arrangement.SortBy) }).When(t.Arrangement.SortBy != ""),
	)
}

func (t *Table) sortByNext() {
	next := 1 + slices.IndexFunc(t.columns, func(c result.Column) bool { return c.Name == t.Arrangement.SortBy })
	if next < len(t.columns) {
		t.sortBy(t.columns[next].Name)
	} else {
		t.sortBy("")
	}
}

// sortBy sorts by a column, or reverses the sort if it is by that column already.
func (t *Table) sortBy(name string) {
	t.Arrangement.Reversed = name != "" && name == t.Arrangement.SortBy && !t.Arrangement.Reversed
	t.Arrangement.SortBy, t.cursor = name, 0
}

// Click implements [Body].
func (t *Table) Click(at image.Point) (again bool) {
	if at.Y == 0 {
		for _, f := range t.placed {
			if at.X >= f.start && at.X < f.start+f.width {
				t.sortBy(f.Name)
			}
		}
	} else if row := t.top + at.Y - 1; at.Y > 0 && at.Y <= t.page && row < t.rows {
		again, t.cursor = row == t.cursor, row
	}
	return again
}

// Protein implements [Body]. Of a pair it gives the one that is not selected yet.
func (t *Table) Protein() string {
	protein := ""
	for _, c := range t.columns {
		if c.Kind == result.ProteinKind && t.rows > 0 && (protein == "" || protein == t.selection.Protein) {
			protein = c.Text(t.cursor)
		}
	}
	return protein
}

// Key returns the first cell of the highlighted row, if there is one.
func (t *Table) Key() string {
	if t.rows == 0 || len(t.columns) == 0 {
		return ""
	}
	return t.columns[0].Cell(t.cursor, result.ShownDigits)
}

// Place implements [Body].
func (t *Table) Place() string {
	var parts []string
	if by := t.Arrangement.SortBy; by != "" && !slices.ContainsFunc(t.placed, func(f field) bool { return f.Name == by }) {
		parts = append(parts, "by "+by)
	}
	if t.rows > t.page {
		parts = append(parts, result.Count(t.cursor+1)+"/"+result.Count(t.rows))
	}
	if t.more {
		parts = append(parts, "→")
	}
	return strings.Join(parts, " · ")
}
