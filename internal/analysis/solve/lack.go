package solve

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// facts says which values each variable has had, or can have. If it is not sure, any may be missing from the list.
type facts interface {
	Values(v relax.Variable) (values []uint16, sure bool)
}

// seenOrPossible goes by what a search saw, and by the model for what it did not watch.
type seenOrPossible struct {
	seen     *record
	possible *relax.Reach
	all      bool // the search was exhaustive
}

func (f seenOrPossible) Values(v relax.Variable) ([]uint16, bool) {
	if values, ok := f.seen.Values(v); ok {
		return values, true
	}
	return f.possible.Values(v)
}

// need is something that must be true for a condition to fire.
type need struct {
	text     string
	variable relax.Variable
	holds    func(value uint16) bool // nil if it is not about the state
}

// examiner finds what conditions lack, given some facts.
type examiner struct {
	*Solver
	facts facts
}

func (x *examiner) ever(v relax.Variable, holds func(uint16) bool) bool {
	values, sure := x.facts.Values(v)
	return !sure || slices.ContainsFunc(values, holds)
}

// visited goes by the list alone, which can lack only rooms that the game does not define.
func (x *examiner) visited(room uint16) bool {
	rooms, _ := x.facts.Values(relax.Room)
	return slices.Contains(rooms, room)
}

func is(wanted uint16) func(uint16) bool { return func(value uint16) bool { return value == wanted } }

// name gives a number with what it stands for.
func (s *Solver) name(ref gac.Ref, number int) string {
	return s.game.Label(ref, number, game.BracketNames)
}

func (x *examiner) inRoom(room uint16) need {
	return x.needOf(bytecode.Fact{Op: gac.OpAt, Value: room}, gac.ConditionID{})
}

// lacks returns what never holds of that which a condition tests before it acts, or before it ends the game.
func (x *examiner) lacks(serial int) (needs []need) {
	id := x.conditions[serial].ID
	if id.Table == gac.TableLocal && !x.visited(id.Room) {
		needs = append(needs, x.inRoom(id.Room))
	}
	for _, statement := range x.statements[serial] {
		if statement.Op == gac.OpIf {
			needs = append(needs, x.missing(statement.Args[0], true, id)...)
		}
	}
	return needs
}

// missing returns nothing if an expression can be as wanted, as far as single facts tell.
func (x *examiner) missing(e *bytecode.Expr, want bool, id gac.ConditionID) (needs []need) {
	for _, fact := range e.Unmet(want, func(f bytecode.Fact) bool { return x.canHold(f, id) }) {
		needs = append(needs, x.needOf(fact, id))
	}
	return needs
}

// canHold reports whether a fact may hold when a condition tests it.
func (x *examiner) canHold(f bytecode.Fact, id gac.ConditionID) bool {
	if isAboutWords(f) {
		return f.Negated || f.Number == 0 || x.game.Word(f.Subject(), int(f.Number)) != ""
	}
	if f.Negated && (f.Op == gac.OpHere || f.Op == gac.OpAvai) && id.Table != gac.TableLocal {
		return true // the player may be in another room
	}
	n := x.needOf(f, id)
	return x.ever(n.variable, n.holds)
}

func isAboutWords(f bytecode.Fact) bool { return bytecode.Reads(f.Op).Has(bytecode.Words) }

// question returns what a test of one variable needs, or false if an expression is no such test.
func (x *examiner) question(e *bytecode.Expr, id gac.ConditionID) (need, bool) {
	fact, ok := e.Fact()
	if !ok || isAboutWords(fact) {
		return need{}, false
	}
	return x.needOf(fact, id), true
}

// needOf makes a need of a fact that a condition tests.
func (x *examiner) needOf(f bytecode.Fact, id gac.ConditionID) need {
	if isAboutWords(f) {
		return need{text: fmt.Sprintf("a word for %s %d", f.Subject(), f.Number)}
	}
	isHere := x.visited
	if id.Table == gac.TableLocal {
		isHere = is(id.Room)
	}
	return need{
		text:     x.describeFact(f),
		variable: relax.Subject(f.Subject(), f.Number),
		holds:    func(value uint16) bool { return f.HoldsFor(value, isHere) },
	}
}

// describeFact puts a fact about the state into words.
func (x *examiner) describeFact(f bytecode.Fact) string {
	if f.Negated && f.Op != gac.OpIsSet {
		return "not (" + x.describeFact(f.Not()) + ")"
	}
	if f.Op == gac.OpAt {
		return "the player in " + x.name(gac.RefRoom, int(f.Value))
	}
	subject := x.name(f.Subject(), int(f.Number))
	switch f.Op {
	case gac.OpIsSet:
		if f.Negated {
			return subject + " reset"
		}
		return subject + " set"
	case gac.OpCarr:
		return subject + " carried"
	case gac.OpHere:
		return subject + " here"
	case gac.OpAvai:
		return subject + " here or carried"
	case gac.OpIn:
		return subject + " " + x.whereabouts(f.Value)
	}
	return fmt.Sprintf("%s %s %d", subject, f.Op, f.Value)
}

func (s *Solver) whereabouts(place uint16) string {
	switch {
	case place == gac.Nowhere:
		return "nowhere"
	case gac.IsCarried(place):
		return "carried"
	}
	return "in " + s.name(gac.RefRoom, int(place))
}

// providers returns the conditions that name a need's variable and may make it hold.
func (x *examiner) providers(n need) (serials []int) {
	for serial, statements := range x.statements {
		if slices.ContainsFunc(statements, func(e *bytecode.Expr) bool { return provides(e, n) }) {
			serials = append(serials, serial)
		}
	}
	return serials
}

func provides(e *bytecode.Expr, n need) bool {
	return slices.ContainsFunc(e.Assignments(), func(a bytecode.Assignment) bool {
		switch {
		case relax.Subject(a.Ref, a.Number) != n.variable:
			return false
		case a.Known:
			return n.holds(a.Value)
		}
		return a.Ref != gac.RefRoom // a computed move names no room
	})
}
