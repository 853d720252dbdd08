package spectrum_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/z80"
)

func pulsesOf(blocks ...tape.Block) (lengths []uint32) {
	c := (&tape.Tape{Blocks: blocks}).Cursor(0)
	for pulse, ok := c.Next(); ok; pulse, ok = c.Next() {
		lengths = append(lengths, pulse.Length)
	}
	return lengths
}

// soundOut has a program in RAM play pulses through MIC, and returns what is saved.
func soundOut(lengths []uint32) (saved [][]byte) {
	const table, overhead, turn = 0x8100, 65, 26
	m := bare(early,
		0x7b, 0xee, 0x08, 0x5f, 0xd3, 0xfe, // flip MIC
		0xc1, 0x78, 0xb1, 0x28, 0xfe, // POP BC, and stay here if it is 0
		0x0b, 0x78, 0xb1, 0x20, 0xfb, 0x18, 0xee, // count BC down, and go round
	)
	for i, length := range lengths {
		m.SetWord(uint16(table+2*i), uint16(min((length-overhead)/turn, 5000)))
	}
	m.SetRegisters(z80.State{PC: 0x8000, SP: table})
	m.OnSave(func(block []byte) { saved = append(saved, block) })
	m.RunFrames(500)
	return saved
}

func TestASaverWithItsOwnPulsesIsRecorded(t *testing.T) {
	header, data := tape.Header{Type: tape.Code, Name: "own"}.Block(), tape.NewBlock(tape.FlagData, []byte("position"))
	require.Equal(t, [][]byte{header.Data(), data.Data()}, soundOut(pulsesOf(header, data)))

	pulses := pulsesOf(data)
	unbroken := slices.Repeat(pulses[:3223+2+16*len(data.Data())], 2)
	require.Equal(t, [][]byte{data.Data(), data.Data()}, soundOut(unbroken), "with no pause between or after")

	otherChecksum := tape.RawBlock([]byte{7, 1, 2, 99})
	require.Equal(t, [][]byte{otherChecksum.Data()}, soundOut(pulsesOf(otherChecksum)))
}

func TestATuneIsNotRecorded(t *testing.T) {
	note := func(length uint32, count int) []uint32 { return slices.Repeat([]uint32{length}, count) }
	for _, pitch := range []uint32{400, 855, 1300, 1710} {
		require.Empty(t, soundOut(slices.Concat(note(2168, 3000), note(700, 2), note(pitch, 640))), pitch)
	}
}

func TestTheROMsSaveIsRecordedOnceHoweverItIsCalled(t *testing.T) {
	for name, c := range map[string]struct {
		options spectrum.Options
		start   z80.State
	}{
		"trapped":       {early, z80.State{PC: saveBytes, IX: 0x9000, DE: 3, AF: 0xff00}},
		"with no traps": {spectrum.Options{NoTraps: true}, z80.State{PC: saveBytes, IX: 0x9000, DE: 3, AF: 0xff00}},
		"past the trap": {early, z80.State{PC: 0x04d8, IX: 0x8fff, DE: 4, AF: 0x0200, AltAF: 0xff00, BC: 0x0200, HL: 3000}},
	} {
		m := sinclair(t, c.options)
		copy(m.Memory()[0x9000:], "abc\x18\xfe")
		c.start.SP = 0xff00
		m.SetWord(0xff00, 0x9003)
		m.SetRegisters(c.start)
		var saved []string
		m.OnSave(func(block []byte) { saved = append(saved, string(block)) })
		m.RunFrames(200)
		require.Equal(t, []string{"\xffabc\x9f"}, saved, name)
	}
}
