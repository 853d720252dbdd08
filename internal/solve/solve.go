package solve

import (
	"cmp"
	"context"
	"runtime"
	"slices"
	"sync"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/interp"
	"github.com/zxgac/zxgac/internal/solve/relax"
)

// DefaultMemory is the memory for searching, in bytes, unless Options says otherwise.
const DefaultMemory = 1024 << 20

// Options says how to search. The time allowed is the context's.
type Options struct {
	Seed     uint16
	Memory   int // bytes
	Workers  int // 0 for one on each core
	Progress func(Progress)

	jobs int // how many to run at most, or 0
	work int // for the least of them, or 0 for baseWork
}

// Progress tells how far the work has got. Calls come one at a time.
type Progress struct {
	Positions int
	Left      int // the fewest things left to do in any position so far, by estimate
	Length    int // of the best solution so far, or 0
	// Done and Total count conditions while exploring.
	Done, Total int
}

// jobMemory does not depend on the number of cores, or the answer would. Half of the memory is left to the collector.
func (o *Options) jobMemory() int { return min(cmp.Or(o.Memory, DefaultMemory)/4, 1<<30) }

// workers leaves room for each to take as much as a search usually can.
func (o *Options) workers() int {
	const usual = 64 << 20
	fit := 1 + (cmp.Or(o.Memory, DefaultMemory)/2-o.jobMemory())/min(usual, o.jobMemory())
	return min(cmp.Or(o.Workers, runtime.GOMAXPROCS(0)), fit)
}

// searchMemory is what one best-first search may take. The rest of jobMemory is for exhaustive ones.
func (o *Options) searchMemory() int { return min(64<<20, o.jobMemory()) }

type meter struct {
	lock   sync.Mutex
	now    Progress
	report func(Progress)
}

func (m *meter) update(change func(*Progress)) {
	if m.report != nil {
		m.lock.Lock()
		defer m.lock.Unlock()
		change(&m.now)
		m.report(m.now)
	}
}

func (m *meter) searched(positions int, best *node) {
	m.update(func(p *Progress) {
		if p.Positions += positions; best != nil && (p.Left == 0 || best.group+1 < p.Left) {
			p.Left = best.group + 1
		}
	})
}

func (m *meter) found(length int) {
	m.update(func(p *Progress) { p.Length = min(length, cmp.Or(p.Length, length)) })
}

// Proof says why a goal cannot be reached.
type Proof struct {
	// Positions is how many were searched, which is all of them. It is 0 if the proof is a fact that nothing can make true.
	Positions int
	AnySeed   bool    // it holds whatever the seed
	Lucky     *uint16 // a seed with which there is a solution, if one is known
}

// Result is what came of a search. If it is not Solved and has no Proof, nothing is known either way.
type Result struct {
	Goal   Goal
	Seed   uint16
	Solved bool
	// Lines is what to type, in Spectrum codes. Without a solution, it leads to the most promising position found.
	Lines []string
	// Lucky is how many of the 256 random sequences a solution works with. Dice says that RAND can affect the goal.
	Lucky int
	Dice  bool
	Proof *Proof
	// TimedOut says that the search, or the shortening of its solution, was cut short.
	TimedOut  bool
	Positions int

	commands []interp.Command
	facts    facts
	fired    []bool
	best     *node
	lastEnd  trace.End
}

