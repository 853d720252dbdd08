package drawing

import (
	"errors"
	"image"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/source"
)

// Tool is the kind of step that a pen makes. The zero value selects and moves steps instead.
type Tool struct {
	Op        gac.DrawOp
	IsPolygon bool
}

// Select is the tool that selects and moves.
var Select Tool

// mostPoints returns how many points finish a step by themselves.
func (t Tool) mostPoints() int {
	if t.IsPolygon || t.Op == gac.DrawLine {
		return gac.MaxCommands
	}
	return t.Op.Size() / 2
}

// Pen turns what the mouse does over a picture into changes. Places are in the picture's coordinates, and may lie outside it.
//
// A line, a rectangle or an ellipse is dragged out, or else clicked point by point. Clicks go on for a line or a polygon
// until one is on the last point, or on the first. A point outside the picture goes to its edge, except that a click
// there plots and fills nothing.
type Pen struct {
	*Editor
	// Reach is how near counts as on a point or a line, in pixels of the picture.
	Reach int

	tool Tool
	at   image.Point
	// points are those of the step that is being made.
	points []image.Point
	// down is set while the button is, which it has been since the pen was at from.
	down bool
	from image.Point
	// dragged is set once the pen has gone further from there than a hand shakes.
	dragged bool
	// corner is the point of the selected step that is being dragged, or None for all of it.
	corner int
}

// Tool returns the tool in use.
func (p *Pen) Tool() Tool { return p.tool }

// Use takes up a tool. It drops any step that was being made, unless that is a polygon that only changes its fill.
func (p *Pen) Use(tool Tool) {
	if !tool.IsPolygon || !p.tool.IsPolygon {
		p.Cancel()
	}
	p.tool = tool
	// A colour that is chosen next is for the new step, and must not change an earlier one.
	if tool != Select && p.Editor != nil && p.selected != p.drawn-1 {
		p.Select(None)
	}
}

// Busy reports whether a step is being made or dragged.
func (p *Pen) Busy() bool { return p.down || len(p.points) > 0 }

// Cancel drops the step that is being made or dragged.
func (p *Pen) Cancel() {
	p.points = nil
	p.down = false
}

// TakeBackPoint drops the last point of the step that is being made.
func (p *Pen) TakeBackPoint() {
	p.points = p.points[:max(len(p.points)-1, 0)]
	p.down = false
}

// Move says where the mouse is.
func (p *Pen) Move(to image.Point) {
	p.at = to
	p.dragged = p.dragged || p.down && distance(to, p.from) > p.Reach/2
}

// Press says that the button has gone down.
func (p *Pen) Press() {
	p.down = true
	p.dragged = false
	p.from = p.at
	if p.tool != Select {
		return
	}
	if p.selected != None {
		if corner, away := nearest(p.Step(p.selected).Points, p.at); away <= p.Reach {
			p.corner = corner
			return
		}
	}
	p.corner = None
	p.Select(p.stepAt(p.at, p.Reach))
}

// Release says that the button has gone up.
func (p *Pen) Release() error {
	if !p.down {
		return nil
	}
	points := p.pointsSoFar()
	p.down = false
	switch {
	case p.tool == Select && p.dragged && p.selected != None:
		return p.Change(p.draggedStep())
	case p.tool == Select, p.tool.mostPoints() == 1 && !p.at.In(picture.Area):
		return nil
	case len(p.points) == 0 && p.dragged && !p.tool.IsPolygon:
		p.points = points
		return p.Finish()
	case len(p.points) > 1 && distance(p.at, p.points[len(p.points)-1]) <= p.Reach/2:
		return p.Finish()
	case len(p.points) > 2 && distance(p.at, p.points[0]) <= p.Reach:
		if !p.tool.IsPolygon {
			p.points = slices.Compact(append(p.points, p.points[0]))
		}
		return p.Finish()
	}
	p.points = points
	if len(points) >= p.tool.mostPoints() {
		return p.Finish()
	}
	return nil
}

// Finish adds the step that is being made, with the points that have been clicked.
// If a chain or a polygon is refused, its points are kept for another try.
func (p *Pen) Finish() error {
	const leastCorners = 3
	step := source.Step{Op: p.tool.Op, IsPolygon: p.tool.IsPolygon, Points: p.points}
	if step.IsPolygon && len(p.points) > 0 && len(p.points) < leastCorners {
		return errors.New("a polygon needs three corners: click another, or press Esc")
	}
	p.Cancel()
	if len(step.Points) == 0 || len(step.Points) == 1 && p.tool.mostPoints() > 1 {
		return nil
	}
	err := p.Add(step)
	if err != nil && len(step.Points) >= leastCorners {
		p.points = step.Points
	}
	return err
}

// pointsSoFar returns the points that a release would give.
func (p *Pen) pointsSoFar() []image.Point {
	points := slices.Clone(p.points)
	if p.down && len(points) == 0 && p.tool.mostPoints() > 1 {
		points = append(points, clamp(p.from, picture.Area))
		if !p.dragged {
			return points
		}
	}
	return slices.Compact(append(points, clamp(p.at, picture.Area)))
}

// draggedStep returns the selected step, as far as it has been dragged. An ellipse goes with its centre.
func (p *Pen) draggedStep() source.Step {
	step := p.Step(p.selected)
	by := p.at.Sub(p.from)
	if p.corner == None || p.corner == 0 && step.Op == gac.DrawEllipse {
		return Moved(step, by)
	}
	corner := step.Points[p.corner]
	step.Points = slices.Clone(step.Points)
	// A closed chain stays closed.
	for i, point := range step.Points {
		if i == p.corner || point == corner && step.Op == gac.DrawLine && len(step.Points) > 2 {
			step.Points[i] = clamp(corner.Add(by), picture.Area)
		}
	}
	return step
}

// Scene is the picture with what the pen is doing to it.
type Scene struct {
	Screen *picture.Screen
	Border uint8
	// Preview, if set, is the screen that a click would give.
	Preview *picture.Screen
	// Active is the step that is being made, or else the selected one. It may have no points.
	Active source.Step
}

// Scene draws the steps on show.
func (p *Pen) Scene() (s Scene) {
	unchanged := p.drawn
	var changed []source.Step
	switch {
	case p.tool != Select && p.Busy():
		s.Active = p.unfinishedStep()
		changed = []source.Step{s.Active}
	case p.selected != None && p.down && p.dragged:
		s.Active = p.draggedStep()
		unchanged = p.selected
		changed = append([]source.Step{s.Active}, p.drawnSteps()[p.selected+1:]...)
	case p.selected != None:
		s.Active = p.Step(p.selected)
	}
	s.Screen, s.Border = p.render(unchanged, changed...)
	if picture.IsFill(p.tool.Op) && !p.tool.IsPolygon && !p.down && p.at.In(picture.Area) {
		s.Preview, _ = p.render(p.drawn, p.unfinishedStep())
	}
	return s
}

// unfinishedStep is the step that is being made, or as much of it as can be drawn.
func (p *Pen) unfinishedStep() source.Step {
	step := source.Step{Op: p.tool.Op, IsPolygon: p.tool.IsPolygon, Points: p.pointsSoFar()}
	switch {
	case len(step.Points) == 1 && p.tool.mostPoints() > 1:
		return source.Step{Op: gac.DrawPlot, Points: step.Points}
	case len(step.Points) == 2 && step.IsPolygon:
		return source.Step{Op: gac.DrawLine, Points: step.Points}
	}
	return step
}
