package conformance_test

import (
	"fmt"
	"maps"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
)

// towerWithFont looks the same on every ROM.
func (s setup) towerWithFont(tb testing.TB) *user {
	tb.Helper()
	game, err := source.CompileFile(disk.FS, "testdata/tower.adv")
	require.NoError(tb, err)
	game.Font = roms.Font()
	return play(tb, s.factory(tb, game))
}

// settle runs a machine, with no key down, until its game asks for one.
func settle(tb testing.TB, m *spectrum.Machine) *user {
	tb.Helper()
	u := newUser(tb, m)
	u.RunFrames(2)
	u.until("a question", u.typist.Asking)
	u.RunFrame()
	return u
}

// moments presses a key, and snapshots the machine in the ROM until the game asks for the next: at the first few
// visits to each address, and every so many instructions besides. It leaves out the wait for that key itself.
func (u *user) moments(key string, visits map[uint16]int, every int) (taken []*snapshot.Snapshot) {
	const (
		varFlags, newKey = 0x5C3B, 0x20
		firstVisits      = 2
	)
	require.NoError(u, u.typist.Type(key))
	for u.Memory()[varFlags]&newKey == 0 || u.PC() < 0x4000 {
		u.Step()
	}
	for steps, frame := 0, u.Frames(); u.Frames() < frame+3 || !u.typist.Asking(); steps++ {
		if pc := u.PC(); pc < 0x4000 {
			if visits[pc]++; visits[pc] <= firstVisits || steps%every == 0 {
				taken = append(taken, u.Snapshot())
			}
		}
		u.Step()
	}
	u.enter("")
	return taken
}

// tour is played a line at a time, and snapshots are taken after the last key of each.
var tour = []string{"r", "ead\n", "up\n", "read\n", "x\b", "\b", " ", "text\n", "look\n", "pictures\n", "blink\n", "down\n", "quit\n", "y", "y"}

// resumeEverywhere holds that snapshots taken on one ROM come to the same screen and state on another.
func resumeEverywhere(t *testing.T, from setup, to roms.Kind, every int) (count int, addresses []uint16) {
	t.Helper()
	u, rom, visits := from.towerWithFont(t), romName(t, to), map[uint16]int{}
	for _, keys := range tour {
		u.enter(keys[:len(keys)-1])
		taken := u.moments(keys[len(keys)-1:], visits, every)
		want := u.state()
		want.SetSeed(0) // a new game takes it from the clock
		for _, s := range taken {
			place := fmt.Sprintf("after %q, at %04X", keys, s.CPU.PC)
			m, _, err := romswap.Machine(s, load.FindROMs(rom), spectrum.Options{})
			require.NoError(t, err, place)
			got := settle(t, m).state()
			got.SetSeed(0)
			assert.True(t, *want == *got, "the state differs %s", place)
			assert.True(t, *u.Screen() == *m.Screen(), "the screen differs %s", place)
		}
		count += len(taken)
	}
	return count, slices.Sorted(maps.Keys(visits))
}

func TestSnapshotsFromInsideSinclairsROMResumeOnTheFirmware(t *testing.T) {
	t.Parallel()
	count, addresses := resumeEverywhere(t, reference, roms.Builtin, 251)
	t.Logf("%d snapshots at %d addresses", count, len(addresses))
	require.Greater(t, count, 3000)
	// The interrupt, the keyboard, the beeper, printing, scrolling, opening a stream, BREAK, plotting and drawing.
	require.Subset(t, addresses, []uint16{0x0038, 0x02BF, 0x03B5, 0x0010, 0x0E00, 0x1601, 0x1F54, 0x22B0, 0x22E5, 0x24BA})
}

func TestThePlayersSnapshotsResumeOnTheFirmware(t *testing.T) {
	t.Parallel()
	count, _ := resumeEverywhere(t, playerOnSinclair, roms.Builtin, 499)
	require.Greater(t, count, 100)
}

func TestTheFirmwaresSnapshotsResumeOnSinclairsROM(t *testing.T) {
	t.Parallel()
	count, _ := resumeEverywhere(t, originalOnFirmware, roms.Sinclair, 4999)
	require.Greater(t, count, 500)
}

