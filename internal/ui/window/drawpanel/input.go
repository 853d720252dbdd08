package drawpanel

import (
	"image"
	"unicode"

	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/session/drawing"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

// zooms are multiples of the size at which the whole picture fits.
var zooms = []int{1, 2, 3, 4, 6, 8, 12}

// The methods in this file need an open picture.

// Point says where the mouse is, in the picture's coordinates, and how many of its pixels count as near.
func (d *Panel) Point(at image.Point, reach int) {
	d.pointer = at
	d.pen.Reach = reach
	d.pen.Move(at)
}

// Press says that the left button has gone down on the canvas.
func (d *Panel) Press() {
	d.listing = steps
	d.pen.Press()
}

// Release says that it has gone up.
func (d *Panel) Release() { d.done(d.pen.Release()) }

// Finish ends a chain of lines or a polygon.
func (d *Panel) Finish() { d.done(d.pen.Finish()) }

// StepTo shows the picture as far as some count of steps.
func (d *Panel) StepTo(count int) {
	d.pen.Cancel()
	d.pen.StepTo(count)
}

// ZoomBy goes some levels in, or out if that is negative.
func (d *Panel) ZoomBy(levels int) { d.zoom = min(max(d.zoom+levels, 0), len(zooms)-1) }

// Shortcut returns what a key does with Ctrl, or nil if it does nothing here.
func (d *Panel) Shortcut(e keyboard.Event) func() {
	switch {
	case e.Label == 'y', e.Label == 'z' && e.Modifiers&keyboard.Shift != 0:
		return d.action(d.pen.Redo)
	case e.Label == 'z':
		return d.undo
	}
	return nil
}

var nudges = map[keyboard.Key]image.Point{keyboard.Left: {-1, 0}, keyboard.Right: {1, 0}, keyboard.Up: {0, 1}, keyboard.Down: {0, -1}}

// Key takes a press of any other key.
func (d *Panel) Key(e keyboard.Event) {
	switch e.Key {
	case keyboard.Left, keyboard.Right, keyboard.Up, keyboard.Down:
		d.nudge(nudges[e.Key], e.Modifiers&keyboard.Shift != 0)
	case keyboard.Home:
		d.StepTo(0)
	case keyboard.End:
		d.StepTo(d.pen.Len())
	case keyboard.Enter, keyboard.PadEnter:
		d.Finish()
	case keyboard.Escape:
		d.escape()
	case keyboard.Delete, keyboard.Backspace:
		if d.pen.Busy() {
			d.pen.TakeBackPoint()
		} else {
			d.done(d.pen.Delete())
		}
	default:
		d.character(unicode.ToUpper(e.Character))
	}
}

func (d *Panel) character(typed rune) {
	switch typed {
	case ',':
		d.StepTo(d.pen.Drawn() - 1)
	case '.':
		d.StepTo(d.pen.Drawn() + 1)
	case '[':
		d.reorder(-1)()
	case ']':
		d.reorder(1)()
	case '+', '=':
		d.ZoomBy(1)
	case '-':
		d.ZoomBy(-1)
	}
	for _, b := range append(d.toolButtons(), d.viewButtons()...) {
		if b.Key == string(typed) {
			b.Do()
		}
	}
}

func (d *Panel) escape() {
	switch {
	case d.pen.Busy():
		d.pen.Cancel()
	case d.listing != steps:
		d.listing = steps
	default:
		d.pen.Use(drawing.Select)
		d.pen.Select(drawing.None)
	}
}

// nudge moves the selected step by a pixel, or by a cell.
func (d *Panel) nudge(by image.Point, byCell bool) {
	if byCell {
		by = by.Mul(picture.CellSize)
	}
	if selected := d.pen.Selected(); selected != drawing.None && !d.pen.Busy() && len(d.pen.Step(selected).Points) > 0 {
		d.done(d.pen.Change(drawing.Moved(d.pen.Step(selected), by)))
	}
}
