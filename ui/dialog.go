package ui

import (
	"image"
	"slices"

	"github.com/charmbracelet/bubbles/cursor"
	"github.com/charmbracelet/bubbles/textinput"
	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/keys"
	"github.com/dimer/dimer/ui/pane"
	"github.com/dimer/dimer/ui/theme"
)

// dialog is a box over the panes, which gets each key first.
type dialog interface {
	key(*model, tea.KeyMsg) (taken bool)
	actions(*model) []keys.Action
	refresh(*model)
	draw(m *model, room image.Point) (pane.Frame, []string)
}

func (m *model) closeDialog() { m.dialog = nil }

// page is a dialog of text to read. A key that it has no use for closes it and
// does what it always does.
type page struct {
	title  string
	text   func(width int) []string
	keys   []keys.Action // besides scrolling and closing
	scroll pane.Scroll
}

func (p *page) key(m *model, msg tea.KeyMsg) bool {
	if keys.Dispatch(msg, p.actions(m)) {
		return true
	}
	m.closeDialog()
	return false
}

func (p *page) actions(m *model) []keys.Action {
	closers := keys.Choose([]string{"esc", "enter", "backspace"}, "esc", "close", "", func(int) { m.closeDialog() })
	return slices.Concat(p.keys, []keys.Action{closers}, p.scroll.Actions())
}

func (*page) refresh(*model) {}

func (p *page) draw(_ *model, room image.Point) (pane.Frame, []string) {
	lines := p.scroll.Window(p.text(room.X), room.Y)
	return pane.Frame{Title: p.title, Place: p.scroll.Place()}, lines
}

// prompt is a dialog that asks for a line of text, and suggests some as it is typed.
type prompt struct {
	title   string
	verb    string                         // what enter does
	above   func(width int) []string       // may be nil
	suggest func(text string) []suggestion // called after every message; may be nil
	low     bool                           // keep to the foot of the screen, to show what changes as the user types
	eager   bool                           // enter takes the first suggestion, so point at it
	submit  func(text string)
	cancel  func() // may be nil
	keys    []keys.Action

	status []string // shown instead of the suggestions
	err    error

	input       textinput.Model
	suggestions []suggestion
	chosen      int // -1 until the user moves among the suggestions
}

type suggestion struct{ text, about string }

// ask opens a prompt, with some text typed already.
func (m *model) ask(p *prompt, placeholder, typed string) {
	p.input, p.chosen = textinput.New(), -1
	p.input.Prompt, p.input.Placeholder, p.input.CharLimit = "› ", placeholder, 4096
	p.input.PlaceholderStyle = m.renderer.NewStyle().Faint(true)
	p.input.Cursor.Style = m.renderer.NewStyle()
	p.input.Cursor.SetMode(cursor.CursorStatic) // blinking would wake the program at rest
	p.input.Focus()
	p.input.SetValue(typed)
	m.dialog = p
}

func (p *prompt) key(m *model, msg tea.KeyMsg) bool {
	if !keys.Dispatch(msg, p.actions(m)) && p.status == nil {
		p.input, _ = p.input.Update(msg)
		p.chosen, p.err = -1, nil
	}
	return true
}

// pointer returns the suggestion that enter would take, or -1.
func (p *prompt) pointer() int {
	if p.eager {
		return min(max(p.chosen, 0), len(p.suggestions)-1)
	}
	return min(p.chosen, len(p.suggestions)-1)
}

func (p *prompt) take(i int) {
	p.input.SetValue(p.suggestions[i].text)
	p.input.CursorEnd()
	p.chosen = -1
}

func (p *prompt) actions(m *model) []keys.Action {
	idle, some := p.status == nil, p.status == nil && len(p.suggestions) > 0
	return append([]keys.Action{
		keys.Press("enter", p.verb, "", func() {
			if p.chosen >= 0 && len(p.suggestions) > 0 {
				p.take(p.pointer())
			}
			p.submit(p.input.Value())
		}).When(idle),
		keys.Step("up", "down", "choose", "", func(by int) { p.chosen = min(max(p.pointer()+by, 0), len(p.suggestions)-1) }).When(some),
		keys.Press("tab", "complete", "", func() { p.take(max(p.pointer(), 0)) }).When(some),
		keys.Press("esc", "cancel", "", func() {
			if m.closeDialog(); p.cancel != nil {
				p.cancel()
			}
		}),
	}, p.keys...)
}

func (p *prompt) refresh(*model) {
	if p.suggest != nil {
		p.suggestions = p.suggest(p.input.Value())
	}
}

func (p *prompt) draw(m *model, room image.Point) (pane.Frame, []string) {
	t := m.theme
	var lines []string
	if p.above != nil {
		lines = p.above(room.X)
	}
	p.input.Width = max(room.X-3, 1)
	lines = append(lines, p.input.View())
	switch {
	case p.err != nil:
		lines = append(lines, t.Wrap(theme.Caution, pane.Sentence(p.err), room.X)...)
	case p.status != nil:
		lines = append(lines, p.status...)
	default:
		lines = append(lines, p.list(t, room.X, min(room.Y-len(lines), 10))...)
	}
	return pane.Frame{Title: p.title}, lines
}

// choices draws the few things that a prompt's own key goes through, after some leading words.
func (m *model) choices(lead string, names []string, chosen, width int) []string {
	items := []string{lead}
	for i, name := range names {
		if items = append(items, m.theme.Paint(theme.Faint, " "+name)); i == chosen {
			items[i+1] = m.theme.Paint(theme.Cursor, "▸"+name)
		}
	}
	return theme.Flow(items, " ", width)
}

// list draws the suggestions around the one pointed at.
func (p *prompt) list(t *theme.Theme, width, height int) (lines []string) {
	first := max(p.pointer()-height+1, 0)
	shown := p.suggestions[min(first, len(p.suggestions)):max(min(first+height, len(p.suggestions)), min(first, len(p.suggestions)))]
	margin := 0
	for _, s := range shown {
		margin = min(max(margin, theme.Width(format.Printable(s.text))+1), width-2)
	}
	for i, s := range shown {
		pointer, ink := "  ", theme.Plain
		if first+i == p.pointer() {
			pointer, ink = "▸ ", theme.Cursor
		}
		text := format.Printable(s.text)
		if over := theme.Width(text) - margin; over > 0 { // the end of a path says most
			text = ansi.TruncateLeft(text, over+1, "…")
		}
		lines = append(lines, pointer+t.Paint(ink, theme.Fit(text, margin))+" "+t.Paint(theme.Faint, format.Printable(s.about)))
	}
	return lines
}
