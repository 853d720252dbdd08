package view

import (
	"image"
	"slices"
)

// Pointer is what the mouse is doing.
type Pointer struct {
	At image.Point
	// Clicked is set as the button goes down, and Down while it stays so.
	Clicked, Down bool
	// RightClicked and RightDown are the same for the right button.
	RightClicked, RightDown bool
	// Wheel is how far the wheel has turned away from the user.
	Wheel float64
}

// target is a part of the window that answers the mouse.
type target struct {
	area  image.Rectangle
	click func()
	drag  func(by image.Point)
	// release, if set, follows a click when the button goes up.
	release func()
	// isPlain is set if it takes clicks but is no button.
	isPlain bool
}

type mouse struct {
	at image.Point
	// targets are in the order in which they were painted, so the last is on top.
	targets   []target
	hover     image.Rectangle
	drag      func(by image.Point)
	release   func()
	rightDown bool
}

func (m *mouse) under() (target, bool) {
	for _, t := range slices.Backward(m.targets) {
		if m.at.In(t.area) {
			return t, true
		}
	}
	return target{}, false
}

// clickable makes the visible part of a box answer clicks, and reports whether the pointer is on it.
func (v *View) clickable(c canvas, area image.Rectangle, click func()) (isHovered bool) {
	area = area.Intersect(c.Rect)
	v.mouse.targets = append(v.mouse.targets, target{area: area, click: click})
	return area == v.mouse.hover && !area.Empty()
}

// holdable is clickable for something that stays down as long as the button does.
func (v *View) holdable(c canvas, area image.Rectangle, press, release func()) (isHovered bool) {
	isHovered = v.clickable(c, area, press)
	v.mouse.targets[len(v.mouse.targets)-1].release = release
	return isHovered
}

func (v *View) draggable(area image.Rectangle, drag func(by image.Point)) {
	v.mouse.targets = append(v.mouse.targets, target{area: area, drag: drag})
}

func (v *View) updateHover() {
	var hover image.Rectangle
	if t, ok := v.mouse.under(); ok && t.click != nil && !t.isPlain {
		hover = t.area
	}
	v.stale = v.stale || hover != v.mouse.hover
	v.mouse.hover = hover
}

// OverButton reports whether a click would do something.
func (v *View) OverButton() bool { return !v.mouse.hover.Empty() }

// Point takes the state of the mouse.
func (v *View) Point(p Pointer) {
	m := &v.mouse
	moved := p.At.Sub(m.at)
	m.at = p.At
	if d := v.controller.Drawing(); d != nil {
		v.pointAtSheet(d, p, moved, m.rightDown)
	}
	m.rightDown = p.RightDown
	if m.release != nil && (p.Clicked || !p.Down) {
		m.release()
		m.release = nil
	}
	switch t, _ := m.under(); {
	case p.Clicked && t.click != nil:
		t.click()
		m.release = t.release
		m.drag = t.drag
	case p.Clicked:
		m.drag = t.drag
		v.controller.Do(func() { v.controller.Focus(false) })
	case !p.Down:
		m.drag = nil
	case m.drag != nil && moved != image.Point{}:
		m.drag(moved)
		v.stale = true
	}
	if p.Wheel != 0 && p.At.In(v.Panel) {
		v.turnWheel(p.Wheel)
		v.stale = true
	}
	v.updateHover()
}