func TestSnapshotsMoveToAndFromOpenSE(t *testing.T) {
	for _, move := range []struct {
		from setup
		to   roms.Kind
	}{{setup{true, roms.OpenSE}, roms.Builtin}, {playerOnOpenSE, roms.Builtin}, {playerOnSinclair, roms.OpenSE}} {
		t.Run(fmt.Sprint(move.from, " to ", move.to), func(t *testing.T) {
			t.Parallel()
			count, _ := resumeEverywhere(t, move.from, move.to, 4999)
			require.Greater(t, count, 100)
		})
	}
}

func TestASavedSnapshotIsNeverInsideTheFirmware(t *testing.T) {
	u := playerOnFirmware.towerWithFont(t)
	for u.PC() >= 0x4000 {
		u.Step()
	}
	before := u.Registers()
	require.GreaterOrEqual(t, romswap.Snapshot(u.Machine).CPU.PC, uint16(0x4000))
	require.Equal(t, before, u.Registers())
}

// A real game's pictures call one another, and fill.
func TestSnapshotsOfARealPictureResume(t *testing.T) {
	t.Parallel()
	m, err := reference.openCorpus(t, "chantie.gac").Machine()
	require.NoError(t, err)
	u, holds := newUser(t, m), false
	observer := u.observe(live.Events{})
	var taken []*snapshot.Snapshot
	for steps := 0; !holds && !u.typist.Asking(); steps++ {
		if u.Step(); steps%4999 == 0 && u.PC() < 0x4000 {
			taken = append(taken, u.Snapshot())
		}
		holds = steps%1000 == 0 && observer.Holding()
	}
	require.Greater(t, len(taken), 30)
	for _, s := range taken {
		m, _, err := romswap.Machine(s, load.FindROMs(roms.BuiltinName), spectrum.Options{})
		require.NoError(t, err)
		other := newUser(t, m)
		watcher := other.observe(live.Events{})
		other.until("the picture", func() bool { return watcher.Holding() || other.typist.Asking() })
		require.Equal(t, area(u.Screen()[:]), area(m.Screen()[:]), "at %04X", s.CPU.PC)
	}
}

func TestSnapshotsDuringSaveAndLoadResume(t *testing.T) {
	moved := func(u *user) *user {
		require.Less(t, u.PC(), uint16(0x4000))
		m, _, err := romswap.Machine(u.Snapshot(), load.FindROMs(roms.BuiltinName), spectrum.Options{})
		require.NoError(t, err)
		return newUser(t, m)
	}
	u := reference.towerWithFont(t)
	u.enter("up\nget bell\nsave\nbell\n")
	u = moved(u)
	saved := u.record(func() { u.enter("x") })

	u = reference.towerWithFont(t)
	u.send("load\nbell\n")
	u.RunFrames(20)
	u = moved(u)
	u.Insert(saved)
	u.sees("belfry")
	require.True(t, u.state().Carrying(1))

	u = playerOnSinclair.towerWithFont(t)
	u.send("load\nbell\n")
	u.RunFrames(20)
	u = moved(u)
	u.sees("TAPE ERROR")
	u.enter("xup\n")
	u.sees("belfry")
}

func TestASnapshotInsideBASIC(t *testing.T) {
	u := newUser(t, newMachine(t, roms.Sinclair, spectrum.Options{}))
	u.enter("PAUSE 0\n")
	s := u.Snapshot()
	_, _, err := romswap.Machine(s, load.FindROMs(roms.BuiltinName), spectrum.Options{})
	require.ErrorIs(t, err, romswap.ErrInsideROM)

	// With a game in memory, it is a title page.
	mem, err := reference.tower(t).Game.Image()
	require.NoError(t, err)
	copy(s.RAM[gac.ImageAddress-0x4000:0xB000], mem[gac.ImageAddress:])
	m, _, err := romswap.Machine(s, load.FindROMs(roms.BuiltinName), spectrum.Options{})
	require.NoError(t, err)
	newUser(t, m).sees("foot of a tower")
}
