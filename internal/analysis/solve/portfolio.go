package solve

import (
	"cmp"
	"context"
	"math/bits"
	"sync"

	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// styles are tried in turn, each time with another random seed.
var styles = []style{
	{
		weights: relax.Estimate{Moves: 1, Acts: 8, Counts: 4, Ticks: 1}, learns: true,
		orders: []order{byNovelty, byEstimate, byNovelty, byChance}, patience: 8,
	},
	{
		weights: relax.Estimate{Moves: 1, Acts: 4, Counts: 1}, hasty: true, learns: true,
		orders: []order{byEstimate, byNovelty, byEstimate, byChance}, patience: 8,
	},
	{
		weights: relax.Estimate{Moves: 1, Acts: 2, Counts: 2, Ticks: 1},
		orders:  []order{byNovelty, byEstimate, byChance}, patience: 24,
	},
	{
		weights: relax.Estimate{Moves: 1, Acts: 8, Counts: 2}, hasty: true,
		orders: []order{byNovelty, byEstimate, byNovelty, byChance}, patience: 12,
	},
}

// baseWork is the least that a job is given. It is about two seconds.
const baseWork = 4_000_000

// A round has one job for each style, and an exhaustive one, which comes second.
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

// finding is the result of one job.
type finding struct {
	winner     []interp.Command
	solved     bool
	proof      *Proof
	record     *record
	best       *node
	positions  int
	least      bool // no solution is shorter than the winner
	effort     int  // the work of the job that found the winner
	exhaustive bool
	fatal      bool // it saw the goal's turn show a death
	spent      bool // more work would not help it
}

// inOrder runs numbered jobs on several goroutines, and hands their results over in order of number until told to
// stop. So the outcome does not depend on how many run at once. A count below zero has no end.
func inOrder[T any](ctx context.Context, workers, count int,
	job func(ctx context.Context, i int) T, take func(result T) (more bool),
) {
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
					taken++
					if !take(result) {
						stopped = true
						cancel()
					}
				}
			}
		})
	}
	group.Wait()
}

// portfolio runs searches in several styles, and an exhaustive one, on one problem.
type portfolio struct {
	*problem
	*resources
	newGame bool // as opposed to a position in a game that is under way

	opens bool // the start is a position at the prompt

	finding
}

// run goes on until some job has a solution or a proof, the context ends, or nothing more can be tried.
func (c *portfolio) run(ctx context.Context) {
	c.record = newRecord(len(c.conditions))
	spent, hopeless, done := 0, false, 0
	inOrder(ctx, c.Workers, cmp.Or(c.jobs, -1), c.job, func(f finding) bool {
		c.absorb(f)
		switch {
		case f.exhaustive:
			hopeless = hopeless || f.spent
		case f.spent:
			spent++
		default:
			spent = 0
		}
		c.winner, c.solved, c.proof = f.winner, f.solved, f.proof
		c.effort, c.least = f.effort, f.least
		if f.proof != nil {
			c.record = f.record
		}
		c.spent = hopeless && spent >= 2*len(styles)
		done++
		return !c.solved && c.proof == nil && !c.spent && !c.givesWay(done)
	})
}

// givesWay reports whether, after some jobs, it is time to try the other endings that may be wins.
func (c *portfolio) givesWay(jobs int) bool {
	return c.goal.anyWin != nil && jobs >= 2*roundSize || c.fatal && len(c.goal.runnersUp) > 0
}

func (c *portfolio) job(ctx context.Context, i int) finding {
	round, slot := i/roundSize, i%roundSize
	if slot == 1 || !c.opens {
		return c.exhaust(ctx, round)
	}
	work := c.work
	if round > 0 {
		work *= 3 * luby(round-1)
	}
	// The goal may need something unlikely after all, so every other round ends with a search that allows for it.
	return c.search(ctx, styles[max(slot-1, 0)], uint64(i), work, round%2 == 1 && slot == roundSize-1)
}

