package result

import (
	"cmp"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
)

// term is one condition of a filter: a test of a column or, without an operator, a value to look for in any.
type term struct {
	start                   int // in the filter
	column, operator, value string
}

var termPattern = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`([^\s<>=!"]+)\s*(<=|>=|!=|==|<|>|=)\s*("[^"]*"?|[^\s<>=!]*)|("[^"]*"?|\S+)`)
})

func terms(filter string) (all []term) {
	for _, at := range termPattern().FindAllStringSubmatchIndex(filter, -1) {
		part := func(n int) string { return filter[max(at[2*n], 0):max(at[2*n+1], 0)] }
		all = append(all, term{at[0], part(1), part(2), part(3) + part(4)})
	}
	return all
}

// TypedSoFar returns a filter without a last test whose value has yet to be typed.
func TypedSoFar(filter string) string {
	if all := terms(filter); len(all) > 0 && all[len(all)-1].value == "" {
		filter = filter[:all[len(all)-1].start]
	}
	return strings.TrimSpace(filter)
}

// filter returns the numbers of the rows that meet every term.
func (t Table) filter(filter string) ([]int, error) {
	rows, all := t.First(t.Rows), terms(filter)
	tested := slices.ContainsFunc(all, func(term term) bool { return term.operator != "" })
	for _, term := range all {
		if word := strings.ToLower(term.value); tested && term.operator == "" {
			switch word {
			case "and", "&", "&&":
				continue
			case "or", "|", "||":
				return nil, errors.New("a row must meet every term of a filter; there is no or")
			}
		}
		meets, err := t.test(term)
		if err != nil {
			return nil, err
		}
		rows = slices.DeleteFunc(rows, func(row int) bool { return !meets(row) })
	}
	return rows, nil
}

func (t Table) test(term term) (func(row int) bool, error) {
	value := strings.ToLower(strings.Trim(term.value, `"`))
	if term.operator == "" {
		return func(row int) bool {
			return slices.ContainsFunc(t.Columns, func(c Column) bool {
				return c.Kind != NumberKind && strings.Contains(strings.ToLower(c.Text(row)), value)
			})
		}, nil
	}
	c, ok := t.Column(term.column)
	holds := func(order int) bool {
		if term.operator == "!=" {
			return order != 0
		}
		return strings.Contains(term.operator, [...]string{"<", "=", ">"}[order+1])
	}
	switch {
	case !ok:
		return nil, fmt.Errorf("this table has no column %q to filter by, only %s", term.column, strings.Join(t.Headings(), ", "))
	case term.value == "":
		return nil, fmt.Errorf("%s%s lacks a value; the tests are <, <=, =, !=, >= and >", term.column, term.operator)
	case c.Kind != NumberKind:
		return func(row int) bool { return holds(strings.Compare(strings.ToLower(c.Text(row)), value)) }, nil
	}
	limit, err := strconv.ParseFloat(value, 64)
	if err != nil || math.IsNaN(limit) {
		return nil, fmt.Errorf("%s holds numbers, and %q is not one", c.Name, term.value)
	}
	return func(row int) bool { x := c.Number(row); return !math.IsNaN(x) && holds(cmp.Compare(x, limit)) }, nil
}
