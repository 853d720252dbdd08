package lint

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/flow"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// checkTraps looks for expressions that do not mean what they seem to.
func (c *checker) checkTraps(condition *flow.Condition) {
	for _, step := range condition.Steps {
		// An AND that is only wrong for want of brackets is reported as that.
		misread := map[*bytecode.Expr]bool{}
		for e := range step.Walk() {
			if takesATest(e) && !c.needsNoBrackets(condition.ID, e) {
				misread[e.Args[0]] = true
				c.explained[condition.ID] = true
				c.reportLeftToRight(condition.ID, e)
			}
		}
		for e := range step.Walk() {
			if e.Op == gac.OpIn && !misread[e.Args[0]] && c.reversed(e.Args[0], e.Args[1]) {
				c.explained[condition.ID] = true
				turned := c.operand(condition.ID, e.Args[1]) + " IN " + c.operand(condition.ID, e.Args[0])
				c.report(c.condition(condition.ID), Warning, ReversedIn,
					"%s is back to front: whatever the manual says, the room comes first, as in `%s`", c.quote(condition.ID, e), turned)
			}
			if (e.Op == gac.OpAnd || e.Op == gac.OpOr) && !misread[e] && step.Op == gac.OpIf {
				c.checkLogic(condition.ID, step, e)
			}
		}
	}
}

// operand gives part of a condition, in brackets if it needs them to stand beside an infix word.
func (c *checker) operand(id gac.ConditionID, e *bytecode.Expr) string {
	text := strings.Trim(c.quote(id, e), "`")
	if len(e.Args) == 2 {
		return "( " + text + " )"
	}
	return text
}

// takesATest reports whether an operator that compares numbers is given the result of a test joined to a number,
// as in VERB 7 AND NO1 < 5, or of NOT, as in NOT CTR 1 = 5.
func takesATest(e *bytecode.Expr) bool {
	if !bytecode.IsComparison(e.Op) && e.Op != gac.OpIsEqu && e.Op != gac.OpIn {
		return false
	}
	left, right := e.Args[0], e.Args[1]
	for left.Op == gac.OpAdd || left.Op == gac.OpSub {
		left = left.Args[0]
	}
	switch left.Op {
	case gac.OpAnd, gac.OpOr, gac.OpXor:
		return holdsATest(left.Args[0]) && !left.Args[1].IsTruth()
	case gac.OpNot:
		return left == e.Args[0] && !left.Args[0].IsTruth() && !right.IsTruth()
	}
	return false
}

// needsNoBrackets reports a OR b > 0, which comes to the same with or without them.
func (c *checker) needsNoBrackets(id gac.ConditionID, e *bytecode.Expr) bool {
	n, constant := e.Args[1].Constant()
	return e.Args[0].Op == gac.OpOr && constant && n == 0 && c.quotation(id).Operator(e) == ">"
}

// holdsATest reports whether a chain of AND, OR and XOR has a test near its end.
func holdsATest(e *bytecode.Expr) bool {
	return e.IsTruth() || bytecode.IsBitwise(e.Op) && (e.Args[0].IsTruth() || e.Args[1].IsTruth())
}

func (c *checker) reportLeftToRight(id gac.ConditionID, e *bytecode.Expr) {
	c.report(c.condition(id), Warning, LeftToRight,
		"operators apply from left to right, so %v is given the whole of %s; put brackets round the comparison", c.quotation(id).Operator(e), c.quote(id, e.Args[0]))
}

// reversed reports whether the operands of IN make sense only as object and room.
func (c *checker) reversed(room, object *bytecode.Expr) bool {
	switch {
	case object.Op.Info().Result == gac.RefRoom || room.Op.Info().Result == gac.RefNoun:
		return true
	case room.Op != gac.OpPush || object.Op != gac.OpPush || !c.has(gac.RefObject, room.Value):
		return false
	}
	canBe := func(object, room uint16) bool {
		return c.has(gac.RefObject, object) && c.flow.Possible(gac.RefObject, object).Has(room)
	}
	return !canBe(object.Value, room.Value) &&
		(canBe(room.Value, object.Value) || !c.has(gac.RefObject, object.Value) && c.has(gac.RefRoom, object.Value))
}

// checkLogic looks for a test joined to a number, as in VERB 1 OR 2 and CARR 1 AND CTR 5.
func (c *checker) checkLogic(id gac.ConditionID, step flow.Step, e *bytecode.Expr) {
	test, number := e.Args[0], e.Args[1]
	if !test.IsTruth() {
		test, number = number, test
	}
	if !test.IsTruth() || holdsATest(number) || number.Op == bytecode.OpStack {
		return
	}
	if number.Op == gac.OpPush {
		c.explained[id] = true
		c.report(c.condition(id), Warning, Bitwise, "`%v %s` joins a test to a bare number; is a word such as NOUN missing before it?", e.Op, c.quotation(id).Part(number))
		return
	}
	if !step.Live || e.Op != gac.OpAnd {
		return
	}
	values := step.State.Eval(number)
	if values.Unknown() || slices.ContainsFunc(values.List(), func(n uint16) bool { return n != 0 && n%2 == 0 }) {
		c.explained[id] = true
		c.report(c.condition(id), Warning, Bitwise, "AND works on bits, so it takes %s as true only when it is odd", c.quote(id, number))
	}
}
