package solve

import (
	"context"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/source"
)

// hall is three rooms in a row, and a win for whoever sets marker 9.
const hall = `
verb USE
verb PUSH
verb SAY
room 1 "One."
  exit EAST 2
room 2 "Two."
  exit WEST 1, EAST 3
room 3 "Three."
  exit WEST 2
message 100 "Well done."
high
IF ( SET? 9 ) MESS 100 EXIT END
`

func TestPuzzles(t *testing.T) {
	for _, puzzle := range []struct{ name, text, want string }{
		{"a key to fetch", `object 1 "a key" room 3 nouns KEY OPENER
			local 1
			IF ( VERB USE AND NOUN KEY AND CARR 1 ) SET 9 WAIT END`, "east/east/get key/west/west/use key"},
		{"a weight limit", `object 1 "a rock" room carried nouns ROCK
			object 2 "a sack" room 1 weight 200 nouns SACK
			object 3 "a log" room 2 weight 50 nouns LOG
			high
			IF ( RES? 5 ) SET 5 GET 2 END
			IF ( AT 3 AND CARR 3 ) SET 9 END`, "east/drop sack/get log/east/wait"},
		{"a wait", `local 2
			INCR 5 END
			IF ( VERB PUSH AND ( 3 EQU? 5 ) ) SET 9 END`, "east/wait/wait/push"},
		{"words that only the high table sees", `noun 7 FRIEND
			high
			IF ( VERB SAY AND NOUN FRIEND AND AT 2 ) MESS 100 EXIT END`, "east/say friend"},
		{"a word that gets past an earlier condition", `noun 7 HARD
			local 1
			IF ( VERB PUSH AND ( NO1 = 0 ) ) MESS "What?" WAIT END
			IF ( VERB PUSH ) SET 9 WAIT END`, "push hard"},
		{"a computed room", `noun 3 THIRD
			local 3
			IF ( VERB USE ) SET 9 END
			low
			IF ( VERB SAY AND ( NO1 = 3 ) ) GOTO NO1 WAIT END`, "say third/use"},
		{"a question on the way", `local 1
			IF ( VERB PUSH ) QUIT SET 9 WAIT END`, "push/n"},
		{"a death that comes later in the table", `local 1
			IF ( VERB PUSH ) SET 9 END
			IF ( VERB PUSH AND RES? 8 ) MESS "You die." EXIT END
			IF ( VERB SAY ) SET 8 WAIT END`, "say/push"},
		{"two conditions at once", `noun 7 LEFT
			noun 8 RIGHT
			local 1
			RESE 5 END
			IF ( NOUN LEFT ) SET 5 END
			IF ( NOUN RIGHT AND SET? 5 ) SET 9 END`, "right left"},
	} {
		t.Run(puzzle.name, func(t *testing.T) {
			s := study(t.Context(), compile(t, hall+puzzle.text))
			r, err := s.Solve(t.Context(), Goal{Message: 100}, Options{Seed: 1})
			require.NoError(t, err)
			require.True(t, r.Solved, s.ReportFailure(r))
			_, err = s.Replay(t.Context(), interp.NewEngine(s.compiled, trace.Buffers{}), r)
			require.NoError(t, err)
			if strings.HasSuffix(puzzle.want, "/wait") { // any last command will do
				assert.Len(t, r.Lines, strings.Count(puzzle.want, "/")+1)
				return
			}
			assert.Equal(t, puzzle.want, strings.Join(r.Lines, "/"))
		})
	}
}

