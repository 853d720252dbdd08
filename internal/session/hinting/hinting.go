// Package hinting gives a session its hints, through the solver.
package hinting

import (
	"context"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/source"
)

// Solver is a session.Hinter.
func Solver(g *game.Game) session.Search {
	hinter := solve.NewHinter(g, source.Locate)
	return func(ctx context.Context, state gac.State) (string, error) {
		hint, err := hinter.Hint(ctx, state)
		if err != nil {
			return "", err
		}
		return hint.String(), nil
	}
}
