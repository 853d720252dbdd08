package drawing

import (
	"image"
	"math"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/source"
)

func clamp(p image.Point, r image.Rectangle) image.Point {
	return image.Pt(min(max(p.X, r.Min.X), r.Max.X-1), min(max(p.Y, r.Min.Y), r.Max.Y-1))
}

// distance is along whichever axis gives more.
func distance(a, b image.Point) int { return max(a.X-b.X, b.X-a.X, a.Y-b.Y, b.Y-a.Y) }

// Moved returns a step that has gone as far in some direction as it can while its points stay in the picture.
// One that is outside already goes no further out.
func Moved(step source.Step, by image.Point) source.Step {
	for _, p := range step.Points {
		room := picture.Area.Union(image.Rectangle{p, p.Add(image.Pt(1, 1))})
		by = clamp(p.Add(by), room).Sub(p)
	}
	step.Points = slices.Clone(step.Points)
	for i := range step.Points {
		step.Points[i] = step.Points[i].Add(by)
	}
	return step
}

// outlineOf gives a polygon as the chain of its edges, and any other step as it is.
func outlineOf(step source.Step) source.Step {
	if step.IsPolygon {
		return source.Step{Op: gac.DrawLine, Points: slices.Concat(step.Points, step.Points[:1])}
	}
	return step
}

// Outline returns the pixels of a step's lines. A fill has none.
func Outline(step source.Step) (pixels []image.Point) {
	for _, c := range appendSteps(nil, outlineOf(step)) {
		picture.Outline(c, func(x, y int) { pixels = append(pixels, image.Pt(x, y)) })
	}
	return pixels
}

// nearest returns the index of the nearest of some points to another, and how far away that is.
func nearest(points []image.Point, to image.Point) (index, away int) {
	index, away = None, math.MaxInt
	for i, p := range points {
		if d := distance(p, to); d <= away {
			index, away = i, d
		}
	}
	return index, away
}

// stepAt finds the step whose line or point is nearest, within some reach. Failing that, it finds the last fill,
// polygon or CALL that changed the pixel.
func (e *Editor) stepAt(at image.Point, reach int) int {
	steps := e.drawnSteps()
	found := None
	for i, step := range steps {
		if _, away := nearest(append(Outline(step), step.Points...), at); away <= reach {
			found, reach = i, away
		}
	}
	if found != None || !at.In(picture.Area) || e.Fault().Fatal() {
		return found
	}
	sketch := picture.NewSketch()
	e.drawOn(sketch, e.commandsBefore(0))
	for i, step := range steps {
		before := appearanceAt(&sketch.Screen, at)
		e.drawOn(sketch, e.commands[e.starts[i]:e.starts[i+1]])
		if (picture.IsFill(step.Op) || step.Op == gac.DrawCall) && appearanceAt(&sketch.Screen, at) != before {
			found = i
		}
	}
	return found
}

// drawOn draws commands that have no fatal fault, and the pictures that they call.
func (e *Editor) drawOn(sketch *picture.Sketch, commands []gac.Command) {
	for _, c := range commands {
		if c.Op != gac.DrawCall {
			sketch.Do(c)
		} else if i := indexOf(e.game, c.Target()); i >= 0 {
			e.drawOn(sketch, e.game.DB.Pictures[i].Commands)
		}
	}
}

// appearance is what shows at a pixel and its neighbour, since shading sets only one of them.
type appearance struct {
	inked  [2]bool
	colour int
}

func appearanceAt(screen *picture.Screen, at image.Point) appearance {
	cell := screen.CellAt(at.X, at.Y)
	inked := [2]bool{screen.Inked(at.X, at.Y), screen.Inked(at.X^1, at.Y)}
	if inked[0] || inked[1] {
		return appearance{inked, cell.Ink}
	}
	return appearance{inked, cell.Paper}
}
