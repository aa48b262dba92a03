package figure

import (
	"image/color"
	"slices"
	"strings"
	"unicode/utf8"

	xfont "golang.org/x/image/font"
	"gonum.org/v1/plot/font"
	"gonum.org/v1/plot/text"
	"gonum.org/v1/plot/vg"
	"gonum.org/v1/plot/vg/draw"

	"github.com/dimer/dimer/datasets/format"
	"github.com/dimer/dimer/ui/result"
)

var (
	titleType = typeface(9, xfont.WeightBold, ink)
	panelType = typeface(8, xfont.WeightBold, ink)
	labelType = typeface(8, xfont.WeightNormal, ink)
	smallType = typeface(7, xfont.WeightNormal, ink)
	focusType = typeface(7, xfont.WeightBold, ink)
	noteType  = typeface(6.5, xfont.WeightNormal, slate)
)

func verdictType(tone result.Tone) text.Style {
	switch tone {
	case result.Good:
		return typeface(8, xfont.WeightNormal, mixed(green, ink, 0.25))
	case result.Caution:
		return typeface(8, xfont.WeightBold, mixed(vermillion, ink, 0.1))
	}
	return typeface(8, xfont.WeightNormal, slate)
}

func typeface(size vg.Length, weight xfont.Weight, colour color.Color) text.Style {
	return text.Style{
		Color:   colour,
		Font:    font.Font{Typeface: "Liberation", Variant: "Sans", Weight: weight, Size: size},
		Handler: typesetter{text.Plain{Fonts: font.DefaultCache}},
	}
}

// aligned returns a style that sets text around its point in this way.
func aligned(s text.Style, x text.XAlignment, y text.YAlignment) text.Style {
	s.XAlign, s.YAlign = x, y
	return s
}

// typesetter sets one line of text. It builds two things that the canvases
// cannot draw from the font: superscript numbers, and the hat of R̂.
type typesetter struct{ text.Plain }

const (
	hat          = '\u0302'
	superscripts = "⁰¹²³⁴⁵⁶⁷⁸⁹⁻"
	onTheLine    = "0123456789−"
)

// run is a stretch of a line in one size, placed from the start of the baseline.
type run struct {
	text string
	face font.Face
	at   vg.Point
}

func (t typesetter) runs(line string, f font.Font) (runs []run, width vg.Length) {
	normal, small := t.Fonts.Lookup(f, f.Size), t.Fonts.Lookup(f, 0.7*f.Size)
	for line = format.Printable(line); line != ""; {
		end := strings.IndexAny(line, superscripts+string(hat))
		if end < 0 {
			end = len(line)
		}
		last, _ := utf8.DecodeLastRuneInString(line[:end])
		if end > 0 {
			runs = append(runs, run{line[:end], normal, vg.Point{X: width}})
			width += normal.Width(line[:end])
		}
		r, size := utf8.DecodeRuneInString(line[end:])
		if i := slices.Index([]rune(superscripts), r); i >= 0 {
			figure := string([]rune(onTheLine)[i])
			runs = append(runs, run{figure, small, vg.Point{X: width, Y: 0.38 * f.Size}})
			width += small.Width(figure)
		} else if r == hat {
			x := width - (normal.Width(string(last))+normal.Width("ˆ"))/2
			runs = append(runs, run{"ˆ", normal, vg.Point{X: x, Y: 0.2 * f.Size}})
		}
		line = line[end+size:]
	}
	return runs, width
}

func (typesetter) Lines(s string) []string { return []string{s} }

func (t typesetter) Box(s string, f font.Font) (width, height, depth vg.Length) {
	_, width = t.runs(s, f)
	extents := t.Extents(f)
	return width, extents.Ascent, extents.Descent
}

func (t typesetter) Draw(c vg.Canvas, s string, style text.Style, at vg.Point) {
	runs, width := t.runs(s, style.Font)
	c.SetColor(style.Color)
	if style.Rotation != 0 {
		c.Push()
		defer c.Pop()
		c.Translate(at)
		c.Rotate(style.Rotation)
		at = vg.Point{}
	}
	// The baseline is where text.Plain puts it, since gonum's axes allow for that.
	extents := t.Extents(style.Font)
	at.X += vg.Length(style.XAlign) * width
	at.Y += vg.Length(style.YAlign)*(extents.Ascent+extents.Descent) - extents.Ascent + style.Font.Size
	for _, r := range runs {
		c.FillString(r.face, at.Add(r.at), r.text)
	}
}

// writeAt sets s with the middle of its capitals at the height of a point.
func writeAt(c draw.Canvas, style text.Style, x text.XAlignment, at vg.Point, s string) {
	at.Y += 0.11 * style.Font.Size
	c.FillText(aligned(style, x, text.YCenter), at, s)
}

// superscript writes a whole number raised.
func superscript(number string) string {
	return strings.Map(func(r rune) rune { return []rune(superscripts)[strings.IndexRune("0123456789-", r)] }, number)
}

// shortened cuts s to a width, marking the cut.
func shortened(s string, style text.Style, width vg.Length) string {
	if style.Width(s) <= width {
		return s
	}
	letters := []rune(s)
	letters = letters[:min(len(letters), int(width/style.Font.Size*5))] // none is narrower than a fifth of its size
	for len(letters) > 0 && style.Width(string(letters)+"…") > width {
		letters = letters[:len(letters)-1]
	}
	return string(letters) + "…"
}

// wrapped breaks s into lines of a width, between its words.
func wrapped(s string, style text.Style, width vg.Length) (lines []string) {
	for word := range strings.FieldsSeq(s) {
		if last := len(lines) - 1; last >= 0 && style.Width(lines[last]+" "+word) <= width {
			lines[last] += " " + word
		} else {
			lines = append(lines, shortened(word, style, width))
		}
	}
	return lines
}

// paragraphs sets each text from a new line, wrapped to a width.
func paragraphs(width vg.Length, style text.Style, texts ...string) block {
	var lines []string
	for _, s := range texts {
		lines = append(lines, wrapped(s, style, width)...)
	}
	leading := 1.25 * style.Font.Size
	return block{vg.Length(len(lines)) * leading, func(c draw.Canvas) {
		for i, line := range lines {
			writeAt(c, style, text.XLeft, vg.Point{X: c.Min.X, Y: c.Max.Y - (vg.Length(i)+0.5)*leading}, line)
		}
	}}
}
