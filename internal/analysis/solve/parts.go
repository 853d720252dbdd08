package solve

import (
	"context"
	"errors"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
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
	goalLines := len(r.Lines) - r.savingLines
	r.Lines = s.linesSaving(slices.Concat(r.commands, more), r.Seed, name)
	r.savesAs, r.savingLines = name, len(r.Lines)-goalLines
	return Position{name, saved}, nil
}

// EndsPart reports whether a solution reaches an ending that asks for the position to be saved.
func (s *Solver) EndsPart(r *Result) bool { return r.Goal.endsPart }

// WithSaved returns a Solver that loads what an engine really saved, in place of what the search took it to save.
// It serves to replay a Result, and is s itself if either has no position.
func (s *Solver) WithSaved(earlier Playthrough) *Solver {
	if s.loading == nil || earlier.Saved == nil {
		return s
	}
	return s.withState(earlier.Saved.State)
}

func (s *Solver) withState(state gac.State) *Solver {
	with := *s
	// A position that was saved in the middle of a line would go on to read the rest of some other line.
	state.SetFlags(state.Flags() | gac.FlagNewLine)
	with.loading = &loading{Position{s.loading.Name, state}, s.loading.commands}
	return &with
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

// ReportHandover returns a line if the part has to do more than win, for the sake of a later one.
func (p *Part) ReportHandover() string {
	if p.handover == nil {
		return ""
	}
	return fmt.Sprintf("For a later part, it must end with %s.\n", listNeeds(p.handover))
}

// WinInTurn wins some games in turn. Each begins with the position that the one before saved, if there is one and it
// has a LOAD. If a part cannot be won from that, it goes back and wins the earlier ones with what that part needs.
// It returns the parts up to the first that it could not win. Name gives the name that a part saves under.
func WinInTurn(ctx context.Context, solvers []*Solver, name func(part int) string, options Options) ([]*Part, error) {
	c := chain{options: options}
	for _, s := range solvers {
		c.parts = append(c.parts, &Part{Solver: s, fresh: s})
	}
	for i := 0; i < len(c.parts); {
		last := i == len(c.parts)-1
		if err := c.solve(ctx, i); err != nil {
			return c.parts[:i], err
		}
		p := c.parts[i]
		c.patient = c.patient && !p.Result.Solved
		switch {
		case p.Result.Solved && !last:
			if saved, err := p.Solver.Save(p.Result, name(i)); err == nil {
				p.Saved = &saved
			}
			i++
		case p.Result.Solved:
			i++
		case ctx.Err() != nil || c.patient:
			return c.parts[:i+1], cancelled(ctx)
		case c.askEarlier(ctx, i):
			i--
		case p.Result.Proof == nil && p.Solver != p.fresh:
			c.patient = true
		default:
			return c.parts[:i+1], cancelled(ctx)
		}
	}
	return c.parts, nil
}

// chain is the work of WinInTurn.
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
