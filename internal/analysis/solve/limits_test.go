package solve

import (
	"context"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/source"
)

// swapSource is a ring of rooms in which any two objects can be swapped, so that its model grows with the rooms times
// the square of the objects. It is won by carrying object 2 in some room.
func swapSource(rooms, objects, winningRoom int) string {
	var text strings.Builder
	for n := 1; n <= rooms; n++ {
		fmt.Fprintf(&text, "room %d \"a\"\n exit NORTH %d\n", n, n%rooms+1)
	}
	for n := 1; n <= objects; n++ {
		fmt.Fprintf(&text, "object %d \"o\" room %d nouns W%[1]dX\n", n, (n-1)%rooms+1)
	}
	return text.String() + fmt.Sprintf(`verb 22 SWAP
message 1 "Well done."
low
IF ( VERB 22 ) NO1 SWAP NO2 END
high
IF ( CARR 2 AND AT %d ) MESS 1 EXIT END`, winningRoom)
}

const leastMemory = 64 << 20

func TestAModelTooLargeForTheMemoryIsDroppedAndTheSearchGoesOn(t *testing.T) {
	s := NewWithin(t.Context(), compile(t, swapSource(100, 40, 2)), source.Locate, leastMemory)
	require.False(t, s.model.Complete())
	assert.Contains(t, s.ReportModel(), "does not fit in 64 MB")
	assert.Less(t, s.model.Bytes(), 1<<20)
	assert.Same(t, s.menus[1], s.menus[100])

	ctx, cancel := context.WithTimeout(t.Context(), patience)
	defer cancel()
	r, err := s.Solve(ctx, s.Endings(ctx)[0].Goal, Options{Seed: 1})
	require.NoError(t, err)
	assert.Equal(t, []string{"north", "get w2x"}, r.Lines)
}

func TestAModelThatFitsIsKept(t *testing.T) {
	s := NewWithin(t.Context(), compile(t, swapSource(10, 10, 3)), source.Locate, leastMemory)
	assert.True(t, s.model.Complete())
	assert.Empty(t, s.ReportModel())
}

func TestOneExpansionStopsAtTheMemoryLimit(t *testing.T) {
	const spare = 200_000
	s := NewWithin(t.Context(), compile(t, swapSource(100, 100, 3)), source.Locate, leastMemory)
	var start gac.State
	s.newStepper(nil).start(&start, 1)
	search := s.newProblem(&Goal{Score: 1}, &start, s.model.From(false, &start)).newSearch(styles[0], 0)
	assert.False(t, search.run(t.Context(), baseWork, search.memory+search.novelty.bytes()+spare))
	assert.Equal(t, 1, search.expansions)
	assert.InEpsilon(t, spare, search.workingBytes(), 0.01)
}

// Wherever the deadline falls, what comes back is true: a solution wins, and nothing possible is called impossible.
func TestADeadlineAtAnyMomentGivesNoWrongAnswer(t *testing.T) {
	g := compile(t, swapSource(8, 6, 3))
	for allowed := time.Microsecond; allowed < 100*time.Millisecond; allowed += allowed / 2 {
		ctx, cancel := context.WithTimeout(t.Context(), allowed)
		s := study(ctx, g)
		engine := interp.NewEngine(s.compiled, trace.Buffers{})
		goal := s.Endings(ctx)[0].Goal
		r, err := s.Solve(ctx, goal, Options{Seed: 1})
		require.NoError(t, err)
		assert.Nil(t, r.Proof)
		assert.True(t, r.Solved || r.TimedOut)
		if r.Solved {
			_, err = s.Replay(t.Context(), engine, r)
			require.NoError(t, err)
		}
		x, err := s.Explore(ctx, goal, Options{Seed: 1})
		require.NoError(t, err)
		_, err = s.ReplayAll(t.Context(), engine, x)
		require.NoError(t, err)
		assert.NotEmpty(t, s.ReportExploration(x, false))
		cancel()
	}
}

func TestAReplayEndsAtItsDeadline(t *testing.T) {
	s, r := win(t, compile(t, swapSource(3, 2, 3)), Options{Seed: 1})
	ctx, cancel := context.WithTimeout(t.Context(), 0)
	defer cancel()
	_, err := s.Replay(ctx, interp.NewEngine(s.compiled, trace.Buffers{}), r)
	assert.ErrorIs(t, err, context.DeadlineExceeded)
}
