package conformance_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

func TestTheFirmwareSaysThatItIsNoBASIC(t *testing.T) {
	u := newUser(t, newMachine(t, roms.Builtin, spectrum.Options{}))
	u.sees("This is not BASIC")
	u.sees("zxgac rom fetch")
	u.SetRegisters(z80.State{PC: 0x0D6B, SP: 0x9000})
	u.sees("asked for the routine at 3435.")
	require.True(t, u.Shows("zxgac rom fetch"))
}

func TestOtherSoftwareIsToldToFetchTheROM(t *testing.T) {
	options := host.Options{ROM: roms.BuiltinName}
	path := filepath.Join(t.TempDir(), "other.tap")
	program := tape.Header{Type: tape.Program, Name: "other", Length: 1}
	require.NoError(t, host.WriteTape(t.Context(), path, &tape.Tape{Blocks: []tape.Block{program.Block(), tape.NewBlock(tape.FlagData, []byte{0})}}))
	_, err := host.StartOrSwitchOn(t.Context(), path, options)
	require.ErrorContains(t, err, "zxgac rom fetch")

	m := newMachine(t, roms.Builtin, spectrum.Options{})
	copy(m.Memory()[0x8000:], "\xCD\x6B\x0D") // CALL CLS
	m.SetRegisters(z80.State{PC: 0x8000, SP: 0x9000})
	path = filepath.Join(t.TempDir(), "other.z80")
	require.NoError(t, host.WriteSnapshot(path, m.Snapshot()))
	session, err := host.StartOrSwitchOn(t.Context(), path, options)
	require.NoError(t, err)
	session.Machine.RunFrames(2)
	require.ErrorContains(t, session.Fault(), "0x0D6B, which the built-in firmware lacks: `zxgac rom fetch`")
}

func TestEveryGlyphIsDifferent(t *testing.T) {
	font, seen := roms.Font(), map[string]int{}
	require.Len(t, font, gac.FontSize)
	for code := range 96 {
		glyph := string(font[8*code:][:8])
		require.NotContains(t, seen, glyph, "code %#x", code+' ')
		seen[glyph] = code
	}
}

func TestAGamePrefersTheFirmwareToOpenSE(t *testing.T) {
	openSE := romName(t, roms.OpenSE)
	t.Setenv(roms.Variable, "")
	if roms.Search()[0].Kind != roms.OpenSE {
		t.Skip("a better ROM is installed")
	}
	for _, c := range []struct {
		find func(string) (roms.ROM, error)
		flag string
		want roms.Kind
	}{{roms.Find, "", roms.OpenSE}, {roms.FindForGame, "", roms.Builtin}, {roms.FindForGame, openSE, roms.OpenSE}} {
		rom, err := c.find(c.flag)
		require.NoError(t, err)
		require.Equal(t, c.want, rom.Kind)
	}
}

// call runs a routine of the ROM, and returns its error report, or FF.
func call(m *spectrum.Machine, r z80.State) byte {
	const back, stack, varErrorStack, varErrorNumber = 0x8000, 0x7FF0, 0x5C3D, 0x5C3A
	m.SetWord(stack, back)
	m.SetWord(varErrorStack, stack)
	m.Poke(varErrorNumber, 0xFF)
	r.SP, r.IY, r.IM, r.I = stack, varErrorNumber, 1, 0x3F
	m.SetRegisters(r)
	defer m.Hook(back, m.Stop)()
	m.RunFrames(1000)
	return m.Memory()[varErrorNumber]
}

