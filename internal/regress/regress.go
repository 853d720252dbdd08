// Package regress holds what the two ways of checking a game share: a game with both of its engines, and the
// comparison of states. Package gametest runs test files and replays traces. Package lockstep plays the Z80 engine
// against the Go interpreter. docs/testing.md is the manual of both.
package regress

import (
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/position"
)

// Game is a game with functions that make its engines. Several goroutines may ask for engines at once.
type Game struct {
	*game.Game
	NewZ80 func() (trace.Engine, error)
	NewGo  func() *interp.Engine

	// OwnEngine says that its file holds the machine code that plays it.
	OwnEngine bool
	// Positions are the saved games that came with it.
	Positions []position.Position
}

// GameOf returns the game whose engines a factory makes.
func GameOf(f *engines.Factory) *Game {
	return &Game{
		Game:      f.Game.Game,
		NewZ80:    func() (trace.Engine, error) { return f.New(engines.Z80) },
		NewGo:     f.NewGo,
		Positions: f.Game.Positions,
		OwnEngine: f.Game.OwnEngine(),
	}
}
