package picture

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// Paint that stays in its outline has ink above and below it. Paint that has got out has a ledge: a level edge with
// only paper beside it. But so has paint that went past the end of something, where the author adds another fill.
// So a leak is a band with a ledge on both sides, or a ledge where the fill's column goes through a narrow gap, and
// it counts only if it still shows in the finished picture.

const (
	// ledgeLength is how far paint must go beyond a gap, in pixels.
	ledgeLength = 8
	// widestGap is the most pixels between the ends of two lines that a column is taken to have slipped through.
	widestGap = 4
)

// ledge is a stretch of paint, and the paper above or below it.
type ledge struct{ paint, paper run }

// escape is a place where a fill may have got out of its outline.
type escape struct {
	x, y   int
	ledges []ledge
}

func (e escape) reason() string {
	return fmt.Sprintf("leaks through a gap in its outline near %d,%d", e.x, e.y)
}

// leakSearch looks at a fill that has just been drawn on a canvas.
type leakSearch struct {
	*canvas
	placedFill
}

// The directions from a row to the next.
const (
	down = -1
	up   = 1
)

// escapes also counts the stretches of paint that it has tried.
func (s leakSearch) escapes() (escapes []escape, tried int) {
	for _, r := range s.runs {
		if !s.sticksOut(r, down) && !s.sticksOut(r, up) {
			continue
		}
		for paint := range r.stretches {
			tried++
			if e, found := s.throughColumn(paint); found {
				escapes = append(escapes, e)
			}
			if e, found := s.sideways(paint); found {
				escapes = append(escapes, e)
			}
		}
	}
	return escapes, tried
}

// stretches yields pieces of a run that are as long as a ledge, from both ends inwards.
func (r run) stretches(yield func(run) bool) {
	const last = ledgeLength - 1
	for left, right := r.left, r.right; left+last <= right; left, right = left+ledgeLength, right-ledgeLength {
		if !yield(run{r.y, left, left + last}) || !yield(run{r.y, right - last, right}) {
			return
		}
	}
}

// sticksOut reports whether a run is longer by a ledge than the next one up or down, or has no such neighbour.
func (f placedFill) sticksOut(r run, direction int) bool {
	next, found := f.rowOf(r.y + direction)
	return !found || max(next.left-r.left, r.right-next.right) >= ledgeLength
}

// rowOf returns the fill's run on a row.
func (f placedFill) rowOf(y int) (r run, found bool) {
	if i := y - f.runs[0].y; i >= 0 && i < len(f.runs) {
		return f.runs[i], true
	}
	return run{}, false
}

// touches reports whether the fill reaches any of a run.
func (f placedFill) touches(other run) bool {
	r, found := f.rowOf(other.y)
	return found && r.left <= other.right && other.left <= r.right
}

// isPaper reports whether a run is in the picture, and has neither ink nor any of this fill.
func (s leakSearch) isPaper(r run) bool {
	return r.y >= Bottom && r.y <= Top && !s.touches(r) && s.inkIn(r) == 0
}

// ledgeAt looks up or down from some paint. BGFILL colours whole cells, so its paper must go on into the next.
func (s leakSearch) ledgeAt(paint run, direction int) (l ledge, found bool) {
	paper := paint
	for {
		if paper.y += direction; !s.isPaper(paper) {
			return ledge{}, false
		}
		if s.command.Op != gac.DrawBGFill || paper.y/CellSize != paint.y/CellSize {
			return ledge{paint, paper}, true
		}
	}
}

// sideways finds a band that has some paint as its lowest row.
func (s leakSearch) sideways(paint run) (e escape, found bool) {
	below, found := s.ledgeAt(paint, down)
	if !found {
		return e, false
	}
	top := paint
	for s.touches(run{top.y + 1, top.left, top.right}) {
		top.y++
	}
	above, found := s.ledgeAt(top, up)
	if !found {
		return e, false
	}
	// The gap is where the paper below the band ends, on the way back to the fill's column.
	x := paint.left
	_, towards := span(x, int(s.command.Args[0]))
	for x != int(s.command.Args[0]) && s.isPaper(run{paint.y - 1, x, x}) {
		x += towards
	}
	return escape{x, paint.y, []ledge{below, above}}, true
}

// throughColumn finds a ledge that faces the fill's point, at a row where its column is pinched.
func (s leakSearch) throughColumn(paint run) (e escape, found bool) {
	x, seed := int(s.command.Args[0]), int(s.command.Args[1])
	_, back := span(paint.y, seed)
	l, found := s.ledgeAt(paint, back)
	if !found || paint.y == seed {
		return e, false
	}
	// On a slope, the line ends to the left and to the right are on different rows.
	left, right := 0, Width-1
	for y := paint.y + back; y != paint.y-back*widestGap; y -= back {
		r, found := s.rowOf(y)
		if !found {
			return e, false
		}
		left, right = max(left, r.left), min(right, r.right)
	}
	return escape{x, paint.y + back, []ledge{l}}, right-left < widestGap
}

// shows reports whether the paint of an escape can be told from what is beside it, now that the picture is finished.
func (c *canvas) shows(fill gac.DrawOp, e escape) bool {
	return !slices.ContainsFunc(e.ledges, func(l ledge) bool {
		switch fill {
		case gac.DrawFill:
			// Solid ink shows against shading too.
			return c.inkIn(l.paper) > ledgeLength/2
		case gac.DrawShade:
			return c.inkIn(l.paper) > 0
		}
		middle := (l.paint.left + l.paint.right) / 2
		painted, beside := c.screen.CellAt(middle, l.paint.y), c.screen.CellAt(middle, l.paper.y)
		return c.inkIn(l.paper) > 0 || painted.Paper == beside.Paper && painted.Bright == beside.Bright
	})
}
