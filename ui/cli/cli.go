// Package cli is dimer's command line: one file for each subcommand, which
// turns flags into an engine call and prints the result.
package cli

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/engine/parallel"
)

// Exit statuses.
const (
	exitDone        = 0
	exitFailed      = 1
	exitUsage       = 2
	exitInterrupted = 130
)

// Main runs the command line of this process and returns its exit status.
func Main() int {
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP, syscall.SIGQUIT)
	defer stop()
	a := &app{args: os.Args[1:], stdin: os.Stdin, stdout: os.Stdout, stderr: os.Stderr, ownsProcess: true}
	if os.Getenv("GOGC") == "" {
		paceCollector(a)
	}
	return a.execute(ctx)
}

// execute runs the command line and returns its exit status.
func (a *app) execute(ctx context.Context) int {
	root := a.rootCommand()
	root.SetArgs(a.args)
	done := make(chan error, 1)
	go func() {
		var err error
		defer func() { done <- err }()
		defer parallel.Recover(&err)
		err = root.ExecuteContext(ctx)
	}()

	var err error
	select {
	case err = <-done:
	case <-ctx.Done():
		// A read from a pipe cannot be cancelled, so wait only for cleaning up.
		grace := 50 * time.Millisecond
		if a.exploring.Load() {
			grace = 2 * time.Second // the terminal must be restored
		}
		select {
		case <-done:
		case <-time.After(grace):
		}
	}
	switch {
	case ctx.Err() != nil:
		return exitInterrupted
	case err == nil, errors.Is(err, syscall.EPIPE):
		return exitDone
	}
	fmt.Fprintln(a.stderr, "dimer:", format.Printable(err.Error()))
	if _, wrong := errors.AsType[usageError](err); wrong || !a.started {
		return exitUsage
	}
	return exitFailed
}
