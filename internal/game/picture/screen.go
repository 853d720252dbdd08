package picture

import "github.com/zxgac/zxgac/internal/base/memmap"

// CellSize is the side of a cell, in pixels.
const CellSize = 8

// Screen is the Spectrum's display memory, as it lies from 0x4000 and in a .scr file.
type Screen [memmap.ScreenSize]byte

// Cell is the colours that the pixels of a cell share.
type Cell struct {
	Ink, Paper    int
	Bright, Flash bool
}

// Row returns the pixels and the attributes of a row, counted from the top.
func (s *Screen) Row(row int) (pixels, attributes []byte) {
	return (&canvas{screen: s}).row(uint8(row))
}

// Inked reports whether a pixel of the [Area] is set.
func (s *Screen) Inked(x, y int) bool { return (&canvas{screen: s}).inked(x, y) }

// CellAt returns the colours at a pixel of the [Area].
func (s *Screen) CellAt(x, y int) Cell {
	_, attributes := s.Row(Top - y)
	a := attributes[x/CellSize]
	return Cell{int(a & inkBits), int(a & paperBits >> 3), a&brightBit != 0, a&flashBit != 0}
}
