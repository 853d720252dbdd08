package bytecode

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// Evaluate works out an expression from some parts of a state, and reports whether those decide it.
// They never decide RAND, CONN or WEIG. It does not check that operands are in range.
func (e *Expr) Evaluate(s *gac.State, given Parts) (value uint16, known bool) {
	if e.Op == OpStack || !e.Yields() || Reads(e.Op).Has(^given|Seed) || needsDatabase(e.Op) {
		return 0, false
	}
	var operands [2]uint16
	known = true
	for i, arg := range e.Args {
		operand, decided := arg.Evaluate(s, given)
		if decided && operand == 0 && e.Op == gac.OpAnd {
			return 0, true
		}
		operands[i] = operand
		known = known && decided
	}
	if !known {
		return 0, false
	}
	return e.apply(operands, s), true
}

func (e *Expr) apply(operands [2]uint16, s *gac.State) uint16 {
	switch e.Op {
	case gac.OpPush:
		return e.Value
	case gac.OpWith:
		return gac.Carried
	case gac.OpRoom:
		return s.Room()
	case gac.OpTurn:
		return s.Turns()
	case gac.OpCtr:
		return uint16(s.Counter(uint8(operands[0])))
	case gac.OpVbno:
		return uint16(s.Verb())
	case gac.OpNo1:
		return uint16(s.Noun1())
	case gac.OpNo2:
		return uint16(s.Noun2())
	}
	if fact, ok := NewFact(e.Op, operands); ok {
		return Truth(AllHold([]Fact{fact}, s))
	}
	return Calculate(e.Op, operands[0], operands[1])
}

// FalseParts says why a test is false, in its author's terms: it returns those of its Conjuncts that are 0.
// valueOf gives a part's value, if that is known. AND is bitwise, so a false test need not have a false part.
func (e *Expr) FalseParts(valueOf func(*Expr) (value uint16, known bool)) []*Expr {
	return slices.DeleteFunc(e.Conjuncts(), func(part *Expr) bool {
		value, known := valueOf(part)
		return !known || value != 0
	})
}

// Unmet says why a test cannot come out as wanted, in single facts: it looks through NOT, AND and OR, and returns
// the facts that the test needs and that are not possible. Where either of two would do, both must be impossible.
// A part that is no Fact is taken to be possible.
func (e *Expr) Unmet(want bool, possible func(Fact) bool) []Fact {
	switch e.Op {
	case gac.OpNot:
		return e.Args[0].Unmet(!want, possible)
	case gac.OpAnd, gac.OpOr:
		left := e.Args[0].Unmet(want, possible)
		right := e.Args[1].Unmet(want, possible)
		needsBoth := want == (e.Op == gac.OpAnd)
		if needsBoth || len(left) > 0 && len(right) > 0 {
			return append(left, right...)
		}
		return nil
	}
	fact, ok := e.Fact()
	if !want {
		fact = fact.Not()
	}
	if !ok || possible(fact) {
		return nil
	}
	return []Fact{fact}
}
