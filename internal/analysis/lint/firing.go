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
		case flow.Stops(step.Op):
			// Authors often add a WAIT or an LF to be on the safe side.
			if n := slices.IndexFunc(rest, func(s flow.Step) bool { return !flow.Stops(s.Op) && s.Op != gac.OpLF }); n >= 0 {
				c.report(at, Warning, NeverFires, "%s never runs, because %v ends the table before it", c.quote(rest[n].Expr), step.Op)
			}
		case step.Op != gac.OpIf || c.explained[condition.ID]:
		case !step.Passes:
			if why := c.whyFalse(step); why != "" {
				c.report(at, Warning, NeverFires, "can never fire: %s", why)
			}
		case len(rest) > 0:
			c.checkAgainstExits(condition.ID, rest[0].State)
		}
	}
}

// whyFalse explains an IF that cannot pass, or returns "" if the cause has a finding of its own.
func (c *checker) whyFalse(step flow.Step) string {
	for _, test := range flow.Conjuncts(step.Args[0]) {
		if n, known := step.State.Eval(test).Single(); !known || n != 0 {
			continue
		}
		if len(test.Args) == 0 || test.Args[len(test.Args)-1].Op != gac.OpPush {
			return c.quote(test) + " is never true here"
		}
		switch n := test.Args[len(test.Args)-1].Value; {
		case test.Op == gac.OpAt && !c.flow.Rooms().Has(n):
			return ""
		case test.Op == gac.OpIsSet && !c.flow.Possible(gac.RefMarker, n).Has(1):
			return "nothing that can happen sets " + c.name(gac.RefMarker, n)
		case test.Op == gac.OpCarr && !c.flow.Possible(gac.RefObject, n).Has(gac.Carried):
			return c.name(gac.RefObject, n) + " can never be carried"
		}
		return c.quote(test) + " is never true here"
	}
	return "its tests cannot all be true at once"
}

// checkAgainstExits looks for a condition on a verb that is an exit, since the engine then moves without running any.
func (c *checker) checkAgainstExits(id gac.ConditionID, state flow.State) {
	rooms, _ := state.Rooms()
	verbs, narrowed := state.Verbs()
	number, known := rooms.Single()
	if id.Table == gac.TableLocal {
		number, known = id.Room, true
	} else if id.Table == gac.TableHigh || c.enteredInMidTurn(number) {
		return
	}
	if !known || !narrowed || !c.has(gac.RefRoom, number) {
		return
	}
	exits := c.db.Room(int(number)).Exits
	for _, verb := range verbs.List() {
		if !slices.ContainsFunc(exits, func(e gac.Exit) bool { return uint16(e.Verb) == verb }) {
			return
		}
	}
	if verb := verbs.List()[0]; c.has(gac.RefVerb, verb) {
		c.report(c.condition(id), Warning, NeverFires, "can never fire: %s is an exit of room %d, which the engine takes without running conditions", c.verb(verb), number)
	}
}

// enteredInMidTurn reports whether low-priority conditions might find the player in a room that a command has just led to.
func (c *checker) enteredInMidTurn(room uint16) bool {
	return c.given(gac.OpGoto, gac.RefRoom, room) || c.runs(gac.OpFind)
}

// stopper is a condition that ends its table whenever its tests pass.
type stopper struct {
	id    gac.ConditionID
	tests []string
	// reads is what its tests look at, besides the words of the command.
	reads []gac.Ref
}

// checkForestalled looks for conditions whose tests include all those of an earlier one that ends the table.
func (c *checker) checkForestalled() {
	var stoppers []stopper
	for _, condition := range c.flow.Conditions {
		if condition.ID.Index == 1 {
			stoppers = nil
		}
		if len(condition.Steps) == 0 || !condition.Steps[0].Passes && condition.Steps[0].Op == gac.OpIf {
			continue
		}
		this, repeatable := newStopper(condition)
		if i := slices.IndexFunc(stoppers, func(s stopper) bool { return isSubset(s.tests, this.tests) }); i >= 0 {
			c.report(c.condition(condition.ID), Warning, NeverFires, "can never fire: whenever it could, %v has already fired and ended the table", stoppers[i].id)
			continue
		}
		if repeatable && (flow.Stops(condition.Steps[0].Op) || condition.Steps[0].StopFollows) {
			stoppers = append(stoppers, this)
			continue
		}
		// A condition that changes something and lets the table go on can make an earlier test come true.
		for _, step := range condition.Steps {
			if changed := changes(step.Op); len(changed) > 0 && !step.StopFollows {
				stoppers = slices.DeleteFunc(stoppers, func(s stopper) bool {
					return slices.ContainsFunc(changed, func(ref gac.Ref) bool { return slices.Contains(s.reads, ref) })
				})
			}
		}
	}
}

// newStopper also reports whether the tests would give the same answer twice running.
func newStopper(condition *flow.Condition) (s stopper, repeatable bool) {
	s.id = condition.ID
	first := condition.Steps[0]
	if first.Op != gac.OpIf {
		return s, true
	}
	for _, test := range flow.Conjuncts(first.Args[0]) {
		s.tests = append(s.tests, spelling(test))
	}
	slices.Sort(s.tests)
	for e := range flow.Walk(first.Expr) {
		s.reads = append(s.reads, reads(e.Op)...)
	}
	slices.Sort(s.reads)
	s.reads = slices.Compact(s.reads)
	return s, flow.IsTruth(first.Args[0]) && !flow.Mentions(first.Expr, gac.OpRand, bytecode.OpStack)
}

// spelling is the same for expressions that are the same.
func spelling(e *bytecode.Expr) string {
	var text []byte
	for inner := range flow.Walk(e) {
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

func reads(op gac.Op) []gac.Ref {
	switch op {
	case gac.OpIsSet, gac.OpIsReset:
		return []gac.Ref{gac.RefMarker}
	case gac.OpCtr, gac.OpIsEqu, gac.OpTurn:
		return []gac.Ref{gac.RefCounter}
	case gac.OpAt, gac.OpRoom, gac.OpConn:
		return []gac.Ref{gac.RefRoom}
	case gac.OpHere, gac.OpAvai, gac.OpCarr, gac.OpIn:
		return []gac.Ref{gac.RefRoom, gac.RefObject}
	}
	return nil
}

func changes(op gac.Op) []gac.Ref {
	switch op {
	case gac.OpSet, gac.OpReset, gac.OpLook, gac.OpDesc:
		return []gac.Ref{gac.RefMarker}
	case gac.OpCset, gac.OpIncr, gac.OpDecr:
		return []gac.Ref{gac.RefCounter}
	case gac.OpGoto, gac.OpFind:
		return []gac.Ref{gac.RefRoom, gac.RefMarker}
	case gac.OpGet, gac.OpDrop, gac.OpTo, gac.OpSwap, gac.OpBrin:
		return []gac.Ref{gac.RefObject}
	case gac.OpLoad:
		return []gac.Ref{gac.RefRoom, gac.RefMarker, gac.RefCounter, gac.RefObject, gac.RefVerb}
	}
	return nil
}
