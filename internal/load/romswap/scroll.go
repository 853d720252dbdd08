package romswap

import (
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/internal/engine/original"
	"github.com/zxgac/zxgac/ula"
)

// Sinclair's scroll moves the first line of pixels of every row, then the second, and so on; then the colours.
// Last it blanks the bottom row.
const (
	scrollPixelsFirst, scrollPixelsLast = 0x0E05, 0x0E36
	scrollColoursCopy                   = 0x0E40
	scrollLast                          = 0x0EAB
	// These are return addresses, of its calls that work out where the pixels and the colours lie.
	afterPixelAddress, afterColourAddress = 0x0E03, 0x0E3B

	rows, columns = 24, 32
	colourPass    = 8 // after the eight lines of pixels
)

// leaveScroll finishes a scroll that the engine asked for.
func (s *stopped) leaveScroll() bool {
	for _, caller := range original.AfterScrolls {
		if slot, ok := s.find(caller, 5); ok && within(s.PC, romScroll, scrollLast) {
			s.finishScroll(slot)
			s.PC, s.SP = caller, slot+2
			return true
		}
	}
	return false
}

// finishGrowing finishes a scroll by which printing was making the lower screen larger.
func (s *stopped) finishGrowing() {
	const sizeStored, afterScroll, upperFirst, afterUpper = 0x0D24, 0x0D30, 0x0D44, 0x0D47
	if _, ok := s.find(afterUpper, 3); ok || within(s.PC, upperFirst, afterUpper) {
		s.m.Memory()[sysvar.TVFlag] |= 1 // it turns to the upper screen for a moment
	}
	if slot, ok := s.find(afterScroll, 5); ok && within(s.PC, romScroll, scrollLast) {
		s.finishScroll(slot)
	} else if within(s.PC, sizeStored, afterScroll-1) {
		s.scroll(int(s.m.Memory()[sysvar.DFSz])-1, 0, 0)
	}
}

// finishScroll works out how far the scroll has come. slot is where its return address lies.
func (s *stopped) finishScroll(slot uint16) {
	counters, inner := s.BC, uint16(0) // the rows to move, and the lines of pixels still to go
	if s.SP < slot {
		inner = s.m.Word(slot - 2)
	}
	switch pc := s.PC; {
	case pc < scrollPixelsFirst || inner == afterPixelAddress:
		s.scroll(int(counters>>8), 0, 0)
	case pc <= scrollPixelsLast:
		if s.SP < slot {
			counters = inner
		}
		s.scroll(int(counters>>8), colourPass-int(byte(counters)), s.pixelProgress())
	case pc < scrollColoursCopy || inner == afterColourAddress:
		s.scroll(s.rowsScrolled(), colourPass, 0)
	case pc == scrollColoursCopy:
		s.scroll(rows-1, colourPass, int(s.DE-memmap.Attributes))
	default:
		s.scroll(0, colourPass, 0)
	}
}

// rowsScrolled is what the engine asks for, and serves once the ROM has used up its own count.
func (s *stopped) rowsScrolled() int {
	size := int(s.m.Memory()[sysvar.DFSz])
	if _, growing := s.find(afterChannel, 12); size == rows-1 && !growing {
		return size
	}
	return size - 1
}

// pixelProgress returns the first cell, counted over the whole screen, that the present pass has yet to write.
// The ROM copies from HL to DE, a third of the screen at a time, and between copies borrows DE for its sums.
func (s *stopped) pixelProgress() int {
	cell := func(address uint16) int {
		third := int(address-memmap.Screen) >> 11
		return third<<8 | int(address&0xFF)
	}
	switch pc := s.PC; {
	case pc == 0x0E17 || pc == 0x0E29:
		return cell(s.DE)
	case pc == scrollPixelsFirst || pc == scrollPixelsLast:
		return 0
	case pc >= 0x0E32:
		return rows * columns
	case pc == 0x0E0E || pc == 0x0E11 || pc == 0x0E12 || pc == 0x0E1A || pc == 0x0E1D || pc == 0x0E1E:
		return cell(s.DE) - columns
	case pc == 0x0E2B || pc == 0x0E2D:
		return cell(s.DE)
	}
	return cell(s.HL) - columns
}

// scroll moves the bottom rows up by one, starting with a pass and a cell, and blanks the last.
func (s *stopped) scroll(count, firstPass, firstCell int) {
	mem := s.m.Memory()
	address := func(pass, cell int) int {
		if pass == colourPass {
			return memmap.Attributes + cell
		}
		return memmap.Screen + ula.PixelRow(cell/columns*8+pass) + cell%columns
	}
	const lastRow = (rows - 1) * columns
	top := max(lastRow-count*columns, 0)
	for pass := max(firstPass, 0); pass <= colourPass; pass++ {
		for cell := max(top, firstCell); cell < lastRow; cell++ {
			mem[address(pass, cell)] = mem[address(pass, cell+columns)]
		}
		firstCell = 0
	}
	colours := mem[sysvar.AttrP]
	if mem[sysvar.TVFlag]&1 != 0 {
		colours = mem[sysvar.BordCr]
	}
	for cell := lastRow; cell < lastRow+columns; cell++ {
		for pass := range colourPass {
			mem[address(pass, cell)] = 0
		}
		mem[address(colourPass, cell)] = colours
	}
}
