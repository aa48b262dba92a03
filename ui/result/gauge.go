package result

// Gauge is how a figure of a table graphs one number of each row, beside it.
type Gauge struct {
	Label string
	Shape Shape   // Bars, which start from zero, or Points with their intervals
	Reach float64 // bars are scaled to reach at least this, as probabilities do 1
	Marks []Mark
	Omit  []string // columns that a figure does better without

	// Read takes the table as it is by then: it may have been sorted, filtered or widened.
	Read func(t Table, row int) Reading
}

// Reading is a value with its interval. Any of the three may be NaN.
type Reading struct{ Value, Low, High float64 }

// number returns a cell of a column of numbers that t is known to have.
func (t Table) number(name string, row int) float64 {
	c, _ := t.Column(name)
	return c.Number(row)
}

// bars is the gauge that shows a column as it is.
func bars(column string) *Gauge {
	return &Gauge{Label: column, Shape: Bars, Read: func(t Table, row int) Reading {
		return spread(t.number(column, row), 0)
	}}
}

// spread is a value with two standard deviations to either side.
func spread(value, sd float64) Reading { return Reading{value, value - 2*sd, value + 2*sd} }
