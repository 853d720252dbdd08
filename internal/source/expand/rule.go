package expand

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Rule is a condition that answers commands. Any actions before its first IF are no part of it: they run once a turn.
type Rule struct {
	room       uint16  // or 0 for the low table
	statements []*expr // from the first IF on, without END
}

// NewRule reads a condition of a room, or of the low table if the room is 0. It reports whether that has an IF.
func NewRule(room uint16, code gac.Code) (Rule, bool) {
	statements := slices.DeleteFunc(bytecode.Parse(code), func(e *expr) bool { return e.Op == gac.OpEnd })
	first := slices.IndexFunc(statements, func(e *expr) bool { return e.Op == gac.OpIf })
	if first < 0 {
		return Rule{}, false
	}
	return Rule{room, statements[first:]}, true
}

func (r Rule) test() *expr { return r.statements[0].Args[0] }

// inRoom is the test that a copy of the rule needs in the low table.
func (r Rule) inRoom() *expr {
	switch half := int(r.room) / 2; {
	case r.room == 0:
		return truth(true)
	case r.room > gac.MaxConstant:
		return apply(gac.OpAt, apply(gac.OpAdd, number(half), apply(gac.OpAdd, number(half), number(int(r.room)%2))))
	}
	return on(gac.OpAt, int(r.room))
}

func (r Rule) mayFire(c command) bool { return !c.fill(r.test()).Is(0) }

func (r Rule) names(ref gac.Ref, n int) bool {
	return slices.ContainsFunc(bytecode.MentionsIn(r.statements), func(m bytecode.Mention) bool { return m.Ref == ref && m.Number == n })
}

func (r Rule) readsCommand() bool {
	return slices.ContainsFunc(r.statements, func(e *expr) bool {
		return e.Contains(gac.OpVerb, gac.OpVbno, gac.OpNoun, gac.OpNo1, gac.OpNo2, gac.OpAdve)
	})
}

// thing is a marker, a counter or an object.
type thing struct {
	ref    gac.Ref
	number int
}

// noteChanges adds the things that a rule changes, if a later rule can run after it.
func (r Rule) noteChanges(changed map[thing]bool) {
	if r.endsTurn() {
		return
	}
	for _, m := range bytecode.MentionsIn(r.statements) {
		if m.Ref != gac.RefRoom && bytecode.Writes(m.Op) != 0 {
			changed[thing{m.Ref, m.Number}] = true
		}
	}
}

// endsTurn reports whether a rule that passes its first test always ends the table.
func (r Rule) endsTurn() bool {
	i := slices.IndexFunc(r.statements[1:], func(e *expr) bool { return e.Op == gac.OpIf || bytecode.EndsTable(e.Op) })
	return i >= 0 && r.statements[1+i].Op != gac.OpIf
}

func (r Rule) tests(things map[thing]bool) bool {
	return slices.ContainsFunc(bytecode.MentionsIn(r.statements[:1]), func(m bytecode.Mention) bool { return things[thing{m.Ref, m.Number}] })
}

// command is what is known of a command. A nil noun is not known.
type command struct {
	verb         int
	noun1, noun2 *expr
}

// fill returns an expression as it is for the command.
func (c command) fill(e *expr) *expr {
	return rewrite(e, func(e *expr) *expr {
		switch {
		case e.Op == gac.OpVbno:
			return number(c.verb)
		case e.Op == gac.OpVerb:
			return equal(e.Args[0], c.verb)
		case c.noun1 == nil:
		case e.Op == gac.OpNo1:
			return c.noun1
		case e.Op == gac.OpNo2:
			return c.noun2
		case e.Op == gac.OpNoun:
			return apply(gac.OpOr, apply(gac.OpEqual, c.noun1, e.Args[0]), apply(gac.OpEqual, c.noun2, e.Args[0]))
		}
		return e
	})
}

// rewrite changes each part of an expression, from the inside out.
func rewrite(e *expr, change func(*expr) *expr) *expr {
	if e.Op >= gac.OpPush {
		return e
	}
	args := make([]*expr, len(e.Args))
	for i, arg := range e.Args {
		args[i] = rewrite(arg, change)
	}
	return change(apply(e.Op, args...))
}

// unless returns a condition that does not fire when a test is true. The condition must have an IF.
func unless(code gac.Code, test *expr) gac.Code {
	rule, _ := NewRule(0, code)
	at := rule.statements[0].Offset
	guarded := slices.Clone(code[:at])
	if !rule.test().IsTruth() {
		guarded = guarded.Op(gac.OpNot).Op(gac.OpNot)
	}
	return append(encode(guarded, not(test)).Op(gac.OpAnd), code[at:]...)
}
