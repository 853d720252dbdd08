package nearest

import (
	"bytes"
	"math/bits"

	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/bbcpicture"
)

// Pictures are compared by the average colour of small blocks, since the two computers mix colours in unlike patterns.
const (
	cellSize    = 8
	cellColumns = picture.Width / cellSize
	cellRows    = picture.Height / cellSize

	blockWidth  = 4
	blockHeight = 2
	blockPixels = blockWidth * blockHeight
)

// shade is how many of a block's pixels have blue, red and green in them, which is the order of the Spectrum's bits.
type shade [3]int8

// target is the picture to be imitated, in the Spectrum's colours.
type target struct {
	colours bbcpicture.Pixels
	blocks  [picture.Height / blockHeight][picture.Width / blockWidth]shade
}

// spectrumColour reorders the bits of one of the BBC's.
func spectrumColour(c uint8) uint8 { return c&3<<1 | c>>2 }

func newTarget(p *bbcpicture.Picture) *target {
	t := &target{colours: *p.Draw()}
	for row := range t.colours {
		for x, index := range t.colours[row] {
			colour := spectrumColour(p.Palette[index])
			t.colours[row][x] = colour
			block := &t.blocks[row/blockHeight][2*x/blockWidth]
			for primary := range block {
				block[primary] += 2 * int8(colour>>primary&1)
			}
		}
	}
	return t
}

// blockError measures how far a block is from the target. x and row are those of any pixel in it.
func (t *target) blockError(screen *picture.Screen, x, row int) int {
	row &^= blockHeight - 1
	upper, attributes := screen.Row(row)
	lower, _ := screen.Row(row + 1)
	column, mask := x/cellSize, byte(0xF0)>>(x&blockWidth)
	inked := bits.OnesCount8(upper[column]&mask) + bits.OnesCount8(lower[column]&mask)
	ink, paper := int(attributes[column]), int(attributes[column]>>3)
	sum := 0
	for primary, wanted := range t.blocks[row/blockHeight][x/blockWidth] {
		difference := ink>>primary&1*inked + paper>>primary&1*(blockPixels-inked) - int(wanted)
		sum += difference * difference
	}
	return sum
}

func (t *target) cellError(screen *picture.Screen, column, cellRow int) int {
	sum := 0
	for row := cellRow * cellSize; row < (cellRow+1)*cellSize; row += blockHeight {
		sum += t.blockError(screen, column*cellSize, row) + t.blockError(screen, column*cellSize+blockWidth, row)
	}
	return sum
}

// cellErrors holds the error of each character cell.
type cellErrors [cellRows][cellColumns]int32

// update changes the errors of one screen into those of another, and returns by how much they fell.
func (t *target) update(errors *cellErrors, before, after *picture.Screen) (gain int) {
	for cellRow := range cellRows {
		var changed uint32
		note := func(old, now []byte) {
			if bytes.Equal(old, now) {
				return
			}
			for column := range old {
				if old[column] != now[column] {
					changed |= 1 << column
				}
			}
		}
		for row := cellRow * cellSize; row < (cellRow+1)*cellSize; row++ {
			oldPixels, oldAttributes := before.Row(row)
			pixels, attributes := after.Row(row)
			note(oldPixels, pixels)
			if row%cellSize == 0 {
				note(oldAttributes, attributes)
			}
		}
		for ; changed != 0; changed &= changed - 1 {
			column := bits.TrailingZeros32(changed)
			now := int32(t.cellError(after, column, cellRow))
			gain += int(errors[cellRow][column] - now)
			errors[cellRow][column] = now
		}
	}
	return gain
}
