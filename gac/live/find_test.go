package live_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
)

func blankMachine() *spectrum.Machine {
	return spectrum.New(roms.ROM{Data: new([roms.Size]byte)}, spectrum.Options{})
}

func TestSignatureAloneIsNoEngine(t *testing.T) {
	m := blankMachine()
	copy(m.Memory()[gac.SignatureAddress:], gac.Signature)
	_, err := live.Find(m)
	require.ErrorIs(t, err, live.ErrNoEngine)
}

func TestFindNamesAPatchThatHidesTheTurns(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		m, err := lab.Machine()
		require.NoError(t, err)
		game, err := live.Find(m)
		require.NoError(t, err)
		require.False(t, game.Editor())
		const jump = 0xC3
		m.Poke(labelled(t, m, "prompt"), jump)
		_, err = live.Find(m)
		require.ErrorContains(t, err, "has been altered at 0x")
	})
}

func TestOriginalAsPublishersChangedIt(t *testing.T) {
	m, err := openLab(t, withOriginal(t)).Machine()
	require.NoError(t, err)
	mem := m.Memory()
	// Other strings, a font, the editor's printer code written over, and a detour that counts the lines read.
	const (
		font, detour, counter = 0xFC00, 0x6200, 0xA403 + 9
		tapeError, printer    = 0x9F21, 0x7D00
	)
	copy(mem[tapeError:], "NO CARGA!!")
	for i := range gac.FontSize {
		mem[font+i] = byte(i)
	}
	m.SetWord(gac.CharsAddress, font-256)
	clear(mem[printer:][:0x200])
	prompt := labelled(t, m, "prompt")
	copy(mem[detour:], []byte{0xE5, 0x21, counter & 0xFF, counter >> 8, 0x34, 0xE1, 0xC3, mem[prompt+1], mem[prompt+2]})
	m.SetWord(prompt+1, detour)

	require.Equal(t, uint16(0x76B3), labelled(t, m, "op_get"))
	engine, err := live.NewEngine(m)
	require.NoError(t, err)
	_, err = engine.Restart(1)
	require.NoError(t, err)
	r := playAll(t, engine, "n", "s", "load", "nada")
	require.Contains(t, r.Text, "NO CARGA")
	require.Equal(t, trace.EndPrompt, r.End)
	require.EqualValues(t, 3, r.State.Counter(9))
}

// FuzzFind gives the player's mark any table of addresses.
func FuzzFind(f *testing.F) {
	f.Add(uint16(0x8000), []byte("\x00\x80\xcd\xcd"))
	f.Add(uint16(0xFFFF), []byte{})
	f.Fuzz(func(t *testing.T, table uint16, points []byte) {
		m := blankMachine()
		mem := m.Memory()
		for i := 0x4000; i < len(mem); i++ {
			mem[i] = 0xCD
		}
		copy(mem[table:], points)
		copy(mem[gac.SignatureAddress-8:], "ZXGAC\x01")
		m.SetWord(gac.SignatureAddress-2, table)
		if game, err := live.Find(m); err == nil {
			observer := game.Observe(live.Events{})
			m.RunFrames(2)
			require.LessOrEqual(t, len(observer.Pending().Text), 1<<20)
		}
	})
}
