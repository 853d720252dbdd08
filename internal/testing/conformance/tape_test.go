package conformance_test

import (
	"bytes"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/fusetest"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/ula"
)

// record returns what is saved while something is done.
func (u *user) record(do func()) *tape.Tape {
	saved := new(tape.Tape)
	defer u.OnSave(func(block []byte) { saved.Blocks = append(saved.Blocks, tape.RawBlock(block)) })()
	do()
	return saved
}

// position saves a game in which the bell is carried.
func (s setup) position(t *testing.T, name string) *tape.Tape {
	t.Helper()
	u := play(t, s.tower(t))
	u.enter("up\nget bell\nsave\n" + name + "\n")
	u.sees("Start tape")
	saved := u.record(func() { u.enter(" ") })
	u.sees("Done.")
	return saved
}

func (u *user) load(name string, t *tape.Tape) {
	u.send("load\n" + name + "\n")
	u.Insert(t)
	u.until("the end of loading", u.typist.Asking)
}

func TestAPositionIsTheOriginals(t *testing.T) {
	want := reference.position(t, "bell")
	eachSetup(t, func(t *testing.T, s setup) {
		got := s.position(t, "bell")
		require.Len(t, got.Blocks, 2)
		require.Equal(t, want.Blocks[0].Data(), got.Blocks[0].Data())
		const flag, beforeStack = 1, 0xA4A3 - gac.StateAddress
		require.Equal(t, want.Blocks[1].Data()[:flag+beforeStack], got.Blocks[1].Data()[:flag+beforeStack])
		for reader, saved := range map[setup]*tape.Tape{reference: got, s: want} {
			u := play(t, reader.tower(t))
			u.load("bell", saved)
			u.enter("inventory\n")
			require.True(t, u.Shows("belfry") && u.Shows("brass bell"), "%v: %q", reader, u.Text())
		}
	})
}

func TestLoading(t *testing.T) {
	good := playerOnFirmware.position(t, "bell")
	other := []tape.Block{
		tape.Header{Type: tape.Code, Name: "other", Length: gac.StateSize, Param1: gac.StateAddress}.Block(),
		tape.NewBlock(tape.FlagData, make([]byte, gac.StateSize)),
	}
	spoilt := slices.Clone(good.Blocks[1].Data())
	spoilt[len(spoilt)-1] ^= 1
	eachSetup(t, func(t *testing.T, s setup) {
		for _, pulses := range []bool{false, true} {
			start := func() *user {
				u := play(t, s.tower(t))
				u.SetOptions(spectrum.Options{NoTraps: pulses})
				return u
			}
			for name, blocks := range map[string][]tape.Block{"bell": slices.Concat(other, good.Blocks), "": good.Blocks} {
				u := start()
				u.load(name, &tape.Tape{Blocks: blocks})
				require.True(t, u.state().Carrying(1), "%q, pulses %v", name, pulses)
			}
			u := start()
			bad := &tape.Tape{Blocks: []tape.Block{good.Blocks[0], tape.RawBlock(spoilt)}}
			u.load("bell", bad)
			if s.original {
				want := play(t, reference.tower(t))
				want.load("bell", bad)
				require.Equal(t, want.Text(), u.Text())
				require.Equal(t, want.state().Room(), u.state().Room())
				continue
			}
			u.sees("TAPE ERROR")
			require.False(t, u.state().Carrying(1))
		}
	})
}

func TestSpaceStopsALoad(t *testing.T) {
	eachSetup(t, func(t *testing.T, s setup) {
		u := play(t, s.tower(t))
		u.send("load\nbell\n")
		u.RunFrames(30)
		u.typist.Press(ula.Space)
		u.sees("TAPE ERROR")
		u.enter("xup\n")
		u.sees("belfry")
	})
}

