package result

import (
	"fmt"
	"slices"

	"github.com/dimer/dimer/engine/subnet"
)

// Subnet lists the interactions among a user's proteins, and says whether they
// are more than chance gives. Missing is the names that the dataset lacks.
func Subnet(s *subnet.Subnet, missing []string) Result {
	fields := slices.Concat([]Field[subnet.Link]{
		Protein("a", func(l subnet.Link) string { return l.A }),
		Protein("b", func(l subnet.Link) string { return l.B }),
		linkWeight(),
	}, linkScore(s.Links))
	if len(s.Connectors) > 0 {
		added := nameSet(s.Connectors)
		fields = append(fields, Text("added", func(l subnet.Link) string {
			return Some(slices.DeleteFunc([]string{l.A, l.B}, func(name string) bool { return !added[name] }))
		}))
	}
	if hasEvidence(s.Links) {
		fields = append(fields, linkEvidence())
	}
	return Result{Title: "Subnetwork", Verdict: subnetVerdict(s), Notes: subnetNotes(s, missing), Table: Tabulate(s.Links, fields...), Gauge: bars("weight")}
}

// SubnetProteins says what became of every name of a list, and lists the connectors.
func SubnetProteins(s *subnet.Subnet, missing []string) Result {
	type member struct{ name, role string }
	var members []member
	add := func(role string, names []string) {
		for _, name := range names {
			members = append(members, member{name, role})
		}
	}
	links := subnetDegrees(s)
	add("listed", slices.SortedStableFunc(slices.Values(s.Listed), func(a, b string) int { return links[b] - links[a] }))
	add("connector", s.Connectors)
	add("no partner", s.Absent)
	add("not found", missing)
	return Result{Title: "My proteins", Verdict: subnetVerdict(s), Gauge: bars("links"), Table: Tabulate(members,
		Protein("protein", func(m member) string { return m.name }),
		Text("role", func(m member) string { return m.role }),
		Number("links", func(m member) int { return links[m.name] }))}
}

// DrawSubnet draws a subnet. Past most proteins it keeps those with the most links in it.
func DrawSubnet(s *subnet.Subnet, most int) *Drawing {
	added, degrees := nameSet(s.Connectors), subnetDegrees(s)
	names, legend := slices.Concat(s.Listed, s.Connectors), []string{"listed", "connector"}[:1+min(1, len(s.Connectors))]
	if all := len(names); all > most {
		slices.SortStableFunc(names, func(a, b string) int { return degrees[b] - degrees[a] })
		names, legend[0] = names[:most], fmt.Sprintf("%s (%d of %s drawn)", legend[0], most, Count(all))
	}
	nodes := make([]Node, len(names))
	for i, name := range names {
		if nodes[i].Name = name; added[name] {
			nodes[i].Group = 1
		}
	}
	return Draw(nodes, drawnLinks(s.Links), legend...)
}

func subnetDegrees(s *subnet.Subnet) map[string]int {
	degrees := map[string]int{}
	for _, l := range s.Links {
		degrees[l.A]++
		degrees[l.B]++
	}
	return degrees
}

const subnetLevel = 0.05

func subnetVerdict(s *subnet.Subnet) Verdict {
	switch {
	case s.Observed == 0:
		return Verdict{"no link among the list", Caution}
	case s.P <= subnetLevel:
		return Verdict{"above chance, " + subnetP(s), Good}
	}
	return Verdict{"within chance, " + subnetP(s), Caution}
}

// subnetP gives the p-value, as a bound if no random list reached the count.
func subnetP(s *subnet.Subnet) string {
	if s.P < 1.5/float64(s.Draws+1) {
		return "p ≤ " + FormatNumber(s.P, 2)
	}
	return "p = " + FormatNumber(s.P, 2)
}

func subnetNotes(s *subnet.Subnet, missing []string) []string {
	notes := NotFound(missing)
	if len(s.Absent) > 0 {
		notes = append(notes, fmt.Sprintf("Without a partner in the dataset (%s): %s.", Plural(len(s.Absent), "protein"), Some(s.Absent)))
	}
	random := fmt.Sprintf("%s matched in degree have %s on average", Plural(s.Draws, "random list"), FormatNumber(s.Expected, 3))
	switch {
	case len(s.Listed) == 1:
		return append(notes, s.Listed[0]+" is the only protein of the list in this network, so there is nothing to connect.")
	case s.Observed == 0:
		notes = append(notes, fmt.Sprintf("No interaction joins any two of the %s; %s.", Plural(len(s.Listed), "protein"), random))
	default:
		notes = append(notes, fmt.Sprintf("The %s have %s among them; %s (%s).",
			Plural(len(s.Listed), "protein"), Plural(s.Observed, "interaction"), random, subnetP(s)))
	}
	if len(s.Connectors) > 0 {
		notes = append(notes, fmt.Sprintf("Added %s, which the test leaves out: %s.", Plural(len(s.Connectors), "connector"), Some(s.Connectors)))
	}
	if degrees := subnetDegrees(s); len(s.Links) > 0 {
		if alone := slices.DeleteFunc(slices.Clone(s.Listed), func(name string) bool { return degrees[name] > 0 }); len(alone) > 0 {
			notes = append(notes, fmt.Sprintf("Linked to none of the others (%s): %s.", Plural(len(alone), "protein"), Some(alone)))
		}
	}
	return notes
}
