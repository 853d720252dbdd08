package expand

import "github.com/zxgac/zxgac/gac"

// Direction is a verb that some exit uses, with the message that names it.
type Direction struct {
	Verb, Message int
}

// Exits lists the ways out of the player's room.
type Exits struct {
	Verb       int
	Directions []Direction
	// These give messages, and are called only if those are needed.
	Heading, None func() int
}

// Conditions returns the answer to the verb.
func (x Exits) Conditions() []gac.Code {
	typed := on(gac.OpVerb, x.Verb)
	leads := func(d Direction) *expr { return on(gac.OpConn, d.Verb) }
	conditions := []gac.Code{reply(number(x.None()), typed, not(anyOf(x.Directions, leads)))}
	if x.Directions == nil {
		return conditions
	}
	conditions = append(conditions, condition(when(typed), on(gac.OpMess, x.Heading())))
	for _, d := range x.Directions {
		conditions = append(conditions, condition(when(allOf(typed, leads(d))), on(gac.OpMess, d.Message)))
	}
	return append(conditions, condition(when(typed), apply(gac.OpWait)))
}
