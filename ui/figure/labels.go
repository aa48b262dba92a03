package figure

import (
	"cmp"
	"math"
	"slices"

	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/dimer/dimer/ui/result"
)

// label is a node's name in its place.
type label struct {
	text   string
	style  text.Style
	box    vg.Rectangle
	leader []vg.Point // a line to its node, if it stands too far to be plainly that node's
}

// placeLabels finds each name a place in the frame that covers no node and no
// other name, and counts those that get none. The focus chooses first, and then
// the best linked.
func (p picture) placeLabels(frame vg.Rectangle) (labels []label, crowded int) {
	pull, degree := make([]vg.Point, len(p.Nodes)), make([]int, len(p.Nodes))
	for _, l := range p.Links {
		along := p.places[l.B].Sub(p.places[l.A])
		along = along.Scale(1 / max(vg.Length(math.Hypot(along.X.Points(), along.Y.Points())), 1))
		pull[l.A], pull[l.B] = pull[l.A].Add(along), pull[l.B].Sub(along)
		degree[l.A]++
		degree[l.B]++
	}
	var order []int
	taken := make([]vg.Rectangle, len(p.Nodes))
	for i, n := range p.Nodes {
		r := 1.15 * p.radiusOf(n)
		taken[i] = rectangle(-r, -r, r, r).Add(p.places[i])
		if n.Focus {
			degree[i] = math.MaxInt
		}
		if n.Name != "" {
			order = append(order, i)
		}
	}
	slices.SortStableFunc(order, func(a, b int) int { return cmp.Compare(degree[b], degree[a]) })
	for _, i := range order {
		if l, ok := p.placeLabel(p.Nodes[i], p.places[i], pull[i], frame, taken); ok {
			labels, taken = append(labels, l), append(taken, l.box)
		}
	}
	return labels, len(order) - len(labels)
}

// placeLabel tries places around a node: near ones first, and of those the ones facing away from its links.
func (p picture) placeLabel(n result.Node, at, pull vg.Point, frame vg.Rectangle, taken []vg.Rectangle) (label, bool) {
	const longest, sides = 90, 16
	l := label{style: p.styleOf(n)}
	l.text = shortened(n.Name, l.style, longest)
	half := vg.Point{X: l.style.Width(l.text)/2 + 1.3, Y: 0.52 * l.style.Font.Size}
	directions := make([]vg.Point, sides)
	for i := range directions {
		directions[i] = towards(float64(i) / sides)
	}
	slices.SortStableFunc(directions, func(a, b vg.Point) int { return cmp.Compare(a.Dot(pull), b.Dot(pull)) })
	for _, distance := range []vg.Length{0.3, 6, 12, 20} {
		for _, d := range directions {
			// Stretched to the square, a direction names a side or corner of the node and the opposite one of the box.
			d = d.Scale(1 / max(d.X, -d.X, d.Y, -d.Y))
			near := at.Add(d.Scale(1.15*p.radiusOf(n) + distance))
			centre := near.Add(vg.Point{X: d.X * half.X, Y: d.Y * half.Y})
			l.box = vg.Rectangle{Min: centre.Sub(half), Max: centre.Add(half)}
			if within(l.box, frame) && !collides(l.box, taken) {
				if distance > 1 {
					l.leader = []vg.Point{at, near}
				}
				return l, true
			}
		}
	}
	return l, false
}

func (l label) draw(c draw.Canvas) {
	if l.leader != nil {
		c.StrokeLines(draw.LineStyle{Color: ink, Width: 0.4, Dashes: []vg.Length{0.6, 0.8}}, l.leader)
	}
	drawLabel(c, l.style, l.box, l.text)
}

// drawLabel writes s in a box, over a veil that keeps the lines behind from spoiling it.
func drawLabel(c draw.Canvas, style text.Style, box vg.Rectangle, s string) {
	fill(c, thinned(paper, 0.7), box.Path())
	writeAt(c, style, text.XCenter, box.Min.Add(box.Max).Scale(0.5), s)
}

func within(box, frame vg.Rectangle) bool {
	return box.Min.X >= frame.Min.X && box.Min.Y >= frame.Min.Y && box.Max.X <= frame.Max.X && box.Max.Y <= frame.Max.Y
}

func collides(box vg.Rectangle, others []vg.Rectangle) bool {
	return slices.ContainsFunc(others, func(o vg.Rectangle) bool {
		return box.Min.X < o.Max.X && o.Min.X < box.Max.X && box.Min.Y < o.Max.Y && o.Min.Y < box.Max.Y
	})
}
