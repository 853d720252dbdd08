package tracer

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
)

// slab is what one fill can paint: a stretch of a column, and a run through it on each row.
// It needs a wall of lines wherever a run does not end at ink or the edge, and a point to stop the column at each end.
// The walls need not join, and its top and bottom need no lines at all.
type slab struct {
	x, top int
	ends   [][2]int // the leftmost and rightmost pixel of each row
}

// zone returns the slab's pixels, and those close by.
func (s slab) zone() *bitmap {
	const margin = 2
	zone := new(bitmap)
	for i, ends := range s.ends {
		for y := max(s.top+i-1, 0); y <= min(s.top+i+1, height-1); y++ {
			zone.setRun(y, max(ends[0]-margin, 0), min(ends[1]+margin, width-1), ^uint64(0))
		}
	}
	return zone
}

const (
	pointSize = 3
	lineSize  = 5
)

// stops reports whether a fill's column ends by itself at a pixel.
func (p *painter) stops(x, y int) bool { return !inside(x, y) || p.sheet.pixels.at(x, y) }

// bestSlab finds the slab that gains most, walls aside.
func (p *painter) bestSlab(a *area) (slab, bool) {
	stopper := int32(pointSize * p.price)
	best := stopper
	var bestX, bestTop, bestBottom int
	var sums [width]int32
	var tops [width]int
	for y := range height {
		for x, gain := range &a.across[y] {
			if gain < 0 {
				continue
			}
			if y == 0 || a.across[y-1][x] < 0 {
				sums[x], tops[x] = -stopper, y
				if p.stops(x, y-1) {
					sums[x] = 0
				}
			} else if sums[x] == -stopper {
				tops[x] = y
			}
			sums[x] += gain
			if sum := sums[x]; sum > best && (sum-stopper > best || p.stops(x, y+1)) {
				best, bestX, bestTop, bestBottom = sum, x, tops[x], y
				if !p.stops(x, y+1) {
					best -= stopper
				}
			}
		}
	}
	p.effort += cells
	if best == stopper {
		return slab{}, false
	}
	s := slab{x: bestX, top: bestTop}
	for y := bestTop; y <= bestBottom; y++ {
		s.ends = append(s.ends, [2]int{a.bestEnd(bestX, y, -1), a.bestEnd(bestX, y, 1)})
	}
	return s, true
}

func (a *area) bestEnd(x, y, step int) int {
	end := x
	var sum int32
	for x += step; inside(x, y) && a.across[y][x] >= 0; x += step {
		if sum += a.gains[y][x]; sum > 0 {
			end, sum = x, 0
		}
	}
	return end
}

// offerFor returns the best way to draw a slab: within walls, or as a rectangle or an ellipse.
func (p *painter) offerFor(a *area, s slab) offer {
	if a.op != gac.DrawBGFill {
		p.zone = s.zone()
		defer func() { p.zone = nil }()
	}
	shapes := slices.Concat(p.wall(a, s, 0), p.wall(a, s, 1))
	bottom := s.top + len(s.ends) - 1
	for _, end := range [2][2]int{{s.top, s.top - 1}, {bottom, bottom + 1}} {
		last, beyond := end[0], end[1]
		if p.stops(s.x, beyond) {
			continue
		}
		// A point gives its cell the colours too, so it stays in the slab's own cells.
		if a.op == gac.DrawBGFill && last>>3 != beyond>>3 && len(s.ends) > 2 {
			beyond = last
		}
		shapes = append(shapes, shape{gac.DrawPlot, [4]int{s.x, beyond}})
	}
	middle := (s.top + bottom) / 2
	best := p.adjusted(p.appraise(append(shapes, shape{a.op, [4]int{s.x, middle}})...))
	if len(shapes) < 2 {
		return best
	}
	left, right := s.x, s.x
	for _, ends := range s.ends {
		left, right = min(left, ends[0]), max(right, ends[1])
	}
	centre := (left + right) / 2
	for _, outline := range []shape{
		{gac.DrawRect, [4]int{left, s.top, right, bottom}},
		{gac.DrawEllipse, [4]int{centre, middle, right, bottom}},
	} {
		if o := p.appraise(outline, shape{a.op, [4]int{centre, middle}}); o.profit > best.profit*2/3-lineSize*p.price {
			if o = p.adjusted(o); o.profit > best.profit {
				best = o
			}
		}
	}
	return best
}

