package tracer

import (
	"cmp"
	"image"
	"maps"
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// paint is a kind of fill, with the colours that matter to it.
type paint struct {
	op      gac.DrawOp
	colours [2]uint8
}

// paintAt returns what the plan has at a pixel, as a paint of some kind sees it, and whether that kind could draw it.
func (p *plan) paintAt(op gac.DrawOp, x, y int) (paint, bool) {
	colours := p.layouts[cellOf(x, y)].colours
	switch op {
	case gac.DrawShade:
		return paint{op, colours}, p.shaded.at(x, y)
	case gac.DrawBGFill:
		return paint{op, [2]uint8{unused, colours[paper]}}, !p.pixels.at(x, y)
	case gac.DrawFill:
		return paint{op, [2]uint8{colours[ink], unused}}, p.solid.at(x, y)
	}
	return paint{op, [2]uint8{colours[ink], unused}}, p.pixels.at(x, y)
}

// paints lists those of one kind that are worth more than a few bytes, the most used first.
func (p *painter) paints(op gac.DrawOp) []paint {
	areas := map[paint]int{}
	for cell := range cells {
		var kind paint
		area := 0
		for i := range 64 {
			x, y := cell%columns*8+i%8, cell/columns*8+i/8
			if here, ok := p.paintAt(op, x, y); ok && !p.sheet.pixels.at(x, y) {
				kind = here
				area++
			}
		}
		areas[kind] += area
	}
	maps.DeleteFunc(areas, func(_ paint, area int) bool { return area*typicalMiss*costScale <= 3*p.price })
	return slices.SortedFunc(maps.Keys(areas), func(a, b paint) int {
		return cmp.Or(areas[b]-areas[a], slices.Compare(a.colours[:], b.colours[:]))
	})
}

// gains holds roughly what painting each pixel would gain.
type gains [height][width]int32

func (p *painter) gainsOf(kind paint) *gains {
	g := new(gains)
	for cell := range cells {
		worth := p.contrast[cell] * costScale
		if kind.op == gac.DrawBGFill {
			worth = p.paperGain(cell, kind.colours[paper])
		}
		for i := range 64 {
			x, y := cell%columns*8+i%8, cell/columns*8+i/8
			here, drawable := p.paintAt(kind.op, x, y)
			line := p.pixels.at(x, y) && !p.shaded.at(x, y) && !p.solid.at(x, y)
			gain := -worth
			switch {
			case p.sheet.pixels.at(x, y):
				gain = 0
			case kind.op == gac.DrawBGFill || drawable && here == kind:
				gain = worth
			case kind.op == gac.DrawShade && p.pixels.at(x, y) && here.colours[ink] == kind.colours[ink]:
				gain = 0
			case kind.op == gac.DrawFill && line && here == kind:
				gain = 0
			}
			if kind.op == gac.DrawShade {
				gain /= 2
			}
			g[y][x] = int32(gain)
		}
	}
	return g
}

// paperGain returns what each pixel of a cell gains from a paper colour. A colour that will have to change again gains nothing.
func (p *painter) paperGain(cell int, colour uint8) int {
	now := p.sheet.attributes[cell]
	pixels := p.sheet.pixels.cell(cell)
	next := now&7 | attribute(colour)<<3
	if colour == 0 {
		next |= now & 0x40
	}
	gain := (p.costs[cell] - p.cellCost(cell, pixels, next)) / 64
	if p.layouts[cell].colours[paper] != colour {
		return min(gain, 0)
	}
	return gain
}

// components calls visit with each group of touching pixels whose gains have a sign.
func (g *gains) components(sign int32, visit func(pixels []image.Point)) {
	var seen bitmap
	var group []image.Point
	reach := func(x, y int) {
		if inside(x, y) && g[y][x]*sign > 0 && !seen.at(x, y) {
			seen.set(x, y)
			group = append(group, image.Pt(x, y))
		}
	}
	for y := range height {
		for x := range width {
			group = group[:0]
			reach(x, y)
			for done := 0; done < len(group); {
				at := group[done]
				done++
				for _, d := range around {
					reach(at.X+d.X, at.Y+d.Y)
				}
			}
			if len(group) > 0 {
				visit(group)
			}
		}
	}
}

// area is where one paint belongs. It is covered a slab at a time: see slab.
type area struct {
	op    gac.DrawOp
	gains *gains
	// barred has the pixels to keep out of. Holes that are not worth their bytes are not among them.
	barred bitmap
	// across holds the most that a run through each pixel can gain, or -1 if none can pass.
	across gains
}

// fillAreas draws the areas of one kind of fill.
func (p *painter) fillAreas(op gac.DrawOp) {
	const holeSize = 16 // the bytes that it takes to leave a hole
	const mostFailures = 6
	for _, kind := range p.paints(op) {
		a := &area{op: op, gains: p.gainsOf(kind)}
		a.gains.components(-1, func(pixels []image.Point) {
			loss := 0
			for _, at := range pixels {
				loss -= int(a.gains[at.Y][at.X])
			}
			if loss > holeSize*p.price {
				for _, at := range pixels {
					a.barred.set(at.X, at.Y)
				}
			}
		})
		p.effort += 20 * cells
		p.measureRows(a, 0, height-1)
		for failures := 0; failures < mostFailures && !p.full(); failures++ {
			s, ok := p.bestSlab(a)
			if !ok {
				break
			}
			if p.accept(p.offerFor(a, s)) {
				failures = -1
			}
			p.strikeOff(a, s, kind)
		}
	}
}

// strikeOff keeps a slab from being tried again.
func (p *painter) strikeOff(a *area, s slab, kind paint) {
	for i, ends := range s.ends {
		for x := ends[0]; x <= ends[1]; x++ {
			a.gains[s.top+i][x] = min(a.gains[s.top+i][x], 0)
		}
	}
	top := max(s.top-8, 0)
	bottom := min(s.top+len(s.ends)+8, height-1)
	for y := top; y <= bottom && a.op == gac.DrawBGFill; y++ {
		for x := 0; x < width; x += 8 {
			if p.miss[kind.colours[paper]][p.sheet.attributes[cellOf(x, y)].colour(paper)] == 0 {
				clear(a.gains[y][x : x+8])
			}
		}
	}
	p.measureRows(a, top, bottom)
}

func (p *painter) measureRows(a *area, top, bottom int) {
	for y := top; y <= bottom; y++ {
		gain, across := &a.gains[y], &a.across[y]
		var fromLeft [width]int32
		var sum int32
		for x := range width {
			fromLeft[x] = sum
			sum = max(sum+gain[x], 0)
			if a.barred.at(x, y) || p.sheet.pixels.at(x, y) {
				fromLeft[x], sum = -1, 0
			}
		}
		sum = 0
		for x := width - 1; x >= 0; x-- {
			across[x] = max(fromLeft[x]+gain[x]+sum, 0)
			sum = max(sum+gain[x], 0)
			if fromLeft[x] < 0 {
				across[x], sum = -1, 0
			}
		}
		p.effort += 10
	}
}
