//go:build unix

package display

import (
	"os"
	"os/signal"
	"syscall"
)

const keyboardPath = "/dev/tty"

func notifyResize(c chan<- os.Signal) { signal.Notify(c, syscall.SIGWINCH) }
