package solve

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
)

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
	solver *Solver
	runner *interp.Runner
	goal   *Goal
	record *record // may be nil
	steps  int
	// fatal says that some turn would have met the goal, had it not shown a death.
	fatal bool

	toLoad *gac.State // what the next LOAD finds after all
	// If set, these are told of each command before it is played, and of each question before it is answered.
	onCommand  func(c interp.Command, s *gac.State)
	onQuestion func(op gac.Op, s *gac.State)
}

func (s *Solver) newStepper(goal *Goal) *stepper {
	return &stepper{solver: s, runner: s.compiled.NewRunner(), goal: goal}
}

func (p *stepper) play(s *gac.State, c interp.Command) outcome {
	p.steps++
	if p.onCommand != nil {
		p.onCommand(c, s)
	}
	return p.finish(s, p.runner.Step(s, c))
}

// finish answers the questions of a turn, and judges it.
func (p *stepper) finish(s *gac.State, end trace.End) outcome {
	r := p.runner
	p.listen()
	var asker gac.ConditionID
	for earlier := 0; end == trace.EndKey || end == trace.EndName; earlier++ {
		if r.Cause() != asker {
			asker, earlier = r.Cause(), 0
		}
		op := p.solver.question(asker, earlier)
		p.asked = append(p.asked, op)
		if p.onQuestion != nil {
			p.onQuestion(op, s)
		}
		if op == gac.OpLoad && p.toLoad != nil {
			*s, p.toLoad = *p.toLoad, nil
		}
		end = p.answer(r.Refusal())
	}
	return p.judge(s, end)
}

// listen takes in what the runner's last call did, as the start of a turn.
func (p *stepper) listen() {
	p.fired, p.messages, p.rooms = p.runner.Fired(), p.runner.Messages(), p.runner.Rooms()
	p.asked = p.asked[:0]
}

// answer carries on after a question, and adds what follows to the turn.
func (p *stepper) answer(key string) trace.End {
	p.fired, p.messages, p.rooms = slices.Clone(p.fired), slices.Clone(p.messages), slices.Clone(p.rooms)
	end := p.runner.Answer(key)
	p.fired = append(p.fired, p.runner.Fired()...)
	p.messages = append(p.messages, p.runner.Messages()...)
	p.rooms = append(p.rooms, p.runner.Rooms()...)
	return end
}

func (p *stepper) judge(s *gac.State, end trace.End) outcome {
	p.end, p.cause = end, -1
	if end == trace.EndError || end == trace.EndHang {
		if serial, ok := p.solver.serials[p.runner.Cause()]; ok {
			p.cause = serial
		}
	}
	if p.record != nil {
		for _, c := range p.fired {
			p.record.fired[c] = true
		}
	}
	if p.goal != nil {
		met, fatal := p.goal.met(&p.turn, s)
		if met {
			return won
		}
		p.fatal = p.fatal || fatal
	}
	if end != trace.EndPrompt {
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
