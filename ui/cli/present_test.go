package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

// column runs a command line and joins the cells of one column.
func column(t *testing.T, name string, args ...string) string {
	t.Helper()
	var cells []string
	for _, row := range table(t, args...) {
		cells = append(cells, row[name])
	}
	return strings.Join(cells, " ")
}

// plotted runs a command line with --plot, and returns the figure.
func plotted(t *testing.T, args ...string) string {
	t.Helper()
	path := filepath.Join(t.TempDir(), "figure.svg")
	table(t, append(args, "--plot", path)...)
	svg, err := os.ReadFile(path)
	if err != nil {
		t.Fatal(err)
	}
	return string(svg)
}

func TestAnyResultIsFilteredAndSorted(t *testing.T) {
	network := file(t, "pairs.tsv", "a\tb\tweight\nHUB\tX\t1\nHUB\tY\t3\nHUB\tZ\t2\nX\tY\t5\n")
	for flags, want := range map[string]string{
		"":                             "Y Z X",
		"--sort partner":               "X Y Z",
		"--sort WEIGHT --reverse":      "X Z Y",
		"--filter weight<3":            "Z X",
		"--filter weight<3 --filter x": "X",
	} {
		if got := column(t, "partner", append([]string{"partners", network, "HUB"}, strings.Fields(flags)...)...); got != want {
			t.Errorf("%s: %q, want %q", flags, got, want)
		}
	}
	refused(t, exitUsage, "only partner, weight", "partners", network, "HUB", "--sort", "size")
	refused(t, exitUsage, "only partner, weight", "partners", network, "HUB", "--filter", "size>1")
	refused(t, exitUsage, "needs --sort", "partners", network, "HUB", "--reverse")
	refused(t, exitUsage, "needs --plot", "partners", network, "HUB", "--plot-rows", "2")

	for _, line := range [][]string{{"partners", network, "HUB"}, {"convert", network}} {
		if svg := plotted(t, append(line, "--filter", "weight>2")...); !strings.Contains(svg, ">Y<") || strings.Contains(svg, ">Z<") {
			t.Errorf("the figure of %s does not follow the filter", line[0])
		}
	}
}

func TestEveryResultHasAFigure(t *testing.T) {
	args := sample{pairs: randomPairs(40, 5)}.inputs(t)
	for _, line := range everyCommand() {
		if !strings.HasPrefix(line, "report") {
			if svg := plotted(t, args(line+" --plot-rows 3")...); strings.Count(svg, "<text") < 2 || strings.Contains(svg, "NaN") {
				t.Errorf("%s drew %s", line, svg)
			}
		}
	}
}

func TestFurtherTableCanBePrintedInstead(t *testing.T) {
	t.Chdir(t.TempDir())
	table(t, "caps", "human", "--links", "links.tsv")
	saved, err := os.ReadFile("links.tsv")
	if got := run(t, "", "caps", "human", "--links", "-", "-o", "-"); err != nil || got.stdout != string(saved) || !strings.Contains(got.stderr, "expected by chance") {
		t.Errorf("%v; printed %.100q and %q", err, got.stdout, got.stderr)
	}
	if files, _ := os.ReadDir("."); len(files) != 1 {
		t.Errorf("wrote %v", files)
	}
	refused(t, exitUsage, "only one table", "denoise", "human", "--proteins", "-", "--parameters", "-")
}

func TestBeforeIsTheNetworkWithoutItsCut(t *testing.T) {
	const pairs = "a\tb\tprobability\nA\tX\t0.9\nB\tX\t0.9\nB\tY\t0.1\n"
	for _, name := range []string{"-", file(t, "pairs.tsv", pairs)} {
		if edges := parseTSV(run(t, pairs, "stats", name, "--before").stdout)[1]; edges["before"] != "3" || edges["after"] != "2" {
			t.Errorf("%s: %v", name, edges)
		}
		// Before, A's force with X is 1/2 and B's 1/4, and only B has Y: the mean of 1/2 and 0.
		if b := parseTSV(run(t, pairs, "neighbours", name, "A", "--before", "--min-frequency", "0").stdout)[0]; b["affinity"] != "1" || b["before"] != "0.25" {
			t.Errorf("%s: %v", name, b)
		}
	}
	uncut := run(t, "", "neighbours", "human", "MSH2", "KLF6", "--before")
	for _, row := range parseTSV(uncut.stdout) {
		if row["affinity"] != row["before"] || !strings.Contains(uncut.stderr, "the same network") {
			t.Errorf("without a cut: %v; %s", row, uncut.stderr)
		}
	}
}

func TestWhatIsMadeOfASimulatedScreenSaysSo(t *testing.T) {
	pairs := file(t, "pairs.tsv", run(t, "", "denoise", "human", "--model", "bader").stdout)
	if svg := plotted(t, "stats", pairs, "--curve", "degree"); !strings.Contains(svg, "Degree · simulated") {
		t.Error("the figure does not say so")
	}
}

func TestCard(t *testing.T) {
	card := func(args ...string) map[string]string {
		properties := map[string]string{}
		for _, row := range table(t, append([]string{"card"}, args...)...) {
			properties[row["property"]] = row["value"]
		}
		return properties
	}
	if got := card("hnpcc5"); got["name"] != "mutS homolog 6" || got["role"] != "CAP of paper-caps" || got["promiscuity"] != "" {
		t.Errorf("%v", got)
	}
	kite := file(t, "kite.tsv", "a\tb\nA\tB\nA\tC\nB\tC\nA\tD\n")
	if got := card(kite, "a"); got["degree"] != "3" || got["clustering"] != "0.333" || got["role"] != "" {
		t.Errorf("%v", got)
	}
	refused(t, exitFailed, "unknown protein", "card", kite, "NOSUCH")
}

func TestNetworkFileFollowsTheFilter(t *testing.T) {
	path := filepath.Join(t.TempDir(), "near.sif")
	table(t, "neighbours", "human", "MSH2", "--filter", "rank<3", "-o", path)
	if sif, err := os.ReadFile(path); err != nil || strings.Count(string(sif), "\n") != 2 {
		t.Errorf("%v: %s", err, sif)
	}
}

func TestAmongNarrowsTheNetwork(t *testing.T) {
	network, list := file(t, "path.tsv", "a\tb\nA\tB\nB\tC\nC\tD\nD\tE\n"), file(t, "list.txt", "a b d")
	for add, want := range map[string]string{"0": "A", "1": "A B C"} {
		if got := column(t, "a", "convert", network, "--among", list, "--add", add); got != want {
			t.Errorf("with %s connectors the pairs start from %q, want %q", add, got, want)
		}
	}
	refused(t, exitFailed, "no interaction joins", "stats", network, "--among", file(t, "far.txt", "A E"))
}

func TestFlagThatWouldDoNothingIsRefused(t *testing.T) {
	for line, want := range map[string]string{
		"stats human --add 2":                     "--add needs --among",
		"stats human --protein BRCA1 --curve knn": "no curve of degrees",
		"neighbours human MSH2 --ta 0.5":          "--ta needs --seeds",
		"rank human --candidates --by degree":     "needs --seeds",
		"caps human --links - --histogram tc":     "prints another",
		"card FEN1 --keep 0.9":                    "--keep needs --carry",
	} {
		refused(t, exitUsage, want, strings.Fields(line)...)
	}
}
