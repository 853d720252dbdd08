package live_test

import (
	"runtime"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/spectrum"
)

func TestRecordOfATurn(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		both := newPair(t, lab)
		first := both.restart(7)
		require.Equal(t, []uint8{253, 1, 240}, first.Messages)
		require.Equal(t, []gac.ConditionID{{Table: gac.TableHigh, Index: 1}}, first.Fired)
		require.Equal(t, []trace.Hold{{At: strings.Index(first.Text, "Welcome.") + len("Welcome."), Frames: 5000}}, first.Holds)
		require.EqualValues(t, 1, first.Picture)
		require.EqualValues(t, 7, first.State.Seed())

		r := both.input("get lamp, n then dice")
		require.Equal(t, "\nDone.\n\nYou are in the yard.\nThe dice roll away.\nWell?", r.Text)
		require.Equal(t, []gac.ConditionID{low(1), {Table: gac.TableLocal, Room: 2, Index: 1}}, r.Fired)
		require.Equal(t, []uint16{2}, r.Rooms)
		require.Equal(t, "\nWell?", both.input("").Text)
		r = both.input("s " + strings.Repeat("x", 300))
		require.EqualValues(t, 1, r.State.Room())

		_, err := both.z80.Input("caf\xe9")
		require.ErrorContains(t, err, "cannot be typed")
	})
}

func TestEndings(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		both := newPair(t, lab)
		for line, want := range map[string]trace.Record{
			"win":       {End: trace.EndOver},
			"underflow": {End: trace.EndError, Reason: trace.StackEmpty, Cause: low(9)},
			"mumble":    {End: trace.EndError, Reason: trace.MessageNotFound, Cause: low(10)},
			"fumble":    {End: trace.EndError, Reason: trace.ObjectNotFound, Cause: low(11)},
			"overreach": {End: trace.EndError, Reason: trace.IllegalValue, Cause: low(12)},
			"vanish":    {End: trace.EndError, Reason: trace.RoomNotFound, Cause: low(13)},
			"east":      {End: trace.EndError, Reason: trace.ROMError},
			"west":      {End: trace.EndHang},
		} {
			both.restart(1)
			r := both.input(line)
			require.Equal(t, want, trace.Record{End: r.End, Reason: r.Reason, Cause: r.Cause}, line)
			_, err := both.z80.Input("look")
			require.ErrorIs(t, err, trace.ErrStopped)
		}
	})
}

func TestEndlessLoopIsReported(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		engine, m, err := lab.NewZ80()
		require.NoError(t, err)
		_, err = engine.Restart(1)
		require.NoError(t, err)
		const jumpRelative, toItself, halt = 0x18, 0xFD, 0x76
		copy(m.Memory()[labelled(t, m, "table_end"):], []byte{halt, jumpRelative, toItself})
		r, err := engine.Input("up")
		require.NoError(t, err)
		require.Equal(t, trace.EndHang, r.End)
		r, err = engine.Restart(1)
		require.NoError(t, err)
		require.Equal(t, trace.EndPrompt, r.End)
	})
}

func labelled(t *testing.T, m *spectrum.Machine, name string) uint16 {
	t.Helper()
	game, err := live.Find(m)
	require.NoError(t, err)
	for address, label := range game.Labels() {
		if label == name {
			return address
		}
	}
	require.Fail(t, "no such label", name)
	return 0
}

func TestQuestions(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		both := newPair(t, lab)
		both.restart(1)
		r := both.input("quit")
		require.Equal(t, trace.EndKey, r.End)
		require.Equal(t, low(5), r.Cause)
		require.ErrorIs(t, both.z80.SetDatabase(lab.Game.DB), trace.ErrBusy)
		require.Equal(t, trace.EndPrompt, both.input(" no").End)

		require.Equal(t, trace.EndName, both.input("load").End)
		require.Contains(t, both.input("missing").Text, "TAPE ERROR")
		for _, name := range []string{"one", "a name that is too long", ""} {
			r = both.input("n", "save, look", name, "s", "load", name)
			require.EqualValues(t, 2, r.State.Room(), name)
			both.input("s")
		}
		require.Equal(t, trace.EndOver, both.input("quit", "").End)
	})
}

func TestSavedPositionsPassBetweenEngines(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		both, store := newPair(t, lab), new(trace.MemoryStore)
		for _, order := range [][2]trace.Engine{{both.z80, both.model}, {both.model, both.z80}} {
			saver, loader := order[0], order[1]
			both.restart(1)
			saver.SetStore(store)
			loader.SetStore(store)
			playAll(t, saver, "get rope", "n", "save", "shared")
			r := playAll(t, loader, "load", "shared")
			require.True(t, r.State.Carrying(2))
			require.Contains(t, r.Text, "yard")
			require.Equal(t, traced(saver.Position().State), traced(r.State))
		}
	})
}

