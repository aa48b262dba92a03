package result

import (
	"cmp"
	"fmt"
	"math"
	"slices"
	"strings"
)

// Arrangement is a reader's choice of rows and their order. The zero value leaves a table as it is.
type Arrangement struct {
	// Filter holds terms, all of which a row must meet: a word that some cell
	// contains in any case, or a comparison such as "q<0.05" or "role=CAPC". Double quotes hold spaces.
	Filter string
	// SortBy names a column. Numbers go from high to low, and text from A to Z.
	SortBy   string
	Reversed bool
}

// Arrange returns r with its table arranged, and with the flags that ask a command for the
// same. A drawing loses what the filter does. If the picture cannot show what is left, a figure shows the table.
func Arrange(r Result, a Arrangement) (Result, error) {
	if _, ok := r.Table.Column(a.SortBy); !ok {
		a.SortBy, a.Reversed = "", false
	}
	if a == (Arrangement{}) {
		return r, nil
	}
	arranged, err := r.Table.Arrange(a)
	if err != nil {
		return r, err
	}
	if r.Command != nil {
		r.Command = r.Command.Flag("filter", a.Filter, "").Flag("sort", a.SortBy, "").Switch("reverse", a.Reversed)
	}
	drawsAll := r.Sketch != nil
	if a.Filter != "" {
		r = Noted(r, fmt.Sprintf("The filter %q keeps %s of %s.", a.Filter, Count(arranged.Rows), Plural(r.Table.Rows, "row")))
		if r.Plots = nil; r.Drawing != nil {
			r.Drawing, drawsAll = r.Drawing.filtered(r.Table, arranged)
		}
	}
	r.Table, r.AsTable = arranged, r.AsTable || !drawsAll
	return r, nil
}

// Among returns r with the rows that name any of the proteins. With nil it returns r.
func Among(r Result, proteins []string) Result {
	if proteins != nil {
		all := r.Table.Rows
		r.Table = r.Table.naming(proteins)
		r = Noted(r, fmt.Sprintf("The table holds the %s of %s that name a protein of the list; any plot is of all.", Count(r.Table.Rows), Plural(all, "row")))
	}
	return r
}

func (t Table) naming(proteins []string) Table {
	named, columns := nameSet(proteins), t.Proteins()
	return t.where(func(row int) bool {
		return slices.ContainsFunc(columns, func(c Column) bool { return named[c.Text(row)] })
	})
}

func (t Table) where(keep func(row int) bool) Table {
	var rows []int
	for row := range t.Rows {
		if keep(row) {
			rows = append(rows, row)
		}
	}
	return t.Pick(rows)
}

// Arrange returns the rows of t that pass the filter, sorted. Missing values come last.
func (t Table) Arrange(a Arrangement) (Table, error) {
	rows, err := t.filter(a.Filter)
	if err != nil {
		return Table{}, err
	}
	if c, ok := t.Column(a.SortBy); ok {
		c.sort(rows, a.Reversed)
	}
	return t.Pick(rows), nil
}

// Column returns the column with this name, in any case. An underscore matches a space.
func (t Table) Column(name string) (Column, bool) {
	i := slices.IndexFunc(t.Columns, func(c Column) bool {
		return strings.EqualFold(strings.ReplaceAll(c.Name, " ", "_"), strings.ReplaceAll(name, " ", "_"))
	})
	if i < 0 {
		return Column{}, false
	}
	return t.Columns[i], true
}

func (c Column) sort(rows []int, reversed bool) {
	type entry struct {
		row     int
		missing int
		number  float64
		text    string
	}
	entries := make([]entry, len(rows))
	for i, row := range rows {
		e := entry{row: row}
		if c.Kind == NumberKind {
			e.number = -c.Number(row)
		} else {
			e.text = strings.ToLower(c.Text(row))
		}
		if math.IsNaN(e.number) || c.Kind != NumberKind && e.text == "" {
			e.missing = 1
		}
		entries[i] = e
	}
	slices.SortFunc(entries, func(a, b entry) int {
		order := cmp.Or(cmp.Compare(a.number, b.number), strings.Compare(a.text, b.text))
		if reversed {
			order = -order
		}
		return cmp.Or(a.missing-b.missing, order, a.row-b.row)
	})
	for i, e := range entries {
		rows[i] = e.row
	}
}
