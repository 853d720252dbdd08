package spectrum_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
)

func tapeOf(payloads ...string) *tape.Tape {
	t := new(tape.Tape)
	for _, payload := range payloads {
		t.Blocks = append(t.Blocks, tape.NewBlock(tape.FlagData, []byte(payload)))
	}
	return t
}

// edgeCounter counts the signal's edges in HL.
var edgeCounter = []byte{
	0xdb, 0xfe, // IN A,(FE)
	0xa9,       // XOR C
	0xe6, 0x40, // AND 40
	0x28, 0xf9, // JR Z,8000
	0xa9, 0x4f, // XOR C; LD C,A
	0x23,       // INC HL
	0x18, 0xf4, // JR 8000
}

func TestDeckPlaysOnlyForALoader(t *testing.T) {
	for name, c := range map[string]struct {
		code  []byte
		plays bool
	}{
		"tests the EAR bit":        {edgeCounter, true},
		"shifts EAR into carry":    {[]byte{0xdb, 0xfe, 0x17, 0x17, 0x18, 0xfa}, true},
		"hides its test, counting": {[]byte{0x04, 0xaf, 0xdb, 0xfe, 0xa2, 0x18, 0xf9}, true},
		"tests parity":             {[]byte{0x0e, 0xfe, 0xed, 0x70, 0xe2, 0x02, 0x80, 0x18, 0xf9}, true},
		"waits for a key":          {[]byte{0xaf, 0xdb, 0xfe, 0x2f, 0xe6, 0x1f, 0x18, 0xf8}, false},
		"counts while it waits":    {[]byte{0x04, 0xdb, 0xfe, 0xf6, 0xe0, 0x18, 0xf9}, false},
		"reads and does not count": {[]byte{0xaf, 0xdb, 0xfe, 0xa2, 0x18, 0xfa}, false},
	} {
		m := bare(early, c.code...)
		m.Insert(tapeOf("a"))
		m.RunFrames(20)
		require.Equal(t, c.plays, m.Deck().Playing, name)
		require.Equal(t, c.plays, m.Deck().Listening, name)
	}
}

func TestDeckWaitsForTheNextPartAndLosesNoEdge(t *testing.T) {
	m := bare(early, edgeCounter...)
	m.Insert(tapeOf("ab"))
	require.NoError(t, m.FinishLoad(t.Context()))
	require.True(t, m.Deck().Ended)
	const pilot, sync, bits = 3223, 2, 4 * 8 * 2
	require.InDelta(t, pilot+sync+bits, m.Registers().HL, 1)

	m.Seek(0)
	m.RunFrames(5)
	busyElsewhere := m.Registers()
	busyElsewhere.Halted = true
	m.SetRegisters(busyElsewhere)
	m.RunFrames(1000)
	require.False(t, m.Deck().Playing)
	require.Less(t, m.Deck().Progress, 0.2)
}

func TestDeckByHand(t *testing.T) {
	m := bare(early, edgeCounter...)
	m.Insert(tapeOf("a", "b"))
	m.StopTape()
	m.RunFrames(20)
	require.Zero(t, m.Registers().HL)

	m = bare(early, 0x76)
	m.Insert(tapeOf("a", "b"))
	m.PlayTape()
	m.RunFrames(200)
	require.Equal(t, 1, m.Deck().Block)
	require.True(t, m.Deck().Playing)
	require.False(t, m.Deck().Listening)
}

func TestNoBASICToLoadFrom(t *testing.T) {
	require.ErrorIs(t, bare(early).Load(t.Context(), tapeOf("a")), spectrum.ErrNoBASIC)
}

func TestTapeOfCodeAloneLoads(t *testing.T) {
	m := sinclair(t, early)
	header := tape.Header{Type: tape.Code, Name: "x", Length: 2, Param1: 40000}
	require.NoError(t, m.Load(t.Context(), &tape.Tape{Blocks: []tape.Block{header.Block(), tape.NewBlock(tape.FlagData, []byte{1, 2})}}))
	require.Equal(t, uint16(0x0201), m.Word(40000))
	require.True(t, m.Shows("0 OK"))
}

func TestRecordingsOfTapesLoad(t *testing.T) {
	for name, text := range map[string]string{
		"csw/hello.csw": "HELLO", "wav/hello.wav": "HELLO", "tap/gospeccy-hello.tap": "HELLO", "wav/zesarux-testspec48.wav": "TestProg",
	} {
		open(t, "formats/"+name, early).expect("Program: "+text, "0 OK, 0:1")
	}
	open(t, "formats/csw/47loader-simple.csw", early).showsReference("software/ref/47loader-simple-fuse.png", wholePicture)
}

// These have loaders of their own, with silences in which they unscramble themselves.
func TestProtectedTapesPlayToTheirEnd(t *testing.T) {
	for _, name := range []string{
		"commercial/dandare2-generalized.tzx", "commercial/bc-quest-generalized.tzx", "commercial/xevious-turbo.tzx", "tzx/vallation-direct.tzx",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			u := open(t, "formats/"+name, early)
			deck := u.Deck()
			require.GreaterOrEqual(t, float64(deck.Block)+deck.Progress, float64(len(deck.Tape.Blocks))-1.01)
			require.False(t, deck.Listening, "the loader is still waiting")
			u.runUntil("the game ask for a key", u.typist.Asking)
			require.False(t, u.Shows("Sinclair Research"), "the machine has reset")
		})
	}
}

func TestLoadingEndsWhenTheProgramHasStartedAndNotBefore(t *testing.T) {
	// DEC BC until it is 0, 16 times over, takes 390 frames.
	busy := []byte{0x16, 16, 0x0b, 0x78, 0xb1, 0x20, 0xfb, 0x15, 0x20, 0xf8}
	m := bare(early, append(busy, edgeCounter...)...)
	m.Insert(tapeOf("a"))
	require.NoError(t, m.FinishLoad(t.Context()))
	require.True(t, m.Deck().Ended, "a loader that works for a while before it listens")

	m = bare(early, append(busy, 0x76)...)
	m.Insert(tapeOf("a"))
	require.NoError(t, m.FinishLoad(t.Context()))
	require.Less(t, m.Frames(), uint64(100), "a program that never wants the rest of the tape")
}

func TestCodeAloneLoadsFromBarePulses(t *testing.T) {
	header := tape.Header{Type: tape.Code, Name: "x", Length: 2, Param1: 40000}
	m := sinclair(t, early)
	pulses := pulsesOf(header.Block(), tape.NewBlock(tape.FlagData, []byte{1, 2}))
	require.NoError(t, m.Load(t.Context(), &tape.Tape{Blocks: []tape.Block{tape.PulseBlock(pulses)}}))
	require.Equal(t, uint16(0x0201), m.Word(40000))
}
