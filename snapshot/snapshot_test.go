package snapshot

import (
	"bytes"
	"errors"
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/internal/base/binread"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/z80"
)

// variant is one way to write a file.
type variant struct {
	Encoder
	format Format
}

var variants = []variant{
	{Encoder{}, SNA}, {Encoder{}, SZX}, {Encoder{Unpacked: true}, SZX},
	{Encoder{}, Z80}, {Encoder{1, false}, Z80}, {Encoder{1, true}, Z80}, {Encoder{2, false}, Z80}, {Encoder{2, true}, Z80}, {Encoder{3, true}, Z80},
}

func (v variant) encode(t require.TestingT, s *Snapshot) []byte {
	var out bytes.Buffer
	require.NoError(t, v.Encode(&out, s, v.format))
	return out.Bytes()
}

func encode(t require.TestingT, s *Snapshot, format Format) []byte {
	return variant{format: format}.encode(t, s)
}

func decode(t require.TestingT, data []byte) *Snapshot {
	s, err := Decode(bytes.NewReader(data))
	require.NoError(t, err)
	return s
}

// kept returns what is left of a running machine in a format.
func (v variant) kept(s Snapshot) *Snapshot {
	if v.format == SZX {
		return &s
	}
	s.KeyJoystick, s.Printer, s.DeviceState = NoKeyJoystick, false, ""
	c := &s.CPU
	c.MemPtr, c.Q, c.AfterEI, s.LateTimings, s.PortFE = 0, 0, false, false, s.Border
	if v.format == SNA || v.Z80Version == 1 || v.Z80Version == 2 {
		s.TState = unknownTState
	}
	if v.format == SNA || v.Z80Version == 1 {
		s.Model = Spectrum48K
		s.AY = AY{}
	}
	if v.format == SNA {
		c.IFF1, s.Issue2, s.Kempston = c.IFF2, false, false
		copy(s.RAM[c.SP-2-memmap.RAM:], binread.AppendWords(nil, c.PC))
	}
	return &s
}

// sample has a different value in every register.
func sample() *Snapshot {
	s := &Snapshot{
		CPU: z80.State{
			AF: 0x0102, BC: 0x0304, DE: 0x0506, HL: 0x0708, AltAF: 0x090A, AltBC: 0x0B0C, AltDE: 0x0D0E, AltHL: 0x0F10,
			IX: 0x1112, IY: 0x1314, SP: 0x7516, PC: 0x8718, MemPtr: 0x191A, I: 0x1B, R: 0x9C, IM: 2, IFF2: true, AfterEI: true, Q: 0x02,
		},
		TState: 40000, Border: 5, PortFE: 0x15, Issue2: true, LateTimings: true, Kempston: true,
		KeyJoystick: Sinclair2, Printer: true, DeviceState: "\x01\x00\xff", AY: AY{true, 9, [16]byte{0x21, 2, 15: 0x7F}},
	}
	for i := range s.RAM {
		s.RAM[i] = byte(i / 100 * 79)
	}
	return s
}

func requireEqual(t require.TestingT, want, got *Snapshot) {
	require.True(t, want.RAM == got.RAM, "memory differs")
	describe := func(s *Snapshot) string {
		return fmt.Sprintf("%+v", []any{s.CPU, s.TState, s.Model, s.Border, s.PortFE, s.Issue2, s.LateTimings, s.Kempston,
			s.KeyJoystick, s.Printer, s.AY, s.DeviceState})
	}
	require.Equal(t, describe(want), describe(got))
}

