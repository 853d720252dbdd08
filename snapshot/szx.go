package snapshot

import (
	"bytes"
	"compress/zlib"
	"fmt"
	"math/bits"

	"github.com/zxgac/zxgac/internal/base/binread"
	"github.com/zxgac/zxgac/internal/base/memmap"
)

const (
	szxMagic   = "ZXST"
	szxMachine = 6

	szxLateTimings  = 0x01 // of the header
	szxAfterEI      = 0x01 // of Z80R
	szxHalted       = 0x02
	szxFlagsSet     = 0x04
	szxPacked       = 0x01 // of RAMP
	szxIssue2       = 0x01 // of KEYB
	szxAlwaysPort31 = 0x01 // of JOY
	szxKempston     = 0
	szxNoJoystick   = 8
)

// szxMachines is in the order of the format's machine IDs.
var szxMachines = []machine{
	spectrum16K, spectrum48K, spectrum128K, plus2, plus2A, plus3, {"ZX Spectrum +3e", memoryPlus3}, pentagon,
	tc2048, tc2068, scorpion, {name: "ZX Spectrum SE"}, ts2068, {"Pentagon 512", memory128K}, {"Pentagon 1024", memory128K},
	{name: "ZX Spectrum 48K (NTSC)"}, {"ZX Spectrum 128Ke", memory128K},
}

type szxReader struct {
	s Snapshot
	banked
	// minor is the second part of the format's version.
	minor          byte
	rom, cartridge szxROM
	hasCPU         bool
	// swappedAF marks a file from libspectrum 0.5.0 or before, which wrote A before F.
	swappedAF bool
	packed    [8]packedBank
}

// packedBank is unpacked only if no later chunk replaces it.
type packedBank struct {
	data   []byte
	offset int
}

func decodeSZX(data []byte) (*Snapshot, error) {
	r := binread.NewReader(data)
	r.Bytes(len(szxMagic))
	major := r.Byte()
	minor := r.Byte()
	id := r.Byte()
	flags := r.Byte()
	if r.Short {
		return nil, malformed(0, "the SZX header is truncated")
	} else if major != 1 {
		return nil, &UnsupportedError{Offset: 4, Reason: fmt.Sprintf("SZX version %d.%d is not version 1", major, minor)}
	}
	z := &szxReader{minor: minor, banked: banked{machine: unknownMachine(id), offset: szxMachine}}
	if int(id) < len(szxMachines) {
		z.machine = szxMachines[id]
	}
	z.s.LateTimings = flags&szxLateTimings != 0
	for r.Len() > 0 && z.memory != memoryOther {
		offset := r.Offset
		tag := string(r.Bytes(4))
		chunk := r.Sub(r.Int(4))
		if err := z.readChunk(tag, chunk, offset); chunk.Short {
			return nil, malformed(offset, "the SZX block %q is truncated", tag)
		} else if err != nil {
			return nil, err
		}
	}
	return &z.s, z.finish(len(data))
}

func (z *szxReader) readChunk(tag string, r *binread.Reader, offset int) error {
	s := &z.s
	switch tag {
	case "CRTR":
		var major, minor, patch int
		block := r.Rest()
		s.DeviceState = szxDeviceState(block)
		_, version, _ := bytes.Cut(block, []byte("libspectrum: "))
		n, _ := fmt.Sscanf(string(version[:min(len(version), 16)]), "%d.%d.%d", &major, &minor, &patch)
		z.swappedAF = n == 3 && major == 0 && (minor < 5 || minor == 5 && patch == 0)
	case "Z80R":
		return z.readCPU(r, offset)
	case "SPCR":
		s.Border = r.Byte() & 7
		z.port7FFD = r.Byte()
		z.port1FFD = r.Byte()
		if z.minor >= 1 {
			s.PortFE = r.Byte()
		}
	case "KEYB":
		s.Issue2 = r.Int(4)&szxIssue2 != 0
		if r.Len() > 0 {
			z.plugJoystick(r.Byte(), offset)
		}
	case "JOY\x00":
		if r.Int(4)&szxAlwaysPort31 != 0 {
			s.Kempston = true
		}
		z.plugJoystick(r.Byte(), offset)
		z.plugJoystick(r.Byte(), offset)
	case "ROM\x00":
		packed := r.Word()&szxPacked != 0
		r.Int(4) // the size, which the model decides
		z.rom = szxROM{r.Rest(), packed, offset}
	case "IF2R":
		r.Int(4) // the size of the rest
		z.cartridge = szxROM{r.Rest(), true, offset}
	case "AY\x00\x00":
		flags := r.Byte()
		z.plugAY(s, readAY(r), flags&szxMelodik != 0, flags&szxFullerBox != 0, offset)
	case "ZXPR":
		s.Printer = r.Word()&szxPrinterOn != 0
	case "RAMP":
		flags := r.Word()
		bank := r.Int(1)
		data := r.Rest()
		switch {
		case bank >= len(z.banks):
		case flags&szxPacked != 0:
			z.packed[bank] = packedBank{data, offset}
		case len(data) != pageSize:
			return malformed(offset, "page %d of the SZX has %d bytes, not 16K", bank, len(data))
		default:
			z.banks[bank] = data
			z.packed[bank] = packedBank{}
		}
	default:
		z.addOns.readSZX(tag, r, offset)
	}
	return nil
}

func (z *szxReader) plugJoystick(kind byte, offset int) {
	z.s.Kempston = z.s.Kempston || kind == szxKempston
	for joystick, number := range szxKeyJoysticks {
		if kind == number && z.s.KeyJoystick == NoKeyJoystick {
			z.s.KeyJoystick = joystick
		}
	}
	z.addOns.readSZXJoystick(kind, offset)
}

