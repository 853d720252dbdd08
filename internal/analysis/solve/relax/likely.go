package relax

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// To err only one way, the model has to allow some things that hardly ever happen, and that would make almost anything
// look easy:
//
//   - a counter that picks out a marker, a counter or an object rises past every number that the game has for it;
//   - a second noun stands for anything at all, in a condition that has too many pairs of nouns;
//   - a computed number picks out a scratch marker, and finds it set;
//   - the player keeps an object although the high table takes it away, as when a hot pan is held without a glove.
//
// Each of those needs the node Model.unlikely. Proofs take that to be true, and a search does better without it.

// Likely returns the part of a Reach that needs nothing unlikely, which is r itself if the model has no such thing.
// Otherwise it proves nothing, and neither does its Scope.
func (r *Reach) Likely() *Reach { return r.likely() }

// LikelyFor returns the Likely part if that allows a target, and otherwise the whole.
func (r *Reach) LikelyFor(t Target) *Reach {
	if likely := r.Likely(); likely.Allows(t) {
		return likely
	}
	return r
}

// findIndexLimits gives each counter that picks out a marker, a counter or an object the greatest number that the game
// sets it to or compares it with.
func (m *Model) findIndexLimits() {
	var greatest [gac.CounterCount]uint16
	var picks [gac.CounterCount]bool
	for _, c := range m.conditions {
		for _, statement := range bytecode.Parse(c.Code) {
			for e := range statement.Walk() {
				if n, value, ok := counterAndNumber(e); ok {
					greatest[n] = max(greatest[n], value)
				}
				for _, n := range pickingCounters(e) {
					picks[n] = true
				}
			}
		}
	}
	for n, limit := range greatest {
		if picks[n] {
			m.indexLimits[n] = limit
		}
	}
}

// counterAndNumber understands an opcode that sets a counter to a constant, or compares it with one.
func counterAndNumber(e *bytecode.Expr) (counter uint8, number uint16, ok bool) {
	if f, ok := e.Fact(); ok && f.Subject() == gac.RefCounter {
		return uint8(f.Number % gac.CounterCount), f.Value, true
	}
	if e.Op == gac.OpCset {
		for _, a := range e.Assignments() {
			return uint8(a.Number % gac.CounterCount), a.Value, a.Known
		}
	}
	return 0, 0, false
}

// pickingCounters returns the counters from which an opcode works out the number of a marker, a counter or an object.
func pickingCounters(e *bytecode.Expr) (counters []uint8) {
	for i, ref := range e.Op.Info().Operands {
		if ref != gac.RefMarker && ref != gac.RefCounter && ref != gac.RefObject {
			continue
		}
		for inner := range e.Args[i].Walk() {
			if inner.Op == gac.OpCtr && inner.Args[0].Op == gac.OpPush {
				counters = append(counters, uint8(inner.Args[0].Value%gac.CounterCount))
			}
		}
	}
	return counters
}

// stepped returns the value of a counter after INCR or DECR.
func (b *builder) stepped(op gac.Op, n uint8) *value {
	next, limit := b.calculate(op, b.read(Counter(n)), b.number(1)), b.indexLimits[n]
	if op != gac.OpIncr || limit == 0 {
		return next
	}
	return b.remember(operation{op: op, a: next}, func() *value {
		limited := &value{cases: slices.Clone(next.cases), other: next.other}
		for i, c := range limited.cases {
			if c.number > limit {
				limited.cases[i].needs = b.and(c.needs, b.unlikely)
			}
		}
		return limited
	})
}

// findTakers notes the high conditions that take an object away whenever it is carried and some other facts hold.
func (m *Model) findTakers() {
	for _, c := range m.high {
		tests := m.leadingTests(c)
		if len(tests) != 1 || len(c.facts) < 2 || len(tests[0].Conjuncts()) != len(c.facts) {
			continue
		}
		// A fact that the condition itself changes, or that any move may change, does not stand in the way for long.
		passes := func(f bytecode.Fact) bool {
			return f.Op != gac.OpIsSet && f.Op != gac.OpCarr || slices.Contains(c.writes, Subject(f.Subject(), f.Number))
		}
		for _, object := range takenAway(c.statements[1:]) {
			carried := bytecode.Fact{Op: gac.OpCarr, Number: uint16(object)}
			others := slices.DeleteFunc(slices.Clone(c.facts), func(f bytecode.Fact) bool { return f == carried })
			if len(others) == len(c.facts)-1 && !slices.ContainsFunc(others, passes) {
				m.takers[object] = append(m.takers[object], others)
			}
		}
	}
}

// takenAway returns the objects that some statements drop or send elsewhere, before they test anything.
func takenAway(statements []*bytecode.Expr) (objects []uint8) {
	for _, statement := range statements {
		if statement.Op == gac.OpIf {
			break
		}
		for _, a := range statement.Assignments() {
			if statement.Op == gac.OpDrop || statement.Op == gac.OpTo && a.Known && !gac.IsCarried(a.Value) {
				objects = append(objects, uint8(a.Number))
			}
		}
	}
	return objects
}

// keeping returns what it takes for the player to keep an object.
func (b *builder) keeping(object *value) Node {
	if !object.constant() {
		return always
	}
	needs := always
	for _, facts := range b.takers[uint8(object.cases[0].number)] {
		escapes := b.unlikely
		for _, f := range facts {
			variable := Subject(f.Subject(), f.Number)
			if b.scratch[variable] {
				escapes = always
			}
			escapes = b.or(escapes, b.where(b.read(variable), func(n uint16) bool { return !f.HoldsFor(n, nil) }))
		}
		needs = b.and(needs, escapes)
	}
	return needs
}

// containerPairs returns the patterns of a condition in which one noun is an object, and the other the place where that
// begins. Games keep what is in a box in the room that has the box's number, and ask NO2 IN NO1.
func (b *builder) containerPairs(c *condition, list []pattern) (pairs []pattern) {
	if !slices.ContainsFunc(c.statements, asksWhatIsInside) {
		return nil
	}
	homes := map[int32]int32{}
	for _, object := range b.db.Objects {
		homes[int32(object.Number)] = int32(object.Room)
	}
	for _, p := range list {
		first := p.shared[slotNoun1]
		for _, second := range b.words[slotNoun2] {
			if first <= 0 || second == 0 || homes[first] != second && homes[second] != first {
				continue
			}
			pair := p.withWord(slotNoun2, second)
			if pair.residue = b.fold(c.code, pair.sample); pair.residue.id != 0 {
				pairs = append(pairs, pair)
			}
		}
	}
	return pairs
}

func asksWhatIsInside(statement *bytecode.Expr) bool {
	for e := range statement.Walk() {
		if e.Op == gac.OpIn && e.Args[0].Reads().Has(bytecode.Nouns) && e.Args[1].Reads().Has(bytecode.Nouns) {
			return true
		}
	}
	return false
}
