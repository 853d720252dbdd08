package spectrum_test

import (
	"bytes"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

// busy rewrites the screen, the border and the beeper for ever.
var busy = []byte{
	0x21, 0x00, 0x40, // LD HL,4000
	0xed, 0x5f, //       LD A,R
	0x86,       //       ADD A,(HL)
	0x77,       //       LD (HL),A
	0xd3, 0xfe, //       OUT (FE),A
	0x23,       //       INC HL
	0xcb, 0x74, //       BIT 6,H
	0x20, 0xf5, //       JR NZ,8003
	0x18, 0xf0, //       JR 8000
}

func requireSameState(t *testing.T, want, got *spectrum.Machine) {
	t.Helper()
	require.Equal(t, want.Registers(), got.Registers())
	require.Equal(t, want.TState(), got.TState())
	require.Equal(t, want.Border(), got.Border())
	require.True(t, *want.Memory() == *got.Memory(), "memory differs")
}

func TestLookingChangesNothing(t *testing.T) {
	plain, watched := bare(early, busy...), bare(early, busy...)
	watched.SetVideo(true)
	watched.SetSound(true)
	watched.Hook(0x8003, watched.Stop)
	watched.Watch(0x4100, 0x41ff, z80.Write, func(z80.Cycle) { watched.Stop() })
	stepped := plain.Clone()
	plain.RunFrames(5)
	for watched.Frames() < 5 {
		watched.RunFrame()
	}
	for stepped.Frames() < 5 {
		stepped.Step()
	}
	requireSameState(t, plain, watched)
	requireSameState(t, plain, stepped)
}

func TestCopiesRunOnAlike(t *testing.T) {
	m := bare(late, busy...)
	m.RunFrames(3)
	for range 1000 {
		m.Step()
	}
	hooked := 0
	remove := m.Hook(0x8003, func() { hooked++ })
	clone, rewound, restored := m.Clone(), bare(early), bare(early)
	var checkpoint spectrum.Checkpoint
	m.Save(&checkpoint)
	rewound.Rewind(&checkpoint)
	var file bytes.Buffer
	require.NoError(t, snapshot.Encode(&file, m.Snapshot(), snapshot.SZX))
	decoded, err := snapshot.Decode(&file)
	require.NoError(t, err)
	restored.Restore(decoded)

	for _, copied := range []*spectrum.Machine{clone, rewound, restored} {
		copied.RunFrames(4)
	}
	require.Zero(t, hooked, "a clone has no hooks")
	remove()
	m.RunFrames(4)
	require.Zero(t, hooked)
	for _, copied := range []*spectrum.Machine{clone, rewound, restored} {
		requireSameState(t, m, copied)
	}
}

func TestAFrameAllocatesNothing(t *testing.T) {
	m := bare(early, busy...)
	m.SetVideo(true)
	m.SetSound(true)
	m.Insert(tapeOf("abc"))
	m.PlayTape()
	defer spectrum.NewTypist(m).Close()
	m.Hook(0x8003, func() {})
	require.Zero(t, testing.AllocsPerRun(50, func() { m.RunFrame() }))
}

func TestHookFiresOnceAndMayReturn(t *testing.T) {
	m := bare(early, 0xcd, 0x00, 0x90, 0x76) // CALL 9000; HALT
	calls := 0
	m.Hook(0x8000, func() { calls++; m.Stop() })
	m.Hook(0x9000, m.Return)
	require.False(t, m.RunFrame())
	require.Equal(t, 0, m.TState())
	require.True(t, m.RunFrame())
	require.Equal(t, 1, calls)
	require.Equal(t, uint16(0x8004), m.PC())
}

func TestOneInterruptAFrame(t *testing.T) {
	m := bare(early, 0xed, 0x56, 0xfb, 0x76, 0x18, 0xfc) // IM 1; EI; HALT; JR 8002
	// The handler outlasts INT: EX (SP),HL twice, INC BC, RET.
	copy(m.Memory()[0x38:], []byte{0xe3, 0xe3, 0x03, 0xc9})
	m.RunFrames(50)
	require.Equal(t, uint16(50), m.Registers().BC)
	require.Equal(t, uint64(50*69888), m.Clock()&^3)
}

func TestPorts(t *testing.T) {
	read := func(options spectrum.Options, written byte, port uint16) byte {
		m := bare(options, 0x3e, written, 0xd3, 0xfe, 0x01, byte(port), byte(port>>8), 0xed, 0x78, 0x76)
		m.SetKeys(ula.KeysFor('s'))
		m.SetJoystick(spectrum.JoystickUp | spectrum.JoystickFire)
		m.RunFrame()
		return byte(m.Registers().AF >> 8)
	}
	require.EqualValues(t, 0xbd, read(early, 0, 0xfdfe))
	require.EqualValues(t, 0xbf, read(early, 0x08, 0xfefe))
	require.EqualValues(t, 0xff, read(early, 0x10, 0xfefe))
	require.EqualValues(t, 0xff, read(spectrum.Options{Issue2: true}, 0x08, 0xfefe))
	require.EqualValues(t, 0xff, read(early, 0, 0x001f))
	require.EqualValues(t, 0x18, read(spectrum.Options{Kempston: true}, 0, 0x001f))
}

func TestSnapshotDoesNotUnplugTheJoystick(t *testing.T) {
	m := bare(spectrum.Options{Kempston: true})
	m.Restore(&snapshot.Snapshot{Model: snapshot.Spectrum16K})
	require.True(t, m.Options().Kempston)
	require.False(t, m.Poke(0x8000, 1), "a 16K has no upper memory")
	m.Restore(new(snapshot.Snapshot))
	require.True(t, m.Poke(0x8000, 1))
}

func TestReplayFollowsFetchesAndNoticesLosingStep(t *testing.T) {
	m := bare(early, 0xdb, 0xfe, 0x80, 0x47, 0x18, 0xfa) // IN A,(FE); ADD A,B; LD B,A; JR 8000
	m.Replay([]spectrum.RecordedFrame{{Fetches: 8, Inputs: []byte{1, 2}}, {Fetches: 4, Inputs: []byte{4}}, {Fetches: 8}})
	m.RunFrames(2)
	require.EqualValues(t, 7, m.Registers().BC>>8)
	playing, err := m.Replaying()
	require.True(t, playing)
	require.NoError(t, err)
	m.RunFrame()
	playing, err = m.Replaying()
	require.False(t, playing)
	require.EqualError(t, err, "frame 3: the recording has 0 port reads and the program made 2")
}

func TestTextIsReadWithTheFontInUse(t *testing.T) {
	m := bare(early)
	const font = 0xc000
	m.SetWord(0x5c36, font-256)
	for code := '!'; code <= '~'; code++ {
		// Small letters look like capitals.
		m.Poke(uint16(font+(code-' ')*8+3), bytes.ToUpper([]byte{byte(code)})[0])
	}
	for i, code := range []byte("HI THERE") {
		if code != ' ' {
			m.Screen()[ula.PixelRow(i/4*8+3)+(30+i)%32] = code
		}
	}
	m.Screen()[ula.PixelRow(80)] = 1
	rows := m.Text()
	require.Equal(t, "  HERE", rows[1])
	require.Equal(t, string(spectrum.Unreadable), rows[10])
	require.True(t, m.Shows("hi here"))
	require.False(t, m.Shows("hi where"))
}
