// Package ui is the explorer: views of panes over one study, driven by keys and the mouse.
//
// Every message takes the same two steps. It may change the study's settings or
// the reader's place; then each pane on screen asks the study again for its
// content, which starts whatever jobs the change calls for.
package ui

import (
	"context"
	"errors"
	"image"
	"os"
	"runtime"
	"slices"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"

	"github.com/dimer/dimer/engine/parallel"
	"github.com/dimer/dimer/ui/display"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/keys"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/study"
	_ "github.com/dimer/dimer/ui/termbg" // must initialise before Bubble Tea
	"github.com/dimer/dimer/ui/theme"
)

// Options is the state that the explorer starts in.
type Options struct {
	Settings study.Settings
	Files    study.Files
	View     int // from 1 to [Views]
}

// Run shows the explorer on terminal until the user quits or ctx ends. It fails
// if a file or protein that the options name cannot be had.
func Run(ctx context.Context, options *Options, terminal *os.File) error {
	// The engines share the cores, but with spare threads a key never queues behind them in the Go scheduler.
	threads := parallel.Threads(ctx)
	defer runtime.GOMAXPROCS(runtime.GOMAXPROCS(4*threads + 2))

	m := newModel(parallel.WithThreads(ctx, threads), options, lipgloss.NewRenderer(terminal))
	err := display.OnTerminal(ctx, m, terminal)
	select {
	case <-m.jobs.Close():
	case <-time.After(50 * time.Millisecond): // enough to remove a half-written export
	}
	return errors.Join(m.failure, err)
}

// model is the root of the explorer.
type model struct {
	jobs     *job.Runner
	study    *study.Study
	theme    *theme.Theme
	renderer *lipgloss.Renderer

	size   image.Point
	views  []*view
	view   *view
	zoomed bool
	placed []placement // the panes on screen

	dialog  dialog         // nil if none is open
	notice  result.Verdict // shown until the next key
	opening string         // the progress in reading the first files
	finding *prompt        // the last to ask for a protein
	errands []func() (done bool)

	quitting bool
	failure  error
}

// newsMsg says that some job has something new.
type newsMsg struct{}

func newModel(ctx context.Context, options *Options, renderer *lipgloss.Renderer) *model {
	jobs := job.NewRunner(ctx)
	m := &model{jobs: jobs, study: study.New(jobs, options.Settings), theme: theme.New(renderer), renderer: renderer}
	for _, build := range viewBuilders {
		m.views = append(m.views, build(m))
	}
	m.view = m.views[max(options.View, 1)-1]
	m.start(&options.Files)
	return m
}

func (m *model) Init() tea.Cmd {
	m.refresh()
	return m.awaitNews
}

func (m *model) awaitNews() tea.Msg {
	if m.jobs.News() {
		return newsMsg{}
	}
	return nil
}

func (m *model) Update(msg tea.Msg) (tea.Model, tea.Cmd) {
	var next tea.Cmd
	switch msg := msg.(type) {
	case newsMsg:
		next = m.awaitNews
	case tea.WindowSizeMsg:
		m.size = image.Pt(msg.Width, msg.Height)
	case tea.MouseMsg:
		m.mouse(msg)
	case tea.KeyMsg:
		for i, key := range keys.Split(msg) {
			if i > 0 {
				m.refresh() // a key acts on what the one before it brought up
			}
			m.key(key)
		}
	}
	m.refresh()
	if m.quitting {
		return m, tea.Quit
	}
	return m, next
}

func (m *model) key(msg tea.KeyMsg) {
	m.notice = result.Verdict{}
	switch {
	case msg.Type == tea.KeyCtrlC:
		m.quitting = true
	case m.dialog != nil && m.dialog.key(m, msg):
	case keys.Dispatch(msg, m.paneActions()):
		m.view.focus.Touch()
	default:
		keys.Dispatch(msg, slices.Concat(m.view.actions(), m.globalActions()))
	}
}

// refresh brings all that is on screen up to date with the settings and the jobs.
func (m *model) refresh() {
	pending := m.errands
	m.errands = nil
	for _, errand := range pending {
		if !errand() {
			m.errands = append(m.errands, errand)
		}
	}
	m.study.Settle()
	m.placed = m.view.place(m.body(), m.zoomed)
	for _, p := range m.placed {
		p.resize(p.Size())
		p.refresh()
	}
	if m.dialog != nil {
		m.dialog.refresh(m)
	}
}

// await has done called with a job's last state, when it has one. The job is
// asked for after every message, until then or until wanted is false.
func await[V any](m *model, need func() (state job.State[V], wanted bool), done func(V, error)) {
	m.errands = append(m.errands, func() bool {
		state, wanted := need()
		if wanted && !state.Running {
			done(state.Value, state.Err)
		}
		return !wanted || !state.Running
	})
}

// follow selects a protein, and brings up the pane that says most about it.
func (m *model) follow(protein string) {
	m.study.Select(protein)
	if protein != "" && m.view.follows != nil {
		m.reveal(m.view.follows)
	}
}

func (m *model) tell(text string) { m.notice = result.Verdict{Text: text, Tone: result.Good} }
func (m *model) warn(text string) { m.notice = result.Verdict{Text: text, Tone: result.Caution} }
