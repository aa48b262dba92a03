package format

import (
	"bytes"
	"errors"
	"fmt"
	"math"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/dimer/dimer/engine/network"
)

// defaultProbability is the cut on a probability column: more likely than not.
const defaultProbability = 0.5

// pairReader reads a plain table with a pair of proteins in each row.
type pairReader struct {
	*layout
	*rows
	out     *builder
	numbers numbers

	score        int    // the column that --min-score is compared with
	thousandths  bool   // it holds STRING's scores, from 0 to 1000
	weightColumn string // as --score would name it
	evidence     []int
	common       int32 // the evidence of every row, if no column gives any
	buffer       []byte
	taxa         *taxonColumns
	merged       func(line, column int) bool // may be nil
	above        [2]network.Node             // the proteins last named
	unweighted   int                         // rows whose weight is missing
	overlong     int                         // rows with more names than a pair
	ended        bool                        // a table of single proteins follows the pairs, as in Pathway Commons
}

var noProteins = [2]network.Node{network.None, network.None}

var networkXWeight = pattern(`'weight': (?:np\.\w+\()?([^,)}]+)`)

// unread names the format of a file that would pass for a table, but is none.
func (s *source) unread() string {
	if s.xmlRoot() != "" {
		return "this kind of XML"
	}
	for _, kind := range [][2]string{
		{"this kind of JSON", `^(\[\s*)?\{\s*"`},
		{"a list printed by Python", `^\[?[(\[]['"]`},
		{"Pajek's format", `(?i)^(%.*\n\s*)*\*(network|vertices)\s`},
		{"Matrix Market", `^%%?MatrixMarket`},
		{"Graphviz's DOT", `^(/[*/].*\n\s*)*(strict )?(di)?graph\b[^\n]*\s*\{`},
		{"LEDA's format", `^LEDA\.GRAPH`},
		{"LGL", `^# \S+\n([A-Za-z]\S*( [\d.]+)?\n)+# \S+\n`},
		{"FASTA", `^>.*\n[A-Z]+(\n|$)`},
		{"a table in Markdown", `^\|.*\n\|[ :]*--`},
	} {
		if regexp.MustCompile(kind[1]).Match(s.head) {
			return kind[0]
		}
	}
	return ""
}

func readPairs(s *source, b *builder) error {
	if kind := s.unread(); kind != "" {
		return errors.New(kind + " is not read; export the network as GraphML, CX2, SIF or a table")
	}
	t, err := s.layout()
	if err != nil {
		return err
	}
	p := &pairReader{layout: t, rows: s.rows(t.after), out: b, numbers: s.numbers(), taxa: newTaxonColumns(&t.shape), merged: s.Merged, above: noProteins}
	p.prepare()
	if err := p.each(p.read); err != nil {
		return err
	}
	if p.unweighted > 0 {
		b.warn("%s is missing in %s; each counts once", t.title(t.by[weightRole]), plural(p.unweighted, "row"))
	}
	if p.overlong > 0 {
		b.warn("ignored what follows the pair in %s; if these are further partners, give each a row", plural(p.overlong, "row"))
	}
	b.checkSentences()
	if n := len(p.taxa.shared); n > 0 {
		b.warn("a name counts as one protein, and several species share %s; --species keeps one", plural(n, "name"))
	}
	if t.idA >= 0 {
		if n := count(b.in.Proteins, func(p network.Protein) bool { return len(p.Aliases) > 1 }); n > 0 {
			b.warn("%s with several identifiers each count as one protein; --columns %d,%d keeps them apart", plural(n, "symbol"), t.idA+1, t.idB+1)
		}
	}
	return nil
}

