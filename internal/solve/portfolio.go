package solve

import (
	"cmp"
	"context"
	"math/bits"
	"sync"

	"github.com/zxgac/zxgac/internal/interp"
	"github.com/zxgac/zxgac/internal/solve/relax"
)

// styles are tried in turn, each time with other noise.
var styles = []style{
	{relax.Estimate{Moves: 1, Acts: 8, Counts: 4, Ticks: 1}, true, false, []order{byNovelty, byEstimate, byNovelty, byChance}, 8},
	{relax.Estimate{Moves: 1, Acts: 4, Counts: 1, Ticks: 0}, true, true, []order{byEstimate, byNovelty, byEstimate, byChance}, 8},
	{relax.Estimate{Moves: 1, Acts: 2, Counts: 2, Ticks: 1}, true, false, []order{byNovelty, byEstimate, byChance}, 24},
	{relax.Estimate{Moves: 0, Acts: 1, Counts: 0, Ticks: 0}, true, true, []order{byNovelty, byChance}, 12},
}

// baseWork is the least that a job is given. It is a second or two.
const baseWork = 4_000_000

// A round has one job for each style, and then an exhaustive one.
var roundSize = len(styles) + 1

// luby returns 1, 1, 2, 1, 1, 2, 4, ...: how long to run before a restart when nothing is known about the odds.
func luby(i int) int {
	for {
		size := bits.Len(uint(i + 1))
		if i+1 == 1<<size-1 {
			return 1 << (size - 1)
		}
		i -= 1<<(size-1) - 1
	}
}

// finding is what one job came to.
type finding struct {
	winner     []interp.Command
	solved     bool
	proof      *Proof
	record     *record
	best       *node
	positions  int
	exhaustive bool
	spent      bool // more work would not help it
}

// inOrder runs numbered jobs on several goroutines, and hands their results over in order of number until told to
// stop. So the outcome does not depend on how many run at once. A count below zero has no end.
func inOrder[T any](ctx context.Context, workers, count int, job func(ctx context.Context, i int) T, take func(result T) (more bool)) {
	ctx, cancel := context.WithCancel(ctx)
	var (
		group       sync.WaitGroup
		lock        sync.Mutex
		next, taken int
		stopped     bool
		results     = map[int]T{}
	)
	defer cancel()
	for range workers {
		group.Go(func() {
			lock.Lock()
			defer lock.Unlock()
			for next != count && ctx.Err() == nil {
				i := next
				next++
				lock.Unlock()
				result := job(ctx, i)
				lock.Lock()
				results[i] = result
				for result, ok := results[taken]; ok && !stopped; result, ok = results[taken] {
					delete(results, taken)
					if taken++; !take(result) {
						stopped = true
						cancel()
					}
				}
			}
		})
	}
	group.Wait()
}

// campaign is the whole effort for one problem.
type campaign struct {
	*problem
	Options
	newGame bool // as opposed to a position in a game that is under way

	opens bool // the start is a position at the prompt

	finding
	meter *meter
}

// run goes on until some job has a solution or a proof, the context ends, or nothing more can be tried.
func (c *campaign) run(ctx context.Context) {
	c.record = newRecord(len(c.conditions))
	spent, hopeless := 0, false
	inOrder(ctx, c.workers(), cmp.Or(c.jobs, -1), c.job, func(f finding) bool {
		c.record.merge(f.record)
		c.positions += f.positions
		if f.best != nil && (c.best == nil || f.best.group < c.best.group) {
			c.best = f.best
		}
		if f.exhaustive {
			hopeless = hopeless || f.spent
		} else if spent++; !f.spent {
			spent = 0
		}
		if c.winner, c.solved, c.proof = f.winner, f.solved, f.proof; f.proof != nil {
			c.record = f.record
		}
		c.spent = hopeless && spent >= 2*len(styles)
		return !c.solved && c.proof == nil && !c.spent
	})
}

func (c *campaign) job(ctx context.Context, i int) finding {
	round, slot := i/roundSize, i%roundSize
	if slot == len(styles) || !c.opens {
		return c.exhaust(ctx, round)
	}
	return c.search(ctx, i, cmp.Or(c.work, baseWork)*luby(round+1)*2)
}

func (c *campaign) search(ctx context.Context, i, work int) finding {
	s := c.newSearch(styles[i%roundSize%len(styles)], uint64(i))
	const slice = 200_000
	exhausted := false
	for reported := 0; !exhausted && s.winner == nil && s.work() < work && !s.full(c.searchMemory()) && ctx.Err() == nil; {
		exhausted = s.run(ctx, min(work, s.work()+slice), c.searchMemory())
		c.meter.searched(len(s.seen)-reported, s.best)
		reported = len(s.seen)
	}
	return finding{
		winner: s.winner.since(nil), solved: s.winner != nil, record: s.record, best: s.best, positions: len(s.seen), spent: exhausted,
	}
}

// exhaust is given twice as much work each time that the others have had twice as much.
func (c *campaign) exhaust(ctx context.Context, round int) finding {
	work := 4 * cmp.Or(c.work, baseWork) * (round + 1)
	if round&(round+1) != 0 {
		return finding{record: newRecord(0), exhaustive: true}
	}
	e := c.newExhaustion(c.newGame, work, c.jobMemory())
	if c.newGame {
		e.open(c.Seed)
	} else {
		e.add(&c.start, origin{})
	}
	f := finding{record: e.record, exhaustive: true}
	if e.drain(ctx) {
		f.proof = &Proof{Positions: len(e.origins), AnySeed: !e.reading.random}
	} else if e.winner != nil {
		f.winner, f.solved = e.winner.trail.since(nil), true
	}
	if f.proof != nil && c.newGame && !f.proof.AnySeed {
		e.tryOtherSeeds(ctx, f.proof)
	}
	f.positions, f.spent = len(e.origins), e.full() || e.doubt && e.next == len(e.origins)
	c.meter.searched(f.positions, nil)
	return f
}

// sequences is how many random sequences there are: RAND uses only the low byte of the seed.
const sequences = 256

func (e *exhaustion) tryOtherSeeds(ctx context.Context, proof *Proof) {
	e.record, e.work = newRecord(len(e.conditions)), 2*e.work
	for seed := range uint16(sequences) {
		e.open(seed)
	}
	if proof.AnySeed = e.drain(ctx); proof.AnySeed {
		proof.Positions = len(e.origins)
	} else if e.winner != nil {
		proof.Lucky = &e.winner.seed
	}
}
