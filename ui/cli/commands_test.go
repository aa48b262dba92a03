package cli

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"
)

// everyCommand has a line for each way in which a subcommand can work on a
// network of the proteins N0, N1 and so on. Words in capitals are files: see [inputs].
func everyCommand() []string {
	lines := []string{
		"datasets", "info NETWORK", "convert NETWORK",
		"stats NETWORK", "stats NETWORK --curve path", "stats NETWORK --curve clustering --alpha 1",
		"generate --nodes 40 --edges 90", "generate --nodes 40 --edges 90 --runs 9 --summary",
		"fit NETWORK", "compare NETWORK --model depletion --runs 4",
		"label SCREENS --coip NETWORK",
		"denoise SCREENS --samples 20 --warmup 10", "denoise SCREENS --labels LABELS --samples 20 --warmup 10",
		"evaluate SCREENS --labels LABELS --samples 10 --warmup 10 --chains 2",
		"neighbours NETWORK", "neighbours NETWORK --measure cosine", "neighbours NETWORK N0 N1 --p-values --measure adamic-adar",
		"forces NETWORK", "forces NETWORK --histogram force", "forces NETWORK --histogram links", "explain NETWORK N0 N1",
		"caps NETWORK --seeds LIST", "caps NETWORK --seeds LIST --histogram affinity", "caps NETWORK --seeds LIST --histogram tc",
		"cluster NETWORK --sets SETS", "cluster NETWORK N0 --method neighbours --sets SETS",
		"enrich N0 N1 --sets SETS --background NETWORK",
		"partners NETWORK N0", "subnet NETWORK --proteins LIST --add 2 --draws 200",
		"rank NETWORK --by betweenness", "rank NETWORK --seeds LIST",
		"card NETWORK N0 --seeds LIST --sets SETS", "stats NETWORK --min-score 2 --before", "cluster NETWORK --number 1",
		"neighbours NETWORK N0 --min-score 2 --before --seeds LIST", "forces NETWORK N0 --direction out",
		"report NETWORK --seeds LIST --fit none",
	}
	for _, method := range []string{"kmeans", "betweenness"} {
		lines = append(lines, "cluster NETWORK -k 2 --summary --sets SETS --method "+method)
	}
	return lines
}

// sample is pairs of numbered proteins, with what the files say of each.
type sample struct {
	pairs  [][2]int
	weight func(pair int) string // also the hits; by default from 1 to 4
	label  func(pair int) int    // by default 0 and 1 by turns
}

// inputs writes the sample's files, and returns what puts their paths into a command line.
func (s sample) inputs(t *testing.T) func(line string) []string {
	t.Helper()
	network, screens, labels := "a\tb\tweight\n", "bait\tprey\texperiment\thits\n", "a\tb\tlabel\n"
	for i, pair := range s.pairs {
		names, weight, label := fmt.Sprintf("N%d\tN%d\t", pair[0], pair[1]), fmt.Sprint(1+i%4), i%2
		if s.weight != nil {
			weight = s.weight(i)
		}
		if s.label != nil {
			label = s.label(i)
		}
		network += names + weight + "\n"
		screens += fmt.Sprintf("%sscreen%d\t%s\n", names, i%3/2, weight)
		labels += fmt.Sprintln(names + fmt.Sprint(label))
	}
	paths := map[string]string{
		"NETWORK": file(t, "network.tsv", network), "SCREENS": file(t, "screens.tsv", screens), "LABELS": file(t, "labels.tsv", labels),
		"LIST": file(t, "list.txt", "N0\nN1\nN2\nN5\n"), "SETS": file(t, "sets.gmt", "first\t\tN0\tN1\tN2\nsecond\t\tN1\tN3\tN4\tN5\n"),
	}
	return func(line string) []string {
		args := strings.Fields(line)
		for i, word := range args {
			if path, ok := paths[word]; ok {
				args[i] = path
			}
		}
		return args
	}
}

// pairsWhere returns the pairs of n proteins that pass a test.
func pairsWhere(n int, linked func(a, b int) bool) (pairs [][2]int) {
	for b := range n {
		for a := range b {
			if linked(a, b) {
				pairs = append(pairs, [2]int{a, b})
			}
		}
	}
	return pairs
}

func randomPairs(n int, degree float64) [][2]int {
	rng := rand.New(rand.NewPCG(1, 2))
	return pairsWhere(n, func(a, b int) bool { return a == 0 && b < 6 || rng.Float64() < degree/float64(n) })
}

func TestEveryCommandIsListed(t *testing.T) {
	for _, cmd := range new(app).rootCommand().Commands() {
		listed := slices.ContainsFunc(everyCommand(), func(line string) bool { return strings.Fields(line)[0] == cmd.Name() })
		if !listed && !slices.Contains([]string{"fetch", "man", "help"}, cmd.Name()) {
			t.Errorf("everyCommand lacks %s", cmd.Name())
		}
	}
}

