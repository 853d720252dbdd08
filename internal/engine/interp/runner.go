package interp

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

// Runner plays single commands on states that its caller owns, with no text and no allocation. It remembers nothing
// from one Step to the next. Each goroutine needs its own.
//
// In a state at the prompt, these decide the future: locations, counters, markers, room, weight, strength, IT, the
// seed's low byte, and FlagText (only if some picture is faulty). The words are zero, and the other flags are spent.
type Runner struct {
	m machine
}

// NewRunner returns a Runner for the game.
func (g *Game) NewRunner() *Runner {
	r := &Runner{machine{opcodes: &opcodes}}
	r.m.game = g
	return r
}

// Start makes s a new game, and plays it up to its first prompt.
func (r *Runner) Start(s *gac.State, seed uint16) trace.End {
	r.m.state = s
	r.m.restart(seed)
	return r.m.end
}

// Step plays a line of one command on a state that is at the prompt.
func (r *Runner) Step(s *gac.State, c Command) trace.End {
	m := &r.m
	m.state = s
	m.condition = nil
	m.depth = 0
	m.setFlags(gac.FlagNewLine)
	m.setWords(c)
	m.run(stageCommand)
	return m.end
}

// Answer carries on with the same state straight after EndKey or EndName, and does nothing at any other time.
// Refusal refuses QUIT. Whatever the name, SAVE keeps nothing and LOAD finds nothing.
func (r *Runner) Answer(key string) trace.End {
	m := &r.m
	if m.end == trace.EndKey || m.end == trace.EndName {
		m.answer = key
		m.run(stageAnswer)
	}
	return m.end
}

// Fired returns the conditions that the last call fired, as indexes into Game.Conditions.
// Like Messages and Rooms, it is valid until the next call.
func (r *Runner) Fired() []int { return r.m.fired }

// Messages returns the messages that the last call would have printed.
func (r *Runner) Messages() []uint8 { return r.m.messages }

// Rooms returns the rooms that the last call would have described.
func (r *Runner) Rooms() []uint16 { return r.m.rooms }

// Reason says what went wrong after EndError.
func (r *Runner) Reason() trace.Reason { return r.m.reason }

// Cause returns what a Record's Cause would be.
func (r *Runner) Cause() gac.ConditionID { return r.m.cause() }

// Refusal returns the key that answers no to QUIT.
func (r *Runner) Refusal() string { return r.m.game.Refusal() }
