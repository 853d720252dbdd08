package solve

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
)

// cell is one room, with no ending yet.
const cell = `
verb USE
verb PUSH
verb SAY
verb EAT
object 1 "a cake" room 1 nouns CAKE
room 1 "One."
low
IF ( VERB EAT AND CARR 1 ) 1 TO 0 OKAY END
`

// twoWins can be won with the cake or without it.
const twoWins = cell + `
IF ( VERB USE AND CARR 1 ) MESS "Well done, you have won." EXIT END
IF ( VERB SAY AND RES? 5 ) SET 5 WAIT END
IF ( VERB PUSH AND SET? 5 ) MESS "Congratulations." EXIT END
`

// plainWin prints its win once, and goes on.
const plainWin = cell + `
IF ( VERB PUSH ) MESS "You die." EXIT END
IF ( VERB USE AND CARR 1 ) 1 TO 0 MESS "Congratulations." WAIT END
`

func hintAfter(t *testing.T, g *game.Game, lines ...string) Hint {
	t.Helper()
	records, err := playLines(t.Context(), interp.NewEngine(interp.Compile(g.DB, interp.Strings{}), trace.Buffers{}),
		&trace.MemoryStore{}, lines, 1)
	require.NoError(t, err)
	hint, err := NewHinter(g, source.Locate).Hint(t.Context(), records[len(lines)].State)
	require.NoError(t, err)
	return hint
}

func deadEndsOf(t *testing.T, text string, goal Goal) (scripts []string) {
	t.Helper()
	s := study(t.Context(), compile(t, text))
	if goal.IsZero() {
		goal = s.Endings(t.Context())[0].Goal
	}
	x, err := s.Explore(t.Context(), goal, Options{Seed: 1})
	require.NoError(t, err)
	for _, d := range x.DeadEnds {
		scripts = append(scripts, strings.Join(d.Lines, "/"))
	}
	return scripts
}

func TestOddWinsAreFound(t *testing.T) {
	for name, g := range map[string]struct{ text, want string }{
		"a second win, when the first is out of reach": {strings.Replace(twoWins, `"a cake" room 1`, `"a cake"`, 1), "say/push"},
		"a message with no EXIT":                       {plainWin, "get cake/use cake"},
		"a room with no EXIT": {cell + `IF ( VERB PUSH ) MESS "You die." EXIT END
			IF ( VERB USE AND CARR 1 ) GOTO 2 WAIT END
			room 2 "You have won."`, "get cake/use"},
		"a computed message": {cell + `IF ( VERB PUSH ) 10 CSET 1 END
			IF ( VERB USE AND CARR 1 ) 11 CSET 1 END
			IF ( CTR 1 > 0 ) MESS CTR 1 EXIT END
			message 10 "You die."
			message 11 "You have won."`, "get cake/use cake"},
		"the same words by EXIT and by a marker": {cell + `IF ( VERB USE ) MESS 50 EXIT END
			IF ( VERB SAY AND SET? 6 ) MESS 50 SET 5 END
			IF ( VERB PUSH ) MESS "You die." SET 5 END
			IF ( SET? 5 ) EXIT END
			message 50 "You have won."`, "use"},
	} {
		t.Run(name, func(t *testing.T) {
			s, r := win(t, compile(t, g.text), Options{Seed: 1})
			require.True(t, r.Solved, s.ReportEndings(s.Endings(t.Context()), true))
			assert.Equal(t, g.want, strings.Join(r.Lines, "/"))
		})
	}
}

func TestAWinCountsThoughItsScoreCannotBePrinted(t *testing.T) {
	g, err := source.Patch(disk.FS, compile(t, cell+`IF ( VERB USE ) MESS "Well done." EXIT END`), "patch", "delete message 250")
	require.NoError(t, err)
	s, r := win(t, g, Options{})
	require.True(t, r.Solved)
	assert.Contains(t, s.ReportSolution(r), "ends in a run-time error")
}

func TestTheMessageAfterAnEndingCanBeReached(t *testing.T) {
	r, err := study(t.Context(), compile(t, plainWin)).Solve(t.Context(), Goal{Message: gac.MessagePressAKey}, Options{})
	require.NoError(t, err)
	assert.Equal(t, []string{"push"}, r.Lines)
}

