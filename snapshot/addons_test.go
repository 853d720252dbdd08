package snapshot

import (
	"bytes"
	"errors"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/binread"
	"github.com/zxgac/zxgac/internal/base/memmap"
)

// szxWith returns a sound .szx with one more block, which is padded with zeros.
func szxWith(t *testing.T, tag string, data ...byte) []byte {
	data = append(data, make([]byte, 40)...)
	return slices.Concat(encode(t, sample(), SZX), binread.Append([]byte(tag), 4, len(data)), data)
}

// z80With returns a sound .z80 with some bytes changed.
func z80With(t *testing.T, version int, changes map[int]byte) []byte {
	file := variant{Encoder{Z80Version: version}, Z80}.encode(t, sample())
	for offset, value := range changes {
		file[offset] = value
	}
	return file
}

func TestAddOnsAtWorkAreRefusedByName(t *testing.T) {
	for _, test := range []struct {
		name string
		file []byte
	}{
		{"Beta 128", szxWith(t, "B128", 0x05)},
		{"DivIDE", szxWith(t, "DIDE", 0x02)},
		{"DivMMC", szxWith(t, "DMMC", 0x02)},
		{"Interface 1", szxWith(t, "IF1\x00", 0x05)},
		{"LEC", szxWith(t, "LEC\x00", 0x01)},
		{"Multiface", szxWith(t, "MFCE", 0, 0x01)},
		{"Opus", szxWith(t, "OPUS", 0x01)},
		{"+D", szxWith(t, "PLSD", 0x01)},
		{"ULAplus", szxWith(t, "PLTT", 0x01)},
		{"Spectranet", szxWith(t, "SNET", 0x01)},
		{"MicroSpeech", szxWith(t, "USPE", 0x01)},
		{"ZXATASP", szxWith(t, "ZXAT")},
		{"ZXCF", szxWith(t, "ZXCF")},
		{"SamRam", z80With(t, 1, map[int]byte{12: 0x30})},
		{"SamRam", z80With(t, 3, map[int]byte{z80Hardware: 2})},
		{"doubled interrupt rate", z80With(t, 3, map[int]byte{29: 0x09})},
		{"Interface 1", z80With(t, 2, map[int]byte{z80Hardware: 1, 36: 0xFF})},
		{"M.G.T.", z80With(t, 3, map[int]byte{z80Hardware: 3, 59: 0xFF})},
		{"Multiface", z80With(t, 3, map[int]byte{60: 0xFF})},
	} {
		_, err := Decode(bytes.NewReader(test.file))
		refusal, ok := errors.AsType[*UnsupportedError](err)
		require.True(t, ok, "%s: %v", test.name, err)
		assert.Contains(t, refusal.Reason, test.name)
	}
}

func TestIdleAddOnsAreNamed(t *testing.T) {
	for _, test := range []struct {
		leftOut string
		file    []byte
	}{
		{"a Beta 128 disk interface", szxWith(t, "B128", 0x01)},
		{"an Interface 1", szxWith(t, "IF1\x00", 0x01)},
		{"a ZXCF", szxWith(t, "ZXCF", 0, 0, 0x80)},
		{"a mouse", szxWith(t, "AMXM", 2)},
		{"a SpecDrum", szxWith(t, "DRUM")},
		{"the tape in its deck", szxWith(t, "TAPE")},
		{"a Fuller joystick", szxWith(t, "JOY\x00", 0, 0, 0, 0, 1, szxNoJoystick)},
		{`the unknown block "\x1b[2J"`, szxWith(t, "\x1b[2J")},
		{"an Interface 1", z80With(t, 3, map[int]byte{z80Hardware: 1})},
		{"", szxWith(t, "IF1\x00")},
		{"", szxWith(t, "AMXM")},
		{"", szxWith(t, "CRTR")},
		{"", z80With(t, 3, map[int]byte{36: 0xFF})},
	} {
		assert.Equal(t, test.leftOut, decode(t, test.file).LeftOut)
	}
}

func TestOwnROM(t *testing.T) {
	s := sample()
	s.ROM = &[memmap.ROMSize]byte{1, 2, 3}
	for _, e := range []Encoder{{}, {Unpacked: true}} {
		assert.Equal(t, s.ROM, decode(t, variant{e, SZX}.encode(t, s)).ROM)
	}
	for _, format := range []Format{SNA, Z80} {
		var out bytes.Buffer
		assert.ErrorContains(t, Encode(&out, s, format), "cannot hold the snapshot's own ROM")
		assert.Zero(t, out.Len())
	}
	withPage := slices.Concat(encode(t, sample(), Z80), []byte{0xFF, 0xFF, z80ROMPage}, s.ROM[:])
	assert.Equal(t, s.ROM, decode(t, withPage).ROM)

	_, err := Decode(bytes.NewReader(szxWith(t, "ROM\x00")))
	assert.ErrorContains(t, err, "ROM does not unpack to 16K")
}
