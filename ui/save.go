package ui

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/export"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/keys"
	"github.com/dimer/dimer/ui/pane"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/theme"
)

var errExists = errors.New("the file exists")

func (m *model) exportAction(of pane.Content, pictorial bool) keys.Action {
	return keys.Press("e", "export", "save the pane as a table, a figure or a network", func() { m.askExport(of, pictorial) }).When(of.Ready)
}

// askExport asks where to save a pane's content, as it stands now.
func (m *model) askExport(content pane.Content, pictorial bool) {
	r := *content.Value
	formats := slices.DeleteFunc(export.Formats(), func(f export.Format) bool { return !f.Suits(r) })
	if len(formats) == 0 {
		m.warn("This pane has nothing to export yet.")
		return
	}
	if pictorial { // offer first what is on screen
		first := max(slices.IndexFunc(formats, func(f export.Format) bool { return export.IsFigure(f.Extension) }), 0)
		formats = slices.Concat(formats[first:], formats[:first])
	}
	choice := !pictorial && r.HasPicture()
	r.AsTable = r.AsTable || choice && len(r.Plots) > 0 // other panes show those plots
	p := &prompt{title: "Export " + r.Title, verb: "save", eager: true}
	p.keys = []keys.Action{keys.Press("shift+tab", "kind of figure", "", func() { r.AsTable = !r.AsTable }).When(choice)}
	p.above = func(width int) (lines []string) {
		if content.Running {
			lines = m.theme.Wrap(theme.Caution, "The pane has not finished: this saves a preview or a run that is under way.", width)
		}
		if choice {
			lines = append(lines, m.choices("figures show", []string{pictureName(r), "the rows"}, slices.Index([]bool{false, true}, r.AsTable), width)...)
		}
		return lines
	}
	p.suggest = func(text string) (all []suggestion) {
		if f, ok := export.ByExtension(text); ok || strings.ContainsFunc(filepath.Ext(text), unicode.IsLetter) {
			return []suggestion{{text, f.About}}
		}
		if text == "" || os.IsPathSeparator(text[len(text)-1]) {
			text += slug(r.Title)
		}
		for _, f := range formats {
			all = append(all, suggestion{text + f.Extension, f.About})
		}
		return all
	}
	p.submit = func(text string) {
		m.closeDialog()
		m.save(p, r, p.suggest(text)[0].text, false)
	}
	m.ask(p, "a file name; its extension chooses the format", "")
}

func pictureName(r result.Result) string {
	if len(r.Plots) > 0 {
		return "the plots"
	}
	return "the network"
}

// slug makes a file name of a title.
func slug(title string) string {
	return strings.Join(strings.FieldsFunc(strings.ToLower(title), func(r rune) bool { return !unicode.IsLetter(r) && !unicode.IsDigit(r) }), "-")
}

// save writes r in the background. If that fails, the prompt comes back with the cause.
func (m *model) save(from *prompt, r result.Result, path string, overwrite bool) {
	name := fmt.Sprintf("save %p", &r)
	m.notice = result.Verdict{Text: "Saving " + path + "…"}
	await(m, func() (job.State[struct{}], bool) {
		return job.Need(m.jobs, name, nil, func(ctx context.Context, _ func(struct{})) (struct{}, error) {
			if old, err := os.Stat(expandHome(path)); err == nil && old.Mode().IsRegular() && !overwrite {
				return struct{}{}, errExists
			}
			return struct{}{}, export.Save(ctx, expandHome(path), r, export.TSV)
		}), true
	}, func(_ struct{}, err error) {
		m.jobs.Forget(name)
		m.notice = result.Verdict{}
		switch {
		case errors.Is(err, errExists):
			m.dialog = &page{
				title: "Overwrite?",
				text: func(width int) []string {
					return m.theme.Wrap(theme.Plain, format.Printable(path)+" already exists. Overwrite it? (y/n)", width)
				},
				keys: []keys.Action{
					keys.Press("y", "overwrite", "", func() { m.closeDialog(); m.save(from, r, path, true) }),
					keys.Press("n", "choose another name", "", func() { m.dialog = from }),
				},
			}
		case err != nil:
			m.dialog, from.err = from, err
		default:
			m.tell("Saved " + path)
		}
	})
}
