package flow

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// variable is one part of the game's state: the room, a word of the command, a marker, a counter or an object's place.
type variable struct {
	kind   gac.Ref
	number uint16
}

var (
	roomVariable   = variable{gac.RefRoom, 0}
	verbVariable   = variable{gac.RefVerb, 0}
	adverbVariable = variable{gac.RefAdverb, 0}
	noun1Variable  = variable{gac.RefNoun, 1}
	noun2Variable  = variable{gac.RefNoun, 2}
)

// State is what can be true at one point in a condition. It does not change.
type State struct {
	game  *Analysis
	known *fact
}

// fact narrows a variable. The newest fact about it counts.
type fact struct {
	variable
	values Values
	older  *fact
}

func (s State) lookup(v variable) (values Values, narrowed bool) {
	for f := s.known; f != nil; f = f.older {
		s.game.work--
		if f.variable == v {
			return f.values, true
		}
	}
	return s.game.possible(v), false
}

func (s State) get(v variable) Values {
	values, _ := s.lookup(v)
	return values
}

func (s State) with(v variable, values Values) State {
	s.game.work -= len(values.list)
	return State{s.game, &fact{v, values, s.known}}
}

// Rooms returns where the player can be, and whether the condition has said anything about that.
func (s State) Rooms() (rooms Values, narrowed bool) { return s.lookup(roomVariable) }

// Verbs returns what the command's verb can be, and whether the condition has said anything about that.
func (s State) Verbs() (verbs Values, narrowed bool) { return s.lookup(verbVariable) }

// Location returns where an object can be, and whether the condition has said anything about that.
func (s State) Location(object uint16) (places Values, narrowed bool) {
	return s.lookup(variable{gac.RefObject, object})
}

// InRoom returns the state with the player in one room.
func (s State) InRoom(room uint16) State { return s.with(roomVariable, only(room)) }

// maxDepth is how far into a value's expression the analysis looks.
const maxDepth = 12

// Eval returns what an expression can yield.
func (s State) Eval(e *bytecode.Expr) Values { return s.eval(e, maxDepth) }

func (s State) eval(e *bytecode.Expr, depth int) Values {
	if e.Op == gac.OpPush {
		return only(e.Value)
	}
	if depth == 0 || e.Op == bytecode.OpStack || s.game.work < -maxWork {
		return anything
	}
	var args [2]Values
	for i, arg := range e.Args {
		args[i] = s.eval(arg, depth-1)
	}
	s.game.work -= 1 + min(len(args[0].list)*max(1, len(args[1].list)), maxPairs)
	if v, ok := readBy(e.Op); ok {
		return s.get(v)
	}
	if bytecode.IsArithmetic(e.Op) {
		result := combine(args[0], args[1], func(a, b uint16) uint16 { return bytecode.Calculate(e.Op, a, b) })
		if e.Op.Info().Result == gac.RefTruth {
			return result.orElse(either)
		}
		return result
	}
	return s.query(e.Op, args[0], args[1])
}

// readBy returns the variable that an opcode with no operands yields.
func readBy(op gac.Op) (variable, bool) {
	switch op {
	case gac.OpRoom:
		return roomVariable, true
	case gac.OpVbno:
		return verbVariable, true
	case gac.OpNo1:
		return noun1Variable, true
	case gac.OpNo2:
		return noun2Variable, true
	}
	return variable{}, false
}

func (s State) query(op gac.Op, a, b Values) Values {
	switch op {
	case gac.OpNot:
		return truth(a.Has(0), a.hasOther(0))
	case gac.OpWith:
		return only(gac.Carried)
	case gac.OpCtr:
		return s.each(gac.RefCounter, a).orElse(anyByte)
	case gac.OpRand:
		bytes := a.lowBytes().list
		if len(bytes) == 0 {
			return Values{}
		}
		return between(0, bytecode.MaxRandom(bytes[len(bytes)-1]))
	case gac.OpConn:
		return s.game.destinations(s.get(roomVariable), a)
	case gac.OpWeig:
		return anyByte
	case gac.OpTurn:
		return anything
	}
	_, canBeTrue := s.test(op, a, b, true)
	_, canBeFalse := s.test(op, a, b, false)
	return truth(canBeTrue, canBeFalse)
}

// each unites the values of several markers, counters or objects.
func (s State) each(kind gac.Ref, numbers Values) (all Values) {
	if numbers.unknown || len(numbers.list) > 256 {
		return anything
	}
	for _, n := range numbers.list {
		values := s.get(variable{kind, n})
		s.game.work -= len(values.list)
		all = all.union(values)
	}
	return all
}
