package picture

import (
	"fmt"
	"image"
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// IsFill reports FILL, SHADE and BGFILL.
func IsFill(op gac.DrawOp) bool {
	return op == gac.DrawFill || op == gac.DrawShade || op == gac.DrawBGFill
}

// Polygon returns the LINEs of a closed outline, and then fills of one kind that paint its inside, with
// further LINEs where those take fewer bytes. Where the outline crosses itself, the inside is by the even-odd rule.
//
// The fills are placed to get round the ink that is on the screen under, which is left as it is. Nil is blank paper.
func Polygon(under *Screen, corners []image.Point, fill gac.DrawOp) ([]gac.Command, error) {
	if len(corners) < 3 || len(corners) > gac.MaxCommands {
		return nil, fmt.Errorf("a polygon has 3 to %d corners, and this has %d", gac.MaxCommands, len(corners))
	}
	for _, p := range corners {
		if !p.In(Area) {
			return nil, fmt.Errorf("the corner %d,%d is outside the picture, where y is from %d to %d", p.X, p.Y, Bottom, Top)
		}
	}
	s := shape{canvas: canvas{screen: new(Screen)}, fill: fill}
	if under != nil {
		*s.screen = *under
	}
	s.drawEdges(corners)
	for y := Bottom; y <= Top; y++ {
		for between := range slices.Chunk(crossingsOf(corners, y), 2) {
			s.addInside(run{y, between[0] + 1, between[1]})
		}
	}
	if fill == gac.DrawBGFill {
		s.keepOneRowOfEachCell()
	}
	commands := slices.Concat(s.commands, s.cheapestPainting().commands())
	if len(commands) > gac.MaxCommands {
		return nil, fmt.Errorf("this polygon needs more than the %d commands that a picture may have", gac.MaxCommands)
	}
	return commands, nil
}

// crossingsOf returns, from the left, each x at which the outline crosses a row, rounded down.
func crossingsOf(corners []image.Point, y int) (xs []int) {
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		if a.Y > b.Y {
			a, b = b, a
		}
		if height := b.Y - a.Y; a.Y <= y && y < b.Y {
			xs = append(xs, (a.X*(b.Y-y)+b.X*(y-a.Y))/height)
		}
	}
	slices.Sort(xs)
	return xs
}

// shape is a polygon that is being drawn.
type shape struct {
	canvas
	fill gac.DrawOp
	// commands are those that have been drawn on the canvas.
	commands []gac.Command
	// edges has the pixels of the outline.
	edges pixelSet
	// own has every pixel of the finished polygon, and so those that a further line may set.
	own pixelSet
	// unpainted has the pixels inside that are still clear, and that a fill or a line must reach.
	unpainted pixelSet
}

func (s *shape) draw(l segment) {
	s.commands = append(s.commands, l.command())
	s.do(l.command())
}

func (s *shape) drawEdges(corners []image.Point) {
	for i, from := range corners {
		if to := corners[(i+1)%len(corners)]; to != from || i == 0 {
			edge := segment{from, to}
			edge.each(s.edges.add)
			s.draw(edge)
		}
	}
	s.own = s.edges
}

// addInside takes the part of a row that lies between two edges.
func (s *shape) addInside(r run) {
	specks := 0
	for x := r.left; x <= r.right; x++ {
		if s.fill == gac.DrawShade && (x+r.y)%2 == 1 {
			continue
		}
		s.own.add(x, r.y)
		if s.inked(x, r.y) {
			continue
		}
		s.unpainted.add(x, r.y)
		if r.left < x && x < r.right && s.inked(x-1, r.y) && s.inked(x+1, r.y) {
			specks++
		}
	}
	// Earlier shading cuts a row into more pieces than fills could deal with.
	const mostSpecks = 8
	if s.fill == gac.DrawFill && specks > mostSpecks {
		s.draw(segment{image.Pt(r.left, r.y), image.Pt(r.right, r.y)})
		s.unpainted.removeRun(r)
	}
}

// keepOneRowOfEachCell leaves less for BGFILL to do. The edges have coloured the cells that they cross, and any other
// cell is coloured by a fill that reaches one of its rows. Fills are placed upwards, so the top row is the last chance.
func (s *shape) keepOneRowOfEachCell() {
	for bottom := 0; bottom < Height; bottom += CellSize {
		for column := range rowBytes {
			settled := slices.ContainsFunc(s.edges[bottom:][:CellSize], func(r pixelRow) bool { return r[column] != 0 })
			for row := bottom + CellSize - 1; row >= bottom; row-- {
				if settled {
					s.unpainted[row][column] = 0
				}
				settled = settled || s.unpainted[row][column] != 0
			}
		}
	}
}

// placedFill is a fill, and the runs that it paints from the lowest upwards.
type placedFill struct {
	command gac.Command
	runs    []run
}

// fillsFor places fills that reach some pixels. It works upwards, and fills the lowest run that is left from the column
// that goes highest. For a convex shape on blank paper, no fewer fills would do.
func (s *shape) fillsFor(pixels pixelSet) (fills []placedFill) {
	screen := *s.screen
	c := canvas{screen: &screen}
	for y := Bottom; y <= Top && len(fills) <= gac.MaxCommands; {
		x, found := pixels.row(y).first()
		if !found {
			y++
			continue
		}
		x = c.tallestColumn(c.runAt(x, y))
		f := placedFill{gac.Command{Op: s.fill, Args: [4]uint8{uint8(x), uint8(y)}}, c.runsThrough(x, y)}
		for _, r := range f.runs {
			if s.fill == gac.DrawBGFill {
				pixels.removeCells(r)
			} else {
				pixels.removeRun(r)
			}
		}
		c.do(f.command)
		fills = append(fills, f)
	}
	return fills
}
