package solve

import (
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
)

// guided studies a game, and returns the problem of winning it with its first estimate.
func guided(t *testing.T, text string) (*problem, relax.Estimate) {
	t.Helper()
	s := study(t.Context(), compile(t, text))
	start := s.newGame()
	p := s.newProblem(&s.Endings(t.Context())[0].Goal, &start, s.model.From(false, &start))
	left, possible := p.scope.NewEstimator(nil).Estimate(&start)
	require.True(t, possible)
	return p, left
}

// searched returns the solution that one search finds, with no help from the exhaustive one.
func searched(t *testing.T, p *problem) string {
	t.Helper()
	r, err := p.Solve(t.Context(), *p.goal, Options{jobs: 1})
	require.NoError(t, err)
	require.True(t, r.Solved)
	return strings.Join(r.Lines, "/")
}

// ring is sixty rooms with a stone in each, so that there are thousands of pairs of nouns.
var ring = func() (text string) {
	for n := 1; n <= 60; n++ {
		text += fmt.Sprintf("room %d \"a\"\n exit NORTH %d\nobject %[1]d \"o\" room %[1]d nouns W%[1]dX\n", n, n%60+1)
	}
	return text
}()

func TestRefusalsGiveACommandItsNouns(t *testing.T) {
	p, left := guided(t, "noun 2 DOOR"+cell+`
		RESE 8 IF ( VERB PUSH OR VERB SAY ) SET 8 END
		IF ( NOT ( NO1 = 2 ) AND SET? 8 ) WAIT END
		IF ( NOT CARR NO2 AND SET? 8 ) WAIT END
		IF ( NOT ( NO2 = 1 ) AND SET? 8 ) WAIT END
		IF ( VERB PUSH ) MESS "Well done." EXIT END`)
	assert.Equal(t, 2, left.Acts)
	assert.NotContains(t, p.lasting, relax.Marker(8))
	assert.Equal(t, "get cake/push door cake", searched(t, p))
}

func TestThingsAreFoundInContainers(t *testing.T) {
	p, left := guided(t, ring+`verb OPEN
		object 70 "a box" room 2
		noun 70 BOX
		object 71 "a gem" room 70
		noun 71 GEM
		low
		IF ( VERB OPEN AND HERE NO1 AND NOUN BOX ) SET NO1 OKAY END
		IF ( NO2 IN NO1 AND SET? NO2 AND HERE NO2 AND VERB GET ) NO1 TO WITH OKAY END
		high
		IF ( CARR 71 ) MESS "Well done." EXIT END`)
	assert.Equal(t, 2, left.Acts)
	assert.Equal(t, "north/open box/get gem box", searched(t, p))
}

func TestAWandererDoesNotRunEveryCounter(t *testing.T) {
	p, left := guided(t, cell+`
		IF ( VERB PUSH AND CARR 1 ) INCR 50 OKAY END
		high
		INCR 90 IF ( 9 EQU? 90 ) 1 CSET 90 END
		INCR CTR 90 END
		IF ( 2 EQU? 50 ) MESS "Well done." EXIT END`)
	assert.Equal(t, [2]int{2, 2}, [2]int{left.Acts, left.Counts})
	assert.Contains(t, p.lasting, relax.Counter(50))
}

// Both shots use the bullet up. Only a clock shows that one of them has hit.
func TestAHitIsNotTakenForAMiss(t *testing.T) {
	p, _ := guided(t, "noun 2 SKY\nnoun 3 TROLL"+cell+`
		IF ( VERB USE AND NOUN SKY AND HERE 1 ) 1 TO 0 WAIT END
		IF ( VERB USE AND NOUN TROLL AND HERE 1 ) 1 TO 0 INCR 50 WAIT END
		IF ( VERB SAY AND ( CTR 50 > 0 ) ) MESS "Well done." EXIT END
		high
		IF ( SET? 9 ) DECR 50 END
		local 1
		IF ( VERB PUSH ) SET 9 END`)
	require.Contains(t, p.clocks, relax.Counter(50))
	s := p.newSearch(styles[0], 0)
	s.expansion.run(&p.start, nil)
	var shots []string
	for _, next := range s.successors {
		shots = append(shots, p.lines(next.trail.since(nil), 1)...)
	}
	assert.Contains(t, shots, "use troll")
}

// The model would use the cake on both trolls, so the first kill makes its estimate worse.
func TestAKillIsFollowedUpThoughMoreSeemsLeft(t *testing.T) {
	p, _ := guided(t, cell+`
		IF ( VERB USE AND HERE 1 ) 1 TO 0 INCR 50 WAIT END
		IF ( VERB PUSH AND SET? 7 ) INCR 50 WAIT END
		IF ( VERB PUSH AND SET? 6 ) SET 7 WAIT END
		IF ( VERB SAY ) SET 6 WAIT END
		high
		IF ( 2 EQU? 50 ) MESS "Well done." EXIT END`)
	s := p.newSearch(styles[0], 0)
	s.expand(s.best)
	next := s.pick(byCounting)
	assert.Equal(t, []string{"use"}, p.lines(next.trail.since(nil), 1))
	assert.Greater(t, next.left, s.best.left)
}

// The model sees a likely way, by a key that is too heavy. The real one needs a pair of nouns.
func TestAnUnlikelyWayIsFoundWhenTheLikelyOneFails(t *testing.T) {
	p, _ := guided(t, strings.Replace(ring, "nouns W3X", "weight 255 nouns W3X", 1)+`verb USE
		low
		IF ( VERB GET AND NOT ( NO1 = 2 ) AND NOT ( NO1 = 3 ) OR VERB DROP ) WAIT END
		IF ( VERB USE AND CARR NO1 AND HERE NO2 ) SET ( NO2 + 160 ) WAIT END
		high
		IF ( SET? 165 OR CARR 3 ) MESS "Well done." EXIT END`)
	require.True(t, p.guesses)
	assert.Equal(t, "north/get w2x/north/north/north/use w2x w5x", searched(t, p))
}

// A refused GET of the cup keeps the message from being printed, though the model sees no link between the two.
func TestASolutionHoldsWhereTheModelMissesWhatMatters(t *testing.T) {
	s := study(t.Context(), compile(t, `adverb 1 SLOWLY
		object 1 "a pin" room 2
		object 2 "a cup" room 2
		room 1 "One."
		  exit NORTH 2
		room 2 "Two."
		message 2 "Hello."
		high
		IF ( ADVE 0 ) GET 2 END
		IF ( SET? 5 ) GET 1 MESS 2 END
		low
		IF ( VERB UP AND AT 2 ) SET 5 END`))
	start := s.newGame()
	p := s.newProblem(&Goal{Message: 2}, &start, s.model.From(false, &start))
	require.NotContains(t, p.scope.Relevant, relax.Object(2))
	commands, _ := p.shortest(t.Context(), 10, sweepWork, 1<<20)
	assert.True(t, commands == nil || p.newStepper(p.goal).replay(start, commands) > 0, "%v", commands)
}
