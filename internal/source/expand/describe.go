package expand

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// Scenery is a thing that a room's text mentions, and that is not an object.
type Scenery struct {
	Room    uint16
	Nouns   []int
	Message int // or 0 if it has no description
}

func firstNounIs(noun int) *expr { return equal(apply(gac.OpNo1), noun) }

func (s Scenery) named() *expr {
	return allOf(Rule{room: s.Room}.inRoom(), anyOf(s.Nouns, firstNounIs))
}

func anyVerb(verbs []int) *expr {
	return anyOf(verbs, func(verb int) *expr { return on(gac.OpVerb, verb) })
}

func reply(message *expr, tests ...*expr) gac.Code {
	return condition(when(allOf(tests...)), apply(gac.OpMess, message), apply(gac.OpWait))
}

// Descriptions answers verbs such as EXAMINE. An object's description is the message with its number.
type Descriptions struct {
	Verbs     []int
	Described []int // the objects that have a description
	Plain     []int // those that have none
	Scenery   []Scenery
	// Default returns the message for a thing with no description. It is called only if there is one.
	Default func() int
}

// Conditions returns the answers: for the objects at hand, and then for the room's scenery.
func (d Descriptions) Conditions() (conditions []gac.Code) {
	verb := anyVerb(d.Verbs)
	atHand := allOf(apply(gac.OpGreater, apply(gac.OpNo1), number(0)), apply(gac.OpAvai, apply(gac.OpNo1)))
	if len(d.Plain) > 0 {
		which := truth(true)
		if len(d.Described) > 0 {
			which = anyOf(d.Plain, firstNounIs)
		}
		conditions = append(conditions, reply(number(d.Default()), verb, atHand, which))
	}
	if len(d.Described) > 0 {
		conditions = append(conditions, reply(apply(gac.OpNo1), verb, atHand))
	}
	for _, s := range d.Scenery {
		if s.Message == 0 {
			s.Message = d.Default()
		}
		conditions = append(conditions, reply(number(s.Message), verb, s.named()))
	}
	return conditions
}

// SceneryReply returns a condition that answers some verbs with one message, for any scenery of the room.
func SceneryReply(verbs []int, scenery []Scenery, message int) gac.Code {
	noObject := not(apply(gac.OpAvai, apply(gac.OpNo1)))
	return reply(number(message), anyOf(scenery, Scenery.named), anyVerb(verbs), noObject)
}

// Describes reports whether the rule prints the message that has the number of an object at hand.
func (r Rule) Describes() bool {
	takesNoun := func(op gac.Op) func(*expr) bool {
		return func(e *expr) bool { return e.Op == op && e.Args[0].Op == gac.OpNo1 }
	}
	return slices.ContainsFunc(r.test().Conjuncts(), takesNoun(gac.OpAvai)) && slices.ContainsFunc(r.statements, takesNoun(gac.OpMess))
}

// NameInstead returns a condition to put before a rule that Describes. It names some objects, in place of describing them.
func (r Rule) NameInstead(objects []int, db *gac.Database) gac.Code {
	statements := []*expr{when(allOf(r.test(), anyOf(objects, func(o int) *expr { return on(gac.OpNoun, o) })))}
	if db.Message(gac.MessageAlsoSee) != nil {
		statements = append(statements, on(gac.OpMess, gac.MessageAlsoSee))
	}
	return condition(append(statements, apply(gac.OpObj, apply(gac.OpNo1)), apply(gac.OpWait))...)
}
