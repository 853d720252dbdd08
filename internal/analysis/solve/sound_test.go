package solve

import (
	"context"
	"flag"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/regress/randomgame"
)

// tinyGames makes games that are small enough to search, out of every quirk that could spoil a proof.
type tinyGames struct {
	*rand.Rand
	code gac.Code
	// scratchy makes conditions pass results on to each other in a marker and a counter.
	scratchy bool
}

const (
	tinyCount    = 3 // of rooms, objects, verbs and nouns
	tinyMessages = 6
)

func tinyGame(seed uint64) *gac.Database {
	g := tinyGames{Rand: rand.New(rand.NewPCG(seed, 7)), scratchy: seed%3 == 2}
	db := &gac.Database{Start: 1, High: g.table(3), Low: g.table(5), Adverbs: []gac.Word{{Number: 1, Text: "X"}}}
	for n := uint8(1); n <= tinyCount; n++ {
		db.Verbs = append(db.Verbs, gac.Word{Number: n, Text: fmt.Sprint("V", n)})
		db.Nouns = append(db.Nouns, gac.Word{Number: n, Text: fmt.Sprint("N", n)})
		db.Objects = append(db.Objects, gac.Object{Number: n, Weight: uint8(g.IntN(3) * 128), Room: uint16(g.IntN(4)), Text: "thing"})
		room := gac.Room{Number: uint16(n), Text: "place"}
		if g.IntN(2) == 0 {
			room.Exits = []gac.Exit{{Verb: uint8(g.small()), Room: g.small()}}
		}
		db.Rooms = append(db.Rooms, room)
		if code := g.table(2); len(code) > 0 {
			db.Local = append(db.Local, gac.Local{Room: uint16(n), Code: code})
		}
	}
	db.Nouns = append(db.Nouns, gac.Word{Number: gac.NounIt, Text: "IT"})
	for n := 1; n <= 255; n++ {
		if n <= tinyMessages || n >= 240 {
			db.Messages = append(db.Messages, gac.Message{Number: uint8(n), Text: "text"})
		}
	}
	return db
}

func (g *tinyGames) small() uint16 { return uint16(1 + g.IntN(tinyCount)) }

func (g *tinyGames) op(ops ...gac.Op) { g.code = g.code.Op(ops[g.IntN(len(ops))]) }

func (g *tinyGames) push(n uint16) { g.code = g.code.Push(n) }

// operand is usually a constant. Now and then it is computed, or is left to an earlier condition.
func (g *tinyGames) operand() {
	switch g.IntN(40) {
	case 0, 1, 2, 3:
		g.op(gac.OpNo1, gac.OpNo2, gac.OpVbno, gac.OpRoom)
	case 4:
		g.push(1)
		g.op(gac.OpCtr)
	case 5:
		g.push(3)
		g.op(gac.OpRand, gac.OpConn)
	case 6:
		if g.IntN(3) != 0 {
			g.push(g.small())
		}
	default:
		g.push(g.small())
	}
}

// scratch is the number of the marker and of the counter in which results are passed on.
const scratch = 4

// scratchNumber is usually the constant, and now and then a sum that may come to it.
func (g *tinyGames) scratchNumber() {
	if g.IntN(8) != 0 {
		g.push(scratch)
		return
	}
	g.operand()
	g.push(2)
	g.op(gac.OpAdd)
}

func (g *tinyGames) scratchTest() {
	if g.IntN(3) == 0 {
		g.push(uint16(g.IntN(tinyCount)))
		g.scratchNumber()
		g.op(gac.OpIsEqu)
		return
	}
	g.scratchNumber()
	g.op(gac.OpIsSet, gac.OpIsSet, gac.OpIsReset)
}

func (g *tinyGames) scratchAction() {
	if g.IntN(3) == 0 {
		g.operand()
		g.scratchNumber()
		g.op(gac.OpCset)
		return
	}
	g.scratchNumber()
	g.op(gac.OpSet, gac.OpSet, gac.OpSet, gac.OpReset, gac.OpIncr)
}

func (g *tinyGames) test(depth int) {
	if g.scratchy && g.IntN(5) == 0 {
		g.scratchTest()
		return
	}
	switch n := g.IntN(12); {
	case n < 5 && depth > 0:
		g.test(depth - 1)
		g.test(depth - 1)
		g.op(gac.OpAnd, gac.OpAnd, gac.OpAnd, gac.OpOr, gac.OpXor)
	case n < 7:
		g.push(uint16(g.IntN(tinyCount + 1)))
		g.op(gac.OpVerb, gac.OpVerb, gac.OpNoun, gac.OpNoun, gac.OpAdve)
	case n == 7:
		g.operand()
		g.operand()
		g.op(gac.OpIn, gac.OpIsEqu, gac.OpLess, gac.OpEqual, gac.OpAnd, gac.OpSub)
	default:
		g.operand()
		g.op(gac.OpIsSet, gac.OpIsReset, gac.OpHere, gac.OpCarr, gac.OpAvai, gac.OpAt)
	}
	if g.IntN(8) == 0 {
		g.op(gac.OpNot)
	}
}

