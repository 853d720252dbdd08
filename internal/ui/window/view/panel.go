package view

import (
	"image"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

const (
	margin     = 12
	tabsHeight = 35
	// wrappedTabsHeight is that of each row, if the tabs need two.
	wrappedTabsHeight = 26
	fieldHeight       = 30
	// maxFieldLines is how far the field grows for a long text.
	maxFieldLines = 6
)

// panel is the side panel's page, laid out.
type panel struct {
	page tabpage.Page
	// blocks holds each row's layout, and then the log's. Both are good while isCurrent is set.
	blocks    []*block
	isCurrent bool
	cache     blockCache
	// scrolls holds the place in each listing, and scroll that in the one on show.
	scrolls map[string]*scroll
	scroll  *scroll
	// logArea is where the page's log is, if it has one.
	logArea   image.Rectangle
	logScroll scroll
	mapView   mapView
}

func (v *View) paintPanel(c canvas) {
	p := &v.panel
	if !p.isCurrent {
		p.page = v.controller.Page()
		p.isCurrent = true
		p.blocks = v.layOutRows(slices.Concat(p.page.Rows, p.page.Log), v.Panel.Dx()-2*v.px(margin))
	}
	c.fill(v.Panel, surface)
	body := v.Panel
	body.Min.Y = v.paintTabs(c)
	body.Min.Y = v.paintTools(c, body)
	if p.page.Field != nil {
		body.Max.Y = v.paintField(c, body)
	}
	pages := v.controller.TakePages()
	p.logArea = image.Rectangle{}
	if len(p.page.Log) > 0 {
		// The page keys are for the log, as that is where answers come.
		body.Max.Y = v.paintLog(c, body, pages)
		pages = 0
	}
	if p.page.Map != nil {
		v.paintMap(c.clip(body), p.page.Map, pages)
	} else {
		p.scroll = v.currentScroll()
		rows := listing{p.page.Rows, p.blocks[:len(p.page.Rows)], p.page.Follow, p.page.Selected}
		v.paintListing(c.clip(body), rows, p.scroll, pages)
	}
	c.fill(image.Rect(v.Panel.Min.X, v.Panel.Min.Y, v.Panel.Min.X+1, v.Panel.Max.Y), rule)
}

// paintLog takes the room that the rows leave, but at least a third of the body.
func (v *View) paintLog(c canvas, body image.Rectangle, pages int) (top int) {
	p := &v.panel
	rowsHeight := heightOf(p.blocks[:len(p.page.Rows)]) + v.px(margin)
	p.logArea = body
	p.logArea.Min.Y += min(rowsHeight, body.Dy()*2/3)
	c.fill(p.logArea, Backdrop)
	log := listing{rows: p.page.Log, blocks: p.blocks[len(p.page.Rows):], follow: true}
	// A new answer is shown even if the user has scrolled back.
	p.logScroll.leftEnd = p.logScroll.leftEnd && len(log.rows) == p.logScroll.rowCount
	v.paintListing(c.clip(p.logArea), log, &p.logScroll, pages)
	return p.logArea.Min.Y
}

// tabsFace returns the largest type in which the tabs' names fit in a row with room between them, and the width left
// over. They may not fit even in the smallest.
func (v *View) tabsFace(tabs []controller.Tab) (face *typeface, spare int, fit bool) {
	for size := 13.0; size >= 11 && !fit; size-- {
		face = v.face(bold, size)
		spare = v.Panel.Dx() - v.px(gap)
		for _, tab := range tabs {
			spare -= face.width(tab.String())
		}
		fit = spare >= len(tabs)*v.px(gap)
	}
	return face, spare, fit
}

func (v *View) paintTabs(c canvas) (bottom int) {
	row := image.Rect(v.Panel.Min.X, 0, v.Panel.Max.X, v.px(tabsHeight))
	tabs := v.controller.Tabs()
	_, _, fit := v.tabsFace(tabs)
	switch title := v.controller.Choosing(); {
	case title != "":
		c.label(v.face(bold, 14), row.Add(image.Pt(v.px(margin), 0)), ink, title)
	case fit:
		v.paintTabRow(c, row, tabs)
	default:
		half := (len(tabs) + 1) / 2
		row.Max.Y = v.px(wrappedTabsHeight)
		v.paintTabRow(c, row, tabs[:half])
		row = row.Add(image.Pt(0, row.Dy()))
		v.paintTabRow(c, row, tabs[half:])
	}
	c.fill(image.Rect(row.Min.X, row.Max.Y, row.Max.X, row.Max.Y+1), rule)
	return row.Max.Y + 1
}

func (v *View) paintTabRow(c canvas, row image.Rectangle, tabs []controller.Tab) {
	face, spare, _ := v.tabsFace(tabs)
	x := row.Min.X + v.px(gap)/2
	for _, tab := range tabs {
		area := image.Rect(x, row.Min.Y, x+face.width(tab.String())+min(spare/len(tabs), v.px(28)), row.Max.Y)
		colour := dimInk
		if v.clickable(c, area, func() { v.controller.Do(func() { v.controller.Select(tab) }) }) {
			colour = ink
		}
		if tab == v.controller.Tab() {
			colour = accent
			c.fill(image.Rect(area.Min.X+v.px(3), row.Max.Y-v.px(2), area.Max.X-v.px(3), row.Max.Y), accent)
		}
		c.centred(face, area, colour, tab.String())
		x = area.Max.X
	}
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
