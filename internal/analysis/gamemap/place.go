package gamemap

import (
	"image"
	"math"
	"slices"
)

// Limits on the work of polishing one layout. A full-size game uses a small part of each.
const (
	placingWork = 12_000_000
	routingWork = 1_000_000
)

// place gives each room a cell of its own, with the top left at 0,0.
func (m *Map) place(links []*link) []image.Point {
	work := budget(placingWork)
	b := packer{cells: make([]image.Point, len(m.Rooms)), placed: make([]bool, len(m.Rooms)), taken: map[image.Point]bool{}, work: &work}
	b.touching = make([][]*link, len(m.Rooms))
	for _, l := range links {
		if !l.dangles() {
			for _, e := range l.ends {
				b.touching[e.room] = append(b.touching[e.room], l)
			}
		}
	}
	blocks, blockOf := m.arrangeBlocks(links, &work)
	seeds := slices.Clone(blocks)
	slices.SortStableFunc(seeds, func(a, b *block) int { return len(b.rooms) - len(a.rooms) })
	for _, seed := range seeds {
		for queue := []*block{seed}; len(queue) > 0; queue = queue[1:] {
			next := queue[0]
			if b.placed[next.rooms[0]] {
				continue
			}
			var neighbours []*block
			for _, l := range b.add(next) {
				neighbours = append(neighbours, blockOf[l.ends[0].room], blockOf[l.ends[1].room])
			}
			// A small block has little choice of where to go, and so goes before a large one takes the space.
			slices.SortStableFunc(neighbours, func(a, b *block) int { return len(a.rooms) - len(b.rooms) })
			queue = append(queue, neighbours...)
		}
	}
	for room := range b.cells {
		b.cells[room] = b.cells[room].Sub(b.bounds.Min)
	}
	return b.cells
}

// arrangeBlocks lets go of alignments between regions, the longest first, while they pull the map out of shape.
func (m *Map) arrangeBlocks(links []*link, work *budget) (blocks, blockOf []*block) {
	const longestBetweenRegions = 2
	alignments := compassTies(len(m.Rooms), links)
	for {
		blocks, blockOf = makeBlocks(len(m.Rooms), alignments, work)
		var worst *link
		longest := longestBetweenRegions
		for _, b := range blocks {
			for _, t := range b.alignments {
				length := distance(b.cell(t.b).Sub(b.cell(t.a)))
				if length > longest && m.Rooms[b.rooms[t.a]].Region != m.Rooms[b.rooms[t.b]].Region {
					worst, longest = t.link, length
				}
			}
		}
		if worst == nil || *work < placingWork*3/4 {
			return blocks, blockOf
		}
		work.spend(100 * len(m.Rooms))
		alignments = slices.DeleteFunc(alignments, func(t alignment) bool { return t.link == worst })
	}
}

// makeBlocks arranges each group of rooms that alignments join.
func makeBlocks(rooms int, alignments []alignment, work *budget) (blocks, blockOf []*block) {
	groups := newSets(rooms)
	for _, t := range alignments {
		groups.join(t.a, t.b)
	}
	blockOf = make([]*block, rooms)
	within := make([]int, rooms)
	for _, group := range groups.groups() {
		blocks = append(blocks, &block{rooms: group, work: work})
		for i, room := range group {
			blockOf[room] = blocks[len(blocks)-1]
			within[room] = i
		}
	}
	tiesOf := map[*block][]alignment{}
	for _, t := range alignments {
		b := blockOf[t.a]
		t.a, t.b = within[t.a], within[t.b]
		tiesOf[b] = append(tiesOf[b], t)
	}
	for _, b := range blocks {
		b.arrange(tiesOf[b])
	}
	return blocks, blockOf
}

// compassTies picks the links that say where rooms lie. Each side of a room can hold only one.
func compassTies(rooms int, links []*link) (alignments []alignment) {
	used := make([][NorthWest + 1]bool, rooms)
	for _, l := range links {
		if l.dangles() || l.rank() == rankNoCompass {
			continue
		}
		a, b := l.ends[0].room, l.ends[1].room
		there, back := l.ends[0].direction(), l.ends[1].direction()
		if !back.IsCompass() {
			back = there.Opposite()
		}
		if step := unit(there.step().Sub(back.step())); there != back && !used[a][there] && !used[b][back] {
			used[a][there] = true
			used[b][back] = true
			alignments = append(alignments, alignment{a, b, step, l})
		}
	}
	return alignments
}

func unit(p image.Point) image.Point { return image.Pt(min(max(p.X, -1), 1), min(max(p.Y, -1), 1)) }

// packer fits blocks together.
type packer struct {
	cells    []image.Point
	placed   []bool
	touching [][]*link
	taken    map[image.Point]bool // by a room, or by a link within a block
	bounds   image.Rectangle
	nextFree image.Point // where the next block goes that nothing leads to
	work     *budget
}

