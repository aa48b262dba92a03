package ui

import (
	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/ui/keys"
	"github.com/dimer/dimer/ui/pane"
	"github.com/dimer/dimer/ui/result"
)

func neighboursPanel(m *model, pValues bool) *panel {
	return m.panel("Neighbours", "The proteins most like the selected one, by how alike their links to the same partners are. They need not touch it; view 4 shows the partners behind each score.",
		&pane.Table{Hide: []string{"query"}, Bar: "affinity"}, func() pane.Content { return m.study.Neighbours(pValues) })
}

func (m *model) card() pane.Content { return m.study.Card(true) }

func (m *model) measureAction() keys.Action {
	return cycle("m", "measure", "change how affinity is measured", &m.study.Measure, affinity.Measures()...)
}

// thresholdActions move the two thresholds of every view that rests on forces.
func (m *model) thresholdActions() []keys.Action {
	now, known := m.study.Thresholds()
	return []keys.Action{
		keys.Step("-", "+", "frequency ≥ "+result.FormatNumber(now.Frequency, 3), "lower or raise how often a protein must be seen", m.study.StepFrequency).When(known),
		keys.Step("(", ")", "force ≥ "+result.FormatNumber(now.Force, 3), "lower or raise the least force of a link", m.study.StepForce).When(known),
	}
}

func affinityView(m *model) *view {
	s := m.study
	neighbours := neighboursPanel(m, true)
	shared := m.panel("Shared partners", "Why the highlighted neighbour is close: the force of each partner's link to the selected protein (a) and to the neighbour (b). The overlap is the smaller over the larger, and the paper's affinity is its mean.",
		&pane.Table{}, func() pane.Content { return s.SharedPartners(neighbours.highlighted()) })
	around := m.drawing("Neighbourhood", "The selected protein among its nearest neighbours, with heavier lines for higher affinity. Walk with the arrows, and press enter to centre on another.", s.Neighbourhood)
	links := m.panel("Partners", "The selected protein's direct partners, with the evidence that the file holds for each. For a word, its out-links: the words that follow it.",
		&pane.Table{}, s.Links)
	forces := m.panel("Links", "The selected protein's links by activation force, which is high where two proteins are seen mostly with each other. For a word, its in-links: the words that it follows.",
		&pane.Table{Bar: "force"}, s.Forces)
	cluster := m.drawing("Cluster", "The selected protein, its five nearest neighbours and theirs. The frame names the GO term that describes them best.", s.ClusterAround)
	card := m.panel("Card", "What each method knows of the selected protein. The GO terms are its most specific.", &pane.Sheet{}, m.card)
	frequencies := m.plots("Frequencies", "How often the proteins were seen. Those left of the mark are dropped, though one that you ask for by name is still answered.", s.FrequencyHistogram)
	strengths := m.plots("Forces", "The forces of all links. Those left of the mark are dropped.", s.ForceHistogram)
	degrees := m.plots("Links per protein", "How many links each protein keeps under the thresholds. The selected one is marked.", s.LinkHistogram)
	return &view{
		name: "Affinity",
		large: []tile{
			column(row(neighbours, around), row(shared, links, card).by(6, 5, 5), row(frequencies, strengths, degrees)).by(5, 3, 3),
			row(cluster, column(card, forces)).by(3, 2),
		},
		small: []tile{
			column(row(neighbours, around).by(21, 19), shared).by(3, 2),
			row(links, forces).by(3, 2),
			row(cluster, card),
			column(row(frequencies, strengths), degrees),
		},
		actions: func() []keys.Action {
			return append(append([]keys.Action{m.measureAction()}, m.thresholdActions()...),
				cycle("u", "null", "change the random network behind p", &s.Null, affinity.Shuffles()...))
		},
	}
}
