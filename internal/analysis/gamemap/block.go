package gamemap

import (
	"image"
	"slices"
)

// block is a group of rooms that compass exits hold in place relative to each other.
type block struct {
	rooms      []int // in the whole map; alignments and axes count rooms within the block
	alignments []alignment
	x, y       axis
	work       *budget
}

// alignment wants room b to lie in some direction from room a, at any distance.
type alignment struct {
	a, b int
	step image.Point
	link *link
}

// What an overlap in a layout costs, against 1 for each cell that a link spans.
const (
	costSharedCell = 40
	costOverRoom   = 12
	costCrossing   = 4
	// maxStretch is the most that a link other than a plain two-way one may lengthen the map, to be drawn straight.
	maxStretch = 4
)

func (b *block) cell(room int) image.Point { return image.Pt(b.x.at[room], b.y.at[room]) }

type blockMark struct{ x, y axisMark }

func (b *block) mark() blockMark { return blockMark{b.x.mark(), b.y.mark()} }

func (b *block) restore(m blockMark) {
	b.x.restore(m.x)
	b.y.restore(m.y)
}

func (b *block) tighten() (length int) {
	b.x.tighten()
	b.y.tighten()
	return b.x.length() + b.y.length()
}

// arrange honours each alignment in turn, unless it contradicts those before it, and then moves rooms out of each other's way.
func (b *block) arrange(alignments []alignment) {
	b.x = newAxis(len(b.rooms), b.work)
	b.y = newAxis(len(b.rooms), b.work)
	joined := newSets(len(b.rooms))
	for _, t := range alignments {
		if closesLoop := !joined.join(t.a, t.b); !closesLoop {
			b.align(t)
		} else if !b.work.left() || !b.tryAlign(t) {
			continue
		}
		b.alignments = append(b.alignments, t)
	}
	b.tighten()
	b.removeOverlaps()
}

func (b *block) align(t alignment) bool {
	return b.x.order(t.a, t.b, t.step.X, 1) && b.y.order(t.a, t.b, t.step.Y, 1)
}

func (b *block) tryAlign(t alignment) bool {
	optional := t.link.rank() >= rankOneWay
	length := 0
	if optional {
		length = b.tighten()
	}
	before := b.mark()
	if b.align(t) && !b.forcesSharedCell() && (!optional || b.tighten() <= length+maxStretch) {
		return true
	}
	b.restore(before)
	return false
}

func (b *block) forcesSharedCell() bool {
	columns := b.x.level()
	rows := b.y.level()
	cells := make([]int, len(b.rooms))
	for room := range cells {
		cells[room] = columns[room]*len(cells) + rows[room]
	}
	b.work.spend(4 * len(cells))
	slices.Sort(cells)
	return len(slices.Compact(cells)) < len(b.rooms)
}

// overlap is two things in one place. Each is a room, given twice, or the ends of a link.
type overlap struct {
	first, second [2]int
	cost          int
}

// overlaps lists the things that share a place, on a grid of half cells so that crossing diagonals meet.
func (b *block) overlaps() (found []overlap, cost int) {
	taken := make(map[image.Point][2]int, 4*len(b.rooms))
	put := func(at image.Point, thing [2]int) {
		other, clash := taken[at]
		if !clash {
			taken[at] = thing
			return
		}
		f := overlap{other, thing, costCrossing}
		if thing[0] == thing[1] {
			f.cost = costSharedCell
		} else if other[0] == other[1] {
			f.cost = costOverRoom
		}
		found = append(found, f)
		cost += f.cost
	}
	for room := range b.rooms {
		put(b.cell(room).Mul(2), [2]int{room, room})
	}
	for _, t := range b.alignments {
		from, to := b.cell(t.a).Mul(2), b.cell(t.b).Mul(2)
		if !inLine(to.Sub(from), t.step) {
			cost++
			continue
		}
		for at := from.Add(t.step); at != to; at = at.Add(t.step) {
			put(at, [2]int{t.a, t.b})
		}
	}
	b.work.spend(6 * len(taken))
	return found, cost
}

// inLine reports whether repeating a step covers an offset.
func inLine(offset, step image.Point) bool {
	return offset != image.Point{} && offset == step.Mul(distance(offset))
}

// distance counts king's moves.
func distance(offset image.Point) int { return max(offset.X, -offset.X, offset.Y, -offset.Y) }

// removeOverlaps mends overlaps one at a time, the worst first, by the rule that leaves the best layout.
func (b *block) removeOverlaps() {
	tried := map[overlap]bool{}
	overlaps, cost := b.overlaps()
	for b.work.left() {
		overlaps = slices.DeleteFunc(overlaps, func(f overlap) bool { return tried[f] })
		if len(overlaps) == 0 {
			return
		}
		worst := slices.MaxFunc(overlaps, func(f, g overlap) int { return f.cost - g.cost })
		tried[worst] = true
		if b.separate(worst, cost+b.x.length()+b.y.length()) {
			overlaps, cost = b.overlaps()
		}
	}
}

// separate tries putting the second thing wholly to each side of the first, and keeps the best, if it is any use.
func (b *block) separate(f overlap, present int) bool {
	apart := func(side Direction) bool {
		step := side.step()
		line := &b.x
		if step.X == 0 {
			line = &b.y
		}
		for _, one := range f.first {
			for _, other := range f.second {
				if one == other || !line.order(one, other, step.X+step.Y, 0) {
					return false
				}
			}
		}
		line.tighten()
		return true
	}
	before := b.mark()
	best, bestCost := NoDirection, present
	for _, side := range []Direction{East, South, West, North} {
		if apart(side) {
			_, cost := b.overlaps()
			cost += b.x.length() + b.y.length()
			if cost < bestCost || best == NoDirection && f.cost == costSharedCell {
				best, bestCost = side, cost
			}
		}
		b.restore(before)
	}
	return best != NoDirection && apart(best)
}

// cells returns where each room lies. Rooms that still share a cell, for want of time, go in rows underneath.
func (b *block) cells() []image.Point {
	cells := make([]image.Point, len(b.rooms))
	corner := image.Pt(slices.Min(b.x.at), slices.Min(b.y.at))
	width := max(slices.Max(b.x.at)-corner.X+1, 16)
	below := slices.Max(b.y.at) - corner.Y + 1
	taken := map[image.Point]bool{}
	spilt := 0
	for room := range cells {
		cells[room] = b.cell(room).Sub(corner)
		if taken[cells[room]] {
			cells[room] = image.Pt(spilt%width, below+spilt/width)
			spilt++
		}
		taken[cells[room]] = true
	}
	return cells
}
