package solve

import (
	"context"
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// Tour is some scripts, in Spectrum codes, that between them fire the conditions that exploring can reach.
type Tour struct {
	// Routes are each for a new game with the same seed.
	Routes [][]string
	// Impossible is how many conditions were proved never to fire.
	Impossible int
}

// ThoroughTurns is the fewest for which a tour searches for the conditions that lie off the way to the win.
const ThoroughTurns = 5000

// Tour explores a game for the sake of its routes. If the game asks for a saved position, they load those given.
// It makes no more routes than it takes to fill some turns, and works harder if those are many.
func (s *Solver) Tour(ctx context.Context, positions []Position, turns int, options Options) (tour Tour, err error) {
	solvers := []*Solver{s}
	if s.wantsPosition() {
		solvers = append(solvers, s.fromWinnable(ctx, positions)...)
	}
	// A turn costs more where the high table is long, and a tour is not worth minutes.
	const usualHigh, leastPlayed = 40, 4_000_000
	cost := 1 + slices.IndexFunc(s.conditions, func(c gac.Condition) bool { return c.ID.Table != gac.TableHigh })/usualHigh
	options.work = baseWork / (cost * cost * cost)
	plan := explorePlan{winRounds: 1, maxLines: turns, maxPlayed: leastPlayed / cost}
	if turns >= ThoroughTurns {
		plan.spreads, plan.hunts, plan.maxPlayed = true, huntWork[:2], 8*plan.maxPlayed/cost
		if cost > 1 { // one round, with the work that the first has in other games
			plan.hunts = []int{huntWork[0] * baseWork / options.work}
		}
	}
	for _, s := range solvers {
		goal, _ := Win(s.Endings(ctx))
		x, err := s.explore(ctx, goal, plan, options)
		if err != nil {
			return Tour{}, err
		}
		for _, test := range x.Tests {
			tour.Routes = append(tour.Routes, test.Lines)
		}
		if len(solvers) == 1 {
			tour.Impossible = len(slices.DeleteFunc(x.unreachable, func(proved bool) bool { return !proved }))
		}
	}
	return tour, nil
}

// fromWinnable returns a Solver for each of some positions from which the model allows a win.
func (s *Solver) fromWinnable(ctx context.Context, positions []Position) (solvers []*Solver) {
	for _, p := range positions {
		from, err := s.From(p)
		if err != nil {
			break
		}
		var start gac.State
		goal, err := Win(from.Endings(ctx))
		if err == nil && from.newStepper(nil).start(&start, 1) == alive && s.model.From(false, &start).Allows(goal.target(s.model)) {
			solvers = append(solvers, from)
		}
	}
	return solvers
}
