package gamepanel

import (
	"context"
	"errors"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/solve"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
)

// hints keeps a plan from one hint to the next, for as long as the tables stay the same.
type hints struct {
	game   *game.Game
	hinter *solve.Hinter
}

// Hint returns a search from the present position. It may run on any goroutine, one at a time. What it returns
// puts the hint in the story, back on the guide's goroutine, and gives its text, or "" if the search was given up.
func (g *Panel) Hint() (search func(context.Context) (show func() string), err error) {
	if g.finishTurn(); !g.playing() || g.observer.Waiting() != trace.EndPrompt {
		return nil, errors.New("a hint can be given only when a game is waiting for a command")
	}
	g.readTables()
	g.rememberPrompt()
	if g.hints.game != g.game {
		g.hints = hints{g.game, solve.NewHinter(g.game.Clone(), source.Locate)}
	}
	hinter, state, turn := g.hints.hinter, g.observer.State(), g.story
	return func(ctx context.Context) func() string {
		hint, err := hinter.Hint(ctx, state)
		return func() string {
			if err != nil {
				return ""
			}
			turn.hint = hint.String()
			return turn.hint
		}
	}, nil
}
