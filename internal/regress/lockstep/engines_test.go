package lockstep_test

import (
	"context"
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/regress/lockstep"
	"github.com/zxgac/zxgac/internal/regress/randomgame"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/testing/regresstest"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func TestVerifyCorpusGames(t *testing.T) {
	regresstest.EachRuntime(t, func(t *testing.T, options host.Options) {
		for _, name := range []string{"gac-side-b.tzx", "advinman.gac", "necris-dome.sna", "chantie.gac"} {
			g := regresstest.Open(t, corpus.Path(t, "gac/"+name), options)
			tally, err := lockstep.Verify(t.Context(), g, lockstep.Verification{Turns: 120, Seed: 1})
			require.NoError(t, err, name)
			assert.Greater(t, tally.Fired, 25, name)
		}
	})
}

func TestVerifyGeneratedGames(t *testing.T) {
	regresstest.EachRuntime(t, func(t *testing.T, options host.Options) {
		host := regresstest.Open(t, regresstest.Quirks(t), options)
		tally, err := lockstep.VerifyGenerated(t.Context(), host, 8, lockstep.Verification{Turns: 150, Seed: 1})
		require.NoError(t, err)
		assert.Equal(t, 8*150, tally.Turns)
		assert.NotContains(t, tally.Opcodes, false, "an opcode never ran")
		for _, reason := range []trace.Reason{
			trace.StackEmpty, trace.StackFull, trace.RoomNotFound, trace.ObjectNotFound, trace.MessageNotFound,
			trace.IllegalValue, trace.ROMError,
		} {
			assert.Positive(t, tally.Errors[reason], reason)
		}
	})
}

func TestSteeringFindsALongWay(t *testing.T) {
	db := randomgame.New(1)
	db.Start, db.High, db.Local, db.Rooms = 1, nil, nil, nil
	const last = 40
	for n := uint16(1); n <= last; n++ {
		// Of the three exits, two lead back to the start.
		db.Rooms = append(db.Rooms, gac.Room{Number: n, Exits: []gac.Exit{{Verb: 1, Room: 1}, {Verb: 2, Room: 1}, {Verb: 3, Room: 1}}})
		db.Rooms[n-1].Exits[n%3].Room = min(n+1, last)
	}
	db.Low = gac.Code{}.Push(last).Op(gac.OpAt).Push(5).Op(gac.OpVerb).Op(gac.OpAnd).Op(gac.OpIf).Op(gac.OpExit)
	g := regresstest.OnInterpreter(db)
	assert.Equal(t, 1, must(lockstep.Verify(t.Context(), g, lockstep.Verification{Turns: 60})).Fired)
}

func TestSavedPositionsCrossEngines(t *testing.T) {
	regresstest.EachRuntime(t, func(t *testing.T, options host.Options) {
		g := regresstest.Open(t, regresstest.Quirks(t), options)
		z80, goEngine := must(g.NewZ80()), g.NewGo()
		for _, pair := range [][2]trace.Engine{{z80, goEngine}, {goEngine, z80}} {
			saver, loader, store := pair[0], pair[1], &trace.MemoryStore{}
			saver.SetStore(store)
			loader.SetStore(store)
			play(saver, 77, "get anvil/north/try counters/darken/save/mine")
			loaded := play(loader, 5, "load/mine").State
			assert.EqualValues(t, 2, loaded.Room())
			assert.True(t, loaded.Carrying(1))
			assert.EqualValues(t, 77, loaded.Seed())
			assert.EqualValues(t, 255, loaded.Counter(1))
			got, want := must(loader.Input("drop anvil, look")), must(saver.Input("drop anvil, look"))
			assert.Equal(t, "\nDone.\n\nToo dark.\nWell?", got.Text)
			assert.Equal(t, want.State.Turns(), got.State.Turns())
			assert.Zero(t, got.State.Weight())
		}
	})
}

func play(e trace.Engine, seed uint16, lines string) trace.Record {
	r := must(e.Restart(seed))
	for line := range strings.SplitSeq(lines, "/") {
		r = must(e.Input(line))
	}
	return r
}

// A game that changes engine at every prompt has the same text, line breaks and all, as one that stays put.
func TestGameMovesBetweenEngines(t *testing.T) {
	regresstest.EachRuntime(t, func(t *testing.T, options host.Options) {
		g := regresstest.Open(t, regresstest.Quirks(t), options)
		db, random := randomgame.New(5), rand.New(rand.NewPCG(1, 1))
		steady, moving := g.NewGo(), []trace.Engine{must(g.NewZ80()), g.NewGo()}
		for _, e := range append(moving, steady) {
			require.NoError(t, e.SetDatabase(db))
		}
		var want, got trace.Record
		for turn := range 200 {
			from, to := moving[turn%2], moving[1-turn%2]
			if want.End == trace.EndPrompt {
				require.NoError(t, to.SetPosition(from.Position()))
				line := db.Verbs[random.IntN(len(db.Verbs))].Text + " " + db.Nouns[random.IntN(len(db.Nouns))].Text
				want, got = must(steady.Input(line)), must(to.Input(line))
			} else {
				want, got = must(steady.Restart(uint16(turn))), must(to.Restart(uint16(turn)))
			}
			require.Equal(t, want.Text, got.Text, "turn %d", turn)
		}
	})
}

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func TestCancellation(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	g := regresstest.Open(t, regresstest.Quirks(t), regresstest.Builtin(t))
	tally, err := lockstep.VerifyGenerated(ctx, g, 1000, lockstep.Verification{Turns: 1 << 30, Progress: cancel})
	require.ErrorIs(t, err, context.Canceled)
	assert.Less(t, tally.Turns, 1000)
}
