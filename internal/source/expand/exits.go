package expand

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Direction is a verb that leads somewhere, with the message that names it.
type Direction struct {
	Verb, Message int
}

// Exits lists the ways out of the player's room.
type Exits struct {
	Verb       int
	Directions []Direction
	// HasExit holds the verbs that some room's exit uses.
	HasExit map[int]bool
	// Ways holds, for a verb, the rules that make it a way out. See WaysByRule.
	Ways map[int][]Rule
	// These give messages, and are called only if those are needed.
	Heading, None func() int
}

// WaysByRule returns the rules that show a direction to be a way out: those that answer it by moving the player, and
// those that print a message for it in the same rooms. So a door that says that it is shut counts, and a hidden one does not.
func (x Exits) WaysByRule(rules []Rule, direction int) (ways []Rule) {
	answers := slices.DeleteFunc(slices.Clone(rules), func(r Rule) bool {
		return !r.mayFire(alone(direction)) || r.mayFire(alone(x.Verb))
	})
	leadsOut := map[uint16]bool{}
	for _, r := range answers {
		leadsOut[r.room] = leadsOut[r.room] || r.movesPlayer()
	}
	for _, r := range answers {
		if r.movesPlayer() || r.room != 0 && leadsOut[r.room] && r.does(gac.OpMess) {
			ways = append(ways, r)
		}
	}
	return ways
}

// alone is a command of one verb.
func alone(verb int) command { return command{verb, number(0), number(0)} }

func (r Rule) does(action gac.Op) bool {
	return slices.ContainsFunc(r.statements, func(e *expr) bool { return e.Op == action })
}

func (r Rule) movesPlayer() bool { return r.does(gac.OpGoto) || r.does(gac.OpFind) }

// wouldAnswer is the test that a rule would fire for a direction, apart from its room.
// It leaves out any part that is random, so as to use up no random numbers.
func (r Rule) wouldAnswer(direction int) *expr {
	unknown := func(e *expr) bool { return e.Contains(gac.OpRand, bytecode.OpStack) }
	test := alone(direction).fill(r.test())
	if !unknown(test) {
		return allOf(test)
	}
	return allOf(slices.DeleteFunc(test.Conjuncts(), unknown)...)
}

// leads is the test that a direction is a way out of the player's room.
func (x Exits) leads(d Direction) *expr {
	var rooms []Rule // one rule from each
	tests := map[uint16]*expr{}
	for _, r := range x.Ways[d.Verb] {
		if tests[r.room] == nil {
			rooms = append(rooms, r)
			tests[r.room] = truth(false)
		}
		tests[r.room] = apply(gac.OpOr, tests[r.room], r.wouldAnswer(d.Verb))
	}
	byRule := anyOf(rooms, func(r Rule) *expr { return allOf(r.inRoom(), tests[r.room]) })
	if !x.HasExit[d.Verb] {
		return byRule
	}
	return apply(gac.OpOr, on(gac.OpConn, d.Verb), byRule)
}

// Conditions returns the answer to the verb.
func (x Exits) Conditions() []gac.Code {
	typed := on(gac.OpVerb, x.Verb)
	conditions := []gac.Code{reply(number(x.None()), typed, not(anyOf(x.Directions, x.leads)))}
	if x.Directions == nil {
		return conditions
	}
	conditions = append(conditions, condition(when(typed), on(gac.OpMess, x.Heading())))
	for _, d := range x.Directions {
		conditions = append(conditions, condition(when(allOf(typed, x.leads(d))), on(gac.OpMess, d.Message)))
	}
	return append(conditions, condition(when(typed), apply(gac.OpWait)))
}
