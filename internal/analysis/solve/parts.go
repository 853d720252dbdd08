package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// ErrNoSave is the error for a solution after which no position can be saved.
var ErrNoSave = errors.New("the solution leaves no position to save: it runs no SAVE, and none can be typed after it")

// Save makes a solution end by saving a position under a name, and returns that position. If its last turn does not
// run SAVE by itself, the commands that do are added to its Lines.
func (s *Solver) Save(r *Result, name string) (Position, error) {
	saved, more, ok := s.savedAfter(r.commands, r.Seed)
	if !ok {
		return Position{}, ErrNoSave
	}
	r.goalLines = len(s.lines(r.commands, r.Seed))
	r.Lines = s.linesSaving(slices.Concat(r.commands, more), r.Seed, name)
	return Position{name, saved}, nil
}

// savedAfter returns the position that is saved in the last of some commands, or failing that by some more.
func (s *Solver) savedAfter(commands []interp.Command, seed uint16) (saved gac.State, more []interp.Command, ok bool) {
	var state gac.State
	p := s.newStepper(nil)
	p.onCommand = func(interp.Command, *gac.State) { ok = false }
	p.onQuestion = func(op gac.Op, at *gac.State) {
		if op == gac.OpSave {
			saved, ok = *at, true
		}
	}
	result := p.start(&state, seed)
	for _, c := range commands {
		result = p.play(&state, c)
	}
	if !ok && result == alive {
		more, _ = s.findQuestion(state, gac.OpSave)
		for _, c := range more {
			p.play(&state, c)
		}
	}
	return saved, more, ok
}

// Part is one game of several that are played in turn, and how it went.
type Part struct {
	// Solver is the part's own, or one From the position that the part before saved.
	Solver *Solver
	// Endings are as judged from that position.
	Endings []Ending
	// Result is nil if the part was not reached.
	Result *Result
	// Saved is what it saves for the next part, if that loads a position.
	Saved *Position

	fresh    *Solver // as it was given
	handover []need
}

// SolveParts wins some games in turn. Each begins with the position that the one before saved, if there is one and it
// has a LOAD. If a part cannot be won from that, it goes back and wins the earlier ones with what that part needs.
// It returns the parts up to the first that it could not win. Name gives the name that a part saves under.
func SolveParts(ctx context.Context, solvers []*Solver, name func(part int) string, options Options) ([]*Part, error) {
	c := chain{options: options}
	for _, s := range solvers {
		c.parts = append(c.parts, &Part{Solver: s, fresh: s})
	}
	for i := 0; i < len(c.parts); {
		last := i == len(c.parts)-1
		if err := c.solve(ctx, i); err != nil {
			return c.parts[:i], fmt.Errorf("game %d of %d: %w", i+1, len(c.parts), err)
		}
		p := c.parts[i]
		switch {
		case p.Result.Solved && !last:
			if saved, err := p.Solver.Save(p.Result, name(i)); err == nil {
				p.Saved = &saved
			}
			i++
		case p.Result.Solved:
			i++
		case ctx.Err() == nil && c.askEarlier(ctx, i):
			i--
		case ctx.Err() == nil && c.options.jobs == 0 && !c.patient && p.Result.Proof == nil && !p.Result.NeedsLoad:
			c.patient = true
		default:
			return c.parts[:i+1], cancelled(ctx)
		}
	}
	return c.parts, nil
}

// chain is the work of SolveParts.
type chain struct {
	parts   []*Part
	options Options
	// patient says that nothing more can be asked of the earlier parts, so a search may take all the time.
	patient bool
}

// jobsPerTry is how long a part is searched before the position that it began with is blamed.
const jobsPerTry = 3

func (c *chain) solve(ctx context.Context, i int) (err error) {
	p, options := c.parts[i], c.options
	p.Saved = nil
	if i > 0 && c.parts[i-1].Saved != nil {
		if p.Solver, err = p.fresh.From(*c.parts[i-1].Saved); err != nil {
			p.Solver = p.fresh
		} else if !c.patient {
			options.jobs = jobsPerTry
		}
	}
	p.Endings = p.Solver.Endings(ctx)
	goal, err := Win(p.Endings)
	if err != nil {
		return err
	}
	p.Result, err = p.Solver.Solve(ctx, goal.handingOver(p.handover), options)
	return err
}

func (g Goal) handingOver(needs []need) Goal {
	if needs != nil {
		g.handover, g.guessed = needs, true
		g.anyWin, g.unclear, g.runnersUp = nil, nil, nil
	}
	return g
}

