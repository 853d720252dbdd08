package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"math/bits"
	"slices"

	"github.com/zxgac/zxgac/internal/base/binread"
	"github.com/zxgac/zxgac/internal/base/memmap"
)

const (
	z80Header   = 30
	z80Hardware = 34
	// The sizes of the second header.
	z80ExtraV2, z80ExtraV3, z80ExtraPlus3 = 23, 54, 55

	z80Packed   = 0x20 // of byte 12
	z80Issue2   = 0x04 // of byte 29
	z80Joystick = 0xC0
	z80Kempston = 0x40
	z80Modified = 0x80 // of byte 37

	z80ROMPage = 0
	z80RawPage = 0xFFFF
	z80End     = "\x00\xED\xED\x00"
	// The file counts down within each quarter of the frame.
	quarterFrame = frameLength / 4
)

// z80Pages48K are the file's numbers for the three pages of a 48K.
var z80Pages48K = [3]byte{8, 4, 5}

// z80Version returns 0 for a file that is not a .z80. The format has no signature, so version 1,
// which has no second header either, is known by its memory coming to exactly 48K.
func z80Version(data []byte) int {
	if len(data) < z80Header+2 || data[29]&3 == 3 {
		return 0
	}
	if data[6] != 0 || data[7] != 0 {
		if z80V1Memory(data) == nil {
			return 0
		}
		return 1
	}
	switch binread.NewReader(data[z80Header:]).Word() {
	case z80ExtraV2:
		return 2
	case z80ExtraV3, z80ExtraPlus3:
		return 3
	}
	return 0
}

func z80Flags(data []byte) byte {
	// Early writers left 255 here, which means 1.
	if data[12] == 0xFF {
		return 1
	}
	return data[12]
}

func z80V1Memory(data []byte) []byte {
	ram, rest := data[z80Header:], []byte(nil)
	if z80Flags(data)&z80Packed != 0 {
		ram, rest = unpackRuns(ram, memmap.RAMSize)
	} else if len(ram) > memmap.RAMSize {
		ram, rest = ram[:memmap.RAMSize], ram[memmap.RAMSize:]
	}
	if len(ram) != memmap.RAMSize || len(rest) > 0 && !bytes.HasPrefix(rest, []byte(z80End)) {
		return nil
	}
	return ram
}

func decodeZ80(data []byte) (*Snapshot, error) {
	s := &Snapshot{TState: unknownTState}
	c, r := &s.CPU, binread.NewReader(data)
	r.Words(&c.AF, &c.BC, &c.HL, &c.PC, &c.SP)
	flags := z80Flags(data)
	c.I = r.Byte()
	c.R = r.Byte()&0x7F | flags<<7
	s.Border = flags >> 1 & 7
	r.Byte()
	r.Words(&c.DE, &c.AltBC, &c.AltDE, &c.AltHL, &c.AltAF, &c.IY, &c.IX)
	c.AF = bits.ReverseBytes16(c.AF)
	c.AltAF = bits.ReverseBytes16(c.AltAF)
	c.IFF1 = r.Byte() != 0
	c.IFF2 = r.Byte() != 0
	options := r.Byte()
	c.IM = options & 3
	s.Issue2 = options&z80Issue2 != 0
	s.Kempston = options&z80Joystick == z80Kempston
	if c.PC != 0 {
		copy(s.RAM[:], z80V1Memory(data))
		var fitted addOns
		fitted.readZ80Header(data)
		return s, fitted.check(s)
	}
	extra := r.Sub(r.Int(2))
	if r.Short {
		return nil, malformed(z80Header, "the .z80 header is truncated")
	}
	b := readZ80Extra(s, extra)
	b.addOns.readZ80Header(data)
	b.addOns.readZ80Extra(data)
	if err := readZ80Pages(s, b, r); err != nil {
		return nil, err
	}
	return s, b.fill(s, len(data))
}

// hasZ80Pages reports whether sound pages of memory follow the second header, whatever machine they are of.
func hasZ80Pages(data []byte) bool {
	r := binread.NewReader(data[z80Header:])
	r.Bytes(r.Int(2))
	b := &banked{machine: spectrum128K}
	err := readZ80Pages(new(Snapshot), b, r)
	return err == nil && slices.ContainsFunc(b.banks[:], func(bank []byte) bool { return bank != nil })
}

func readZ80Extra(s *Snapshot, r *binread.Reader) *banked {
	size := r.Len()
	s.CPU.PC = r.Word()
	hardware := r.Byte()
	port7FFD := r.Byte()
	r.Byte() // whether an Interface 1 is paged in
	flagsAt := r.Offset
	flags := r.Byte()
	modified := flags&z80Modified != 0
	b := &banked{machine: z80Machine(hardware, size == z80ExtraV2, modified), offset: z80Hardware, port7FFD: port7FFD}
	// Without the last byte, only the lock bit in the other port can decide.
	b.port1FFD = plus3HighROM
	melodik := flags&z80Melodik != 0
	b.plugAY(s, readAY(r), melodik, melodik && flags&z80FullerBox != 0, flagsAt)
	if size == z80ExtraV2 {
		return b
	}
	if low, high := r.Int(2), r.Int(1); low < quarterFrame {
		s.TState = uint32(((high+1)%4+1)*quarterFrame - low - 1)
	}
	if size == z80ExtraPlus3 {
		b.port1FFD = r.Rest()[size-27]
	}
	return b
}

