package solve

import (
	"context"
	"slices"

	"github.com/zxgac/zxgac/internal/engine/interp"
)

// Work for shortening, in commands played.
const (
	sweepWork     = 40_000
	maxAnnealWork = 400_000
	// Other solutions are looked for only if the first took no more than this.
	maxVarietyWork = 700_000
)

// Each round of shortening anneals the best solution, and one as it was found. They go on while those end up
// differently, but not for more than maxIdleRounds with no gain, nor past maxShortenWork.
const (
	chains         = 2
	maxRounds      = 12
	maxIdleRounds  = 6
	maxShortenWork = 8 * maxAnnealWork
)

// The longest solutions that are worked on. The time for each grows with the square of the length.
const (
	maxAnnealed = 5000
	maxPolished = 1000
)

func annealWork(length int) int { return min(maxAnnealWork, 12*length*length+25_000) }

// annealBytes is the memory for annealing a solution: three schedules, with room to grow.
func annealBytes(commands []interp.Command) int { return len(commands) * 4 * nodeBytes }

func (s *Solver) canAnneal(commands []interp.Command) bool {
	return len(commands) <= maxAnnealed && annealBytes(commands) <= 2*s.jobMemory()
}

// shorten makes the best of the portfolio's solution, and of a few more that it finds for variety.
func (c *portfolio) shorten(ctx context.Context) []interp.Command {
	c.meter.found(len(c.winner))
	if !c.canAnneal(c.winner) {
		return c.winner
	}
	if c.least {
		return c.polish(ctx, c.winner)
	}
	const sweepable = 40
	if len(c.winner) <= sweepable {
		if least, sure := c.shortest(ctx, len(c.winner), sweepWork, 2*c.jobMemory()); sure && least != nil {
			return c.polish(ctx, least)
		} else if sure {
			return c.polish(ctx, c.winner)
		}
	}
	solutions := c.alternatives(ctx)
	best := slices.MinFunc(solutions, shorter)
	rounds := min(maxRounds, maxShortenWork/chains/annealWork(len(best)))
	// The more that has been gained, the more rounds must agree that there is no more.
	const gainPerRound = 5
	for round, idle, agreeing := 0, 0, 0; round < rounds && idle < maxIdleRounds; round++ {
		before := len(best)
		parents := [chains][]interp.Command{best, solutions[round%len(solutions)]}
		agreed := round >= len(solutions)-1
		inOrder(ctx, c.Workers, chains, func(ctx context.Context, i int) *annealer {
			return c.annealWith(ctx, parents[i], solutions, uint64(round*chains+i))
		}, func(a *annealer) bool {
			if len(a.best) < len(best) {
				best = a.best
				c.meter.found(len(best))
			}
			agreed = agreed && len(a.now.commands) == before && len(best) == before
			return true
		})
		if idle++; len(best) < before {
			idle, agreeing = 0, 0
		}
		if agreed {
			agreeing++
		}
		if agreeing > (len(c.winner)-len(best))/gainPerRound {
			break
		}
	}
	return c.polish(ctx, best)
}

func shorter(a, b []interp.Command) int { return len(a) - len(b) }

// alternatives returns the portfolio's solution, and any others that come as cheaply.
func (c *portfolio) alternatives(ctx context.Context) [][]interp.Command {
	const tries, leastWork = 2, 400_000
	solutions := [][]interp.Command{c.winner}
	if c.effort > maxVarietyWork {
		return solutions
	}
	inOrder(ctx, c.Workers, tries, func(ctx context.Context, i int) finding {
		return c.search(ctx, styles[2*i], uint64(maxRounds*roundSize+i), max(c.effort+c.effort/4, leastWork), false)
	}, func(f finding) bool {
		if f.solved && c.canAnneal(f.winner) {
			solutions = append(solutions, f.winner)
		}
		return true
	})
	return solutions
}

// annealWith anneals a solution, with the tasks of some others to draw on.
func (c *portfolio) annealWith(ctx context.Context, commands []interp.Command, others [][]interp.Command, seed uint64) *annealer {
	defer c.hold(annealBytes(commands))()
	a := c.newAnnealer(commands, seed)
	for _, other := range others {
		onlyWalks := func(e task) bool { return e.walk && !e.achieves }
		a.spares = append(a.spares, slices.DeleteFunc(a.schedule(other).tasks, onlyWalks)...)
	}
	a.anneal(ctx, annealWork(len(commands)))
	return a
}
