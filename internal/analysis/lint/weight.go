package lint

import (
	"iter"
	"maps"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/flow"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// checkWeight looks for objects that leave the player's hands, or arrive there, without DROP or GET.
// Only those two keep the running total of weight.
func (c *checker) checkWeight(condition *flow.Condition) {
	if !c.runs(gac.OpGet) {
		return // nothing else looks at the total
	}
	for _, step := range condition.Steps {
		if !step.Live || step.Op != gac.OpTo && step.Op != gac.OpSwap || step.Args[0].Op != gac.OpPush {
			continue
		}
		object := step.Args[0].Value
		at := c.condition(condition.ID)
		other, known := step.State.Eval(step.Args[1]).Single()
		switch {
		case step.Op == gac.OpSwap:
			if known && c.weight(object) != c.weight(other) && c.held(step.State, object) != c.held(step.State, other) {
				c.report(at, Warning, WeightDrift, "%s exchanges weights %d and %d, but the weight carried does not change", c.quote(condition.ID, step.Expr), c.weight(object), c.weight(other))
			}
		case c.weight(object) == 0:
		case known && other == gac.Carried:
			if places, _ := step.State.Location(object); !slices.Equal(places.List(), []uint16{gac.Carried}) {
				c.report(at, Warning, WeightDrift, "%s does not add %d to the weight carried, but DROP will take it off; use BRIN and GET", c.quote(condition.ID, step.Expr), c.weight(object))
			}
		case c.held(step.State, object):
			c.report(at, Warning, WeightDrift, "%s leaves %d in the weight carried for good; DROP it first", c.quote(condition.ID, step.Expr), c.weight(object))
		}
	}
}

func (c *checker) weight(object uint16) uint8 {
	if o := c.db.Object(int(object)); o != nil {
		return o.Weight
	}
	return 0
}

// held reports whether the condition has tested for an object in a way that lets it be carried, and it can be.
func (c *checker) held(state flow.State, object uint16) bool {
	places, tested := state.Location(object)
	if !tested || places.Unknown() || !places.Has(gac.Carried) {
		return false
	}
	if c.takeable == nil {
		c.takeable = c.findTakeable()
	}
	return c.takeable[object]
}

// findTakeable returns the objects that start carried or that GET can take, and those that are swapped with them.
func (c *checker) findTakeable() map[uint16]bool {
	offered := c.offeredToGet()
	strength := c.greatestStrength()
	load := 0
	for _, o := range c.db.Objects {
		if offered[uint16(o.Number)] && int(o.Weight) < strength {
			load += int(o.Weight)
		}
	}
	taken := map[uint16]bool{}
	for _, o := range c.db.Objects {
		// The total wraps, so a load can make a heavy object seem light.
		light := int(o.Weight) < strength || int(o.Weight)+min(load, strength-1) > 0xFF
		taken[uint16(o.Number)] = gac.IsCarried(o.Room) || light && offered[uint16(o.Number)]
	}
	takeable := maps.Clone(taken)
	for step := range c.liveSteps(gac.OpSwap) {
		for side, operand := range step.Args {
			if others := step.State.Eval(step.Args[1-side]); operand.Op == gac.OpPush &&
				(others.Unknown() || slices.ContainsFunc(others.List(), func(n uint16) bool { return taken[n] })) {
				takeable[operand.Value] = true
			}
		}
	}
	return takeable
}

// liveSteps yields the steps with an opcode that the engine may get to.
func (c *checker) liveSteps(op gac.Op) iter.Seq[flow.Step] {
	return func(yield func(flow.Step) bool) {
		for _, condition := range c.flow.Conditions {
			for _, step := range condition.Steps {
				if step.Live && step.Op == op && !yield(step) {
					return
				}
			}
		}
	}
}

// greatestStrength returns the most that the player can have from the first prompt on.
func (c *checker) greatestStrength() int {
	greatest := int(c.opening().Strength())
	for step := range c.liveSteps(gac.OpStre) {
		values := step.State.Eval(step.Args[0])
		if values.Unknown() {
			return 0xFF
		}
		for _, n := range values.List() {
			greatest = max(greatest, min(int(n), 0xFF))
		}
	}
	return greatest
}

// offeredToGet returns the objects that some GET can be given, with no earlier condition that always answers first.
func (c *checker) offeredToGet() map[uint16]bool {
	offered := map[uint16]bool{}
	var answers []terminator
	for _, condition := range c.flow.Conditions {
		if condition.ID.Index == 1 {
			answers = nil
		}
		if len(condition.Steps) == 0 {
			continue
		}
		this, repeatable := newTerminator(condition)
		for _, step := range condition.Steps {
			if !step.Live || step.Op != gac.OpGet {
				continue
			}
			objects := step.State.Eval(step.Args[0])
			for _, o := range c.db.Objects {
				if n := uint16(o.Number); !offered[n] && objects.Has(n) {
					offered[n] = !isAnswered(answers, this.tests, step.Args[0], n)
				}
			}
		}
		if repeatable && this.reads == 0 && condition.Steps[0].StopFollows {
			answers = append(answers, this)
		}
	}
	return offered
}

// isAnswered reports whether one of some conditions fires whenever some tests hold and an operand is a given object.
func isAnswered(answers []terminator, tests []string, operand *bytecode.Expr, object uint16) bool {
	if operand.Op == gac.OpNo1 {
		number := bytecode.NewConstant(object)
		tests = append(slices.Clone(tests),
			spelling(&bytecode.Expr{Op: gac.OpNoun, Args: []*bytecode.Expr{number}}),
			spelling(&bytecode.Expr{Op: gac.OpEqual, Args: []*bytecode.Expr{operand, number}}))
		slices.Sort(tests)
	}
	return slices.ContainsFunc(answers, func(answer terminator) bool { return isSubset(answer.tests, tests) })
}
