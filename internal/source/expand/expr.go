// Package expand writes the conditions that GAC's language cannot state briefly, since it has no loops and no calls.
// It works on bytecode: it copies a game's own conditions, with the words of one command filled in.
package expand

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

type expr = bytecode.Expr

func number(n int) *expr { return bytecode.NewConstant(uint16(n)) }

func truth(holds bool) *expr { return number(int(bytecode.Truth(holds))) }

// apply returns an opcode with its operands. It works out any arithmetic and logic that constants decide.
func apply(op gac.Op, args ...*expr) *expr {
	e := &expr{Op: op, Args: args}
	if value, known := e.Evaluate(&noState, 0); known && value <= gac.MaxConstant && op != gac.OpWith {
		return number(int(value))
	}
	if op != gac.OpAnd && op != gac.OpOr {
		return e
	}
	for i, one := range args {
		switch other := args[1-i]; {
		case op == gac.OpOr && one.Is(0), op == gac.OpAnd && one.Is(1) && other.IsTruth():
			return other
		case op == gac.OpOr && one.Is(1) && other.IsTruth():
			return one
		}
	}
	return e
}

var noState gac.State

// on applies an opcode to a constant.
func on(op gac.Op, n int) *expr { return apply(op, number(n)) }

func not(test *expr) *expr { return apply(gac.OpNot, test) }

func equal(e *expr, n int) *expr { return apply(gac.OpEqual, e, number(n)) }

func when(test *expr) *expr { return apply(gac.OpIf, test) }

// allOf joins tests with AND, which works on bits, so it first makes each one 0 or 1.
func allOf(tests ...*expr) *expr {
	all := truth(true)
	for _, test := range tests {
		if !test.IsTruth() {
			test = not(not(test))
		}
		all = apply(gac.OpAnd, all, test)
	}
	return all
}

// anyOf joins with OR a test of each of some items.
func anyOf[T any](items []T, test func(T) *expr) *expr {
	some := truth(false)
	for _, item := range items {
		some = apply(gac.OpOr, some, test(item))
	}
	return some
}

func setCounter(counter int, value *expr) *expr { return apply(gac.OpCset, value, number(counter)) }

func encode(code gac.Code, statements ...*expr) gac.Code {
	for _, statement := range statements {
		for e := range statement.Walk() {
			switch e.Op {
			case gac.OpPush:
				code = code.Push(e.Value)
			case bytecode.OpStack:
			default:
				code = code.Op(e.Op)
			}
		}
	}
	return code
}

// condition returns the code of some statements and an END.
func condition(statements ...*expr) gac.Code { return encode(nil, statements...).Op(gac.OpEnd) }
