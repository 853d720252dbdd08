package ula

import "encoding/binary"

// Refresh draws the snow from an opcode fetch that starts at time t while I is 40 to 7F, with R as it was before
// the fetch. The ULA reads two cells in every 8 T-states, and such a refresh can spoil either.
func (v *Video) Refresh(t int, r uint8, screen *Screen, border uint8) {
	// A fetch that starts this long before the beam reaches a pair of cells spoils the first.
	const lead = 2
	sinceTop := t + lead - (v.origin + PaperTop*lineLength + borderColumns*cellLength)
	line, x := sinceTop/lineLength, sinceTop%lineLength
	phase := x % (2 * cellLength)
	if sinceTop < 0 || line >= paperLines || x >= paperLength || phase != 0 && phase != lead {
		return
	}
	// Nothing can be written before the beam leaves the first cell, so it is safe to draw that far.
	v.CatchUp(t-phase+lead+cellLength, screen, border)
	column := x / (2 * cellLength) * 2
	cells := v.image.Pix[(PaperTop+line)*Width+PaperLeft+column*8:]
	if phase == 0 {
		// R takes the place of the low seven bits of both addresses.
		spoilt := func(row int) byte { return screen[row&^0x7f|int(r&0x7f)] }
		binary.LittleEndian.PutUint64(cells, v.colours[spoilt(attributeRow(line))].draw(spoilt(PixelRow(line))))
		return
	}
	// The second cell is not read, so the first shows again.
	copy(cells[8:16], cells)
	v.column = max(v.column, borderColumns+column+2)
}