// prepare tells the builder how the table is read.
func (p *pairReader) prepare() {
	b := p.out
	b.choseColumns, p.weightColumn = true, strconv.Itoa(p.by[weightRole]+1)
	b.warnings = append(b.warnings, p.warnings...)
	b.dropped[titleLine] = len(p.titles)
	b.baited = baitAndPrey(p.title(p.a), p.title(p.b))
	b.simulated = slices.Contains(p.header, SimulatedColumn)
	if slices.Contains(p.header, "reports") && slices.Contains(p.header, "doubt") { // as denoise writes them
		p.common = b.evidence([]byte("denoised"), func() network.Evidence { return network.Denoised(b.simulated) })
	}
	b.fact("columns", p.title(p.a)+", "+p.title(p.b))
	for r, name := range [roles]string{
		weightRole: "weight", probabilityRole: "probability", scoreRole: "score", experimentRole: "experiment",
		methodRole: "method", publicationRole: "publication", sourceRole: "source",
	} {
		if i := p.by[r]; i >= 0 && name != "" {
			b.fact(name+"_column", p.title(i))
			if role(r) >= experimentRole {
				p.evidence = append(p.evidence, i)
			}
		}
	}
	for _, i := range slices.Compact([]int{p.taxa.of[0], p.taxa.of[1]}) {
		if i >= 0 {
			b.fact("species_column", p.title(i))
		}
	}
	switch p.score = max(p.by[probabilityRole], p.by[scoreRole]); {
	case p.by[probabilityRole] >= 0:
		b.scored(p.title(p.score), defaultProbability)
		b.once = p.by[weightRole] < 0
	case p.score >= 0 && (slices.Contains([]string{"combinedscore", "stringdbscore"}, fold(p.title(p.score))) || p.fromString()):
		b.stringScored(p.title(p.score), noCut)
		p.thousandths = inThousandths(column(p.data, p.score))
		b.once = p.by[weightRole] < 0
	case p.score >= 0:
		b.scored(p.title(p.score), noCut)
	case p.by[weightRole] >= 0:
		b.scored(p.title(p.by[weightRole]), noCut)
		b.cutWeights = true
	}
}

var footnote = pattern(`(?i)^((notes?|sources?|abbreviations?|legend) ?: |[*†‡§]+ ?\S+ \S)`)

func (p *pairReader) read() (err error) {
	if first := p.cell(0); min(p.a, p.b) == 0 && bytes.IndexByte(first, ' ') >= 0 && footnote().Match(first) {
		p.out.dropped[footnoteLine]++
		return nil
	}
	if len(p.cells) != p.width {
		if err := checkWidth(p.rows, p.width, p.header != nil || p.by[weightRole] >= 0); err != nil {
			return err
		}
		if p.header == nil && p.width == 2 && len(p.cells) > 2 && !p.networkX {
			p.overlong++
		}
	}
	if p.ended = p.ended || string(p.cell(1)) == "PARTICIPANT_TYPE"; p.ended {
		p.out.dropped[noPartner]++
		return nil
	}
	if p.header != nil && p.repeatsHeader() {
		p.out.dropped[repeatedHeader]++
		p.above = noProteins
		return nil
	}
	weight, score := 1.0, math.NaN()
	if i := p.by[weightRole]; i >= 0 {
		var present bool
		if weight, present, err = p.numbers.weight(p.cell(i), p.weightColumn); err != nil {
			return err
		}
		if !present {
			p.unweighted++
		}
	}
	if p.networkX {
		if match := networkXWeight().FindSubmatch(p.raw); match != nil {
			if weight, _, err = p.numbers.weight(match[1], ""); err != nil {
				return err
			}
		}
	}
	if p.score >= 0 {
		if score, err = p.readScore(); err != nil {
			return err
		}
	}
	evidence := p.common
	if len(p.evidence) > 0 {
		key := p.cell(p.evidence[0])
		if len(p.evidence) > 1 {
			p.buffer = p.key(p.buffer, p.evidence...)
			key = p.buffer
		}
		evidence = p.out.evidence(key, p.describe)
	}
	if p.edgeNames {
		ends := edgeName().FindSubmatch(p.cell(p.a))
		if ends == nil {
			return fmt.Errorf("%.60q does not name two proteins, as the other rows do", p.cell(p.a))
		}
		a, _ := p.out.protein(ends[1])
		b, _ := p.out.protein(ends[2])
		return p.out.pair(a, b, weight, score, evidence)
	}
	ends := p.ends()
	if p.taxa.of != [2]int{-1, -1} && !p.taxa.admit(p.rows, p.out, ends) {
		p.out.dropped[otherSpecies]++
		return nil
	}
	return p.out.pair(ends[0], ends[1], weight, score, evidence)
}

