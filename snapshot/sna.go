package snapshot

import (
	"fmt"

	"github.com/zxgac/zxgac/internal/base/binread"
	"github.com/zxgac/zxgac/internal/base/memmap"
)

const (
	snaHeader = 27
	sna48K    = snaHeader + memmap.RAMSize
	sna128K   = sna48K + 4 + 5*pageSize
	snaIFF2   = 0x04
	snaSP     = 23
	snaIM     = 25
)

// isSNA goes by the size, since the format has no signature. A 128K one may hold a bank twice.
func isSNA(data []byte) bool {
	return len(data) == sna48K || len(data) == sna128K || len(data) == sna128K+pageSize
}

func decodeSNA(data []byte) (*Snapshot, error) {
	s := &Snapshot{TState: unknownTState}
	c, r := &s.CPU, binread.NewReader(data)
	c.I = r.Byte()
	r.Words(&c.AltHL, &c.AltDE, &c.AltBC, &c.AltAF, &c.HL, &c.DE, &c.BC, &c.IY, &c.IX)
	// The file is resumed by RETN, which copies IFF2 to IFF1.
	c.IFF2 = r.Byte()&snaIFF2 != 0
	c.IFF1, c.R = c.IFF2, r.Byte()
	r.Words(&c.AF, &c.SP)
	c.IM = r.Byte() & 3
	s.Border = r.Byte() & 7
	if c.IM > 2 {
		return nil, malformed(snaIM, "the Z80 has no interrupt mode %d", c.IM)
	}
	copy(s.RAM[:], r.Bytes(memmap.RAMSize))
	if r.Len() > 0 {
		return s, finishSNA128K(s, r)
	}
	if !stackInRAM(c.SP) {
		return nil, malformed(snaSP,
			"the stack pointer is 0x%04X, so the program counter that a .sna keeps on the stack is lost in ROM", c.SP)
	}
	c.PC = binread.NewReader(s.RAM[c.SP-memmap.RAM:]).Word()
	c.SP += 2
	return s, nil
}

func finishSNA128K(s *Snapshot, r *binread.Reader) error {
	b := banked{machine: spectrum128K, offset: r.Offset}
	s.CPU.PC, b.port7FFD = r.Word(), r.Byte()
	if trdos := r.Byte(); trdos == 1 {
		b.machine = pentagon
		b.port7FFD &^= pageBasicROM
	}
	for page, bank := range b.paged() {
		b.banks[bank] = s.page(page)
	}
	return b.fill(s, r.Offset)
}

func stackInRAM(sp uint16) bool { return sp >= memmap.RAM && sp != 0xFFFF }

func encodeSNA(s *Snapshot) ([]byte, error) {
	c := &s.CPU
	sp := c.SP - 2
	if !stackInRAM(sp) || s.Model == Spectrum16K && sp >= memmap.RAM+pageSize-1 {
		return nil, fmt.Errorf("a .sna keeps the program counter on the stack, "+
			"and there is no RAM below SP (0x%04X); use .z80 or .szx", c.SP)
	}
	out := binread.AppendWords([]byte{c.I}, c.AltHL, c.AltDE, c.AltBC, c.AltAF, c.HL, c.DE, c.BC, c.IY, c.IX)
	out = binread.AppendWords(append(out, bit(c.IFF2, snaIFF2), c.R), c.AF, sp)
	out = append(append(out, c.IM&3, s.Border&7), s.RAM[:]...)
	copy(out[snaHeader+int(sp)-memmap.RAM:], binread.AppendWords(nil, s.resumePC(false)))
	return out, nil
}
