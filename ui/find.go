package ui

import (
	"slices"
	"strings"

	"github.com/dimer/dimer/engine/network"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/pane"
	"github.com/dimer/dimer/ui/result"
	"github.com/dimer/dimer/ui/theme"
)

// askProtein finds a protein as its name is typed.
func (m *model) askProtein() {
	p := &prompt{title: "Find", verb: "select", eager: true}
	p.suggest = func(text string) (all []suggestion) {
		found := m.study.Search("search", text)
		if strings.TrimSpace(text) == "" {
			return nil
		}
		p.err = found.Err
		for _, protein := range found.Value {
			all = append(all, suggestion{protein.Name, matchedBy(protein, text)})
		}
		return all
	}
	// The suggestions may lag behind quick typing, so enter waits for its own answer.
	p.submit = func(text string) {
		if m.closeDialog(); strings.TrimSpace(text) == "" {
			return
		}
		m.finding = p
		await(m, func() (job.State[[]network.Protein], bool) {
			if m.finding != p {
				return job.State[[]network.Protein]{}, false
			}
			return m.study.Search("find", text), true
		}, func(found []network.Protein, err error) {
			if err != nil {
				m.warn(pane.Sentence(err))
				return
			}
			m.follow(found[0].Name)
		})
	}
	m.ask(p, "a symbol, an alias, an identifier or words of the full name", "")
}

// matchedBy returns a protein's full name, after the alias that a query matched, if it was not the symbol.
func matchedBy(protein network.Protein, query string) string {
	starts := func(s string) bool {
		return strings.HasPrefix(strings.ToUpper(s), strings.ToUpper(strings.TrimSpace(query)))
	}
	if i := slices.IndexFunc(protein.Aliases, starts); i >= 0 && !starts(protein.Name) {
		return "(" + protein.Aliases[i] + ") " + protein.Description
	}
	return protein.Description
}

// askFilter filters a table as the filter is typed.
func (m *model) askFilter(on *panel, table *pane.Table) {
	before := table.Arrangement.Filter
	p := &prompt{title: "Filter " + on.Title(), verb: "keep", low: true}
	p.above = func(width int) []string {
		return m.theme.Wrap(theme.Faint, "Words to look for, and tests of columns such as q<0.05 or role=CAPC.", width)
	}
	p.suggest = func(text string) []suggestion {
		if text = result.TypedSoFar(text); text != table.Arrangement.Filter {
			table.Arrangement.Filter = text
			on.refresh()
		}
		return nil
	}
	p.submit = func(string) { m.closeDialog() }
	p.cancel = func() { table.Arrangement.Filter = before }
	m.ask(p, "", before)
}
