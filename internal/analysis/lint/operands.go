package lint

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/flow"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// checkStack follows the depth of the stack, which END does not empty, through each table.
func (c *checker) checkStack() {
	// What earlier conditions leave behind: for certain, and at most.
	least, most := 0, 0
	for _, condition := range c.flow.Conditions {
		if condition.ID.Index == 1 {
			least, most = 0, 0
		}
		at := c.condition(condition.ID)
		live := len(condition.Steps) == 0 || condition.Steps[0].Live
		depth := 0
		beforeIf := -1
		for in := range condition.Code.Instructions() {
			depth -= in.Op.Pops()
			if depth < 0 {
				c.explained[condition.ID] = true
				if most+depth < 0 {
					c.report(at, errorIf(live), Stack, "%v lacks an operand, so the engine stops with \"Stack empty\"", in.Op)
				} else {
					c.report(at, Warning, Stack, "%v takes an operand that an earlier condition left behind", in.Op)
				}
				least = max(least+depth, 0)
				most = max(most+depth, 0)
				depth = 0
			}
			if in.Op.Info().Result != gac.RefNone {
				depth++
				if least+depth == gac.StackDepth+1 {
					c.report(at, errorIf(live), Stack, "needs more than %d values at once, so the engine stops with \"Stack full\"", gac.StackDepth)
				}
			}
			if in.Op == gac.OpIf && beforeIf < 0 {
				beforeIf = depth
			}
		}
		if depth > 0 {
			value := "an operand of OP28 or OP29"
			if len(condition.Left) > 0 {
				value = "the value of " + c.quote(condition.ID, condition.Left[0])
			}
			c.report(at, Warning, Stack, "nothing uses %s, which stays on the stack", value)
		}
		if beforeIf < 0 {
			beforeIf = depth
		}
		least, most = least+min(beforeIf, depth), most+max(beforeIf, depth)
	}
}

func (c *checker) checkOperands(condition *flow.Condition) {
	nouns := namedNouns(condition)
	for use := range condition.Uses() {
		if use.By.Op == gac.OpIn && c.explained[condition.ID] || c.weighsWhatWasMoved(condition, use) {
			continue
		}
		if use.Operand.Op == gac.OpPush {
			c.checkConstant(condition.ID, use)
		} else {
			c.checkComputed(condition.ID, use, nouns)
		}
	}
	for _, step := range condition.Steps {
		for e := range step.Walk() {
			c.checkByte(condition.ID, e, step.Live)
		}
	}
}

// weighsWhatWasMoved reports a WEIG of an object that must be defined, since an earlier GET or DROP of it got through.
func (c *checker) weighsWhatWasMoved(condition *flow.Condition, use flow.Use) bool {
	if use.By.Op != gac.OpWeig || use.Operand.Contains(gac.OpRand) {
		return false
	}
	return slices.ContainsFunc(condition.Steps, func(s flow.Step) bool {
		return s.Offset < use.By.Offset && (s.Op == gac.OpGet || s.Op == gac.OpDrop) && spelling(s.Args[0]) == spelling(use.Operand)
	})
}

func namedNouns(condition *flow.Condition) (nouns []uint16) {
	for use := range condition.Uses() {
		if n := use.Operand.Value; use.By.Op == gac.OpNoun && use.Operand.Op == gac.OpPush && n != 0 && n <= 0xFF && !slices.Contains(nouns, n) {
			nouns = append(nouns, n)
		}
	}
	return nouns
}

func (c *checker) noteAnswers(condition *flow.Condition) {
	stop := slices.IndexFunc(condition.Steps, func(s flow.Step) bool { return s.Live && bytecode.EndsTable(s.Op) })
	if stop < 0 {
		return
	}
	verbs, _ := condition.Steps[stop].State.Verbs()
	for _, noun := range namedNouns(condition) {
		for _, verb := range verbs.List() {
			c.answered[[2]uint16{verb, noun}] = true
		}
	}
}

