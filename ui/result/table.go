package result

import (
	"math"
	"slices"
	"strconv"

	"github.com/dimer/dimer/datasets/format"
)

// Table is rows of typed columns. It reads its cells from the engine's answer
// on demand, so a table of a million rows costs nothing to build.
type Table struct {
	Columns []Column
	Rows    int
}

// Kind is what a column holds.
type Kind uint8

// The kinds of column.
const (
	TextKind    Kind = iota
	ProteinKind      // text that names a protein, to follow or annotate
	NumberKind
)

// Column is one column of a table. Text is set for text and proteins, and
// Number, where NaN is a missing value, for numbers. Both are safe for concurrent use.
type Column struct {
	Name   string
	Kind   Kind
	Text   func(row int) string
	Number func(row int) float64
}

// Field makes a column from rows of type T.
type Field[T any] func(rows []T) Column

// Tabulate returns a table with a row for each of rows and a column for each field.
func Tabulate[T any](rows []T, fields ...Field[T]) Table {
	t := Table{Rows: len(rows)}
	for _, field := range fields {
		t.Columns = append(t.Columns, field(rows))
	}
	return t
}

// Text is a field of text.
func Text[T any](name string, get func(T) string) Field[T] { return textField(name, TextKind, get) }

// Protein is a field of protein names.
func Protein[T any](name string, get func(T) string) Field[T] {
	return textField(name, ProteinKind, get)
}

func textField[T any](name string, kind Kind, get func(T) string) Field[T] {
	return func(rows []T) Column {
		return Column{Name: name, Kind: kind, Text: func(row int) string { return get(rows[row]) }}
	}
}

// Number is a field of numbers. NaN is a missing value.
func Number[T any, N int | int32 | float64](name string, get func(T) N) Field[T] {
	return func(rows []T) Column {
		return Column{Name: name, Kind: NumberKind, Number: func(row int) float64 { return float64(get(rows[row])) }}
	}
}

// With returns t with more columns after its own.
func (t Table) With(columns ...Column) Table {
	t.Columns = slices.Concat(t.Columns, columns)
	return t
}

// Pick returns the given rows of t, in that order.
func (t Table) Pick(rows []int) Table {
	picked := Table{Rows: len(rows), Columns: slices.Clone(t.Columns)}
	for i, c := range t.Columns {
		if c.Kind == NumberKind {
			picked.Columns[i].Number = func(row int) float64 { return c.Number(rows[row]) }
		} else {
			picked.Columns[i].Text = func(row int) string { return c.Text(rows[row]) }
		}
	}
	return picked
}

// Headings returns the names of the columns.
func (t Table) Headings() []string {
	names := make([]string, len(t.Columns))
	for i, c := range t.Columns {
		names[i] = c.Name
	}
	return names
}

// Proteins returns the columns that name proteins.
func (t Table) Proteins() []Column {
	return slices.DeleteFunc(slices.Clone(t.Columns), func(c Column) bool { return c.Kind != ProteinKind })
}

// Names returns the cells of the first column that names proteins, which t must have.
func (t Table) Names() []string {
	names, proteins := make([]string, t.Rows), t.Proteins()[0]
	for row := range names {
		names[row] = proteins.Text(row)
	}
	return names
}

// Cell returns a cell as printable text, a number with at most the given significant digits.
func (c Column) Cell(row, digits int) string {
	if c.Kind == NumberKind {
		return FormatNumber(c.Number(row), digits)
	}
	return format.Printable(c.Text(row))
}

// ShownDigits is how many significant digits of a number a pane or a figure shows.
const ShownDigits = 3

// Decimals returns the decimals at which some rows of a column of numbers line up at
// the point. It is 0 if they are whole, or so unlike, as p-values are, that each needs its own.
func (c Column) Decimals(rows []int) int {
	smallest, largest, whole := math.Inf(1), 0.0, true
	signed := false
	for _, row := range rows {
		x := c.Number(row)
		if size := math.Abs(x); size > 0 {
			smallest, largest, whole = min(smallest, size), max(largest, size), whole && x == math.Trunc(x)
		}
		signed = signed || x < 0
	}
	// Among probabilities, or effects of either sign, one near zero has no digits worth keeping.
	alike := largest < 100*smallest || c.Name == "probability" || signed && largest < 20
	if whole || !alike || largest < 0.001 || largest >= math.Pow10(ShownDigits) {
		return 0
	}
	decade := int(math.Floor(math.Log10(largest)))
	return max(min(ShownDigits-decade, ShownDigits), ShownDigits-1-decade)
}

// First returns the numbers of t's first rows, at most so many.
func (t Table) First(most int) []int {
	rows := make([]int, min(t.Rows, most))
	for i := range rows {
		rows[i] = i
	}
	return rows
}

// FormatNumber writes x with at most the given significant digits, but never
// rounds its whole part. NaN is missing, and so empty, as is an infinity.
func FormatNumber(x float64, digits int) string {
	return string(AppendNumber(nil, x, digits))
}

// AppendNumber appends [FormatNumber] to b.
func AppendNumber(b []byte, x float64, digits int) []byte {
	switch size := math.Abs(x); {
	case math.IsNaN(x), math.IsInf(x, 0):
		return b
	case size < 1e15 && (x == math.Trunc(x) || size >= math.Pow10(digits-1)):
		return strconv.AppendInt(b, int64(math.Round(x)), 10)
	}
	return strconv.AppendFloat(b, x, 'g', digits, 64)
}

// Count writes n with thousands separators, for titles and notes.
func Count(n int) string {
	s := strconv.Itoa(n)
	for i := len(s) - 3; i > 0 && s[i-1] != '-'; i -= 3 {
		s = s[:i] + "," + s[i:]
	}
	return s
}

// Plural writes a count with its noun: "1 run", "1,200 runs".
func Plural(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return Count(n) + " " + noun
}
