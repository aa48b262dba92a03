package ui

import (
	"fmt"
	"math"

	"github.com/dimer/dimer/engine/topology"
	"github.com/dimer/dimer/ui/keys"
	"github.com/dimer/dimer/ui/pane"
)

func tracePanel(m *model, parameter func() string) *panel {
	return m.plots("MCMC", "Each line is one chain's draws of a parameter of the two-hybrid model, with the warm-up dimmed. They have converged when they overlap like noise: R̂ below 1.01, and 400 effective draws of every parameter.",
		func() pane.Content { return m.study.Trace(parameter()) })
}

func screensView(m *model) *view {
	s := m.study
	parameters := m.panel("Parameters", "Each parameter's mean and spread, its R̂, and how many independent draws its chains are worth. Move to a row to see its chains.",
		&pane.Table{}, s.Parameters)
	trace := tracePanel(m, parameters.highlightedKey)
	pairs := m.panel("Pairs", "Every reported pair with its probability of being real, the experiments that saw it, and why it was marked down. A probability learnt from labels follows their share of true pairs.",
		&pane.Table{}, s.Pairs)
	own := m.panel("Pairs of the selected protein", "The reported pairs of the selected protein, most probable first. Press enter on a promiscuous protein to see what became of its pairs.",
		&pane.Table{}, s.PairsOfSelected)
	promiscuous := m.panel("Promiscuous proteins", "Each protein's probability of being self-activating or promiscuous in an experiment, beside its degree there. Distrust the pairs of those near 1; to tell them from true hubs, press o, then shift+tab for labels or Co-IP.",
		&pane.Table{}, s.Promiscuous)
	byDegree := m.plots("Promiscuity by degree", "Each protein's probability of being promiscuous, against its number of partners in that experiment. A hub low on the plot is one that the model believes.",
		func() pane.Content { return s.Retitled("Promiscuity", s.Promiscuous()) })
	roc := m.plots("ROC", "How well each model ranks labelled pairs that it was not shown, with its AUC in the legend. The higher the curve the better, and 0.5 is chance.", s.Evaluation)
	auc := m.panel("AUC", "Each model's AUC with its 95% interval, over all pairs and in each of the paper's regimes. Models whose intervals overlap widely are not told apart.",
		&pane.Table{}, func() pane.Content { return s.Retitled("AUC", s.Evaluation()) })
	recovered := m.panel("Recovered", "For a simulated screen, how many true pairs and self-activators were planted, found, and wrongly found. It shows what the model can do where the truth is known.",
		&pane.Table{}, s.Recovered)
	cleaned := m.panel("Cleaned network", "The pairs whose probability reaches the cut, which - and + move. Press e to export them, or c to study them in the other views.",
		&pane.Table{}, s.Cleaned)
	change := m.panel("Before and after", "The statistics of all reported pairs, beside those of the pairs kept. Removing artefacts tends to shrink hubs and raise clustering.",
		&pane.Table{}, s.BeforeAndAfter)
	changed := func(kind topology.Kind) *panel {
		return m.plots("Before and after", "One curve of all reported pairs, against that of the pairs kept. Promiscuous proteins show as a tail of high degrees that denoising removes.",
			func() pane.Content { return s.CurveBeforeAndAfter(kind) })
	}
	degrees, clustering := changed(topology.Degree), changed(topology.Clustering)

	return &view{
		name: "Screens", opens: asScreens, follows: own,
		large: []tile{
			column(row(promiscuous, trace, parameters).by(10, 11, 11), row(pairs, own).by(3, 2)),
			column(row(cleaned, change).by(2, 1), row(degrees, clustering, byDegree)),
			row(roc, column(auc, recovered).by(3, 1)),
		},
		small: []tile{
			column(row(promiscuous, trace).by(9, 7), pairs),
			column(row(promiscuous, byDegree).by(9, 7), own),
			column(cleaned, row(change, degrees).by(9, 7)),
			column(parameters, trace),
			column(roc, recovered).by(3, 1),
			auc,
		},
		actions: func() []keys.Action {
			if s.Corpus() {
				return nil
			}
			carry, pause := "carry", "pause"
			if s.Denoised {
				carry = "stop carrying"
			}
			if s.Paused() {
				pause = "resume"
			}
			return []keys.Action{
				keys.Step("-", "+", fmt.Sprintf("keep p ≥ %.2f", s.Cut), "lower or raise the least probability of a pair that is kept", func(by int) {
					const steps = 20
					s.Cut = min(max(math.Round(s.Cut*steps)+float64(by), 0), steps-1) / steps
					m.reveal(cleaned)
				}),
				keys.Press("c", carry, "carry the kept pairs into all the other views as their network, or stop doing so", func() {
					if s.Denoised = !s.Denoised; s.Denoised {
						m.reveal(cleaned)
						m.tell("The other views now show the kept pairs. Press c here to go back.")
					}
				}),
				keys.Press("m", "model: "+s.ScreenModelInUse(), "change to the next model that suits the screens", s.NextScreenModel),
				keys.Press("p", pause, "pause the chains, or let them go on", s.TogglePause).When(s.Sampling()),
				keys.Press("r", "restart", "start again from the next seed", s.Restart),
			}
		},
	}
}
