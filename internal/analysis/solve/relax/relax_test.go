package relax_test

import (
	"context"
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/source"
)

// house has three rooms in a row, and a fourth that no exit leads to. The key is in the third, and the gem nowhere.
const house = `
verb 1 NORTH
verb 2 SOUTH
verb 3 GET
verb 4 DROP
verb 5 PULL
verb 6 PUSH
noun 1 KEY
noun 2 GEM
room 1 "Hall."
  exit NORTH 2
room 2 "Stairs."
  exit NORTH 3
  exit SOUTH 1
room 3 "Attic."
  exit SOUTH 2
room 4 "Vault."
  exit SOUTH 1
object 1 "a key" room 3
object 2 "a gem" room 0
message 1 "One."
message 2 "Two."
start 1
`

const (
	rooms = 4
	verbs = 6
	nouns = 2
)

// compile adds conditions to the house.
func compile(t *testing.T, conditions string) *interp.Game {
	t.Helper()
	text := house + conditions + "\n"
	for n := 240; n <= 255; n++ {
		text += fmt.Sprintf("message %d \"m%[1]d \"\n", n)
	}
	g, err := source.Compile(fstest.MapFS{}, "house.adv", text)
	require.NoError(t, err, conditions)
	return interp.CompileGame(g)
}

// fromStart returns what the model reaches from a new game.
func fromStart(t *testing.T, conditions string) (*relax.Reach, *gac.State) {
	t.Helper()
	g := compile(t, conditions)
	start := new(gac.State)
	require.Equal(t, trace.EndPrompt, g.NewRunner().Start(start, 1))
	model := relax.New(t.Context(), g, 0, plenty)
	require.True(t, model.Complete())
	return model.From(false, start), start
}

func TestWhetherAMessageCanBePrinted(t *testing.T) {
	const getKey = "IF ( VERB GET AND NOUN KEY ) GET 1 OKAY END\n"
	for _, c := range []struct {
		name, conditions string
		possible         bool
	}{
		{"nothing prints it", "", false},
		{"a command prints it", "low\nIF ( VERB PULL ) MESS 1 END", true},
		{"in a room that exits lead to", "low\nIF ( AT 3 ) MESS 1 END", true},
		{"in a room that nothing leads to", "low\nIF ( AT 4 ) MESS 1 END", false},
		{"in a room that GOTO leads to", "low\nIF ( VERB PUSH ) GOTO 4 WAIT END\nIF ( AT 4 ) MESS 1 END", true},
		{"a marker that nothing sets", "low\nIF ( SET? 9 ) MESS 1 END", false},
		{"a marker that a command sets", "low\nIF ( SET? 9 ) MESS 1 END\nIF ( VERB PULL ) SET 9 END", true},
		{"markers that wait for each other", "low\nIF ( SET? 8 ) SET 9 END\nIF ( SET? 9 ) SET 8 MESS 1 END", false},
		{"an object that can be picked up", "low\n" + getKey + "IF ( CARR 1 ) MESS 1 END", true},
		{"an object that no command picks up", "low\nIF ( CARR 1 ) MESS 1 END", false},
		{"an object that is nowhere", "low\nIF ( VERB GET ) GET NO1 OKAY END\nIF ( CARR 2 ) MESS 1 END", false},
		{"a counter that counts up", "low\nIF ( VERB PULL ) INCR 5 END\nIF ( 7 EQU? 5 ) MESS 1 END", true},
		{"a counter that skips the value", "low\nIF ( VERB PULL ) 8 CSET 5 END\nIF ( 7 EQU? 5 ) MESS 1 END", false},
		{"an earlier condition takes the command", "low\nIF ( VERB PULL ) WAIT END\nIF ( VERB PULL ) MESS 1 END", false},
		{"death on the way", "high\nIF ( AT 2 ) EXIT END\nlow\nIF ( AT 3 ) MESS 1 END", false},
		{"a marker that a later command resets", "low\nRESE 8 IF ( VERB PULL ) SET 8 END\nIF ( SET? 8 AND VERB PUSH ) MESS 1 END", false},
		{"a marker that passes a command on", "low\nRESE 8 IF ( VERB PULL ) SET 8 END\nIF ( SET? 8 AND NOUN KEY ) MESS 1 END", true},
		{"a marker that is set in another room", "low\nRESE 8 IF ( AT 3 ) SET 8 GOTO 4 END\nIF ( SET? 8 AND AT 4 ) MESS 1 END", true},
		{"a marker that a computed number sets", "low\nRESE 8 SET ( NO1 + 7 ) END\nIF ( SET? 8 ) MESS 1 END", true},
		{"a marker that a computed number tests", "low\nRESE 8 SET 8 END\nIF ( RES? 8 ) EXIT END\nIF ( SET? ( NO1 + 7 ) ) MESS 1 END", true},
		{"a counter that passes a noun on", "low\n0 CSET 5 IF ( VERB PULL ) NO1 CSET 5 END\nIF ( VERB PUSH AND ( 1 EQU? 5 ) ) MESS 1 END", false},
		{"refusals that leave no noun", "low\nIF ( NOT ( NO1 = 2 ) ) WAIT END\nIF ( NOT HERE NO1 ) WAIT END\nIF ( VERB PULL ) MESS 1 END", false},
		{"a noun that the game lacks", "high\nIF ( NOUN 9 ) MESS 1 END", false},
		{"a noun that an earlier one hides", "noun 9 KEY\nlow\nIF ( NOUN 9 ) MESS 1 END", false},
		{"a noun that is longer than an earlier one", "noun 9 KEYS\nlow\nIF ( NOUN 9 ) MESS 1 END", true},
		{"luck", "low\nIF ( RAND 10 = 3 ) MESS 1 END", true},
	} {
		t.Run(c.name, func(t *testing.T) {
			reach, _ := fromStart(t, c.conditions)
			assert.Equal(t, c.possible, reach.Allows(reach.Message(1)))
		})
	}
}

