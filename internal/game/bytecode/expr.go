// Package bytecode holds what is known of GAC's conditions: their tree form, and what each opcode does.
package bytecode

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// OpStack stands in an Expr for an operand that was on the stack before the statement began, or is missing.
const OpStack = gac.OpPush + 1

// Expr is an opcode with its operands, a constant (gac.OpPush) or OpStack.
type Expr struct {
	Op     gac.Op
	Value  uint16  // of a constant
	Args   []*Expr // in source order
	Offset int     // of the opcode or constant, in the code that was parsed
}

// Constant returns the value of a constant.
func (e *Expr) Constant() (int, bool) { return int(e.Value), e.Op == gac.OpPush }

// Yields reports whether the expression leaves a value on the stack.
func (e *Expr) Yields() bool { return e.Op.Info().Result != gac.RefNone }

// ArgRef says what an operand stands for. In a comparison, as in NO1 = 3, the other side tells.
func (e *Expr) ArgRef(i int) gac.Ref {
	return OperandRef(e.Op, i, e.Args[len(e.Args)-1-i].Op.Info().Result)
}

// Walk visits the operands and then the expression itself, which is the order in which they run.
func (e *Expr) Walk(visit func(*Expr)) {
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
	visit(e)
}

// Parse turns bytecode into statements, in the order in which they run: an IF with its test, each action, END.
// A statement that Yields leaves its value on the stack.
func Parse(code gac.Code) []*Expr {
	var done, stack []*Expr
	for in := range code.Instructions() {
		e := &Expr{Op: in.Op, Value: in.Value, Offset: in.Offset}
		e.Args = make([]*Expr, len(in.Op.Info().Operands))
		for i := range slices.Backward(e.Args) {
			if top := len(stack) - 1; top >= 0 {
				e.Args[i], stack = stack[top], stack[:top]
			} else {
				e.Args[i] = &Expr{Op: OpStack, Offset: in.Offset}
			}
		}
		if stack = append(stack, e); !e.Yields() {
			done, stack = append(done, stack...), stack[:0]
		}
	}
	return append(done, stack...)
}

// Mention is a constant that stands for a room, an object or the like.
type Mention struct {
	Ref    gac.Ref
	Number int
	Op     gac.Op // that takes it
}

// Mentions lists what the constants in some bytecode stand for, in source order.
func Mentions(code gac.Code) []Mention { return MentionsIn(Parse(code)) }

// MentionsIn is Mentions for code that has been parsed.
func MentionsIn(statements []*Expr) []Mention {
	var all []Mention
	var walk func(*Expr)
	walk = func(e *Expr) {
		for i, arg := range e.Args {
			// The 5 of NO1 < 5 is a bound, and not noun 5.
			if n, ok := arg.Constant(); ok && e.ArgRef(i) != gac.RefNumber && e.Op != gac.OpLess && e.Op != gac.OpGreater {
				all = append(all, Mention{e.ArgRef(i), n, e.Op})
			}
			walk(arg)
		}
	}
	for _, statement := range statements {
		walk(statement)
	}
	return all
}

// OperandRef says what an operand stands for. In a comparison that is whatever the other side does.
func OperandRef(op gac.Op, i int, other gac.Ref) gac.Ref {
	ref := op.Info().Operands[i]
	if (op == gac.OpEqual || op == gac.OpLess || op == gac.OpGreater) && other != gac.RefNone && other != gac.RefTruth {
		return other
	}
	if ref == gac.RefTruth {
		return gac.RefNumber
	}
	return ref
}
