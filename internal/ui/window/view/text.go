package view

import (
	"image"
	"image/color"
	"image/draw"
	"strings"

	"golang.org/x/image/font"
	"golang.org/x/image/font/gofont/gomedium"
	"golang.org/x/image/font/gofont/gomono"
	"golang.org/x/image/font/gofont/goregular"
	"golang.org/x/image/font/opentype"
	"golang.org/x/image/math/fixed"
)

type family uint8

const (
	regular family = iota
	bold
	mono
)

// glyphPhases is how many places within a pixel a glyph may start at, which keeps the spacing even.
const glyphPhases = 4

// typeface is a font at one size. It keeps each glyph that it has drawn.
type typeface struct {
	face font.Face
	// height is from one line to the next, and ascent from a line's top to its baseline.
	height, ascent int
	advances       map[rune]fixed.Int26_6
	glyphs         map[glyphKey]*image.Alpha
}

type glyphKey struct {
	character rune
	phase     fixed.Int26_6
}

type typefaceKey struct {
	family family
	pixels int
}

// typefaces makes each typeface when it is first wanted.
type typefaces map[typefaceKey]*typeface

func (t typefaces) get(family family, pixels int) *typeface {
	key := typefaceKey{family, max(pixels, 1)}
	if t[key] == nil {
		// Neither call can fail with fonts that are part of the program.
		fontFiles := [][]byte{goregular.TTF, gomedium.TTF, gomono.TTF}
		parsed, _ := opentype.Parse(fontFiles[family])
		face, _ := opentype.NewFace(parsed, &opentype.FaceOptions{Size: float64(key.pixels), DPI: 72})
		height := (key.pixels*14 + 5) / 10
		t[key] = &typeface{
			face: face, height: height, ascent: (height + face.Metrics().CapHeight.Round() + 1) / 2,
			advances: map[rune]fixed.Int26_6{}, glyphs: map[glyphKey]*image.Alpha{},
		}
	}
	return t[key]
}

func (t *typeface) advance(character rune) fixed.Int26_6 {
	advance, ok := t.advances[character]
	if !ok {
		advance, _ = t.face.GlyphAdvance(character)
		t.advances[character] = advance
	}
	return advance
}

func (t *typeface) glyph(key glyphKey) *image.Alpha {
	if t.glyphs[key] == nil {
		bounds, mask, from, _, _ := t.face.Glyph(fixed.Point26_6{X: key.phase}, key.character)
		t.glyphs[key] = image.NewAlpha(bounds)
		if mask != nil {
			draw.Draw(t.glyphs[key], bounds, mask, from, draw.Src)
		}
	}
	return t.glyphs[key]
}

func (t *typeface) width(text string) int {
	var width fixed.Int26_6
	for _, character := range text {
		width += t.advance(character)
	}
	return width.Ceil()
}

// fitting returns how many bytes of a text fit in a width.
func (t *typeface) fitting(text string, width int) int {
	var used fixed.Int26_6
	for i, character := range text {
		used += t.advance(character)
		if used > fixed.I(width) {
			return i
		}
	}
	return len(text)
}

// shorten cuts a text to one line of a width.
func (t *typeface) shorten(text string, width int) string {
	text = strings.ReplaceAll(text, "\n", " ")
	if t.fitting(text, width) == len(text) {
		return text
	}
	return strings.TrimRight(text[:t.fitting(text, width-t.width("…"))], " ") + "…"
}

// wrap breaks a text between words, or inside one that is wider than the line.
func (t *typeface) wrap(text string, width int) (lines []string) {
	width = max(width, 2*t.height)
	for rest := range strings.SplitSeq(text, "\n") {
		for end := t.fitting(rest, width); end < len(rest); end = t.fitting(rest, width) {
			if space := strings.LastIndexByte(rest[:end+1], ' '); space > 0 {
				end = space
			}
			lines = append(lines, rest[:end])
			rest = strings.TrimLeft(rest[end:], " ")
		}
		if rest != "" {
			lines = append(lines, rest)
		}
	}
	return lines
}

// text draws one line from its top left corner.
func (c canvas) text(t *typeface, at image.Point, colour color.RGBA, text string) {
	if at.Y > c.Rect.Max.Y || at.Y+t.height < c.Rect.Min.Y {
		return
	}
	const phaseSize = 64 / glyphPhases
	source := image.NewUniform(colour)
	x := fixed.I(at.X)
	for _, character := range text {
		glyph := t.glyph(glyphKey{character, x & 63 / phaseSize * phaseSize})
		place := glyph.Rect.Add(image.Pt(x.Floor(), at.Y+t.ascent))
		draw.DrawMask(c.RGBA, place, source, image.Point{}, glyph, glyph.Rect.Min, draw.Over)
		x += t.advance(character)
	}
}

// label draws one line at the left of a box, in the middle from top to bottom, and cut to fit.
func (c canvas) label(t *typeface, r image.Rectangle, colour color.RGBA, text string) {
	c.text(t, image.Pt(r.Min.X, r.Min.Y+(r.Dy()-t.height)/2), colour, t.shorten(text, r.Dx()))
}

// centred draws one line in the middle of a box.
func (c canvas) centred(t *typeface, r image.Rectangle, colour color.RGBA, text string) {
	c.text(t, r.Min.Add(r.Size().Sub(image.Pt(t.width(text), t.height)).Div(2)), colour, text)
}
