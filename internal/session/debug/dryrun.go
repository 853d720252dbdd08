package debug

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
)

// dryRun is a line played in the Go interpreter, with every opcode noted.
type dryRun struct {
	compiled *interp.Game
	turns    []*turn
	record   trace.Record
}

// turn is one command of a line, and the high-priority pass that follows it.
type turn struct {
	// before is the state before the command was parsed, and parsed has its words.
	before, parsed gac.State
	// textStart is where its text begins in the record's.
	textStart int
	attempts  []*attempt
}

// attempt is one condition that was reached.
type attempt struct {
	id gac.ConditionID
	// values holds what each instruction left on top of the stack, by its offset.
	values map[int]uint16
	fired  bool
	// last is the final instruction other than END, with the stack and the state that it found.
	last  trace.Step
	state gac.State
	// failed is set if that was a false IF, and stopped if it ended the table.
	failed, stopped bool
}

// dryRunner follows the interpreter through a line.
type dryRunner struct {
	dryRun
	engine *interp.Engine
	// code is that of the condition being run.
	code  gac.Code
	codes map[gac.ConditionID]gac.Code
	// state and printed are as the last instruction left them.
	state   gac.State
	printed int
	step    trace.Step
}

func runDry(g *game.Game, from trace.Position, line string) (*dryRun, error) {
	// Each turn is known by its high-priority pass, so there must be something in that to see.
	if len(g.DB.High) == 0 {
		g = g.Clone()
		g.DB.High = gac.Code{}.Op(gac.OpEnd)
	}
	p := &dryRunner{state: from.State, codes: map[gac.ConditionID]gac.Code{}}
	for _, c := range g.DB.AllConditions() {
		p.codes[c.ID] = c.Code
	}
	p.compiled = interp.CompileGame(g)
	p.engine = interp.NewEngine(p.compiled, from.Buffers)
	if err := p.engine.SetPosition(from); err != nil {
		return nil, err
	}
	p.engine.ObserveAround(p.before, p.after)
	var err error
	p.record, err = p.engine.Input(line)
	if len(p.turns) == 0 || p.failedBetweenTurns() {
		p.beginTurn(p.record.State)
	}
	return &p.dryRun, err
}

// failedBetweenTurns reports whether a later command failed before any condition, as in an exit to a missing room.
func (p *dryRunner) failedBetweenTurns() bool {
	return failed(p.record.End) && p.record.Cause.Index == 0 && p.record.State.LinePointer() != p.state.LinePointer()
}

func (p *dryRunner) beginTurn(parsed gac.State) {
	p.turns = append(p.turns, &turn{before: p.state, parsed: parsed, textStart: p.printed})
}

func (p *dryRunner) before(step trace.Step) {
	state := p.engine.Position().State
	id, previous := step.Condition, p.step
	afterHigh := previous.Condition.Table == gac.TableHigh && (id.Table != gac.TableHigh || id.Index == 1 && step.Offset == 0)
	if len(p.turns) == 0 || afterHigh {
		p.beginTurn(state)
	}
	t := p.turns[len(p.turns)-1]
	if step.Offset == 0 {
		t.attempts = append(t.attempts, &attempt{id: id, values: map[int]uint16{}})
		p.code = p.codes[id]
	}
	a := t.attempts[len(t.attempts)-1]
	top := uint16(0)
	if len(step.Stack) > 0 {
		top = step.Stack[len(step.Stack)-1]
	}
	if step.Offset > 0 {
		a.values[previous.Offset] = top
	}
	p.step = step
	if step.Op == gac.OpEnd {
		return
	}

	trigger, guarded := trace.Trigger(p.code)
	a.failed = step.Op == gac.OpIf && top == 0 && len(step.Stack) > 0
	a.fired = a.fired || step.Offset == trigger && (!guarded || top != 0)
	step.Stack = append(a.last.Stack[:0], step.Stack...)
	a.last = step
	a.state = state
}

func (p *dryRunner) after() {
	p.state = p.engine.Position().State
	p.printed = p.engine.Printed()
	t := p.turns[len(p.turns)-1]
	t.attempts[len(t.attempts)-1].stopped = p.state.Flags()&(gac.FlagWait|gac.FlagOver) != 0
}
