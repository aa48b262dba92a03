package ui

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/dimer/dimer/ui/study"
)

func TestFirstLookAtHuman(t *testing.T) {
	term := explore(t, 80, 24, options(study.Files{}))
	term.sees("human · 9,968 proteins · 54,399 interactions", "α = 0.75", "Degree", "Cluster sizes", "MCMC · simulated", "Neighbours of TP53", "q quit")

	term.press("/msh2"+enter).sees("Neighbours of MSH2", `1 MSH6 .*\n.* 2 MLH1 `, "▾MSH2|MSH2▾")
	term.press(down, enter).sees("Neighbours of MLH1")
	term.press(backspace).sees("Neighbours of MSH2")
	term.press("/", "hnpcc5").sees(`▸ MSH6 +\(HNPCC5\) mutS homolog 6`).press(enter).sees("Neighbours of MSH6")
	term.press("/qqqqqqq"+enter).sees(`unknown protein "qqqqqqq"`, "Neighbours of MSH6")

	term.press("i").sees("mutS homolog 6", "degree +[0-9]+", "CAP of paper-caps", "GO terms", "aliases")
	term.press("4").sees("Shared partners with MSH2", "Around MSH6", "~aliases")
	term.press("5").sees("CAPCs", "by chance", "▸ +MSH6 +CAP", "◆MSH6", "Ta = 0.03 ")
	term.press("]", "{").sees("Ta = 0.035", "t auto Tc", "α = 0.75")
	term.press("q")
	<-term.ended
}

func TestHeldKeyLosesNoPress(t *testing.T) {
	term := explore(t, 80, 24, options(study.Files{Dataset: modelNetwork(t, 300, 900)}))
	term.press(strings.Repeat("]", 20), "]", "]]]]").sees("α = 2.00")
	term.press("{{", "[", "}").sees("α = 1.70", "Degree · 100 runs ")
}

func TestPanesTakeFocusZoomAndExplainThemselves(t *testing.T) {
	term := explore(t, 80, 24, options(study.Files{Dataset: modelNetwork(t, 300, 900)}))
	term.sees("┏ Neighbours").press(tab).sees("┏ MCMC", "╭ Neighbours")
	term.press("z").sees("┏ MCMC", "~Neighbours", "R̂ 1.0[0-9]+ · converged")
	term.press("?").sees("Help: MCMC", "one chain's draws", "simulated from the network")
	term.press(escape).sees("~Help").press("z", shiftTab).sees("┏ Neighbours", "Degree")
	term.click("Topology").sees("Clustering", "Largest cluster", "page 1/")
	term.press(">>").sees("Data", "Model · simulated", "largest cluster")
}

func TestFitFindsTheModelAndSaysSo(t *testing.T) {
	term := explore(t, 160, 48, options(study.Files{Dataset: modelNetwork(t, 400, 1500)}))
	term.press("}}}}").sees("α = 1.75", "400 proteins")
	term.press("f").sees("✓ fits: KS", `α = (0\.[3-9]|1\.[01])[0-9] · `, `alpha +[01]\.`)
	term.press("m").sees("model: extended", "c = 1").press("p", "+").sees(`β = 2\.[0-9]`)
}

func TestOpeningKeepsTheDataUntilAFileIsRead(t *testing.T) {
	term := explore(t, 100, 30, options(study.Files{Dataset: modelNetwork(t, 100, 300)}))
	term.sees("100 proteins").press("o", write(t, "none.tsv", ""), enter).sees("empty", "┏ Open", "100 proteins")
	good := write(t, "good.csv", "Source,Target\nA,B\nB,C\nC,C\nC,-\n")
	term.press(clearLine, strings.TrimSuffix(good, "d.csv")).sees("good.csv").press(tab, enter)
	term.sees("Opened good.csv", "good.csv · 3 proteins · 2 interactions", "self_interactions +1", "dropped_")
	term.press(escape).sees("Neighbours of B", "~Opened")
}

