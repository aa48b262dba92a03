// Package display runs a Bubble Tea model on the whole of a terminal, and paints
// each frame as soon as it is made.
//
// Bubble Tea's own renderer paints on a clock that cannot be stopped: a key waits
// for the next tick, and the process never sleeps. Without that renderer Bubble Tea
// still reads the keys and runs the model, but leaves the terminal's modes to us.
package display

import (
	"context"
	"io"
	"strings"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/charmbracelet/x/ansi"
)

// Display is a model between a keyboard and a screen. It paints nothing until it is told its size.
type Display struct {
	*tea.Program
	screen io.Writer
	frames chan frame // holds the newest that is not painted yet, so a slow line skips frames
}

// frame is a model's view, which must fit its window.
type frame struct {
	view   string
	window *tea.WindowSizeMsg // a new pointer after each resize, which may have spoilt the screen
}

// New returns a display that ends when the model quits, or with ctx.
func New(ctx context.Context, model tea.Model, keyboard io.Reader, screen io.Writer) *Display {
	d := &Display{screen: screen, frames: make(chan frame, 1)}
	d.Program = tea.NewProgram(&framer{Model: model, frames: d.frames},
		tea.WithContext(ctx), tea.WithInput(keyboard), tea.WithoutRenderer(), tea.WithoutSignalHandler(),
		tea.WithMouseCellMotion(), // a Windows console reports the mouse only then
		tea.WithoutCatchPanics())  // it would print them on the screen that we are about to leave
	return d
}

// Run takes over the screen, and gives it back however the model ends.
func (d *Display) Run() error {
	modes := []ansi.Mode{ansi.ModeAltScreenSaveCursor, ansi.ModeBracketedPaste, ansi.ModeMouseButtonEvent, ansi.ModeMouseExtSgr}
	enter, leave := "", ""
	for _, mode := range modes {
		enter, leave = enter+ansi.SetMode(mode), ansi.ResetMode(mode)+leave
	}
	d.write(enter + ansi.HideCursor)
	painted := make(chan struct{})
	go func() {
		defer close(painted)
		var shown frame
		for next := range d.frames {
			d.write(changes(shown, next))
			shown = next
		}
	}()
	defer func() {
		close(d.frames)
		<-painted
		d.write(leave + ansi.ShowCursor)
	}()
	_, err := d.Program.Run()
	return err
}

func (d *Display) write(s string) {
	if s != "" {
		_, _ = io.WriteString(d.screen, s) // a terminal that has gone also hangs up, which ends the program
	}
}

// changes returns what to write to a screen that shows one frame, for it to show the next.
func changes(shown, next frame) string {
	before, after := strings.Split(shown.view, "\n"), strings.Split(next.view, "\n")
	var out strings.Builder
	if next.window != shown.window || len(before) != len(after) {
		out.WriteString(ansi.EraseEntireScreen)
		before = make([]string, len(after))
	}
	for y, line := range after {
		if line == before[y] {
			continue
		}
		out.WriteString(ansi.CursorPosition(1, y+1))
		out.WriteString(line)
		if ansi.StringWidth(line) < next.window.Width { // or it would erase the last cell
			out.WriteString(ansi.EraseLineRight)
		}
	}
	return out.String()
}

// framer passes on a model's views, which Bubble Tea asks for after every message.
type framer struct {
	tea.Model
	window *tea.WindowSizeMsg
	frames chan frame
}

func (f *framer) Update(msg tea.Msg) (_ tea.Model, next tea.Cmd) {
	if window, resized := msg.(tea.WindowSizeMsg); resized {
		f.window = &window
	}
	f.Model, next = f.Model.Update(msg)
	return f, next
}

func (f *framer) View() string {
	if f.window != nil {
		newest := frame{f.Model.View(), f.window}
		select {
		case <-f.frames:
		default:
		}
		f.frames <- newest
	}
	return ""
}
