package lint

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/flow"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// checkNesting looks for conditions that were written as if they were still inside an earlier IF.
// Two IFs before one END are common and sound, so it needs a sign that the author meant them to nest.
func (c *checker) checkNesting() {
	all := c.flow.Conditions
	for i, outer := range all {
		if countIfs(outer) < 2 {
			continue
		}
		rest := all[i+1:]
		if end := slices.IndexFunc(rest, func(next *flow.Condition) bool { return next.ID.Index == 1 }); end >= 0 {
			rest = rest[:end]
		}
		if len(rest) == 0 || len(rest[0].Steps) == 0 {
			continue
		}
		next := rest[0]
		if !c.isIndented(next, outer) && !closesLater(rest) && !swallowsCommands(rest) {
			continue
		}
		firstIf := outer.Steps[slices.IndexFunc(outer.Steps, isIf)]
		effect := "is tried"
		switch {
		case isIf(next.Steps[0]):
		case next.ID.Table == gac.TableHigh:
			effect = "fires on every turn"
		default:
			effect = "fires on every command"
		}
		c.report(c.condition(next.ID), Warning, NestedIf,
			"IFs do not nest: the END before this also ends %s, so this %s whether that is true or not; repeat the test here",
			c.quote(outer.ID, firstIf.Expr), effect)
	}
}

func isIf(step flow.Step) bool { return step.Op == gac.OpIf }

func countIfs(condition *flow.Condition) (count int) {
	for _, step := range condition.Steps {
		if isIf(step) {
			count++
		}
	}
	return count
}

// isIndented reports whether the source puts a condition further in than the one before it.
// An IF on the same line as that one is only the next in a row.
func (c *checker) isIndented(next, outer *flow.Condition) bool {
	from := c.places.WhereCondition(outer.ID)
	at := c.places.WhereCondition(next.ID)
	return at.File == from.File && at.Column > from.Column && (at.Line > from.Line || !isIf(next.Steps[0]))
}

// closesLater reports whether some conditions with one IF each are followed by an END that has nothing to end.
func closesLater(rest []*flow.Condition) bool {
	// The editor stores an empty line as an END, so one that is far off says nothing.
	const mostInside = 3
	i := slices.IndexFunc(rest, func(next *flow.Condition) bool { return countIfs(next) != 1 })
	return i > 0 && i <= mostInside && len(rest[i].Steps) == 0
}

// swallowsCommands reports whether the first of some conditions has no test, and ends the turn before others are tried.
func swallowsCommands(rest []*flow.Condition) bool {
	next := rest[0]
	ends := slices.ContainsFunc(next.Steps, func(s flow.Step) bool { return bytecode.EndsTable(s.Op) })
	return countIfs(next) == 0 && ends && next.ID.Table != gac.TableHigh && len(rest) > 1
}
