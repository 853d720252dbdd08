package view

import (
	"image"
	"image/color"
	"math"

	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/ui/window/drawpanel"
)

// sheet says where the picture that is being drawn lies in the window.
type sheet struct {
	// area is the part of the stage that it can be seen in.
	area image.Rectangle
	// origin is its top left corner, and scale the side of each of its pixels.
	origin image.Point
	scale  int
	// wheel is the part of a notch by which the wheel has turned.
	wheel float64
	// panned is how far the right button has dragged it.
	panned int
}

var sheetSize = image.Pt(picture.Width, picture.Height)

// pointAt returns the picture's coordinates for a place in the window.
func (s *sheet) pointAt(at image.Point) image.Point {
	floor := func(n int) int { return int(math.Floor(float64(n) / float64(s.scale))) }
	return image.Pt(floor(at.X-s.origin.X), picture.Top-floor(at.Y-s.origin.Y))
}

// pixel returns the place of one of the picture's pixels.
func (s *sheet) pixel(p image.Point) image.Rectangle {
	corner := s.origin.Add(image.Pt(p.X, picture.Top-p.Y).Mul(s.scale))
	return image.Rectangle{corner, corner.Add(image.Pt(s.scale, s.scale))}
}

func (s *sheet) bounds() image.Rectangle {
	return image.Rectangle{s.origin, s.origin.Add(sheetSize.Mul(s.scale))}
}

// place fits the sheet to an area. Whatever is at a fixed point stays there as the zoom changes, if it can.
func (s *sheet) place(area image.Rectangle, border, zoom int, fixed image.Point) {
	room := area.Inset(border)
	scale := zoom * max(min(room.Dx()/sheetSize.X, room.Dy()/sheetSize.Y), 1)
	if !fixed.In(area) {
		fixed = area.Min.Add(area.Size().Div(2))
	}
	if s.scale > 0 {
		s.origin = fixed.Sub(fixed.Sub(s.origin).Mul(scale).Div(s.scale))
	}
	s.area = area
	s.scale = scale
	keepInView := func(origin, size, low, high int) int {
		if size <= high-low {
			return (low + high - size) / 2
		}
		return min(max(origin, high-size), low)
	}
	s.origin.X = keepInView(s.origin.X, sheetSize.X*scale, room.Min.X, room.Max.X)
	s.origin.Y = keepInView(s.origin.Y, sheetSize.Y*scale, room.Min.Y, room.Max.Y)
}

// PlaceOf returns the middle of a pixel of the picture that is being drawn, in the window.
func (v *View) PlaceOf(p image.Point) image.Point {
	return v.sheet.pixel(p).Min.Add(image.Pt(v.sheet.scale, v.sheet.scale).Div(2))
}

// OverSheet reports whether the mouse is where it would draw.
func (v *View) OverSheet() bool {
	return v.controller.Drawing() != nil && v.mouse.at.In(v.sheet.area) && !v.OverButton()
}

// pointPen tells the Draw tab where the mouse is.
func (v *View) pointPen(d *drawpanel.Panel) {
	const reach = 7
	if v.sheet.scale == 0 {
		return
	}
	at := v.sheet.pointAt(v.mouse.at)
	if !v.mouse.at.In(v.sheet.area) && v.mouse.release == nil && at.In(picture.Area) {
		// The controls hide that part of a zoomed picture.
		at.Y = picture.Bottom - 1
	}
	d.Point(at, v.px(reach)/v.sheet.scale)
}

// pointAtSheet takes what the mouse does over the picture, apart from its left button.
func (v *View) pointAtSheet(d *drawpanel.Panel, p Pointer, moved image.Point, wasRightDown bool) {
	const shake = 4
	s := &v.sheet
	v.pointPen(d)
	v.stale = v.stale || moved != image.Point{} && (p.At.In(v.Stage) || p.At.Sub(moved).In(v.Stage) || p.Down)
	if !p.At.In(s.area) {
		return
	}
	if p.RightClicked {
		s.panned = 0
	} else if wasRightDown {
		s.origin = s.origin.Add(moved)
		s.panned += max(moved.X, -moved.X, moved.Y, -moved.Y)
	}
	if (p.RightClicked || wasRightDown) && !p.RightDown && s.panned <= v.px(shake) {
		v.controller.Do(d.Finish)
	}
	s.wheel += p.Wheel
	if notches := int(s.wheel); notches != 0 {
		s.wheel -= float64(notches)
		v.controller.Do(func() { d.ZoomBy(notches) })
	}
}

