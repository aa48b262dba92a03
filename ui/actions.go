package ui

import (
	"slices"
	"strconv"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/keys"
	"github.com/dimer/dimer/ui/pane"
	"github.com/dimer/dimer/ui/theme"
)

// paneActions returns the keys of the pane with the focus.
func (m *model) paneActions() (actions []keys.Action) {
	p, s := m.view.focus, m.study
	if table, ok := p.Body.(*pane.Table); ok && (p.Showing() || table.Arrangement.Filter != "") {
		actions = append(actions,
			keys.Press("F", "filter", "keep the rows that hold a word, or meet a test such as q<0.05", func() { m.askFilter(p, table) }),
			keys.Press("esc", "clear filter", "", func() { table.Arrangement.Filter = "" }).When(table.Arrangement.Filter != ""))
	}
	if !p.Showing() {
		return actions
	}
	protein := p.Body.Protein()
	return slices.Concat([]keys.Action{
		keys.Press("enter", "follow", "select the highlighted protein, in every view", func() { m.follow(protein) }).When(protein != ""),
		m.exportAction(p.Content(), p.Pictorial()), m.commandAction(p.Content(), p.Pictorial()),
		keys.Press(" ", "mark", "put the highlighted protein on your own list, or take it off", func() { s.Mark(protein) }).When(protein != ""),
	}, p.Body.Actions(), actions)
}

// globalActions returns the keys that work in every view, unless it or a pane has taken them.
func (m *model) globalActions() []keys.Action {
	s, v := m.study, m.view
	numbers := make([]string, len(m.views))
	for i := range numbers {
		numbers[i] = strconv.Itoa(i + 1)
	}
	zoom := "zoom"
	if m.zoomed {
		zoom = "unzoom"
	}
	return append([]keys.Action{
		keys.Choose(numbers, "1-"+numbers[len(numbers)-1], "", "change view", func(i int) { m.view, m.zoomed = m.views[i], false }),
		keys.Press("/", "find", "find a protein by symbol, alias, identifier or full name", m.askProtein),
		keys.Choose([]string{"shift+tab", "tab"}, "tab", "pane", "go to the next pane; shift+tab goes back", func(which int) { v.step(2*which - 1) }),
		keys.Step("<", ">", "page", "turn to another page of panes", v.turn).When(len(v.pages) > 1),
		keys.Press("z", zoom, "give the pane the whole screen, or give it back", func() { m.zoomed = !m.zoomed }),
		keys.Press("esc", "", "", func() { m.zoomed = false }),
		keys.Press("backspace", "back to "+theme.Clip(format.Printable(s.Previous()), 10), "select the protein before again", s.Back).When(s.Previous() != ""),
		keys.Press("o", "open", "open another network, screens, labels, a list or gene sets", func() { m.askOpen(v.opens) }),
		keys.Press("n", "narrow to list", "narrow every view to your own list", s.Narrow).When(s.Marked() != nil && !s.Narrowed && !s.Corpus()),
		keys.Press("w", "widen", "widen every view to the whole network again", func() { s.Narrowed = false }).When(s.Narrowed),
		keys.Press("i", "card", "show all that is known of the selected protein", func() { m.showSheet(s.Protein, "i", true, m.card) }),
		keys.Press("d", "dataset", "show how the dataset was read, and what was dropped", func() { m.showSheet("Dataset", "d", true, s.Info) }),
		keys.Press("a", "colour: "+s.ColouredBy(), "colour drawings by your next column", s.NextColour).When(s.ColouredBy() != ""),
		m.listAction(""),
	}, m.lastResorts()...)
}

// lastResorts returns the keys whose hints always show.
func (m *model) lastResorts() []keys.Action {
	return []keys.Action{
		keys.Press("?", "help", "", m.showHelp),
		keys.Press("q", "quit", "quit; so does ctrl+c", func() { m.quitting = true }),
	}
}