func TestFerryTakesSevenCrossings(t *testing.T) {
	_, r := win(t, compile(t, `
		room 1 "Near."
		  exit EAST 2
		room 2 "Far."
		  exit WEST 1
		object 1 "a wolf" room 1 weight 130 nouns WOLF
		object 2 "a goat" room 1 weight 122 nouns GOAT
		object 3 "a cabbage" room 1 weight 129 nouns CABBAGE
		high
		IF ( CARR 1 AND CARR 3 ) MESS "You drown." EXIT END
		IF ( 3 - ROOM IN 2 AND ( 3 - ROOM IN 1 OR ( 3 - ROOM IN 3 ) ) ) MESS "You have failed." EXIT END
		IF ( 2 IN 1 AND ( 2 IN 2 ) AND ( 2 IN 3 ) ) MESS "Well done." EXIT END`), Options{})
	require.True(t, r.Solved)
	assert.Len(t, r.Lines, 7+2*5)
}

func TestProofs(t *testing.T) {
	const lock = hall + `local 1
		IF ( VERB USE AND CARR 1 ) SET 9 WAIT END
		`
	for _, game := range []struct {
		name, text, reason string
		searched           bool
	}{
		{"the key is nowhere", `object 1 "a key" nouns KEY`, `object 1 "a key" stays nowhere: nothing puts it within reach`, false},
		{"the key is walled in", `room 4 "Cell."
			object 1 "a key" room 4 nouns KEY`, `no exit or GOTO leads to room 4 "Cell."`, false},
		{"a condition refuses it", `object 1 "a key" room 2 nouns KEY
			IF ( VERB GET ) WAIT END`, "", false},
		{"the key is too heavy", `object 1 "a key" room 2 weight 250 nouns KEY`, "no command picks it up (it weighs 250)", true},
		{"the time is too short", `object 1 "a key" room 3 nouns KEY
			high
			IF ( TURN > 4 ) MESS "You die." EXIT END`, "room 1 condition 1: its tests never all hold at once", true},
	} {
		t.Run(game.name, func(t *testing.T) {
			text := strings.Replace(lock+game.text, "\t\t\tIF ( VERB GET )", "local 2\nIF ( VERB GET )", 1)
			s := study(t.Context(), compile(t, text))
			r, err := s.Solve(t.Context(), Goal{Message: 100}, Options{})
			require.NoError(t, err)
			require.NotNil(t, r.Proof)
			assert.True(t, r.Proof.AnySeed)
			assert.Equal(t, game.searched, r.Proof.Positions > 0)
			assert.Contains(t, s.ReportFailure(r), game.reason)
			assert.Contains(t, s.Verdict(r), "proved impossible")
		})
	}
}

// A position saved in mid-condition keeps marker 5, which is never set at a prompt.
func TestNoProofWhereOnlyLoadWins(t *testing.T) {
	s := study(t.Context(), compile(t, hall+`low
		IF ( VERB PUSH ) SET 5 SAVE RESE 5 WAIT END
		IF ( VERB SAY ) LOAD IF ( SET? 5 ) SET 9 END`))
	r, err := s.Solve(t.Context(), Goal{Message: 100}, Options{work: 20_000})
	require.NoError(t, err)
	assert.False(t, r.Solved)
	assert.Nil(t, r.Proof)
	assert.Contains(t, s.Verdict(r), "gave up")
}

func TestLuck(t *testing.T) {
	game := compile(t, hall+`local 1
		IF ( VERB PUSH AND ( RAND 4 = 3 ) ) SET 9 WAIT END
		IF ( VERB PUSH ) MESS "You die." EXIT END`)
	s := study(t.Context(), game)
	r, err := s.Solve(t.Context(), Goal{Message: 100}, Options{Seed: 5}) // 41*5+1 is 206, in the top quarter
	require.NoError(t, err)
	assert.Equal(t, 64, r.Lucky)
	assert.Contains(t, s.ReportSolution(r), "It depends on luck")

	// With seed 1 the first throw is fatal, and nothing else throws.
	s = study(t.Context(), compile(t, hall+`high
		IF ( RES? 5 ) SET 5 RAND 4 CSET 1 END
		local 1
		IF ( VERB PUSH AND ( 3 EQU? 1 ) ) SET 9 WAIT END`))
	r, err = s.Solve(t.Context(), Goal{Message: 100}, Options{Seed: 1})
	require.NoError(t, err)
	require.NotNil(t, r.Proof)
	assert.False(t, r.Proof.AnySeed)
	require.NotNil(t, r.Proof.Lucky)
	r, err = s.Solve(t.Context(), Goal{Message: 100}, Options{Seed: *r.Proof.Lucky})
	require.NoError(t, err)
	assert.True(t, r.Solved)
}

