package tracer

import (
	"image"
	"image/color"
	"math"
	"math/bits"
	"slices"

	"github.com/zxgac/zxgac/internal/game/picture/raster"
	"github.com/zxgac/zxgac/ula"
)

// typicalMiss is about what one wrong pixel costs.
const typicalMiss = 12

// misses holds the cost of showing a colour where another is wanted. Any wrong colour costs much, and a far one more.
func misses() (miss [16][16]int) {
	palette := ula.Palette()
	for wanted := range miss {
		for shown := range miss {
			a := raster.ColourOf(palette[wanted].(color.RGBA))
			b := raster.ColourOf(palette[shown].(color.RGBA))
			if a != b {
				miss[wanted][shown] = typicalMiss/2 + int(10*math.Sqrt(a.Difference(b)))
			}
		}
	}
	return miss
}

// swatch is the pixels of a cell that should have one colour.
type swatch struct {
	colour uint8
	pixels uint64
}

// unused stands for the ink of a cell that is all paper, or the paper of one that is all ink.
const unused = 0xFF

// layout is one way to show a cell.
type layout struct {
	pixels  uint64
	colours [2]uint8 // of the ink and the paper
}

func (l layout) shown(bit uint64) uint8 {
	if l.pixels&bit != 0 {
		return l.colours[ink]
	}
	return l.colours[paper]
}

// plan is the image, and the screen that would show it best if bytes were free.
type plan struct {
	miss     [16][16]int
	swatches [cells][]swatch
	layouts  [cells]layout
	// weights multiplies every cost in a cell.
	weights [cells]int
	// contrast is the cost of a pixel that is set or clear against the plan.
	contrast [cells]int
	// Of the pixels that are set, solid has those in areas. shaded has the chequered areas, set or not.
	pixels, solid, shaded bitmap
}

func newPlan(img *image.Paletted) *plan {
	p := &plan{miss: misses()}
	for y := range height {
		for x := range width {
			colour := img.ColorIndexAt(x, y)
			list := &p.swatches[cellOf(x, y)]
			i := slices.IndexFunc(*list, func(s swatch) bool { return s.colour == colour })
			if i < 0 {
				i = len(*list)
				*list = append(*list, swatch{colour: colour})
			}
			(*list)[i].pixels |= bitInCell(x, y)
		}
	}
	var choices [cells][2]layout
	for cell := range choices {
		l := p.bestLayout(cell)
		choices[cell] = [2]layout{l, {^l.pixels, [2]uint8{l.colours[paper], l.colours[ink]}}}
		p.weights[cell] = 1
		p.contrast[cell] = typicalMiss
		if l.colours[ink] != unused {
			p.contrast[cell] = p.miss[l.colours[ink]][l.colours[paper]]
		}
	}
	p.layouts = choosePolarity(img, &choices)
	p.pixels = bitmapOf(func(x, y int) bool { return p.layouts[cellOf(x, y)].pixels&bitInCell(x, y) != 0 })
	p.findAreas()
	return p
}

// favourMiddle spends more of the bytes where a photograph's subject usually is.
func (p *plan) favourMiddle() {
	const extra = 4
	for cell := range cells {
		x := (float64(cell%columns)+0.5)/columns - 0.5
		y := (float64(cell/columns)+0.5)/rows - 0.45
		p.weights[cell] = 1 + int(math.Round(extra*math.Exp(-20*x*x-7*y*y)))
		p.contrast[cell] *= p.weights[cell]
	}
}

// bestLayout chooses a cell's two colours, with the darker as ink, or its one colour as paper.
func (p *plan) bestLayout(cell int) (best layout) {
	least := math.MaxInt
	for light := range uint8(16) {
		for dark := light &^ 7; dark <= light; dark++ {
			l := layout{colours: [2]uint8{ink: dark, paper: light}}
			cost := 0
			for _, s := range p.swatches[cell] {
				miss := &p.miss[s.colour]
				cost += bits.OnesCount64(s.pixels) * min(miss[dark], miss[light])
				if miss[dark] < miss[light] {
					l.pixels |= s.pixels
				}
			}
			if cost < least && l.pixels != math.MaxUint64 {
				best, least = l, cost
			}
		}
	}
	if best.pixels == 0 {
		best.colours[ink] = unused
	}
	if best.colours[ink] == 8 { // Black is the same when bright.
		best.colours[ink] = 0
	}
	return best
}

func bitmapOf(holds func(x, y int) bool) (b bitmap) {
	for y := range height {
		for x := range width {
			if holds(x, y) {
				b.set(x, y)
			}
		}
	}
	return b
}

var (
	sides     = []image.Point{{-1, 0}, {1, 0}, {0, -1}, {0, 1}}
	diagonals = []image.Point{{-1, -1}, {1, -1}, {-1, 1}, {1, 1}}
	around    = slices.Concat(sides, diagonals)
)

// count returns how many of some neighbours of a pixel are set. Beyond the edge, the picture is mirrored.
func (b *bitmap) count(x, y int, neighbours []image.Point) (n int) {
	for _, d := range neighbours {
		if b.at(mirrored(x+d.X, width), mirrored(y+d.Y, height)) {
			n++
		}
	}
	return n
}

func mirrored(i, size int) int { return min(max(i, -i), 2*(size-1)-i) }

// findAreas tells solid ink and shading from lines.
func (p *plan) findAreas() {
	holes := bitmapOf(func(x, y int) bool {
		return !onChequer(x, y) && !p.pixels.at(x, y) && p.pixels.count(x, y, sides) == len(sides)
	})
	sure := bitmapOf(func(x, y int) bool { return holes.at(x, y) && holes.count(x, y, diagonals) >= 3 })
	holes = bitmapOf(func(x, y int) bool { return sure.at(x, y) || holes.at(x, y) && sure.count(x, y, diagonals) > 0 })
	p.shaded = bitmapOf(func(x, y int) bool { return holes.at(x, y) || holes.count(x, y, sides) > 0 })
	cores := bitmapOf(func(x, y int) bool { return p.pixels.at(x, y) && p.pixels.count(x, y, around) == len(around) })
	p.solid = bitmapOf(func(x, y int) bool { return p.pixels.at(x, y) && (cores.at(x, y) || cores.count(x, y, around) > 0) })
}
