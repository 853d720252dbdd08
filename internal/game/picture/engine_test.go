package picture_test

import (
	"bytes"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
)

// Addresses in the ROM and the original engine.
const (
	romError     = 0x0008
	drawingStart = 0x7649
	drawingEnd   = 0x7651
	readLine     = 0x85DC
)

func originalEngine(tb testing.TB) *spectrum.Machine {
	tb.Helper()
	rom, err := roms.Load(corpus.Path(tb, "roms/48.rom"))
	require.NoError(tb, err)
	saved, err := snapshot.Decode(bytes.NewReader(corpus.Read(tb, "gac/necris-dome.sna")))
	require.NoError(tb, err)
	m := spectrum.New(rom, spectrum.Options{})
	m.Restore(saved)
	return m
}

// runTo returns the first of some addresses that the machine gets to, or 0xFFFF if it takes too long.
func runTo(m *spectrum.Machine, frames int, addresses ...uint16) uint16 {
	for _, address := range addresses {
		defer m.Hook(address, m.Stop)()
	}
	if m.RunFrames(frames) {
		return 0xFFFF
	}
	return m.PC()
}

// startDrawing starts a game in which a condition shows picture 1, and stops as it begins to.
func startDrawing(tb testing.TB, engine *spectrum.Machine, pictures []gac.Picture) *spectrum.Machine {
	tb.Helper()
	db := &gac.Database{
		Start: 1, Rooms: []gac.Room{{Number: 1, Text: "Text"}, {Number: 2, Picture: 1, Text: "Picture"}},
		High:     gac.Code{}.Push(2).Op(gac.OpGoto),
		Messages: []gac.Message{{Number: 240, Text: "Well?"}},
		Pictures: pictures,
	}
	data, err := db.Encode()
	require.NoError(tb, err)
	m := engine.Clone()
	copy(m.Memory()[gac.HeaderAddress:], append(data, 0))
	registers := m.Registers()
	registers.PC, registers.Halted = gac.EntryAddress, false
	m.SetRegisters(registers)
	require.EqualValues(tb, drawingStart, runTo(m, 100, drawingStart))
	return m
}

// randomPictures makes three that call each other downwards. With odd set, they also stray outside what the editor allows.
func randomPictures(r *rand.Rand, odd bool) (pictures []gac.Picture) {
	rarely := func(oneIn int) bool { return odd && r.IntN(oneIn) == 0 }
	pick := func(choices ...uint8) uint8 { return choices[r.IntN(len(choices))] }
	x := func() uint8 {
		return pick(0, 255, uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32()))
	}
	y := func() uint8 {
		switch {
		case rarely(60):
			return uint8(176 + r.IntN(80))
		case rarely(4):
			return uint8(r.IntN(48))
		case r.IntN(8) == 0:
			return pick(picture.Bottom, picture.Top)
		}
		return uint8(48 + r.IntN(128))
	}
	for number := uint8(1); number <= 3; number++ {
		p := gac.Picture{Number: uint16(number)}
		for range 24 >> (number - 1) {
			c := do(gac.DrawOp(pick(0, 1, 2, 3, 4, 5, 5, 6, 6, 7, 8, 9, 9, 9, 0x0C, 0x10, 0x10, 0x11, 0x11, 0x12, 0x13)), x(), y(), x(), y())
			switch c.Op {
			case gac.DrawCall:
				c = do(c.Op, number+pick(1, 2))
			case gac.DrawInk, gac.DrawPaper:
				c = do(c.Op, pick(8, 9, uint8(r.IntN(8)), uint8(r.IntN(8))))
			case gac.DrawFlash, gac.DrawBright:
				c = do(c.Op, pick(0, 1, 8))
			case gac.DrawLine, gac.DrawEllipse:
				if rarely(3) {
					c.Args[3] = x()
				}
			}
			if c.Op >= gac.DrawInk && rarely(30) {
				c.Args[0] = uint8(r.IntN(12))
			}
			if kind, _ := picture.CommandFault(c); kind != picture.Stray {
				p.Commands = append(p.Commands, c)
			}
		}
		pictures = append(pictures, p)
	}
	return pictures
}

// The whole screen is compared, text rows included.
func TestGeneratedPicturesMatchTheEngine(t *testing.T) {
	engine := originalEngine(t)
	drawn, refused := 0, 0
	for seed := range uint64(300) {
		pictures := randomPictures(rand.New(rand.NewPCG(seed, 0)), seed%3 > 0)
		m := startDrawing(t, engine, pictures)
		set, screen := picture.NewSet(pictures), picture.Screen(*m.Screen())
		border := set.Draw(&screen, m.Border(), 1)
		end := runTo(m, 20_000, drawingEnd, romError)
		if fault := set.Fault(1); fault != nil {
			require.Equal(t, picture.ROMError, fault.Kind)
			require.EqualValues(t, romError, end, "seed %d: %v", seed, fault)
			refused++
			continue
		}
		require.EqualValues(t, drawingEnd, end, "seed %d", seed)
		require.Equal(t, m.Screen()[:], screen[:], "seed %d: %v", seed, pictures)
		require.Equal(t, m.Border(), border, "seed %d", seed)
		drawn++
	}
	require.Greater(t, drawn, 150)
	require.Greater(t, refused, 20)
}

// nested puts the commands that need most stack at the bottom of a chain of calls, for long enough to be interrupted everywhere.
func nested(depth int) []gac.Picture {
	pictures := tree(depth, 1)
	for n := range uint8(40) {
		pictures[0].Commands = append(pictures[0].Commands,
			do(gac.DrawInk, n%8), do(gac.DrawEllipse, 128, 110, 130+n, 112+n), do(gac.DrawRect, n, 50, 2*n, 60+n), do(gac.DrawBGFill, 250, 100))
	}
	return pictures
}

func TestTheEngineHasStackForMaxDepthAndNoMore(t *testing.T) {
	engine := originalEngine(t)
	survives := func(depth int) bool {
		m := startDrawing(t, engine, nested(depth))
		return runTo(m, 4000, readLine, romError, 0) == readLine && m.Shows("Well?")
	}
	require.True(t, survives(picture.MaxDepth))
	require.False(t, survives(picture.MaxDepth+1))
}
