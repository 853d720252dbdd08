package solve

import (
	"errors"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/lazyregexp"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// Position is a saved game.
type Position struct {
	Name  string // in Spectrum codes
	State gac.State
}

// loading is how a new game gets to a saved position.
type loading struct {
	Position
	// commands lead up to the LOAD, which the last of them runs. There are none if the opening does.
	commands []interp.Command
}

// ErrNoLoad is the error for a game in which a position cannot be loaded.
var ErrNoLoad = errors.New("the game offers no LOAD near its start")

// From returns a Solver for games that begin by loading a position with the game's own LOAD.
func (s *Solver) From(p Position) (*Solver, error) {
	commands, ok := s.findQuestion(s.newGame(), gac.OpLoad)
	if s.opensWithLoad() {
		commands, ok = nil, true
	}
	if !ok {
		return nil, ErrNoLoad
	}
	from := *s
	from.loading = &loading{p, commands}
	return from.withState(p.State), nil
}

// newGame returns the state at the first prompt, with nothing loaded.
func (s *Solver) newGame() gac.State {
	var state gac.State
	p := s.newStepper(nil)
	p.finish(&state, p.runner.Start(&state, 1))
	return state
}

func (s *Solver) opensWithLoad() bool {
	p := s.newStepper(nil)
	state := new(gac.State)
	p.finish(state, p.runner.Start(state, 1))
	return slices.Contains(p.asked, gac.OpLoad)
}

// findQuestion returns the fewest commands that run a SAVE or a LOAD, if a short search finds some.
func (s *Solver) findQuestion(from gac.State, op gac.Op) (commands []interp.Command, ok bool) {
	const maxPositions = 200
	p := s.newStepper(nil)
	queue, seen := []waypoint{{state: from}}, map[uint64]bool{}
	known := newMask(maskOf(slices.DeleteFunc(slices.Clone(allVariables), s.model.IsClock)))
	for i := 0; i < len(queue); i++ {
		for _, c := range s.everyCommand(queue[i].state.Room()) {
			next := queue[i].state
			lives := p.play(&next, c) == alive
			if slices.Contains(p.asked, op) {
				return queue[i].trail.then(c).since(nil), true
			}
			if key := known.hash(&next); lives && !seen[key] && len(queue) < maxPositions {
				seen[key] = true
				queue = append(queue, waypoint{state: next, trail: queue[i].trail.then(c)})
			}
		}
	}
	return nil, false
}

// start makes a new game, loads the Solver's position if it has one, and plays up to the next prompt.
func (p *stepper) start(s *gac.State, seed uint16) outcome {
	l := p.solver.loading
	if l == nil {
		return p.finish(s, p.runner.Start(s, seed))
	}
	opening := l.commands
	if opening == nil {
		p.toLoad = &l.State
	}
	goal := p.goal
	defer func() { p.goal, p.toLoad = goal, nil }()
	if opening != nil {
		p.goal = nil // nothing before the LOAD counts
	}
	result := p.finish(s, p.runner.Start(s, seed))
	for i := 0; i < len(opening) && result == alive; i++ {
		if i == len(opening)-1 {
			p.goal, p.toLoad = goal, &l.State
		}
		result = p.play(s, opening[i])
	}
	return result
}

// question returns the opcode that is asking, given the condition that asked before and how often in a row.
func (s *Solver) question(asker gac.ConditionID, earlier int) gac.Op {
	for in := range s.conditions[s.serials[asker]].Code.Instructions() {
		if in.Op != gac.OpSave && in.Op != gac.OpLoad && in.Op != gac.OpQuit {
			continue
		}
		if earlier--; earlier < 0 {
			return in.Op
		}
	}
	return gac.OpNop
}

var asksForLoad = &lazyregexp.Regexp{Pattern: `\b(load|restore|carg\w+)\b[^.!?]{0,80}\b(saved?|savegame|position|data|parte?|partida)\b`}

// wantsPosition reports whether a new game asks the player for a saved position, by running LOAD or in so many words.
func (s *Solver) wantsPosition() bool {
	if s.loading != nil {
		return false
	}
	if s.opensWithLoad() {
		return true
	}
	var state gac.State
	p := s.newStepper(nil)
	p.start(&state, 1)
	if !asksForLoad.Get().MatchString(s.wordsOf(mentions(p.messages, p.rooms))) || p.end != trace.EndPrompt {
		return false
	}
	_, canLoad := s.findQuestion(state, gac.OpLoad)
	return canLoad
}