func playAll(t *testing.T, engine trace.Engine, lines ...string) (r trace.Record) {
	t.Helper()
	for _, line := range lines {
		var err error
		r, err = engine.Input(line)
		require.NoError(t, err)
	}
	return r
}

func TestSetPositionFromAnywhere(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		for _, before := range []string{"", "look", "quit", "load", "win", "mumble", "east", "west"} {
			both := newPair(t, lab)
			_, err := both.model.Restart(9)
			require.NoError(t, err)
			playAll(t, both.model, "dice", "look rope")
			if before != "" {
				_, err = both.z80.Restart(1)
				require.NoError(t, err)
				playAll(t, both.z80, before)
			}
			require.NoError(t, both.z80.SetPosition(both.model.Position()))
			r := both.input("dice", "look", "get it. get rope", "n")
			require.True(t, r.State.Carrying(2), before)
			require.NoError(t, both.model.SetPosition(both.z80.Position()))
			both.input("s", "dice")
			both.restart(3)
		}
	})
}

func TestSetDatabase(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		db := patched(t, lab.Game.DB, "start 2\nmessage 240 \"And then?\"")
		for _, before := range []string{"", "look", "mumble", "east"} {
			both := newPair(t, lab)
			if before != "" {
				both.restart(1)
				both.input(before)
			}
			require.NoError(t, both.z80.SetDatabase(db))
			require.NoError(t, both.model.SetDatabase(db))
			if before == "look" {
				require.Contains(t, both.input("look").Text, "And then?")
			}
			require.Equal(t, []uint16{2}, both.restart(1).Rooms)
		}

		both := newPair(t, lab)
		both.restart(1)
		var tooLarge *gac.SizeError
		require.ErrorAs(t, both.z80.SetDatabase(oversized(lab.Game.DB)), &tooLarge)
		both.input("look")
	})
}

func oversized(db *gac.Database) *gac.Database {
	db = db.Clone()
	db.Low = append(db.Low, slices.Repeat(gac.Code{}.Op(gac.OpEnd), gac.MaxSize)...)
	return db
}

func TestStepsMatchTheInterpreter(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		both := newPair(t, lab)
		var got, want []string
		both.z80.Observe(func(s trace.Step) { got = append(got, s.String()) })
		both.model.Observe(func(s trace.Step) { want = append(want, s.String()) })
		both.restart(1)
		both.input("dice", "pause", "quit", "n", "overreach")
		require.Greater(t, len(got), 100)
		require.Equal(t, want, got)
	})
}

func TestCheckpointsInAnyOrder(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		both := newPair(t, lab)
		other := patched(t, lab.Game.DB, `message 254 "Very well."`)
		lines := []string{"n", "s", "get lamp", "get it", "dice", "quit", "win", "mumble", "pause", "east"}
		rapid.Check(t, func(r *rapid.T) {
			end := both.restart(1).End
			var restores []func()
			for range 6 {
				z80, model, endThen := both.z80.Checkpoint(), both.model.Checkpoint(), end
				restores = append(restores, func() { z80(); model(); end = endThen })
				if end.Waiting() {
					end = both.input(rapid.SampledFrom(lines).Draw(r, "line")).End
				}
				switch rapid.IntRange(0, 5).Draw(r, "then") {
				case 0, 1:
					rapid.SampledFrom(restores).Draw(r, "checkpoint")()
				case 2:
					require.Equal(r, both.model.SetDatabase(other), both.z80.SetDatabase(other))
				}
			}
			restores[0]()
		})
	})
}

func TestCheckpointsShareMemory(t *testing.T) {
	onEachRuntime(t, func(t *testing.T, lab *engines.Factory) {
		both := newPair(t, lab)
		both.restart(1)
		const turns = 200
		var restores []func()
		before := heapSize()
		for range turns {
			playAll(t, both.z80, "dice")
			restores = append(restores, both.z80.Checkpoint())
		}
		require.Less(t, (heapSize()-before)/turns, len(spectrum.Checkpoint{}.RAM)/4)
		restores[0]()
		require.Equal(t, new(both.model.Position().State).Turns()+1, new(both.z80.Position().State).Turns())
	})
}

func heapSize() int {
	var stats runtime.MemStats
	runtime.GC()
	runtime.ReadMemStats(&stats)
	return int(stats.HeapAlloc)
}
