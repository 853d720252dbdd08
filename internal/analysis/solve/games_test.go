package solve

import (
	"context"
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
)

// common is what every test game has, after its own conditions.
var common = func() string {
	text := `
verb 1 NORTH N
verb 2 SOUTH S
verb 3 EAST E
verb 4 WEST W
verb 5 UP
verb 6 DOWN
verb 7 GET TAKE
verb 8 DROP
verb 9 WAIT
noun 255 IT
low
IF ( VERB GET ) GET NO1 OKAY END
IF ( VERB DROP ) DROP NO1 OKAY END
IF ( VERB WAIT ) OKAY END
`
	for n := 240; n <= 255; n++ {
		text += fmt.Sprintf("message %d \"m%[1]d \"\n", n)
	}
	return text
}()

func compile(tb testing.TB, text string) *game.Game {
	tb.Helper()
	g, err := source.Compile(disk.FS, "test.adv", text+"\n"+common)
	require.NoError(tb, err)
	return g
}

// patience is far more than any test needs. It only keeps a broken search from hanging the suite.
const patience = 3 * time.Minute

// win solves for the best ending, and replays any solution.
func win(tb testing.TB, g *game.Game, options Options) (*Solver, *Result) {
	tb.Helper()
	ctx, cancel := context.WithTimeout(tb.Context(), patience)
	defer cancel()
	s := study(ctx, g)
	r, err := s.Solve(ctx, s.Endings(ctx)[0].Goal, options)
	require.NoError(tb, err)
	if r.Solved {
		_, err = s.Replay(ctx, interp.NewEngine(s.compiled, trace.Buffers{}), r)
		require.NoError(tb, err)
	}
	return s, r
}

func newGame(db *gac.Database) *game.Game { return &game.Game{DB: db} }

func study(ctx context.Context, g *game.Game) *Solver { return New(ctx, g, source.Locate) }
