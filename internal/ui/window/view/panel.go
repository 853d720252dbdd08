package view

import (
	"image"
	"strings"

	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

const (
	margin      = 12
	tabsHeight  = 36
	fieldHeight = 30
	// maxFieldLines is how far the field grows for a long text.
	maxFieldLines = 6
	wheelStep     = 60
)

// panel is the side panel's page, laid out.
type panel struct {
	page tabpage.Page
	// blocks holds each row's layout. Both are good while isCurrent is set.
	blocks    []*block
	isCurrent bool
	cache     blockCache
	// scrolls holds the place in each listing, and scroll that in the one on show.
	scrolls map[string]*scroll
	scroll  *scroll
	mapView mapView
}

// scroll is a place in a listing.
type scroll struct {
	offset int
	// left is set once the user has scrolled away from the end of a page that otherwise keeps its end in view.
	left bool
}

func (v *View) paintPanel(c canvas) {
	p := &v.panel
	if !p.isCurrent {
		p.page = v.controller.Page()
		p.isCurrent = true
		p.blocks = v.layOutRows(p.page.Rows, v.Panel.Dx()-2*v.px(margin))
	}
	c.fill(v.Panel, surface)
	body := v.Panel
	body.Min.Y = v.paintTabs(c)
	body.Min.Y = v.paintTools(c, body)
	if p.page.Field != nil {
		body.Max.Y = v.paintField(c, body)
	}
	pages := v.controller.TakePages()
	if p.page.Map != nil {
		v.paintMap(c.clip(body), p.page.Map, pages)
	} else {
		v.paintRows(c.clip(body), pages)
	}
	c.fill(image.Rect(v.Panel.Min.X, v.Panel.Min.Y, v.Panel.Min.X+1, v.Panel.Max.Y), rule)
}

func (v *View) paintTabs(c canvas) (bottom int) {
	face := v.face(bold, 13)
	tabs := v.controller.Tabs()
	bottom = v.px(tabsHeight)
	spare := v.Panel.Dx() - v.px(gap)
	for _, tab := range tabs {
		spare -= face.width(tab.String())
	}
	c.fill(image.Rect(v.Panel.Min.X, bottom-1, v.Panel.Max.X, bottom), rule)
	x := v.Panel.Min.X + v.px(gap)/2
	for _, tab := range tabs {
		area := image.Rect(x, 0, x+face.width(tab.String())+min(spare/len(tabs), v.px(28)), bottom)
		colour := dimInk
		if v.clickable(c, area, func() { v.controller.Do(func() { v.controller.Select(tab) }) }) {
			colour = ink
		}
		if tab == v.controller.Tab() {
			colour = accent
			c.fill(image.Rect(area.Min.X+v.px(3), bottom-v.px(2), area.Max.X-v.px(3), bottom), accent)
		}
		c.centred(face, area, colour, tab.String())
		x = area.Max.X
	}
	return bottom
}

func (v *View) paintTools(c canvas, body image.Rectangle) (bottom int) {
	if len(v.panel.page.Tools) == 0 {
		return body.Min.Y
	}
	left := body.Min.X + v.px(margin)
	at := image.Pt(left, body.Min.Y+v.px(8))
	for _, b := range v.panel.page.Tools {
		if body.Dx() < v.px(usualPanel) {
			b.Key = ""
		}
		if at.X+v.buttonWidth(b) > body.Max.X-v.px(gap) && at.X > left {
			at = image.Pt(left, at.Y+v.px(buttonHeight+gap))
		}
		v.paintButton(c, at, b)
		at.X += v.buttonWidth(b) + v.px(gap)
	}
	bottom = at.Y + v.px(buttonHeight+8)
	c.fill(image.Rect(body.Min.X, bottom, body.Max.X, bottom+1), rule)
	return bottom + 1
}

func (v *View) paintField(c canvas, body image.Rectangle) (top int) {
	face, padding := v.face(mono, 12), v.px(8)
	area := body.Inset(v.px(8))
	columns := max((area.Dx()-2*padding)*64/int(face.advance(' ')), 1)
	lines, cursor := fieldLines(v.controller.Line(), columns)
	first := max(cursor.Y-maxFieldLines+1, 0)
	lines = lines[first:min(first+maxFieldLines, len(lines))]
	area.Min.Y = area.Max.Y - v.px(fieldHeight) - (len(lines)-1)*face.height
	edge := rule
	if v.clickable(c, area, func() { v.controller.Do(func() { v.controller.Focus(true) }) }) {
		edge = faintInk
	}
	if v.controller.Focused() {
		edge = accent
	}
	c.framed(area, v.px(6), v.px(1), edge, Backdrop)
	start := area.Min.Add(image.Pt(padding, (v.px(fieldHeight)-face.height)/2))
	for i, line := range lines {
		c.text(face, start.Add(image.Pt(0, i*face.height)), ink, line)
	}
	if len(v.controller.Line().Text) == 0 {
		hintArea := image.Rect(start.X+v.px(3), area.Min.Y, area.Max.X-padding, area.Max.Y)
		c.label(v.face(regular, 12), hintArea, faintInk, v.panel.page.Field.Hint)
	}
	if v.controller.Focused() {
		at := start.Add(image.Pt(face.width(strings.Repeat(" ", cursor.X)), (cursor.Y-first)*face.height))
		c.fill(image.Rectangle{at, at.Add(image.Pt(v.px(1.5), face.height))}, accent)
	}
	return area.Min.Y - v.px(4)
}

// fieldLines breaks a field's text at some columns, and finds the cursor's column and line.
func fieldLines(line *tabpage.Line, columns int) (lines []string, cursor image.Point) {
	var current []rune
	for i, character := range line.Text {
		if i == line.Cursor {
			cursor = image.Pt(len(current), len(lines))
		}
		if character != '\n' {
			current = append(current, character)
		}
		if character == '\n' || len(current) == columns {
			lines = append(lines, string(current))
			current = nil
		}
	}
	if line.Cursor == len(line.Text) {
		cursor = image.Pt(len(current), len(lines))
	}
	return append(lines, string(current)), cursor
}

// currentScroll finds the place in the listing that the tab and its buttons have chosen.
func (v *View) currentScroll() *scroll {
	key := v.controller.Tab().String()
	for _, b := range v.panel.page.Tools {
		if b.On && !b.IsSwitch {
			key += b.Label
		}
	}
	if v.panel.scrolls[key] == nil {
		v.panel.scrolls[key] = new(scroll)
	}
	return v.panel.scrolls[key]
}

func (s *scroll) move(by int) {
	s.offset += by
	s.left = s.left || by < 0
}

func (v *View) turnWheel(turn float64) {
	switch {
	case v.panel.page.Map != nil:
		v.panel.mapView.zoomBy(turn)
	case v.panel.scroll != nil:
		v.panel.scroll.move(-v.px(turn * wheelStep))
	}
}

func (v *View) paintRows(c canvas, pages int) {
	p, s := &v.panel, v.currentScroll()
	p.scroll = s
	total := v.px(margin)
	for _, b := range p.blocks {
		total += b.height
	}
	furthest := max(total-c.Rect.Dy(), 0)
	s.move(pages * c.Rect.Dy() * 9 / 10)
	if p.page.Follow && !s.left {
		s.offset = furthest
	}
	s.offset = min(max(s.offset, 0), furthest)
	s.left = s.offset < furthest
	y := c.Rect.Min.Y + v.px(4) - s.offset
	for i, b := range p.blocks {
		if area := image.Rect(v.Panel.Min.X, y, v.Panel.Max.X, y+b.height); area.Overlaps(c.Rect) {
			v.paintRow(c, area, p.page.Rows[i], b)
		}
		y += b.height
	}
	if furthest > 0 {
		v.paintScrollBar(c, s, total)
	}
}

func (v *View) paintScrollBar(c canvas, s *scroll, total int) {
	track := c.Rect.Inset(v.px(3))
	track.Min.X = track.Max.X - v.px(4)
	length := max(track.Dy()*c.Rect.Dy()/total, v.px(24))
	travel := max(track.Dy()-length, 1)
	furthest := total - c.Rect.Dy()
	top := track.Min.Y + s.offset*travel/furthest
	c.rounded(image.Rect(track.Min.X, top, track.Max.X, top+length), v.px(2), faintInk)
	v.draggable(track.Inset(-v.px(3)), func(by image.Point) { s.move(by.Y * furthest / travel) })
}
