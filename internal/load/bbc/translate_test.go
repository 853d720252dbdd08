package bbc_test

import (
	"cmp"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/load/bbc"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/internal/testing/bbctest"
)

// play starts a game, and returns a function that types lines and gives the last one's record.
func play(t require.TestingT, g bbc.Game, seed uint16, supplied ...position.Position) func(lines ...string) trace.Record {
	engine := interp.NewEngine(interp.CompileGame(g.Game), trace.Buffers{})
	engine.SetStore(&position.Store{Supplied: supplied})
	record, err := engine.Restart(seed)
	require.NoError(t, err)
	return func(lines ...string) trace.Record {
		for _, line := range lines {
			record, err = engine.Input(line)
			require.NoError(t, err)
		}
		return record
	}
}

const oneRoom = "start 1\nverb 1 TRY\nroom 1 \"Here.\"\n"

func TestComparisonsIncludeEqualValues(t *testing.T) {
	values := []uint16{0, 1, 2, 300, 32766, 32767}
	for _, a := range values {
		var conditions, want strings.Builder
		for _, b := range values {
			for _, right := range []string{fmt.Sprint(b), fmt.Sprintf("( %d + 0 )", b)} {
				fmt.Fprintf(&conditions, "PRIN ( %d < %s ) PRIN ( %[1]d > %[2]s ) END\n", a, right)
				fmt.Fprint(&want, map[bool]string{true: "1", false: "0"}[a <= b], map[bool]string{true: "1", false: "0"}[a >= b])
			}
		}
		assert.Contains(t, play(t, imported(t, oneRoom+"low\n"+conditions.String()), 0)("try").Text, want.String())
	}
}

func TestEquComparesTheWholeValue(t *testing.T) {
	const conditions = `low
1 CSET 5 PRIN ( 1 EQU? 5 ) PRIN ( 257 EQU? 5 ) PRIN ( ( 255 + 2 ) EQU? 5 ) PRIN ( ( 2 - 1 ) EQU? 5 ) PRIN ( ROOM EQU? 5 )
PRIN ( 257 OR 1 EQU? 5 ) PRIN ( 257 AND 3 EQU? 5 ) END
`
	assert.Contains(t, play(t, imported(t, strings.ReplaceAll(oneRoom, "t 1", "t 257")+"room 257 \"Far.\"\n"+conditions), 0)("try").Text, "1001001")
	near := imported(t, oneRoom+conditions)
	assert.Contains(t, play(t, near, 0)("try").Text, "1001101")
	for _, kept := range []string{"ROOM EQU? 5", "257 AND 3 EQU? 5"} {
		assert.Contains(t, near.Decompile(near.DB.Low), kept, "what cannot differ stays as it was written")
	}
}

func TestExitsHoldsAndTheEmptyList(t *testing.T) {
	db := bbctest.Compile(t, oneRoom+"message 238 \"not a thing\"\nlow\nIF ( VERB 1 ) HOLD 301 HOLD TURN LIST WITH END\n")
	db.Rooms[0].Exits = []gac.Exit{{Verb: 1, Room: 0}, {Verb: 2, Room: 1}, {Verb: 1, Room: 1}}
	g := read(t, bbctest.Side(bbctest.File{Name: "DATA", Data: bbctest.Database(t, db)})).Games[0]
	assert.Equal(t, []gac.Exit{{Verb: 2, Room: 1}}, g.DB.Rooms[0].Exits)
	record := play(t, g, 0)("try")
	assert.Contains(t, record.Text, "not a thing")
	assert.EqualValues(t, 151, record.Holds[0].Frames)
	assert.Contains(t, strings.Join(g.Import.Differences, "\n"), "A HOLD whose time is computed")
}

// weightGame has an object for each weight, and sets a strength at the start unless that is 0.
func weightGame(weights []uint8, strength uint8, extra string) string {
	text := oneRoom + "verb 2 GET\nverb 3 DROP\nverb 4 PAIR\nverb 5 LOAD\nverb 6 ODD\n"
	for i, weight := range weights {
		text += fmt.Sprintf("noun %d N%[1]d\nobject %[1]d \"thing\" room 1 weight %d\n", i+1, weight)
	}
	if strength != 0 {
		text += fmt.Sprintf("high\nIF ( RES? 9 ) SET 9 STRE %d END\n", strength)
	}
	return text + `low
IF ( VERB GET ) GET NO1 OKAY END
IF ( VERB DROP ) DROP NO1 OKAY END
IF ( VERB PAIR ) GET 1 GET 2 OKAY END
IF ( VERB ODD ) GET ( HERE 1 + 1 ) OKAY END
IF ( VERB LOAD ) LOAD WAIT END
` + extra
}

const luck = "IF ( VERB TRY ) PRIN RAND 200 WAIT END\n"

// porter follows the BBC's rule.
type porter struct {
	weights        []uint8
	strength, load int
	carried        [9]bool
}