func (z *szxReader) readCPU(r *binread.Reader, offset int) error {
	c := &z.s.CPU
	r.Words(&c.AF, &c.BC, &c.DE, &c.HL, &c.AltAF, &c.AltBC, &c.AltDE, &c.AltHL, &c.IX, &c.IY, &c.SP, &c.PC)
	if z.swappedAF {
		c.AF = bits.ReverseBytes16(c.AF)
		c.AltAF = bits.ReverseBytes16(c.AltAF)
	}
	c.I = r.Byte()
	c.R = r.Byte()
	c.IFF1 = r.Byte() != 0
	c.IFF2 = r.Byte() != 0
	c.IM = r.Byte()
	z.s.TState = uint32(r.Int(4)) % frameLength
	r.Byte() // how long the interrupt lasts, which the model decides
	flags := r.Byte()
	c.MemPtr = r.Word()
	// Earlier versions used these bytes for other things, or for nothing.
	if z.minor < 1 {
		flags = 0
	}
	if z.minor < 4 {
		c.MemPtr = 0
	}
	c.AfterEI = flags&szxAfterEI != 0
	c.Halted = flags&szxHalted != 0
	c.Q = bit(flags&szxFlagsSet != 0, byte(c.AF))
	z.hasCPU = true
	if c.IM > 2 {
		return malformed(offset, "the Z80 has no interrupt mode %d", c.IM)
	}
	return nil
}

func (z *szxReader) finish(end int) error {
	for bank, packed := range z.packed {
		if packed.offset == 0 {
			continue
		}
		z.banks[bank], _ = binread.Inflate(packed.data, pageSize)
		if len(z.banks[bank]) != pageSize {
			return malformed(packed.offset, "page %d of the SZX does not unpack to 16K", bank)
		}
	}
	err := z.fill(&z.s, end)
	if err != nil {
		return err
	}
	if z.cartridge.offset != 0 {
		z.s.ROM, err = z.cartridge.image(memory48K)
	} else {
		z.s.ROM, err = z.rom.image(z.memory)
	}
	if err != nil {
		return err
	}
	if !z.hasCPU {
		return malformed(end, "the SZX has no registers")
	}
	// Most writers leave PC on the HALT, and a few after it.
	isHALT := func(address uint16) bool {
		if address < memmap.RAM {
			return z.s.ROM != nil && z.s.ROM[address] == opcodeHALT
		}
		return z.s.RAM[address-memmap.RAM] == opcodeHALT
	}
	if c := &z.s.CPU; c.Halted && (isHALT(c.PC) || !isHALT(c.PC-1)) {
		c.PC++
	}
	return nil
}

func (e Encoder) encodeSZX(s *Snapshot) []byte {
	out := append([]byte(szxMagic), 1, 5, bit(s.Model != Spectrum16K, 1), bit(s.LateTimings, szxLateTimings))
	chunk := func(tag string, data ...byte) {
		out = append(binread.Append(append(out, tag...), 4, len(data)), data...)
	}
	chunk("CRTR", szxCreatorBlock(s)...)
	chunk("Z80R", szxCPU(s)...)
	chunk("SPCR", s.Border&7, 0, 0, s.portFE(), 0, 0, 0, 0)
	chunk("KEYB", bit(s.Issue2, szxIssue2), 0, 0, 0, szxNoJoystick)
	joysticks := szxJoysticks(s)
	chunk("JOY\x00", 0, 0, 0, 0, joysticks[0], joysticks[1])
	if s.AY.Present {
		chunk("AY\x00\x00", append([]byte{szxMelodik}, s.AY.bytes()...)...)
	}
	if s.Printer {
		chunk("ZXPR", szxPrinterOn, 0)
	}
	if s.ROM != nil {
		chunk("ROM\x00", e.szxROMBlock(s.ROM)...)
	}
	for page, bank := range banks48K {
		data := s.page(page)
		if s.Model == Spectrum16K && page > 0 && bytes.Count(data, []byte{0xFF}) == pageSize {
			continue
		}
		flags, data := e.pack(data)
		chunk("RAMP", append([]byte{flags, 0, byte(bank)}, data...)...)
	}
	return out
}

// szxJoysticks returns the interfaces of the first and second players.
func szxJoysticks(s *Snapshot) []byte {
	var kinds []byte
	if s.Kempston {
		kinds = append(kinds, szxKempston)
	}
	if number, plugged := szxKeyJoysticks[s.KeyJoystick]; plugged {
		kinds = append(kinds, number)
	}
	return append(kinds, szxNoJoystick, szxNoJoystick)[:2]
}

// pack returns a page as a .szx holds it, with its flags.
func (e Encoder) pack(page []byte) (flags byte, data []byte) {
	if !e.Unpacked {
		if packed := deflate(page); len(packed) < len(page) {
			return szxPacked, packed
		}
	}
	return 0, page
}

func szxCPU(s *Snapshot) []byte {
	c := &s.CPU
	out := binread.AppendWords(nil, c.AF, c.BC, c.DE, c.HL, c.AltAF, c.AltBC, c.AltDE, c.AltHL)
	out = binread.AppendWords(out, c.IX, c.IY, c.SP, s.resumePC(false))
	out = binread.Append(append(out, c.I, c.R, bit(c.IFF1, 1), bit(c.IFF2, 1), c.IM&3), 4, int(s.TState))
	flags := bit(c.AfterEI, szxAfterEI) | bit(c.Halted, szxHalted) | bit(c.Q != 0, szxFlagsSet)
	return binread.AppendWords(append(out, interruptLength, flags), c.MemPtr)
}

func deflate(data []byte) []byte {
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, _ = z.Write(data) // a bytes.Buffer takes everything
	_ = z.Close()
	return packed.Bytes()
}
