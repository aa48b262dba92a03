package figure

import (
	_ "embed"
	"html/template"
	"io"
	"strings"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/result"
)

// Report is several results, and how they were made.
type Report struct {
	Title      string
	Settings   []Setting
	Sections   []Section
	References []string
}

// Setting is a choice that the whole report rests on.
type Setting struct{ Name, Value string }

// Section answers one question, or says why it cannot.
type Section struct {
	Title   string
	Results []result.Result
	Remarks []string // what was chosen for the user, or why a result is missing
	Methods string   // its sentences of the methods paragraph
}

//go:embed report.html
var reportTemplate string

// HTML writes a report as one page that needs no other file, no script and no network.
func HTML(w io.Writer, report Report) error {
	page, err := template.New("report").Funcs(template.FuncMap{
		"text":    format.Printable,
		"count":   result.Count,
		"figure":  inlineSVG,
		"numeric": func(c result.Column) bool { return c.Kind == result.NumberKind },
		"warns":   func(v result.Verdict) bool { return v.Tone == result.Caution },
		"assures": func(v result.Verdict) bool { return v.Tone == result.Good },
	}).Parse(reportTemplate)
	if err != nil {
		return err
	}
	return page.Execute(w, report)
}

// inlineSVG returns r's figure, if it has one, without the words that the page sets around it.
func inlineSVG(r result.Result) (template.HTML, error) {
	if r = result.Drawn(r); !r.HasPicture() {
		return "", nil
	}
	if len(r.Plots) == 1 && r.Plots[0].Title == result.BareTitle(r) {
		r.Plots = []result.Plot{r.Plots[0]}
		r.Plots[0].Title = ""
	}
	var file strings.Builder
	if err := SVG(&file, result.Result{Plots: r.Plots, Drawing: r.Drawing}); err != nil {
		return "", err
	}
	_, element, _ := strings.Cut(file.String(), "<svg")
	return template.HTML("<svg" + element), nil // the canvas has escaped its text
}
