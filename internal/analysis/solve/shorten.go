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

// The longest solutions that are worked on. The time for each grows with the square of the length, and only annealing
// can be interrupted.
const (
	maxAnnealed = 5000
	maxPolished = 1000
)

func annealWork(length int) int { return min(maxAnnealWork, 100*length*length+50_000) }

// shorten makes the best of the portfolio's solution, and of a few more that it finds for variety.
func (c *portfolio) shorten(ctx context.Context) []interp.Command {
	c.meter.found(len(c.winner))
	if len(c.winner) > maxAnnealed {
		return c.winner
	}
	const sweepable = 40
	if len(c.winner) <= sweepable {
		if shorter, sure := c.shortest(len(c.winner), sweepWork); sure && shorter != nil {
			return c.polish(shorter)
		} else if sure {
			return c.polish(c.winner)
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
			if f := c.search(ctx, styles[i%len(styles)], uint64(chains*roundSize+i), c.work); f.solved {
				commands = f.winner
			}
		}
		a := c.newAnnealer(commands, uint64(i))
		a.anneal(ctx, work/2)
		return a.best
	}, collect)
	byLength := func(a, b []interp.Command) int { return len(a) - len(b) }
	slices.SortStableFunc(solutions, byLength)
	parents := slices.Clone(solutions)
	inOrder(ctx, c.Workers, min(2, len(parents)), func(ctx context.Context, i int) []interp.Command {
		a := c.newAnnealer(parents[i], uint64(chains+i))
		for _, other := range parents {
			onlyWalks := func(e task) bool { return e.walk && !e.achieves }
			a.spares = append(a.spares, slices.DeleteFunc(a.schedule(other).tasks, onlyWalks)...)
		}
		a.anneal(ctx, work)
		return a.best
	}, collect)
	return c.polish(slices.MinFunc(solutions, byLength))
}
