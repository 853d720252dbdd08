package expand

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// No opcode reads the weight carried or the strength. To foresee that GET will refuse, the expansion adds up the first
// in a counter, and each STRE leaves a copy of the second in another.

const (
	firstStrength = 250
	byteMask      = 0xFF
)

// Weights is what a game's tables say of the limit on what the player carries.
type Weights struct {
	db                 *gac.Database
	weakest, strongest int
	varies             bool // the game uses STRE
}

// NewWeights looks at a game's objects, and at all its conditions.
func NewWeights(db *gac.Database, conditions []gac.Code) Weights {
	w := Weights{db: db, weakest: firstStrength, strongest: firstStrength}
	for _, code := range conditions {
		for _, statement := range bytecode.Parse(code) {
			if statement.Op != gac.OpStre {
				continue
			}
			least, constant := statement.Args[0].Constant()
			most := least
			if !constant {
				least, most = 0, byteMask
			}
			w.weakest = min(w.weakest, least)
			w.strongest = max(w.strongest, most)
			w.varies = true
		}
	}
	return w
}

// portable lists the objects that add to the weight carried.
func (w Weights) portable() []gac.Object {
	return slices.DeleteFunc(slices.Clone(w.db.Objects), func(o gac.Object) bool { return o.Weight == 0 || int(o.Weight) >= w.strongest })
}

// canOverload reports whether the portable objects can ever be too much.
func (w Weights) canOverload() bool {
	total := 0
	for _, o := range w.portable() {
		if o.Room == gac.Carried {
			return true // dropping it takes the total below zero
		}
		total += int(o.Weight)
	}
	return total >= w.weakest
}

// load is the weight carried, as the engine counts it: without what the player had at the start.
func (w Weights) load() *expr {
	atStart := 0
	total := number(0)
	for i, o := range w.portable() {
		// 0 - 1 has every bit set.
		weight := apply(gac.OpAnd, apply(gac.OpSub, number(0), on(gac.OpCarr, int(o.Number))), number(int(o.Weight)))
		if i > 0 {
			weight = apply(gac.OpAdd, total, weight)
		}
		total = weight
		if o.Room == gac.Carried {
			atStart += int(o.Weight)
		}
	}
	if atStart > 0 {
		total = apply(gac.OpSub, total, number(atStart&byteMask))
	}
	return total
}

func (w Weights) of(object *expr) *expr {
	if n, constant := object.Constant(); constant && w.db.Object(n) != nil {
		return number(int(w.db.Object(n).Weight))
	}
	return apply(gac.OpWeig, object)
}

// asStored turns a strength into what its counter holds, and back. A new game's 0 thus stands for the first strength.
func asStored(strength *expr) *expr { return apply(gac.OpXor, strength, number(firstStrength)) }

// NoteStrength returns a condition in which each STRE also leaves the strength in a counter.
func NoteStrength(code gac.Code, counter int) gac.Code {
	for _, statement := range slices.Backward(bytecode.Parse(code)) {
		if statement.Op != gac.OpStre {
			continue
		}
		strength := statement.Args[0]
		note := encode(nil, setCounter(counter, asStored(strength)))
		if _, constant := strength.Constant(); !constant {
			// The operand is on the stack by now, and may be random, so it is not worked out twice.
			onStack := &expr{Op: bytecode.OpStack}
			note = encode(nil, setCounter(counter, asStored(onStack)), asStored(on(gac.OpCtr, counter)))
			code = slices.Concat(code[:statement.Offset], note, code[statement.Offset:])
			continue
		}
		code = slices.Concat(code[:statement.Offset+1], note, code[statement.Offset+1:])
	}
	return code
}
