package solve

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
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
	switch words := s.game.Describe(ref, number); {
	case words == "":
		return fmt.Sprintf("%s %d", ref, number)
	case strings.HasPrefix(words, `"`):
		return fmt.Sprintf("%s %d %s", ref, number, words)
	default:
		return fmt.Sprintf("%s %d (%s)", ref, number, words)
	}
}

func (x *examiner) inRoom(room uint16) need {
	return need{"the player in " + x.name(gac.RefRoom, int(room)), relax.Room, is(room)}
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
func (x *examiner) missing(e *bytecode.Expr, want bool, id gac.ConditionID) []need {
	switch e.Op {
	case gac.OpNot:
		return x.missing(e.Args[0], !want, id)
	case gac.OpAnd, gac.OpOr:
		left, right := x.missing(e.Args[0], want, id), x.missing(e.Args[1], want, id)
		if needsBoth := want == (e.Op == gac.OpAnd); needsBoth || len(left) > 0 && len(right) > 0 {
			return append(left, right...)
		}
		return nil
	case gac.OpVerb, gac.OpNoun, gac.OpAdve:
		ref := e.Op.Info().Operands[0]
		if n, ok := e.Args[0].Constant(); ok && want && n != 0 && x.game.Word(ref, n) == "" {
			return []need{{text: fmt.Sprintf("a word for %s %d", ref, n)}}
		}
		return nil
	}
	n, ok := x.question(e, id)
	if !ok {
		return nil
	}
	if holds := n.holds; !want {
		n.text, n.holds = opposite(n.text), func(value uint16) bool { return !holds(value) }
	}
	if x.ever(n.variable, n.holds) || !want && (e.Op == gac.OpHere || e.Op == gac.OpAvai) && id.Table != gac.TableLocal {
		return nil
	}
	return []need{n}
}

func opposite(text string) string {
	if marker, ok := strings.CutSuffix(text, " reset"); ok {
		return marker + " set"
	}
	if marker, ok := strings.CutSuffix(text, " set"); ok {
		return marker + " reset"
	}
	return "not (" + text + ")"
}

// question puts a test of one variable into words.
func (x *examiner) question(e *bytecode.Expr, id gac.ConditionID) (need, bool) {
	if len(e.Args) == 0 {
		return need{}, false
	}
	if e.Op == gac.OpLess || e.Op == gac.OpGreater || e.Op == gac.OpEqual {
		return x.comparison(e)
	}
	first, firstOK := e.Args[0].Constant()
	last, lastOK := e.Args[len(e.Args)-1].Constant()
	if e.Op == gac.OpIn && e.Args[0].Op == gac.OpWith {
		first, firstOK = gac.Carried, true
	}
	if !firstOK || !lastOK {
		return need{}, false
	}
	here := x.visited
	if id.Table == gac.TableLocal {
		here = is(id.Room)
	}
	object := func(text string, holds func(uint16) bool) (need, bool) {
		return need{x.name(gac.RefObject, last) + " " + text, relax.Object(uint8(last)), holds}, true
	}
	switch e.Op {
	case gac.OpAt:
		return x.inRoom(uint16(last)), true
	case gac.OpIsSet:
		return need{x.name(gac.RefMarker, last) + " set", relax.Marker(uint8(last)), is(1)}, true
	case gac.OpIsReset:
		return need{x.name(gac.RefMarker, last) + " reset", relax.Marker(uint8(last)), is(0)}, true
	case gac.OpIsEqu:
		return need{fmt.Sprintf("%s = %d", x.name(gac.RefCounter, last), first&0xFF), relax.Counter(uint8(last)), is(uint16(first & 0xFF))}, true
	case gac.OpCarr:
		return object("carried", gac.IsCarried)
	case gac.OpHere:
		return object("here", here)
	case gac.OpAvai:
		return object("here or carried", func(place uint16) bool { return gac.IsCarried(place) || here(place) })
	case gac.OpIn:
		return object(x.whereabouts(uint16(first)), is(uint16(first)))
	}
	return need{}, false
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

// comparison understands a counter on the left and a number on the right.
func (x *examiner) comparison(e *bytecode.Expr) (need, bool) {
	limit, ok := e.Args[1].Constant()
	if !ok || e.Args[0].Op != gac.OpCtr {
		return need{}, false
	}
	counter, ok := e.Args[0].Args[0].Constant()
	text := fmt.Sprintf("%s %s %d", x.name(gac.RefCounter, counter), e.Op, limit)
	return need{text, relax.Counter(uint8(counter)), func(value uint16) bool {
		return e.Op == gac.OpLess && int(value) < limit || e.Op == gac.OpGreater && int(value) > limit || e.Op == gac.OpEqual && int(value) == limit
	}}, ok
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
	names := func(arg int, variable func(uint8) relax.Variable) bool {
		number, ok := e.Args[arg].Constant()
		return ok && variable(uint8(number)) == n.variable
	}
	gives := func(arg int) bool {
		value, ok := e.Args[arg].Constant()
		return !ok || n.holds(uint16(value))
	}
	switch e.Op {
	case gac.OpSet:
		return names(0, relax.Marker) && n.holds(1)
	case gac.OpReset:
		return names(0, relax.Marker) && n.holds(0)
	case gac.OpCset:
		return names(1, relax.Counter) && gives(0)
	case gac.OpIncr, gac.OpDecr:
		return names(0, relax.Counter)
	case gac.OpTo:
		return names(0, relax.Object) && gives(1)
	case gac.OpSwap:
		return names(0, relax.Object) || names(1, relax.Object)
	case gac.OpGet:
		return names(0, relax.Object) && n.holds(gac.Carried)
	case gac.OpBrin, gac.OpDrop:
		return names(0, relax.Object)
	case gac.OpGoto:
		_, constant := e.Args[0].Constant()
		return n.variable == relax.Room && constant && gives(0)
	}
	return false
}