func TestRoundTrip(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		s := &Snapshot{CPU: rapid.Make[z80.State]().Draw(t, "cpu"), TState: rapid.Uint32Range(0, frameLength-1).Draw(t, "tstate"), PortFE: rapid.Byte().Draw(t, "fe")}
		c := &s.CPU
		c.IM, c.Halted, c.PC, c.SP, c.Q = c.IM%3, false, max(c.PC, 1), c.SP&0x3FFF|0x4002, bit(c.Q > 127, byte(c.AF))
		c.AfterLoadIR = false // no format has it
		s.Border, s.Model = s.PortFE&7, Model(rapid.IntRange(0, 1).Draw(t, "model"))
		s.Issue2, s.LateTimings, s.Kempston = rapid.Bool().Draw(t, "issue2"), rapid.Bool().Draw(t, "late"), rapid.Bool().Draw(t, "kempston")
		s.KeyJoystick = KeyJoystick(rapid.IntRange(0, 3).Draw(t, "joystick"))
		s.Printer, s.DeviceState = rapid.Bool().Draw(t, "printer"), rapid.String().Draw(t, "state")
		if ay := rapid.Make[AY]().Draw(t, "ay"); ay.Present {
			s.AY = AY{true, ay.Selected & 0x0F, ay.Registers}
		}
		pattern := rapid.SliceOfN(rapid.SampledFrom([]byte{0, 0, runMark, 7}), 1, 20).Draw(t, "pattern")
		copy(s.RAM[:], bytes.Repeat(pattern, memmap.RAMSize/len(pattern)+1))
		v := rapid.SampledFrom(variants).Draw(t, "variant")
		requireEqual(t, v.kept(*s), decode(t, v.encode(t, s)))
	})
}

func TestPackedRuns(t *testing.T) {
	for plain, packed := range map[string]string{
		"aaaa": "aaaa", "aaaaa": "\xED\xED\x05a", "\xED\xED": "\xED\xED\x02\xED", "a\xED": "a\xED",
		"\xED\x00\x00\x00\x00\x00\x00": "\xED\x00\xED\xED\x05\x00",
	} {
		assert.Equal(t, packed, string(packRuns([]byte(plain))))
	}
}

func TestHalted(t *testing.T) {
	s := sample()
	s.CPU.Halted, s.CPU.IFF1, s.RAM[s.CPU.PC-1-memmap.RAM] = true, true, opcodeHALT
	file := encode(t, s, SZX)
	requireEqual(t, s, decode(t, file))
	file[bytes.Index(file, []byte("Z80R"))+8+22]++
	requireEqual(t, s, decode(t, file)) // as written by an emulator whose PC is after the HALT

	for _, test := range []struct {
		format Format
		tstate uint32
		pc     uint16
	}{{SNA, 0, 0x8717}, {Z80, 32, 0x8717}, {Z80, 31, 0x8718}} {
		s.TState = test.tstate
		cpu := decode(t, encode(t, s, test.format)).CPU
		assert.False(t, cpu.Halted)
		assert.Equal(t, test.pc, cpu.PC, "%+v", test)
	}
}

func TestSNAStack(t *testing.T) {
	for sp, fits := range map[uint16]bool{0: true, 0xFFFF: true, 0x4002: true, 0x4001: false, 1: false, 0x1234: false} {
		s := sample()
		s.CPU.SP = sp
		var out bytes.Buffer
		if err := Encode(&out, s, SNA); fits {
			requireEqual(t, variants[0].kept(*s), decode(t, out.Bytes()))
		} else {
			assert.ErrorContains(t, err, "no RAM below SP")
			assert.Zero(t, out.Len())
		}
	}
	for _, sp := range []string{"\xFF\x3F", "\xFF\xFF"} {
		file := encode(t, sample(), SNA)
		copy(file[snaSP:], sp)
		_, err := Decode(bytes.NewReader(file))
		assert.ErrorContains(t, err, "lost in ROM")
	}
}

// z80With128K has each bank filled with its own number.
func z80With128K(t *testing.T, hardware, port7FFD byte) []byte {
	file := encode(t, sample(), Z80)[:z80Header+2+z80ExtraV3]
	file[z80Hardware], file[z80Hardware+1] = hardware, port7FFD
	for bank := range byte(8) {
		file = append(append(file, 0xFF, 0xFF, bank+3), bytes.Repeat([]byte{bank}, pageSize)...)
	}
	return file
}

func pagesOf(s *Snapshot) []byte { return []byte{s.page(0)[9], s.page(1)[9], s.page(2)[9]} }

