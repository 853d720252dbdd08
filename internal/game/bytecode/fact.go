package bytecode

import "github.com/zxgac/zxgac/gac"

// Fact is a statement about one thing in a game's state, such as "marker 5 is set" or "object 2 is not here".
type Fact struct {
	// Op is the test that asks. It is never RES?, which is SET? negated. <, > and = compare a counter with Value.
	Op      gac.Op
	Negated bool
	Number  uint16 // the word, marker, counter or object
	Value   uint16 // the room, or what the counter is compared with
}

// NewFact returns what an opcode asks about the state, given its operands. It fails if the opcode is no such test.
func NewFact(op gac.Op, operands [2]uint16) (Fact, bool) {
	switch op {
	case gac.OpAt:
		return Fact{Op: op, Value: operands[0]}, true
	case gac.OpVerb, gac.OpNoun, gac.OpAdve, gac.OpIsSet, gac.OpHere, gac.OpCarr, gac.OpAvai:
		return Fact{Op: op, Number: operands[0]}, true
	case gac.OpIsReset:
		return Fact{Op: gac.OpIsSet, Negated: true, Number: operands[0]}, true
	case gac.OpIsEqu:
		return Fact{Op: gac.OpEqual, Number: operands[1], Value: operands[0] & 0xFF}, true
	case gac.OpIn:
		return Fact{Op: op, Number: operands[1], Value: operands[0]}, true
	}
	return Fact{}, false
}

// Fact returns what an expression asks, if it is a test with constant operands or has the form CTR 1 < 5.
func (e *Expr) Fact() (Fact, bool) {
	if IsComparison(e.Op) {
		left, right := e.Args[0], e.Args[1]
		if left.Op != gac.OpCtr || left.Args[0].Op != gac.OpPush || right.Op != gac.OpPush {
			return Fact{}, false
		}
		return Fact{Op: e.Op, Number: left.Args[0].Value, Value: right.Value}, true
	}
	var operands [2]uint16
	for i, arg := range e.Args {
		switch {
		case arg.Op == gac.OpPush:
			operands[i] = arg.Value
		case arg.Op == gac.OpWith && e.Op == gac.OpIn && i == 0:
			operands[i] = gac.Carried
		default:
			return Fact{}, false
		}
	}
	return NewFact(e.Op, operands)
}

// Not returns the opposite fact.
func (f Fact) Not() Fact {
	f.Negated = !f.Negated
	return f
}

// Subject says what the fact is about: a word, a marker, a counter, an object's place, or the player's room.
func (f Fact) Subject() gac.Ref {
	switch {
	case IsComparison(f.Op):
		return gac.RefCounter
	case f.Op == gac.OpIn:
		return gac.RefObject
	}
	return f.Op.Info().Operands[0]
}

// HoldsFor reports whether the fact holds when its subject has a value. isHere says which rooms count as the player's.
func (f Fact) HoldsFor(value uint16, isHere func(room uint16) bool) bool {
	var holds bool
	switch f.Op {
	case gac.OpAt, gac.OpIn:
		holds = value == f.Value
	case gac.OpVerb, gac.OpNoun, gac.OpAdve:
		holds = value == f.Number
	case gac.OpIsSet:
		holds = value != 0
	case gac.OpHere:
		holds = isHere(value)
	case gac.OpCarr:
		holds = gac.IsCarried(value)
	case gac.OpAvai:
		holds = gac.IsCarried(value) || isHere(value)
	default:
		holds = Calculate(f.Op, value, f.Value) != 0
	}
	return holds != f.Negated
}

// AllHold reports whether each of some facts holds in a state. The interpreter spends most of its time here.
func AllHold(facts []Fact, s *gac.State) bool {
	for _, f := range facts {
		var holds bool
		switch n := uint8(f.Number); f.Op {
		case gac.OpAt:
			holds = s.Room() == f.Value
		case gac.OpVerb:
			holds = uint16(s.Verb()) == f.Number
		case gac.OpNoun:
			holds = uint16(s.Noun1()) == f.Number || uint16(s.Noun2()) == f.Number
		case gac.OpAdve:
			holds = uint16(s.Adverb()) == f.Number
		case gac.OpIsSet:
			holds = s.Marker(n)
		case gac.OpHere:
			holds = s.Location(n) == s.Room()
		case gac.OpCarr:
			holds = s.Carrying(n)
		case gac.OpAvai:
			holds = s.Carrying(n) || s.Location(n) == s.Room()
		case gac.OpIn:
			holds = s.Location(n) == f.Value
		default:
			holds = Calculate(f.Op, uint16(s.Counter(n)), f.Value) != 0
		}
		if holds == f.Negated {
			return false
		}
	}
	return true
}
