package view

import (
	"image"
	"math"

	"github.com/zxgac/zxgac/internal/analysis/gamemap"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

const (
	// mapText is the size of text that a layout is made for.
	mapText = 11
	// A map is fitted to the panel between these scales, and may be zoomed between the next two.
	minFit, maxFit   = 0.7, 1.1
	minZoom, maxZoom = 0.1, 2.5
	// minText is the smallest text, in pixels, that is worth drawing.
	minText = 6
)

// mapView is how the user has moved the map. It goes back to the player when the player moves.
type mapView struct {
	// zoom counts steps of the wheel.
	zoom   float64
	pan    image.Point
	layout *gamemap.Layout
	here   uint16
}

const zoomStep = 1.15

func (c *mapView) zoomBy(steps float64) {
	c.zoom += steps
	c.pan = scaled(c.pan, math.Pow(zoomStep, steps))
}

func scaled(p image.Point, scale float64) image.Point {
	return image.Pt(int(math.Round(float64(p.X)*scale)), int(math.Round(float64(p.Y)*scale)))
}

// projection takes a layout's pixels to the window's.
type projection struct {
	scale  float64
	origin image.Point
}

func (p projection) point(at image.Point) image.Point { return scaled(at, p.scale).Add(p.origin) }
func (p projection) box(r image.Rectangle) image.Rectangle {
	return image.Rectangle{p.point(r.Min), p.point(r.Max)}
}

// project fits the map in an area if it can, and otherwise puts the player in the middle.
func (v *View) project(m *tabpage.Map, area image.Rectangle) projection {
	c, size := &v.panel.mapView, m.Layout.Size
	if c.layout != m.Layout || c.here != m.Here {
		c.layout = m.Layout
		c.here = m.Here
		c.pan = image.Point{}
	}
	fit := min(float64(area.Dx())/float64(size.X), float64(area.Dy())/float64(size.Y)) / v.Zoom
	fit = min(max(fit, minFit), maxFit)
	zoom := min(max(fit*math.Pow(zoomStep, c.zoom), minZoom), maxZoom)
	c.zoom = math.Log(zoom/fit) / math.Log(zoomStep)
	p := projection{scale: zoom * v.Zoom}
	focus := m.Layout.Boxes[0].Bounds
	if here := m.Layout.Box(m.Here); here != nil {
		focus = here.Bounds
	}
	size = p.point(size)
	middle := p.point(focus.Min.Add(focus.Max).Div(2))
	place := func(space, length, middle int, pan *int) int {
		if length <= space {
			*pan = 0
			return (space - length) / 2
		}
		start := min(max(space/2-middle, space-length), 0)
		*pan = min(max(start+*pan, space-length), 0) - start
		return start + *pan
	}
	p.origin = area.Min.Add(image.Pt(place(area.Dx(), size.X, middle.X, &c.pan.X), place(area.Dy(), size.Y, middle.Y, &c.pan.Y)))
	return p
}

func (v *View) paintMap(c canvas, m *tabpage.Map, pages int) {
	mapView := &v.panel.mapView
	mapView.zoomBy(float64(-2 * pages))
	p := v.project(m, c.Rect)
	v.draggable(c.Rect, func(by image.Point) { mapView.pan = mapView.pan.Add(by) })
	textSize := int(math.Round(mapText * p.scale))
	// A room's name can be broken again, so it shrinks less than the map does.
	face := v.faces.get(regular, textSize)
	nameFace := v.faces.get(regular, int(max(13*p.scale, min(11*v.Zoom, 16*p.scale))))
	for _, line := range m.Layout.Lines {
		paintExit(c, p, line)
	}
	for _, label := range m.Layout.Labels {
		if area := p.box(label.Bounds); textSize >= minText && area.Overlaps(c.Rect) {
			c.rounded(area, int(3*p.scale), surface)
			c.centred(face, area, pick(label.Target, accent, dimInk), label.Text)
		}
	}
	for _, box := range m.Layout.Boxes {
		area := p.box(box.Bounds)
		here := box.Room.Number == m.Here
		if !area.Overlaps(c.Rect) {
			continue
		}
		c.framed(area, int(7*p.scale), max(int(p.scale+0.5), 1), pick(here, accent, faintInk), pick(here, accentBack, raised))
		if nameFace.height > minText*3/2 {
			paintRoomName(c, nameFace, area.Inset(int(6*p.scale)), box.Room.Name)
		}
	}
	if whole := p.box(image.Rectangle{Max: m.Layout.Size}); !whole.In(c.Rect.Inset(-1)) {
		hint := image.Rect(c.Rect.Min.X, c.Rect.Max.Y-v.px(22), c.Rect.Max.X, c.Rect.Max.Y)
		c.fill(hint, surface)
		c.centred(v.face(regular, 11), hint, faintInk, "Drag to move, and scroll to zoom")
	}
}

func paintRoomName(c canvas, face *typeface, area image.Rectangle, name string) {
	step := face.height * 9 / 10
	lines := face.wrap(name, area.Dx())
	if most := max(area.Dy()/step, 1); len(lines) > most {
		lines[most-1] = face.shorten(lines[most-1]+" "+lines[most], area.Dx())
		lines = lines[:most]
	}
	top := area.Min.Y + (area.Dy()-len(lines)*step)/2
	for i, line := range lines {
		c.centred(face, image.Rect(area.Min.X, top+i*step, area.Max.X, top+(i+1)*step), ink, line)
	}
}

func paintExit(c canvas, p projection, line gamemap.Line) {
	width, dash := max(1.3*p.scale, 1), 0.0
	if line.Dashed {
		dash = max(4*p.scale, 2)
	}
	var from, to image.Point
	for i := 1; i < len(line.Path); i++ {
		from = p.point(line.Path[i-1])
		to = p.point(line.Path[i])
		c.line(from, to, width, dash, dimInk)
	}
	if line.Arrow {
		back := math.Atan2(float64(from.Y-to.Y), float64(from.X-to.X))
		for _, angle := range []float64{back - 0.5, back + 0.5} {
			barb := image.Pt(int(math.Round(7*p.scale*math.Cos(angle))), int(math.Round(7*p.scale*math.Sin(angle))))
			c.line(to, to.Add(barb), width, 0, dimInk)
		}
	}
}
