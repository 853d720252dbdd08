package tracer

import (
	"math"
	"math/bits"
)

// costScale is what the weights of the parts of a cell's cost add up to.
const costScale = 4

// painter adds strokes to the end of a picture, each if it gains more than its bytes cost.
type painter struct {
	*plan
	sheet   sheet
	strokes []stroke
	costs   [cells]int
	// price is what a byte must gain, and room is how many there may be.
	price, room int
	// foresight is the share of costScale that goes to pixels and colours that are as planned, whether or not they show yet.
	foresight int
	// zone, if it is set, has the only pixels that are to be painted now. Ink cannot be taken back, so a fill that leaks
	// must not be credited with what it happens to get right.
	zone *bitmap
	// effort counts the work done, in about the time of drawing one stroke.
	effort int
}

func (p *painter) pen() pen {
	if len(p.strokes) == 0 {
		return firstPen
	}
	return p.strokes[len(p.strokes)-1].pen
}

// start makes some strokes the picture so far.
func (p *painter) start(strokes []stroke) {
	p.strokes = strokes
	p.sheet = blankSheet()
	p.sheet.draw(strokes...)
	for cell := range p.costs {
		p.costs[cell] = p.cellCost(cell, p.sheet.pixels.cell(cell), p.sheet.attributes[cell])
	}
}

func (p *painter) cost() (sum int) {
	for _, cost := range p.costs {
		sum += cost
	}
	return sum
}

func (p *painter) full() bool { return sizeOf(p.strokes) >= p.room }

// shares returns how much a swatch depends on the cell's ink, and how much on its paper.
func (p *painter) shares(cell int, s swatch, pixels uint64) (onInk, onPaper int) {
	onInk = (costScale-p.foresight)*bits.OnesCount64(s.pixels&pixels) + p.foresight*bits.OnesCount64(s.pixels&p.layouts[cell].pixels)
	return p.weights[cell] * onInk, p.weights[cell] * (costScale*bits.OnesCount64(s.pixels) - onInk)
}

func (p *painter) strayCost(cell int, pixels uint64) int {
	return p.foresight * p.contrast[cell] * bits.OnesCount64(pixels^p.layouts[cell].pixels)
}

func (p *painter) cellCost(cell int, pixels uint64, a attribute) int {
	cost := p.strayCost(cell, pixels)
	for _, s := range p.swatches[cell] {
		onInk, onPaper := p.shares(cell, s, pixels)
		cost += onInk*p.miss[s.colour][a.colour(ink)] + onPaper*p.miss[s.colour][a.colour(paper)]
	}
	return cost
}

// offer is shapes that could be added, in the pen that suits them best.
type offer struct {
	shapes []shape
	pen    pen
	// profit is what they gain, less the price of their bytes.
	profit int
}

// appraise works out what some shapes would gain.
func (p *painter) appraise(shapes ...shape) offer {
	pixels := p.sheet.pixels
	var touched cellSet
	profit := 0
	for _, s := range shapes {
		pixels.draw(s, &touched)
		profit -= p.price * s.size()
	}
	var t tally
	for cell := range touched.all {
		drawn := pixels.cell(cell)
		profit += p.costs[cell] - p.strayCost(cell, drawn)
		if p.zone != nil {
			zone := p.zone.cell(cell)
			profit -= costScale * p.contrast[cell] * bits.OnesCount64(drawn&^p.sheet.pixels.cell(cell)&^zone)
			if zone == 0 {
				profit -= p.costs[cell]
			}
		}
		for _, s := range p.swatches[cell] {
			onInk, onPaper := p.shares(cell, s, drawn)
			t.add(&p.miss[s.colour], s.colour, p.sheet.attributes[cell], [2]int{onInk, onPaper})
		}
		p.effort++
	}
	p.effort += 10
	best, cost := p.bestPen(&t)
	return offer{shapes, best, profit - cost}
}

// tally sums up what some cells want of a pen. Its arrays are by ink or paper, and then by brightness.
type tally struct {
	present uint16 // has a bit for each colour that is wanted
	wanted  [2][2][16]int
	// kept is the cost of leaving the colour as it is, when BRIGHT is 0, 1 or transparent.
	kept [2][3]int
}

func (t *tally) add(miss *[16]int, colour uint8, a attribute, shares [2]int) {
	t.present |= 1 << colour
	for part, share := range shares {
		now := a.colour(part)
		t.wanted[part][now>>3][colour] += share
		t.kept[part][0] += share * miss[now&7]
		t.kept[part][1] += share * miss[now|8]
		t.kept[part][2] += share * miss[now]
	}
}

// bestPen returns the pen that costs least, counting the changes to it.
func (p *painter) bestPen(t *tally) (best pen, least int) {
	current := p.pen()
	change := func(part int, value uint8) int {
		if current[part] == value {
			return 0
		}
		return p.price * changeSize * 3 / 4 // Later strokes may share it.
	}
	least = math.MaxInt
	for i, brightness := range [3]uint8{transparent, 0, 1} {
		// levels is the brightness that dull cells and bright cells end with.
		levels := [3][2]int{{0, 8}, {0, 0}, {8, 8}}[i]
		choice := pen{transparent, transparent, brightness}
		total := change(bright, brightness)
		for part := range bright {
			var costs [8]int
			for rest := t.present; rest != 0; rest &= rest - 1 {
				colour := bits.TrailingZeros16(rest)
				dull, lit := t.wanted[part][0][colour], t.wanted[part][1][colour]
				for value := range costs {
					costs[value] += dull*p.miss[colour][value+levels[0]] + lit*p.miss[colour][value+levels[1]]
				}
			}
			cheapest := t.kept[part][min(brightness, 2)] + change(part, transparent)
			for value, cost := range costs {
				if cost += change(part, uint8(value)); cost < cheapest {
					choice[part], cheapest = uint8(value), cost
				}
			}
			total += cheapest
		}
		if total < least {
			best, least = choice, total
		}
	}
	return best, least
}

// accept adds an offer if it makes a profit, and reports whether it did.
func (p *painter) accept(o offer) bool {
	if o.profit <= 0 {
		return false
	}
	before := p.sheet
	for _, s := range o.shapes {
		k := newStroke(s, o.pen)
		p.strokes = append(p.strokes, k)
		p.sheet.draw(k)
	}
	changed := p.sheet.differences(&before)
	for cell := range changed.all {
		p.costs[cell] = p.cellCost(cell, p.sheet.pixels.cell(cell), p.sheet.attributes[cell])
	}
	return true
}

// nudges yields a shape with each of its numbers moved by one.
func (s shape) nudges(yield func(shape) bool) {
	for i := range s.op.Size() {
		for _, step := range [2]int{-1, 1} {
			moved := s
			moved.args[i] += step
			if moved.valid() && !yield(moved) {
				return
			}
		}
	}
}
