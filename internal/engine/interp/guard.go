package interp

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// A guard says when a condition can be skipped. A condition has one only if all that comes before its first IF is
// a single expression which changes nothing and cannot fail. Then a false IF means that nothing at all happens, and
// the guard lists things without which the IF is false. The zero guard never skips.
type guard struct {
	verbs []uint8 // the verb must be one of these; nil for any
	tests []test  // each must hold
	depth int     // how much stack the expression uses
}

// test is an opcode that asks about the state, with constant operands.
type test struct {
	op      gac.Op
	negated bool
	item    uint8  // the noun, adverb, marker, counter or object
	value   uint16 // the room, or the counter's value
}

func (g *guard) passes(s *gac.State) bool {
	for _, t := range g.tests {
		var holds bool
		switch t.op {
		case gac.OpAt:
			holds = s.Room() == t.value
		case gac.OpNoun:
			holds = s.Noun1() == t.item || s.Noun2() == t.item
		case gac.OpAdve:
			holds = s.Adverb() == t.item
		case gac.OpIsSet:
			holds = s.Marker(t.item)
		case gac.OpIsEqu:
			holds = s.Counter(t.item) == uint8(t.value)
		case gac.OpHere:
			holds = s.Location(t.item) == s.Room()
		case gac.OpCarr:
			holds = s.Carrying(t.item)
		case gac.OpAvai:
			holds = s.Carrying(t.item) || s.Location(t.item) == s.Room()
		default:
			holds = s.Location(t.item) == t.value
		}
		if holds == t.negated {
			return false
		}
	}
	return true
}

// term is what is known about a value before the game is played.
type term struct {
	guard           // what must hold if the value is not zero
	constant bool   // the value is limit
	single   bool   // the value is 1 if the guard's one test holds, and else 0
	limit    uint16 // the value is at most this
}

func newGuard(code []instruction) guard {
	var stack []term
	depth := 0
	for _, in := range code {
		if in.op == gac.OpIf && len(stack) == 1 && depth <= gac.StackDepth {
			g := stack[0].guard
			g.depth = depth
			return g
		}
		rest := len(stack) - in.op.Pops()
		if rest < 0 || !harmless(in.op, stack[rest:]) {
			break
		}
		if in.op == gac.OpAt { // it pushes the room for a moment
			depth = max(depth, len(stack)+1)
		}
		stack = append(stack[:rest], evaluate(in, stack[rest:]))
		depth = max(depth, len(stack))
	}
	return guard{}
}

// harmless reports whether an instruction yields a value, changes nothing and cannot fail.
func harmless(op gac.Op, operands []term) bool {
	info := op.Info()
	if info.Result == gac.RefNone || op == gac.OpRand || op == gac.OpConn || op == gac.OpWeig {
		return false
	}
	for i, ref := range info.Operands {
		limit := uint16(0xFF)
		switch ref {
		case gac.RefNumber, gac.RefRoom:
			continue
		case gac.RefCounter:
			limit = gac.CounterCount - 1
		}
		if operands[i].limit > limit {
			return false
		}
	}
	return true
}

func evaluate(in instruction, operands []term) term {
	switch in.op {
	case gac.OpPush:
		return term{constant: true, limit: in.value}
	case gac.OpWith:
		return term{constant: true, limit: gac.Carried}
	case gac.OpNo1, gac.OpNo2, gac.OpVbno, gac.OpCtr:
		return term{limit: 0xFF}
	case gac.OpAnd:
		return both(operands[0], operands[1])
	case gac.OpOr:
		return either(operands[0], operands[1])
	case gac.OpNot:
		if t := operands[0]; t.single {
			t.tests[0].negated = !t.tests[0].negated
			return t
		}
	}
	if in.op.Info().Result != gac.RefTruth {
		return term{limit: 0xFFFF}
	}
	if slices.ContainsFunc(operands, func(t term) bool { return !t.constant }) {
		return term{limit: 1}
	}
	return question(in.op, operands[0].limit, operands[len(operands)-1].limit)
}

// question describes a truth whose first and last operands are constants.
func question(op gac.Op, first, last uint16) term {
	t := test{op: op, item: uint8(last), value: first}
	switch op {
	case gac.OpVerb:
		return term{guard: guard{verbs: []uint8{t.item}}, limit: 1}
	case gac.OpIsReset:
		t.op, t.negated = gac.OpIsSet, true
	case gac.OpAt, gac.OpNoun, gac.OpAdve, gac.OpIsSet, gac.OpIsEqu, gac.OpHere, gac.OpCarr, gac.OpAvai, gac.OpIn:
	default:
		return term{limit: 1}
	}
	return term{guard: guard{tests: []test{t}}, single: true, limit: 1}
}

// both describes a bitwise AND, which is zero if either side is.
func both(a, b term) term {
	t := term{guard: guard{verbs: a.verbs, tests: append(a.tests, b.tests...)}, limit: min(a.limit, b.limit)}
	if t.verbs == nil {
		t.verbs = b.verbs
	}
	return t
}

// either describes a bitwise OR, which is zero if both sides are.
func either(a, b term) term {
	t := term{limit: 0xFFFF}
	if a.verbs != nil && b.verbs != nil {
		t.verbs = slices.Concat(a.verbs, b.verbs)
	}
	return t
}
