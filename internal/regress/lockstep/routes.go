package lockstep

import (
	"context"

	"github.com/zxgac/zxgac/internal/analysis/solve"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/source"
)

// minSteeredTurns is the fewest for which it is worth asking the solver for routes.
const minSteeredTurns = 500

// FindTour returns the solver's routes for a verification, or none if that is too short to follow them.
func FindTour(ctx context.Context, g *regress.Game, v Verification, progress func(solve.Progress)) (solve.Tour, error) {
	if v.Turns < minSteeredTurns {
		return solve.Tour{}, nil
	}
	var positions []solve.Position
	for _, p := range g.Positions {
		positions = append(positions, solve.Position{Name: p.Name, State: p.State})
	}
	options := solve.Options{Seed: v.Seed, Progress: progress}
	return solve.New(ctx, g.Game, source.Locate).Tour(ctx, positions, v.Turns, options)
}
