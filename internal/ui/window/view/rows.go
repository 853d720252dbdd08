package view

import (
	"image"
	"image/color"
	"strings"

	xdraw "golang.org/x/image/draw"

	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// block is a row, laid out from the top left of its text.
type block struct {
	height int
	runs   []run
	// pictureScale is how many times the row's picture is enlarged.
	pictureScale int
}

// run is some text in one typeface and colour.
type run struct {
	face   *typeface
	at     image.Point
	colour color.RGBA
	text   string
}

type blockKey struct {
	style                      tabpage.Style
	label, text, value, detail string
	marked, faint, hasBar      bool
	picture                    *image.Paletted
	width                      int
	zoom                       float64
}

// blockCache holds the rows of the last page, so that a long transcript is not broken into lines again each turn.
type blockCache map[blockKey]*block

func (v *View) layOutRows(rows []tabpage.Row, width int) []*block {
	blocks := make([]*block, len(rows))
	cache := make(blockCache, len(rows))
	for i, row := range rows {
		key := blockKey{row.Style, row.Label, row.Text, row.Value, row.Detail, row.Marked, row.Faint, row.Progress > 0, row.Picture, width, v.Zoom}
		blocks[i] = v.panel.cache[key]
		if blocks[i] == nil {
			blocks[i] = v.layOutRow(row, width)
		}
		cache[key] = blocks[i]
	}
	v.panel.cache = cache
	return blocks
}

// rowFormat is how a style of row is set, with the space above and below it in ordinary pixels.
type rowFormat struct {
	family       family
	size         float64
	colour       color.RGBA
	above, below float64
	oneLine      bool
}

var rowFormats = map[tabpage.Style]rowFormat{
	tabpage.Text:    {regular, 14, ink, 4, 4, false},
	tabpage.Heading: {bold, 13, accent, 12, 3, true},
	tabpage.Note:    {regular, 13, dimInk, 5, 5, false},
	tabpage.Item:    {regular, 13, ink, 4, 4, true},
	tabpage.Code:    {mono, 12, ink, 6, 6, false},
	tabpage.Command: {bold, 14, accent, 10, 1, false},
	tabpage.Fixed:   {mono, 11, ink, 0, 0, false},
	tabpage.Error:   {regular, 13, red, 5, 5, false},
}

func (v *View) layOutRow(row tabpage.Row, width int) *block {
	if row.Picture != nil {
		scale := max(width/row.Picture.Rect.Dx(), 1)
		return &block{height: row.Picture.Rect.Dy()*scale + 3*v.px(margin), pictureScale: scale}
	}
	l := rowFormats[row.Style]
	small := v.face(regular, min(l.size, 12))
	if row.Marked && row.Style == tabpage.Note {
		l.colour = marked
	}
	l.colour = pick(row.Faint, faintInk, l.colour)
	face := v.face(l.family, l.size)
	b := &block{height: v.px(l.above)}
	left := 0
	// Small text sits on the main text's baseline.
	beside := b.height + face.ascent - small.ascent
	switch {
	case row.Style == tabpage.Command:
		b.runs = append(b.runs, run{face, image.Pt(0, b.height), accent, "›"})
		left = v.px(12)
	case row.Style == tabpage.Code && row.Label != "":
		b.addLines(v.face(bold, 12), 0, pick(row.Marked, marked, dimInk), []string{row.Label})
	case row.Label != "":
		left = max(v.px(34), small.width(row.Label)+v.px(10))
		labelAt := image.Pt(left-v.px(10)-small.width(row.Label), beside)
		b.runs = append(b.runs, run{small, labelAt, pick(row.Marked, marked, faintInk), row.Label})
	}
	room := width - left
	if value := small.shorten(row.Value, room*6/10); value != "" {
		b.runs = append(b.runs, run{small, image.Pt(width-small.width(value), beside), pick(row.Marked, marked, dimInk), value})
		room -= small.width(value) + v.px(10)
	}
	switch {
	case l.oneLine:
		b.addLines(face, left, l.colour, []string{face.shorten(row.Text, room)})
	case row.Style == tabpage.Code:
		b.addCode(face, face.wrap(row.Text, room))
	default:
		b.addLines(face, left, l.colour, face.wrap(row.Text, room))
	}
	b.addLines(small, left, dimInk, small.wrap(row.Detail, width-left))
	b.height += v.px(l.below)
	if row.Progress > 0 && row.Style != tabpage.Item {
		b.height += v.px(gap)
	}
	return b
}

func pick(first bool, a, b color.RGBA) color.RGBA {
	if first {
		return a
	}
	return b
}

func (b *block) addLines(face *typeface, left int, colour color.RGBA, lines []string) {
	for _, line := range lines {
		b.runs = append(b.runs, run{face, image.Pt(left, b.height), colour, line})
		b.height += face.height
	}
}

// addCode colours a condition's frame and its numbers.
func (b *block) addCode(face *typeface, lines []string) {
	for _, line := range lines {
		done := 0
		for word := range strings.SplitSeq(line, " ") {
			colour := ink
			switch {
			case word == "IF" || word == "END" || word == "(" || word == ")" || word == "AND" || word == "OR":
				colour = accent
			case strings.Trim(word, "0123456789,") == "":
				colour = green
			}
			b.runs = append(b.runs, run{face, image.Pt(face.width(line[:done]), b.height), colour, word})
			done += len(word) + 1
		}
		b.height += face.height
	}
}

func (v *View) paintRow(c canvas, area image.Rectangle, row tabpage.Row, b *block) {
	back := image.Rect(area.Min.X+v.px(gap), area.Min.Y+1, area.Max.X-v.px(gap), area.Max.Y)
	if row.Marked {
		c.rounded(back, v.px(4), markedBack)
	}
	if (row.Do != nil || row.Fill != "") && v.clickable(c, area, func() { v.controller.Click(row) }) {
		c.rounded(back, v.px(4), raised)
	}
	origin := area.Min.Add(image.Pt(v.px(margin), 0))
	if row.Progress > 0 {
		bar := image.Rect(origin.X, area.Max.Y-v.px(3), area.Max.X-v.px(margin), area.Max.Y)
		c.rounded(bar, v.px(1), hovered)
		bar.Max.X = bar.Min.X + int(min(row.Progress, 1)*float64(bar.Dx()))
		c.rounded(bar, v.px(1), pick(row.Marked, marked, accent))
	}
	if row.Picture != nil {
		v.paintPicture(c, area, row.Picture, b.pictureScale)
	}
	for _, r := range b.runs {
		c.text(r.face, origin.Add(r.at), r.colour, r.text)
	}
}

// paintPicture draws a picture in the middle of a row, with a margin of its first colour.
func (v *View) paintPicture(c canvas, area image.Rectangle, picture *image.Paletted, scale int) {
	size := picture.Rect.Size().Mul(scale)
	place := image.Rectangle{Max: size}.Add(area.Min.Add(area.Size().Sub(size).Div(2)))
	paper, _ := color.RGBAModel.Convert(picture.Palette[0]).(color.RGBA)
	c.fill(place.Inset(-v.px(margin)), paper)
	xdraw.NearestNeighbor.Scale(c.RGBA, place, picture, picture.Rect, xdraw.Src, nil)
}