var undefinedKinds = map[gac.Ref]Kind{
	gac.RefRoom: UndefinedRoom, gac.RefObject: UndefinedObject, gac.RefMessage: UndefinedMessage,
	gac.RefVerb: UndefinedWord, gac.RefNoun: UndefinedWord, gac.RefAdverb: UndefinedWord,
}

func (c *checker) checkConstant(id gac.ConditionID, use flow.Use) {
	op := use.By.Op
	number := use.Operand.Value
	kind := undefinedKinds[use.Ref]
	switch limit := bytecode.MaxOperand(use.Ref); {
	case number > limit && op != gac.OpEqual:
		c.report(c.condition(id), errorIf(use.Step.Live), OutOfRange, "%s stops the engine: no %v is above %d", c.quote(id, use.By), use.Ref, limit)
	case op == gac.OpList && number == gac.Nowhere:
		c.report(c.condition(id), errorIf(use.Step.Live), OutOfRange, "%s stops the engine", c.quote(id, use.By))
	case kind == "" || c.has(use.Ref, number):
		return
	case bytecode.NeedsRecord(op):
		c.report(c.condition(id), errorIf(use.Step.Live), kind, "%s stops the engine: %s is not defined", c.quote(id, use.By), c.name(use.Ref, number))
	case kind == UndefinedWord && (number == 0 || op == gac.OpConn):
		return // 0 is the absence of a word, and an exit needs none
	case kind == UndefinedRoom && op != gac.OpAt:
		return // objects can be kept in rooms that are not defined
	default:
		c.report(c.condition(id), Warning, kind, "%s: %s is not defined", c.quote(id, use.By), c.name(use.Ref, number))
	}
	c.explained[id] = true
}

// checkComputed looks at operands that the player or chance decides, since every value of those does come up.
func (c *checker) checkComputed(id gac.ConditionID, use flow.Use, nouns []uint16) {
	if !bytecode.NeedsRecord(use.By.Op) || !use.Step.Live || use.Operand.Contains(gac.OpCtr, gac.OpTurn, gac.OpRoom, gac.OpConn, gac.OpWeig) {
		return
	}
	values := use.Values().List()
	verbs, _ := use.Step.State.Verbs()
	likely := func(n uint16) bool {
		switch {
		case use.Operand.Op != gac.OpNo1:
			return true
		case nouns != nil:
			// After NOUN 3, NO1 is something else only if the player types a needless noun first.
			return slices.Contains(nouns, n)
		}
		// A rule for any noun is meant for those that have no condition of their own.
		return slices.ContainsFunc(verbs.List(), func(verb uint16) bool { return !c.answered[[2]uint16{verb, n}] })
	}
	if i := slices.IndexFunc(values, func(n uint16) bool { return !c.has(use.Ref, n) && likely(n) }); i >= 0 {
		given := fmt.Sprint(values[i])
		if word := c.game.Word(gac.RefNoun, int(values[i])); word != "" && use.Operand.Op.Info().Result == gac.RefNoun {
			given += " (" + word + ")"
		}
		c.report(c.condition(id), Warning, undefinedKinds[use.Ref], "%s may be given %s, and stop the engine: %v %d is not defined",
			c.quote(id, use.By), given, use.Ref, values[i])
	}
}

// checkByte looks at the plain numbers of which the engine takes only a byte.
func (c *checker) checkByte(id gac.ConditionID, e *bytecode.Expr, live bool) {
	if len(e.Args) == 0 || e.Args[0].Op != gac.OpPush || e.Args[0].Value <= 0xFF {
		return
	}
	switch n := e.Args[0].Value; e.Op {
	case gac.OpStre:
		c.report(c.condition(id), errorIf(live), OutOfRange, "%s stops the engine: strength is at most 255", c.quote(id, e))
	case gac.OpCset, gac.OpIsEqu, gac.OpRand:
		c.report(c.condition(id), Warning, OutOfRange, "%s uses only the low byte of %d, which is %d", c.quote(id, e), n, n&0xFF)
	}
}
