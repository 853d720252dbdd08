package tracer

import (
	"math/bits"
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// regret returns what a cell would gain from the best colours for the pixels that it has.
func (p *painter) regret(cell int) int {
	pixels := p.sheet.pixels.cell(cell)
	var t tally
	for _, s := range p.swatches[cell] {
		onInk, onPaper := p.shares(cell, s, pixels)
		t.add(&p.miss[s.colour], s.colour, p.sheet.attributes[cell], [2]int{onInk, onPaper})
	}
	_, cost := p.bestPen(&t)
	return p.costs[cell] - p.strayCost(cell, pixels) - cost
}

// tintCells mends the colours of cells, with whatever will touch them and do least harm.
func (p *painter) tintCells() {
	var wrong [cells]bool
	price := p.price
	p.price = 0
	for cell := range wrong {
		wrong[cell] = p.costs[cell] > price && p.regret(cell) > price
	}
	p.price = price
	var queue []offer
	for cell := range wrong {
		if wrong[cell] {
			queue = append(queue, p.tintsAt(cell, &wrong)...)
		}
	}
	byProfit := func(a, b offer) int { return a.profit - b.profit }
	slices.SortStableFunc(queue, byProfit)
	for len(queue) > 0 && !p.full() {
		o := p.appraise(queue[len(queue)-1].shapes...)
		queue = queue[:len(queue)-1]
		if i, _ := slices.BinarySearchFunc(queue, o, byProfit); i == len(queue) || queue[i].profit == queue[len(queue)-1].profit {
			p.accept(o)
		} else if o.profit > 0 {
			queue = slices.Insert(queue, i, o)
		}
	}
}

// tintsAt returns the profitable offers that start in a cell: a point, a fill, and the best line across and down.
func (p *painter) tintsAt(cell int, wrong *[cells]bool) (offers []offer) {
	left, top := cell%columns*8, cell/columns*8
	pixels := p.sheet.pixels.cell(cell)
	at := func(op gac.DrawOp, among uint64) shape {
		i := bits.TrailingZeros64(among) % 64
		return shape{op, [4]int{left + i%8, top + i/8}}
	}
	groups := [][]shape{
		{at(gac.DrawPlot, pixels), at(gac.DrawPlot, p.layouts[cell].pixels)},
		{at(gac.DrawBGFill, ^pixels), at(gac.DrawFill, ^pixels), at(gac.DrawShade, ^pixels)},
	}
	colours := p.layouts[cell].colours
	for _, d := range [2][2]int{{1, 0}, {0, 1}} {
		alike := func(n int) bool {
			x, y := left+8*n*d[0], top+8*n*d[1]
			if !inside(x, y) || !wrong[cellOf(x, y)] {
				return false
			}
			other := p.layouts[cellOf(x, y)].colours
			return slices.ContainsFunc(other[:], func(c uint8) bool { return c != unused && slices.Contains(colours[:], c) })
		}
		length := 1
		for alike(length) {
			length++
		}
		if length == 1 || alike(-1) && cell%3 != 0 {
			continue
		}
		var lines []shape
		for offset := range 8 {
			x, y := left+7*d[0]+offset*d[1], top+7*d[1]+offset*d[0]
			reach := 8*length - 15
			lines = append(lines, shape{gac.DrawLine, [4]int{x, y, x + reach*d[0], y + reach*d[1]}})
		}
		groups = append(groups, lines)
	}
	for _, group := range groups {
		var best offer
		for _, s := range group {
			if o := p.appraise(s); o.profit > best.profit {
				best = o
			}
		}
		if best.profit > 0 {
			offers = append(offers, best)
		}
	}
	return offers
}
