package ui

import (
	"fmt"
	"io"
	"math/rand/v2"
	"path/filepath"
	"runtime"
	"slices"
	"strings"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"

	"github.com/dimer/dimer/ui/pane"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/study"
	"github.com/dimer/dimer/ui/theme"
)

// direct returns a model to send messages to without a terminal.
func direct(t testing.TB, width, height int, options *Options) *model {
	t.Helper()
	m := newModel(t.Context(), options, inColour(io.Discard))
	t.Cleanup(func() { <-m.jobs.Close() })
	m.Init()
	m.Update(tea.WindowSizeMsg{Width: width, Height: height})
	return m
}

func typed(text string) tea.KeyMsg { return tea.KeyMsg{Type: tea.KeyRunes, Runes: []rune(text)} }

// until passes on the jobs' news until done.
func (m *model) until(done func() bool) {
	for m.refresh(); !done(); m.Update(m.awaitNews()) {
		_ = m.View()
	}
}

// atRest reports whether every pane on screen has finished.
func (m *model) atRest() bool {
	return len(m.errands) == 0 && !slices.ContainsFunc(m.placed, func(p placement) bool { return p.Content().Running })
}

// eachPage shows every page of every view in turn, once it is at rest.
func (m *model) eachPage(visit func()) {
	for _, m.view = range m.views {
		m.refresh()
		for range m.view.pages {
			m.until(m.atRest)
			visit()
			m.view.turn(1)
		}
	}
}

func checkScreen(t testing.TB, m *model) {
	t.Helper()
	screen := m.View()
	lines := strings.Split(screen, "\n")
	if len(lines) != m.size.Y || slices.ContainsFunc(lines, func(line string) bool { return theme.Width(line) > m.size.X }) {
		t.Fatalf("the screen does not fit %v:\n%s", m.size, screen)
	}
	for _, fault := range []string{"internal error", "NaN", "Inf ", "%!"} {
		if strings.Contains(screen, fault) {
			t.Fatalf("the screen shows %q:\n%s", fault, screen)
		}
	}
}

func TestBothLayoutsHoldTheSamePanes(t *testing.T) {
	titles := func(pages []tile) (all []string) {
		for _, page := range pages {
			for _, p := range panels(page) {
				all = append(all, p.Title())
			}
		}
		return slices.Compact(slices.Sorted(slices.Values(all)))
	}
	for _, v := range direct(t, 80, 24, options(study.Files{Dataset: modelNetwork(t, 30, 40)})).views {
		if large, small := titles(v.large), titles(v.small); !slices.Equal(large, small) {
			t.Errorf("%s has %q when large, but %q when small", v.name, large, small)
		}
	}
}

func TestDegenerateDataInEveryView(t *testing.T) {
	pairs := func(n int, linked func(a, b int) bool) string {
		var table strings.Builder
		for a := range n {
			for b := range a {
				if linked(a, b) {
					fmt.Fprintf(&table, "P%d\tP%d\n", a, b)
				}
			}
		}
		return "a\tb\n" + table.String()
	}
	for name, content := range map[string]string{
		"one edge":       pairs(2, func(_, _ int) bool { return true }),
		"star":           pairs(30, func(_, b int) bool { return b == 0 }),
		"complete":       pairs(22, func(_, _ int) bool { return true }),
		"small clusters": pairs(40, func(a, b int) bool { return a/2 == b/2 }),
		"one report":     "bait\tprey\nP0\tP1\n",
	} {
		t.Run(name, func(t *testing.T) {
			m := direct(t, 160, 48, options(study.Files{Dataset: write(t, "odd.tsv", content), List: write(t, "list.txt", "P0 P1")}))
			m.until(m.study.Ready)
			m.Update(typed("2f"))
			m.eachPage(func() { checkScreen(t, m) })
			m.Update(typed("n3c"))
			m.eachPage(func() { checkScreen(t, m) })
		})
	}
}

func TestExportOfAnEmptyPaneSaysSo(t *testing.T) {
	m := direct(t, 80, 24, options(study.Files{Dataset: modelNetwork(t, 30, 40)}))
	if m.askExport(pane.Content{Value: &result.Result{Title: "Fit"}}, false); m.dialog != nil || !strings.Contains(m.notice.Text, "nothing to export") {
		t.Errorf("dialog %v, notice %q", m.dialog, m.notice.Text)
	}
}

// mash sends random keys, clicks and resizes, and checks the screen after each.
func mash(t testing.TB, seed uint64, events int) {
	t.Helper()
	before := runtime.NumGoroutine()
	network := modelNetwork(t, 120, 400)
	t.Chdir(filepath.Dir(network)) // for what it exports and opens
	m := direct(t, 80, 24, options(study.Files{Dataset: network, Annotate: write(t, "own.tsv", "gene\tchange\nP1\t2\nP2\t-1\n")}))
	rng := rand.New(rand.NewPCG(seed, 0))
	letters := []rune("123456123456[]{}()<>-+/?zfmpvcrutlXnwidaeyosSFjkgGP界") // without q, and without the dot that would leave the folder
	others := []tea.KeyType{tea.KeyEnter, tea.KeyEnter, tea.KeyEsc, tea.KeyEsc, tea.KeyEsc, tea.KeyTab, tea.KeyTab, tea.KeyShiftTab, tea.KeyBackspace,
		tea.KeySpace, tea.KeyUp, tea.KeyDown, tea.KeyLeft, tea.KeyRight, tea.KeyPgUp, tea.KeyPgDown, tea.KeyHome, tea.KeyEnd}
	buttons := []tea.MouseButton{tea.MouseButtonLeft, tea.MouseButtonLeft, tea.MouseButtonWheelUp, tea.MouseButtonWheelDown}
	for range events {
		switch n := rng.IntN(100); {
		case n < 45:
			letter := letters[rng.IntN(len(letters))]
			if _, typing := m.dialog.(*prompt); !typing || letter != '/' { // which would leave it too
				m.Update(typed(string(letter)))
			}
		case n < 80:
			m.Update(tea.KeyMsg{Type: others[rng.IntN(len(others))]})
		case n < 92:
			m.Update(tea.MouseMsg{X: rng.IntN(m.size.X), Y: rng.IntN(m.size.Y), Button: buttons[rng.IntN(len(buttons))]})
		case n < 94:
			m.Update(tea.WindowSizeMsg{Width: 1 + rng.IntN(12), Height: 1 + rng.IntN(8)})
		default:
			m.Update(tea.WindowSizeMsg{Width: 1 + rng.IntN(220), Height: 1 + rng.IntN(64)})
		}
		time.Sleep(200 * time.Microsecond) // so that some jobs finish and some do not
		m.Update(newsMsg{})
		checkScreen(t, m)
	}
	<-m.jobs.Close()
	for deadline := time.Now().Add(patience); runtime.NumGoroutine() > before; time.Sleep(time.Millisecond) {
		if time.Now().After(deadline) {
			t.Fatalf("%d goroutines were left behind", runtime.NumGoroutine()-before)
		}
	}
}

func TestRandomInputBreaksNothing(t *testing.T) { mash(t, 1, 1000) }
