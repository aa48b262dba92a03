package cli

import (
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestFigureThatCannotBeWrittenIsRefusedBeforeReading(t *testing.T) {
	refused(t, exitUsage, ".svg, .png or .pdf", "stats", "missing.tsv", "--plot", "curves.jpg")
	refused(t, exitUsage, ".svg, .png or .pdf", "stats", "missing.tsv", "--plot", "curves.tsv")
	refused(t, exitUsage, "nothing to draw", "report", "missing.tsv", "-o", "info.PNG")
	refused(t, exitFailed, "no folder", "stats", "missing.tsv", "--plot", filepath.Join(t.TempDir(), "none", "curves.svg"))
}

func TestPlotWritesTheFormatOfItsExtension(t *testing.T) {
	network := file(t, "pairs.tsv", "a\tb\nX\tY\nY\tZ\n")
	for extension, start := range map[string]string{".svg": "<?xml", ".png": "\x89PNG", ".PDF": "%PDF"} {
		path := network + extension
		table(t, "stats", network, "--curve", "degree", "--plot", path)
		if content, err := os.ReadFile(path); err != nil || !strings.HasPrefix(string(content), start) {
			t.Errorf("%s: %.8q, %v", extension, content, err)
		}
	}
}
