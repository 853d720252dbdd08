package session

import (
	"context"
	"errors"
	"time"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

// MaxHintTime is how long the search for a hint may take.
const MaxHintTime = 30 * time.Second

// Search finds a hint for a position. At its context's deadline it gives the best that it has.
type Search func(ctx context.Context, state gac.State) (string, error)

// Hinter returns the search for one game, which it may keep. The search may keep a plan from one hint to the next.
type Hinter func(g *game.Game) Search

// Hints keeps one search for as long as the game stays the same. With no Hinter there are no hints.
type Hints struct {
	Hinter Hinter

	game   *game.Game
	search Search
}

// For returns the search for a game, limited to MaxHintTime. Searches may run on any goroutine, one at a time.
func (h *Hints) For(g *game.Game) (Search, error) {
	if h.Hinter == nil {
		return nil, errors.New("there are no hints here")
	}
	if h.game != g {
		h.game = g
		h.search = h.Hinter(g.Clone())
	}
	search := h.search
	return func(ctx context.Context, state gac.State) (string, error) {
		ctx, cancel := context.WithTimeout(ctx, MaxHintTime)
		defer cancel()
		return search(ctx, state)
	}, nil
}

// Hint returns a search from the present position, which may run on any goroutine, one at a time. What the search
// returns must be called back on the session's goroutine. That puts the hint in the story and gives its text,
// or "" if the search was given up.
func (l *Live) Hint() (search func(context.Context) (show func() string), err error) {
	if err := l.needPrompt("a hint can be given"); err != nil {
		return nil, err
	}
	find, err := l.hints.For(l.Game())
	if err != nil {
		return nil, err
	}
	state := l.Engine().State()
	turn := l.story
	return func(ctx context.Context) func() string {
		hint, err := find(ctx, state)
		return func() string {
			if err != nil {
				return ""
			}
			turn.hint = hint
			return hint
		}
	}, nil
}
