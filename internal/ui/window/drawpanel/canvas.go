package drawpanel

import (
	"fmt"
	"image"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/session/drawing"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// Canvas is the open picture, with all that goes round it.
type Canvas struct {
	drawing.Scene
	Name string
	// Outline and Handles are the pixels to pick out, and the points that can be dragged.
	Outline, Handles []image.Point
	// Pointer is the pixel under the mouse, and may be outside the picture.
	Pointer image.Point
	// Tracing shows through the paper by TracingStrength hundredths.
	Tracing         *image.RGBA
	TracingStrength int
	Grid            bool
	Zoom            int

	// Drawn of the Steps are on show.
	Drawn, Steps int
	// Usage gives the bytes and the time, Readout what is under the mouse, and Hint how the tool is used.
	Usage, Readout, Hint string
	Tools, View          []tabpage.Button
	Palettes             []Palette
}

// Palette is the values of one of INK, PAPER, BORDER, BRIGHT and FLASH.
type Palette struct {
	Label    string
	Swatches []Swatch
}

// Swatch is one value. If its button has no label, it shows a Colour of ula.Palette.
type Swatch struct {
	tabpage.Button
	Colour int
	// Command is what a click adds.
	Command string
}

// tools have the keys of GAC's own editor, where that has the tool.
var tools = []struct {
	drawing.Tool
	label, key, hint string
}{
	{drawing.Select, "Select", "V", "Click a shape. Drag it or one of its points, or use the arrow keys"},
	{drawing.Tool{Op: gac.DrawPlot}, "Plot", "D", "Click for a dot"},
	{drawing.Tool{Op: gac.DrawLine}, "Line", "L", "Drag a line, or click a chain and end it with the right button"},
	{drawing.Tool{Op: gac.DrawRect}, "Rect", "R", "Drag from corner to corner"},
	{drawing.Tool{Op: gac.DrawEllipse}, "Ellipse", "E", "Drag outwards from the centre"},
	{drawing.Tool{IsPolygon: true}, "Polygon", "P", "Click the corners, then the first again. P changes the fill"},
	{drawing.Tool{Op: gac.DrawFill}, "Fill", "F", "Click to fill the tinted area with ink"},
	{drawing.Tool{Op: gac.DrawShade}, "Shade", "S", "Click to fill the tinted area with a chequer"},
	{drawing.Tool{Op: gac.DrawBGFill}, "BGFill", "A", "Choose a paper, then click to colour the cells"},
}

// nextFill is the order in which the polygon tool goes through its fills.
var nextFill = map[gac.DrawOp]gac.DrawOp{gac.DrawFill: gac.DrawShade, gac.DrawShade: gac.DrawBGFill, gac.DrawBGFill: gac.DrawFill}

// Canvas describes the open picture.
func (d *Panel) Canvas() Canvas {
	c := Canvas{
		Scene: d.pen.Scene(), Name: d.pen.Name(), Pointer: d.pointer, Grid: d.grid, Zoom: zooms[d.zoom],
		Drawn: d.pen.Drawn(), Steps: d.pen.Len(), Usage: d.usage(),
		Tools: d.toolButtons(), View: d.viewButtons(), Palettes: d.palettes(),
	}
	if t := d.tracing(); t != nil {
		c.Tracing, c.TracingStrength = t.image, strengths[t.strength]
	}
	if d.pen.Tool() == drawing.Select || c.Drawn < c.Steps && !d.pen.Busy() {
		c.Outline = drawing.Outline(c.Active)
		c.Handles = c.Active.Points
	} else if d.pen.Busy() && len(c.Active.Points) > 0 {
		c.Handles = c.Active.Points[:len(c.Active.Points)-1]
	}
	for i, b := range c.Tools[:len(tools)] {
		if b.On {
			c.Hint = tools[i].hint
		}
	}
	c.Readout = d.readout(c.Scene)
	return c
}

func (d *Panel) usage() string {
	parts := []string{
		plaintext.Count(d.pen.Size(), "byte"),
		fmt.Sprintf("%d of %d commands", len(d.pen.Commands()), d.pen.MaxCommands()),
	}
	if d.timing.took > 0 {
		parts = append(parts, fmt.Sprintf("%.2f s to draw", d.timing.took.Seconds()))
	}
	return strings.Join(parts, ", ")
}

func (d *Panel) readout(scene drawing.Scene) string {
	if d.pen.Busy() && len(scene.Active.Points) > 0 && len(scene.Active.Points) <= 2 {
		return scene.Active.Text(&d.pen.Game().Names)
	}
	at := d.pointer
	if !at.In(picture.Area) {
		return ""
	}
	cell := scene.Screen.CellAt(at.X, at.Y)
	text := fmt.Sprintf("%d,%d  %s on %s", at.X, at.Y, source.ColourName(cell.Ink), source.ColourName(cell.Paper))
	if cell.Bright {
		text += ", bright"
	}
	if cell.Flash {
		text += ", flash"
	}
	return text
}

func (d *Panel) toolButtons() (buttons []tabpage.Button) {
	for _, t := range tools {
		b := tabpage.Button{Label: t.label, Key: t.key}
		tool := t.Tool
		if tool.IsPolygon {
			tool.Op = d.polygonFill
		}
		if tool.IsPolygon && tool.Op != gac.DrawFill {
			b.Label += " " + strings.ToLower(tool.Op.String())
		}
		b.On = tool == d.pen.Tool()
		b.Do = func() { d.use(tool) }
		buttons = append(buttons, b)
	}
	call := func() { d.toggleListing(picturesToCall) }
	return append(buttons, tabpage.Button{Label: "Call", Key: "M", On: d.listing == picturesToCall, Do: call})
}

// use takes up a tool. Choosing the polygon again changes its fill.
func (d *Panel) use(tool drawing.Tool) {
	if tool.IsPolygon && tool == d.pen.Tool() {
		d.polygonFill = nextFill[d.polygonFill]
		tool.Op = d.polygonFill
	}
	d.pen.Use(tool)
}

func (d *Panel) viewButtons() []tabpage.Button {
	return append([]tabpage.Button{
		{Label: "Grid", Key: "G", On: d.grid, Do: func() { d.grid = !d.grid }},
		{Label: "−", Do: tabpage.If(d.zoom > 0, func() { d.ZoomBy(-1) })},
		{Label: "+", Do: tabpage.If(d.zoom < len(zooms)-1, func() { d.ZoomBy(1) })},
	}, d.tracingButtons()...)
}

// palettes has, for each command that takes a colour, how many colours it has and then its other values.
var palettes = []struct {
	label   string
	op      gac.DrawOp
	colours int
	others  []int
}{
	{"Ink", gac.DrawInk, 8, []int{picture.Transparent, picture.Contrast}},
	{"Paper", gac.DrawPaper, 8, []int{picture.Transparent, picture.Contrast}},
	{"Border", gac.DrawBorder, 8, nil},
	{"Bright", gac.DrawBright, 0, []int{0, 1, picture.Transparent}},
	{"Flash", gac.DrawFlash, 0, []int{0, 1, picture.Transparent}},
}

var valueLabels = map[int]string{0: "0", 1: "1", picture.Transparent: "T", picture.Contrast: "C"}

func (d *Panel) palettes() (all []Palette) {
	inForce := d.pen.Colours()
	for _, p := range palettes {
		var swatches []Swatch
		for colour := range p.colours {
			swatches = append(swatches, d.swatch(p.op, colour, "", inForce))
		}
		for _, value := range p.others {
			swatches = append(swatches, d.swatch(p.op, value, valueLabels[value], inForce))
		}
		all = append(all, Palette{p.label, swatches})
	}
	return all
}

func (d *Panel) swatch(op gac.DrawOp, value int, label string, inForce map[gac.DrawOp]int) Swatch {
	const firstBright = 8
	now, isSet := inForce[op]
	s := Swatch{Colour: value, Command: source.Step{Op: op, Value: value}.Text(&d.pen.Game().Names)}
	s.Label = label
	s.On = isSet && now == value
	// A shape that has been begun goes on, in the new colour.
	s.Do = func() { d.done(d.pen.SetColour(op, value)) }
	if inForce[gac.DrawBright] == 1 && op != gac.DrawBorder {
		s.Colour += firstBright
	}
	return s
}
