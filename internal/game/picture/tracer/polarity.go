package tracer

import (
	"image"
	"math"
)

// What makes a screen dear to draw, in rough proportion.
const (
	thinPaperCost  = 2 // a pixel of a thin line that is paper, and so needs ink on both sides
	wrongShadeCost = 3 // a pixel of a chequer that SHADE would draw the other way round
	falseEdgeCost  = 2 // a pixel where ink meets paper of the same colour
	newColourCost  = 4 // a cell whose ink or paper is not its neighbour's
	lightInkCost   = 1 // a cell whose ink is lighter than its paper, or that is all ink and not black
)

// choosePolarity decides which of each cell's colours is the ink, so that the whole is cheapest to draw.
//
// It finds the exact minimum by dynamic programming down each column of cells in turn. The state is the latest
// choice in each of the 16 rows.
func choosePolarity(img *image.Paletted, choices *[cells][2]layout) (chosen [cells]layout) {
	const states = 1 << rows
	own := ownCosts(img, choices)
	costs := make([]int32, states)
	// leftChoice records, for each cell and state, the best choice for the cell on the left.
	leftChoice := make([][states / 64]uint64, cells)
	for step := range cells {
		column, row := step/rows, step%rows
		cell := row*columns + column
		var added [2][2][2]int32 // by the choices above, to the left and here
		for i := range 8 {
			above, left, here := i>>2, i>>1&1, i&1
			cost := own[cell][here]
			if column > 0 {
				cost += joinCost(choices[cell-1][left], choices[cell][here], 7, 8)
			}
			if row > 0 {
				cost += joinCost(choices[cell-columns][above], choices[cell][here], 56, 1)
			}
			added[above][left][here] = int32(cost)
		}
		bit := 1 << row
		record := &leftChoice[cell]
		for state := 0; state < states; state = (state + bit + 1) &^ bit {
			add := &added[state<<1>>row&1]
			was := [2]int32{costs[state], costs[state|bit]}
			for here, next := range [2]int{state, state | bit} {
				a, b := was[0]+add[0][here], was[1]+add[1][here]
				costs[next] = min(a, b)
				record[next>>6] |= uint64(uint32(b-a)>>31) << (next & 63)
			}
		}
	}
	state := 0
	for s, cost := range costs {
		if cost < costs[state] {
			state = s
		}
	}
	for step := cells - 1; step >= 0; step-- {
		row := step % rows
		cell := row*columns + step/rows
		chosen[cell] = choices[cell][state>>row&1]
		state = state&^(1<<row) | int(leftChoice[cell][state>>6]>>(state&63)&1)<<row
	}
	return chosen
}

func ownCosts(img *image.Paletted, choices *[cells][2]layout) (costs [cells][2]int) {
	for cell, choice := range choices {
		if choice[1].pixels == math.MaxUint64 && choice[1].colours[ink] == 0 {
			costs[cell][0] = lightInkCost
		} else {
			costs[cell][1] = lightInkCost
		}
	}
	for y := range height {
		for x := range width {
			same := func(dx, dy int) bool {
				return img.ColorIndexAt(mirrored(x+dx, width), mirrored(y+dy, height)) == img.ColorIndexAt(x, y)
			}
			thinAcross := !same(-1, 0) && !same(1, 0)
			thinDown := !same(0, -1) && !same(0, 1)
			chequer := thinAcross && thinDown && same(-1, -1) && same(1, -1) && same(-1, 1) && same(1, 1)
			cell := cellOf(x, y)
			for i, choice := range choices[cell] {
				set := choice.pixels&bitInCell(x, y) != 0
				switch {
				case chequer && set != onChequer(x, y):
					costs[cell][i] += wrongShadeCost
				case !chequer && !set && (thinAcross || thinDown):
					costs[cell][i] += thinPaperCost
				}
			}
		}
	}
	return costs
}

// joinCost is for two cells side by side. Along the join, the second's bits are step apart and the first's are offset from them.
func joinCost(first, second layout, offset, step int) (cost int) {
	for i := range 8 {
		a := uint64(1) << (i*step + offset)
		b := uint64(1) << (i * step)
		if first.shown(a) == second.shown(b) && (first.pixels&a == 0) != (second.pixels&b == 0) {
			cost += falseEdgeCost
		}
	}
	for part, colour := range first.colours {
		if other := second.colours[part]; colour != other && colour != unused && other != unused {
			cost += newColourCost
		}
	}
	return cost
}
