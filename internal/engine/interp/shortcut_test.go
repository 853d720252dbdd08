package interp_test

import (
	"math/rand/v2"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/regress/randomgame"
)

// randomLine strings words of the game together.
func randomLine(r *rand.Rand, db *gac.Database) string {
	var words []string
	for _, table := range [][]gac.Word{db.Verbs, db.Nouns, db.Nouns, db.Adverbs} {
		if len(table) > 0 && r.IntN(1+len(words)) == 0 {
			words = append(words, table[r.IntN(len(table))].Text)
		}
	}
	return strings.Join(words, " ")
}

// agreeWithPlain plays an engine that takes short cuts beside one that, being observed, takes none.
func agreeWithPlain(t *testing.T, db *gac.Database, turns int, line func() string) {
	g := interp.Compile(db, interp.Strings{})
	fast, plain := interp.NewEngine(g, trace.Buffers{}), interp.NewEngine(g, trace.Buffers{})
	plain.Observe(func(trace.Step) {})
	var want, got trace.Record
	for turn := range turns {
		if want.End.Waiting() {
			input := line()
			want, got = must(plain.Input(input)), must(fast.Input(input))
		} else {
			want, got = must(plain.Restart(uint16(turn))), must(fast.Restart(uint16(turn)))
		}
		if !assert.ObjectsAreEqual(spelt(want), spelt(got)) || want.State != got.State || plain.Position() != fast.Position() {
			require.Equal(t, want, got, "turn %d", turn)
			t.Fatalf("turn %d: the buffers differ", turn)
		}
	}
}

// spelt is a record without its state, which is quicker to compare apart.
func spelt(r trace.Record) []any {
	return []any{r.Text, r.End, r.Reason, r.Cause, r.Fired, r.Messages, r.Rooms, r.Picture, r.Holds}
}

func TestShortCutsChangeNothing(t *testing.T) {
	for seed := range uint64(200) {
		db, r := randomgame.New(seed), rand.New(rand.NewPCG(seed, 2))
		agreeWithPlain(t, db, 300, func() string { return randomgame.Garble(r, randomLine(r, db), randomLine(r, db)) })
	}
}

// FuzzBytecode runs any bytes as conditions, and any text as a line and a message.
func FuzzBytecode(f *testing.F) {
	f.Add([]byte(randomgame.New(1).Low[:200]), []byte(randomgame.New(2).High), "a, then b.\x0f\x01 c")
	f.Add([]byte{0x80, 1, 0x24, 0x03, 0x3E, 0x15, 0x3F}, []byte{0x1D, 0x1C, 0x2C}, "x\x1f")
	f.Fuzz(func(t *testing.T, low, high []byte, text string) {
		db := randomgame.New(0)
		db.Low, db.High, db.Messages[0].Text = low, high, text
		r := rand.New(rand.NewPCG(0, 0))
		agreeWithPlain(t, db, 20, func() string {
			if _, err := trace.Keys(trace.EndPrompt, text); err == nil && r.IntN(3) == 0 {
				return text
			}
			return randomLine(r, db)
		})
	})
}

func TestRunnerAgreesWithEngine(t *testing.T) {
	for seed := range uint64(200) {
		db, r := randomgame.New(seed), rand.New(rand.NewPCG(seed, 3))
		g := interp.Compile(db, interp.Strings{})
		engine, runner := interp.NewEngine(g, trace.Buffers{}), g.NewRunner()
		var state gac.State
		var want trace.Record
		var end trace.End
		for turn := range 200 {
			switch line := randomLine(r, db); {
			case want.End == trace.EndKey:
				want, end = must(engine.Input("n")), runner.Answer("n")
			case want.End != trace.EndPrompt:
				want, end = must(engine.Restart(uint16(turn))), runner.Start(&state, uint16(turn))
			case len(g.Parse(line)) == 1:
				// A Runner's state does not hold what the high table left on the stack.
				require.NoError(t, engine.SetPosition(engine.Position()))
				want, end = must(engine.Input(line)), runner.Step(&state, g.Parse(line)[0])
			}
			var fired []gac.ConditionID
			for _, i := range runner.Fired() {
				fired = append(fired, g.Conditions()[i].ID)
			}
			got := trace.Record{
				Text: want.Text, Picture: want.Picture, Holds: want.Holds, End: end, Reason: runner.Reason(), Cause: runner.Cause(),
				Fired: fired, Messages: append([]uint8(nil), runner.Messages()...), Rooms: append([]uint16(nil), runner.Rooms()...),
			}
			state.SetLinePointer(want.State.LinePointer())
			require.Equal(t, spelt(want), spelt(got), "game %d, turn %d", seed, turn)
			require.True(t, want.State == state, "game %d, turn %d: the states differ", seed, turn)
		}
	}
}

func TestRunnerDoesNotAllocate(t *testing.T) {
	runner := interp.Compile(randomgame.New(3), interp.Strings{}).NewRunner()
	var state gac.State
	assert.Zero(t, testing.AllocsPerRun(5, func() {
		for n := range uint8(160) {
			runner.Start(&state, 1)
			runner.Step(&state, interp.Command{Verb: n % 16, Noun1: n / 16})
		}
	}))
}