func (g *tinyGames) action() {
	if g.scratchy && g.IntN(3) == 0 {
		g.scratchAction()
		return
	}
	switch n := g.IntN(24); {
	case n < 10:
		g.operand()
		g.op(gac.OpSet, gac.OpSet, gac.OpReset, gac.OpGet, gac.OpGet, gac.OpDrop, gac.OpGoto, gac.OpGoto, gac.OpBrin, gac.OpFind, gac.OpDecr, gac.OpStre)
	case n < 13:
		g.operand()
		g.operand()
		g.op(gac.OpTo, gac.OpSwap, gac.OpCset)
	case n < 17:
		g.push(uint16(1 + g.IntN(tinyMessages)))
		g.op(gac.OpMess)
	case n < 20:
		g.op(gac.OpWait, gac.OpWait, gac.OpOkay, gac.OpExit, gac.OpQuit, gac.OpLook)
	case n < 22:
		g.op(gac.OpSave, gac.OpLoad)
	case n == 22:
		g.operand() // left on the stack
	default:
		g.test(1)
		g.op(gac.OpIf)
	}
}

func (g *tinyGames) table(most int) gac.Code {
	g.code = nil
	if g.scratchy && g.IntN(8) != 0 {
		g.code = g.code.Push(scratch).Op(gac.OpReset).Push(0).Push(scratch).Op(gac.OpCset).Op(gac.OpEnd)
	}
	for range g.IntN(most + 1) {
		if g.IntN(12) != 0 {
			g.test(2)
			g.op(gac.OpIf)
		}
		for range 1 + g.IntN(3) {
			g.action()
		}
		g.op(gac.OpEnd)
	}
	return g.code
}

// monkey plays whole games on the full engine, with IT, several commands to a line, questions and saved positions.
type monkey struct {
	*rand.Rand
	engine *interp.Engine
	words  []string
}

func newMonkey(s *Solver, seed uint64) *monkey {
	m := &monkey{Rand: rand.New(rand.NewPCG(seed, 9)), engine: interp.NewEngine(s.compiled, trace.Buffers{}), words: []string{",", "?"}}
	for _, w := range slices.Concat(s.game.DB.Verbs, s.game.DB.Nouns, s.game.DB.Adverbs) {
		m.words = append(m.words, w.Text)
	}
	return m
}

func (m *monkey) play(t *testing.T, seed uint16, turns int, loading bool, see func(trace.Record)) {
	m.engine.SetStore(&trace.MemoryStore{})
	r, err := m.engine.Restart(seed)
	for n := 0; ; n++ {
		require.NoError(t, err)
		if see(r); n == turns || !r.End.Waiting() {
			return
		}
		var line []string
		switch {
		case r.End == trace.EndKey:
			line = []string{"nnny"[m.IntN(4):][:1]}
		case r.End == trace.EndName && loading:
			line = []string{"ab"[m.IntN(2):][:1]}
		case r.End == trace.EndName:
			line = []string{fmt.Sprint("p", n)}
		default:
			for range 1 + m.IntN(5) {
				line = append(line, m.words[m.IntN(len(m.words))])
			}
		}
		r, err = m.engine.Input(strings.Join(line, " "))
	}
}

// reached is what some play has been seen to do.
type reached struct {
	messages map[uint8]bool
	rooms    map[uint16]bool
	fired    map[gac.ConditionID]bool
}

func newReached() *reached {
	return &reached{map[uint8]bool{}, map[uint16]bool{}, map[gac.ConditionID]bool{}}
}

func (r *reached) see(record trace.Record) {
	if record.End == trace.EndHang {
		return
	}
	for _, m := range record.Messages {
		r.messages[m] = true
	}
	for _, id := range record.Fired {
		r.fired[id] = true
	}
	if record.End != trace.EndKey && record.End != trace.EndName {
		r.rooms[record.State.Room()] = true
	}
}

var thorough = flag.Uint64("thorough", 1, "multiply the number of generated games")

func TestModelAllowsAllThatPlayDoes(t *testing.T) {
	excluded := 0
	for seed := range 400 * *thorough {
		db := tinyGame(seed)
		if seed%40 == 0 {
			db = randomgame.New(seed)
		}
		s := study(t.Context(), newGame(db))
		reach := s.fromAnyOpening(t.Context(), nil)
		if reach == nil {
			continue
		}
		fired, m, seen := s.mayFire(reach), newMonkey(s, seed), newRecord(0)
		for game := range uint16(20) {
			m.play(t, game*13, 30, true, func(r trace.Record) {
				for _, id := range r.Fired {
					require.True(t, fired[s.serials[id]], "game %d fires %s", seed, id)
				}
				if r.End == trace.EndPrompt {
					seen.note(&r.State, allVariables[:relax.Luck])
				}
			})
		}
		for v, values := range seen.values {
			possible, sure := reach.Values(relax.Variable(v))
			for _, value := range values {
				require.True(t, !sure || slices.Contains(possible, value), "game %d: variable %d gets to %d", seed, v, value)
			}
		}
		if slices.Contains(fired, false) {
			excluded++
		}
	}
	require.Greater(t, excluded, 20, "the model rules too little out for this to be a test")
}

