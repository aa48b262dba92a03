// Package format reads and writes the file formats of interaction networks and
// gene sets, one file for each. It deals in text: package datasets removes
// compression and encodings first.
package format

import (
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"

	"github.com/dimer/dimer/engine/network"
)

// Limits on what is read. Each is far above any real file.
const (
	MaxLine     = 64 << 20   // bytes in a line, or in one XML or JSON value
	MaxName     = 4096       // bytes in a protein's name
	MaxDepth    = 100        // levels of nesting in XML and GML
	MaxProteins = 10_000_000 // distinct identifiers
	MaxPairs    = 100_000_000
	MaxExpanded = 50_000_000 // pairs that all complexes together stand for
)

// Format is one kind of file.
type Format struct {
	Name string
	// Holds says what the file has in place of a network, if it is none.
	Holds string
	// Curated is set for databases whose rows come from many kinds of experiment.
	Curated bool

	columnar  bool // a database's table, which R or pandas may have saved again with row numbers
	recognise func(*source) bool
	read      func(*source, *builder) error
}

// Text names the format of a corpus, which is never recognised, only asked for.
const Text = "text"

// formats lists every format in the order of recognition: the last takes anything.
func formats() []Format {
	return []Format{
		{Name: "psi-xml", Curated: true, recognise: isPSIXML, read: readPSIXML},
		{Name: "graphml", recognise: isGraphML, read: readGraphML},
		{Name: "cx2", recognise: isCX2, read: readCX2},
		{Name: "gml", recognise: isGML, read: readGML},
		{Name: "gaf", Holds: "Gene Ontology annotations", recognise: isGAF, read: summariseGAF},
		{Name: "obo", Holds: "the terms of an ontology", recognise: isOBO, read: summariseOBO},
		{Name: "string-info", Holds: "the names of STRING's proteins", recognise: isStringInfo, read: summariseStringInfo},
		{Name: "string-links", columnar: true, recognise: isStringLinks, read: readStringLinks},
		{Name: "string-export", columnar: true, recognise: isStringExport, read: readStringExport},
		{Name: "biogrid", Curated: true, columnar: true, recognise: isBioGRID, read: readBioGRID},
		{Name: "corum", columnar: true, recognise: isCORUM, read: readCORUM},
		{Name: "mitab", Curated: true, columnar: true, recognise: isMITAB, read: readMITAB},
		{Name: "hprd", Curated: true, recognise: isHPRD, read: readHPRD},
		{Name: "gmt", recognise: isGMT, read: readGMT},
		{Name: "sif", recognise: isSIF, read: readSIF},
		{Name: "table", recognise: func(*source) bool { return true }, read: readPairs},
		{Name: Text, read: readCorpus},
	}
}

// Names lists the formats that [Options.Format] may name.
func Names() []string {
	var names []string
	for _, f := range formats() {
		names = append(names, f.Name)
	}
	slices.Sort(names)
	return names
}

// Input is the text of one file.
type Input struct {
	Name string    // the file's own name, without folder or compression suffix
	Text io.Reader // UTF-8
	Tabs bool      // it is known that only tabs separate cells, as in the text of a workbook

	// Merged reports whether a workbook's cell is one with that above it. Lines count from 1, and columns from 0. It may be nil.
	Merged func(line, column int) bool
	// Share returns how much of the file has been read, from 0 to 1. It may be nil.
	Share func() float64
	// Beside calls read on a neighbouring file whose name starts with prefix,
	// if there is one. It may be nil.
	Beside func(prefix string, read func(Input) error) error
}

// Options say what to take from a file. The zero value suits any file.
type Options struct {
	Format   string   // overrides recognition
	MinScore *float64 // nil for the format's default
	Choices
}

// Choices pick columns of a table, and rows of any file. Columns go by name or by number from 1.
type Choices struct {
	Columns  []string // the two columns of proteins, bait first
	Weight   string   // the column of weights, or "none"
	Score    string   // the column of scores, or "none"
	Header   string   // "yes" or "no", where the first row leaves doubt
	Species  string   // an NCBI taxon or a common name
	Evidence []string // words of which a row's method or source must hold one
}

// Contents is all that a file held.
type Contents struct {
	Format       Format
	Interactions *network.Interactions // sorted
	Baited       bool                  // it is a table whose columns are named as baits and preys
	Corpus       string
	Summary      Summary
	Warnings     []string
}

// Summary says how a file was read.
type Summary struct {
	Dropped []Tally // each kind of row left out
	Species []Tally // proteins by species, most first
	Facts   []Fact  // the columns taken, the cut, and the like

	Simulated bool // it has the column [SimulatedColumn]
}

// SimulatedColumn marks the pairs of a simulated screen, so that whatever is made of them can be labelled too.
const SimulatedColumn = "simulated_truth"

// Tally counts one kind of thing.
type Tally struct {
	Name  string
	Count int
}

// Fact is one property of a file.
type Fact struct{ Name, Value string }

// Read recognises the format of a file and reads it.
func Read(in Input, opts Options) (*Contents, error) {
	s, err := newSource(in, opts.Choices)
	if err != nil {
		return nil, err
	}
	f, err := s.format(opts.Format)
	if err != nil {
		return nil, err
	}
	b := newBuilder(opts, in.Share)
	if err := f.read(s, b); err != nil {
		return nil, err
	}
	return b.finish(f)
}

// format returns the format of the given name, or else the one that s has.
func (s *source) format(name string) (Format, error) {
	bare := s.withoutRowNumbers()
	for _, f := range formats() {
		if bare != nil && f.columnar && (name == f.Name || name == "") && f.recognise(bare) {
			*s = *bare
			return f, nil
		}
		if name == f.Name || name == "" && f.recognise(s) {
			return f, nil
		}
	}
	return Format{}, fmt.Errorf("unknown format %q; choose from %s", name, strings.Join(Names(), ", "))
}

func readCorpus(s *source, b *builder) error {
	var text strings.Builder
	_, err := io.Copy(&text, s.text)
	b.corpus = text.String()
	return err
}

var errEmpty = errors.New("the file is empty")

func atLine(line int, err error) error {
	if err == nil {
		return nil
	}
	return fmt.Errorf("line %d: %w", line, err)
}