// get returns the message that answers.
func (p *porter) get(objects ...int) uint8 {
	for _, o := range objects {
		switch {
		case p.carried[o]:
			return gac.MessageAlreadyHave
		case o > len(p.weights):
			return gac.MessageNotHere
		case p.load+int(p.weights[o-1]) > p.strength:
			return gac.MessageTooHeavy
		}
		p.carried[o] = true
		p.load += int(p.weights[o-1])
	}
	return gac.MessageOkay
}

func (p *porter) drop(o int) uint8 {
	if !p.carried[o] {
		return gac.MessageNotCarried
	}
	p.carried[o] = false
	p.load -= int(p.weights[o-1])
	return gac.MessageOkay
}

func TestWeightFollowsTheBBCsRule(t *testing.T) {
	rapid.Check(t, func(r *rapid.T) {
		weights := rapid.SliceOfN(rapid.SampledFrom([]uint8{0, 1, 4, 10, 50, 100, 125, 200, 250, 255}), 2, 5).Draw(r, "weights")
		strength := rapid.SampledFrom([]uint8{0, 0, 10, 100, 110, 250, 254}).Draw(r, "strength")
		extra := "noun 8 N8\n"
		if rapid.Bool().Draw(r, "uses RAND") {
			extra = luck + extra
		}
		typed := play(r, imported(t, weightGame(weights, strength, extra)), 1)
		p := &porter{weights: weights, strength: int(cmp.Or(strength, 250))}
		for range 30 {
			o := rapid.IntRange(1, len(weights)).Draw(r, "object")
			var line string
			var want uint8
			switch rapid.IntRange(0, 6).Draw(r, "command") {
			case 0, 1:
				line, want = fmt.Sprint("get n", o), p.get(o)
			case 2, 3:
				line, want = fmt.Sprint("drop n", o), p.drop(o)
			case 4:
				line, want = "pair", p.get(1, 2)
			case 5:
				line, want = "get n8", p.get(8)
			default:
				line, want = "odd", p.get(map[bool]int{true: 1, false: 2}[p.carried[1]])
			}
			record := typed(line)
			require.Equal(r, []uint8{want, gac.MessagePrompt}, record.Messages, line)
			require.EqualValues(r, p.load, record.State.Weight())
			require.Equal(r, p.carried[o], record.State.Carrying(uint8(o)))
		}
	})
}

func TestTheRuleForWeightLeavesLuckAlone(t *testing.T) {
	for name, text := range map[string]string{
		"its own strength":       weightGame([]uint8{5, 5}, 10, luck),
		"a strength every turn":  weightGame([]uint8{5, 5}, 0, luck+"high\nSTRE 10 END\n"),
		"a load of 250":          weightGame([]uint8{125, 125}, 0, luck),
		"a load that could wrap": weightGame([]uint8{200, 200}, 0, luck),
	} {
		g := imported(t, text)
		seen := map[string]bool{}
		for seed := range uint16(256) {
			seen[play(t, g, seed)("get n1", "try").Text] = true
		}
		assert.Greater(t, len(seen), 50, name)
	}
}

func TestAPlainGameKeepsItsConditions(t *testing.T) {
	g := imported(t, weightGame([]uint8{5, 5}, 10, ""))
	assert.Equal(t, "IF ( RES? 9 ) SET 9 STRE 11 END", g.Decompile(g.DB.High))
	assert.Len(t, g.DB.Low.Split(), 5)
}

func TestAGameWithNoSpareCounterSaysSo(t *testing.T) {
	var all strings.Builder
	for n := range gac.CounterCount {
		fmt.Fprintf(&all, "INCR %d END\n", n)
	}
	g := imported(t, weightGame([]uint8{200, 200}, 0, all.String()))
	assert.Contains(t, strings.Join(g.Import.Differences, "\n"), "Too few counters")
}

func TestASavedPositionKeepsItsLoad(t *testing.T) {
	for _, extra := range []string{"", luck} {
		files := bbctest.Game(t, weightGame([]uint8{20, 10, 1}, 99, extra))
		contents := read(t, bbctest.Side(append(files, bbctest.Position("SAVED", 1, 42, 1, 30, 20))...))
		// The position has the other objects nowhere, and the game's own marker 9 reset.
		state := &contents.Positions[0].State
		state.SetLocation(2, 1)
		state.SetLocation(3, 1)
		state.SetMarker(9, true)
		typed := play(t, contents.Games[0], 1, contents.Positions...)
		loaded := typed("load", "saved").State
		assert.EqualValues(t, 42, loaded.Counter(gac.CounterScore))
		assert.True(t, loaded.Carrying(1) && loaded.Marker(gac.MarkerLitPlace))
		assert.EqualValues(t, gac.MessageOkay, typed("get n2").Messages[0])
		assert.EqualValues(t, gac.MessageTooHeavy, typed("get n3").Messages[0])
	}
}
