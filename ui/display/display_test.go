package display

import (
	"math/rand/v2"
	"strings"
	"testing"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
	"github.com/charmbracelet/x/vt"
)

func TestChangesLeaveTheFrameOnAnEmulator(t *testing.T) {
	rng, screen := rand.New(rand.NewPCG(1, 0)), vt.NewEmulator(1, 1)
	cells := []string{"a", "b", "─", "界", "\x1b[1mc\x1b[0m"}
	var shown frame
	var lines []string
	for range 2000 {
		next := frame{window: shown.window}
		if next.window == nil || rng.IntN(20) == 0 {
			next.window = &tea.WindowSizeMsg{Width: 1 + rng.IntN(8), Height: 1 + rng.IntN(5)}
			screen.Resize(next.window.Width, next.window.Height)
			lines = make([]string, next.window.Height)
		}
		var line strings.Builder
		for range rng.IntN(10) {
			line.WriteString(cells[rng.IntN(len(cells))])
		}
		lines[rng.IntN(len(lines))] = ansi.Truncate(line.String(), next.window.Width, "")
		next.view = strings.Join(lines, "\n")
		if _, err := screen.WriteString(changes(shown, next)); err != nil {
			t.Fatal(err)
		}
		if got, want := strings.ReplaceAll(screen.String(), " ", ""), ansi.Strip(next.view); got != want {
			t.Fatalf("after %q the screen shows %q, want %q", shown.view, got, want)
		}
		if shown = next; changes(shown, next) != "" {
			t.Fatalf("%q was painted again", next.view)
		}
	}
}

type panicking struct{ tea.Model }

func (panicking) Init() tea.Cmd { panic("broken") }

func TestPanicGivesTheScreenBack(t *testing.T) {
	screen := vt.NewEmulator(10, 2)
	defer func() {
		if cause := recover(); cause != "broken" || screen.IsAltScreen() {
			t.Errorf("panic %v; on the other screen: %v", cause, screen.IsAltScreen())
		}
	}()
	t.Error(New(t.Context(), panicking{}, strings.NewReader(""), screen).Run())
}
