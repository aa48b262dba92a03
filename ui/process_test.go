//go:build unix

package ui

import (
	"io"
	"os"
	"os/exec"
	"strings"
	"sync"
	"syscall"
	"testing"
	"time"

	"github.com/creack/pty"
	"golang.org/x/term"
)

// process is the built program on a pseudo-terminal that never answers a query.
type process struct {
	*exec.Cmd
	t        testing.TB
	terminal *os.File
	drained  chan struct{}

	mu      sync.Mutex
	output  strings.Builder
	arrived chan struct{}
}

func spawn(t testing.TB, stdin io.Reader, args ...string) *process {
	t.Helper()
	p := &process{Cmd: exec.Command(binary(t), args...), t: t, drained: make(chan struct{}), arrived: make(chan struct{}, 1)}
	p.Env = []string{"TERM=xterm-256color", "HOME=" + t.TempDir()} // a set CI would hide the start-up query
	p.Stdin = stdin
	const standardOutput = 1
	terminal, err := pty.StartWithAttrs(p.Cmd, &pty.Winsize{Cols: 200, Rows: 60}, &syscall.SysProcAttr{Setsid: true, Setctty: true, Ctty: standardOutput})
	if err != nil {
		t.Fatal(err)
	}
	p.terminal = terminal
	go func() {
		defer close(p.drained)
		_, _ = io.Copy(p, terminal) // ends in an error when the program does
	}()
	t.Cleanup(func() {
		_ = p.Process.Kill()
		_ = p.Wait()
		_ = terminal.Close()
	})
	return p
}

func (p *process) Write(b []byte) (int, error) {
	p.mu.Lock()
	defer p.mu.Unlock()
	select {
	case p.arrived <- struct{}{}:
	default:
	}
	return p.output.Write(b)
}

// press sends keys, and forgets the output so far.
func (p *process) press(keys string) *process {
	p.mu.Lock()
	p.output.Reset()
	p.mu.Unlock()
	if _, err := io.WriteString(p.terminal, keys); err != nil {
		p.t.Fatal(err)
	}
	return p
}

// writes waits until the output since the last key holds text, and returns that output.
func (p *process) writes(text string) string {
	p.t.Helper()
	for timeout := time.After(patience); ; {
		p.mu.Lock()
		output := p.output.String()
		p.mu.Unlock()
		if strings.Contains(output, text) {
			return output
		}
		select {
		case <-p.arrived:
		case <-timeout:
			p.t.Fatalf("the program never wrote %q, only %q", text, output)
		}
	}
}

// exits waits for the end, and returns the status and the output since the last key.
func (p *process) exits() (int, string) {
	_ = p.Wait()
	<-p.drained
	return p.ProcessState.ExitCode(), p.writes("")
}

const leaveAltScreen = "\x1b[?1049l"

func TestStartDoesNotQueryTheTerminal(t *testing.T) {
	const backgroundQuery = "\x1b]11;?"
	if _, output := spawn(t, nil, "--version").exits(); strings.Contains(output, backgroundQuery) {
		t.Errorf("a subcommand asked for the background colour: %q", output)
	}
	p := spawn(t, nil)
	if output := p.writes("9,968 proteins"); strings.Contains(output, backgroundQuery) {
		t.Error("the explorer asked for the background colour")
	}
	if status, output := p.press("q").exits(); status != 0 || !strings.Contains(output, leaveAltScreen) {
		t.Errorf("status %d after %q", status, output)
	}
}

func TestSignalRestoresTheTerminal(t *testing.T) {
	for _, signal := range []os.Signal{syscall.SIGTERM, syscall.SIGINT, syscall.SIGHUP, syscall.SIGQUIT} {
		p := spawn(t, nil)
		p.writes("9,968 proteins")
		if err := p.Process.Signal(signal); err != nil {
			t.Fatal(err)
		}
		if status, output := p.exits(); status == 0 || !strings.Contains(output, leaveAltScreen) {
			t.Errorf("%v: status %d, and the terminal was not restored", signal, status)
		}
	}
}

func TestResizeRedrawsAndQuitRestoresTheModes(t *testing.T) {
	modes := func(p *process) term.State {
		state, err := term.GetState(int(p.terminal.Fd()))
		if err != nil {
			t.Fatal(err)
		}
		return *state
	}
	untouched := spawn(t, nil, "--version")
	untouched.exits()
	p := spawn(t, nil)
	p.press("2").writes("page 1/2")
	if modes(p) == modes(untouched) {
		t.Error("the terminal is not raw")
	}
	if err := pty.Setsize(p.terminal, &pty.Winsize{Cols: 80, Rows: 24}); err != nil {
		t.Fatal(err)
	}
	p.writes("page 1/5")
	if p.press("q").exits(); modes(p) != modes(untouched) {
		t.Error("the terminal was left raw")
	}
}

func TestNetworkFromAPipeLeavesTheKeysWorking(t *testing.T) {
	p := spawn(t, strings.NewReader("A B\nB C\n"), "-")
	p.writes("3 proteins")
	p.press("]").writes("α = 0.80")
}

func TestBadStartIsOneLineAndAFailure(t *testing.T) {
	for want, args := range map[string][]string{
		"no such file":                  {"missing.tsv"},
		"did you mean stats":            {"statz"},
		"empty":                         {write(t, "none.tsv", "")},
		`unknown protein "MHS2"; did`:   {"--protein", "MHS2"},
		"alpha":                         {"--alpha", "-1"},
		"labels need real screens":      {"--labels", write(t, "labels.tsv", "a\tb\tlabel\nA\tB\t1\n")},
		"none of its names is in human": {"--proteins", write(t, "list.txt", "NOSUCHGENE\n")},
	} {
		status, output := spawn(t, nil, args...).exits()
		_, message, _ := strings.Cut(output, "dimer: ")
		if status == 0 || !strings.Contains(message, want) || strings.Count(message, "\n") != 1 {
			t.Errorf("%q: status %d and %q; want %q", args, status, message, want)
		}
	}
}
