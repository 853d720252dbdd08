package solve

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/solve/relax"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/game/picture"
)

// reading says which parts of the state can affect anything but the numbers that are printed. It goes by the
// bytecode alone, so that an exhaustive proof does not rest on the model.
type reading struct {
	read   [relax.Variables]bool
	feeds  [][2]relax.Variable // the first is read if the second is
	random bool
	untidy bool // some opcode takes what an earlier statement left on the stack
}

func (s *Solver) readAll(goal *Goal) *reading {
	r := &reading{}
	r.all(gac.RefObject)
	// The engine itself reads the markers for light and for the final score.
	for _, marker := range []uint8{gac.MarkerLitPlace, gac.MarkerHasLight, gac.MarkerNoFinalScore} {
		r.read[relax.Marker(marker)] = true
	}
	r.read[relax.Room] = true
	r.read[relax.Strength] = true
	r.read[relax.Counter(gac.CounterScore)] = goal.Score != 0
	for _, n := range goal.handover {
		r.read[n.variable] = true
	}
	for _, statements := range s.statements {
		for _, e := range statements {
			r.statement(e)
		}
	}
	r.feeds = append(r.feeds, [2]relax.Variable{relax.TurnsLow, relax.TurnsHigh})
	for grown := true; grown; {
		grown = false
		for _, f := range r.feeds {
			if r.read[f[1]] && !r.read[f[0]] {
				r.read[f[0]], grown = true, true
			}
		}
	}
	r.read[relax.Luck] = r.random
	return r
}

func (r *reading) all(kind gac.Ref) {
	for v := range relax.Variables {
		if ref, _ := v.Ref(); ref == kind {
			r.read[v] = true
		}
	}
}

func (r *reading) statement(e *bytecode.Expr) {
	if e.Op == gac.OpPrin || e.Op == gac.OpCset {
		if counters, plain := sum(e.Args[0]); plain {
			if e.Op == gac.OpPrin {
				return
			}
			if n, ok := e.Args[1].Constant(); ok {
				for _, v := range counters {
					r.feeds = append(r.feeds, [2]relax.Variable{v, relax.Counter(uint8(n))})
				}
				return
			}
		}
	}
	for inner := range e.Walk() {
		r.expression(inner)
	}
}

// sum returns the counters in an expression that only adds and subtracts them, and so cannot fail.
func sum(e *bytecode.Expr) (counters []relax.Variable, plain bool) {
	plain = true
	for e := range e.Walk() {
		switch e.Op {
		case gac.OpPush, gac.OpAdd, gac.OpSub:
		case gac.OpTurn:
			counters = append(counters, relax.TurnsLow, relax.TurnsHigh)
		case gac.OpCtr:
			n, ok := e.Args[0].Constant()
			counters = append(counters, relax.Counter(uint8(n)))
			plain = plain && ok
		default:
			plain = false
		}
	}
	return counters, plain
}

func (r *reading) expression(e *bytecode.Expr) {
	one := func(kind gac.Ref, variable func(uint8) relax.Variable) {
		if n, ok := e.Args[len(e.Args)-1].Constant(); ok {
			r.read[variable(uint8(n))] = true
		} else {
			r.all(kind)
		}
	}
	switch e.Op {
	case gac.OpIsSet, gac.OpIsReset:
		one(gac.RefMarker, relax.Marker)
	case gac.OpCtr, gac.OpIsEqu:
		one(gac.RefCounter, relax.Counter)
	case gac.OpTurn:
		r.read[relax.TurnsLow], r.read[relax.TurnsHigh] = true, true
	case gac.OpRand:
		r.random = true
	case bytecode.OpStack:
		r.untidy = true
	}
}

func (r *reading) variables() (list []relax.Variable) {
	for v, read := range r.read {
		if read {
			list = append(list, relax.Variable(v))
		}
	}
	return list
}

// lastTurnTested returns the greatest number that the game compares TURN with, or 0 if it has some other use for it.
func (s *Solver) lastTurnTested() (last uint16) {
	uses := 0
	for _, statement := range slices.Concat(s.statements...) {
		for e := range statement.Walk() {
			switch {
			case e.Op == gac.OpTurn:
				uses++
			case e.Op == gac.OpPrin && e.Args[0].Op == gac.OpTurn:
				uses--
			case bytecode.IsComparison(e.Op) && e.Args[0].Op == gac.OpTurn && e.Args[1].Op == gac.OpPush:
				last, uses = max(last, e.Args[1].Value), uses-1
			case e.Op == gac.OpCtr || e.Op == gac.OpIsEqu:
				if n, constant := e.Args[len(e.Args)-1].Constant(); !constant || n >= gac.CounterTurnsLow {
					return 0
				}
			}
		}
	}
	if uses != 0 {
		return 0
	}
	return last
}

// picturesMatter reports whether some picture would stop the game, which TEXT could then prevent.
func picturesMatter(db *gac.Database) bool {
	if len(db.Pictures) == 0 {
		return false
	}
	set := picture.NewSet(db.Pictures)
	for _, p := range db.Pictures {
		if set.Fault(p.Number).Fatal() {
			return true
		}
	}
	return false
}