// Solve searches from a new game. It fails only if the context is cancelled: a deadline ends the search.
func (s *Solver) Solve(ctx context.Context, goal Goal, options Options) (*Result, error) {
	r := &Result{Goal: goal, Seed: options.Seed}
	var start gac.State
	if s.newPlayer(&goal).start(&start, options.Seed) == won {
		r.Solved, r.Lucky, r.Lines = true, s.countLucky(&goal, nil), s.lines(nil, options.Seed)
		return r, nil
	}
	if reach := s.fromAnyOpening(&goal); reach != nil && !reach.Allows(goal.target(s.model)) {
		r.Proof, r.facts, r.fired = &Proof{AnySeed: true}, reach, s.mayFire(reach)
		return r, nil
	}
	reach := s.model.From(false, &start)
	c := &campaign{problem: s.newProblem(&goal, &start, reach), Options: options, newGame: true, meter: &meter{report: options.Progress}}
	c.opens = s.newPlayer(nil).start(&start, options.Seed) == alive
	c.run(ctx)
	r.Solved, r.Proof, r.Positions, r.best = c.solved, c.proof, c.positions, c.best
	r.facts, r.fired = seenOrPossible{c.record, reach}, c.record.fired
	if c.solved {
		r.commands = c.shorten(ctx)
		r.Lucky, r.Dice = s.countLucky(&goal, r.commands), slices.Contains(c.scope.Relevant, relax.Luck)
	} else if c.best != nil {
		r.commands = c.best.trail.since(nil)
	}
	r.Lines, r.TimedOut = s.lines(r.commands, options.Seed), ctx.Err() != nil && c.proof == nil
	return r, cancelled(ctx)
}

// cancelled returns the context's error, unless that is only its deadline.
func cancelled(ctx context.Context) error {
	if ctx.Err() == context.Canceled {
		return context.Canceled
	}
	return nil
}

// fromAnyOpening returns what the model can reach from a new game with any seed, LOAD included. It returns nil if
// the opening itself may meet the goal or use the tape, which the model would not see.
func (s *Solver) fromAnyOpening(goal *Goal) *relax.Reach {
	var starts []*gac.State
	p := s.newPlayer(goal)
	for seed := range uint16(sequences) {
		start := new(gac.State)
		end := p.runner.Start(start, seed)
		if end == trace.EndKey || end == trace.EndName {
			return nil
		}
		switch p.finish(start, end) {
		case won:
			return nil
		case alive:
			starts = append(starts, start)
		}
	}
	return s.model.From(true, starts...)
}

func (s *Solver) mayFire(reach *relax.Reach) []bool {
	var start gac.State
	p := s.newPlayer(nil)
	p.record = newRecord(len(s.conditions))
	for seed := range uint16(sequences) {
		p.start(&start, seed)
	}
	fired := p.record.fired
	for serial := range fired {
		fired[serial] = fired[serial] || reach.Allows(s.model.Fired(serial))
	}
	return fired
}

func (s *Solver) countLucky(goal *Goal, commands []interp.Command) (count int) {
	p := s.newPlayer(goal)
	for seed := range uint16(sequences) {
		var state gac.State
		if result := p.start(&state, seed); result == won || result == alive && p.replay(state, commands) > 0 {
			count++
		}
	}
	return count
}

// Work for shortening, in commands played.
const (
	sweepWork     = 1_500_000
	maxAnnealWork = 2_500_000
	chains        = 4
)

func annealWork(length int) int { return min(maxAnnealWork, 100*length*length+50_000) }

// shorten makes the best of the campaign's solution, and of a few more that it finds for variety.
func (c *campaign) shorten(ctx context.Context) []interp.Command {
	c.meter.found(len(c.winner))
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
	inOrder(ctx, c.workers(), chains, func(ctx context.Context, i int) []interp.Command {
		commands := c.winner
		if i > 0 {
			if f := c.search(ctx, i+chains*roundSize, baseWork); f.solved {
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
	inOrder(ctx, c.workers(), min(2, len(parents)), func(ctx context.Context, i int) []interp.Command {
		a := c.newAnnealer(parents[i], uint64(chains+i))
		for _, other := range parents {
			a.spares = append(a.spares, slices.DeleteFunc(a.itinerary(other).errands, func(e errand) bool { return e.walk && !e.achieves })...)
		}
		a.anneal(ctx, work)
		return a.best
	}, collect)
	return c.polish(slices.MinFunc(solutions, byLength))
}
