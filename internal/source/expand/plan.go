package expand

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// plan is what one rule does to one object of ALL. It has no OKAY, and no action in it can refuse.
type plan []step

// step is an action or an IF.
type step struct {
	*expr
	// refusal, if it is not 0, is the message with which the engine would refuse the next action when this IF is false.
	refusal int
}

func (p plan) stops() bool { return len(p) > 0 && bytecode.EndsTable(p[len(p)-1].Op) }

func (s step) isTest() bool { return s.Op == gac.OpIf && s.refusal == 0 }

func (s step) moves() bool { return bytecode.Writes(s.Op).Has(bytecode.Objects | bytecode.Room) }

// planner follows the rules for one object.
type planner struct {
	*allWriter
	command
	object int
	moved  bool // the object may no longer be where ALL found it
}

// plans returns what each rule does to an object, as far as the first that is sure to answer.
func (w *allWriter) plans(rules []Rule, object, noun int) (plans []plan) {
	p := planner{allWriter: w, command: command{w.Verb, number(noun), number(0)}, object: object}
	for _, rule := range rules {
		movedBefore := p.moved
		steps := p.plan(rule)
		if len(steps) == 0 {
			continue
		}
		plans = append(plans, steps)
		if steps.stops() && !slices.ContainsFunc(steps, step.isTest) {
			return plans
		}
		// A move matters to later rules only if they can still run after it.
		if first := slices.IndexFunc(steps, step.moves); first < 0 || steps.stops() && !slices.ContainsFunc(steps[first:], step.isTest) {
			p.moved = movedBefore
		}
	}
	return append(plans, plan{{expr: apply(gac.OpWait)}})
}

func (p *planner) plan(rule Rule) (steps plan) {
	for i, statement := range rule.statements {
		statement = p.simplify(p.fill(statement))
		if i == 0 && rule.room != 0 {
			statement = when(allOf(rule.inRoom(), statement.Args[0]))
		}
		if statement.Op != gac.OpIf {
			if steps = append(steps, p.action(statement)...); steps.stops() {
				break
			}
		} else if value, constant := statement.Args[0].Constant(); !constant {
			steps = append(steps, step{expr: statement})
		} else if value == 0 {
			break
		}
	}
	for len(steps) > 0 && steps[len(steps)-1].isTest() {
		steps = steps[:len(steps)-1]
	}
	return steps
}

// simplify uses what is known of the object's place.
func (p *planner) simplify(e *expr) *expr {
	return rewrite(e, func(e *expr) *expr {
		if p.moved || len(e.Args) != 1 || !e.Args[0].Is(uint16(p.object)) {
			return e
		}
		switch e.Op {
		case gac.OpAvai:
			return truth(true)
		case gac.OpCarr:
			return truth(p.Carried)
		case gac.OpHere:
			return truth(!p.Carried)
		}
		return e
	})
}

// action returns the steps of an action: a test for each way in which it may refuse, and then itself.
func (p *planner) action(action *expr) (steps plan) {
	answer := func(message int) plan { return plan{{expr: on(gac.OpMess, message)}, {expr: apply(gac.OpWait)}} }
	if action.Op == gac.OpOkay {
		return answer(gac.MessageOkay)
	}
	for _, need := range p.needs(action) {
		switch test := p.simplify(need.expr); {
		case test.Is(0):
			return append(steps, answer(need.refusal)...)
		case !test.Is(1):
			steps = append(steps, step{when(test), need.refusal})
		}
	}
	last := step{expr: action}
	p.moved = p.moved || last.moves()
	return append(steps, last)
}

// needs lists what must be true for an action to go ahead, in the order in which the engine looks.
func (p *planner) needs(action *expr) []step {
	if !bytecode.MayRefuse(action.Op) || action.Contains(gac.OpRand, bytecode.OpStack) {
		return nil
	}
	object := action.Args[0]
	carried := apply(gac.OpCarr, object)
	notCarried := step{not(carried), gac.MessageAlreadyHave}
	somewhere := step{not(apply(gac.OpIn, number(gac.Nowhere), object)), gac.MessageCannotFind}
	switch action.Op {
	case gac.OpGet:
		return []step{notCarried, {apply(gac.OpHere, object), gac.MessageNotHere}, {p.fits(object), gac.MessageTooHeavy}}
	case gac.OpDrop:
		return []step{{carried, gac.MessageNotCarried}}
	case gac.OpBrin:
		return []step{notCarried, somewhere}
	}
	return []step{somewhere}
}

// fits is the test that the player can take an object's weight.
func (p *planner) fits(object *expr) *expr {
	weight := p.Weights.of(object)
	if movable := apply(gac.OpLess, weight, number(p.Weights.strongest)); movable.Is(0) || !p.overloads {
		return movable
	}
	p.weighs = true
	strength := number(firstStrength)
	if p.Weights.varies {
		strength = asStored(on(gac.OpCtr, p.Counter(Strength)))
	}
	total := apply(gac.OpAnd, apply(gac.OpAdd, on(gac.OpCtr, p.Counter(Load)), weight), number(byteMask))
	return apply(gac.OpLess, total, strength)
}