func (v *View) paintSheet(c canvas, d *drawpanel.Panel, state drawpanel.Canvas) {
	s, border := &v.sheet, v.px(10)
	before := s.bounds()
	s.place(c.Rect, border, state.Zoom, v.mouse.at)
	// The mouse is now over another pixel, so the readout is out of date.
	v.stale = v.stale || s.bounds() != before
	press := func() {
		v.controller.Focus(false)
		d.Press()
	}
	release := func() {
		// Another tab or file may have been opened while the button was down.
		if v.controller.Drawing() == d {
			d.Release()
		}
	}
	v.mouse.targets = append(v.mouse.targets, target{
		area: c.Rect, isPlain: true, click: func() { v.controller.Do(press) }, release: func() { v.controller.Do(release) },
	})

	c.fill(s.bounds().Inset(-border), spectrumColours[state.Border])
	s.paintPixels(c, state)
	if state.Grid {
		s.paintGrid(c)
	}
	for _, p := range state.Outline {
		c.fill(s.pixel(p), highlight)
	}
	for _, p := range state.Handles {
		centre := v.PlaceOf(p)
		c.framed(image.Rectangle{centre, centre}.Inset(-v.px(4)), 0, v.px(1), Backdrop, rgb(0xffffff))
	}
	if state.Pointer.In(picture.Area) && s.scale >= v.px(6) {
		c.frame(s.pixel(state.Pointer), highlight)
	}
}

// highlight is unlike any colour of the Spectrum's.
var highlight = rgb(0xff8a1e)

// paintPixels draws the picture, with any tracing image showing through its paper, and tints what a click would change.
func (s *sheet) paintPixels(c canvas, state drawpanel.Canvas) {
	const tint = 45
	shown := state.Screen.Image()
	preview := shown
	if state.Preview != nil {
		preview = state.Preview.Image()
	}
	visible := s.bounds().Intersect(c.Rect)
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		down := y - s.origin.Y
		row := down / s.scale
		bits, _ := state.Screen.Row(row)
		for x := visible.Min.X; x < visible.Max.X; x++ {
			across := x - s.origin.X
			column := across / s.scale
			index := shown.Pix[row*shown.Stride+column]
			colour := spectrumColours[index]
			if state.TracingStrength > 0 && bits[column/8]&(0x80>>(column%8)) == 0 {
				under := state.Tracing.RGBAAt(across*drawpanel.TracingDetail/s.scale, down*drawpanel.TracingDetail/s.scale)
				colour = mix(colour, under, state.TracingStrength)
			}
			if after := preview.Pix[row*preview.Stride+column]; after != index {
				colour = mix(colour, spectrumColours[after], tint)
			}
			c.SetRGBA(x, y, colour)
		}
	}
}

// mix takes some hundredths of the second colour.
func mix(a, b color.RGBA, share int) color.RGBA {
	channel := func(a, b uint8) uint8 { return uint8((int(a)*(100-share) + int(b)*share) / 100) }
	return color.RGBA{channel(a.R, b.R), channel(a.G, b.G), channel(a.B, b.B), 0xff}
}

// paintGrid draws the edges of the cells, in a grey that shows on black and on white.
func (s *sheet) paintGrid(c canvas) {
	const cover = 0.6
	grey := rgb(0x707880)
	visible := s.bounds().Intersect(c.Rect)
	pitch := picture.CellSize * s.scale
	for y := visible.Min.Y; y < visible.Max.Y; y++ {
		step := pitch
		if (y-s.origin.Y)%pitch == 0 {
			step = 1
		}
		for x := s.origin.X; x < visible.Max.X; x += step {
			c.blend(x, y, grey, cover)
		}
	}
}

// frame draws the edge of a box, just outside it.
func (c canvas) frame(r image.Rectangle, colour color.RGBA) {
	outer := r.Inset(-1)
	c.fill(image.Rect(outer.Min.X, outer.Min.Y, outer.Max.X, r.Min.Y), colour)
	c.fill(image.Rect(outer.Min.X, r.Max.Y, outer.Max.X, outer.Max.Y), colour)
	c.fill(image.Rect(outer.Min.X, r.Min.Y, r.Min.X, r.Max.Y), colour)
	c.fill(image.Rect(r.Max.X, r.Min.Y, outer.Max.X, r.Max.Y), colour)
}