func TestEndings(t *testing.T) {
	for name, text := range map[string]string{
		"by its words": `IF ( VERB PUSH ) MESS "Your mission was not a success." EXIT END
			IF ( VERB USE ) MESS 50 EXIT END
			message 50 "Enhorabuena!"`,
		"by what it takes": `IF ( VERB PUSH ) MESS "Splash." EXIT END
			IF ( VERB SAY ) SET 5 END
			IF ( VERB USE AND SET? 5 ) MESS 50 EXIT END
			message 50 "The sun rises."`,
		"through a marker that deaths set too": `IF ( VERB PUSH ) MESS "You are dead." SET 5 END
			IF ( VERB USE ) MESS 50 SET 5 END
			high
			IF ( SET? 5 ) EXIT END
			message 50 "You have won."`,
		"with no EXIT": `IF ( VERB PUSH ) MESS "You are dead." EXIT END
			IF ( VERB USE ) MESS 50 HOLD 9999 QUIT END
			message 50 "Congratulations."`,
	} {
		t.Run(name, func(t *testing.T) {
			s, r := win(t, compile(t, "verb USE\nverb PUSH\nverb SAY\nroom 1 \"One.\"\n"+text), Options{})
			require.True(t, r.Solved)
			assert.Contains(t, r.Lines, "use")
			assert.Contains(t, s.ReportEndings(s.Endings(t.Context()), true), "message 50")
		})
	}
}

func TestSameAnswerWithAnyNumberOfCores(t *testing.T) {
	game := compile(t, questSource(1, 3))
	_, one := win(t, game, Options{Seed: 7, Workers: 1})
	_, many := win(t, game, Options{Seed: 7, Workers: 7})
	require.True(t, one.Solved)
	assert.Equal(t, one.Lines, many.Lines)
}

func TestStalledSearchLearnsAPrecaution(t *testing.T) {
	s := study(t.Context(), compile(t, hall+`object 1 "a coat" room 1 nouns COAT
		high
		IF ( AT 2 OR AT 3 AND NOT CARR 1 ) INCR 1 END
		IF ( 3 EQU? 1 ) MESS "You die." EXIT END
		local 3
		IF ( VERB PUSH ) INCR 2 END
		IF ( 5 EQU? 2 ) SET 9 END`))
	var start gac.State
	goal := &Goal{Message: 100}
	s.newStepper(nil).start(&start, 1)
	search := s.newProblem(goal, &start, s.model.From(false, &start)).newSearch(styles[0], 0)
	for range 2 { // to the first push, after which any move is fatal
		search.expand(search.best)
	}
	n, found := search.precaution()
	require.True(t, found)
	assert.Equal(t, `object 1 "a coat" carried`, n.text)
}

func TestDeadlineAndCancel(t *testing.T) {
	s := study(t.Context(), compile(t, questSource(0, 4)))
	goal := s.Endings(t.Context())[0].Goal
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	r, err := s.Solve(ctx, goal, Options{})
	require.NoError(t, err)
	assert.Contains(t, s.Verdict(r), "timed out")

	ctx, cancel = context.WithCancel(t.Context())
	_, err = s.Solve(ctx, goal, Options{Progress: func(Progress) { cancel() }})
	require.ErrorIs(t, err, context.Canceled)
}

