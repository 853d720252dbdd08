package solve

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/game"
)

func TestTheWinIsToldFromADeath(t *testing.T) {
	for name, g := range map[string]struct{ text, want string }{
		"a story's end, when the praise is out of reach": {`
			IF ( VERB SAY ) MESS "The princess wakes and marries you. THE END" EXIT END
			IF ( VERB USE AND SET? 50 ) MESS "Well done, cheat." EXIT END`, "say"},
		"a room that has an exit": {`IF ( VERB PUSH AND SET? 50 ) MESS "You fall and die." EXIT END
			IF ( VERB SAY ) GOTO 2 WAIT END
			room 2 "Congratulations! You have won!"
			  exit SOUTH 1`, "say"},
		"the credits, beside a death that takes longer": {`IF ( VERB SAY ) MESS "Written by the author." EXIT END
			IF ( VERB USE AND CARR 1 ) MESS "He beats you up. Your adventure ends here." EXIT END`, "say"},
		"a death that another condition tells of": {`IF ( VERB SAY ) MESS "The sun rises." EXIT END
			IF ( VERB USE ) MESS "It bites, and you die." END
			IF ( VERB USE AND CARR 1 ) MESS "That is all." EXIT END`, "say"},
		"one EXIT, with a death and without": {`IF ( VERB USE AND NOT CARR 1 ) MESS "You starve." END
			IF ( VERB USE ) MESS "The boat leaves." EXIT END`, "get cake/use"},
		"a death that mocks": {`IF ( VERB SAY ) MESS "You walk home." EXIT END
			IF ( VERB USE AND CARR 1 ) MESS "Congratulations! You have managed to kill yourself." EXIT END`, "say"},
		"a death that mocks twice": {`IF ( VERB SAY ) MESS "You have escaped." EXIT END
			IF ( VERB USE AND CARR 1 ) MESS "Bravo, you have just died. Well done!" EXIT END`, "say"},
		"praise for the killer": {`IF ( VERB SAY ) MESS "The king thanks you." EXIT END
			IF ( VERB USE AND CARR 1 ) MESS "The troll laughs in triumph as he crushes you." EXIT END`, "say"},
		"a share of the game completed": {`IF ( VERB SAY ) MESS "The king thanks you." EXIT END
			IF ( VERB USE AND CARR 1 ) MESS "You are dead. You have completed " PRIN CTR 0 MESS "% of it." EXIT END`, "say"},
		"a hero's death that wins the game": {`IF ( VERB SAY ) MESS "The sun sets." EXIT END
			IF ( VERB USE ) MESS "Well done! You die a hero, but you have won the game." EXIT END`, "use"},
		"one EXIT for two rooms": {`IF ( VERB PUSH ) GOTO 2 WAIT END
			IF ( VERB SAY ) GOTO 3 WAIT END
			room 2 "A pit. You die."
			room 3 "You go home."
			high
			IF ( AT 2 OR AT 3 ) EXIT END`, "say"},
		"a death that is only supposed": {`IF ( VERB SAY ) MESS "You sail off before you die." EXIT END`, "say"},
		"a SAVE that ends a part": {`IF ( VERB PUSH ) MESS "Splash." EXIT END
			IF ( VERB SAY ) SAVE OKAY END
			IF ( VERB USE AND CARR 1 ) MESS "Now save your game and load it into part 2." SAVE OKAY END`, "get cake/use cake/p2"},
		"a SAVE with no words": {`IF ( VERB PUSH ) MESS "You die." EXIT END
			IF ( VERB SAY ) SAVE OKAY END
			IF ( VERB USE AND CARR 1 ) SAVE EXIT END`, "get cake/use cake/p2"},
		"words that ask for a SAVE": {`IF ( VERB PUSH ) MESS "Splash." EXIT END
			IF ( VERB USE AND CARR 1 ) MESS "Please save your position for the next part." WAIT END`, "get cake/use cake"},
	} {
		t.Run(name, func(t *testing.T) {
			s, r := win(t, compile(t, cell+g.text), Options{Seed: 1})
			require.True(t, r.Solved, s.ReportEndings(s.Endings(t.Context()), true))
			assert.Equal(t, g.want, strings.Join(r.Lines, "/"))
		})
	}
}

func TestAGameOfDeathsHasNoWin(t *testing.T) {
	_, err := Win(study(t.Context(), compile(t, cell+`IF ( VERB PUSH ) MESS "You are dead." EXIT END`)).Endings(t.Context()))
	require.ErrorIs(t, err, ErrOnlyDeaths)
}

