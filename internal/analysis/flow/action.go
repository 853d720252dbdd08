package flow

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

var carried = only(gac.Carried)

// run returns the state after a step, and whether the engine can go on from it.
func (s State) run(e *bytecode.Expr) (State, bool) {
	if e.Op == gac.OpIf {
		return s.assume(e.Args[0], true, maxTests)
	}
	var args [2]Values
	for i, arg := range e.Args {
		args[i] = s.Eval(arg)
	}
	a, b := args[0], args[1]
	switch e.Op {
	case gac.OpSet:
		s = s.assign(gac.RefMarker, a, always)
	case gac.OpReset:
		s = s.assign(gac.RefMarker, a, never)
	case gac.OpCset:
		s = s.assign(gac.RefCounter, b, a.lowBytes())
	case gac.OpIncr, gac.OpDecr:
		s = s.count(a, e.Op == gac.OpIncr)
	case gac.OpTo:
		s = s.assign(gac.RefObject, a, b)
	case gac.OpSwap:
		first, second := s.each(gac.RefObject, a), s.each(gac.RefObject, b)
		s = s.assign(gac.RefObject, a, second).assign(gac.RefObject, b, first)
	case gac.OpGet:
		s = s.move(a, gac.OpHere, carried)
	case gac.OpDrop:
		s = s.move(a, gac.OpCarr, s.get(roomVariable))
	case gac.OpBrin:
		s = s.assign(gac.RefObject, a, s.get(roomVariable))
	case gac.OpGoto:
		s = s.goTo(a)
	case gac.OpFind:
		rooms := s.each(gac.RefObject, a).filter(func(n uint16) bool { return n != gac.Nowhere && n != gac.Carried })
		s = s.goTo(rooms.union(s.get(roomVariable)))
	case gac.OpLook, gac.OpDesc:
		s = s.with(variable{gac.RefMarker, gac.MarkerDescribed}, either)
	case gac.OpLoad:
		s = State{game: s.game}
	}
	return s, !bytecode.EndsTable(e.Op)
}

func (s State) goTo(rooms Values) State {
	s.game.enter(rooms)
	return s.with(roomVariable, rooms.orElse(s.game.Rooms())).with(variable{gac.RefMarker, gac.MarkerDescribed}, either)
}

// assign gives values to one of some markers, counters or objects.
func (s State) assign(kind gac.Ref, numbers, values Values) State {
	if n, ok := numbers.Single(); ok {
		s.game.allow(variable{kind, n}, values)
		return s.with(variable{kind, n}, values)
	}
	for _, n := range numbers.orElse(anyByte).list {
		if n > 0xFF {
			break
		}
		v := variable{kind, n}
		s.game.allow(v, values)
		if old, narrowed := s.lookup(v); narrowed {
			s = s.with(v, old.union(values))
		}
	}
	return s
}

// count allows at once for every value that counting could reach, rather than one more in each pass.
func (s State) count(counters Values, up bool) State {
	from := s.each(gac.RefCounter, counters).orElse(anyByte).list
	if len(from) == 0 {
		return s
	}
	if up {
		lowest := bytecode.Increment(uint8(from[0]))
		return s.assign(gac.RefCounter, counters, between(uint16(lowest), 0xFF))
	}
	highest := bytecode.Decrement(uint8(from[len(from)-1]))
	return s.assign(gac.RefCounter, counters, between(0, uint16(highest)))
}

// move is GET or DROP, which act only on objects that pass a test.
func (s State) move(objects Values, test gac.Op, to Values) State {
	return s.assign(gac.RefObject, objects.orElse(anyByte).filter(func(n uint16) bool {
		_, possible := s.testObject(test, variable{gac.RefObject, n}, true)
		return possible
	}), to)
}
