package result

import (
	"math"
	"slices"
	"strings"
	"testing"
)

func TestArrange(t *testing.T) {
	type hit struct {
		name, role string
		change     float64
	}
	hits := Tabulate([]hit{{"MSH2", "CAP", 1.5}, {"exo1", "CAPC", math.NaN()}, {"MLH1", "CAP", -2}, {"PCNA", "", 3}},
		Protein("protein", func(h hit) string { return h.name }),
		Text("role", func(h hit) string { return h.role }),
		Number("fold change", func(h hit) float64 { return h.change }))
	for _, test := range []struct {
		Arrangement
		want string
	}{
		{Arrangement{}, "MSH2 exo1 MLH1 PCNA"},
		{Arrangement{SortBy: "protein"}, "exo1 MLH1 MSH2 PCNA"},
		{Arrangement{SortBy: "fold change"}, "PCNA MSH2 MLH1 exo1"},
		{Arrangement{SortBy: "fold change", Reversed: true}, "MLH1 MSH2 PCNA exo1"},
		{Arrangement{Filter: "cap m"}, "MSH2 MLH1"},
		{Arrangement{Filter: "role=capc"}, "exo1"},
		{Arrangement{Filter: "role != CAP"}, "exo1 PCNA"},
		{Arrangement{Filter: "Fold_Change >= 1.5"}, "MSH2 PCNA"},
		{Arrangement{Filter: "fold_change<-1"}, "MLH1"},
		{Arrangement{Filter: `role==cap and fold_change<0`}, "MLH1"},
		{Arrangement{Filter: `role=""`}, "PCNA"},
		{Arrangement{Filter: `"cap m"`}, ""},
		{Arrangement{Filter: TypedSoFar("m fold_change <")}, "MSH2 MLH1"},
		{Arrangement{Filter: "fold_change<"}, "fold_change< lacks a value; the tests are <, <=, =, !=, >= and >"},
		{Arrangement{Filter: "fold_change=<1"}, "fold_change= lacks a value; the tests are <, <=, =, !=, >= and >"},
		{Arrangement{Filter: "role=CAP or role=CAPC"}, "a row must meet every term of a filter; there is no or"},
		{Arrangement{Filter: "size>1"}, `this table has no column "size" to filter by, only protein, role, fold change`},
		{Arrangement{Filter: "fold_change>big"}, `fold change holds numbers, and "big" is not one`},
	} {
		arranged, err := hits.Arrange(test.Arrangement)
		var got []string
		for row := range arranged.Rows {
			got = append(got, arranged.Columns[0].Text(row))
		}
		if err != nil {
			got = []string{err.Error()}
		}
		if got := strings.Join(got, " "); got != test.want {
			t.Errorf("%+v: got %q, want %q", test.Arrangement, got, test.want)
		}
	}
}

func TestDrawingLosesWhatTheFilterDoes(t *testing.T) {
	links := []NamedLink{{"A", "B", 3}, {"C", "B", 3}, {"A", "C", 1}, {"C", "D", 1}}
	r := Result{Drawing: Draw([]Node{{Name: "A"}, {Name: "B"}, {Name: "C"}, {Name: "D"}, {Name: "lone"}}, links), Table: Tabulate(links,
		Protein("a", func(l NamedLink) string { return l.A }),
		Protein("b", func(l NamedLink) string { return l.B }),
		Number("weight", func(l NamedLink) float64 { return l.Weight }))}
	heavy, err := Arrange(r, Arrangement{Filter: "weight>2"})
	if d := heavy.Drawing; err != nil || heavy.AsTable || len(d.Nodes) != 4 || d.Nodes[3].Name != "lone" || !slices.Equal(d.Links, r.Drawing.Links[:2]) {
		t.Errorf("%v: %+v", err, d)
	}
	r.Drawing = Draw([]Node{{Name: "A"}, {Name: "B"}}, links)
	if partial, err := Arrange(r, Arrangement{Filter: "weight>2"}); err != nil || !partial.AsTable {
		t.Errorf("a drawing that lacks C stands for the table: %v", err)
	}
}
