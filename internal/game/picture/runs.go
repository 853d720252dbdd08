package picture

import "math/bits"

// run is some pixels of one row from left to right, both included.
type run struct{ y, left, right int }

// bitsIn returns the run's pixels in one byte of its row.
func (r run) bitsIn(column int) byte {
	first := column * CellSize
	return 0xFF >> max(r.left-first, 0) &^ (0xFF >> (r.right + 1 - first))
}

// inkIn counts the pixels of a run that are set.
func (c *canvas) inkIn(r run) (count int) {
	pixels, _ := c.row(uint8(Top - r.y))
	for i := r.left / CellSize; i <= r.right/CellSize; i++ {
		count += bits.OnesCount8(pixels[i] & r.bitsIn(i))
	}
	return count
}

// runAt returns the clear run that holds a clear pixel.
func (c *canvas) runAt(x, y int) run {
	pixels, _ := c.row(uint8(Top - y))
	r := run{y, x, x}
	for r.left > 0 && !c.inked(r.left-1, y) {
		if r.left--; r.left%8 == 7 && pixels[r.left/8] == 0 {
			r.left -= 7
		}
	}
	for r.right < Width-1 && !c.inked(r.right+1, y) {
		if r.right++; r.right%8 == 0 && pixels[r.right/8] == 0 {
			r.right += 7
		}
	}
	return r
}

// runsThrough returns the runs that a fill would paint, from the lowest upwards.
func (c *canvas) runsThrough(x, y int) (runs []run) {
	if c.inked(x, y) {
		return nil
	}
	for y > Bottom && !c.inked(x, y-1) {
		y--
	}
	for ; y <= Top && !c.inked(x, y); y++ {
		runs = append(runs, c.runAt(x, y))
	}
	return runs
}

// tallestColumn returns the x in a clear run from which a fill goes highest.
func (c *canvas) tallestColumn(r run) (x int) {
	var open pixelRow
	first, last := r.left/CellSize, r.right/CellSize
	for i := first; i <= last; i++ {
		open[i] = r.bitsIn(i)
	}
	for y := r.y + 1; y <= Top; y++ {
		pixels, _ := c.row(uint8(Top - y))
		stillOpen := open
		for i := first; i <= last; i++ {
			stillOpen[i] &^= pixels[i]
		}
		if stillOpen == (pixelRow{}) {
			break
		}
		open = stillOpen
	}
	x, _ = open.first()
	return x
}

// pixelRow has a bit for each x, as the screen does.
type pixelRow [rowBytes]byte

// first returns the leftmost x in the row.
func (r *pixelRow) first() (x int, found bool) {
	for i, b := range r {
		if b != 0 {
			return i*CellSize + bits.LeadingZeros8(b), true
		}
	}
	return 0, false
}

// pixelSet is some of the picture's pixels, by rows from the bottom.
type pixelSet [Height]pixelRow

func (s *pixelSet) row(y int) *pixelRow { return &s[y-Bottom] }
func (s *pixelSet) has(x, y int) bool   { return s.row(y)[x>>3]&(0x80>>(x&7)) != 0 }
func (s *pixelSet) add(x, y int)        { s.row(y)[x>>3] |= 0x80 >> (x & 7) }
func (s *pixelSet) remove(x, y int)     { s.row(y)[x>>3] &^= 0x80 >> (x & 7) }

func (s *pixelSet) removeRun(r run) {
	for i := r.left / CellSize; i <= r.right/CellSize; i++ {
		s.row(r.y)[i] &^= r.bitsIn(i)
	}
}

// removeCells removes every cell that a run touches.
func (s *pixelSet) removeCells(r run) {
	bottom := r.y - r.y%CellSize
	for y := bottom; y < bottom+CellSize; y++ {
		clear(s.row(y)[r.left/CellSize : r.right/CellSize+1])
	}
}