// preference is where a link to a placed room would have a block's corner go.
type preference struct {
	corner image.Point
	weight int
}

// add places a block, and returns the links from it to rooms not yet placed.
func (b *packer) add(bl *block) (onward []*link) {
	cells := bl.cells()
	var preferences []preference
	for i, room := range bl.rooms {
		for _, l := range b.touching[room] {
			other := l.ends[0].room
			offset := l.preferredOffset()
			if other == room {
				other = l.ends[1].room
				offset = offset.Mul(-1)
			}
			if b.placed[other] {
				preferences = append(preferences, preference{b.cells[other].Add(offset).Sub(cells[i]), l.weight()})
			} else {
				onward = append(onward, l)
			}
		}
	}
	shape := footprint(bl, cells)
	corner, ok := b.nearest(shape, preferences)
	if !ok {
		corner = b.shelve(shape)
	}
	for i, room := range bl.rooms {
		b.cells[room] = cells[i].Add(corner)
		b.placed[room] = true
	}
	for _, cell := range shape {
		b.taken[cell.Add(corner)] = true
	}
	b.bounds = b.bounds.Union(extent(shape).Add(corner))
	return onward
}

// preferredOffset is where the second room would best lie from the first.
func (l *link) preferredOffset() image.Point {
	d := l.ends[0].direction()
	if d == NoDirection {
		d = l.ends[1].direction().Opposite()
	}
	switch d {
	case Up:
		return North.step()
	case Down:
		return South.step()
	}
	return d.step()
}

func (l *link) weight() int {
	switch {
	case !l.oneWay():
		return 5
	case !l.conditional():
		return 3
	}
	return 2
}

// footprint returns the cells of a block's rooms and of the straight links between them.
func footprint(bl *block, cells []image.Point) []image.Point {
	shape := slices.Clone(cells)
	for _, t := range bl.alignments {
		if offset := cells[t.b].Sub(cells[t.a]); inLine(offset, t.step) && distance(offset) <= longestStraight {
			for n := 1; n < distance(offset); n++ {
				shape = append(shape, cells[t.a].Add(t.step.Mul(n)))
			}
		}
	}
	return shape
}

func extent(cells []image.Point) (r image.Rectangle) {
	for _, cell := range cells {
		r = r.Union(image.Rectangle{cell, cell.Add(image.Pt(1, 1))})
	}
	return r
}

// nearest finds the free place for a shape that best meets the preferences and keeps the map compact.
func (b *packer) nearest(shape []image.Point, preferences []preference) (best image.Point, found bool) {
	if len(preferences) == 0 {
		return best, false
	}
	const reach = 12
	centre := slices.MaxFunc(preferences, func(a, b preference) int { return a.weight - b.weight }).corner
	size := extent(shape)
	bestCost := math.MaxInt
	for y := -reach; y <= reach && b.work.left(); y++ {
		for x := -reach; x <= reach; x++ {
			corner := centre.Add(image.Pt(x, y))
			grown := b.bounds.Union(size.Add(corner))
			cost := grown.Dx() - b.bounds.Dx() + grown.Dy() - b.bounds.Dy()
			for _, w := range preferences {
				miss := corner.Sub(w.corner)
				// A link that is long anyway is drawn as two labels, and may as well be longer.
				steps := max(miss.X, -miss.X) + max(miss.Y, -miss.Y)
				cost += w.weight*min(steps, longestRouted) + steps/2
			}
			b.work.spend(len(preferences))
			if cost < bestCost && b.fits(shape, corner) {
				cost += b.crowding(shape, corner)
				if cost < bestCost {
					best = corner
					bestCost = cost
					found = true
				}
			}
		}
	}
	return best, found
}

func (b *packer) fits(shape []image.Point, corner image.Point) bool {
	return !slices.ContainsFunc(shape, func(cell image.Point) bool {
		b.work.spend(4)
		return b.taken[cell.Add(corner)]
	})
}

// crowding counts where a shape would touch what is there, since blocks that interlock are hard to tell apart.
func (b *packer) crowding(shape []image.Point, corner image.Point) (contacts int) {
	b.work.spend(16 * len(shape))
	for _, cell := range shape {
		for _, d := range []Direction{North, East, South, West} {
			if b.taken[cell.Add(corner).Add(d.step())] {
				contacts++
			}
		}
	}
	return contacts
}

// shelve puts a shape in rows under the map.
func (b *packer) shelve(shape []image.Point) image.Point {
	if len(b.taken) == 0 {
		return image.Point{}
	}
	size := extent(shape)
	width := max(b.bounds.Dx(), int(math.Sqrt(float64(len(b.cells))))+1)
	if b.nextFree == (image.Point{}) || b.nextFree.X+size.Dx() > b.bounds.Min.X+width || !b.fits(shape, b.nextFree) {
		b.nextFree = image.Pt(b.bounds.Min.X, b.bounds.Max.Y)
	}
	corner := b.nextFree
	b.nextFree.X += size.Dx()
	return corner
}
