package interp

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// A guard says when a condition can be skipped. A condition has one only if all that comes before its first IF is
// a single expression which changes nothing and cannot fail. Then a false IF means that nothing at all happens, and
// the guard lists things without which the IF is false. The zero guard never skips.
type guard struct {
	verbs []uint8         // the verb must be one of these; nil for any
	rooms []uint16        // likewise the room
	facts []bytecode.Fact // each must hold
	// exact says that the IF is true whenever the guard passes, so that its expression need not be worked out.
	exact bool
	next  int // the instruction after the IF
	depth int // how much stack the expression uses
}

func (g *guard) passes(s *gac.State) bool {
	return (g.rooms == nil || slices.Contains(g.rooms, s.Room())) && bytecode.AllHold(g.facts, s)
}

// term is what is known about a value before the game is played.
type term struct {
	guard           // what must hold if the value is not zero
	constant bool   // the value is limit
	single   bool   // the value is 1 if the guard's one fact holds, and else 0
	limit    uint16 // the value is at most this
	counter  bool   // the value is that of counter number
	number   uint16
}

func newGuard(code []instruction) guard {
	var stack []term
	depth := 0
	for i, in := range code {
		if in.op == gac.OpIf && len(stack) == 1 && depth <= gac.StackDepth {
			g := stack[0].guard
			g.depth, g.next = depth, i+1
			return g
		}
		rest := len(stack) - in.op.Pops()
		if rest < 0 || !bytecode.Harmless(in.op, limits(stack[rest:])) {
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

func evaluate(in instruction, operands []term) term {
	switch in.op {
	case gac.OpPush:
		return term{constant: true, limit: in.value}
	case gac.OpWith:
		return term{constant: true, limit: gac.Carried}
	case gac.OpAnd:
		return both(operands[0], operands[1])
	case gac.OpOr:
		return either(operands[0], operands[1])
	case gac.OpCtr:
		if operands[0].constant {
			return term{counter: true, number: operands[0].limit, limit: 0xFF}
		}
	case gac.OpLess, gac.OpGreater, gac.OpEqual:
		if operands[0].counter && operands[1].constant {
			return factTerm(bytecode.Fact{Op: in.op, Number: operands[0].number, Value: operands[1].limit})
		}
	case gac.OpNot:
		if t := operands[0]; t.single {
			t.facts[0] = t.facts[0].Not()
			return t
		}
	}
	computed := slices.ContainsFunc(operands, func(t term) bool { return !t.constant })
	if computed || in.op.Info().Result != gac.RefTruth {
		return term{limit: bytecode.MaxResult(in.op)}
	}
	return testTerm(in.op, limits(operands))
}

// testTerm describes a test whose operands are constants.
func testTerm(op gac.Op, operands [2]uint16) term {
	fact, ok := bytecode.NewFact(op, operands)
	switch {
	case !ok:
		return term{limit: 1}
	case op == gac.OpVerb:
		return term{guard: guard{verbs: []uint8{uint8(fact.Number)}, exact: true}, limit: 1}
	}
	return factTerm(fact)
}

func factTerm(fact bytecode.Fact) term {
	return term{guard: guard{facts: []bytecode.Fact{fact}, exact: true}, single: true, limit: 1}
}

// limits returns the most that each operand can be.
func limits(operands []term) (most [2]uint16) {
	for i, t := range operands {
		most[i] = t.limit
	}
	return most
}

// both describes a bitwise AND, which is zero if either side is.
func both(a, b term) term {
	t := term{guard: guard{verbs: a.verbs, facts: append(a.facts, b.facts...)}, limit: min(a.limit, b.limit)}
	t.exact = a.exact && b.exact && (a.verbs == nil || b.verbs == nil)
	t.rooms = a.rooms
	if t.rooms == nil {
		t.rooms = b.rooms
	} else if b.rooms != nil {
		t.exact = false
	}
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
		t.exact = a.exact && b.exact && a.facts == nil && b.facts == nil && a.rooms == nil && b.rooms == nil
	} else if first, second := a.onlyRooms(), b.onlyRooms(); first != nil && second != nil {
		t.rooms, t.exact = slices.Concat(first, second), true
	}
	if a.limit <= 1 && b.limit <= 1 {
		t.limit = 1
	}
	return t
}

// onlyRooms returns the rooms in which a value is 1, if it is 0 in all others.
func (t *term) onlyRooms() []uint16 {
	switch {
	case t.single && t.facts[0].Op == gac.OpAt && !t.facts[0].Negated:
		return []uint16{t.facts[0].Value}
	case t.exact && t.facts == nil && t.verbs == nil:
		return t.rooms
	}
	return nil
}