func TestWhatIsUnlikelyIsStillPossible(t *testing.T) {
	for name, conditions := range map[string]string{
		"a counter picks out one that it never gets to": `high
			INCR 90 IF ( 4 EQU? 90 ) 1 CSET 90 END
			INCR CTR 90 END
			IF ( 1 EQU? 20 ) MESS 1 END`,
		"an object is kept that the game takes away": `high
			IF ( CARR 1 AND RES? 9 ) 1 TO 0 END
			low
			IF ( VERB GET ) GET NO1 OKAY END
			IF ( VERB PULL AND CARR 1 ) MESS 1 END`,
	} {
		t.Run(name, func(t *testing.T) {
			reach, _ := fromStart(t, conditions)
			assert.True(t, reach.Allows(reach.Message(1)))
			assert.False(t, reach.Likely().Allows(reach.Message(1)))
		})
	}
}

func TestValuesOfVariables(t *testing.T) {
	reach, _ := fromStart(t, "low\nIF ( VERB PULL ) 8 CSET 5 SET 9 END\nIF ( AT 4 ) SET 10 END")
	for variable, want := range map[relax.Variable][]uint16{
		relax.Room:       {1, 2, 3},
		relax.Counter(5): {0, 8},
		relax.Marker(9):  {0, 1},
		relax.Marker(10): {0},
		relax.Object(1):  {3},
	} {
		values, sure := reach.Values(variable)
		assert.True(t, sure, "variable %d", variable)
		assert.Equal(t, want, values, "variable %d", variable)
	}
}

func TestEstimateFallsAsThePlayerGetsNearer(t *testing.T) {
	reach, state := fromStart(t, "low\nIF ( VERB PULL AND AT 3 ) MESS 1 END")
	estimator := reach.Scope(reach.Message(1)).NewEstimator(nil)
	for room, moves := range map[uint16]int{1: 2, 2: 1, 3: 0} {
		state.SetRoom(room)
		left, possible := estimator.Estimate(state)
		require.True(t, possible)
		assert.Equal(t, relax.Estimate{Moves: moves, Acts: 1}, left, "from room %d", room)
	}
}

func TestScopeLeavesOutWhatCannotMatter(t *testing.T) {
	reach, _ := fromStart(t, "low\nIF ( VERB PULL ) SET 8 END\nIF ( VERB PUSH ) SET 9 END\nIF ( SET? 9 ) MESS 1 END")
	relevant := reach.Scope(reach.Message(1)).Relevant
	assert.Contains(t, relevant, relax.Marker(9))
	assert.NotContains(t, relevant, relax.Marker(8))
}

// plenty is memory enough for any model here.
const plenty = 1 << 30

func TestAnUnfinishedModelProvesNothing(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	model := relax.New(ctx, compile(t, "low\nIF ( AT 4 ) MESS 1 END"), 0, plenty)
	assert.False(t, model.Complete())
	assert.True(t, model.From(false, new(gac.State)).Allows(model.Message(1)))
}

