package view

import (
	"image"

	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

const wheelStep = 60

// scroll is a place in a listing.
type scroll struct {
	offset int
	// leftEnd is set once the user has scrolled away from the end of a page that otherwise keeps its end in view.
	leftEnd bool
	// selected is the row that was last brought into view, and rowCount how many rows there were then.
	selected, rowCount int
}

// listing is some rows that scroll together.
type listing struct {
	rows   []tabpage.Row
	blocks []*block
	// follow and selected are as in a tabpage.Page.
	follow   bool
	selected int
}

// currentScroll finds the place in the listing that the tab and its buttons have chosen.
func (v *View) currentScroll() *scroll {
	key := v.controller.Tab().String() + v.controller.Choosing() + v.panel.page.Subject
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
	s.leftEnd = s.leftEnd || by < 0
}

func (v *View) turnWheel(turn float64) {
	switch {
	case v.panel.page.Map != nil:
		v.panel.mapView.zoomBy(turn)
	case v.mouse.at.In(v.panel.logArea):
		v.panel.logScroll.move(-v.px(turn * wheelStep))
	case v.panel.scroll != nil:
		v.panel.scroll.move(-v.px(turn * wheelStep))
	}
}

func heightOf(blocks []*block) (height int) {
	for _, b := range blocks {
		height += b.height
	}
	return height
}

// reveal scrolls a newly selected row into a view of some height. The first rows come with their heading.
func (s *scroll) reveal(l listing, height int) {
	const headingAndRow = 2
	if l.selected > 0 && (l.selected != s.selected || len(l.rows) != s.rowCount) {
		s.offset = max(s.offset, heightOf(l.blocks[:l.selected])-height)
		s.offset = min(s.offset, heightOf(l.blocks[:max(l.selected-headingAndRow, 0)]))
	}
	s.selected = l.selected
	s.rowCount = len(l.rows)
}

func (v *View) paintListing(c canvas, l listing, s *scroll, pages int) {
	total := v.px(margin) + heightOf(l.blocks)
	s.reveal(l, c.Rect.Dy()-v.px(margin))
	furthest := max(total-c.Rect.Dy(), 0)
	s.move(pages * c.Rect.Dy() * 9 / 10)
	if l.follow && !s.leftEnd {
		s.offset = furthest
	}
	s.offset = min(max(s.offset, 0), furthest)
	s.leftEnd = s.offset < furthest
	y := c.Rect.Min.Y + v.px(4) - s.offset
	for i, b := range l.blocks {
		if area := image.Rect(v.Panel.Min.X, y, v.Panel.Max.X, y+b.height); area.Overlaps(c.Rect) {
			v.paintRow(c, area, l.rows[i], b)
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
