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

func (m *model) commandAction(of pane.Content, pictorial bool) keys.Action {
	return keys.Press("y", "command", "copy the command line that repeats the pane", func() { m.showCommand(of, pictorial) }).
		When(of.Ready && of.Value.Command != nil)
}

// commandFor returns the line that prints a result's table and, for a pane that shows a picture, draws that too.
func commandFor(r *result.Result, pictorial bool) result.Command {
	if pictorial {
		return r.Command.With("--plot", slug(result.BareTitle(*r))+".svg")
	}
	return r.Command
}

// showCommand shows the command line that repeats a pane, and offers it to the terminal's clipboard.
func (m *model) showCommand(content pane.Content, pictorial bool) {
	line, remark := commandFor(content.Value, pictorial).String(), "Copied, if the terminal lets programs set the clipboard."
	if !pictorial {
		remark += " Add --plot FILE for a figure, with --plot-rows N for one of the rows."
	}
	if content.Running {
		remark += " It gives what the pane will show once it has finished."
	}
	m.renderer.Output().Copy(line)
	m.dialog = &page{title: "Command line", text: func(width int) []string {
		var lines []string
		for _, words := range theme.Flow(strings.Split(format.Printable(line), " "), " ", width) { // Wrap would break flags at their hyphens
			lines = append(lines, m.theme.Wrap(theme.Strong, words, width)...)
		}
		return slices.Concat(lines, []string{""}, m.theme.Wrap(theme.Faint, remark, width))
	}}
}
