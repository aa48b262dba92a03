package result

import (
	"fmt"
	"math"
	"slices"
	"strconv"

	"github.com/dimer/dimer/engine/mcmc"
	"github.com/dimer/dimer/engine/twohybrid"
)

// tracePoints is about the most points drawn for one chain.
const tracePoints = 400

// Trace shows the chains of Parameters[parameter]. Its table holds all their
// draws after warm-up. A model that does not sample has no plot, and a note that says so.
func Trace(p *twohybrid.Posterior, parameter int) Result {
	r := posteriorResult("MCMC", p)
	if p.Draws == nil {
		r.Notes = append(r.Notes, p.Model.Name+" was fitted without sampling, so it has no chains to show.")
		return r
	}
	r.Plots = []Plot{tracePlot(p.Draws, p.Parameters[parameter])}
	r.Table = drawTable(p.Draws, p.Parameters[parameter:parameter+1])
	return r
}

func tracePlot(d *mcmc.Draws, shown mcmc.Parameter) Plot {
	plot := Plot{Title: shown.Name, X: Axis{Label: "draw"}, Y: Axis{Label: shown.Name}}
	stride := 1 + d.Sweeps/tracePoints
	for chain, trace := range shown.Traces {
		warmup, kept := traceSeries(trace, 0, min(d.Warmup, d.Sweeps), stride), traceSeries(trace, d.Warmup, d.Sweeps, stride)
		warmup.Faint = true
		parts := slices.DeleteFunc([]Series{warmup, kept}, func(s Series) bool { return len(s.X) == 0 })
		parts[len(parts)-1].Name = "chain " + strconv.Itoa(chain+1)
		for _, part := range parts {
			part.Colour = chain
			plot.Series = append(plot.Series, part)
		}
	}
	return plot
}

func traceSeries(trace []float64, from, to, stride int) Series {
	var s Series
	for i := from; i < to; i += stride {
		s.X, s.Y = append(s.X, float64(i+1)), append(s.Y, trace[i])
	}
	return s
}

// Draws lists every parameter's draws after warm-up: chain, draw, then a column
// for each. It has a plot for each too.
func Draws(p *twohybrid.Posterior) Result {
	r := posteriorResult("Draws", p)
	if p.Draws == nil {
		r.Table = drawTable(&mcmc.Draws{}, p.Parameters)
		return r
	}
	r.Table = drawTable(p.Draws, p.Parameters)
	for _, parameter := range p.Parameters {
		r.Plots = append(r.Plots, tracePlot(p.Draws, parameter))
	}
	return r
}

func drawTable(d *mcmc.Draws, parameters []mcmc.Parameter) Table {
	n := d.Samples()
	t := Table{Rows: d.Chains * n, Columns: []Column{
		{Name: "chain", Kind: NumberKind, Number: func(row int) float64 { return float64(row/n + 1) }},
		{Name: "draw", Kind: NumberKind, Number: func(row int) float64 { return float64(row%n + 1) }},
	}}
	for _, p := range parameters {
		t.Columns = append(t.Columns, Column{Name: p.Name, Kind: NumberKind, Number: func(row int) float64 {
			return p.Traces[row/n][d.Warmup+row%n]
		}})
	}
	return t
}

// Parameters lists a model's parameters with their diagnostics. Row i is p.Parameters[i].
func Parameters(p *twohybrid.Posterior) Result {
	r := posteriorResult("Parameters", p)
	r.Table = Tabulate(p.Parameters,
		Text("parameter", func(p mcmc.Parameter) string { return p.Name }),
		Number("mean", func(p mcmc.Parameter) float64 { return p.Mean }),
		Number("sd", func(p mcmc.Parameter) float64 { return p.SD }),
		Number("rhat", func(p mcmc.Parameter) float64 { return p.RHat }),
		Number("ess_bulk", func(p mcmc.Parameter) float64 { return p.BulkESS }),
		Number("ess_tail", func(p mcmc.Parameter) float64 { return p.TailESS }))
	r.Gauge = &Gauge{Label: "mean ± 2 sd", Shape: Points, Marks: []Mark{{X: 0}}, Read: func(t Table, row int) Reading {
		return spread(t.number("mean", row), t.number("sd", row))
	}}
	return r
}

// posteriorResult starts any result about a posterior, with what its reader must know.
func posteriorResult(title string, p *twohybrid.Posterior) Result {
	r := screenResult(title, p.Input)
	r.Verdict = convergenceVerdict(p)
	r.Notes = slices.Concat(r.Notes, []string{convergenceNote(p)}, p.Warnings)
	return r
}

func convergenceVerdict(p *twohybrid.Posterior) Verdict {
	v := Verdict{"running", Neutral}
	switch {
	case p.Converged && p.Done:
		v = Verdict{"converged", Good}
	case p.Done:
		v = Verdict{"not converged", Caution}
	case p.Draws != nil && p.Draws.Samples() == 0:
		v.Text = "warming up"
	}
	if p.Draws != nil {
		if rhat, _ := p.Draws.Worst(); !math.IsNaN(rhat) {
			v.Text = fmt.Sprintf("R̂ %.3f · %s", rhat, v.Text)
		}
	}
	return v
}

func convergenceNote(p *twohybrid.Posterior) string {
	switch {
	case p.Draws == nil && !p.Done:
		return fmt.Sprintf("Model %s is still running.", p.Model.Name)
	case p.Draws == nil && p.Converged:
		return fmt.Sprintf("Model %s.", p.Model.Name)
	case p.Draws == nil:
		return fmt.Sprintf("Warning: model %s has not converged.", p.Model.Name)
	}
	run := Plural(p.Draws.Chains, "chain") + " of " + Plural(p.Draws.Samples(), "draw")
	if rhat, ess := p.Draws.Worst(); !math.IsNaN(rhat + ess) {
		run += fmt.Sprintf(", largest R-hat %.4f, smallest ESS %s", rhat, Count(int(ess)))
	}
	switch {
	case !p.Done:
		return fmt.Sprintf("Model %s is still running: %s.", p.Model.Name, run)
	case p.Converged:
		return fmt.Sprintf("Model %s converged: %s.", p.Model.Name, run)
	}
	return fmt.Sprintf("Warning: model %s has not converged: %s. It needs R-hat below %v and ESS of %d or more; ask for more --samples.",
		p.Model.Name, run, mcmc.MaxRHat, mcmc.MinESS)
}
