package view

import (
	"fmt"
	"image"
	"image/color"

	"github.com/zxgac/zxgac/internal/ui/window/drawpanel"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
	"github.com/zxgac/zxgac/ula"
)

const (
	swatchSize = 18
	lineHeight = 24
)

// control is something of a fixed width among the Draw tab's controls.
type control struct {
	width int
	// startsRow keeps it off the row of the one before.
	startsRow bool
	paint     func(c canvas, at image.Point)
}

// widenForDrawing takes what the panel can spare in a narrow window, up to a width that shows the picture at twice its size.
func (l *Layout) widenForDrawing() {
	edge := min(l.px(LeastWidth), l.Panel.Max.X-l.px(minPanel))
	if edge > l.Stage.Max.X {
		l.Stage.Max.X = edge
		l.Panel.Min.X = edge
	}
}

// paintDrawing fills the stage: the picture, and under it the steps, the tools and the colours.
func (v *View) paintDrawing(c canvas) {
	d := v.controller.Drawing()
	v.pointPen(d)
	state := d.Canvas()
	c.fill(c.Rect, Backdrop)
	inside := c.Rect.Inset(v.px(8))
	controls := v.drawingControls(&state)
	places, height := v.flow(controls, inside.Dx())
	strip := image.Rect(inside.Min.X, 0, inside.Max.X, v.px(lineHeight))
	slider := strip.Add(image.Pt(0, inside.Max.Y-height-strip.Dy()-v.px(gap)))
	status := slider.Sub(image.Pt(0, strip.Dy()))

	c.fill(image.Rect(c.Rect.Min.X, status.Min.Y, c.Rect.Max.X, c.Rect.Max.Y), surface)
	for i, control := range controls {
		control.paint(c, places[i].Add(image.Pt(inside.Min.X, inside.Max.Y-height)))
	}
	v.paintSlider(c, slider, d, state)
	if state.Readout != "" {
		c.label(v.face(mono, 12), status, ink, state.Readout)
		status.Min.X += max(v.face(mono, 12).width(state.Readout)+v.px(margin), v.px(190))
	}
	if small := v.face(regular, 12); small.width(state.Hint) <= status.Dx() {
		status.Min.X = status.Max.X - small.width(state.Hint)
		c.label(small, status, dimInk, state.Hint)
	}
	usage := strip.Add(image.Pt(0, v.px(4)))
	if named := "Picture " + state.Name + ": " + state.Usage; v.face(regular, 13).width(named) <= usage.Dx() {
		state.Usage = named
	}
	c.label(v.face(regular, 13), usage, dimInk, state.Usage)
	v.paintSheet(c.clip(image.Rect(c.Rect.Min.X, usage.Max.Y, c.Rect.Max.X, status.Min.Y)), d, state)
}

// flow places controls in rows of a width, and returns their height.
func (v *View) flow(controls []control, width int) (places []image.Point, height int) {
	var at image.Point
	for _, control := range controls {
		if at.X > 0 && (control.startsRow || at.X+control.width > width) {
			at = image.Pt(0, at.Y+v.px(buttonHeight+4))
		}
		places = append(places, at)
		at.X += control.width + v.px(4)
	}
	return places, at.Y + v.px(buttonHeight)
}

