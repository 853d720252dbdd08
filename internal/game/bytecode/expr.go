// Package bytecode holds what is known of GAC's conditions: their tree form, the engine's arithmetic, what each
// opcode reads, writes and ends, and why a test is false. The interpreter and every analysis take these facts from
// here, and the tests check them against the interpreter.
package bytecode

import (
	"iter"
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

// Walk yields all that lies within an expression and then the expression itself, which is the order in which they run.
func (e *Expr) Walk() iter.Seq[*Expr] {
	return func(yield func(*Expr) bool) { e.walk(yield) }
}

func (e *Expr) walk(yield func(*Expr) bool) bool {
	for _, arg := range e.Args {
		if !arg.walk(yield) {
			return false
		}
	}
	return yield(e)
}

// Contains reports whether any of some opcodes occurs in an expression.
func (e *Expr) Contains(ops ...gac.Op) bool {
	for inner := range e.Walk() {
		if slices.Contains(ops, inner.Op) {
			return true
		}
	}
	return false
}

// Conjuncts returns the tests that an expression joins with AND, from left to right.
func (e *Expr) Conjuncts() []*Expr { return e.appendConjuncts(nil) }

func (e *Expr) appendConjuncts(list []*Expr) []*Expr {
	if e.Op != gac.OpAnd {
		return append(list, e)
	}
	list = e.Args[0].appendConjuncts(list)
	return e.Args[1].appendConjuncts(list)
}

// maxChain is how many of a chain of AND, OR and XOR IsTruth looks at. It takes the rest on trust.
const maxChain = 64

// IsTruth reports whether an expression, by its form, yields only 0 or 1.
func (e *Expr) IsTruth() bool {
	for range maxChain {
		if !IsBitwise(e.Op) {
			return e.Op.Info().Result == gac.RefTruth
		}
		if !e.Args[1].IsTruth() {
			return false
		}
		e = e.Args[0]
	}
	return true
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
		stack = append(stack, e)
		if !e.Yields() {
			done = append(done, stack...)
			stack = stack[:0]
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
	if IsComparison(op) && other != gac.RefNone && other != gac.RefTruth {
		return other
	}
	if ref == gac.RefTruth {
		return gac.RefNumber
	}
	return ref
}

// NewConstant returns the expression for a number.
func NewConstant(n uint16) *Expr { return &Expr{Op: gac.OpPush, Value: n} }

// Is reports whether an expression is one constant.
func (e *Expr) Is(n uint16) bool { return e.Op == gac.OpPush && e.Value == n }
