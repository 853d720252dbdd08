package solve

import (
	"context"

	"github.com/zxgac/zxgac/gac"
)

// Routes returns scripts, in Spectrum codes, that between them fire the conditions that exploring can reach. Each is
// for a new game with the seed of the options. If the game asks for a saved position, they load one of those given.
// Unless it is thorough, it does not search for the conditions that lie far off the way to the win.
func (s *Solver) Routes(ctx context.Context, positions []Position, thorough bool, options Options) ([][]string, error) {
	solvers := []*Solver{s}
	if s.wantsPosition() {
		solvers = append(solvers, s.fromWinnable(ctx, positions)...)
	}
	var routes [][]string
	for _, s := range solvers {
		goal, _ := Win(s.Endings(ctx))
		plan := explorePlan{winRounds: 1, hunts: huntWork[:1]}
		if thorough {
			plan.hunts = huntWork[:2]
		}
		x, err := s.explore(ctx, goal, plan, options)
		if err != nil {
			return nil, err
		}
		for _, test := range x.Tests {
			routes = append(routes, test.Lines)
		}
	}
	return routes, nil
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
