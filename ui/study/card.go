package study

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/dimer/dimer/engine/affinity"
	"github.com/dimer/dimer/engine/enrich"
	"github.com/dimer/dimer/engine/topology"
	"github.com/dimer/dimer/engine/twohybrid"
	"github.com/dimer/dimer/ui/job"
	"github.com/dimer/dimer/ui/result"
)

type property struct{ name, value string }

// properties tabulates those that have a value.
func properties(all ...property) result.Table {
	var known []property
	for _, p := range all {
		if p.value != "" {
			known = append(known, p)
		}
	}
	return result.Tabulate(known,
		result.Text("property", func(p property) string { return p.name }),
		result.Text("value", func(p property) string { return p.value }))
}

// Card gathers what every method knows of the selected protein. It fills in as they
// finish. Without real screens it has a promiscuity only if one may be simulated.
func (s *Study) Card(simulate bool) Answer {
	data, name, seeds := s.data(), s.Protein, s.SeedsName()
	clustering := need(s, "local clustering", job.Inputs{data}, func(ctx context.Context) ([]float64, error) {
		return topology.LocalClustering(ctx, data.Value.Network().Graph)
	})
	var posterior job.State[*twohybrid.Posterior]
	if simulate || s.Denoised || s.open.screens != nil {
		posterior = s.posterior().Final()
	}
	closers := s.closers()
	gaps := slices.Concat(gap("promiscuity", posterior.Err), gap("role", closers.Err))
	posterior, closers = posterior.Optional(), closers.Optional()
	counts, terms := s.counts().Optional(), s.terms().Optional()
	repeat := command{"dimer", "card"}.And(s.flags()).Switch("simulate", simulate && s.open.screens == nil).Names(name)
	return s.show("card", repeat, job.Inputs{data, seeds, clustering, counts, posterior, closers, terms, len(gaps)}, func() result.Result {
		protein, net := data.Value.directory().Protein(name), data.Value.Network()
		card, notes := []property{{"name", protein.Description}}, gaps
		if data.Value.lacks(name, data.Value.names()) != nil {
			notes = slices.Concat([]string{fmt.Sprintf("%s has no partner in %s.", name, data.Value.label)}, gaps)
		}
		if protein.ID != name {
			card = append(card, property{"identifier", protein.ID})
		}
		if v, ok := net.Names.Index(name); ok {
			card = append(card, property{"degree", result.Count(net.Degree(v))}, property{"clustering", result.FormatNumber(clustering.Value[v], 3)})
		}
		if counts.Value != nil {
			if v, ok := counts.Value.Names.Index(name); ok {
				card = append(card, property{"frequency", result.FormatNumber(counts.Value.Frequency[v], 6)})
			}
		}
		return result.Result{Title: name, Notes: notes, Table: properties(append(card,
			property{"promiscuity", promiscuity(posterior.Value, name)},
			property{"role", role(closers.Value, name, seeds)},
			property{"GO terms", topTerms(terms.Value, name)},
			property{"aliases", strings.Join(protein.Aliases, ", ")})...)}
	})
}

// gap says why a property is missing, unless it simply does not apply.
func gap(property string, err error) []string {
	if _, hint := errors.AsType[result.Hint](err); hint || err == nil {
		return nil
	}
	return []string{fmt.Sprintf("No %s: %v.", property, err)}
}

func promiscuity(p *twohybrid.Posterior, name string) string {
	if p == nil {
		return ""
	}
	var chances []string
	v, screened := p.Input.Proteins.Index(name)
	for e, experiment := range p.Input.Experiments {
		if chance, ok := p.Promiscuity(v, e); screened && ok {
			chances = append(chances, fmt.Sprintf("%.2f in %s", chance, experiment.Name))
		}
	}
	text := strings.Join(chances, ", ")
	if text == "" {
		text = "not estimated"
	} else if !p.Converged {
		text += " (not converged)"
	}
	if p.Input.Truth != nil {
		text += " (simulated screen)"
	}
	return text
}

func role(closers *affinity.Closers, name, seeds string) string {
	if closers == nil {
		return ""
	}
	switch member, ok := closers.Member(name); {
	case !ok:
		return "neither CAP nor CAPC of " + seeds
	case member.Role == affinity.CAP:
		return "CAP of " + seeds
	default:
		return fmt.Sprintf("CAPC of %s: near %d, q = %.2g", seeds, member.SeedsNear, member.Q)
	}
}

func topTerms(background *enrich.Background, name string) string {
	const most = 4
	if background == nil {
		return ""
	}
	var names []string
	for _, term := range background.Terms(name) {
		if names = append(names, term.Name); len(names) == most {
			break
		}
	}
	return strings.Join(names, "; ")
}
