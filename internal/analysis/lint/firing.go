package lint

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/flow"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// checkCanFire looks for tests that cannot pass, and for actions after the end of the table.
func (c *checker) checkCanFire(condition *flow.Condition) {
	at := c.condition(condition.ID)
	for i, step := range condition.Steps {
		rest := condition.Steps[i+1:]
		switch {
		case !step.Live:
			return
		case bytecode.EndsTable(step.Op):
			// Authors often add a WAIT or an LF to be on the safe side.
			if n := slices.IndexFunc(rest, func(s flow.Step) bool { return !bytecode.EndsTable(s.Op) && s.Op != gac.OpLF }); n >= 0 {
				c.report(at, Warning, NeverFires, "%s never runs, because %v ends the table before it", c.quote(condition.ID, rest[n].Expr), step.Op)
			}
		case step.Op != gac.OpIf || c.explained[condition.ID]:
		case !step.Passes:
			if why := c.whyFalse(condition.ID, step); why != "" {
				c.report(at, Warning, NeverFires, "%s: %s", c.whatIsDead(condition, i), why)
			}
		case len(rest) > 0:
			if why := c.takenByExit(condition.ID, rest[0].State); why != "" {
				c.report(at, Warning, NeverFires, "%s: %s", c.whatIsDead(condition, i), why)
				return
			}
		}
	}
}

// whatIsDead says what is lost with an IF that cannot pass. Any action before it still runs.
func (c *checker) whatIsDead(condition *flow.Condition, i int) string {
	if slices.ContainsFunc(condition.Steps[:i], func(s flow.Step) bool { return !isIf(s) }) {
		return "what follows " + c.quote(condition.ID, condition.Steps[i].Expr) + " never runs"
	}
	return "can never fire"
}

// whyFalse explains an IF that cannot pass, or returns "" if the cause has a finding of its own.
func (c *checker) whyFalse(id gac.ConditionID, step flow.Step) string {
	falseParts := step.Args[0].FalseParts(func(part *bytecode.Expr) (uint16, bool) {
		return step.State.Eval(part).Single()
	})
	if len(falseParts) == 0 {
		return "its tests cannot all be true at once"
	}
	if fact, ok := falseParts[0].Fact(); ok && !fact.Negated {
		switch n := fact.Number; {
		case fact.Op == gac.OpAt && !c.flow.Rooms().Has(fact.Value):
			return ""
		case fact.Op == gac.OpIsSet && !c.flow.Possible(gac.RefMarker, n).Has(1):
			return "nothing that can happen sets " + c.name(gac.RefMarker, n)
		case fact.Op == gac.OpCarr && !c.flow.Possible(gac.RefObject, n).Has(gac.Carried):
			return c.name(gac.RefObject, n) + " can never be carried"
		}
	}
	return c.quote(id, falseParts[0]) + " is never true here"
}

// takenByExit explains a test of a verb that is an exit, for which the engine runs no condition. It returns "" for any other.
func (c *checker) takenByExit(id gac.ConditionID, state flow.State) string {
	rooms, _ := state.Rooms()
	verbs, narrowed := state.Verbs()
	number, known := rooms.Single()
	if id.Table == gac.TableLocal {
		number, known = id.Room, true
	} else if id.Table == gac.TableHigh || c.enteredInMidTurn(number) {
		return ""
	}
	if !known || !narrowed || !c.has(gac.RefRoom, number) {
		return ""
	}
	exits := c.db.Room(int(number)).Exits
	for _, verb := range verbs.List() {
		if !slices.ContainsFunc(exits, func(e gac.Exit) bool { return uint16(e.Verb) == verb }) {
			return ""
		}
	}
	if verb := verbs.List()[0]; c.has(gac.RefVerb, verb) {
		return fmt.Sprintf("%s is an exit of %s, which the engine takes without running conditions", c.verb(verb), c.name(gac.RefRoom, number))
	}
	return ""
}

// enteredInMidTurn reports whether low-priority conditions might find the player in a room that a command has just led to.
func (c *checker) enteredInMidTurn(room uint16) bool {
	return c.given(gac.OpGoto, gac.RefRoom, room) || c.runs(gac.OpFind)
}

// terminator is a condition that ends its table whenever its tests pass.
type terminator struct {
	id    gac.ConditionID
	tests []string
	// reads is what its tests look at, besides the words of the command.
	reads bytecode.Parts
}

// checkShadowed looks for conditions whose tests include all those of an earlier one that ends the table.
func (c *checker) checkShadowed() {
	var terminators []terminator
	for _, condition := range c.flow.Conditions {
		if condition.ID.Index == 1 {
			terminators = nil
		}
		if len(condition.Steps) == 0 || c.places.Generated[condition.ID] || !condition.Steps[0].Passes && condition.Steps[0].Op == gac.OpIf {
			continue
		}
		this, repeatable := newTerminator(condition)
		if i := slices.IndexFunc(terminators, func(s terminator) bool { return isSubset(s.tests, this.tests) }); i >= 0 {
			c.report(c.condition(condition.ID), Warning, NeverFires, "can never fire: whenever it could, %v has already fired and ended the table", c.game.ConditionName(terminators[i].id))
			continue
		}
		if repeatable && (bytecode.EndsTable(condition.Steps[0].Op) || condition.Steps[0].StopFollows) {
			terminators = append(terminators, this)
			continue
		}
		// A condition that changes something and lets the table go on can make an earlier test come true.
		for _, step := range condition.Steps {
			if changed := bytecode.Writes(step.Op); changed != 0 && !step.StopFollows {
				terminators = slices.DeleteFunc(terminators, func(s terminator) bool { return s.reads.Has(changed) })
			}
		}
	}
}

// newTerminator also reports whether the tests would give the same answer twice running.
func newTerminator(condition *flow.Condition) (s terminator, repeatable bool) {
	s.id = condition.ID
	first := condition.Steps[0]
	if first.Op != gac.OpIf {
		return s, true
	}
	for _, test := range first.Args[0].Conjuncts() {
		s.tests = append(s.tests, spelling(test))
	}
	slices.Sort(s.tests)
	s.reads = first.Reads() &^ bytecode.Words
	if s.reads.Has(bytecode.Objects) {
		s.reads |= bytecode.Room // to be safe, a move casts doubt on any test of an object
	}
	return s, first.Args[0].IsTruth() && !first.Contains(gac.OpRand, bytecode.OpStack)
}

// spelling is the same for expressions that are the same.
func spelling(e *bytecode.Expr) string {
	var text []byte
	for inner := range e.Walk() {
		text = fmt.Appendf(text, "%d:%d ", inner.Op, inner.Value)
	}
	return string(text)
}

// isSubset takes sorted lists.
func isSubset(some, all []string) bool {
	return !slices.ContainsFunc(some, func(s string) bool {
		_, found := slices.BinarySearch(all, s)
		return !found
	})
}
