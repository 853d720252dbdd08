package relax

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// The slots of a setting.
const (
	slotVerb = iota
	slotNoun1
	slotNoun2
	slotAdverb
	slotRoom
	wordSlots = slotRoom
)

// wild stands in a slot that may hold anything.
const wild = -1

// setting is what is known when a condition starts: the command's words and the room.
type setting [slotRoom + 1]int32

var anySetting = setting{wild, wild, wild, wild, wild}

func (s setting) with(slot int, value int32) setting {
	s[slot] = value
	return s
}

// command reads a wild word as an absent one.
func (s setting) command() interp.Command {
	word := func(slot int) uint8 { return uint8(max(s[slot], 0)) }
	return interp.Command{Verb: word(slotVerb), Adverb: word(slotAdverb), Noun1: word(slotNoun1), Noun2: word(slotNoun2)}
}

// term is a value on the stack. Terms with one id are equal in every state and for every word in a wild slot.
type term struct {
	id    int32  // negative for a constant
	limit uint16 // the value is at most this, and is this if it is a constant
	reads uint8  // a bit for each wild slot that it depends on
	needs uint8  // an object that is at hand unless the value is zero, or 0
}

func literal(value uint16) term { return term{id: -1 - int32(value), limit: value} }

func (t term) known() bool { return t.id < 0 }

func (t term) is(value uint16) bool { return t.known() && t.limit == value }

// residue is what is left of a condition in some setting. If two settings leave the same id, the condition does
// the same in both. The id is 0 if it does nothing.
type residue struct {
	id      int32
	reads   uint8
	needs   uint8 // an object without which it does not act, or 0
	acts    bool  // it gets to an action
	changes bool  // it may change something other than the room
	// drops says that it has a DROP, and more that it changes some other object or a marker.
	drops, more bool
	moves       bool
	stops       bool  // it may end its table
	mustStop    bool  // it ends its table in every state
	dropped     uint8 // the object of its DROP, if that is known
	byRoom      bool  // the room may decide whether the table goes on
}

// diverts reports whether later conditions may be skipped, or be run in another room.
func (r residue) diverts() bool { return r.stops || r.moves }

// constantFolder works out residues. Their ids mean something only to the constantFolder that made them.
type constantFolder struct {
	ids     map[[3]int32]int32
	stack   []term
	setting setting
	residue residue
	work    int
	unsure  bool // the present condition has passed a test that may fail
	sawRoom bool // the present condition has used the room, or changed it
}

func (f *constantFolder) intern(a, b, c int32) int32 {
	key := [3]int32{a, b, c}
	id, ok := f.ids[key]
	if !ok {
		if f.ids == nil {
			f.ids = map[[3]int32]int32{}
		}
		id = int32(len(f.ids) + 1)
		f.ids[key] = id
	}
	return id
}

// Tags for intern, which no instruction's tag can equal.
const (
	tagEvent = -1 - iota
	tagSlot
	tagList
)

func tag(in gac.Instruction) int32 { return int32(in.Offset)<<8 | int32(in.Op) }

// fold runs a condition as far as the setting allows.
func (f *constantFolder) fold(code []gac.Instruction, s setting) residue {
	f.stack = f.stack[:0]
	f.setting = s
	f.residue, f.sawRoom, f.unsure = residue{}, false, false
	goesOn := true
	f.work += len(code)
	for _, in := range code {
		if in.Op == gac.OpPush {
			f.stack = append(f.stack, literal(in.Value))
			continue
		}
		a, b := f.operands(in)
		f.sawRoom = f.sawRoom || usesRoom[in.Op]
		if in.Op.Info().Result != gac.RefNone {
			f.stack = append(f.stack, f.yield(in, a, b))
		} else if !f.act(in, a, b) {
			goesOn = in.Op == gac.OpIf
			break
		}
	}
	f.residue.byRoom = f.residue.byRoom || goesOn && f.sawRoom
	f.noteLeftovers()
	return f.residue
}

func (f *constantFolder) operands(in gac.Instruction) (a, b term) {
	args := [2]term{literal(0), literal(0)}
	for i := in.Op.Pops() - 1; i >= 0; i-- {
		if top := len(f.stack) - 1; top >= 0 {
			args[i], f.stack = f.stack[top], f.stack[:top]
			continue
		}
		args[i] = term{id: f.intern(tag(in), tagSlot, int32(i)), limit: 0xFFFF}
		f.note(args[i]) // it takes what another condition left
	}
	return args[0], args[1]
}

// note records something that can be seen from outside the condition.
func (f *constantFolder) note(t term) {
	f.residue.id = f.intern(tagEvent, f.residue.id, t.id)
	f.residue.reads |= t.reads
}

func (f *constantFolder) noteLeftovers() {
	for _, t := range f.stack {
		f.note(t)
	}
}

func (f *constantFolder) apply(in gac.Instruction, a, b term, limit uint16) term {
	return term{id: f.intern(tag(in), a.id, b.id), limit: limit, reads: a.reads | b.reads}
}