func TestEveryCommandActsLikeOneOfItsClass(t *testing.T) {
	for seed := range 200 * *thorough {
		s := study(t.Context(), newGame(tinyGame(seed)))
		p := s.newStepper(nil)
		result := func(state gac.State, c interp.Command) string {
			p.play(&state, c)
			return fmt.Sprint(p.end, p.fired, string(p.messages), newMask(maskOf(allVariables)).hash(&state))
		}
		newMonkey(s, seed).play(t, 1, 2, false, func(r trace.Record) {
			if r.End != trace.EndPrompt {
				return
			}
			classes, _, ok := s.model.Classes(t.Context(), r.State.Room(), 1<<30)
			require.True(t, ok)
			results := map[string]bool{}
			for _, c := range classes {
				results[result(r.State, c)] = true
			}
			for n := range uint8(128) {
				c := interp.Command{Verb: n & 3, Noun1: n >> 2 & 3, Noun2: n >> 4 & 3, Adverb: n >> 6}
				require.True(t, results[result(r.State, c)], "game %d, %+v", seed, c)
			}
		})
	}
}

// TestProofsHoldAgainstPlay tries each goal both ways: a solution must replay, and play must never meet a goal that
// has been proved out of reach.
func TestProofsHoldAgainstPlay(t *testing.T) {
	var solved, byModel, byExhaustion int
	for seed := range 150 * *thorough {
		s := study(t.Context(), newGame(tinyGame(seed)))
		m, thisSeed, anySeed := newMonkey(s, seed), newReached(), newReached()
		for game := range uint16(40) {
			m.play(t, 1, 40, true, thisSeed.see)
			m.play(t, game*7, 20, true, anySeed.see)
		}
		check := func(goal Goal, happened func(*reached) bool) {
			r, err := s.Solve(context.Background(), goal, Options{Seed: 1, Workers: 1, jobs: 2 * roundSize, work: 20_000})
			require.NoError(t, err)
			switch {
			case r.Solved:
				_, err := s.Replay(context.Background(), m.engine, r)
				require.NoError(t, err, "game %d, goal %+v", seed, goal)
				solved++
			case r.Proof != nil:
				require.False(t, happened(thisSeed) || r.Proof.AnySeed && happened(anySeed), "game %d, goal %+v, proof %+v", seed, goal, r.Proof)
				require.NotEmpty(t, s.ReportFailure(r))
				byModel, byExhaustion = byModel+1-min(r.Proof.Positions, 1), byExhaustion+min(r.Proof.Positions, 1)
			}
		}
		for n := uint8(1); n <= tinyCount; n++ {
			check(Goal{Message: n}, func(r *reached) bool { return r.messages[n] })
			check(Goal{Room: uint16(n)}, func(r *reached) bool { return r.rooms[uint16(n)] })
		}
		for serial, c := range s.conditions {
			check(Goal{fire: []int{serial}}, func(r *reached) bool { return r.fired[c.ID] })
		}
	}
	t.Logf("%d solved, %d proved by the model, %d by exhaustion", solved, byModel, byExhaustion)
	require.Greater(t, min(solved, byModel, byExhaustion), 10)
}

// TestEstimatorLosesNoWinnablePosition checks the proofs behind hints and dead ends.
func TestEstimatorLosesNoWinnablePosition(t *testing.T) {
	checked := 0
	for seed := range 200 * *thorough {
		s := study(t.Context(), newGame(tinyGame(seed)))
		m := newMonkey(s, seed)
		for game := range uint16(3) {
			var states []gac.State
			var estimators []*relax.Estimator
			m.play(t, game, 15, false, func(r trace.Record) {
				for _, id := range r.Fired {
					for i := range states {
						_, possible := estimators[s.serials[id]].Estimate(&states[i])
						require.True(t, possible, "game %d, %s", seed, id)
						checked++
					}
				}
				if r.End != trace.EndPrompt {
					return
				}
				states = append(states, r.State)
				if estimators == nil {
					reach := s.model.From(false, &r.State)
					for serial := range s.conditions {
						estimators = append(estimators, reach.Scope(s.model.Fired(serial)).NewEstimator(m.Rand))
					}
				}
			})
		}
	}
	require.Greater(t, checked, 1000)
}