func (c *portfolio) search(ctx context.Context, st style, seed uint64, work int, sure bool) finding {
	memory, release := c.reserve(work)
	defer release()
	f := finding{record: newRecord(len(c.conditions))}
	var furthest *node
	p := c.problem
	if sure {
		p = p.sure()
	}
	for ; p != nil && ctx.Err() == nil; seed += 1 << 32 {
		s := p.newSearch(st, seed)
		s.retrace(ctx, furthest, memory)
		p, f.spent = c.pursue(ctx, s, work, memory)
		if f.spent && s.guesses {
			p, f.spent = s.sure(), false
		}
		f.absorb(finding{record: s.record, best: s.best, positions: len(s.seen), fatal: s.fatal})
		f.winner = s.winner.since(nil)
		f.solved = s.winner != nil
		work -= s.work()
		f.effort += s.work()
		furthest = s.best
	}
	// Large steps have run out, so the game may be small enough to search a command at a time.
	if f.spent && !f.solved && st.learns {
		f.winner, _ = c.shortest(ctx, maxAnnealed, work, memory)
		f.solved, f.least = f.winner != nil, true
	}
	return f
}

// pursue runs a search to its end. It returns the problem to try next if the search has shown a precaution.
func (c *portfolio) pursue(ctx context.Context, s *search, work, memory int) (next *problem, exhausted bool) {
	const slice = 100_000
	for reported := 0; ; reported = len(s.seen) {
		exhausted = s.run(ctx, min(work, s.work()+slice), memory)
		c.meter.searched(len(s.seen)-reported, s.best)
		if s.winner != nil || s.work() >= work || s.full(memory) || ctx.Err() != nil || exhausted {
			return nil, exhausted
		}
		if s.learns && s.stalled() {
			if n, ok := s.precaution(); ok {
				return s.withPrecaution(n), false
			}
		}
	}
}

func (f *finding) absorb(other finding) {
	f.record.merge(other.record)
	f.positions += other.positions
	f.fatal = f.fatal || other.fatal
	if other.best != nil && (f.best == nil || other.best.left < f.best.left) {
		f.best = other.best
	}
}

// exhaust runs in rounds 0, 1, 3, 7 and so on, each time with about a quarter of all the work so far.
func (c *portfolio) exhaust(ctx context.Context, round int) finding {
	if round&(round+1) != 0 {
		return finding{record: newRecord(0), exhaustive: true}
	}
	work := c.work * (1 + 4*round)
	memory, release := c.reserve(4 * work)
	defer release()
	e := c.newExhaustion(c.newGame, work, memory)
	if c.newGame {
		e.open(c.Seed)
	} else {
		e.add(&c.start, origin{})
	}
	f := finding{record: e.record, exhaustive: true}
	if e.drain(ctx) {
		f.proof = &Proof{Positions: e.searched(), AnySeed: !e.reading.random}
	} else if e.winner != nil && round > 0 { // its commands can be odd, so the other jobs have their chance first
		f.winner, f.solved = e.winner.trail.since(nil), true
	}
	if f.proof != nil && c.newGame && !f.proof.AnySeed {
		e.tryOtherSeeds(ctx, f.proof)
	}
	f.positions, f.fatal = len(e.origins), e.fatal
	f.spent = e.full() && memory == c.largest || e.unsortable || e.doubt && e.next == len(e.origins)
	c.meter.searched(f.positions, nil)
	return f
}

// sequences is how many random sequences there are: RAND uses only the low byte of the seed.
const sequences = 256

func (e *exhaustion) tryOtherSeeds(ctx context.Context, proof *Proof) {
	e.record, e.work = newRecord(len(e.conditions)), 2*e.work
	for seed := range uint16(sequences) {
		if ctx.Err() != nil {
			return
		}
		e.open(seed)
	}
	proof.AnySeed = e.drain(ctx)
	if proof.AnySeed {
		proof.Positions = e.searched()
	} else if e.winner != nil {
		proof.Lucky = &e.winner.seed
	}
}
