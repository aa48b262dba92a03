package ui

import (
	"slices"
	"strings"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/keys"
	"github.com/dimer/dimer/ui/pane"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/theme"
)

// showHelp explains the pane with the focus, and lists the keys that work in it.
func (m *model) showHelp() {
	t, p := m.theme, m.view.focus
	m.dialog = &page{
		title: "Help: " + p.Title(),
		keys:  []keys.Action{keys.Press("?", "", "", m.closeDialog)},
		text: func(width int) []string {
			lines := t.Wrap(theme.Plain, p.help, width)
			if p.Showing() {
				r := p.Content().Value
				if r.Verdict.Tone != result.Neutral {
					lines = append(lines, t.Wrap(pane.VerdictInk(r.Verdict), pane.VerdictText(r.Verdict), width)...)
				}
				lines = append(lines, m.notes(p.Notes(), width)...)
			}
			actions := slices.DeleteFunc(slices.Concat(m.view.actions(), m.paneActions(), m.globalActions()),
				func(a keys.Action) bool { return a.About == "" || !a.Enabled() })
			return slices.Concat(lines, []string{""}, pane.Properties(t, result.Tabulate(actions,
				result.Text("key", func(a keys.Action) string { return a.Help().Key }),
				result.Text("action", func(a keys.Action) string { return a.About })), width))
		},
	}
}

func (m *model) notes(notes []string, width int) []string {
	if len(notes) == 0 {
		return nil
	}
	return m.theme.Wrap(theme.Faint, format.Printable(strings.Join(notes, " ")), width)
}

// showSheet opens a page of properties, which follows its content as that changes. The key closes it again.
func (m *model) showSheet(title, key string, exportable bool, ask func() pane.Content) {
	sheet := &sheetPage{ask: ask, exportable: exportable}
	sheet.title, sheet.closer = title, keys.Press(key, "", "", m.closeDialog)
	sheet.text = func(width int) []string {
		switch content := sheet.content; {
		case content.Err != nil:
			return m.theme.Wrap(theme.Caution, pane.Sentence(content.Err), width)
		case content.Ready:
			return append(pane.Properties(m.theme, content.Value.Table, width), m.notes(content.Value.Notes, width)...)
		}
		return []string{m.theme.Paint(theme.Faint, "Working…")}
	}
	m.dialog = sheet
}

type sheetPage struct {
	page
	ask        func() pane.Content
	content    pane.Content
	closer     keys.Action
	exportable bool
}

func (s *sheetPage) refresh(m *model) {
	if s.content = s.ask(); s.content.Ready {
		s.title = s.content.Value.Title
	}
	if s.keys = []keys.Action{s.closer}; s.exportable {
		s.keys = append(s.keys, m.exportAction(s.content, false), m.commandAction(s.content, false),
			keys.Choose([]string{"e", "y"}, "", "", "", func(int) {})) // or they would reach the pane below
	}
}