// ends returns the row's proteins. Beside a partner of its own, a merged cell stands for the protein above.
func (p *pairReader) ends() [2]network.Node {
	ends := [2]network.Node{p.protein(p.a, p.idA), p.protein(p.b, p.idB)}
	for side, column := range [2]int{p.a, p.b} {
		if ends[side] != network.None || p.merged == nil || !p.merged(p.line, column) {
			p.above[side] = ends[side]
		} else if ends[1-side] != network.None {
			ends[side] = p.above[side]
		}
	}
	return ends
}

func (p *pairReader) readScore() (float64, error) {
	score, err := p.numbers.score(p.cell(p.score))
	if p.thousandths {
		return score / 1000, err
	}
	if p.score != p.by[probabilityRole] {
		return score, err
	}
	switch truth, stated := Truth(string(p.cell(p.score))); {
	case truth:
		return 1, nil
	case stated:
		return 0, nil
	case score < 0 || score > 1:
		err = fmt.Errorf("probability %g is not between 0 and 1; --score %d reads the column as a score", score, p.score+1)
	}
	return score, err
}

func (p *pairReader) repeatsHeader() bool {
	return string(p.cell(p.a)) == cell(p.header, p.a) && string(p.cell(p.b)) == cell(p.header, p.b) &&
		slices.Equal(p.strings(), p.header)
}

// checkWidth refuses a row whose cells cannot be matched to the columns.
// strict says that the last column has a meaning, so none may follow it.
func checkWidth(r *rows, width int, strict bool) error {
	switch n := len(r.cells); {
	case n == width || width == 1:
	case n == 1:
		words := bytes.FieldsFunc(r.cells[0], func(c rune) bool { return strings.ContainsRune(" \t,;", c) })
		if len(words) == width && !bytes.ContainsAny(r.cells[0], "*:") {
			return fmt.Errorf("%.60q is not separated by %s, as the other rows are", r.cells[0], separatorName(r.separator))
		}
	case r.separator == ' ' && bytes.HasPrefix(r.cell(2), []byte("{")): // NetworkX's attributes
	case r.separator == ' ' && (n > width || width > 3):
		return fmt.Errorf("%d cells where the other rows have %d; separate the columns with tabs if a cell holds a space or is empty", n, width)
	case r.separator == ',' && n > width && strict:
		return fmt.Errorf("%d cells where the table has %d columns; put quotes around a name or number that holds a comma", n, width)
	}
	return nil
}

func separatorName(separator byte) string {
	return map[byte]string{'\t': "tabs", ',': "commas", ';': "semicolons", ' ': "spaces"}[separator]
}

// protein returns the protein in a column. Its identifier stands in for a missing symbol.
func (p *pairReader) protein(symbol, id int) network.Node {
	v, _ := p.out.protein(p.cell(symbol))
	if id < 0 {
		return v
	}
	if v == network.None {
		v, _ = p.out.protein(p.cell(id))
	} else {
		p.out.alias(v, string(p.cell(id)))
	}
	return v
}

func (p *pairReader) describe() network.Evidence {
	text := func(r role) string { return cleanName(string(p.cell(p.by[r]))) }
	return network.Evidence{
		Assay: assayOf(text(methodRole)), Experiment: text(experimentRole), Method: text(methodRole),
		Publication: text(publicationRole), Source: text(sourceRole),
	}
}