// The pulses that the firmware sends are read back by a decoder that shares nothing with it.
func TestTheFirmwareSavesRealPulses(t *testing.T) {
	u := play(t, playerOnFirmware.tower(t))
	u.SetOptions(spectrum.Options{NoTraps: true})
	u.enter("save\nbell\n")
	const mic = 0x08
	var edges []uint64
	var level byte
	u.WatchPorts(func(a spectrum.PortAccess) {
		if a.Write && a.Value&mic != level {
			level, edges = a.Value&mic, append(edges, u.Frames()*ula.FrameLength+uint64(a.T))
		}
	})
	saved := u.record(func() { u.enter("x") })
	require.Len(t, saved.Blocks, 2)

	near := func(pulse, standard uint64) bool { return pulse*100 > standard*85 && pulse*100 < standard*115 }
	var blocks [][]byte
	for i := 1; i+3 < len(edges); i++ {
		pulse := func(n int) uint64 { return edges[min(n+1, len(edges)-1)] - edges[min(n, len(edges)-1)] }
		if !near(pulse(i-1), 2168) || !near(pulse(i), 667) || !near(pulse(i+1), 735) {
			continue
		}
		var block []byte
		for bit := 0; ; bit++ {
			i += 2
			one, zero := near(pulse(i)+pulse(i+1), 2*1710), near(pulse(i)+pulse(i+1), 2*855)
			if !one && !zero {
				break
			}
			if bit%8 == 0 {
				block = append(block, 0)
			}
			if one {
				block[bit/8] |= 0x80 >> (bit % 8)
			}
		}
		blocks = append(blocks, block)
	}
	require.Equal(t, [][]byte{saved.Blocks[0].Data(), saved.Blocks[1].Data()}, blocks)
}

// dressedTower builds a tape with a font, a loading screen and a translated string.
func dressedTower(t *testing.T) (path string, g *game.Game) {
	t.Helper()
	g, err := source.CompileFile(disk.FS, "testdata/tower.adv")
	require.NoError(t, err)
	g.Font = roms.Font()
	for i := range g.Font {
		g.Font[i] >>= 1
	}
	g.Screen = bytes.Repeat([]byte{0x2A}, game.ScreenSize)
	g.Strings = map[string]string{game.StringNothing: "nada de nada"}
	built, err := gamefile.FromSource(t.Context(), host.Options{}.Env(), g, gamefile.Options{})
	require.NoError(t, err)
	path = filepath.Join(t.TempDir(), "tower.tap")
	require.NoError(t, host.Build(t.Context(), built, path, false, nil))
	return path, g
}

func TestABuiltTapePlays(t *testing.T) {
	path, g := dressedTower(t)
	for _, kind := range []roms.Kind{roms.Builtin, roms.OpenSE, roms.Sinclair} {
		t.Run(kind.String(), func(t *testing.T) {
			session, err := host.StartOrSwitchOn(t.Context(), path, host.Options{ROM: romName(t, kind)})
			require.NoError(t, err)
			require.NoError(t, session.Finish(t.Context(), nil))
			u := newUser(t, session.Machine)
			u.enter("inventory\n")
			u.sees("nada de nada")
			font, ok := gac.FindFont(u.Memory())
			require.True(t, ok)
			require.Equal(t, g.Font, u.Memory()[font:][:gac.FontSize])
		})
	}
	read, err := host.OpenGame(t.Context(), path, host.Options{ROM: roms.BuiltinName})
	require.NoError(t, err)
	require.Equal(t, g.Strings, read.Strings)
	require.Equal(t, g.Font, read.Font)
	require.Equal(t, g.Screen, read.Screen)
	built, err := read.Tape()
	require.NoError(t, err)
	require.Len(t, built.Blocks, 4, "a header, the loader, the screen and the game")
	require.Less(t, len(built.Blocks[3].Data()), 8704+read.Size())
}

func TestABuiltTapePlaysInFuse(t *testing.T) {
	t.Parallel()
	path, _ := dressedTower(t)
	var font []uint16
	for address := range uint16(gac.FontSize) {
		font = append(font, 0x9EDD+address)
	}
	m := fusetest.Play(t, path, []string{"up", "inventory", "get bell"}, font...)
	require.True(t, m.Shows("nada de nada What now? get bell Done."), "%q", m.Text())
}