// gift is a value that a part could have left a variable with, and did not.
type gift struct {
	variable relax.Variable
	value    uint16
}

// askEarlier finds what a part lacks in the position that it loads, and adds that to the goal of the part before.
// It wins the part from a position with every gift, and then takes away those that the solution can do without.
func (c *chain) askEarlier(ctx context.Context, i int) (asked bool) {
	if i == 0 || c.parts[i].Solver == c.parts[i].fresh || c.patient {
		return false
	}
	p, earlier := c.parts[i], c.parts[i-1]
	goal, _ := Win(p.Endings)
	goal = goal.handingOver(p.handover)
	gifts := c.gifts(i)
	from := func(gifts []gift) *Solver {
		s := *p.Solver
		s.loading = &loading{*earlier.Saved, s.loading.commands}
		for _, g := range gifts {
			g.give(&s.loading.State)
		}
		s.loading.State.SetFlags(p.Solver.loading.State.Flags())
		return &s
	}
	options := c.options
	options.jobs = 2 * roundSize
	r, err := from(gifts).solve(ctx, goal, options)
	if err != nil || !r.Solved {
		return false
	}
	wins := func(gifts []gift) bool {
		var state gac.State
		pl := from(gifts).newStepper(&goal)
		return pl.start(&state, options.Seed) == won || pl.replay(state, r.commands) > 0
	}
	for n := len(gifts) - 1; n >= 0; n-- {
		if fewer := slices.Delete(slices.Clone(gifts), n, n+1); wins(fewer) {
			gifts = fewer
		}
	}
	for n := range gifts {
		g := &gifts[n]
		if ref, _ := g.variable.Ref(); ref == gac.RefCounter { // ask for no more than is needed
			most := g.value
			for g.value = g.variable.Read(&earlier.Saved.State); g.value < most && !wins(gifts); {
				g.value++
			}
		}
		earlier.handover = append(earlier.handover, g.need(earlier.Solver))
	}
	return len(gifts) > 0
}

// gifts lists what might help a part, of all that the earlier ones can give: objects in hand, markers that it tests
// for being set, and time on the clocks that it runs down.
func (c *chain) gifts(i int) (gifts []gift) {
	saved := &c.parts[i-1].Saved.State
	var reaches []*relax.Reach
	for _, earlier := range c.parts[:i] {
		var start gac.State
		earlier.Solver.newStepper(nil).start(&start, c.options.Seed)
		reaches = append(reaches, earlier.Solver.model.From(false, &start))
	}
	for _, g := range c.parts[i].Solver.wishes() {
		if g.value > g.variable.Read(saved) && slices.ContainsFunc(reaches, func(r *relax.Reach) bool { return g.within(r) }) {
			for !slices.ContainsFunc(reaches, func(r *relax.Reach) bool { values, _ := r.Values(g.variable); return slices.Contains(values, g.value) }) {
				g.value--
			}
			gifts = append(gifts, g)
		}
	}
	return gifts
}

func (g gift) within(r *relax.Reach) bool {
	values, _ := r.Values(g.variable)
	ref, _ := g.variable.Ref()
	return slices.Contains(values, g.value) || ref == gac.RefCounter
}

// wishes lists the objects that the game wants at hand, and the counters that it runs down.
func (s *Solver) wishes() (wishes []gift) {
	for _, statements := range s.statements {
		for _, m := range bytecode.MentionsIn(statements) {
			var g gift
			switch m.Op {
			case gac.OpCarr, gac.OpAvai:
				g = gift{relax.Object(uint8(m.Number)), gac.Carried}
			case gac.OpDecr:
				g = gift{relax.Counter(uint8(m.Number)), 0xFF}
			default:
				continue
			}
			if !slices.Contains(wishes, g) {
				wishes = append(wishes, g)
			}
		}
	}
	return wishes
}

func (g gift) give(s *gac.State) {
	switch ref, n := g.variable.Ref(); ref {
	case gac.RefObject:
		s.SetLocation(n, g.value)
	case gac.RefMarker:
		s.SetMarker(n, true)
	default:
		s.SetCounter(n, uint8(g.value))
	}
}

func (g gift) need(s *Solver) need {
	text := s.describeFact(g.variable, g.value)
	if ref, _ := g.variable.Ref(); ref == gac.RefCounter {
		text += " or more"
	}
	return need{text, g.variable, func(value uint16) bool { return value >= g.value }}
}
