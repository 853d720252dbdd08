// Package nearest makes Spectrum pictures that look like the BBC Micro's.
//
// The Spectrum has two colours to a character cell and cannot clear a pixel, so commands do not carry over one for
// one. The lines are drawn as they were, with each fill as a change of paper. Then more fills are tried wherever
// the result differs from the original, and those that help are kept.
package nearest

import (
	"cmp"
	"image"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/bbcpicture"
)

const (
	// keep, as a colour, leaves each cell the one that it has.
	keep = 8
	// leastGain is what a fill must take off the error to be worth its bytes. One primary that is wrong throughout a
	// block counts 64.
	leastGain = 256
)

// imitation is the commands for one picture.
type imitation struct {
	// outline draws every line, and the plain colours. It is in pieces, so cut that what several pictures CALL gives
	// each of them the same pieces, whatever their colours.
	outline [][]gac.Command
	// touches each improve on what comes before. Any number of them may be left off the end.
	touches [][]gac.Command
}

// stroke is commands with the colours in which they are drawn.
type stroke struct {
	ink, paper uint8
	commands   []gac.Command
}

// state is a picture in progress.
type state struct {
	sketch     picture.Sketch
	errors     cellErrors
	ink, paper uint8
}

type painter struct {
	state
	target *target
}

// imitate makes the commands for a picture.
func imitate(original *bbcpicture.Picture) imitation {
	const white = 7
	p := &painter{state: state{sketch: *picture.NewSketch(), paper: white}, target: newTarget(original)}
	colour := func(index uint8) uint8 { return spectrumColour(original.Palette[index]) }

	bright := command(gac.DrawBright, 1)
	p.sketch.Do(bright)
	outline := [][]gac.Command{{bright}, p.draw(paint(colour(3), colour(0), gac.DrawBGFill, image.Pt(0, picture.Top)))}
	p.measure()
	for steps := original.Steps; len(steps) > 0; {
		first := steps[0]
		if first.Op == bbcpicture.Fill {
			outline = append(outline, p.best(leastGain, backgrounds(first, colour)...))
			steps = steps[1:]
			continue
		}
		var lines []gac.Command
		for len(steps) > 0 && steps[0].Op != bbcpicture.Fill && steps[0].Colours == first.Colours && steps[0].Picture == first.Picture {
			lines = append(lines, shapes(steps[0])...)
			steps = steps[1:]
		}
		if lines != nil {
			drawn := p.lines(lines, colour(first.Colours[0]))
			outline = append(outline, drawn[:len(drawn)-len(lines)], lines)
		}
	}
	return imitation{outline, p.touchUp()}
}

// paint returns a fill.
func paint(ink, paper uint8, op gac.DrawOp, seed image.Point) stroke {
	return stroke{ink, paper, []gac.Command{command(op, seed.X, seed.Y)}}
}

func command(op gac.DrawOp, operands ...int) gac.Command {
	c := gac.Command{Op: op}
	for i, operand := range operands {
		c.Args[i] = uint8(operand)
	}
	return c
}

// draw makes a stroke, and returns the commands that it took. It leaves the errors as they were.
func (s *state) draw(next stroke) []gac.Command {
	var commands []gac.Command
	if next.ink != s.ink {
		commands = append(commands, command(gac.DrawInk, int(next.ink)))
	}
	if next.paper != s.paper {
		commands = append(commands, command(gac.DrawPaper, int(next.paper)))
	}
	commands = append(commands, next.commands...)
	s.ink, s.paper = next.ink, next.paper
	s.sketch.Do(commands...)
	return commands
}

func (p *painter) measure() {
	for row := range p.errors {
		for column := range p.errors[row] {
			p.errors[row][column] = int32(p.target.cellError(&p.sketch.Screen, column, row))
		}
	}
}

// best makes whichever stroke gains most, if that is more than least. A change of colour counts against it.
func (p *painter) best(least int, strokes ...stroke) (commands []gac.Command) {
	const perCommand = leastGain / 4
	before := p.state
	for _, s := range strokes {
		trial := before
		drawn := trial.draw(s)
		gain := p.target.update(&trial.errors, &before.sketch.Screen, &trial.sketch.Screen) - perCommand*(len(drawn)-len(s.commands))
		if gain > least {
			p.state, commands, least = trial, drawn, gain
		}
	}
	return commands
}

