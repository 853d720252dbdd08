package debug

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// fit is how a condition's tests of the command stand to one command.
type fit uint8

const (
	// fitsAny is a condition that does not look at the words.
	fitsAny fit = iota
	fitsWords
	// fitsVerb is one that wants this verb, with other words.
	fitsVerb
	fitsNot
)

// guard returns the tests that must all hold for a condition to fire.
func guard(code gac.Code) (tests []*bytecode.Expr) {
	trigger, guarded := trace.Trigger(code)
	for _, statement := range bytecode.Parse(code) {
		if guarded && statement.Op == gac.OpIf && statement.Offset <= trigger {
			tests = append(tests, statement.Args[0].Conjuncts()...)
		}
	}
	return tests
}

// fitOf judges a condition by the words alone. It also returns the tests that rule the command out.
func fitOf(code gac.Code, words *gac.State) (f fit, against []*bytecode.Expr) {
	verbHolds := false
	verbFails := false
	for _, test := range guard(code) {
		value, known := test.Evaluate(words, bytecode.Words)
		ruledOut := known && value == 0
		if ruledOut {
			against = append(against, test)
		}
		reads := test.Reads()
		if reads.Has(bytecode.Verb) {
			verbHolds = verbHolds || !ruledOut
			verbFails = verbFails || ruledOut
		}
		if reads.Has(bytecode.Words) {
			f = fitsWords
		}
	}
	switch {
	case len(against) == 0:
		return f, nil
	case verbHolds && !verbFails:
		return fitsVerb, against
	}
	return fitsNot, against
}

// obstacles explains a false IF, with a line for each of its tests that was false.
func (t *tables) obstacles(a *attempt, c gac.Condition) (lines []string) {
	quoted := t.Quote(c)
	statements := bytecode.Parse(c.Code)
	test := statements[slices.IndexFunc(statements, func(e *bytecode.Expr) bool { return e.Offset == a.last.Offset })].Args[0]
	if test.Op == bytecode.OpStack {
		return []string{"IF took a 0 that was left on the stack"}
	}
	valueOf := func(part *bytecode.Expr) (uint16, bool) { return a.values[part.Offset], part.Op != bytecode.OpStack }
	for _, part := range test.FalseParts(valueOf) {
		lines = append(lines, strings.TrimSuffix(quoted.Part(part)+" is false: "+t.facts(a, quoted, part), ": "))
	}
	if len(lines) > 0 {
		return lines
	}
	var values []string
	for _, part := range test.Conjuncts() {
		if value, known := valueOf(part); known {
			values = append(values, fmt.Sprint(value))
		}
	}
	return []string{"each test holds, but AND works bit by bit, and " + strings.Join(values, " AND ") + " is 0"}
}

// facts gives the actual values that an expression looked at.
func (t *tables) facts(a *attempt, quoted game.Quotation, e *bytecode.Expr) string {
	var facts []string
	for part := range e.Walk() {
		for _, fact := range t.factsOf(a, quoted, part) {
			if !slices.Contains(facts, fact) {
				facts = append(facts, fact)
			}
		}
	}
	return strings.Join(facts, "; ")
}

func (t *tables) factsOf(a *attempt, quoted game.Quotation, e *bytecode.Expr) []string {
	s := &a.state
	operand := 0
	if len(e.Args) > 0 {
		operand = int(a.values[e.Args[len(e.Args)-1].Offset])
	}
	word := func(slot string, ref gac.Ref, n uint8) string {
		if n == 0 {
			return "there is no " + slot
		}
		return fmt.Sprintf("the %s is %s", slot, strings.TrimPrefix(t.name(ref, int(n)), ref.String()+" "))
	}
	state := func(ref gac.Ref) string { return describeValue(s, ref, operand, t.name) }
	switch e.Op {
	case gac.OpVerb, gac.OpVbno:
		return []string{word("verb", gac.RefVerb, s.Verb())}
	case gac.OpAdve:
		return []string{word("adverb", gac.RefAdverb, s.Adverb())}
	case gac.OpNoun:
		if s.Noun2() != 0 {
			return []string{word("noun", gac.RefNoun, s.Noun1()), word("second noun", gac.RefNoun, s.Noun2())}
		}
		fallthrough
	case gac.OpNo1:
		return []string{word("noun", gac.RefNoun, s.Noun1())}
	case gac.OpNo2:
		return []string{word("second noun", gac.RefNoun, s.Noun2())}
	case gac.OpIsSet, gac.OpIsReset:
		return []string{state(gac.RefMarker)}
	case gac.OpCtr, gac.OpIsEqu:
		return []string{state(gac.RefCounter)}
	case gac.OpCarr, gac.OpIn:
		return []string{state(gac.RefObject)}
	case gac.OpHere, gac.OpAvai:
		return []string{state(gac.RefObject), state(gac.RefRoom)}
	case gac.OpAt, gac.OpRoom:
		return []string{state(gac.RefRoom)}
	case gac.OpTurn, gac.OpRand, gac.OpConn, gac.OpWeig:
		return []string{fmt.Sprintf("%s gave %d", quoted.Part(e), a.values[e.Offset])}
	}
	return nil
}

// ending explains the instruction with which a condition ended its table.
func (t *tables) ending(a *attempt) string {
	op := a.last.Op
	s := &a.state
	if !bytecode.MayRefuse(op) {
		return fmt.Sprintf("%v ends the table", op)
	}
	n := int(a.last.Stack[len(a.last.Stack)-1])
	cause := describeValue(s, gac.RefObject, n, t.name)
	if o := t.DB.Object(n); op == gac.OpGet && o != nil && s.Location(o.Number) == s.Room() {
		cause = fmt.Sprintf("%s weighs %d, the player carries %d, and the total must be under %d", t.name(gac.RefObject, n), o.Weight, s.Weight(), s.Strength())
	}
	return fmt.Sprintf("%v refuses, and ends the table: %s", op, cause)
}

// wants words the tests that rule a command out, with the spelling of each word that they give by number.
func (t *tables) wants(c gac.Condition, tests []*bytecode.Expr) string {
	quoted := t.Quote(c)
	var all []string
	for _, test := range tests {
		text := quoted.Part(test)
		if len(test.Args) == 1 && test.Args[0].Op == gac.OpPush && game.IsDigit(quoted.Part(test.Args[0])[0]) {
			if word := t.Describe(test.ArgRef(0), int(test.Args[0].Value)); word != "" {
				text += " (" + word + ")"
			}
		}
		all = append(all, text)
	}
	return strings.Join(all, " and ")
}
