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
