// Package view lays out and paints the window in software, and passes the mouse to its buttons.
// The window only has to show its layers, so every pixel can be looked at without a display.
package view

import (
	"bytes"
	"image"
	"math"

	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/ula"
)

// Sizes, in pixels of an ordinary display.
const (
	barHeight               = 32
	minPanel, usualPanel    = 320, 420
	widestPanel             = 640
	largeWidth, largeHeight = 1700, 1000
)

// The smallest window, in ordinary pixels.
const (
	LeastWidth  = 2 * ula.Width
	LeastHeight = 2*ula.Height + barHeight
)

// Layout says where the parts of the window are.
type Layout struct {
	// Stage is the space that the Screen is in the middle of. Panel is empty if there is none.
	Stage, Screen, Panel, Bar image.Rectangle
	// Zoom is the size of text and buttons, with 1 for an ordinary display.
	Zoom float64
}

// Arrange lays out a window of some pixels, with the screen at the largest whole multiple that fits, or with fit
// at the largest size. Density is the display's pixels to an ordinary one.
func Arrange(size image.Point, density float64, withPanel, fit bool) Layout {
	l := Layout{Zoom: density}
	if float64(size.X) >= largeWidth*density && float64(size.Y) >= largeHeight*density {
		l.Zoom *= 1.2
	}
	l.Bar = image.Rect(0, size.Y-l.px(barHeight), size.X, size.Y)
	l.Stage = image.Rect(0, 0, size.X, l.Bar.Min.Y)
	width := size.X
	if withPanel {
		width -= l.px(minPanel)
	}
	scale := max(min(float64(width)/ula.Width, float64(l.Stage.Dy())/ula.Height), 1)
	if !fit {
		scale = math.Floor(scale)
	}
	screen := scaled(image.Pt(ula.Width, ula.Height), scale)
	if withPanel {
		l.Stage.Max.X = max(screen.X, size.X-l.px(widestPanel))
		l.Panel = image.Rect(l.Stage.Max.X, 0, max(size.X, l.Stage.Max.X), l.Bar.Min.Y)
	}
	l.Screen = image.Rectangle{Max: screen}.Add(l.Stage.Size().Sub(screen).Div(2))
	return l
}

// FirstSize returns a good size for a window on a monitor, both in ordinary pixels.
func FirstSize(monitor image.Point) image.Point {
	const margin = 60
	scale := 3
	if monitor.X < scale*ula.Width+usualPanel+margin || monitor.Y < scale*ula.Height+barHeight+2*margin {
		scale = 2
	}
	return image.Pt(max(min(scale*ula.Width+usualPanel, monitor.X), LeastWidth), scale*ula.Height+barHeight)
}

// px converts ordinary pixels to the display's.
func (l Layout) px(ordinary float64) int { return int(math.Round(ordinary * l.Zoom)) }

// Layer is a picture that lies over the window, where its bounds say.
type Layer struct {
	// Image is nil while the layer is not there.
	Image *image.RGBA
	// Revision changes when the image does.
	Revision uint64
	spare    *image.RGBA
}

// paint redraws a layer, and reports whether it has changed.
func (l *Layer) paint(bounds image.Rectangle, paint func(canvas)) bool {
	next := l.spare
	switch {
	case bounds.Empty():
		next = nil
	case next == nil || next.Rect != bounds:
		next = image.NewRGBA(bounds)
	default:
		clear(next.Pix)
	}
	if next != nil {
		paint(canvas{next})
	}
	if next == l.Image || next != nil && l.Image != nil && next.Rect == l.Image.Rect && bytes.Equal(next.Pix, l.Image.Pix) {
		l.spare = next
		return false
	}
	l.Image, l.spare = next, l.Image
	l.Revision++
	return true
}

// The layers, from the bottom up, and their number.
const (
	panelLayer = iota
	barLayer
	drawingLayer
	noticeLayer
	helpLayer
	LayerCount
)

// View shows one controller. Like the controller, it is for one goroutine at a time.
type View struct {
	Layout
	// Layers lie over the screen, the last on top.
	Layers [LayerCount]Layer

	controller *controller.Controller
	faces      typefaces
	mouse      mouse
	panel      panel
	sheet      sheet
	// painted is the controller's revision when it was last painted. stale forces a repaint.
	painted uint64
	stale   bool
}

// New returns the view of a controller.
func New(c *controller.Controller) *View {
	return &View{controller: c, faces: typefaces{}, stale: true, panel: panel{scrolls: map[string]*scroll{}}}
}

func (v *View) face(family family, size float64) *typeface { return v.faces.get(family, v.px(size)) }

// Paint brings the layers up to date for a window of some size, and reports whether anything looks different.
func (v *View) Paint(size image.Point, density float64) (changed bool) {
	layout := Arrange(size, density, v.controller.PanelShown() && !v.controller.Help(), v.controller.Fit())
	if v.controller.Help() && v.controller.HelpPage().Keys == nil {
		layout.Screen = layout.screenInHelp()
	}
	if v.controller.Drawing() != nil {
		layout.widenForDrawing()
	}
	changed = layout != v.Layout
	if !changed && !v.stale && v.painted == v.controller.Revision() {
		return false
	}
	if changed || v.painted != v.controller.Revision() {
		v.panel.isCurrent = false
	}
	v.Layout = layout
	v.painted = v.controller.Revision()
	v.stale = false
	v.mouse.targets = nil
	var help, drawing image.Rectangle
	if v.controller.Drawing() != nil {
		drawing = v.Stage
	}
	if v.controller.Help() {
		help = v.Stage
	}
	notices, noticeBounds := v.placeNotices()
	changed = v.Layers[panelLayer].paint(v.Panel, v.paintPanel) || changed
	changed = v.Layers[barLayer].paint(v.Bar, v.paintBar) || changed
	changed = v.Layers[drawingLayer].paint(drawing, v.paintDrawing) || changed
	changed = v.Layers[noticeLayer].paint(noticeBounds, func(c canvas) { v.paintNotices(c, notices) }) || changed
	changed = v.Layers[helpLayer].paint(help, v.paintHelp) || changed
	v.updateHover()
	return changed
}
