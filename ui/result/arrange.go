package result

import (
	"cmp"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// Arrangement is a reader's choice of rows and their order. The zero value leaves a table as it is.
type Arrangement struct {
	// Filter holds terms, all of which a row must meet: a word that some cell
	// contains in any case, or a comparison such as "q<0.05" or "role=CAPC".
	Filter string
	// SortBy names a column. Numbers go from high to low, and text from A to Z.
	SortBy   string
	Reversed bool
}

// Arrange returns r with its table arranged, and with the flags that ask a command
// for the same. A picture that cannot follow gives way to the table in a figure.
func Arrange(r Result, a Arrangement) (Result, error) {
	if _, ok := r.Table.Column(a.SortBy); !ok {
		a.SortBy, a.Reversed = "", false
	}
	if a == (Arrangement{}) {
		return r, nil
	}
	arranged, err := r.Table.Arrange(a)
	if a.Filter != "" {
		r = Noted(r, fmt.Sprintf("The filter %q keeps %s of %s.", a.Filter, Count(arranged.Rows), Plural(r.Table.Rows, "row")))
	}
	if r.Command != nil {
		r.Command = r.Command.Flag("filter", a.Filter, "").Flag("sort", a.SortBy, "").Switch("reverse", a.Reversed)
	}
	r.Table, r.AsTable = arranged, r.AsTable || r.Sketch == nil
	return r, err
}

// Among returns r with the rows that name any of the proteins. With nil it returns r.
func Among(r Result, proteins []string) Result {
	if proteins != nil {
		named, columns := nameSet(proteins), r.Table.Proteins()
		r.Table = r.Table.where(func(row int) bool {
			return slices.ContainsFunc(columns, func(c Column) bool { return named[c.Text(row)] })
		})
	}
	return r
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
	rows := t.First(t.Rows)
	for _, term := range filterTerm().FindAllStringSubmatch(a.Filter, -1) {
		meets, err := t.test(term[0], term[1], term[2], term[3])
		if err != nil {
			return Table{}, err
		}
		rows = slices.DeleteFunc(rows, func(row int) bool { return !meets(row) })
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

var filterTerm = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([^\s<>=!]+)\s*(<=|>=|!=|<|>|=)\s*([^\s<>=!]*)|\S+`)
})

// test returns the test of one term of a filter.
func (t Table) test(term, name, operator, value string) (func(row int) bool, error) {
	if operator == "" {
		word := strings.ToLower(term)
		return func(row int) bool {
			return slices.ContainsFunc(t.Columns, func(c Column) bool {
				return c.Kind != NumberKind && strings.Contains(strings.ToLower(c.Text(row)), word)
			})
		}, nil
	}
	c, ok := t.Column(name)
	if !ok {
		return nil, fmt.Errorf("this table has no column %q to filter by, only %s", name, strings.Join(t.Headings(), ", "))
	}
	if value == "" { // still being typed
		return func(int) bool { return true }, nil
	}
	holds := func(order int) bool {
		if operator == "!=" {
			return order != 0
		}
		return strings.Contains(operator, [...]string{"<", "=", ">"}[order+1])
	}
	if c.Kind != NumberKind {
		value = strings.ToLower(value)
		return func(row int) bool { return holds(strings.Compare(strings.ToLower(c.Text(row)), value)) }, nil
	}
	limit, err := strconv.ParseFloat(value, 64)
	if err != nil {
		return nil, fmt.Errorf("%s holds numbers, and %q is not one", c.Name, value)
	}
	return func(row int) bool { x := c.Number(row); return !math.IsNaN(x) && holds(cmp.Compare(x, limit)) }, nil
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