func TestHintsLeadToTheWin(t *testing.T) {
	game := compile(t, questSource(2, 3))
	h, engine := NewHinter(game, source.Locate), interp.NewEngine(interp.Compile(game.DB, interp.Strings{}), trace.Buffers{})
	r, err := engine.Restart(1)
	for left, turn := 1000, 0; r.End == trace.EndPrompt; turn++ {
		require.NoError(t, err)
		if turn == 3 { // the player wanders off
			r, err = engine.Input("south")
			left = 1000
			continue
		}
		hint, hintErr := h.Hint(t.Context(), r.State)
		require.NoError(t, hintErr)
		require.Contains(t, hint.String(), "Try: "+hint.Command)
		require.Less(t, hint.Left, left)
		left = hint.Left
		r, err = engine.Input(hint.Command)
	}
	assert.Contains(t, r.Text, "Well done")
}

const cake = hall + `verb EAT
object 1 "a cake" room 1 nouns CAKE
noun 60 SKY
local 3
IF ( VERB USE AND CARR 1 ) SET 9 WAIT END
IF ( VERB PUSH ) MESS "You die." EXIT END
IF ( VERB PUSH ) MESS "Never." END
low
IF ( VERB EAT AND CARR 1 ) 1 TO 0 OKAY END
IF ( VERB SAY AND ( NO1 > 50 ) ) MESS NO1 WAIT END
`

func TestHintSaysWhenAllIsLost(t *testing.T) {
	game := compile(t, cake)
	engine := interp.NewEngine(interp.Compile(game.DB, interp.Strings{}), trace.Buffers{})
	records, err := playLines(t.Context(), engine, &trace.MemoryStore{}, []string{"get cake", "eat cake"}, 1)
	require.NoError(t, err)
	h := NewHinter(game, source.Locate)
	hint, err := h.Hint(t.Context(), records[1].State)
	require.NoError(t, err)
	assert.Equal(t, `Try: east (on the way to "use cake"; 3 commands to go)`, hint.String())
	hint, err = h.Hint(t.Context(), records[2].State)
	require.NoError(t, err)
	assert.True(t, hint.Lost)
}

func TestExplore(t *testing.T) {
	s := study(t.Context(), compile(t, cake))
	x, err := s.Explore(t.Context(), s.Endings(t.Context())[0].Goal, Options{Seed: 1})
	require.NoError(t, err)
	tests, err := s.ReplayAll(t.Context(), interp.NewEngine(s.compiled, trace.Buffers{}), x)
	require.NoError(t, err)
	assert.LessOrEqual(t, len(tests), 4)
	report := s.ReportExploration(x, false)
	for _, want := range []string{
		fmt.Sprintf("Fired %d of %d conditions", len(s.conditions)-1, len(s.conditions)),
		"can never fire:\n  room 3 condition 3: its tests never all hold at once, or room 3 condition 2 stops the table first",
		"Found 1 run-time error:\n  Message not found in low 2", "script: say sky\n",
		"Found 1 dead end:", `out of reach: object 1 "a cake" carried`, "script: get cake / eat\n",
	} {
		assert.Contains(t, report, want)
	}
}

// Exploring replays all that it reports, so any game at all must get through.
func TestExploreGeneratedGames(t *testing.T) {
	for seed := range 40 * *thorough {
		s := study(t.Context(), newGame(tinyGame(seed)))
		x, err := s.Explore(t.Context(), Goal{Message: 1}, Options{Seed: 1, Workers: 1, work: 20_000})
		require.NoError(t, err)
		_, err = s.ReplayAll(t.Context(), interp.NewEngine(s.compiled, trace.Buffers{}), x)
		require.NoError(t, err, "game %d", seed)
		seen, m := newReached(), newMonkey(s, seed)
		for game := range uint16(20) {
			m.play(t, game, 30, true, seen.see)
		}
		for serial, c := range s.conditions {
			require.False(t, x.unreachable[serial] && seen.fired[c.ID], "game %d, %s", seed, c.ID)
		}
		require.NotEmpty(t, s.ReportExploration(x, false))
	}
}