func z80Machine(hardware byte, version2, modified bool) machine {
	// Version 3 put the 48K with an M.G.T. disk at 3, and moved the 128K up.
	if version2 && (hardware == 3 || hardware == 4) {
		hardware++
	}
	either := func(plain, altered machine) machine {
		if modified {
			return altered
		}
		return plain
	}
	switch hardware {
	case 0, 1, 3:
		return either(spectrum48K, spectrum16K)
	case 4, 5, 6:
		return either(spectrum128K, plus2)
	case 7, 8:
		return either(plus3, plus2A)
	}
	others := map[byte]machine{
		2: {name: "ZX Spectrum with SamRam"}, 9: pentagon, 10: scorpion, 11: {name: "Didaktik Kompakt"},
		12: plus2, 13: plus2A, 14: tc2048, 15: tc2068, 128: ts2068,
	}
	if m, ok := others[hardware]; ok {
		return m
	}
	return unknownMachine(hardware)
}

func readZ80Pages(s *Snapshot, b *banked, r *binread.Reader) error {
	if b.memory == memoryOther {
		return nil
	}
	for pages := 0; r.Len() > 0; pages++ {
		offset := r.Offset
		if pages > 0xFF {
			return malformed(offset, "the .z80 has more pages than it can number")
		}
		length, page := r.Int(2), r.Byte()
		var data, rest []byte
		switch {
		case length == 0 && page == 0:
			b.addOns.readSLT(r) // or else this is padding
			return nil
		case length == z80RawPage:
			data = r.Bytes(pageSize)
		default:
			packed := r.Bytes(length)
			// Version 2 has no mark for a page that was not packed.
			data, rest = unpackRuns(packed, pageSize)
			if length == pageSize && len(data)+len(rest) != pageSize {
				data, rest = packed, nil
			}
		}
		if r.Short {
			return malformed(offset, "a page of the .z80 is truncated")
		} else if len(data) != pageSize || len(rest) > 0 {
			return malformed(offset, "page %d of the .z80 does not unpack to 16K", page)
		}
		if i := bytes.IndexByte(z80Pages48K[:], page); b.memory < memory128K && i >= 0 {
			b.banks[banks48K[i]] = data
		} else if b.memory >= memory128K && page >= 3 && page < 11 {
			b.banks[page-3] = data
		} else if page == z80ROMPage {
			s.ROM = new([memmap.ROMSize]byte(data))
		}
	}
	return nil
}

func (e Encoder) encodeZ80(s *Snapshot) ([]byte, error) {
	switch e.Z80Version {
	case 1:
		return e.encodeZ80V1(s)
	case 0, 2, 3:
	default:
		return nil, fmt.Errorf(".z80 has versions 1 to 3, not %d", e.Z80Version)
	}
	extra := make([]byte, z80ExtraV3)
	copy(extra, binread.AppendWords(nil, s.resumePC(e.Z80Version != 2)))
	extra[5] = bit(s.Model == Spectrum16K, z80Modified)
	if s.AY.Present {
		extra[5] |= z80Melodik
		copy(extra[6:], s.AY.bytes())
	}
	t := int(s.TState % frameLength)
	copy(extra[23:], append(binread.Append(nil, 2, quarterFrame-1-t%quarterFrame), byte(t/quarterFrame+3)%4))
	extra[29], extra[30] = 0xFF, 0xFF // both halves of the first 16K are ROM
	if e.Z80Version == 2 {
		extra = extra[:z80ExtraV2]
	}
	out := append(binread.Append(z80Registers(s, 0, false), 2, len(extra)), extra...)
	for _, i := range []int{1, 2, 0} {
		data := packRuns(s.page(i))
		length := len(data)
		if e.Unpacked || length >= pageSize && e.Z80Version != 2 {
			data, length = s.page(i), z80RawPage
		}
		out = append(append(binread.Append(out, 2, length), z80Pages48K[i]), data...)
	}
	return out, nil
}

func (e Encoder) encodeZ80V1(s *Snapshot) ([]byte, error) {
	pc := s.resumePC(false)
	if pc == 0 {
		return nil, errors.New("version 1 of .z80 cannot hold a program counter of 0")
	}
	out := z80Registers(s, pc, !e.Unpacked)
	if e.Unpacked {
		return append(out, s.RAM[:]...), nil
	}
	return append(append(out, packRuns(s.RAM[:])...), z80End...), nil
}

func z80Registers(s *Snapshot, pc uint16, packed bool) []byte {
	c := &s.CPU
	out := binread.AppendWords(nil, bits.ReverseBytes16(c.AF), c.BC, c.HL, pc, c.SP)
	out = append(out, c.I, c.R&0x7F, c.R>>7|s.Border&7<<1|bit(packed, z80Packed))
	out = binread.AppendWords(out, c.DE, c.AltBC, c.AltDE, c.AltHL, bits.ReverseBytes16(c.AltAF), c.IY, c.IX)
	return append(out, bit(c.IFF1, 1), bit(c.IFF2, 1), c.IM&3|bit(s.Issue2, z80Issue2)|bit(s.Kempston, z80Kempston))
}
