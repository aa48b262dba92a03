// Package result turns an engine's answer into a table, plots and a drawing.
// Panes, subcommands, figures and exports all show these, so each is built once.
package result

import (
	"slices"
	"strings"
)

// Result is one answer, in each form that suits it. It is never changed once built.
type Result struct {
	Title   string
	Verdict Verdict
	Notes   []string // what a reader must know: thresholds, what was dropped, what is simulated
	Command Command  // repeats it, where known

	Table   Table
	Plots   []Plot
	Drawing *Drawing

	// Sketch stands in for a Drawing that only a figure needs, and draws the rows that Table has by then.
	Sketch func(Table) *Drawing

	// A figure shows the picture, or if there is none or AsTable is set, the
	// table's first rows with their Gauge, which may be nil.
	AsTable    bool
	FigureRows int // 0 to have their number chosen
	Gauge      *Gauge

	// LinksAmong returns the links among some of the proteins that Table lists in its
	// first such column, be they drawn or not. It is nil if the table lists the links itself.
	LinksAmong func(proteins []string) []NamedLink
}

// HasPicture reports whether r has more to show than its table.
func (r Result) HasPicture() bool { return len(r.Plots) > 0 || r.Drawing != nil || r.Sketch != nil }

// Drawn returns r with its sketch, if it has one, laid out as its drawing.
func Drawn(r Result) Result {
	if r.Sketch != nil {
		r.Drawing, r.Sketch = r.Sketch(r.Table), nil
	}
	return r
}

// PictureNotes returns r's notes, and those of its plots and its drawing.
func (r Result) PictureNotes() []string {
	notes := slices.Clone(r.Notes)
	add := func(note string) {
		if note != "" && !slices.Contains(notes, note) {
			notes = append(notes, note)
		}
	}
	for _, p := range r.Plots {
		add(p.Note)
	}
	if r.Drawing != nil {
		add(r.Drawing.Note)
	}
	return notes
}

// BareTitle returns r's title without any labels after it, such as "simulated".
func BareTitle(r Result) string {
	bare, _, _ := strings.Cut(r.Title, " · ")
	return bare
}

// Retitled returns r under another title, with the same labels.
func Retitled(r Result, title string) Result {
	r.Title = title + r.Title[len(BareTitle(r)):]
	return r
}

// SimulatedFileNote is for [Simulated], when the network was read from the pairs of a simulated screen.
const SimulatedFileNote = "The network comes from a simulated screen, not from experiments."

// Simulated returns r labelled as resting on simulated data, with a note that says how.
func Simulated(r Result, note string) Result {
	if !strings.Contains(r.Title[len(BareTitle(r)):], "simulated") {
		r.Title += " · simulated"
	}
	return Noted(r, note)
}

// Noted returns r with a first note, unless that is empty or r has it already.
func Noted(r Result, note string) Result {
	if note != "" && !slices.Contains(r.Notes, note) {
		r.Notes = slices.Concat([]string{note}, r.Notes)
	}
	return r
}

// Hint stands in for a result that does not apply, or has not been asked for.
// It says why and what to press, and is no failure.
type Hint string

func (h Hint) Error() string { return string(h) }

// Verdict is a few words on whether to trust a result: converged or not, fits or not.
type Verdict struct {
	Text string
	Tone Tone
}

// Tone is whether a verdict reassures or warns.
type Tone uint8

// The tones of a verdict.
const (
	Neutral Tone = iota
	Good
	Caution
)

// Plot is a chart of one or more series on shared axes.
type Plot struct {
	Title  string
	X, Y   Axis
	Series []Series
	Marks  []Mark
	Note   string // how to read it
}

// Axis names a quantity with its unit. A log axis leaves out values of zero or less.
type Axis struct {
	Label string
	Log   bool
}

// Shape is how a series is drawn.
type Shape uint8

// The shapes of a series.
const (
	Line Shape = iota
	Points
	Bars
)

// Series is Y against X, with X ascending. Points that are NaN are left out.
type Series struct {
	Name      string // for the legend, which leaves out an empty one
	Shape     Shape
	Colour    int  // a place in the palette: 0 for data, 1 for a model, or a chain's number
	Faint     bool // warm-up, or a curve about to be replaced
	X, Y      []float64
	Low, High []float64 // a band around Y; may be nil
}

// Mark is a labelled vertical line, such as a threshold or one protein's degree.
type Mark struct {
	Label string
	X     float64
}

// Drawing is a node-link picture, laid out in the unit square.
type Drawing struct {
	Nodes  []Node
	Links  []Link
	Groups []string // the legend: what each Node.Group means
	Note   string   // how to read it
	Scale  string   // what Node.Value measures; empty if it is not used
	// Low and High are the ends of that scale. They are the same in every
	// drawing of one column, and opposite if its values have both signs.
	Low, High float64
}

// Node is a protein in a drawing.
type Node struct {
	Name  string // empty in a drawing too large to label
	X, Y  float64
	Group int     // decides its shape and colour
	Value float64 // colours it instead, if Drawing.Scale is set; NaN for none
	Focus bool    // the protein that the drawing is about
}

// Link joins two nodes of a drawing, given by their places in Nodes.
type Link struct {
	A, B   int
	Weight float64 // heavier links are drawn heavier
}
