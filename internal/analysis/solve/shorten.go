package solve

import (
	"context"
	"slices"

	"github.com/zxgac/zxgac/internal/engine/interp"
)

// Work for shortening, in commands played.
const (
	sweepWork     = 1_500_000
	maxAnnealWork = 2_500_000
	chains        = 4
)

// The longest solutions that are worked on. The time for each grows with the square of the length.
const (
	maxAnnealed = 5000
	maxPolished = 1000
)

func annealWork(length int) int { return min(maxAnnealWork, 100*length*length+50_000) }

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
	const sweepable = 40
	if len(c.winner) <= sweepable {
		if shorter, sure := c.shortest(ctx, len(c.winner), sweepWork); sure && shorter != nil {
			return c.polish(ctx, shorter)
		} else if sure {
			return c.polish(ctx, c.winner)
		}
	}
	solutions := [][]interp.Command{c.winner}
	work := annealWork(len(c.winner))
	collect := func(commands []interp.Command) bool {
		solutions = append(solutions, commands)
		c.meter.found(len(commands))
		return true
	}
	inOrder(ctx, c.Workers, chains, func(ctx context.Context, i int) []interp.Command {
		commands := c.winner
		if i > 0 {
			if f := c.search(ctx, styles[i%len(styles)], uint64(chains*roundSize+i), c.work); f.solved && c.canAnneal(f.winner) {
				commands = f.winner
			}
		}
		defer c.hold(annealBytes(commands))()
		a := c.newAnnealer(commands, uint64(i))
		a.anneal(ctx, work/2)
		return a.best
	}, collect)
	byLength := func(a, b []interp.Command) int { return len(a) - len(b) }
	slices.SortStableFunc(solutions, byLength)
	parents := slices.Clone(solutions)
	inOrder(ctx, c.Workers, min(2, len(parents)), func(ctx context.Context, i int) []interp.Command {
		defer c.hold(annealBytes(parents[i]))()
		a := c.newAnnealer(parents[i], uint64(chains+i))
		for _, other := range parents {
			onlyWalks := func(e task) bool { return e.walk && !e.achieves }
			a.spares = append(a.spares, slices.DeleteFunc(a.schedule(other).tasks, onlyWalks)...)
		}
		a.anneal(ctx, work)
		return a.best
	}, collect)
	return c.polish(ctx, slices.MinFunc(solutions, byLength))
}