// randomCall returns the calls that do one thing, whose operands are now and then out of range.
func randomCall(r *rand.Rand) []z80.State {
	printing := func(codes ...int) (calls []z80.State) {
		for _, code := range codes {
			calls = append(calls, z80.State{PC: 0x0010, AF: uint16(code) << 8})
		}
		return calls
	}
	pair := func(high, low int) uint16 { return uint16(r.IntN(high)<<8 | r.IntN(low)) }
	switch r.IntN(14) {
	case 0:
		return []z80.State{{PC: 0x1601, AF: []uint16{0, 0x100, 0x200, 0xFE00, 0xFD00, 0x500}[r.IntN(6)]}}
	case 1:
		return printing(0x16, r.IntN(24), r.IntN(33))
	case 2, 3:
		return printing(0x10+r.IntN(6), []int{0, 1, 8, 9, r.IntN(11)}[r.IntN(5)])
	case 4:
		// Sinclair's backspace is at fault on the top two rows, so this keeps to the fourth of the lower screen.
		return append([]z80.State{{PC: 0x1601}}, printing(0x16, 3, r.IntN(2), 0x08, 0x08, 0x06, 0x17, r.IntN(40), 0)...)
	case 5:
		return printing(0x0D)
	case 6:
		return []z80.State{{PC: 0x22E5, BC: pair(180, 256)}}
	case 7:
		return []z80.State{{PC: 0x24BA, BC: pair(60, 90), DE: []uint16{0x0101, 0x01FF, 0xFF01, 0xFFFF}[r.IntN(4)]}}
	case 8:
		return []z80.State{{PC: 0x0E00, BC: uint16(1+r.IntN(23)) << 8}}
	case 9:
		return []z80.State{{PC: 0x1A1B, BC: uint16(r.IntN(10000))}}
	}
	return printing(' '+r.IntN(0xA5-' '), ' '+r.IntN(96), ' '+r.IntN(96))
}

func TestTheFirmwaresRoutinesDoAsSinclairs(t *testing.T) {
	const varScrollCount = 0x5C8C
	for seed := range uint64(20) {
		r := rand.New(rand.NewPCG(seed, 6))
		want, got := playerOnSinclair.towerWithFont(t).Machine, playerOnFirmware.towerWithFont(t).Machine
		for step := range 150 {
			for _, registers := range randomCall(r) {
				want.Poke(varScrollCount, 0xFF) // or it would ask "scroll?"
				where := fmt.Sprintf("seed %d, step %d: %04X with AF=%04X BC=%04X", seed, step, registers.PC, registers.AF, registers.BC)
				require.Equal(t, call(want, registers), call(got, registers), where)
				require.True(t, *want.Screen() == *got.Screen(), where)
				for _, span := range [][2]int{{0x5C6B, 0x5C6C}, {0x5C7D, 0x5C7F}, {0x5C88, 0x5C8C}, {0x5C8D, 0x5C92}} {
					require.Equal(t, want.Memory()[span[0]:span[1]], got.Memory()[span[0]:span[1]], "%s: at %04X", where, span[0])
				}
			}
		}
	}
}

func TestTheBeeperKeepsPitchAndLength(t *testing.T) {
	for _, period := range []uint16{255, 600, 1642} {
		m, edges := playerOnFirmware.towerWithFont(t).Machine, 0
		m.WatchPorts(func(a spectrum.PortAccess) {
			if a.Write {
				edges++
			}
		})
		start := m.Clock()
		call(m, z80.State{PC: 0x03B5, DE: 99, HL: period})
		require.Equal(t, 200, edges)
		require.InEpsilon(t, 100*(8*int(period)+236), m.Clock()-start, 0.03)
	}
}

// The editor's tape needs Sinclair's ROM to load, but a snapshot of it does not.
func TestTheEditorRunsOnTheFirmware(t *testing.T) {
	t.Parallel()
	session, err := host.StartOrSwitchOn(t.Context(), corpus.Path(t, "gac/gac-side-a.tzx"), host.Options{ROM: romName(t, roms.Sinclair)})
	require.NoError(t, err)
	require.NoError(t, session.Finish(t.Context(), nil))
	want := newUser(t, session.Machine)
	copy(want.Memory()[gac.FontAddress:], roms.Font())
	want.SetWord(gac.CharsAddress, gac.FontAddress-256)
	m, _, err := romswap.Machine(want.Snapshot(), load.FindROMs(roms.BuiltinName), spectrum.Options{})
	require.NoError(t, err)
	got := newUser(t, m)
	data, err := playerOnFirmware.tower(t).Game.DataTape()
	require.NoError(t, err)
	want.Insert(data)
	got.Insert(data)
	for _, u := range []*user{want, got} {
		u.typist.Press(ula.Enter)
		u.sees("FREE:")
	}
	for _, keys := range []string{"t", "\n", "g", "1\n", "w", "888l66655l", "i", "3", "e777e", "f"} {
		for _, u := range []*user{want, got} {
			u.enter(keys)
			u.RunFrames(50)
		}
		sameScreen(t, want.Machine, got.Machine, keys)
	}
	require.NotEqual(t, make([]byte, 2048), got.Screen()[:2048])
}