func TestVerdictsClaimNoMoreThanIsProved(t *testing.T) {
	for name, g := range map[string]struct{ text, verdict, report string }{
		"both wins are out of reach": {cell + `IF ( VERB USE AND SET? 5 ) MESS "Well done." EXIT END
			IF ( VERB PUSH AND SET? 6 ) MESS "Bravo." EXIT END`, "the game cannot be won", "nothing gives marker 6 set"},
		"the win is only a guess": {cell + `IF ( VERB USE AND SET? 5 ) MESS "The sun rises." EXIT END
			IF ( VERB PUSH ) MESS "The sun sets." EXIT END
			IF ( VERB SAY ) SET 6 END
			IF ( VERB USE AND SET? 6 AND CARR 1 ) MESS "You die." EXIT END`, "the ending at low 2 cannot be reached", "marker 5"},
		"one seed ends the game at once": {cell + `IF ( VERB USE ) MESS "Well done." EXIT END
			high
			IF ( TURN = 0 AND ( RAND 2 = 0 ) ) MESS "You die." EXIT END`, "but it can with --seed", "before its first prompt: EXIT in high 1"},
		"an error comes before the EXIT": {cell + `IF ( VERB USE ) MESS "Well done." MESS ( ROOM + 98 ) EXIT END`,
			"the game cannot be won", "low 2 can fire, but"},
	} {
		t.Run(name, func(t *testing.T) {
			s, r := win(t, compile(t, g.text), Options{Seed: 1})
			require.NotNil(t, r.Proof)
			assert.Contains(t, s.Verdict(r), g.verdict)
			assert.Contains(t, s.ReportFailure(r), g.report)
		})
	}
}

func TestAGameIsNotLostWhileAnotherWinRemains(t *testing.T) {
	g := compile(t, twoWins)
	assert.Equal(t, "get cake", hintAfter(t, g).Command)
	assert.Equal(t, "say", hintAfter(t, g, "get cake", "eat").Command)
	assert.Empty(t, deadEndsOf(t, twoWins, Goal{}))
}

func TestAGameIsNotLostByWinningIt(t *testing.T) {
	hint := hintAfter(t, compile(t, plainWin), "get cake", "use")
	assert.False(t, hint.Lost)
	assert.Contains(t, hint.String(), "seen already")
	assert.Equal(t, []string{"get cake/eat"}, deadEndsOf(t, plainWin, Goal{}))
	assert.Empty(t, deadEndsOf(t, cell+`IF ( VERB USE AND AT 1 ) GOTO 2 WAIT END
		room 2 "Two."
		  exit EAST 3
		room 3 "Three."`, Goal{Room: 2}))
}

func TestANounThatIsAlsoAVerbOrAnAdverbIsOnTheMenu(t *testing.T) {
	s := study(t.Context(), compile(t, cell+`IF ( NOUN 20 ) SET 5 END
		IF ( VERB USE AND NOUN 21 AND SET? 5 ) MESS "Well done." EXIT END
		noun 20 PUSH
		noun 21 FAST
		adverb FASTER`))
	r, err := s.Solve(t.Context(), s.Endings(t.Context())[0].Goal, Options{jobs: 1}) // with no exhaustive search
	require.NoError(t, err)
	require.True(t, r.Solved)
	assert.Equal(t, []string{"down push", "use faster fast"}, r.Lines)
}

// Shortening this solution would take billions of commands.
func TestAVeryLongSolutionIsLeftAsItIs(t *testing.T) {
	s := study(t.Context(), compile(t, `room 1 "One."
		high
		IF ( TURN = 30000 ) MESS "Well done." EXIT END`))
	var start gac.State
	s.newStepper(nil).start(&start, 1)
	c := &portfolio{problem: s.newProblem(&s.Endings(t.Context())[0].Goal, &start, s.model.From(false, &start)), resources: s.newResources(Options{})}
	c.winner = make([]interp.Command, 30000)
	for _, commands := range [][]interp.Command{c.shorten(t.Context()), c.quickly(t.Context(), c.winner), c.polish(t.Context(), c.winner)} {
		assert.True(t, slices.Equal(c.winner, commands))
	}
}
