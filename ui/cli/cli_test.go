package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// outcome is what one command line gave.
type outcome struct {
	status         int
	stdout, stderr string
}

// run runs a command line with the given standard input.
func run(t testing.TB, stdin string, args ...string) outcome {
	t.Helper()
	var stdout, stderr strings.Builder
	status := (&app{args: args, stdin: strings.NewReader(stdin), stdout: &stdout, stderr: &stderr}).execute(t.Context())
	return outcome{status, stdout.String(), stderr.String()}
}

// table runs a command line that must succeed and returns its rows by column name.
func table(t testing.TB, args ...string) []map[string]string {
	t.Helper()
	got := run(t, "", args...)
	if got.status != exitDone {
		t.Fatalf("dimer %s: status %d: %s", strings.Join(args, " "), got.status, got.stderr)
	}
	return parseTSV(got.stdout)
}

func parseTSV(text string) []map[string]string {
	lines := strings.Split(strings.TrimSuffix(text, "\n"), "\n")
	header := strings.Split(lines[0], "\t")
	rows := make([]map[string]string, len(lines)-1)
	for i, line := range lines[1:] {
		rows[i] = map[string]string{}
		for j, cell := range strings.Split(line, "\t") {
			rows[i][header[j]] = cell
		}
	}
	return rows
}

// refused checks that a command line fails with the status, and an error that holds want.
func refused(t testing.TB, status int, want string, args ...string) {
	t.Helper()
	got := run(t, "", args...)
	lines := strings.Split(strings.TrimSpace(got.stderr), "\n")
	if got.status != status || !strings.Contains(lines[len(lines)-1], want) {
		t.Errorf("dimer %s: status %d, stderr %q; want status %d and %q", strings.Join(args, " "), got.status, got.stderr, status, want)
	}
}

// file writes content to a temporary file and returns its path.
func file(t testing.TB, name, content string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), name)
	if err := os.WriteFile(path, []byte(content), 0o600); err != nil {
		t.Fatal(err)
	}
	return path
}

func TestMistakesInTheCommandLineAreExplained(t *testing.T) {
	for line, want := range map[string]string{
		"--no-such-flag":                  "unknown flag",
		"stats":                           "usage: dimer stats DATASET",
		"explain human MSH2":              "usage: dimer explain DATASET A B",
		"subnet human":                    "usage: dimer subnet DATASET --proteins FILE",
		"stat human":                      "did you mean stats",
		"stat human --curve degree":       "did you mean stats",
		"stats human --seed -1":           `--seed cannot be "-1"`,
		"stats human --json -o stats.csv": "different formats",
		"caps human --links links.doc":    "must end in",
		"neighbours human -o all.svg":     "needs a NAME",
	} {
		refused(t, exitUsage, want, strings.Fields(line)...)
	}
	refused(t, exitFailed, "no folder", "caps", "no-such-dataset", "--links", filepath.Join(t.TempDir(), "absent", "links.tsv"))
}

func TestHelpOnNoCommandIsWrongUsage(t *testing.T) {
	refused(t, exitUsage, "did you mean stats?", "help", "statz")
	if got := run(t, "", "help", "stats"); got.status != exitDone || !strings.Contains(got.stdout, "dimer stats human") {
		t.Errorf("%+v", got)
	}
}