func TestScreensAreDenoisedAndCarried(t *testing.T) {
	term := explore(t, 160, 48, options(study.Files{Dataset: modelNetwork(t, 100, 300)}))
	term.press("3").sees("Promiscuous proteins · simulated")
	term.press("o", smallScreens(t), enter).sees("Opened screens.tsv", "121 proteins · 200 interactions").press(enter)
	term.sees("▸ STICKY +first +1 +80", "· converged", "1 suspect, true hubs", "~simulated", "model: retest")
	term.press("c").sees("denoised screens, p ≥ 0.50 · 120 proteins · 120 interactions", "Cleaned network", `max_degree +80 +2\b`)
	term.press("/y7"+enter, "4").sees("Partners of Y7", "2 partners", "affinity +p +before")
	term.press("2").sees("before +▆ after")
	term.press("3", "c").sees("screens.tsv · 121 proteins")
}

func TestCarriedSimulationSaysSoEverywhere(t *testing.T) {
	term := explore(t, 160, 48, options(study.Files{Dataset: modelNetwork(t, 300, 900)}))
	figure := filepath.Join(t.TempDir(), "near.svg")
	term.sees("300 proteins").press("3c4").sees("simulated screen, denoised", `Neighbours of P[0-9]+ · simulated [━ ]`, "affinity +p")
	if term.press("e", figure, enter).sees("Saved"); !strings.Contains(read(t, figure), "simulated") {
		t.Error("the figure does not say that it is simulated")
	}
}

func TestListOutlivesAnotherDatasetButItsValuesGoWithIt(t *testing.T) {
	network := modelNetwork(t, 100, 300)
	term := explore(t, 160, 48, options(study.Files{Dataset: network, List: write(t, "up.csv", "gene,change\nP1,0.4\nP2,2\nP3,3\n")}))
	term.sees("◆P1▁", "◆P3█", "~⇊")
	term.press("1o", write(t, "other.tsv", "a\tb\nX\tY\n"), enter).sees("Of your list of 3, this dataset has 0")
	term.press("o", network, enter).sees("this dataset has 3").press("6").sees("◆P3█")
	term.press("l", write(t, "plain.txt", "P2\nP3\n"), enter).sees("Opened plain.txt as list").press(enter).sees("◆P3", "~change")
}

func TestChainsPause(t *testing.T) {
	term := explore(t, 80, 24, options(study.Files{}))
	term.press("3p").sees("paused, not converged", "p resume")
	term.press("p").sees("~paused", "MCMC")
}

func TestOwnListIsConnectedColouredAndNarrowedTo(t *testing.T) {
	hits := write(t, "hits.csv", "Gene;log2FC\nmsh2;1,5\nMLH1;-2\nMSH6;0,5\nPMS2;2\nNOSUCHGENE;1\n")
	term := explore(t, 160, 48, options(study.Files{}))
	term.press("6").sees("You have no list yet", "9,968 proteins")
	term.press("l", hits, enter).sees("Opened hits.csv", "proteins found +4", "NOSUCHGENE").press(enter)
	term.sees("✓ above chance", "log2FC -2 ", "◆MLH1⇊", "Candidates near my list", "mismatch repair")
	term.click("log2FC").sees("log2FC▾", `PMS2 +listed.*\n.*MSH2 +listed`)
	term.press("F", "log2fc<0", enter).sees("filter: log2fc<0", "MLH1 +listed", "~PMS2 +listed")
	term.press("n").sees("human, my list · 4 proteins")
	term.press("w").sees("9,968 proteins")
	term.press(" ").sees("✱3", "No rows match")
}

func TestWordsHaveInAndOutLinks(t *testing.T) {
	corpus := write(t, "corpus.txt", strings.Repeat("the cat sat on the mat. the dog sat on the rug. ", 20))
	files := openings[asText].files(corpus)
	term := explore(t, 80, 24, options(files))
	term.sees("7 words", "Neighbours of the").press("/CAT"+enter).sees("Neighbours of cat", "1 dog")
	term.press(">").sees("Out-links of cat", "In-links of cat")
	term.press("2").sees("This is for proteins")
}

