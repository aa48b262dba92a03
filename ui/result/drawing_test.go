package result_test

import (
	"math"
	"slices"
	"testing"

	"github.com/dimer/dimer/datasets"
	"github.com/dimer/dimer/engine/enginetest"
	"github.com/dimer/dimer/engine/topology"
	"github.com/dimer/dimer/ui/result"
)

func TestDrawCentresTheFocusAndAnnotateColoursACopy(t *testing.T) {
	d := result.Draw([]result.Node{{Name: "A"}, {Name: "B", Focus: true}},
		[]result.NamedLink{{A: "B", B: "A", Weight: 2}, {A: "A", B: "A"}, {A: "A", B: "elsewhere"}})
	if d.Nodes[1].X != 0.5 || d.Nodes[1].Y != 0.5 || !slices.Equal(d.Links, []result.Link{{A: 1, B: 0, Weight: 2}}) {
		t.Errorf("got %+v", d)
	}
	own := &datasets.Annotations{Columns: []datasets.Annotation{{Name: "change", Numbers: []float64{-2}}}, Rows: map[string]int{"B": 0}}
	coloured := result.Annotate(result.Result{Drawing: d}, own).Drawing
	if coloured.Scale != "change" || !math.IsNaN(coloured.Nodes[0].Value) || coloured.Nodes[1].Value != -2 || d.Scale != "" || d.Nodes[1].Value != 0 {
		t.Errorf("%+v became %+v", d, coloured)
	}
}

func TestBeforeAndAfterHasAColumnAndASeriesForEachNetwork(t *testing.T) {
	before, _ := topology.Measure(t.Context(), enginetest.Graph(3, 0, 1, 1, 2), topology.Options{})
	after, _ := topology.Measure(t.Context(), enginetest.Graph(3), topology.Options{})
	r := result.BeforeAndAfter(before, after)
	if c := r.Table.Columns; c[1].Name != "before" || c[1].Number(0) != 3 || c[2].Name != "after" || c[2].Number(0) != 0 || len(r.Plots[5].Series) != 2 {
		t.Errorf("got %+v", r)
	}
}
