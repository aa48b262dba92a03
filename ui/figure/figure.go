// Package figure draws a result for a paper, as SVG, PNG or PDF, and sets
// several results on one HTML page.
package figure

import (
	"bytes"
	"io"
	"math"

	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"
	"gonum.org/v1/plot/vg/vgimg"
	"gonum.org/v1/plot/vg/vgsvg"

	"github.com/dimer/dimer/ui/result"
)

// Widths are those of one and two columns of a journal, so that type keeps its size in print.
const (
	oneColumn  = 89 * vg.Millimeter
	twoColumns = 183 * vg.Millimeter
	margin     = vg.Length(6)
	gap        = vg.Length(8)
	printDPI   = 300
)

// SVG writes r's figure with its text as text, to edit.
func SVG(w io.Writer, r result.Result) error { return write(w, r, newSVG) }

// PNG writes r's figure at 300 dots an inch.
func PNG(w io.Writer, r result.Result) error {
	return write(w, r, func(width, height vg.Length) vg.CanvasWriterTo {
		return vgimg.PngCanvas{Canvas: vgimg.NewWith(vgimg.UseWH(width, height), vgimg.UseDPI(printDPI))}
	})
}

// PDF writes r's figure as one page, with its fonts embedded.
func PDF(w io.Writer, r result.Result) error { return write(w, r, newPDF) }

// A block is one full-width strip of a figure.
type block struct {
	height vg.Length
	draw   func(draw.Canvas)
}

func write(w io.Writer, r result.Result, newCanvas func(width, height vg.Length) vg.CanvasWriterTo) error {
	width, body, notes := content(r)
	inner := width - 2*margin
	page := stack(
		paragraphs(inner, titleType, r.Title),
		paragraphs(inner, verdictType(r.Verdict.Tone), r.Verdict.Text),
		stack(body...),
		paragraphs(inner, noteType, notes...))
	canvas := newCanvas(width, page.height+2*margin)
	c := draw.New(canvas)
	c.SetColor(paper)
	c.Fill(c.Path())
	page.draw(draw.Crop(c, margin, -margin, margin, -margin))
	_, err := canvas.WriteTo(w)
	return err
}

// content returns the width of r's figure, what stands under its title, and its notes.
func content(r result.Result) (width vg.Length, blocks []block, notes []string) {
	const fewNodes = 25
	if r.AsTable || !r.HasPicture() {
		width, blocks = tableBlocks(r)
		return width, blocks, r.Notes
	}
	r = result.Drawn(r)
	if width = oneColumn; len(r.Plots) > 1 || r.Drawing != nil && len(r.Drawing.Nodes) > fewNodes {
		width = twoColumns
	}
	if len(r.Plots) > 0 {
		blocks = plotBlocks(width-2*margin, r)
	}
	if r.Drawing != nil {
		blocks = append(blocks, drawingBlocks(width-2*margin, r.Drawing)...)
	}
	return width, blocks, r.PictureNotes()
}

// stack sets blocks one below another, with a little space between those that hold anything.
func stack(blocks ...block) block {
	const space = 3
	var height vg.Length
	for _, b := range blocks {
		if b.height > 0 {
			height += b.height + space
		}
	}
	return block{max(height-space, 0), func(c draw.Canvas) {
		for _, b := range blocks {
			if b.height > 0 {
				c.Min.Y = c.Max.Y - b.height
				b.draw(c)
				c.Max.Y = c.Min.Y - space
			}
		}
	}}
}

// svgCanvas names fonts to stand in for ours, which few readers have installed.
// Arial and Helvetica have the same widths.
type svgCanvas struct{ *vgsvg.Canvas }

func newSVG(width, height vg.Length) vg.CanvasWriterTo {
	return svgCanvas{vgsvg.New(width, vg.Length(math.Ceil(height.Points())))}
}

func (c svgCanvas) WriteTo(w io.Writer) (int64, error) {
	const ours = `style="font-family:Liberation Sans`
	var svg bytes.Buffer
	if _, err := c.Canvas.WriteTo(&svg); err != nil {
		return 0, err
	}
	n, err := w.Write(bytes.ReplaceAll(svg.Bytes(), []byte(ours), []byte(ours+",Arial,Helvetica,sans-serif")))
	return int64(n), err
}