func TestOtherMachines(t *testing.T) {
	szx := encode(t, sample(), SZX)
	szx[szxMachine] = 8
	sna := slices.Concat(encode(t, sample(), SNA), []byte{0x34, 0x12, 0x10, 0}, make([]byte, 5*pageSize))
	for machine, test := range map[string]struct {
		file  []byte
		paged []byte
	}{
		"ZX Spectrum +2":   {z80With128K(t, 12, 0x13), []byte{5, 2, 3}},
		"Pentagon 128":     {z80With128K(t, 9, 0x38), []byte{5, 2, 0}}, // locked, but showing the other screen
		"ZX Spectrum +3":   {z80With128K(t, 7, 0x20), []byte{5, 2, 0}}, // locked, but without 48K BASIC
		"Timex TS2068":     {z80With128K(t, 128, 0x30), nil},
		"Timex TC2048":     {szx, nil},
		"ZX Spectrum 128K": {sna, pagesOf(sample())},
	} {
		_, err := Decode(bytes.NewReader(test.file))
		refusal, ok := errors.AsType[*UnsupportedError](err)
		require.True(t, ok, "%s: %v", machine, err)
		assert.Equal(t, machine, refusal.Machine)
		assert.Contains(t, refusal.Error(), machine)
		if assert.Equal(t, test.paged == nil, refusal.Paged == nil) && test.paged != nil {
			assert.Equal(t, test.paged, pagesOf(refusal.Paged))
		}
	}

	assert.Equal(t, []byte{5, 2, 1}, pagesOf(decode(t, z80With128K(t, 4, 0x31))), "a 128K locked in 48K mode")
	sna[sna48K+2] = 0x30
	locked := decode(t, sna)
	assert.Equal(t, uint16(0x1234), locked.CPU.PC)
	assert.Equal(t, sample().CPU.SP-2, locked.CPU.SP, "a 128K .sna has nothing pushed")
}

func TestNoTruncatedFileLoads(t *testing.T) {
	for _, v := range variants {
		file := v.encode(t, sample())
		// Only the end mark of version 1 can be spared.
		for size := len(file) - len(z80End) - 1; size >= 0; size -= 1 + size/20 {
			_, err := Decode(bytes.NewReader(file[:size]))
			require.True(t, errors.Is(err, ErrFormat) || errors.As(err, new(*FormatError)), "%+v cut to %d: %v", v, size, err)
		}
	}
}

func TestZ80WithTheSizeOfASNA(t *testing.T) {
	s := sample()
	s.CPU.IY = 0x0101 // where a .sna has its interrupt mode
	s.CPU.IX = 0x0101
	file := encode(t, s, Z80)
	file = append(file, make([]byte, sna48K-len(file))...)
	require.True(t, isSNA(file))
	assert.Equal(t, s.CPU.PC, decode(t, file).CPU.PC)
}

func TestSZXBomb(t *testing.T) {
	packed := append([]byte{szxPacked, 0, 5}, deflate(make([]byte, 1<<20))...)
	file := append(binread.Append(append(encode(t, sample(), SZX), "RAMP"...), 4, len(packed)), packed...)
	_, err := Decode(bytes.NewReader(file))
	assert.ErrorContains(t, err, "page 5 of the SZX does not unpack to 16K")
}

func FuzzDecode(f *testing.F) {
	for _, v := range variants {
		if !v.Unpacked {
			f.Add(v.encode(f, sample()))
		}
	}
	f.Fuzz(func(t *testing.T, data []byte) {
		s, err := Decode(bytes.NewReader(data))
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		require.Less(t, s.TState, uint32(frameLength))
		require.Less(t, s.CPU.IM, uint8(3))
		require.True(t, s.RAM == decode(t, encode(t, s, Z80)).RAM)
	})
}

func Example() {
	var file bytes.Buffer
	if err := Encode(&file, &Snapshot{CPU: z80.State{PC: 0x8000}, Border: 2}, Z80); err != nil {
		panic(err)
	}
	fmt.Println(Detect(file.Bytes()))
	s, err := Decode(&file)
	if err != nil {
		panic(err)
	}
	fmt.Printf("%v, PC %04X, border %d\n", s.Model, s.CPU.PC, s.Border)
	// Output:
	// Z80 3
	// ZX Spectrum 48K, PC 8000, border 2
}