func TestCannotBeWonNeedsEveryPossibleWinRuledOut(t *testing.T) {
	const lostWin = cell + `IF ( VERB USE AND SET? 5 ) MESS "Well done." EXIT END
		`
	for name, g := range map[string]struct{ text, verdict, report string }{
		"an unclear ending can be reached": {`IF ( VERB SAY ) MESS "The sun rises." EXIT END`,
			"the ending at low 2 cannot be reached", "A player can get to the ending at low 3"},
		"it cannot": {`IF ( VERB SAY AND SET? 6 ) MESS "The sun rises." EXIT END`, "the game cannot be won", "marker 5"},
		"a text only looks like a win": {`IF ( VERB SAY ) MESS "You won't get far." END
			IF ( VERB PUSH ) MESS "You have won a goldfish." END`, "the game cannot be won", "marker 5"},
		"praise comes with doom": {`IF ( VERB SAY ) MESS "You are safe, but will soon be dead." EXIT END`,
			"the ending at low 2 cannot be reached", "A player can get to the ending at low 3"},
		"it is an enemy who is dead": {`IF ( VERB SAY ) MESS "The evil wizard is dead. Peace returns." EXIT END`,
			"the ending at low 2 cannot be reached", "A player can get to the ending at low 3"},
		"praise may not be mockery": {`IF ( VERB SAY ) MESS "Well done. In old age you die." EXIT END`,
			"the ending at low 2 cannot be reached", "A player can get to the ending at low 3"},
		"a clock brings a rescue": {"high\n" + `IF ( TURN = 9 AND CARR 1 ) MESS "A helicopter lifts you away." EXIT END`,
			"the ending at low 2 cannot be reached", "A player can get to the ending at high 1"},
		"a clock runs out":     {"high\n" + `IF ( TURN = 9 AND RES? 5 ) MESS "Night falls." EXIT END`, "the game cannot be won", "marker 5"},
		"the other is a death": {`IF ( VERB SAY ) MESS "You drown." EXIT END`, "the game cannot be won", "marker 5"},
		"the win always comes with a death": {`high
			IF ( VERB SAY ) SET 5 END
			local 1
			IF ( SET? 5 ) MESS "You drown." END`, "cannot be reached without a death", "The search saw"},
	} {
		t.Run(name, func(t *testing.T) {
			s, r := win(t, compile(t, lostWin+g.text), Options{Seed: 1})
			assert.Contains(t, s.Verdict(r), g.verdict)
			assert.Contains(t, s.ReportFailure(r), g.report)
		})
	}
}

func TestASecondNounNeedsNoFirst(t *testing.T) {
	s := study(t.Context(), compile(t, "noun 2 TROLL"+cell+`
		IF ( VERB PUSH AND CARR NO2 ) MESS "Well done." EXIT END`))
	goal := s.Endings(t.Context())[0].Goal
	r, err := s.Solve(t.Context(), goal, Options{jobs: 1}) // with no exhaustive search
	require.NoError(t, err)
	assert.Equal(t, []string{"get cake", "push troll cake"}, r.Lines)

	start := s.newGame()
	e := s.newProblem(&goal, &start, s.model.From(false, &start)).newExhaustion(true, baseWork, 1<<20)
	e.open(1)
	e.drain(t.Context())
	require.NotNil(t, e.winner)
	assert.Len(t, e.winner.trail.since(nil), 2)
}

func TestAFailureLeadsWithItsCauseAndFitsAScreen(t *testing.T) {
	text := cell + `IF ( VERB USE AND SET? 10 ) MESS "Well done." EXIT END` + "\n"
	for n := '0'; n < '9'; n++ {
		text += strings.Repeat("IF ( VERB SAY AND SET? 1"+string(n+1)+" ) SET 1"+string(n)+" END\n", 4)
	}
	s, r := win(t, compile(t, text), Options{})
	report := s.ReportFailure(r)
	assert.True(t, strings.HasPrefix(report, "The cause: nothing gives marker 19 set.\n"), report)
	assert.LessOrEqual(t, strings.Count(report, "\n"), 16, report)
}

func TestWalkthroughsReadAsAPersonWouldWriteThem(t *testing.T) {
	const beach = `room 1 "Sand lies all around, under an old bell."
		noun 30 SAND
		noun 31 BELL
		object 1 "a spade" room carried nouns SPADE
		`
	for want, text := range map[string]string{
		"ring bell":      `verb RING PULL` + "\nlow\n" + `IF ( VERB RING ) MESS "The bell rings. Well done." EXIT END`,
		"dig sand":       `verb DIG` + "\nlow\n" + `IF ( VERB DIG AND CARR 1 ) MESS "Well done." EXIT END`,
		"wave spade":     `verb WAVE` + "\nlow\n" + `IF ( VERB WAVE AND CARR 1 ) MESS "Well done." EXIT END`,
		"get under bell": `adverb UNDER` + "\nlow\n" + `IF ( VERB GET AND ADVE UNDER AND NOUN BELL ) MESS "Well done." EXIT END`,
	} {
		g := compile(t, beach+text)
		for _, g := range []*game.Game{g, newGame(g.DB)} { // as source text, and built
			_, r := win(t, g, Options{})
			assert.Equal(t, []string{want}, r.Lines)
		}
	}
	_, r := win(t, compile(t, beach+`verb TOLL PULL
		low
		IF ( VERB TOLL AND NOUN BELL ) MESS "Well done." EXIT END`), Options{})
	assert.Equal(t, []string{"toll bell"}, r.Lines)
}

func TestWaitingCanBeADeadEnd(t *testing.T) {
	const door = hall + `local 3
		IF ( VERB PUSH AND RES? 5 AND ( TURN < 60 ) ) SET 9 WAIT END
		high
		`
	for name, g := range map[string]struct {
		text  string
		turns int // it takes three more to win
	}{
		"a door shuts":       {`IF ( TURN = 40 ) SET 5 END`, 38},
		"a counter runs out": {"INCR 1 END\nIF ( 41 EQU? 1 ) SET 5 END", 38},
		"a deadline passes":  {``, 57},
		"a bomb goes off":    {`IF ( TURN = 40 ) MESS "You die." EXIT END`, 38},
	} {
		t.Run(name, func(t *testing.T) {
			scripts := deadEndsOf(t, door+g.text, Goal{})
			require.NotEmpty(t, scripts)
			assert.Equal(t, strings.Repeat("/wait", g.turns)[1:], scripts[0])
		})
	}
	assert.Empty(t, deadEndsOf(t, hall+`local 3
		INCR 1 END
		IF ( VERB PUSH AND ( CTR 1 > 3 ) ) SET 9 WAIT END`, Goal{}))
}
