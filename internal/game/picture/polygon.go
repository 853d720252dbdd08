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

// Polygon returns the LINEs of a closed outline, and the fills of one kind that paint its inside.
// Where the outline crosses itself, the inside is by the even-odd rule.
//
// The fills are placed to get round the ink that is on the screen under, which is left as it is. Nil is blank paper.
func Polygon(under *Screen, corners []image.Point, fill gac.DrawOp) ([]gac.Command, error) {
	if len(corners) < 3 || len(corners) > gac.MaxCommands {
		return nil, fmt.Errorf("a polygon has 3 to %d corners, and this has %d", gac.MaxCommands, len(corners))
	}
	for _, p := range corners {
		if !p.In(image.Rect(0, Bottom, Width, Top+1)) {
			return nil, fmt.Errorf("the corner %d,%d is outside the picture, where y is from %d to %d", p.X, p.Y, Bottom, Top)
		}
	}
	s := shape{canvas: canvas{screen: new(Screen)}, fill: fill}
	if under != nil {
		*s.screen = *under
	}
	for i, from := range corners {
		if to := corners[(i+1)%len(corners)]; to != from || i == 0 {
			s.add(gac.DrawLine, from.X, from.Y, to.X, to.Y)
		}
	}
	for y := Bottom; y <= Top; y++ {
		crossings := crossingsOf(corners, y)
		for i := 0; i < len(crossings); i += 2 {
			s.findRuns(y, crossings[i]+1, crossings[i+1])
		}
	}
	s.fillRuns()
	if len(s.commands) > gac.MaxCommands {
		return nil, fmt.Errorf("this polygon needs more than the %d commands that a picture may have", gac.MaxCommands)
	}
	return s.commands, nil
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

// run is the clear pixels of one row from left to right, both included.
type run struct{ y, left, right int }

func (r run) holds(x int) bool { return r.left <= x && x <= r.right }

// shape is a polygon that is being drawn.
type shape struct {
	canvas
	fill     gac.DrawOp
	commands []gac.Command
	runs     [Top + 2][]run // by y: those inside that are still to be painted
}

func (s *shape) add(op gac.DrawOp, args ...int) {
	command := gac.Command{Op: op}
	for i, arg := range args {
		command.Args[i] = uint8(arg)
	}
	s.commands = append(s.commands, command)
	s.do(command)
}

// findRuns notes the clear runs between two edges.
func (s *shape) findRuns(y, left, right int) {
	var runs []run
	for x := left; x <= right; x++ {
		switch {
		case s.inked(x, y):
		case len(runs) > 0 && runs[len(runs)-1].right == x-1:
			runs[len(runs)-1].right = x
		default:
			runs = append(runs, run{y, x, x})
		}
	}
	// Shading cuts a row into more pieces than fills could deal with.
	const mostPieces = 8
	specks := len(slices.DeleteFunc(slices.Clone(runs), func(r run) bool { return r.left < r.right }))
	if s.fill == gac.DrawFill && specks > mostPieces {
		s.add(gac.DrawLine, runs[0].left, y, runs[len(runs)-1].right, y)
		return
	}
	s.runs[y] = append(s.runs[y], runs...)
}

// fillRuns works upwards. It fills the lowest run that is left from the column that goes on through the most others,
// which for a convex shape gives the fewest fills.
func (s *shape) fillRuns() {
	for y := Bottom; y <= Top; y++ {
		for len(s.runs[y]) > 0 && len(s.commands) <= gac.MaxCommands {
			r := s.runs[y][0]
			if s.fill == gac.DrawShade && r.left == r.right && (r.left+y)%2 == 1 {
				s.runs[y] = s.runs[y][1:] // The chequer leaves this pixel clear.
				continue
			}
			x := r.left
			most := 0
			for column := r.left; column <= r.right; column++ {
				if reach := s.reach(column, y); reach > most {
					x, most = column, reach
				}
			}
			for row := y; row <= Top && !s.inked(x, row); row++ {
				s.runs[row] = slices.DeleteFunc(s.runs[row], func(r run) bool { return r.holds(x) })
			}
			s.add(s.fill, x, y)
		}
	}
}

// reach counts the unpainted runs that a column goes through, from a row upwards.
func (s *shape) reach(x, y int) (rows int) {
	for slices.ContainsFunc(s.runs[y+rows], func(r run) bool { return r.holds(x) }) {
		rows++
	}
	return rows
}
