package ui

import (
	"context"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/lipgloss"
	"github.com/charmbracelet/x/vt"
	"github.com/muesli/termenv"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/evolve"
	"github.com/dimer/dimer/ui/display"
	"github.com/dimer/dimer/ui/study"
)

// What a terminal sends for some keys.
const (
	enter     = "\r"
	tab       = "\t"
	shiftTab  = "\x1b[Z"
	backspace = "\x7f"
	escape    = "\x1b"
	down      = "\x1b[B"
	right     = "\x1b[C"
	clearLine = "\x15"
)

// patience bounds a wait for something that must come. It is no measure of speed.
const patience = 90 * time.Second

// terminal is an emulator with the real program running in it.
type terminal struct {
	t        testing.TB
	keyboard io.Writer
	program  *display.Display
	ended    chan struct{}

	mu     sync.Mutex
	screen *vt.Emulator
	raw    strings.Builder
}

func options(files study.Files) *Options {
	if files.Dataset == "" && files.Screens == nil {
		files.Dataset = datasets.Default
	}
	return &Options{Settings: study.Defaults(), Files: files, View: ViewFor(files)}
}

func inColour(w io.Writer) *lipgloss.Renderer {
	renderer := lipgloss.NewRenderer(w)
	renderer.SetColorProfile(termenv.TrueColor)
	return renderer
}

func explore(t testing.TB, width, height int, options *Options) *terminal {
	t.Helper()
	input, keyboard := io.Pipe()
	term := &terminal{t: t, keyboard: keyboard, screen: vt.NewEmulator(width, height), ended: make(chan struct{})}
	m := newModel(context.Background(), options, inColour(term))
	term.program = display.New(context.Background(), m, input, term)
	go func() {
		defer close(term.ended)
		if err := term.program.Run(); err != nil {
			t.Error(err)
		}
		<-m.jobs.Close()
	}()
	term.program.Send(tea.WindowSizeMsg{Width: width, Height: height})
	t.Cleanup(func() {
		term.program.Quit()
		_ = keyboard.Close()
		<-term.ended
	})
	return term
}

func (term *terminal) Write(p []byte) (int, error) {
	term.mu.Lock()
	defer term.mu.Unlock()
	term.raw.Write(p)
	return term.screen.Write(p)
}

// press sends each string in one write, as quick typing arrives.
func (term *terminal) press(keys ...string) *terminal {
	for _, k := range keys {
		if _, err := io.WriteString(term.keyboard, k); err != nil {
			term.t.Fatal(err)
		}
	}
	return term
}

// click presses the mouse on the first place where text shows.
func (term *terminal) click(text string) *terminal {
	for y, line := range strings.Split(term.sees(regexp.QuoteMeta(text)).text(), "\n") {
		if before, _, found := strings.Cut(line, text); found {
			return term.press(fmt.Sprintf("\x1b[<0;%d;%dM", lipgloss.Width(before)+1, y+1))
		}
	}
	return term
}

func (term *terminal) text() string {
	term.mu.Lock()
	defer term.mu.Unlock()
	return term.screen.String()
}

// sees waits until the screen matches every pattern at once. One that starts with ~ must not match.
func (term *terminal) sees(patterns ...string) *terminal {
	term.t.Helper()
	for deadline := time.Now().Add(patience); ; time.Sleep(5 * time.Millisecond) {
		screen, missed := term.text(), ""
		for _, pattern := range patterns {
			wanted, negated := strings.CutPrefix(pattern, "~")
			if regexp.MustCompile(wanted).MatchString(screen) == negated {
				missed = pattern
			}
		}
		if missed == "" {
			return term
		}
		if time.Now().After(deadline) {
			term.t.Fatalf("the screen never matched %q:\n%s", missed, screen)
		}
	}
}

// write makes a temporary file.
func write(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func read(t testing.TB, path string) string {
	t.Helper()
	content, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(content)
}

// modelNetwork writes a simulated network of proteins named P0, P1 and so on.
func modelNetwork(t testing.TB, nodes, edges int) string {
	t.Helper()
	g, err := evolve.Generate(t.Context(), evolve.Size{Nodes: nodes, Edges: edges}, evolve.NewModel(evolve.Depletion), 7)
	if err != nil {
		t.Fatal(err)
	}
	var table strings.Builder
	table.WriteString("a\tb\n")
	for e := range g.All() {
		fmt.Fprintf(&table, "P%d\tP%d\n", e.A, e.B)
	}
	return write(t, "model.tsv", table.String())
}

// smallScreens writes two screens of a ring of proteins, in one of which STICKY finds nearly everything.
func smallScreens(t testing.TB) string {
	t.Helper()
	var table strings.Builder
	table.WriteString("bait\tprey\texperiment\thits\n")
	for i := range 120 {
		fmt.Fprintf(&table, "Y%d\tY%d\tfirst\t4\nY%[2]d\tY%[1]d\tsecond\t1\n", i, (i+1)%120)
		if i%3 > 0 {
			fmt.Fprintf(&table, "STICKY\tY%d\tfirst\t1\n", i)
		}
	}
	return write(t, "screens.tsv", table.String())
}
