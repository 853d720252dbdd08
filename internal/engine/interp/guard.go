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
	facts []bytecode.Fact // each must hold
	depth int             // how much stack the expression uses
}

func (g *guard) passes(s *gac.State) bool { return bytecode.AllHold(g.facts, s) }

// term is what is known about a value before the game is played.
type term struct {
	guard           // what must hold if the value is not zero
	constant bool   // the value is limit
	single   bool   // the value is 1 if the guard's one fact holds, and else 0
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
		return term{guard: guard{verbs: []uint8{uint8(fact.Number)}}, limit: 1}
	}
	return term{guard: guard{facts: []bytecode.Fact{fact}}, single: true, limit: 1}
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
