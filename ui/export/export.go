// Package export writes a result to a stream or a file, as a table, a figure or a network.
package export

import (
	"context"
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"
	"unicode"

	"github.com/klauspost/compress/gzip"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/datasets/safefile"
	"github.com/dimer/dimer/ui/figure"
	"github.com/dimer/dimer/ui/result"
)

// Writer writes a result in one format.
type Writer func(io.Writer, result.Result) error

// Format is a kind of file that results can be saved as.
type Format struct {
	Extension string // with its dot
	About     string
	Write     Writer
	Suits     func(result.Result) bool
}

// Formats lists every format, tables first.
func Formats() []Format {
	return []Format{
		{".tsv", "table", TSV, hasTable},
		{".csv", "table", CSV, hasTable},
		{".json", "table", JSON, hasTable},
		{".xlsx", "table, for Excel", Workbook, hasTable},
		{".sif", "network, without its scores", asNetwork(format.WriteSIF), hasNetwork},
		{".graphml", "network, for Cytoscape or igraph", asNetwork(format.WriteGraphML), hasNetwork},
		{".cx2", "network, for Cytoscape", asNetwork(format.WriteCX2), hasNetwork},
		{".svg", figureAbout, figure.SVG, hasFigure},
		{".png", figureAbout, figure.PNG, hasFigure},
		{".pdf", figureAbout, figure.PDF, hasFigure},
	}
}

func hasTable(r result.Result) bool { return len(r.Table.Columns) > 0 }

func hasFigure(r result.Result) bool { return hasTable(r) || r.HasPicture() }

const figureAbout = "figure"

// IsFigure reports whether path's extension names a format that draws.
func IsFigure(path string) bool {
	f, ok := ByExtension(path)
	return ok && f.About == figureAbout
}

// extension returns path's extension in lower case, and whether .gz follows it.
func extension(path string) (ext string, compressed bool) {
	path, compressed = strings.CutSuffix(strings.ToLower(path), ".gz")
	return filepath.Ext(path), compressed
}

// ByExtension returns the format that path's extension names.
func ByExtension(path string) (Format, bool) {
	ext, _ := extension(path)
	for _, f := range Formats() {
		if ext == f.Extension {
			return f, true
		}
	}
	return Format{}, false
}

// CheckName refuses a path whose extension promises a format that cannot be
// written. One that names no format, as .txt or the end of alpha-0.75, will do.
func CheckName(path string) error {
	ext, _ := extension(path)
	plain := []string{".txt", ".tab", ".out", ".dat", ".tmp", ".list", ".edges", ".edgelist"}
	if _, ok := ByExtension(path); ok || len(ext) < 2 || !unicode.IsLetter(rune(ext[1])) || slices.Contains(plain, ext) {
		return nil
	}
	var known []string
	for _, f := range Formats() {
		known = append(known, f.Extension)
	}
	return fmt.Errorf("cannot write %s: its name must end in .txt, %s", path, strings.Join(known, ", "))
}

// Save writes r to path in the format that its extension names, or else with
// fallback, and compresses it if .gz follows. If it fails, a file already at
// path is left whole.
func Save(ctx context.Context, path string, r result.Result, fallback Writer) error {
	if err := CheckName(path); err != nil {
		return err
	}
	write := fallback
	if f, ok := ByExtension(path); ok {
		if write = f.Write; !f.Suits(r) {
			return fmt.Errorf("cannot write %s: this result has nothing that %s can hold; try .tsv", path, f.Extension)
		}
	}
	return safefile.Write(ctx, path, func(w io.Writer) error {
		if _, compressed := extension(path); !compressed {
			return write(w, r)
		}
		packed := gzip.NewWriter(w)
		if err := write(packed, r); err != nil {
			return err
		}
		return packed.Close()
	})
}