// drawingControls lays out the buttons and the palettes. Painting a swatch that is pointed at sets the readout.
func (v *View) drawingControls(state *drawpanel.Canvas) (controls []control) {
	const roomForKeys = 600
	isNarrow := v.Stage.Dx() < v.px(roomForKeys)
	addButtons := func(buttons []tabpage.Button) {
		for _, b := range buttons {
			if isNarrow {
				b.Key = ""
			}
			controls = append(controls, control{width: v.buttonWidth(b), paint: func(c canvas, at image.Point) { v.paintButton(c, at, b) }})
		}
	}
	addButtons(state.Tools)
	addButtons(state.View)
	face := v.face(regular, 12)
	for i, p := range state.Palettes {
		labelWidth := face.width(p.Label) + v.px(gap)
		if isNarrow && p.Swatches[0].Label == "" {
			// These have a row each, so their colours line up.
			labelWidth = face.width("Border") + v.px(gap)
		}
		paint := func(c canvas, at image.Point) {
			c.label(face, image.Rectangle{at, at.Add(image.Pt(labelWidth, v.px(buttonHeight)))}, dimInk, p.Label)
			for i, s := range p.Swatches {
				if v.paintSwatch(c, at.Add(image.Pt(labelWidth+i*v.px(swatchSize+3), v.px(3))), s) {
					state.Readout = s.Command
				}
			}
		}
		controls = append(controls, control{labelWidth + len(p.Swatches)*v.px(swatchSize+3) + v.px(gap), i == 0, paint})
	}
	return controls
}

var spectrumColours = func() (colours [16]color.RGBA) {
	for i, colour := range ula.Palette()[:len(colours)] {
		colours[i], _ = color.RGBAModel.Convert(colour).(color.RGBA)
	}
	return colours
}()

func (v *View) paintSwatch(c canvas, at image.Point, s drawpanel.Swatch) (isHovered bool) {
	area := image.Rectangle{at, at.Add(image.Pt(v.px(swatchSize), v.px(swatchSize)))}
	isHovered = v.clickable(c, area.Inset(-v.px(1)), func() { v.controller.Do(s.Do) })
	if s.On {
		c.framed(area.Inset(-v.px(2)), v.px(5), v.px(2), ink, surface)
		area = area.Inset(v.px(1))
	}
	back := raised
	if s.Label == "" {
		back = spectrumColours[s.Colour]
	}
	c.framed(area, v.px(3), v.px(1), pick(isHovered, accent, hovered), back)
	c.centred(v.face(regular, 11), area, ink, s.Label)
	return isHovered
}

// paintSlider shows how many of the steps are drawn.
func (v *View) paintSlider(c canvas, area image.Rectangle, d *drawpanel.Panel, state drawpanel.Canvas) {
	for _, b := range []tabpage.Button{
		{Label: "‹", Do: tabpage.If(state.Drawn > 0, func() { d.StepTo(state.Drawn - 1) })},
		{Label: "›", Do: tabpage.If(state.Drawn < state.Steps, func() { d.StepTo(state.Drawn + 1) })},
	} {
		v.paintButton(c, area.Min, b)
		area.Min.X += v.buttonWidth(b) + v.px(4)
	}
	face := v.face(regular, 12)
	count := area
	count.Min.X = count.Max.X - face.width("Step 255 of 255")
	c.label(face, count, pick(state.Drawn < state.Steps, marked, dimInk), fmt.Sprintf("Step %d of %d", state.Drawn, state.Steps))
	area.Max.X = count.Min.X - v.px(gap)

	middle := area.Min.Y + area.Dy()/2
	track := image.Rect(area.Min.X+v.px(8), middle-v.px(2), area.Max.X-v.px(8), middle+v.px(2))
	slide := func() {
		length := max(track.Dx(), 1)
		if v.controller.Drawing() == d {
			v.controller.Do(func() { d.StepTo(((v.mouse.at.X-track.Min.X)*state.Steps + length/2) / length) })
		}
	}
	v.mouse.targets = append(v.mouse.targets, target{area: area, click: slide, drag: func(image.Point) { slide() }})
	knob := image.Pt(track.Min.X+track.Dx()*state.Drawn/max(state.Steps, 1), middle)
	c.rounded(track, v.px(2), hovered)
	c.rounded(image.Rect(track.Min.X, track.Min.Y, knob.X, track.Max.Y), v.px(2), accent)
	c.rounded(image.Rectangle{knob, knob}.Inset(-v.px(6)), v.px(6), accent)
}
