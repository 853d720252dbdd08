package solve

import (
	"fmt"
	"os"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// lastTurn replays a solution, and returns the record of its last line.
func lastTurn(t *testing.T, s *Solver, r *Result) trace.Record {
	t.Helper()
	require.True(t, r.Solved)
	played, err := s.Replay(t.Context(), interp.NewEngine(s.compiled, trace.Buffers{}), r)
	require.NoError(t, err)
	return played.Records[len(played.Records)-1]
}

func TestDiscsAreWon(t *testing.T) {
	for name, win := range map[string]struct {
		message  uint8
		room     uint16
		commands int // of the shortest route known before
		slow     bool
	}{
		"beastie": {message: 65, commands: 28}, "bungle": {message: 20, commands: 19}, "cloak": {message: 4, commands: 5},
		"crystal": {message: 11, commands: 71}, "jail": {message: 28, commands: 25}, "jailbreak": {message: 62, commands: 48},
		"party": {message: 167, commands: 30}, "ransom": {message: 9, commands: 20}, "time-balls": {message: 19, commands: 27},
		"tythy": {message: 200, commands: 2}, "underground": {message: 4, commands: 3}, "devil": {message: 35, commands: 78},
		"gobal":  {message: 102, commands: 79, slow: true},
		"qegs-1": {message: 42, commands: 98, slow: true},
		"alien":  {message: 120, commands: 120, slow: true}, // no route was known
		"winter": {room: 74, commands: 231, slow: true},
	} {
		t.Run(name, func(t *testing.T) {
			if win.slow && os.Getenv("ZXGAC_LONG") == "" {
				t.Skip("set ZXGAC_LONG=1 to solve the large discs")
			}
			s := study(t.Context(), open(t, corpus.Path(t, "bbc/"+name+".ssd")))
			r, err := s.Solve(t.Context(), s.Endings(t.Context())[0].Goal, Options{Seed: 1})
			require.NoError(t, err)
			last := lastTurn(t, s, r)
			assert.True(t, slices.Contains(last.Messages, win.message) || slices.Contains(last.Rooms, win.room), last.Text)
			assert.LessOrEqual(t, len(r.Lines), win.commands)
		})
	}
}

func TestPlaneCrashIsWonInTurn(t *testing.T) {
	var solvers []*Solver
	for part := 1; part <= 3; part++ {
		g, err := host.OpenGame(t.Context(), corpus.Path(t, "bbc/plane-crash.ssd"), host.Options{Options: gamefile.Options{Part: part}})
		require.NoError(t, err)
		solvers = append(solvers, study(t.Context(), g.Game))
	}
	parts, err := WinInTurn(t.Context(), solvers, func(i int) string { return fmt.Sprint("p", i) }, Options{Seed: 1})
	require.NoError(t, err)
	require.Len(t, parts, 3)
	assert.Contains(t, lastTurn(t, parts[2].Solver, parts[2].Result).Messages, uint8(118))

	alone, err := solvers[1].Solve(t.Context(), solvers[1].Endings(t.Context())[0].Goal, Options{Seed: 1})
	require.NoError(t, err)
	assert.True(t, alone.NeedsLoad)
	assert.Nil(t, alone.Proof)
}

func TestAnEarlierPartLeavesWhatALaterOneNeeds(t *testing.T) {
	const first = cell + `IF ( VERB PUSH ) 9 CSET 1 WAIT END
		IF ( VERB SAY ) SET 7 WAIT END
		IF ( VERB USE ) MESS "Now save for part two." SAVE EXIT END`
	for want, test := range map[string]string{
		"get cake/use/p/p/use cake": "CARR 1", "push/use/p/p/use": "( CTR 1 > 3 )", "say/use/p/p/use": "SET? 7",
	} {
		second := cell + `IF ( VERB USE AND ` + test + ` ) MESS "Well done." EXIT END
			local 1
			IF ( VERB GET ) WAIT END
			high
			IF ( TURN = 0 ) LOAD END`
		solvers := []*Solver{study(t.Context(), compile(t, first)), study(t.Context(), compile(t, second))}
		parts, err := WinInTurn(t.Context(), solvers, func(int) string { return "p" }, Options{Seed: 1})
		require.NoError(t, err)
		require.Len(t, parts, 2)
		assert.Equal(t, want, strings.Join(slices.Concat(parts[0].Result.Lines, parts[1].Result.Lines), "/"))
	}
}

func TestWordsThatAMarkerRelaysAreOnTheMenu(t *testing.T) {
	s := study(t.Context(), compile(t, cell+`RESE 8 IF ( VERB PUSH ) SET 8 END
		IF ( SET? 8 AND NOUN CAKE ) 1 TO 0 MESS "Well done." EXIT END`))
	assert.Contains(t, s.everyCommand(1), s.compiled.Parse("push cake")[0])
}

func TestThousandsOfPairsOfNounsAreModelled(t *testing.T) {
	s, r := win(t, compile(t, ring+`verb USE
		low
		IF ( VERB USE AND CARR NO1 AND HERE NO2 ) NO1 TO ( NO2 + 100 ) WAIT END
		high
		IF ( 104 IN 2 ) MESS "Well done." EXIT END`), Options{work: 100_000})
	assert.True(t, s.model.Complete())
	assert.Equal(t, "north/get w2x/north/north/use w2x w4x", strings.Join(r.Lines, "/"))
}