// lines draws shapes even if they gain nothing, since a later fill may need them for an edge.
func (p *painter) lines(shapes []gac.Command, pen uint8) []gac.Command {
	const anyLoss = -1 << 30
	return p.best(anyLoss, stroke{pen, keep, shapes}, stroke{keep, keep, shapes})
}

// place returns the Spectrum's point for one of the BBC's. The right half moves over by one, to reach the edge.
func place(p image.Point) image.Point {
	return image.Pt(2*p.X+p.X/(bbcpicture.Size/2), p.Y+picture.Bottom)
}

func inside(p image.Point) bool { return p.In(image.Rect(0, 0, bbcpicture.Size, bbcpicture.Size)) }

// shapes returns the commands for the lines of a step, cut to the picture.
func shapes(step bbcpicture.Step) []gac.Command {
	segments := step.Segments()
	whole := !slices.ContainsFunc(segments, func(s bbcpicture.Segment) bool { return !inside(s.From) || !inside(s.To) })
	a, b := image.Pt(int(step.X1), int(step.Y1)), image.Pt(int(step.X2), int(step.Y2))
	between := func(op gac.DrawOp, from, to image.Point) gac.Command {
		from, to = place(from), place(to)
		return command(op, from.X, from.Y, to.X, to.Y)
	}
	switch {
	case step.Op == bbcpicture.Rectangle && whole:
		return []gac.Command{between(gac.DrawRect, a, b)}
	case step.Op == bbcpicture.Ellipse && inside(a) && inside(b):
		// What lies outside is squashed onto the edge, which shows little and saves many lines.
		return []gac.Command{between(gac.DrawEllipse, a, b)}
	}
	var commands []gac.Command
	for _, segment := range segments {
		switch points := slices.Collect(segment.Points()); len(points) {
		case 0:
		case 1:
			commands = append(commands, command(gac.DrawPlot, place(points[0]).X, place(points[0]).Y))
		default:
			commands = append(commands, between(gac.DrawLine, points[0], points[len(points)-1]))
		}
	}
	return commands
}

// backgrounds returns the ways to make a fill that set no pixel, and so hinder no later one.
func backgrounds(step bbcpicture.Step, colour func(uint8) uint8) []stroke {
	seed := image.Pt(int(step.X1), int(step.Y1))
	if !inside(seed) {
		return nil
	}
	var strokes []stroke
	for _, index := range slices.Compact(step.Colours[:]) {
		strokes = append(strokes, paint(keep, colour(index), gac.DrawBGFill, place(seed)))
	}
	return strokes
}

// touchUp tries a fill in each cell that is wrong enough, the worst first.
func (p *painter) touchUp() (touches [][]gac.Command) {
	var cells []image.Point
	for row := range cellRows {
		for column := range cellColumns {
			cells = append(cells, image.Pt(column, row))
		}
	}
	slices.SortStableFunc(cells, func(a, b image.Point) int { return cmp.Compare(p.errors[b.Y][b.X], p.errors[a.Y][a.X]) })
	for _, cell := range cells {
		if p.errors[cell.Y][cell.X] < leastGain/2 {
			continue
		}
		if touch := p.best(leastGain, p.fillsIn(cell)...); touch != nil {
			touches = append(touches, touch)
		}
	}
	return touches
}

// fillsIn returns the ways to give the worst block of a cell its colours.
func (p *painter) fillsIn(cell image.Point) []stroke {
	screen := &p.sketch.Screen
	var seed image.Point
	worst := 0
	for row := cell.Y * cellSize; row < (cell.Y+1)*cellSize; row += blockHeight {
		pixels, _ := screen.Row(row)
		for x := cell.X*cellSize + 1; x < (cell.X+1)*cellSize; x += blockWidth {
			isClear := pixels[cell.X]&(0x80>>(x%cellSize)) == 0
			if wrong := p.target.blockError(screen, x, row); isClear && wrong > worst {
				seed, worst = image.Pt(x, row), wrong
			}
		}
	}
	if worst == 0 {
		return nil
	}
	at := image.Pt(seed.X, picture.Top-seed.Y)
	first, second := p.target.colours[seed.Y][seed.X/2], p.target.colours[seed.Y][seed.X/2+1]
	if first == second {
		return []stroke{paint(keep, first, gac.DrawBGFill, at), paint(first, keep, gac.DrawFill, at)}
	}
	return []stroke{paint(first, second, gac.DrawShade, at), paint(second, first, gac.DrawShade, at)}
}
