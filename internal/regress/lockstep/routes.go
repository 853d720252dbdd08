package lockstep

import (
	"cmp"
	"context"

	"github.com/zxgac/zxgac/internal/analysis/solve"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/source"
)

// minSteeredTurns is the fewest for which it is worth asking the solver for routes.
const minSteeredTurns = 500

// LeastTurns is the fewest that TurnsFor returns.
const LeastTurns = 1000

// routesShare is how many of each hundred turns may go to routes.
const routesShare = 90

// TurnsFor returns how many turns a verification needs in order to follow some routes to their ends.
func TurnsFor(routes [][]string) int {
	lines := 0
	for _, route := range routes {
		lines += max(len(route), 1)
	}
	return max(LeastTurns, (lines/routesShare+1)*100)
}

// FindTour returns the solver's routes for a verification, or none if that is too short to follow them.
// If its Turns are 0, they are yet to be chosen by TurnsFor.
func FindTour(ctx context.Context, g *regress.Game, v Verification, progress func(solve.Progress)) (solve.Tour, error) {
	if v.Turns = cmp.Or(v.Turns, solve.ThoroughTurns); v.Turns < minSteeredTurns {
		return solve.Tour{}, nil
	}
	var positions []solve.Position
	for _, p := range g.Positions {
		positions = append(positions, solve.Position{Name: p.Name, State: p.State})
	}
	options := solve.Options{Seed: v.Seed, Progress: progress}
	return solve.New(ctx, g.Game, source.Locate).Tour(ctx, positions, v.Turns, options)
}