// randomConditions returns tables for the house, over few enough markers and counters that they affect each other.
func randomConditions(random *rand.Rand) string {
	tests := []string{
		"VERB {verb}", "VERB {verb}", "NOUN {object}", "AT {room}", "SET? {marker}", "RES? {marker}", "CARR {object}",
		"HERE {object}", "NOT AVAI {object}", "{small} EQU? 5", "( CTR 5 > {small} )", "( RAND 3 = {small} )",
	}
	actions := []string{
		"SET {marker}", "RESE {marker}", "INCR 5", "DECR 5", "{small} CSET 5", "GET {object}", "DROP {object}", "GET NO1",
		"{object} TO {room}", "1 SWAP 2", "BRIN {object}", "FIND {object}", "GOTO {room}", "MESS {object}", "WAIT", "EXIT",
	}
	some := func(forms []string, separator string) string {
		parts := make([]string, 1+random.IntN(2))
		for i := range parts {
			parts[i] = strings.NewReplacer(
				"{verb}", fmt.Sprint(1+random.IntN(verbs)),
				"{object}", fmt.Sprint(1+random.IntN(nouns)),
				"{room}", fmt.Sprint(1+random.IntN(rooms)),
				"{marker}", fmt.Sprint(8+random.IntN(3)),
				"{small}", fmt.Sprint(random.IntN(4)),
			).Replace(forms[random.IntN(len(forms))])
		}
		return strings.Join(parts, separator)
	}
	var text strings.Builder
	for i, table := range []string{"high", "low"} {
		fmt.Fprintln(&text, table)
		for range 2 + 6*i {
			fmt.Fprintf(&text, "IF ( %s ) %s END\n", some(tests, " AND "), some(actions, " "))
		}
	}
	return text.String()
}

// A proof is the model's word that something is out of reach, so nothing that play does may be out of its reach.
func TestPlayReachesNothingThatTheModelRulesOut(t *testing.T) {
	const games, turns = 300, 400
	fired, ruledOut := 0, 0
	for seed := range uint64(games) {
		random := rand.New(rand.NewPCG(seed, 0))
		conditions := randomConditions(random)
		g := compile(t, conditions)
		runner := g.NewRunner()
		var start gac.State
		if runner.Start(&start, uint16(seed)) != trace.EndPrompt {
			continue
		}
		reach := relax.New(t.Context(), g, 0, plenty).From(false, &start)
		for serial := range g.Conditions() {
			if !reach.Allows(reach.Fired(serial)) {
				ruledOut++
			}
		}
		state := start
		for range turns {
			command := interp.Command{Verb: uint8(random.IntN(verbs + 1)), Noun1: uint8(random.IntN(nouns + 1))}
			end := runner.Step(&state, command)
			fired += len(runner.Fired())
			require.Empty(t, ruledOutOf(reach, runner, &state, end), "game %d:\n%s", seed, conditions)
			if end != trace.EndPrompt {
				state = start
			}
		}
	}
	assert.Greater(t, fired, games*turns/10, "too little happens for this to be a test")
	assert.Greater(t, ruledOut, games, "the model rules too little out for this to be a test")
}

// ruledOutOf lists what the last turn did that the model calls impossible.
func ruledOutOf(reach *relax.Reach, runner *interp.Runner, state *gac.State, end trace.End) (wrong []string) {
	check := func(target relax.Target, what string, n int) {
		if !reach.Allows(target) {
			wrong = append(wrong, fmt.Sprint(what, " ", n))
		}
	}
	for _, serial := range runner.Fired() {
		check(reach.Fired(serial), "condition", serial)
	}
	for _, n := range runner.Messages() {
		check(reach.Message(n), "message", int(n))
	}
	if end != trace.EndPrompt {
		return wrong
	}
	check(reach.Entered(state.Room()), "room", int(state.Room()))
	for _, v := range []relax.Variable{
		relax.Object(1), relax.Object(2), relax.Marker(8), relax.Marker(9), relax.Marker(10), relax.Counter(5),
	} {
		if values, sure := reach.Values(v); sure && !slices.Contains(values, v.Read(state)) {
			wrong = append(wrong, fmt.Sprintf("variable %d = %d", v, v.Read(state)))
		}
	}
	return wrong
}

// In the dark no description is looked up, so the player can be at the prompt in a room that the game lacks.
func TestAComputedGotoMayLeadToAnyRoomNumber(t *testing.T) {
	reach, _ := fromStart(t, "high\nIF ( VERB PULL ) RESE 1 GOTO NO2 END")
	values, sure := reach.Values(relax.Room)
	assert.True(t, !sure || slices.Contains(values, 0), "%v", values)
}
