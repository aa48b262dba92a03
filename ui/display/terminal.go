package display

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"

	tea "github.com/charmbracelet/bubbletea"
	"github.com/muesli/termenv"
	"golang.org/x/term"
)

// OnTerminal runs a model on the process's terminal, and restores that afterwards, even on a panic.
func OnTerminal(ctx context.Context, model tea.Model, screen *os.File) (err error) {
	keyboard := os.Stdin
	if !term.IsTerminal(int(keyboard.Fd())) { // it carries the data
		if keyboard, err = os.OpenFile(keyboardPath, os.O_RDWR, 0); err != nil {
			return fmt.Errorf("cannot read the keyboard: %w", err)
		}
		defer func() { err = errors.Join(err, keyboard.Close()) }()
	}
	cooked, err := term.MakeRaw(int(keyboard.Fd()))
	if err != nil {
		return fmt.Errorf("cannot read the keyboard: %w", err)
	}
	defer func() { err = errors.Join(err, term.Restore(int(keyboard.Fd()), cooked)) }()
	restore, err := termenv.EnableVirtualTerminalProcessing(termenv.NewOutput(screen))
	if err != nil {
		return fmt.Errorf("cannot draw on this terminal: %w", err)
	}
	defer func() { err = errors.Join(err, restore()) }()

	ctx, stop := context.WithCancel(ctx)
	defer stop()
	d := New(ctx, model, keyboard, screen)
	go d.followSize(ctx, int(screen.Fd()))
	return d.Run()
}

// followSize tells the model the size of a terminal, now and whenever it changes.
func (d *Display) followSize(ctx context.Context, terminal int) {
	resized := make(chan os.Signal, 1)
	notifyResize(resized)
	defer signal.Stop(resized)
	for {
		if width, height, err := term.GetSize(terminal); err == nil {
			d.Send(tea.WindowSizeMsg{Width: width, Height: height})
		}
		select {
		case <-resized:
		case <-ctx.Done():
			return
		}
	}
}
