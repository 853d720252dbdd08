package relax

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Subject returns the variable of a marker, a counter, an object's place or the player's room.
func Subject(ref gac.Ref, number uint16) Variable {
	switch ref {
	case gac.RefMarker:
		return Marker(uint8(number))
	case gac.RefCounter:
		return Counter(uint8(number))
	case gac.RefObject:
		return Object(uint8(number))
	}
	return Room
}

// readStatements notes what a condition tests first, and what it may change for later ones.
func (c *condition) readStatements() {
	statements := bytecode.Parse(c.Code)
	tests, stops := 0, false
	for i, e := range statements {
		switch {
		case e.Op == gac.OpIf && i == 0 && !e.Contains(bytecode.OpStack):
			c.facts = stateFacts(e.Args[0])
		case e.Op == gac.OpIf:
			tests++
		}
		if bytecode.Writes(e.Op).Has(bytecode.Described) {
			c.writes = append(c.writes, Marker(gac.MarkerDescribed))
		}
		stops = stops || bytecode.EndsTable(e.Op)
		assignments := e.Assignments()
		for _, a := range assignments {
			c.writes = append(c.writes, Subject(a.Ref, a.Number))
		}
		if len(assignments) == 0 || e.Op == gac.OpSwap && len(assignments) == 1 {
			c.computed |= bytecode.Writes(e.Op) &^ bytecode.Described
		}
	}
	if stops && tests == 0 {
		c.writes, c.computed = nil, 0
	}
}

// stateFacts returns some facts about the state that hold whenever an expression is true.
func stateFacts(test *bytecode.Expr) (facts []bytecode.Fact) {
	for _, e := range test.Conjuncts() {
		negated := e.Op == gac.OpNot
		if negated {
			e = e.Args[0]
		}
		if f, ok := e.Fact(); ok && !bytecode.Reads(f.Op).Has(bytecode.Words) {
			f.Negated = f.Negated != negated
			facts = append(facts, f)
		}
	}
	return facts
}

// upsets reports whether a condition may change a fact and let the table go on.
func (c *condition) upsets(f bytecode.Fact) bool {
	reads := bytecode.Reads(f.Op)
	if f.Subject() == gac.RefCounter {
		reads = bytecode.Counters
	}
	return c.computed.Has(reads) || slices.Contains(c.writes, Subject(f.Subject(), f.Number)) ||
		reads.Has(bytecode.Room) && slices.Contains(c.writes, Room)
}

// lasting returns those of some facts that no condition before a target can change, for the commands of a setting.
func (b *builder) lasting(facts []bytecode.Fact, table []*condition, target *condition, s setting) []bytecode.Fact {
	for _, earlier := range table {
		if earlier == target || len(facts) == 0 {
			break
		}
		if slices.ContainsFunc(facts, earlier.upsets) && b.residueOf(earlier, s).acts {
			facts = slices.DeleteFunc(slices.Clone(facts), earlier.upsets)
		}
	}
	return facts
}

// leadingTests returns the tests that a condition makes before it does anything.
func (m *Model) leadingTests(c *condition) (tests []*bytecode.Expr) {
	for _, e := range c.statements {
		if m.changesScratch(e) {
			continue
		}
		if e.Op != gac.OpIf || e.Contains(bytecode.OpStack) {
			break
		}
		tests = append(tests, e.Args[0])
	}
	return tests
}

// factsFor returns some facts about the state without which a condition does nothing in a setting.
func (m *Model) factsFor(c *condition, s setting) (facts []bytecode.Fact) {
	for _, test := range m.leadingTests(c) {
		facts = append(facts, stateFacts(specialise(test, s))...)
	}
	return slices.DeleteFunc(facts, func(f bytecode.Fact) bool { return m.scratch[Subject(f.Subject(), f.Number)] })
}

