package flow_test

import (
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/flow"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
)

func TestFromStartFollowsChainsOfCauses(t *testing.T) {
	g, err := source.Compile(disk.FS, "game.adv", `
verb 1 N
verb 2 GET
verb 3 OPEN
noun 1 KEY
noun 2 GEM
object 1 "a key" room 2
object 2 "a gem" room 4
room 1 "Hall"
  exit N 2
  IF ( VERB OPEN AND SET? 9 ) GOTO 3 WAIT END
  IF ( VERB OPEN AND CARR 2 ) GOTO 4 WAIT END
room 2 "Porch"
  exit N 1
room 3 "Study"
room 4 "Vault, with its own key inside"
low
  IF ( CARR 1 ) SET 9 RAND 3 + 10 CSET 5 END
  IF ( VERB GET ) GET NO1 OKAY END
`)
	require.NoError(t, err)
	a := flow.FromStart(g.DB)
	assert.Equal(t, []uint16{1, 2, 3}, a.Rooms().List())
	assert.Equal(t, []uint16{0, 10, 11, 12}, a.Possible(gac.RefCounter, 5).List())
	assert.Equal(t, []uint16{2, gac.Carried}, a.Possible(gac.RefObject, 1).List())
	assert.Equal(t, []uint16{4}, a.Possible(gac.RefObject, 2).List())
	assert.False(t, a.Conditions[1].Steps[1].Live)
	assert.True(t, flow.Anywhere(g.DB).Conditions[1].Steps[1].Live)
}

// things is how many there are of everything in a random game: few, so that its conditions often meet.
const things = 6

func randomTerm(r *rand.Rand, code gac.Code, depth int) gac.Code {
	if depth == 0 {
		if r.IntN(5) > 0 {
			return code.Push(uint16(1 + r.IntN(things)))
		}
		return code.Op([]gac.Op{gac.OpNo1, gac.OpNo2, gac.OpVbno, gac.OpRoom, gac.OpWith}[r.IntN(5)])
	}
	op := gac.Op(r.IntN(gac.OpCount))
	for op.Info().Result == gac.RefNone {
		op = gac.Op(r.IntN(gac.OpCount))
	}
	if depth > 1 && r.IntN(3) > 0 {
		op = []gac.Op{gac.OpAnd, gac.OpAnd, gac.OpOr, gac.OpNot}[r.IntN(4)]
	}
	for range op.Pops() {
		code = randomTerm(r, code, depth-1)
	}
	return code.Op(op)
}

func randomTable(r *rand.Rand, conditions int) (code gac.Code) {
	actions := []gac.Op{
		gac.OpGet, gac.OpDrop, gac.OpSwap, gac.OpTo, gac.OpSet, gac.OpReset, gac.OpCset, gac.OpIncr, gac.OpDecr,
		gac.OpBrin, gac.OpFind, gac.OpGoto, gac.OpWait, gac.OpLook, gac.OpIf,
	}
	for range conditions {
		code = randomTerm(r, code, 1+r.IntN(3)).Op(gac.OpIf)
		for range 1 + r.IntN(3) {
			op := actions[r.IntN(len(actions))]
			for range op.Pops() {
				code = randomTerm(r, code, r.IntN(6)/5)
			}
			code = code.Op(op)
		}
		code = code.Push(1).Op(gac.OpMess).Op(gac.OpEnd)
	}
	return code
}

func randomGame(r *rand.Rand) *gac.Database {
	db := &gac.Database{Start: 1, High: randomTable(r, 2), Low: randomTable(r, 6), Messages: []gac.Message{{Number: 1, Text: "."}}}
	for n := uint8(1); n <= things; n++ {
		word := []gac.Word{{Number: n, Text: string('A' + rune(n))}}
		db.Verbs, db.Nouns, db.Adverbs = append(db.Verbs, word...), append(db.Nouns, word...), append(db.Adverbs, word...)
		db.Objects = append(db.Objects, gac.Object{Number: n, Room: uint16(r.IntN(things))})
		db.Rooms = append(db.Rooms, gac.Room{Number: uint16(n), Exits: []gac.Exit{{Verb: n, Room: uint16(1 + r.IntN(things))}}})
		db.Local = append(db.Local, gac.Local{Room: uint16(n), Code: randomTable(r, 3)})
	}
	for n := 240; n <= 255; n++ {
		db.Messages = append(db.Messages, gac.Message{Number: uint8(n)})
	}
	return db
}

func TestNothingThatHappensInPlayIsCalledImpossible(t *testing.T) {
	ruledOut, turns := 0, 0
	for seed := range uint64(600) {
		r := rand.New(rand.NewPCG(seed, 1))
		db := randomGame(r)
		a := flow.FromStart(db)
		runner := interp.Compile(db, interp.Strings{}).NewRunner()
		var s gac.State
		word := func() uint8 { return uint8(r.IntN(things + 1)) }
		end := runner.Start(&s, uint16(seed))
		for turn := 0; turn < 60 && end == trace.EndPrompt; turn++ {
			possible := a.Rooms().Has(s.Room())
			for n := uint8(0); n <= things; n++ {
				marker := uint16(0)
				if s.Marker(n) {
					marker = 1
				}
				possible = possible && a.Possible(gac.RefMarker, uint16(n)).Has(marker) &&
					a.Possible(gac.RefCounter, uint16(n)).Has(uint16(s.Counter(n))) && a.Possible(gac.RefObject, uint16(n)).Has(s.Location(n))
			}
			for _, fired := range runner.Fired() {
				possible = possible && a.Conditions[fired].Steps[0].Passes
			}
			if !possible {
				t.Fatalf("seed %d, turn %d:\n%s", seed, turn, source.Print(&game.Game{DB: db}, source.Options{}))
			}
			end = runner.Step(&s, interp.Command{Verb: word(), Adverb: word(), Noun1: word(), Noun2: word()})
			turns++
		}
		if slices.ContainsFunc(a.Conditions, func(c *flow.Condition) bool { return !c.Steps[0].Passes }) {
			ruledOut++
		}
	}
	assert.Greater(t, turns, 4000)
	assert.Greater(t, ruledOut, 400, "the analysis must rule things out, or this proves nothing")
}
