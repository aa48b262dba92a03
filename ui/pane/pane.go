// Package pane shows a result in a framed rectangle of the screen: as a table,
// as plots or as a drawing. A pane runs no analysis, and redraws only after a change.
package pane

import (
	"errors"
	"image"
	"strings"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/keys"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/theme"
)

// Content is what a pane shows: a result, which may be stale or still to come.
type Content = job.State[*result.Result]

// Selection is the proteins that stand out in every pane.
type Selection struct {
	Protein string
	Chosen  bool      // by the user, rather than by default
	Marked  *[]string // replaced, never changed; may be nil
}

// Body draws one form of a result, and holds the reader's place in it.
type Body interface {
	// Set gives the body what to show, whenever either changes.
	Set(*result.Result, Selection)
	// Draw returns at most Size.Y lines, for which it may assume that Set was called.
	Draw(Look) []string
	// Actions returns the keys that work in the body.
	Actions() []keys.Action
	// Click moves to a cell, and reports whether the reader's place was there already.
	Click(at image.Point) (again bool)
	// Protein returns the highlighted protein, if there is one.
	Protein() string
	// Place says where the reader is, for the frame.
	Place() string
}

// Look is how to draw a body.
type Look struct {
	Theme   *theme.Theme
	Size    image.Point
	Focused bool
	Faded   bool // the result is about to be replaced
}

// Pane is a body in its frame.
type Pane struct {
	Body Body

	title     string
	content   Content
	selection Selection

	look  Look
	lines []string // nil after a change
}

// New returns an empty pane, which has this title until a result brings its own.
func New(title string, body Body) *Pane { return &Pane{title: title, Body: body} }

// Set gives the pane its content.
func (p *Pane) Set(content Content, selection Selection) {
	if content.Value != nil && (content.Value != p.content.Value || selection != p.selection) {
		p.Body.Set(content.Value, selection)
		p.Touch()
	}
	if content.Ready != p.content.Ready || content.Running != p.content.Running || message(content.Err) != message(p.content.Err) {
		p.Touch()
	}
	p.content, p.selection = content, selection
}

func message(err error) string {
	if err == nil {
		return ""
	}
	return err.Error()
}

// Title returns what the pane is for.
func (p *Pane) Title() string { return p.title }

// Content returns what the pane was last given.
func (p *Pane) Content() Content { return p.content }

// Showing reports whether the body is on show, rather than an error or nothing yet.
func (p *Pane) Showing() bool { return p.content.Err == nil && p.content.Value != nil }

// Pictorial reports whether the pane shows its result's picture, rather than its table.
func (p *Pane) Pictorial() bool {
	switch p.Body.(type) {
	case *Plots, *Drawing:
		return true
	}
	return false
}

// Notes returns the notes on what the pane is showing.
func (p *Pane) Notes() []string {
	if p.Pictorial() {
		return p.content.Value.PictureNotes()
	}
	return p.content.Value.Notes
}

// Touch tells the pane that its body has changed.
func (p *Pane) Touch() { p.lines = nil }

// Inset is how far a body lies inside the top left corner of its pane.
var Inset = image.Pt(2, 1)

// Inner returns the size of the body in a pane of this size.
func Inner(size image.Point) image.Point { return size.Sub(Inset.Mul(2)) }

// View returns size.Y lines of exactly size.X cells.
func (p *Pane) View(t *theme.Theme, size image.Point, focused bool) []string {
	look := Look{Theme: t, Size: Inner(size), Focused: focused, Faded: !p.content.Ready}
	if p.lines == nil || look != p.look {
		p.look = look
		frame := Frame{Title: p.title, Focused: focused}
		body := p.draw(look)
		if r := p.content.Value; p.Showing() {
			frame.Title, frame.Verdict, frame.Place = r.Title, r.Verdict, p.Body.Place()
			if look.Faded {
				frame.Verdict = result.Verdict{Text: "updating"}
			}
		}
		if table, ok := p.Body.(*Table); ok && table.Arrangement.Filter != "" {
			frame.Verdict = result.Verdict{Text: "filter: " + table.Arrangement.Filter, Tone: result.Caution}
		}
		if p.content.Running {
			frame.Title += " …"
		}
		p.lines = frame.Around(t, body, size)
	}
	return p.lines
}

// draw returns the body, and under it as much of the notes as there is room for.
func (p *Pane) draw(look Look) []string {
	t := look.Theme
	switch {
	case look.Size.X < 1 || look.Size.Y < 1:
		return nil
	case p.content.Err != nil:
		if _, hint := errors.AsType[result.Hint](p.content.Err); hint {
			return t.Wrap(theme.Plain, Sentence(p.content.Err), look.Size.X)
		}
		return t.Wrap(theme.Caution, Sentence(p.content.Err), look.Size.X)
	case p.content.Value == nil, p.content.Running && p.content.Value.Table.Rows == 0 && p.content.Value.Plots == nil:
		return []string{t.Paint(theme.Faint, "Working…")}
	}
	var notes []string
	if all := p.Notes(); len(all) > 0 {
		notes = t.Wrap(theme.Faint, format.Printable(strings.Join(all, " ")), look.Size.X)
	}
	// The body's height must not depend on the notes' length, or it would jump as they change.
	height := look.Size.Y
	if len(notes) > 0 && height >= 18 {
		look.Size.Y -= min(height/9, 4)
	}
	lines := p.Body.Draw(look)
	room := height - len(lines)
	if len(notes) > room && room > 0 {
		notes[room-1] = theme.Spread(notes[room-1], t.Paint(theme.Faint, " (? for more)"), look.Size.X)
	}
	notes = notes[:max(min(len(notes), room), 0)]
	return append(append(lines, make([]string, max(room-len(notes), 0))...), notes...)
}

// Sentence returns an error as printable text that ends like a sentence.
func Sentence(err error) string {
	text := format.Printable(err.Error())
	if !strings.HasSuffix(text, ".") && !strings.HasSuffix(text, "?") {
		text += "."
	}
	return text
}