// act takes an instruction that yields nothing, and reports whether the condition can go on.
func (f *constantFolder) act(in gac.Instruction, a, b term) bool {
	r := &f.residue
	switch in.Op {
	case gac.OpEnd:
		if in.Offset == 0 { // an empty condition still fires
			f.note(literal(0))
		}
		return true
	case gac.OpIf:
		if a.is(0) {
			return false
		}
		f.noteLeftovers()
		r.byRoom = r.byRoom || f.sawRoom && !a.known()
		f.unsure = f.unsure || !a.known()
		if a.known() {
			a = literal(1)
		}
		if !r.acts && r.needs == 0 {
			r.needs = a.needs
		}
	case gac.OpGet, gac.OpDrop:
		if in.Op == gac.OpDrop && a.known() {
			r.dropped = uint8(a.limit)
		}
		if !r.acts && r.needs == 0 && a.known() {
			r.needs = uint8(a.limit)
		}
	}
	f.noteEffects(in.Op)
	r.acts = r.acts || in.Op != gac.OpIf && in.Op != gac.OpNop
	f.note(f.apply(in, a, b, 0))
	if bytecode.EndsTable(in.Op) {
		r.stops, r.mustStop = true, !f.unsure
		return false
	}
	return true
}

// noteEffects records what an action may change, and whether it may refuse.
func (f *constantFolder) noteEffects(op gac.Op) {
	if op == gac.OpLoad { // it finds nothing in a search
		return
	}
	const besidesCounters = bytecode.Objects | bytecode.Markers | bytecode.Strength
	r := &f.residue
	writes := bytecode.Writes(op)
	r.stops = r.stops || bytecode.MayRefuse(op)
	r.changes = r.changes || writes.Has(besidesCounters|bytecode.Counters)
	switch {
	case op == gac.OpDrop && !r.drops:
		r.drops = true
	case op == gac.OpGet:
		r.drops = false
		r.more = true
	case writes.Has(besidesCounters):
		r.more = true
	case writes.Has(bytecode.Room):
		r.moves = true
		f.setting[slotRoom] = wild
	}
}

func (f *constantFolder) slot(slot int) term {
	if v := f.setting[slot]; v != wild {
		return literal(uint16(v))
	}
	if slot == slotRoom {
		return term{id: f.intern(tagSlot, slotRoom, 0), limit: 0xFFFF, reads: 1 << slot}
	}
	return term{id: f.intern(tagSlot, int32(slot), 0), limit: 0xFF, reads: 1 << slot}
}

func (f *constantFolder) yield(in gac.Instruction, a, b term) term {
	if !isCopy(in) && !bytecode.Harmless(in.Op, [2]uint16{a.limit, b.limit}) {
		f.note(f.apply(in, a, b, 0))
	}
	if slot, ok := slotRead(in.Op); ok {
		return f.slot(slot)
	}
	if slot, ok := slotTested(in.Op); ok {
		return f.calculate(in, gac.OpEqual, a, f.slot(slot))
	}
	if bytecode.IsArithmetic(in.Op) {
		return f.calculate(in, in.Op, a, b)
	}
	switch in.Op {
	case gac.OpNoun:
		first := f.calculate(in, gac.OpEqual, a, f.slot(slotNoun1))
		second := f.calculate(in, gac.OpEqual, a, f.slot(slotNoun2))
		return f.calculate(in, gac.OpOr, first, second)
	case gac.OpNot:
		return f.calculate(in, gac.OpEqual, a, literal(0))
	case gac.OpWith:
		return literal(gac.Carried)
	case gac.OpHere, gac.OpCarr, gac.OpAvai:
		t := f.apply(in, a, b, 1)
		if a.known() {
			t.needs = uint8(a.limit)
		}
		return t
	}
	return f.apply(in, a, b, bytecode.MaxResult(in.Op))
}

var usesRoom = [256]bool{
	gac.OpAt: true, gac.OpRoom: true, gac.OpHere: true, gac.OpAvai: true, gac.OpConn: true,
	gac.OpGet: true, gac.OpDrop: true, gac.OpBrin: true, gac.OpFind: true, gac.OpGoto: true,
}

// slotRead returns the slot whose value an opcode yields.
func slotRead(op gac.Op) (slot int, ok bool) {
	switch op {
	case gac.OpVbno:
		return slotVerb, true
	case gac.OpNo1:
		return slotNoun1, true
	case gac.OpNo2:
		return slotNoun2, true
	}
	return slotRoom, op == gac.OpRoom
}

// slotTested returns the slot that an opcode compares with its operand.
func slotTested(op gac.Op) (slot int, ok bool) {
	switch op {
	case gac.OpVerb:
		return slotVerb, true
	case gac.OpAdve:
		return slotAdverb, true
	}
	return slotRoom, op == gac.OpAt
}

func (f *constantFolder) calculate(in gac.Instruction, op gac.Op, a, b term) term {
	if a.known() && b.known() {
		return literal(bytecode.Calculate(op, a.limit, b.limit))
	}
	in.Op = op
	if op != gac.OpAnd && op != gac.OpOr {
		return f.apply(in, a, b, bytecode.MaxResult(op))
	}
	if a.known() {
		a, b = b, a
	}
	switch isOr := op == gac.OpOr; {
	case b.is(0) && isOr, b.is(1) && !isOr && a.limit <= 1:
		return a
	case b.is(0), b.is(1) && a.limit <= 1:
		return b
	case !isOr:
		t := f.apply(in, a, b, min(a.limit, b.limit))
		t.needs = max(a.needs, b.needs)
		return t
	case a.limit <= 1 && b.limit <= 1:
		return f.apply(in, a, b, 1)
	}
	return f.apply(in, a, b, 0xFFFF)
}
