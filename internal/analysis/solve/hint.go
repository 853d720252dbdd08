package solve

import (
	"context"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
)

// Hint is what can be said about a position.
type Hint struct {
	// Command is the next step towards the win, in UTF-8. It is empty if none is known.
	Command string
	// Left is how many commands the win then takes, that one included.
	Left int
	// Lost says that the game has been proved unwinnable, short of loading a position or starting again.
	Lost bool
	// Aimless says that the game has no ending to aim for.
	Aimless bool

	purpose string // the command that a walk leads up to
	missed  *Goal  // the ending that is out of reach, where that does not show the game to be lost
}

// String gives the hint as a sentence for the player.
func (h Hint) String() string {
	switch {
	case h.Aimless:
		return "No hint: this game has no ending to aim for."
	case h.Lost:
		return "The game can no longer be won from here."
	case h.missed != nil && h.missed.goesOn:
		return "No hint: what looks like the win has either been seen already, or is out of reach from here."
	case h.missed != nil:
		return "No hint: the ending that looks most like the win is out of reach from here, but it may not be the win."
	case h.Command == "":
		return "No hint: no way to win was found in time, though there may be one."
	case h.purpose != "":
		return fmt.Sprintf("Try: %s (on the way to %q; %s to go)", h.Command, h.purpose, plaintext.Count(h.Left, "command"))
	}
	return fmt.Sprintf("Try: %s (%s to go)", h.Command, plaintext.Count(h.Left, "command"))
}

// Hinter gives hints for one game. It keeps its plan while that still wins, so that hints which are followed lead
// straight to the end. It is for one goroutine at a time.
type Hinter struct {
	game   *game.Game
	locate Locator
	solver *Solver
	it     uint8
	goal   Goal
	plan   []interp.Command
	tasks  []task
}

// NewHinter returns at once: the game is studied at the first hint.
func NewHinter(g *game.Game, locate Locator) *Hinter { return &Hinter{game: g, locate: locate} }

// Hint looks at a state at the prompt. It fails only if the context is cancelled: a deadline ends the search.
func (h *Hinter) Hint(ctx context.Context, state gac.State) (Hint, error) {
	// A patch may have taken away the noun that IT stands for.
	if it := state.It(); h.solver == nil || it != h.it && it != 0 && len(h.game.DB.Synonyms(gac.TableNouns, int(it))) == 0 {
		s := newSolver(ctx, h.game, h.locate, it, hintMemory)
		endings := s.Endings(ctx)
		if ctx.Err() != nil {
			return Hint{}, cancelled(ctx)
		}
		h.solver, h.it = s, it
		h.goal, _ = Win(endings)
	}
	if h.goal.IsZero() {
		return Hint{Aimless: true}, nil
	}
	if h.resume(&state) {
		return h.next(state), nil
	}
	lost, found := h.replan(ctx, &h.goal, &state)
	if !found && h.goal.anyWin != nil {
		lost, found = h.replan(ctx, h.goal.anyWin, &state)
	}
	switch {
	case found:
		return h.next(state), nil
	case lost && (h.goal.guessed || h.goal.goesOn || h.mayEndWell(&state)):
		return Hint{missed: &h.goal}, cancelled(ctx)
	}
	return Hint{Lost: lost}, cancelled(ctx)
}

// mayEndWell reports whether an ending that is not known to be a loss may still be within reach.
func (h *Hinter) mayEndWell(state *gac.State) bool {
	m := h.solver.model
	return h.goal.unclear != nil && m.From(false, state).Allows(h.goal.unclear.target(m))
}

// resume keeps the shortest end of the plan that wins from a state.
func (h *Hinter) resume(state *gac.State) bool {
	p := h.solver.newStepper(h.goal.widest())
	for i := range slices.Backward(h.plan[:min(len(h.plan), maxPolished)]) {
		if n := p.replay(*state, h.plan[i:]); n > 0 {
			h.plan = h.plan[i : i+n]
			return true
		}
	}
	return false
}

func (h *Hinter) replan(ctx context.Context, goal *Goal, state *gac.State) (lost, found bool) {
	s := h.solver
	reach := s.model.From(false, state)
	if !reach.Allows(goal.target(s.model)) {
		return true, false
	}
	p := s.newProblem(goal, state, reach)
	// A player who has only wandered off can carry on with the tasks that were left.
	mended := &schedule{}
	if !p.newScheduler(0).playTasks(mended, *state, h.tasks, allowance{commands: maxMended, misses: len(h.tasks)}) {
		c := &portfolio{problem: p, opens: true, resources: s.newResources(Options{})}
		if c.run(ctx); !c.solved {
			return c.proof != nil, false
		}
		mended.commands = c.winner
	}
	if !s.canAnneal(mended.commands) {
		h.plan, h.tasks = mended.commands, nil
		return false, true
	}
	a := p.newAnnealer(mended.commands, 0)
	a.anneal(ctx, annealWork(len(mended.commands)))
	h.plan, h.tasks = p.polish(ctx, a.best), a.now.tasks
	return false, true
}

const (
	maxMended  = 5000 // commands
	hintMemory = 512 << 20
)

func (h *Hinter) next(state gac.State) Hint {
	s := h.solver
	words := func(c interp.Command) string {
		line, _ := s.spell(c, &state)
		return strings.TrimSpace(s.game.Charmap.Decode(line))
	}
	hint := Hint{Command: words(h.plan[0]), Left: len(h.plan)}
	p := s.newStepper(nil)
	for i, c := range h.plan {
		if room := state.Room(); p.play(&state, c) != alive || state.Room() == room {
			if i > 0 && state.Room() == room {
				hint.purpose = words(c)
			}
			break
		}
	}
	return hint
}