func TestDegenerateDataGetsAnAnswerOrAMessage(t *testing.T) {
	usual := randomPairs(30, 4)
	all := func(weight string) func(int) string { return func(int) string { return weight } }
	some := func(weight string) func(int) string { return func(i int) string { return []string{"2", weight}[i%2] } }
	notNumber := regexp.MustCompile(`(?i)\b(nan|inf|infinity)\b|internal error|%!`)
	for name, s := range map[string]sample{
		"no pair":          {},
		"self pairs":       {pairs: [][2]int{{0, 0}, {1, 1}}},
		"one edge":         {pairs: [][2]int{{0, 1}}},
		"a star":           {pairs: pairsWhere(21, func(a, _ int) bool { return a == 0 })},
		"a complete graph": {pairs: pairsWhere(20, func(_, _ int) bool { return true }), weight: all("1")},
		"small clusters":   {pairs: pairsWhere(24, func(a, b int) bool { return a/2 == b/2 })},
		"all labels true":  {pairs: usual, label: func(int) int { return 1 }},
		"all labels false": {pairs: usual, label: func(int) int { return 0 }},
		"no hits":          {pairs: usual, weight: all("0")},
		"all negative":     {pairs: usual, weight: all("-1")},
		"all NaN":          {pairs: usual, weight: all("NaN")},
		"some zero":        {pairs: usual, weight: some("0")},
		"some negative":    {pairs: usual, weight: some("-3")},
		"some NaN":         {pairs: usual, weight: some("NaN")},
		"some infinite":    {pairs: usual, weight: some("Inf")},
		"some huge":        {pairs: usual, weight: some("1e308")},
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			args := s.inputs(t)
			for _, line := range everyCommand() {
				if !strings.Contains(line, "NETWORK") && !strings.Contains(line, "SCREENS") || s.label != nil && !strings.Contains(line, "LABELS") {
					continue
				}
				got := run(t, "", args(line)...)
				_, message, failed := strings.Cut("\n"+got.stderr, "\ndimer: ")
				answered := got.status == exitDone && got.stdout != "" && !failed && !notNumber.MatchString(got.stdout+got.stderr)
				refused := got.status == exitFailed && got.stdout == "" && strings.Count(message, "\n") == 1 && !strings.Contains(message, "internal error")
				if !answered && !refused {
					t.Errorf("%s: status %d, %q in %.400q; %s", line, got.status, notNumber.FindString(got.stdout), got.stdout, got.stderr)
				}
			}
		})
	}
}

func TestDegenerateNetworksGetTheRightAnswers(t *testing.T) {
	one := func(int) string { return "1" }
	star := sample{pairs: pairsWhere(4, func(a, _ int) bool { return a == 0 }), weight: one}.inputs(t)
	complete := sample{pairs: pairsWhere(4, func(_, _ int) bool { return true }), weight: one}.inputs(t)
	dimers := sample{pairs: pairsWhere(6, func(a, b int) bool { return a/2 == b/2 }), weight: one}.inputs(t)
	for _, c := range []struct {
		args         []string
		column, want string
	}{
		{star("rank NETWORK --by betweenness"), "score", "3 0 0 0"},
		{star("neighbours NETWORK N1"), "affinity", "1 1"},
		{star("neighbours NETWORK N0"), "affinity", ""},
		{star("stats NETWORK --curve path"), "y", "1.66666667 1"},
		{complete("rank NETWORK --by betweenness"), "rank", "1 1 1 1"},
		{complete("neighbours NETWORK N0"), "affinity", "0.5 0.5 0.5"},
		{complete("cluster NETWORK"), "cluster", "1 1 1 1"},
		{dimers("cluster NETWORK"), "cluster", "1 1 2 2 3 3"},
		{dimers("forces NETWORK N0"), "force", "1"},
		{dimers("subnet NETWORK --proteins LIST --add 1"), "b", "N1"},
	} {
		if got := column(t, c.column, c.args...); got != c.want {
			t.Errorf("%v: %s is %q, want %q", c.args, c.column, got, c.want)
		}
	}
}

func TestThreadsChangeNoByte(t *testing.T) {
	args := sample{pairs: randomPairs(90, 5)}.inputs(t)
	for _, line := range everyCommand() {
		t.Run(line, func(t *testing.T) {
			t.Parallel()
			var first outcome
			for _, threads := range []string{"1", "2", "8"} {
				got := run(t, "", args(line+" --seed 7 --threads "+threads)...)
				got.stdout = strings.ReplaceAll(got.stdout, "--threads "+threads, "") // a report quotes its command line
				if threads == "1" {
					first = got
				}
				if got.status != exitDone || got != first {
					t.Fatalf("%s threads: status %d, same output %t; %s", threads, got.status, got.stdout == first.stdout, got.stderr)
				}
			}
		})
	}
}

func TestANetworkFileHoldsMoreThanIsDrawn(t *testing.T) {
	args := sample{pairs: pairsWhere(500, func(a, _ int) bool { return a == 0 })}.inputs(t)
	for _, line := range []string{"partners NETWORK N0", "cluster NETWORK", "forces NETWORK --min-frequency 0"} {
		for _, name := range []string{"whole.sif", "whole.graphml", "whole.cx2"} {
			path := filepath.Join(t.TempDir(), name)
			if got := run(t, "", append(args(line), "-o", path)...); got.status != exitDone {
				t.Fatalf("%s -o %s: %s", line, name, got.stderr)
			}
			if pairs := len(table(t, "convert", path)); pairs != 499 {
				t.Errorf("%s -o %s holds %d pairs", line, name, pairs)
			}
		}
	}
}

func TestNamesMayComeAsAList(t *testing.T) {
	for _, command := range []string{"neighbours", "forces"} {
		typed, piped := run(t, "", command, "human", "MSH2,mlh1"), run(t, "MSH2\nNOSUCH1\nMLH1\n", command, "human", "-")
		if noted(t, piped, "(1 name): NOSUCH1"); typed.stdout != piped.stdout {
			t.Errorf("%s:\n%s\nbut from a list:\n%s", command, typed.stdout, piped.stdout)
		}
	}
}