// specialise puts what a setting knows into an expression, and works out what that decides.
func specialise(e *bytecode.Expr, s setting) *bytecode.Expr {
	if slot, ok := slotRead(e.Op); ok && s[slot] != wild {
		return bytecode.NewConstant(uint16(s[slot]))
	}
	if len(e.Args) == 0 {
		return e
	}
	args := make([]*bytecode.Expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = specialise(arg, s)
	}
	first, last := args[0], args[len(args)-1]
	known := first.Op == gac.OpPush && last.Op == gac.OpPush
	switch slot, tests := slotTested(e.Op); {
	case known && tests && slot != slotRoom && s[slot] != wild:
		return bytecode.NewConstant(bytecode.Truth(int32(first.Value) == s[slot]))
	case known && (bytecode.IsArithmetic(e.Op) || e.Op == gac.OpNot):
		return bytecode.NewConstant(bytecode.Calculate(e.Op, first.Value, last.Value))
	case e.Op == gac.OpAnd && (first.Is(0) || last.Is(0)):
		return bytecode.NewConstant(0)
	case e.Op == gac.OpOr && first.Is(0):
		return last
	case e.Op == gac.OpOr && last.Is(0):
		return first
	}
	return apply(e.Op, args...)
}

// promptFacts returns those facts of a condition that must already hold at the prompt, for it to act on a command.
func (m *menu) promptFacts(c *condition, p *pattern) []bytecode.Fact {
	s := p.typed
	if p.anySecond {
		s[slotNoun2] = wild
	}
	if c.ID.Table == gac.TableLocal {
		return m.lasting(m.factsFor(c, s), m.local[m.room], c, s)
	}
	if p.facts == nil {
		p.facts = append([]bytecode.Fact{}, m.lasting(m.factsFor(c, s), m.low, c, s)...)
		p.inRoom = m.countersOfRoom(c, s)
	}
	facts := slices.Clip(p.facts)
	for _, f := range p.inRoom {
		f.Value = m.room & 0xFF
		facts = append(facts, f)
	}
	return m.lasting(facts, m.local[m.room], c, s)
}

// countersOfRoom returns the facts of the form ROOM EQU? 90, with which games ask whether somebody is here.
// Their values are yet to be filled in.
func (b *builder) countersOfRoom(c *condition, s setting) (facts []bytecode.Fact) {
	for _, test := range b.leadingTests(c) {
		for _, e := range specialise(test, s).Conjuncts() {
			if e.Op == gac.OpIsEqu && e.Args[0].Op == gac.OpRoom && e.Args[1].Op == gac.OpPush {
				facts = append(facts, bytecode.Fact{Op: gac.OpEqual, Number: e.Args[1].Value})
			}
		}
	}
	return b.lasting(facts, b.low, c, s)
}

// assumptions returns the facts that hold for every earlier condition, in any turn in which one acts on a setting.
// So a refusal such as IF ( CARR 1 AND RES? 9 ) cannot be got past by not carrying what the condition itself needs.
func (b *builder) assumptions(c *condition, s setting) []bytecode.Fact {
	if c.ID.Table == gac.TableLocal {
		return b.lasting(b.factsFor(c, s), b.local[c.ID.Room], c, s)
	}
	return b.lasting(b.factsFor(c, s), b.conditions[len(b.high):], c, s)
}

// assume returns the result of a test, if the facts in hand settle it.
func (b *builder) assume(op gac.Op, args [2]*value) (result *value, settled bool) {
	var operands [2]uint16
	for i := range op.Pops() {
		if !args[i].constant() {
			return nil, false
		}
		operands[i] = args[i].cases[0].number
	}
	asked, ok := bytecode.NewFact(op, operands)
	for _, f := range b.assumed {
		if op == gac.OpAvai && !f.Negated && (f.Op == gac.OpCarr || f.Op == gac.OpHere) {
			f.Op = op
		}
		if ok && (f == asked || f == asked.Not()) {
			return b.number(bytecode.Truth(f == asked)), true
		}
	}
	return nil, false
}
