package ui

import (
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/dimer/dimer/engine/enginetest"
	"github.com/dimer/dimer/ui/export"
	"github.com/dimer/dimer/ui/figure"
	"github.com/dimer/dimer/ui/pane"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/study"
)

// repeater checks that what a pane exports is what its command line gives.
type repeater struct {
	*model
	t     *testing.T
	tried map[string]bool // command lines
	seen  map[*panel]bool
}

func newRepeater(t *testing.T, files study.Files) *repeater {
	t.Helper()
	if _, err := exec.LookPath("bash"); err != nil {
		t.Skip("the command lines are for bash")
	}
	start := options(files)
	start.Settings.Seed = 5
	r := &repeater{direct(t, 160, 48, start), t, map[string]bool{}, map[*panel]bool{}}
	if r.until(func() bool { return r.study.Ready() || r.failure != nil }); r.failure != nil {
		t.Fatal(r.failure)
	}
	return r
}

// press types each run of keys, and lets the screen come to rest after it.
func (r *repeater) press(runs ...string) *repeater {
	for _, keys := range runs {
		r.Update(typed(keys))
		r.until(r.atRest)
	}
	return r
}

func (r *repeater) checkScreen() {
	for _, p := range r.placed {
		if p.Showing() {
			r.seen[p.panel] = true
			r.check(p.Content().Value, p.Pictorial())
		}
	}
}

func (r *repeater) check(shown *result.Result, pictorial bool) {
	t, dir, line := r.t, r.t.TempDir(), commandFor(shown, pictorial).String()
	if r.tried[line] {
		return
	}
	r.tried[line] = true
	var table, drawn strings.Builder
	if err := export.TSV(&table, *shown); err != nil {
		t.Fatal(err)
	}
	if err := figure.SVG(&drawn, *shown); err != nil || !strings.Contains(drawn.String(), result.BareTitle(*shown)) {
		t.Errorf("%s has no figure: %v", shown.Title, err)
	}
	var said strings.Builder
	shell := exec.Command("bash", "-o", "pipefail", "-c", line)
	shell.Env = append(os.Environ(), "PATH="+filepath.Dir(binary(t))+string(filepath.ListSeparator)+os.Getenv("PATH"))
	shell.Dir, shell.Stderr = dir, &said
	if printed, err := shell.Output(); err != nil || line == "" || !sameTable(string(printed), table.String(), strings.Contains(line, " | ")) {
		t.Errorf("%s: %s: %v\n%s\nprinted\n%.300s\nwant\n%.300s", shown.Title, line, err, said.String(), printed, table.String())
	}
	files, _ := filepath.Glob(filepath.Join(dir, "*"))
	if pictorial != (len(files) == 1) {
		t.Errorf("%s wrote %q", line, files)
	} else if pictorial && strings.Contains(drawn.String(), "simulated") && !strings.Contains(read(t, files[0]), "simulated") {
		t.Errorf("the figure of %s does not say that it is simulated", line)
	}
}

// sameTable reports whether two tables are equal. A pipe carries nine digits, so after one the last of a number may differ.
func sameTable(a, b string, piped bool) bool {
	cells := func(table string) []string { return strings.Split(strings.ReplaceAll(table, "\n", "\t\n\t"), "\t") }
	return slices.EqualFunc(cells(a), cells(b), func(a, b string) bool {
		x, errA := strconv.ParseFloat(a, 64)
		y, errB := strconv.ParseFloat(b, 64)
		return a == b || piped && errA == nil && errB == nil && math.Abs(x-y) < 1e-6*math.Abs(x)
	})
}

func modelFiles(t *testing.T) study.Files {
	t.Helper()
	sets := [2]string{"EVEN\teven", "ODD\todd"}
	for i := range 150 {
		sets[i%2] += fmt.Sprint("\tP", i)
	}
	return study.Files{Dataset: modelNetwork(t, 150, 600), Sets: []string{write(t, "sets.gmt", sets[0]+"\n"+sets[1])}}
}

func TestEveryPaneHasAFigureAndACommandThatRepeatsIt(t *testing.T) {
	t.Parallel()
	r := newRepeater(t, modelFiles(t)).press("]m4-", "- j j j j j ", "2f", "c")
	r.eachPage(r.checkScreen)
	for _, v := range r.views {
		for _, p := range panels(column(v.large...)) {
			if !r.seen[p] {
				t.Errorf("%s of %s showed nothing: %v", p.Title(), v.name, p.Content().Err)
			}
		}
	}
}

func TestCommandsFollowTheCarriedAndTheNarrowedNetwork(t *testing.T) {
	t.Parallel()
	screens := []string{smallScreens(t)}
	for name, r := range map[string]*repeater{
		"carried":           newRepeater(t, modelFiles(t)).press("3+", "c1"),
		"narrowed":          newRepeater(t, modelFiles(t)).press("1", " j j j j j ", "6+", "n"),
		"screens, carried":  newRepeater(t, study.Files{Screens: screens, Protein: "Y7"}).press("3r", "c"),
		"screens, narrowed": newRepeater(t, study.Files{Screens: screens, List: write(t, "list.txt", "Y1 Y2 Y3 Y4")}).press("n"),
	} {
		if r.eachPage(r.checkScreen); len(r.tried) < 30 {
			t.Errorf("%s: only %d command lines were tried", name, len(r.tried))
		}
	}
}

func TestCommandsSortFilterAndJoinAsTheTablesDo(t *testing.T) {
	t.Parallel()
	hits := write(t, "my hits.csv", "gene,log2FC,p\nMSH2,1.5,0.1\nMLH1,-2,0.2\nMSH6,0.5,0.3\nPMS2,2,0.4\nPCNA,1,0.5\nEXO1,-1,0.6\n")
	r := newRepeater(t, study.Files{List: hits, Protein: "MSH2"})
	r.views = r.views[3:]
	r.eachPage(func() {
		for _, p := range r.placed {
			if table, ok := p.Body.(*pane.Table); ok && p.Showing() {
				columns := p.Content().Value.Table.Headings()
				table.Arrangement = result.Arrangement{Filter: "m " + columns[1] + "!=7", SortBy: columns[len(columns)-1], Reversed: true}
			}
		}
		r.press("a").checkScreen()
	})
}

func TestCommandsKeepOddNamesAndWordsAsText(t *testing.T) {
	t.Parallel()
	network := write(t, "it's.tsv", "a\tb\n-x\t$(touch_it)\n-x\tB\nB\t$(touch_it)\nB\tC\nC\t-x\n")
	r := newRepeater(t, study.Files{Dataset: network, Protein: "-x"}).press("4", " j ")
	r.views = r.views[3:]
	r.eachPage(r.checkScreen)

	corpus := write(t, "corpus.txt", strings.Repeat("the cat sat on the mat. the dog sat on the rug. ", 20))
	r = newRepeater(t, openings[asText].files(corpus))
	r.views = r.views[3:4]
	r.eachPage(r.checkScreen)
}

func TestNarrowedCommandsKnowTheFilesOwnAliases(t *testing.T) {
	t.Parallel()
	tags := write(t, "tags.csv", "locus,change\nb0014,1\nb0015,2\nb2614,-1\nb2592,0.5\nb3987,3\nb3988,-2\nb3295,1\n")
	r := newRepeater(t, study.Files{Dataset: enginetest.Outside(t, "data/formats/string/511145.protein.physical.links.v12.0.txt.gz"), List: tags})
	r.press("+++", "n").views = r.views[3:]
	r.eachPage(r.checkScreen)
}