func TestExportAsksBeforeOverwritingAndSurvivesFailure(t *testing.T) {
	term := explore(t, 160, 48, options(study.Files{Dataset: modelNetwork(t, 100, 300)}))
	old := write(t, "old.tsv", "precious")
	term.sees("Neighbours of P", "affinity").press("e", old, enter).sees("Overwrite")
	if term.press("n").sees("┏ Export"); read(t, old) != "precious" {
		t.Fatal("the file was overwritten unasked")
	}
	term.press(enter).sees("Overwrite").press("y").sees("Saved")
	if got := read(t, old); !strings.HasPrefix(got, "query\trank\tneighbour\taffinity") {
		t.Errorf("saved %q", got)
	}

	term.press("e", filepath.Join(old, "below-a-file.tsv"), enter).sees("cannot write", "┏ Export")
	full := filepath.Join(t.TempDir(), "full.tsv")
	if _, err := os.Stat("/dev/full"); err == nil && os.Symlink("/dev/full", full) == nil {
		term.press(clearLine, full, enter).sees("no space left")
	}
	figure := filepath.Join(t.TempDir(), "degree")
	term.press(escape).sees("~┏ Export").press(tab, tab).sees("┏ Degree · 100 runs ").press("e", figure, enter).sees("Saved")
	if got := read(t, figure+".svg"); !strings.Contains(got, "<svg") {
		t.Errorf("saved %.80q", got)
	}
}

func TestTableGoesOutAsItsNetworkOrItsRows(t *testing.T) {
	term := explore(t, 80, 24, options(study.Files{Protein: "MSH2"}))
	saved := func(keys ...string) string {
		path := filepath.Join(t.TempDir(), "figure.svg")
		term.press(keys...).press(path, enter).sees("Saved")
		return read(t, path)
	}
	term.sees("1 MSH6 .*CAP", "~MSH2 …").press("e").sees("▸the network")
	if svg := saved(); !strings.Contains(svg, "not a partner") || !strings.Contains(svg, "not an interaction") {
		t.Error("the first figure is no network")
	}
	term.press("e", shiftTab).sees("▸the rows")
	if svg := saved(); !strings.Contains(svg, "The first 25 of 100 rows") {
		t.Error("the second figure is no table")
	}
	term.press("F", "rank<3", enter).sees("keeps 2 of 100").press("y").sees("--filter", "'rank<3'")
	if svg := saved(escape, "e"); !strings.Contains(svg, "keeps 2 of 100 rows") || strings.Contains(svg, "PMS2") {
		t.Error("the third figure does not follow the filter")
	}
	term.press("i").sees("promiscuity", "GO terms", "y command").press("y").sees("dimer card human .*MSH2")
	if svg := saved("i", "e"); !strings.Contains(svg, "mutS homolog 2") {
		t.Error("the card was not saved")
	}
}

func TestHostileNamesStayText(t *testing.T) {
	const escapeCodes, formula = "\x1b]0;owned\x07\x1b[31mX", "=HYPERLINK(1)"
	network := write(t, "hostile.tsv", "a\tb\nHUB\t"+escapeCodes+"\nHUB\t"+formula+"\nHUB\t<b>bold</b>\nHUB\tPLAIN\n")
	term := explore(t, 160, 48, options(study.Files{Dataset: network, Protein: "PLAIN"}))
	saved := filepath.Join(t.TempDir(), "out.csv")
	term.sees("<b>bold</b>", "owned").press("e", saved, enter).sees("Saved")
	term.press("4").sees("Around PLAIN", "Shared partners with").press("/owned" + enter).sees(`Neighbours of .*owned`).press("y").sees("dimer neighbours")
	term.mu.Lock()
	defer term.mu.Unlock()
	if raw := term.raw.String(); strings.Contains(raw, "\x1b]0;") || strings.Contains(raw, "\x1b[31mX") {
		t.Error("a name's escape codes reached the terminal")
	}
	if got := read(t, saved); !strings.Contains(got, ",'"+formula) {
		t.Errorf("a spreadsheet would run the formula in %q", got)
	}
}

func TestDrawingIsWalkedByKey(t *testing.T) {
	term := explore(t, 160, 48, options(study.Files{Dataset: modelNetwork(t, 100, 300)}))
	term.press("4", tab).sees("┏ Around", "▸◆P").press(right).sees("▸[●○]P", "~▸◆P")
	term.press(enter).sees("▸◆P", "back to P")
}
