package solve

import (
	"context"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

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
	TimedOut bool
	// NeedsLoad says that the game asks for a saved position, and that the goal is out of reach without one.
	NeedsLoad bool
	Positions int

	commands    []interp.Command
	savesAs     string // see Solver.Save
	savingLines int    // how many of the Lines come after the goal, to save the position
	facts       facts
	fired       []bool
	best        *node
	lastEnd     trace.End
	fatal       bool  // the goal's turn was seen to show a death
	missed      *Goal // the ending that was given up before another win was tried
	// open is the endings that may be wins and were not ruled out, and reached the one among them that was reached.
	open, reached *Goal
}

// Solve searches from a new game, or from the Solver's position. If the goal is the game's win and cannot be met, it
// tries the other endings that may be. It fails only if the context is cancelled: a deadline ends the search.
func (s *Solver) Solve(ctx context.Context, goal Goal, options Options) (*Result, error) {
	r, err := s.solve(ctx, goal, options)
	if err != nil || r.Solved || r.TimedOut || r.NeedsLoad {
		return r, err
	}
	if r.fatal && len(goal.runnersUp) > 0 {
		next := winGoal(goal.runnersUp)
		next.guessed = true
		r, err = s.Solve(ctx, next, options)
		r.missed = &goal
		return r, err
	}
	if goal.anyWin != nil {
		r, err = s.solve(ctx, *goal.anyWin, options)
		r.missed = &goal
	}
	if err != nil || r.Proof == nil || goal.unclear == nil {
		return r, err
	}
	options.jobs, options.rough = roundSize, true
	other, err := s.solve(ctx, *goal.unclear, options)
	if other.Proof == nil || r.Proof.AnySeed && !other.Proof.AnySeed {
		r.open = goal.unclear
	}
	if other.Solved {
		r.reached = &other.Goal
	}
	return r, err
}

func (s *Solver) solve(ctx context.Context, goal Goal, options Options) (*Result, error) {
	r := &Result{Goal: goal, Seed: options.Seed}
	var start gac.State
	if s.newStepper(&goal).start(&start, options.Seed) == won {
		r.Solved = true
		r.Lucky = s.countLucky(&goal, nil)
		r.Lines = s.lines(nil, options.Seed)
		s.narrow(r)
		return r, nil
	}
	reach := s.model.From(false, &start)
	allowed := reach.Allows(goal.target(s.model))
	if !allowed && s.wantsPosition() {
		r.NeedsLoad = true
		return r, nil
	}
	if !allowed {
		if reach := s.fromAnyOpening(ctx, &goal); reach != nil && !reach.Allows(goal.target(s.model)) {
			r.Proof = &Proof{AnySeed: true}
			r.facts = reach
			r.fired = s.mayFire(reach)
			return r, nil
		}
	}
	c := &portfolio{problem: s.newProblem(&goal, &start, reach), resources: s.newResources(options), newGame: true}
	opener := s.newStepper(nil)
	c.opens = opener.start(&start, options.Seed) == alive
	c.run(ctx)
	for _, serial := range opener.fired {
		c.record.fired[serial] = true
	}
	r.Solved = c.solved
	r.Proof, r.fatal = c.proof, c.fatal
	r.Positions = c.positions
	r.best = c.best
	r.facts = seenOrPossible{c.record, reach, c.proof != nil}
	r.fired = c.record.fired
	if c.solved {
		if r.commands = c.winner; !options.rough {
			r.commands = c.shorten(ctx)
		}
		s.narrow(r)
		r.Lucky = s.countLucky(&goal, r.commands)
		r.Dice = slices.Contains(c.scope.Relevant, relax.Luck)
	} else if c.best != nil {
		r.commands = c.best.trail.since(nil)
	}
	r.Lines = s.lines(r.commands, options.Seed)
	r.TimedOut = ctx.Err() != nil && c.proof == nil
	if r.Proof != nil && s.wantsPosition() {
		r.Proof, r.NeedsLoad = nil, true
	}
	return r, cancelled(ctx)
}

// narrow makes the goal of a solution the one ending that it reaches.
func (s *Solver) narrow(r *Result) {
	for _, member := range r.Goal.anyOf {
		var state gac.State
		if p := s.newStepper(member); p.start(&state, r.Seed) == won || p.replay(state, r.commands) > 0 {
			r.Goal = *member
			return
		}
	}
}

// cancelled returns the context's error, unless that is only its deadline.
func cancelled(ctx context.Context) error {
	if ctx.Err() == context.Canceled {
		return context.Canceled
	}
	return nil
}

// fromAnyOpening returns what the model can reach from a new game with any seed, LOAD included. It returns nil if
// the opening itself may meet the goal or use the tape, which the model would not see, or if the context ends.
func (s *Solver) fromAnyOpening(ctx context.Context, goal *Goal) *relax.Reach {
	var starts []*gac.State
	p := s.newStepper(goal)
	for seed := range uint16(sequences) {
		start := new(gac.State)
		result := p.start(start, seed)
		if result == won || len(p.asked) > 0 && s.loading == nil || ctx.Err() != nil {
			return nil
		}
		if result == alive {
			starts = append(starts, start)
		}
	}
	return s.model.From(true, starts...)
}

func (s *Solver) mayFire(reach *relax.Reach) []bool {
	var start gac.State
	p := s.newStepper(nil)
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
	p := s.newStepper(goal)
	for seed := range uint16(sequences) {
		var state gac.State
		if result := p.start(&state, seed); result == won || result == alive && p.replay(state, commands) > 0 {
			count++
		}
	}
	return count
}
