package flow

import (
	"iter"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Condition is one line of a table, as the engine would run it.
type Condition struct {
	gac.Condition
	Steps []Step
	// Left holds the values that it pushes without an opcode to take them at once.
	Left []*bytecode.Expr
}

// Step is an IF or an action, with the expressions that give its operands.
type Step struct {
	*bytecode.Expr
	// Live says that the engine may get here. State is what can be true before it does.
	Live  bool
	State State
	// Passes says that the engine may go on to the next step.
	Passes bool
	// StopFollows says that, if it does, the table is sure to end within this condition.
	StopFollows bool
}

func parse(c gac.Condition) *Condition {
	parsed := &Condition{Condition: c}
	for _, e := range bytecode.Parse(c.Code) {
		if e.Yields() {
			parsed.Left = append(parsed.Left, e)
		} else if e.Op != gac.OpEnd {
			parsed.Steps = append(parsed.Steps, Step{Expr: e})
		}
	}
	for i := len(parsed.Steps) - 1; i > 0; i-- {
		next := parsed.Steps[i]
		parsed.Steps[i-1].StopFollows = bytecode.EndsTable(next.Op) || next.Op != gac.OpIf && next.StopFollows
	}
	return parsed
}

// Use is an operand that stands for a room, an object, a message, a marker, a counter or a word.
type Use struct {
	Step    *Step
	By      *bytecode.Expr // the opcode that takes it
	Operand *bytecode.Expr
	Ref     gac.Ref
}

// Values returns what the operand can be. Where the step cannot be reached, only a constant is known.
func (u Use) Values() Values {
	switch {
	case u.Operand.Op == gac.OpPush:
		return only(u.Operand.Value)
	case u.Step.Live:
		return u.Step.State.Eval(u.Operand)
	}
	return anything
}

// Uses yields the operands that refer to something, counting the number in a test such as NO1 = 5.
func (c *Condition) Uses() iter.Seq[Use] {
	return func(yield func(Use) bool) {
		for i := range c.Steps {
			for e := range c.Steps[i].Walk() {
				for n, arg := range e.Args {
					ref := e.Op.Info().Operands[n]
					if e.Op == gac.OpEqual && arg.Op == gac.OpPush {
						ref = e.ArgRef(n)
					}
					if ref >= gac.RefRoom && !yield(Use{&c.Steps[i], e, arg, ref}) {
						return
					}
				}
			}
		}
	}
}