// adjusted moves the points of an offer's outlines for as long as that helps.
func (p *painter) adjusted(o offer) offer {
	const rounds = 3
	if o.profit < -2*lineSize*p.price {
		return o
	}
	for i := range o.shapes {
		for round := 0; round < rounds && !picture.IsFill(o.shapes[i].op); round++ {
			before := o.shapes[i]
			best := before
			for moved := range before.nudges {
				o.shapes[i] = moved
				if next := p.appraise(o.shapes...); next.profit > o.profit {
					o, best = next, moved
				}
			}
			o.shapes[i] = best
			if best == before {
				break
			}
		}
	}
	return o
}

// wallRow is one row of one side of a slab. Its distances are from the column.
type wallRow struct {
	wanted, open int
	// losses sums the gains and losses alike of the pixels out to each distance.
	losses []int32
}

// loss returns what is lost if the run ends at a distance.
func (r *wallRow) loss(distance int) int {
	d := int(r.losses[min(distance, r.open)] - r.losses[min(r.wanted, r.open)])
	return max(d, -d)
}

// wall chooses the lines for the left side of a slab (0) or the right (1), by dynamic programming down its rows.
func (p *painter) wall(a *area, s slab, side int) (shapes []shape) {
	const leakWeight = 2 // A streak catches the eye, and gets in the way of later fills.
	step := 2*side - 1
	lines := make([]wallRow, len(s.ends))
	for i, ends := range s.ends {
		r := wallRow{wanted: max((ends[side]-s.x)*step, 1), losses: make([]int32, 1, 32)}
		for x, y := s.x+step, s.top+i; !p.stops(x, y); x += step {
			r.losses = append(r.losses, r.losses[r.open]+max(a.gains[y][x], -a.gains[y][x]))
			r.open++
		}
		lines[i] = r
	}
	// least[n] is the cost of the first n rows, and the line that ends with them starts at row from[n], or -1 for none.
	least := make([]int, len(lines)+1)
	from := make([]int, len(lines)+1)
	for last := range lines {
		least[last+1], from[last+1] = least[last]+leakWeight*lines[last].loss(width), -1
		for first := last; first >= 0 && least[last+1] > least[last]; first-- {
			size := lineSize
			if first == last {
				size = pointSize
			}
			loss := lineLoss(lines[first : last+1])
			if cost := least[first] + size*p.price + loss; cost < least[last+1] {
				least[last+1], from[last+1] = cost, first
			}
			if loss > 8*lineSize*p.price {
				break
			}
			p.effort++
		}
	}
	for n := len(lines); n > 0; n-- {
		first := from[n]
		if first < 0 {
			continue
		}
		xOf := func(row int) int { return min(max(s.x+step*lines[row].wanted, 0), width-1) }
		line := shape{gac.DrawLine, [4]int{xOf(first), s.top + first, xOf(n - 1), s.top + n - 1}}
		if first == n-1 {
			line = shape{gac.DrawPlot, [4]int{xOf(first), s.top + first}}
		}
		shapes = append(shapes, line)
		n = first + 1
	}
	slices.Reverse(shapes)
	return shapes
}

// lineLoss estimates what is lost by a straight wall from the first of some rows to the last.
func lineLoss(lines []wallRow) (loss int) {
	span := len(lines) - 1
	stride := 1 + span/16
	for i := 1; i < span; i += stride {
		distance := (lines[0].wanted*(span-i) + lines[span].wanted*i + span/2) / span
		loss += stride * lines[i].loss(distance)
	}
	return loss
}
