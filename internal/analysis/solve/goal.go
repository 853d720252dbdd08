package solve

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

// Goal says what one turn must do. Every part that is not zero must hold in that turn.
type Goal struct {
	Message uint8  // is printed
	Room    uint16 // is where the turn leaves the player
	Score   uint8  // or more

	// Conditions, by their places in interp.Game.Conditions. One of exit or of fire is enough, and one of fault.
	exit  []int // ends the game
	fire  []int // fires
	fault []int // causes a run-time error

	// For an ending that is taken for the win.
	anyWin  *Goal // this or any other that reads like a win, if there are others
	guessed bool  // some other ending may as well be the win
	goesOn  bool  // the game does not stop there

	precautions []need // only steer the search
}

// IsZero reports whether the goal asks for nothing.
func (g *Goal) IsZero() bool {
	return g.Message == 0 && g.Room == 0 && g.Score == 0 && !g.isEnding() && g.fault == nil
}

// widest returns what must be out of reach before the game can be called lost.
func (g *Goal) widest() *Goal { return cmp.Or(g.anyWin, g) }

func (g *Goal) isEnding() bool { return g.exit != nil || g.fire != nil }

// NewGoal takes a message and a room by number or by name. Either may be empty.
func (s *Solver) NewGoal(message, room string, score uint8) (Goal, error) {
	goal := Goal{Score: score}
	if message != "" {
		n, err := s.game.Resolve(gac.RefMessage, message)
		if err != nil || s.game.DB.Message(n) == nil {
			return goal, fmt.Errorf("the game has no message %.40s", plaintext.Printable(message))
		}
		goal.Message = uint8(n)
	}
	if room != "" {
		n, err := s.game.Resolve(gac.RefRoom, room)
		if err != nil || s.game.DB.Room(n) == nil {
			return goal, fmt.Errorf("the game has no room %.40s", plaintext.Printable(room))
		}
		goal.Room = uint16(n)
	}
	return goal, nil
}

func (g *Goal) target(m *relax.Model) (t relax.Target) {
	if g.Message != 0 {
		t = append(t, m.Message(g.Message)...)
	}
	if g.Room != 0 {
		t = append(t, m.Entered(g.Room)...)
	}
	if g.Score != 0 {
		t = append(t, m.Score(g.Score)...)
	}
	if g.isEnding() {
		t = append(t, slices.Concat(m.Exit(g.exit...)[0], m.Fired(g.fire...)[0]))
	}
	if g.fault != nil {
		t = append(t, m.Fault(g.fault[0])...)
	}
	for _, n := range g.precautions {
		t = append(t, m.Holds(n.variable, n.holds)...)
	}
	return t
}

// turn is what one command did, its questions included.
type turn struct {
	end      trace.End
	cause    int // the condition at fault, or -1
	fired    []int
	messages []uint8
}

// exitsBy reports whether one of some conditions got to its EXIT, even if the final score then failed to print.
func (t *turn) exitsBy(conditions []int, s *gac.State) bool {
	over := t.end == trace.EndOver || t.end == trace.EndError && s.Flags()&gac.FlagOver != 0
	return over && len(t.fired) > 0 && slices.Contains(conditions, t.fired[len(t.fired)-1])
}

func (t *turn) prints(message uint8) bool {
	return slices.Contains(t.messages, message) || message == gac.MessagePressAKey && t.end == trace.EndOver
}

func (g *Goal) met(t *turn, s *gac.State) bool {
	wanted := func(serial int) bool { return slices.Contains(g.fire, serial) }
	switch {
	case g.isEnding() && !t.exitsBy(g.exit, s) && !slices.ContainsFunc(t.fired, wanted),
		g.fault != nil && (t.end != trace.EndError || !slices.Contains(g.fault, t.cause)),
		g.Message != 0 && !t.prints(g.Message),
		g.Room != 0 && s.Room() != g.Room:
		return false
	}
	return s.Counter(gac.CounterScore) >= g.Score && t.end != trace.EndHang
}

// outcome is where a command leaves the search.
type outcome uint8

const (
	alive outcome = iota
	dead
	won
)

// stepper plays commands towards a goal. It refuses QUIT, and its LOAD finds nothing.
type stepper struct {
	turn
	runner  *interp.Runner
	serials map[gac.ConditionID]int
	goal    *Goal
	record  *record // may be nil
	steps   int
}

func (s *Solver) newStepper(goal *Goal) *stepper {
	return &stepper{runner: s.compiled.NewRunner(), serials: s.serials, goal: goal}
}

// start makes a new game, and plays it up to its first prompt.
func (p *stepper) start(s *gac.State, seed uint16) outcome {
	return p.finish(s, p.runner.Start(s, seed))
}

func (p *stepper) play(s *gac.State, c interp.Command) outcome {
	p.steps++
	return p.finish(s, p.runner.Step(s, c))
}

func (p *stepper) finish(s *gac.State, end trace.End) outcome {
	r := p.runner
	p.fired, p.messages = r.Fired(), r.Messages()
	for end == trace.EndKey || end == trace.EndName {
		p.fired = slices.Clone(p.fired)
		p.messages = slices.Clone(p.messages)
		end = r.Answer(r.Refusal())
		p.fired = append(p.fired, r.Fired()...)
		p.messages = append(p.messages, r.Messages()...)
	}
	return p.judge(s, end)
}

func (p *stepper) judge(s *gac.State, end trace.End) outcome {
	p.end, p.cause = end, -1
	if end == trace.EndError || end == trace.EndHang {
		if serial, ok := p.serials[p.runner.Cause()]; ok {
			p.cause = serial
		}
	}
	if p.record != nil {
		for _, c := range p.fired {
			p.record.fired[c] = true
		}
	}
	switch {
	case p.goal != nil && p.goal.met(&p.turn, s):
		return won
	case end != trace.EndPrompt:
		return dead
	}
	return alive
}

// replay plays commands until the goal is met. It returns how many that took, or -1.
func (p *stepper) replay(s gac.State, commands []interp.Command) int {
	for i, c := range commands {
		switch p.play(&s, c) {
		case won:
			return i + 1
		case dead:
			return -1
		}
	}
	return -1
}

// trail is a list of commands that shares its beginning with others.
type trail struct {
	before  *trail
	command interp.Command
	length  int32
}

func (t *trail) then(c interp.Command) *trail { return &trail{t, c, int32(t.len() + 1)} }

func (t *trail) len() int {
	if t == nil {
		return 0
	}
	return int(t.length)
}

// since returns the commands that follow an earlier part of the trail.
func (t *trail) since(earlier *trail) []interp.Command {
	commands := make([]interp.Command, t.len()-earlier.len())
	for i := len(commands) - 1; i >= 0; i, t = i-1, t.before {
		commands[i] = t.command
	}
	return commands
}
