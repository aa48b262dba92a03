package result

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/dimer/dimer/datasets"
)

// Annotate returns r with the user's columns beside each column of proteins,
// and with its drawing coloured by one of them. Where a table has several such
// columns, as a and b, the new ones are named a_change and b_change. With nil it returns r.
func Annotate(r Result, a *datasets.Annotations) Result {
	if a == nil {
		return r
	}
	proteins := r.Table.Proteins()
	for _, of := range proteins {
		for _, own := range a.Columns {
			c := Column{Name: own.Name}
			if len(proteins) > 1 {
				c.Name = of.Name + "_" + c.Name
			}
			for _, taken := r.Table.Column(c.Name); taken; _, taken = r.Table.Column(c.Name) {
				c.Name = "my_" + c.Name
			}
			if own.Numbers != nil {
				c.Kind, c.Number = NumberKind, func(row int) float64 { return annotation(a, own.Numbers, of.Text(row), math.NaN()) }
			} else {
				c.Text = func(row int) string { return annotation(a, own.Text, of.Text(row), "") }
			}
			r.Table = r.Table.With(c)
		}
	}
	if r.Drawing != nil {
		r.Drawing = coloured(r.Drawing, a)
	}
	if sketch := r.Sketch; sketch != nil {
		r.Sketch = func(t Table) *Drawing { return coloured(sketch(t), a) }
	}
	return r
}

// coloured returns a drawing in the colours of the user's chosen column.
func coloured(plain *Drawing, a *datasets.Annotations) *Drawing {
	if a.Colour < 0 {
		return plain
	}
	d, colour := *plain, a.Columns[a.Colour]
	d.Nodes, d.Scale = slices.Clone(d.Nodes), colour.Name
	d.Low, d.High = scaleEnds(colour.Numbers)
	for i, node := range d.Nodes {
		d.Nodes[i].Value = annotation(a, colour.Numbers, node.Name, math.NaN())
	}
	if !slices.ContainsFunc(d.Nodes, func(n Node) bool { return !math.IsNaN(n.Value) }) {
		return plain // with no value to show, the groups' colours say more
	}
	return &d
}

// WithFullNames returns r with the full names of its proteins, if any is known: as
// the column name, or for pairs as a_name and b_name. What a row is an answer to gets none.
func WithFullNames(r Result, directory *datasets.Directory) Result {
	proteins := slices.DeleteFunc(r.Table.Proteins(), func(c Column) bool { return c.Name == "query" || c.Name == "centre" })
	var names []Column
	for _, of := range proteins {
		c := Column{Name: "name", Text: func(row int) string { return directory.Protein(of.Text(row)).Description }}
		if len(proteins) > 1 {
			c.Name = of.Name + "_name"
		}
		names = append(names, c)
	}
	for row := range r.Table.Rows {
		if slices.ContainsFunc(names, func(c Column) bool { return c.Text(row) != "" }) {
			r.Table = r.Table.With(names...)
			break
		}
	}
	return r
}

func scaleEnds(values []float64) (low, high float64) {
	low, high = math.Inf(1), math.Inf(-1)
	for _, v := range values {
		if !math.IsNaN(v) {
			low, high = min(low, v), max(high, v)
		}
	}
	if low < 0 && high > 0 {
		return -max(-low, high), max(-low, high)
	}
	return low, high
}

func annotation[T any](a *datasets.Annotations, column []T, protein string, missing T) T {
	if row, ok := a.Rows[protein]; ok {
		return column[row]
	}
	return missing
}

// AnnotationNotes says what became of the rows of a user's table.
func AnnotationNotes(a *datasets.Annotations) []string {
	notes := []string{fmt.Sprintf("%s: joined %s by %s.", a.File, Plural(len(a.Rows), "protein"), a.Key)}
	if n := len(a.Unmatched); n > 0 {
		notes = append(notes, fmt.Sprintf("%s: not found in the dataset, or ambiguous (%s): %s.", a.File, Plural(n, "row"), Some(a.Unmatched)))
	}
	if n := len(a.Repeated); n > 0 {
		notes = append(notes, fmt.Sprintf("%s: took the first of rows that disagree, a name before an alias (%s): %s.", a.File, Plural(n, "protein"), Some(a.Repeated)))
	}
	if n := len(a.Slips); n > 0 {
		notes = append(notes, fmt.Sprintf("%v; left %s empty.", a.Slips[0], Plural(n, "such cell")))
	}
	return notes
}

// NotFound returns the note on a list's names that mean no protein of the dataset, if there are any.
func NotFound(missing []string) []string {
	if len(missing) == 0 {
		return nil
	}
	return []string{fmt.Sprintf("Not found in the dataset, or ambiguous (%s): %s.", Plural(len(missing), "name"), strings.Join(missing, ", "))}
}

// Some lists names for a note: all of a few, or the first of many.
func Some(names []string) string {
	const most = 20
	if len(names) > most {
		return strings.Join(names[:most], ", ") + " and " + Count(len(names)-most) + " more"
	}
	return strings.Join(names, ", ")
}
