package ui

import (
	"cmp"
	"context"
	"fmt"
	"image"

	"github.com/dimer/dimer/ui/chart"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/pane"
	"github.com/dimer/dimer/ui/result"
)

// panel is a pane with its help, wired to the study.
type panel struct {
	*pane.Pane
	m     *model
	help  string // two plain sentences: what it shows, and how to read it
	ask   func() pane.Content
	inner image.Point
}

func (m *model) panel(title, help string, body pane.Body, ask func() pane.Content) *panel {
	return &panel{Pane: pane.New(title, body), m: m, help: help, ask: ask}
}

func (m *model) plots(title, help string, ask func() pane.Content) *panel {
	return m.panel(title, help, &pane.Plots{}, ask)
}

// drawing returns a panel that asks for no more nodes than it has room to label.
func (m *model) drawing(title, help string, ask func(nodes int) pane.Content) *panel {
	p := m.panel(title, help, &pane.Drawing{}, nil)
	p.ask = func() pane.Content { return ask(chart.Capacity(p.inner.X, p.inner.Y)) }
	return p
}

func (p *panel) resize(size image.Point) { p.inner = pane.Inner(size) }

// refresh gives the pane the study's answer, with the user's own columns, filter and sort.
func (p *panel) refresh() {
	content := p.ask()
	own, flags := p.m.study.Annotations()
	var arrangement result.Arrangement
	if table, ok := p.Body.(*pane.Table); ok {
		arrangement = table.Arrangement
	}
	if _, plots := p.Body.(*pane.Plots); !plots && (own != nil || arrangement != result.Arrangement{}) {
		plain, pictorial := content.Value, p.Pictorial()
		content = job.Need(p.m.jobs, fmt.Sprintf("pane %p", p), job.Inputs{content, own, arrangement},
			func(context.Context, func(*result.Result)) (_ *result.Result, err error) {
				r := result.Annotate(*plain, own)
				if r.Command != nil && len(r.Table.Columns) > len(plain.Table.Columns) {
					r.Command = r.Command.And(flags)
				}
				if r.Command != nil && pictorial && r.Drawing != nil {
					r.Command = r.Command.Flag("colour-by", r.Drawing.Scale, "")
				}
				r, err = result.Arrange(r, arrangement)
				return &r, err
			})
		content.Value = cmp.Or(content.Value, plain)
	}
	p.Set(content, pane.Selection{Protein: p.m.study.Protein, Chosen: p.m.study.Chosen(), Marked: p.m.study.Marked()})
}

// highlighted returns the protein under the cursor of a pane that another
// follows, or "" until it has one. The pane need not be on screen.
func (p *panel) highlighted() string {
	if p.refresh(); !p.Showing() || !p.Content().Ready {
		return ""
	}
	return p.Body.Protein()
}

// highlightedKey is like highlighted, for the first cell of a table's row.
func (p *panel) highlightedKey() string {
	p.refresh()
	if table, ok := p.Body.(*pane.Table); ok && p.Showing() {
		return table.Key()
	}
	return ""
}
