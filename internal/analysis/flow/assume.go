package flow

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// maxTests is how long a chain of AND and OR the analysis follows.
const maxTests = 64

// assume narrows the state to where an expression is true, or false, and reports whether it can be.
func (s State) assume(e *bytecode.Expr, want bool, depth int) (State, bool) {
	if depth == 0 {
		return s, true
	}
	switch e.Op {
	case gac.OpNot:
		return s.assume(e.Args[0], !want, depth-1)
	case gac.OpAnd, gac.OpOr:
		return s.assumeLogic(e, want, depth-1)
	case gac.OpLess, gac.OpGreater, gac.OpEqual:
		return s.assumeComparison(e, want)
	case gac.OpHere, gac.OpAvai, gac.OpCarr:
		// CARR NO1 says what the noun can be.
		if v, ok := s.variableOf(e.Args[0]); ok {
			return s.narrow(v, s.get(v).filter(func(object uint16) bool {
				_, possible := s.test(e.Op, only(object), Values{}, want)
				return possible
			}))
		}
	}
	if e.Op.Info().Result == gac.RefTruth {
		var args [2]Values
		for i, arg := range e.Args {
			args[i] = s.Eval(arg)
		}
		return s.test(e.Op, args[0], args[1], want)
	}
	if v, ok := s.variableOf(e); ok {
		return s.narrow(v, s.get(v).equalTo(0, !want))
	}
	return s, s.Eval(e).canBe(want)
}

func (v Values) canBe(want bool) bool {
	if want {
		return v.hasOther(0)
	}
	return v.Has(0)
}

func (s State) assumeLogic(e *bytecode.Expr, want bool, depth int) (State, bool) {
	// AND is bitwise, so with an operand that is not 0 or 1 it can be false when both are true.
	bitwise := e.Op == gac.OpAnd && (!e.Args[0].IsTruth() || !e.Args[1].IsTruth())
	if bitwise {
		if possible := s.Eval(e).canBe(want); !possible || !want {
			return s, possible
		}
	}
	left, leftPossible := s.assume(e.Args[0], want, depth)
	if needsBoth := want == (e.Op == gac.OpAnd); needsBoth {
		if !leftPossible {
			return s, false
		}
		return left.assume(e.Args[1], want, depth)
	}
	right, rightPossible := s.assume(e.Args[1], want, depth)
	return s.merge(left, leftPossible, right, rightPossible)
}

// merge returns what is known if at least one of two narrowings of s holds.
func (s State) merge(a State, aPossible bool, b State, bPossible bool) (State, bool) {
	if !aPossible {
		return b, bPossible
	}
	if !bPossible {
		return a, true
	}
	merged := s
	for f := a.known; f != s.known; f = f.older {
		if other, narrowed := b.lookup(f.variable); narrowed {
			merged = merged.with(f.variable, a.get(f.variable).union(other))
		}
	}
	return merged, true
}

func (s State) assumeComparison(e *bytecode.Expr, want bool) (State, bool) {
	for side, arg := range e.Args {
		v, isVariable := s.variableOf(arg)
		other, isSingle := s.Eval(e.Args[1-side]).Single()
		if !isVariable || !isSingle {
			continue
		}
		return s.narrow(v, s.get(v).filter(func(n uint16) bool {
			operands := [2]uint16{other, other}
			operands[side] = n
			return bytecode.Calculate(e.Op, operands[0], operands[1]) == bytecode.Truth(want)
		}))
	}
	return s, s.Eval(e).canBe(want)
}

// variableOf returns the variable that an expression does no more than read.
func (s State) variableOf(e *bytecode.Expr) (variable, bool) {
	if e.Op == gac.OpCtr {
		n, ok := s.Eval(e.Args[0]).Single()
		return variable{gac.RefCounter, n}, ok
	}
	return readBy(e.Op)
}

func (s State) narrow(v variable, values Values) (State, bool) {
	return s.with(v, values), !values.empty()
}

func (s State) equals(v variable, n uint16, want bool) (State, bool) {
	return s.narrow(v, s.get(v).equalTo(n, want))
}

// test is assume for an opcode that asks about the game's state.
func (s State) test(op gac.Op, a, b Values, want bool) (State, bool) {
	n, single := a.Single()
	m, secondSingle := b.Single()
	if !single || op.Pops() == 2 && !secondSingle {
		return s, true
	}
	switch op {
	case gac.OpVerb:
		return s.equals(verbVariable, n, want)
	case gac.OpAdve:
		return s.equals(adverbVariable, n, want)
	case gac.OpAt:
		return s.equals(roomVariable, n, want)
	case gac.OpIsSet, gac.OpIsReset:
		return s.equals(variable{gac.RefMarker, n}, 1, want == (op == gac.OpIsSet))
	case gac.OpIsEqu:
		return s.equals(variable{gac.RefCounter, m}, n&0xFF, want)
	case gac.OpIn:
		return s.equals(variable{gac.RefObject, m}, n, want)
	case gac.OpNoun:
		first, firstPossible := s.equals(noun1Variable, n, want)
		if !want {
			second, secondPossible := first.equals(noun2Variable, n, false)
			return second, firstPossible && secondPossible
		}
		second, secondPossible := s.equals(noun2Variable, n, true)
		return s.merge(first, firstPossible, second, secondPossible)
	case gac.OpCarr, gac.OpHere, gac.OpAvai:
		return s.testObject(op, variable{gac.RefObject, n}, want)
	}
	return s, true
}

func (s State) testObject(op gac.Op, object variable, want bool) (State, bool) {
	rooms := s.get(roomVariable)
	places := s.get(object)
	s.game.work -= len(places.list)
	return s.narrow(object, places.filter(func(place uint16) bool {
		switch {
		case gac.IsCarried(place):
			return want == (op != gac.OpHere)
		case op == gac.OpCarr:
			return !want
		case want:
			return rooms.Has(place)
		}
		return rooms.hasOther(place)
	}))
}
