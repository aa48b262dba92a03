package figure

import (
	"strings"
	"testing"

	"github.com/dimer/dimer/ui/result"
)

func TestReportKeepsNamesAsText(t *testing.T) {
	const name = "<img src=x>\x1b"
	r := degrees()
	r.Title, r.Command, r.Notes, r.Verdict.Text = name, result.Command{name}, []string{name}, name
	r.Plots[0].Series[0].Name, r.Drawing = name, scattered(2, 1)
	r.Drawing.Nodes[0].Name = name
	r.Table = result.Tabulate(make([]int, 250), result.Protein(name, func(int) string { return name }))
	var page strings.Builder
	err := HTML(&page, Report{
		Title: name, Settings: []Setting{{name, name}}, References: []string{name},
		Sections: []Section{{Title: name, Results: []result.Result{r}, Methods: name}, {Title: "Screens", Remarks: []string{"None were given."}}},
	})
	if err != nil {
		t.Fatal(err)
	}
	for _, unwanted := range []string{"<img", "\x1b", "<?xml", "<script"} {
		if strings.Contains(page.String(), unwanted) {
			t.Errorf("the page holds %q", unwanted)
		}
	}
	for _, want := range []string{"<td>&lt;img src=x&gt;␛</td>", "<figure><svg", "The first 200 of 250 rows.", "None were given."} {
		if !strings.Contains(page.String(), want) {
			t.Errorf("the page lacks %q", want)
		}
	}
}
