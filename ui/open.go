package ui

import (
	"context"
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/chart"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/keys"
	"github.com/dimer/dimer/ui/pane"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/study"
	"github.com/dimer/dimer/ui/theme"
)

// openAs is what a file is opened as.
type openAs int

const (
	asNetwork openAs = iota
	asScreens
	asLabels
	asCoIP
	asList
	asColumns
	asSets
	asText
)

// flagAdvice follows a reader's message that names a flag.
const flagAdvice = "To use a flag, start dimer with the file and the flag."

// opening is one way to open a file: what it takes and where it goes.
type opening struct {
	name, about string
	embedded    datasets.Kind
	view        string // to go to afterwards
	files       func(path string) study.Files
}

var openings = [...]opening{
	asNetwork: {"network", "A file from STRING, BioGRID, IntAct or Cytoscape, a table of pairs, or an embedded name.", datasets.NetworkKind, "",
		func(path string) study.Files { return study.Files{Dataset: path} }},
	asScreens: {"screens", "Two-hybrid hits: a table of bait, prey, experiment and hits, or a BioGRID or MITAB file.", "", "Screens",
		func(path string) study.Files { return study.Files{Screens: []string{path}} }},
	asLabels: {"labels", "For the open screens: a table of a, b and label, with 1 for true and 0 for false.", "", "Screens",
		func(path string) study.Files { return study.Files{Labels: path} }},
	asCoIP: {"Co-IP", "Baits and preys of co-immunoprecipitation, from which to label the open screens.", "", "Screens",
		func(path string) study.Files { return study.Files{CoIP: path} }},
	asList: {"list", "Your own proteins: names pasted in any way, or a table of them with values such as fold changes.", datasets.ListKind, "Lists",
		func(path string) study.Files { return study.Files{List: path} }},
	asColumns: {"columns", "A table of your own values by protein, to join to every table and colour drawings by.", "", "",
		func(path string) study.Files { return study.Files{Annotate: path} }},
	asSets: {"gene sets", "A GMT or GAF file, to describe clusters and lists by.", datasets.SetsKind, "",
		func(path string) study.Files { return study.Files{Sets: []string{path}} }},
	asText: {"text", "Plain text, to explore as a network of words.", "", "Affinity",
		func(path string) study.Files {
			return study.Files{Dataset: path, Reading: datasets.Options{Format: format.Text}, ReadingFlags: []string{"--format", format.Text}}
		}},
}

// start opens the files that the command line named. Without them there is nothing to show.
func (m *model) start(files *study.Files) {
	await(m, func() (job.State[study.Opened], bool) {
		state := m.study.Open("start", files)
		m.opening = progress(state.Value)
		return state, true
	}, func(opened study.Opened, err error) {
		m.opening = ""
		if m.failure, m.quitting = err, err != nil; err != nil {
			return
		}
		m.study.Adopt(opened)
		if notes := opened.Summary.Notes; len(notes) > 0 {
			first := strings.TrimPrefix(notes[0], files.Dataset+": ")
			m.notice = result.Verdict{Text: fmt.Sprintf("Press d for %s: %s", result.Plural(len(notes), "note"), first)}
		}
	})
}

// askOpen asks for a file, and reads it while the open data stays.
func (m *model) askOpen(as openAs) {
	t, p := m.theme, &prompt{title: "Open", verb: "open"}
	name := fmt.Sprintf("open %p", p)
	p.keys = []keys.Action{keys.Press("shift+tab", "kind of file", "", func() { as, p.err = (as+1)%openAs(len(openings)), nil })}
	p.above = func(width int) []string {
		var kinds []string
		for _, kind := range openings {
			kinds = append(kinds, kind.name)
		}
		return append(m.choices("as", kinds, int(as), width), t.Wrap(theme.Faint, openings[as].about, width)...)
	}
	p.suggest = func(text string) []suggestion {
		kind := openings[as].embedded
		found := job.Need(m.jobs, "paths", job.Inputs{text, kind}, func(context.Context, func([]suggestion)) ([]suggestion, error) {
			return complete(text, kind), nil
		})
		return found.Value
	}
	p.cancel = func() { m.jobs.Forget(name) }
	p.submit = func(text string) {
		path, kind := expandHome(strings.Trim(strings.TrimSpace(text), `'"`)), openings[as]
		if path == "" || path == "-" || os.IsPathSeparator(path[len(path)-1]) {
			return
		}
		files := kind.files(path)
		await(m, func() (job.State[study.Opened], bool) {
			if m.dialog != p {
				return job.State[study.Opened]{}, false
			}
			state := m.study.Open(name, &files)
			p.status = []string{t.Paint(theme.Accent, progress(state.Value))}
			return state, true
		}, func(opened study.Opened, err error) {
			m.jobs.Forget(name)
			if p.status, p.err = nil, err; err == nil {
				m.adopt(opened, kind)
			} else if strings.Contains(err.Error(), " --") {
				p.err = fmt.Errorf("%w. %s If this is another kind of file, press shift+tab", err, flagAdvice)
			}
		})
	}
	m.ask(p, "a path or a name", "")
}

// adopt shows files that have been read, under a summary of what was read and dropped.
func (m *model) adopt(opened study.Opened, as opening) {
	m.study.Adopt(opened)
	for _, v := range m.views { // a filter was written for other rows
		for _, p := range panels(column(v.small...)) {
			if table, ok := p.Body.(*pane.Table); ok {
				table.Arrangement.Filter = ""
			}
		}
	}
	if m.view.name != "Cancer" || as.view != "Lists" { // which shows a list too
		m.show(as.view)
	}
	summary := opened.Summary
	summary.Title = "Opened " + filepath.Base(summary.Title) + " as " + as.name
	if strings.Contains(strings.Join(summary.Notes, ""), " --") {
		summary.Notes = append(slices.Clip(summary.Notes), flagAdvice)
	}
	m.showSheet(summary.Title, "d", false, func() pane.Content { return pane.Content{Value: &summary, Status: job.Status{Ready: true}} })
}

func progress(o study.Opened) string {
	const width = 20
	text := fmt.Sprintf("Reading… %.0f MB", float64(o.Read)/1e6)
	if o.Total > 0 {
		share := float64(o.Read) / float64(o.Total)
		text = fmt.Sprintf("Reading… %s %.0f%%", theme.Fit(chart.Bar(share, width), width), 100*share)
	}
	return text
}

// complete returns the embedded datasets of a kind, and the files, that start with what was typed.
func complete(typed string, kind datasets.Kind) (all []suggestion) {
	for _, entry := range datasets.Catalogue() {
		if entry.Kind == kind && strings.HasPrefix(entry.Name, typed) {
			all = append(all, suggestion{entry.Name, entry.Description})
		}
	}
	folder, start := filepath.Split(typed)
	entries, _ := os.ReadDir(filepath.Clean(expandHome(folder))) // a folder that is half typed has none
	for _, entry := range entries {
		if name := entry.Name(); strings.HasPrefix(name, start) && (start != "" || name[0] != '.') {
			if entry.IsDir() {
				name += string(filepath.Separator)
			}
			all = append(all, suggestion{text: folder + name})
		}
	}
	return all
}

// expandHome does for a typed path what a shell would.
func expandHome(path string) string {
	if rest, ok := strings.CutPrefix(path, "~/"); ok {
		if home, err := os.UserHomeDir(); err == nil {
			return home + string(filepath.Separator) + rest
		}
	}
	return path
}
