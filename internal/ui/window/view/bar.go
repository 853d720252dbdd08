package view

import (
	"image"
	"slices"

	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

const (
	buttonHeight  = 24
	buttonPadding = 9
	gap           = 6
)

func (v *View) buttonWidth(b tabpage.Button) int {
	width := v.face(regular, 13).width(b.Label) + 2*v.px(buttonPadding)
	if b.Key != "" {
		width += v.px(gap) + v.face(regular, 11).width(b.Key)
	}
	return width
}

// paintButton draws a button from its top left corner.
func (v *View) paintButton(c canvas, at image.Point, b tabpage.Button) {
	area := image.Rectangle{at, at.Add(image.Pt(v.buttonWidth(b), v.px(buttonHeight)))}
	back, fore := raised, ink
	switch {
	case b.Do == nil:
		fore = faintInk
	case v.clickable(c, area, func() { v.controller.Do(b.Do) }):
		back = hovered
	}
	if b.On {
		back, fore = accentBack, accent
	}
	c.rounded(area, v.px(5), back)
	area.Min.X += v.px(buttonPadding)
	c.label(v.face(regular, 13), area, fore, b.Label)
	area.Min.X += v.face(regular, 13).width(b.Label) + v.px(gap)
	if b.Do != nil {
		fore = dimInk
	}
	c.label(v.face(regular, 11), area, fore, b.Key)
}

func (v *View) paintBar(c canvas) {
	bar, area := v.controller.Bar(), v.Bar
	c.fill(area, surface)
	c.fill(image.Rect(area.Min.X, area.Min.Y, area.Max.X, area.Min.Y+1), rule)
	c.fill(image.Rect(area.Min.X, area.Min.Y, int(bar.Progress*float64(area.Dx())), area.Min.Y+v.px(2)), accent)
	const roomForKeys = 800
	for _, b := range slices.Backward(bar.Buttons) {
		if v.Bar.Dx() < v.px(roomForKeys) && b.Key != "F1" {
			b.Key = ""
		}
		area.Max.X -= v.buttonWidth(b) + v.px(gap)
		v.paintButton(c, image.Pt(area.Max.X, area.Min.Y+(area.Dy()-v.px(buttonHeight)+1)/2), b)
	}
	c.stripes(image.Rect(v.px(10), area.Min.Y+v.px(9), v.px(38), area.Max.Y-v.px(8)))
	area.Min.X = v.px(46)
	area.Max.X -= v.px(gap)
	name := v.face(bold, 13).shorten(bar.Name, max(area.Dx()-v.face(regular, 13).width(bar.Status)-v.px(12), area.Dx()/3))
	c.label(v.face(bold, 13), area, ink, name)
	area.Min.X += v.face(bold, 13).width(name) + v.px(12)
	c.label(v.face(regular, 13), area, dimInk, bar.Status)
}
