package result

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/network"
	"github.com/dimer/dimer/engine/subnet"
)

// Partners lists a protein's direct partners with their evidence.
func Partners(data *datasets.Dataset, name string) Result {
	links := subnet.Partners(data.Interactions, data.Expand, name)
	r := Result{Title: "Partners of " + name, Gauge: bars("weight"), Table: Tabulate(links, slices.Concat(
		[]Field[subnet.Link]{Protein("partner", func(l subnet.Link) string { return l.B }), linkWeight(), linkEvidence()},
		linkScore(links))...)}
	r.LinksAmong = func(partners []string) []NamedLink {
		return drawnLinks(subnet.Among(data.Interactions, data.Expand, append([]string{name}, partners...)))
	}
	partners := len(links)
	if slices.ContainsFunc(links, func(l subnet.Link) bool { return l.B == name }) {
		partners--
		r.Notes = append(r.Notes, name+" also interacts with itself.")
	}
	r.Verdict.Text = Plural(partners, "partner")
	if partners == 0 {
		r.Notes = append(r.Notes, name+" has no partner in this dataset.")
	} else if !hasEvidence(links) {
		r.Notes = append(r.Notes, "The dataset names no database, method or publication for these pairs.")
	}
	return r
}

// DrawPartners draws a protein amid the first rows of its [Partners], up to most nodes in all.
func DrawPartners(partners Result, name string, most int) *Drawing {
	names, legend := slices.DeleteFunc(partners.Table.Names(), func(partner string) bool { return partner == name }), "partners"
	if len(names) >= most {
		names, legend = names[:most-1], fmt.Sprintf("%d of %s", most-1, Plural(len(names), "partner"))
	}
	nodes := []Node{{Name: name, Focus: true}}
	for _, partner := range names {
		nodes = append(nodes, Node{Name: partner, Group: 1})
	}
	return Draw(nodes, partners.LinksAmong(names), name, legend)
}

func drawnLinks(links []subnet.Link) []NamedLink {
	drawn := make([]NamedLink, len(links))
	for i, l := range links {
		drawn[i] = NamedLink{l.A, l.B, l.Weight}
	}
	return drawn
}

func linkWeight() Field[subnet.Link] {
	return Number("weight", func(l subnet.Link) float64 { return l.Weight })
}

func linkEvidence() Field[subnet.Link] {
	return Text("evidence", func(l subnet.Link) string { return evidenceText(l.Evidence) })
}

// linkScore returns the field of the file's scores, if it has any.
func linkScore(links []subnet.Link) []Field[subnet.Link] {
	if !slices.ContainsFunc(links, func(l subnet.Link) bool { return !math.IsNaN(float64(l.Score)) }) {
		return nil
	}
	return []Field[subnet.Link]{Number("score", func(l subnet.Link) float64 {
		// By way of its digits, or 0.9 would widen to 0.899999976.
		score, _ := strconv.ParseFloat(strconv.FormatFloat(float64(l.Score), 'g', -1, 32), 64)
		return score
	})}
}

func hasEvidence(links []subnet.Link) bool {
	return slices.ContainsFunc(links, func(l subnet.Link) bool { return evidenceText(l.Evidence) != "" })
}

// evidenceText merges the rows of one pair, naming each thing once:
// "BioGRID, IntAct; two hybrid, pull down; PubMed 7935394, 9774970".
func evidenceText(rows []network.Evidence) string {
	var parts []string
	part := func(label, separators string, field func(network.Evidence) string) {
		var items []string
		seen := map[string]bool{"": true}
		for _, e := range rows {
			for item := range strings.FieldsFuncSeq(field(e), func(r rune) bool { return strings.ContainsRune(separators, r) }) {
				if item = strings.TrimSpace(item); !seen[strings.ToLower(item)] {
					seen[strings.ToLower(item)], items = true, append(items, item)
				}
			}
		}
		if len(items) > 0 {
			parts = append(parts, label+strings.Join(items, ", "))
		}
	}
	part("", ",;|", func(e network.Evidence) string { return e.Source })
	part("", ",;|", func(e network.Evidence) string { return e.Method })
	part("", "", func(e network.Evidence) string { return e.Channels })
	part("", "", func(e network.Evidence) string {
		if e.Publication != "" {
			return "" // it names the study better
		}
		return e.Experiment
	})
	part("PubMed ", ",;|", func(e network.Evidence) string { return e.Publication })
	return strings.Join(parts, "; ")
}
