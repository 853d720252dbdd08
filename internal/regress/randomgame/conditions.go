package randomgame

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// Numbers that no game defines.
const (
	missingRoom    = 77
	missingObject  = 77
	missingMessage = 77
)

// values and actions divide the opcodes that can stand anywhere in a condition.
var values, actions = func() (values, actions []gac.Op) {
	for op := range gac.Op(gac.OpCount) {
		switch op {
		case gac.OpIf, gac.OpEnd, gac.OpSave, gac.OpLoad, gac.OpQuit, gac.OpExit:
		default:
			if op.Info().Result == gac.RefNone {
				actions = append(actions, op)
			} else {
				values = append(values, op)
			}
		}
	}
	return values, actions
}()

func (m *maker) addConditions() {
	for range 3 {
		m.db.High = m.finish(m.expression(m.db.High, 2).Op(gac.OpIf), pick(m.Rand, actions...))
	}
	if m.oneIn(3) { // the stack that it leaves is still there when the player takes an exit
		m.db.High = pushes(m.db.High.Push(9).Op(gac.OpIsSet).Op(gac.OpIf), gac.StackDepth-m.IntN(2))
	}
	for range 4 {
		local := gac.Local{Room: m.room()}
		for range 1 + m.IntN(3) {
			local.Code = m.finish(m.guard(local.Code), pick(m.Rand, actions...))
		}
		if m.oneIn(4) {
			local.Code = local.Code.Op(pick(m.Rand, gac.OpWait, gac.OpLF))
		}
		m.db.Local = append(m.db.Local, local)
	}
	m.db.Low = m.lowTable()
}

func (m *maker) lowTable() gac.Code {
	// LOAD comes first, while the stack is empty: under values left there, the original would put stale ones.
	c := on(nil, VerbLoad).Op(gac.OpIf).Op(gac.OpLoad).Push(1).Op(gac.OpMess).Op(gac.OpEnd)
	c = on(c, VerbSave).Op(gac.OpIf).Op(gac.OpSave).Push(2).Op(gac.OpMess).Op(gac.OpEnd)
	c = on(c, verbQuit).Op(gac.OpIf).Op(gac.OpQuit).Push(3).Op(gac.OpMess).Op(gac.OpEnd)
	c = on(c, verbLight).Op(gac.OpIf).Push(1).Op(gac.OpSet).Op(gac.OpPict).Op(gac.OpLook).Op(gac.OpEnd)
	for i, hazard := range m.hazards() {
		c = on(c, verbHazard).Push(uint16(i % (nouns + 1))).Op(gac.OpNo1).Op(gac.OpEqual).Op(gac.OpAnd)
		c = c.Push(uint16(i / (nouns + 1))).Op(gac.OpAdve).Op(gac.OpAnd).Op(gac.OpIf)
		c = append(c, hazard...).Op(gac.OpEnd)
	}
	ops := slices.Concat(values, actions)
	m.Shuffle(len(ops), func(i, j int) { ops[i], ops[j] = ops[j], ops[i] })
	for _, op := range ops {
		c = m.finish(m.guard(c), op)
	}
	return c
}

func on(c gac.Code, verb uint16) gac.Code { return c.Push(verb).Op(gac.OpVerb) }

func pushes(c gac.Code, n int) gac.Code {
	for range n {
		c = c.Op(gac.OpWith)
	}
	return c
}

// hazards returns actions that are likely to stop the game: one for each error, and some that press on the limits.
func (m *maker) hazards() []gac.Code {
	var c gac.Code
	anyOp := func() gac.Op { return pick(m.Rand, slices.Concat(values, actions)...) }
	wild := func() uint16 { return pick[uint16](m.Rand, 0, missingRoom, 127, 128, 255, 256, gac.Carried) }
	lit := func() gac.Code { return c.Push(1).Op(gac.OpSet).Op(gac.OpPict) }
	return []gac.Code{
		c.Op(gac.OpExit),
		c.Op(gac.OpNot),
		pushes(c, gac.StackDepth+1),
		lit().Push(missingRoom).Op(pick(m.Rand, gac.OpGoto, gac.OpDesc)),
		c.Push(pick[uint16](m.Rand, 0, missingObject, 256)).Op(pick(m.Rand, gac.OpObj, gac.OpWeig)),
		c.Push(pick[uint16](m.Rand, 0, missingMessage, 256)).Op(gac.OpMess),
		c.Push(256).Op(pick(m.Rand, gac.OpSet, gac.OpIsSet, gac.OpIncr, gac.OpVerb, gac.OpNoun, gac.OpConn, gac.OpStre)),
		lit().Push(badRoom).Op(gac.OpDesc),
		c.Push(missingObject).Op(pick(m.Rand, gac.OpRoom, gac.OpWith)).Op(gac.OpTo).
			Push(missingObject).Op(pick(m.Rand, gac.OpGet, gac.OpDrop, gac.OpFind, gac.OpHere)).Op(gac.OpLook),
		c.Push(1).Op(gac.OpReset).Push(2).Op(gac.OpReset).Push(pick[uint16](m.Rand, 0, missingRoom)).Op(gac.OpGoto).
			Push(1).Op(pick(m.Rand, gac.OpConn, gac.OpMess)),
		pushes(c, gac.StackDepth-1).Push(1).Op(pick(m.Rand, gac.OpGet, gac.OpDrop, gac.OpAt, gac.OpLook, gac.OpExit, anyOp())),
		pushes(c, gac.StackDepth-m.IntN(3)),
		c.Op(anyOp()),
		c.Push(wild()).Op(anyOp()),
		c.Push(wild()).Push(wild()).Op(anyOp()),
		c.Push(wild()).Push(wild()).Op(anyOp()),
	}
}

// guard adds a test of the command, and its IF.
func (m *maker) guard(c gac.Code) gac.Code {
	verb := func() uint16 { return directions + m.upTo(verbs-directions) }
	c = on(c, verb())
	if m.oneIn(8) {
		c = on(c, verb()).Op(gac.OpOr)
	}
	if !m.oneIn(4) {
		c = c.Push(m.upTo(nouns)).Op(gac.OpNoun).Op(gac.OpAnd)
	}
	if m.oneIn(3) {
		c = m.expression(c, 2).Op(gac.OpAnd)
	}
	return c.Op(gac.OpIf)
}

// finish completes a condition that uses some opcode.
func (m *maker) finish(c gac.Code, op gac.Op) gac.Code {
	c = m.apply(c, op, 1)
	if op.Info().Result != gac.RefNone {
		c = c.Op(pick(m.Rand, gac.OpPrin, gac.OpPrin, gac.OpIf))
	}
	if m.oneIn(20) { // an END that a false IF does not see
		c = append(c, gac.OpCount+byte(gac.OpEnd))
	}
	for range m.IntN(3) {
		c = m.apply(c, pick(m.Rand, actions...), 1)
	}
	return c.Op(gac.OpEnd)
}

func (m *maker) expression(c gac.Code, depth int) gac.Code {
	if c = m.apply(c, pick(m.Rand, values...), depth); m.oneIn(5) {
		c = c.Op(gac.OpNot)
	}
	return c
}

// apply adds an opcode after operands that suit it.
func (m *maker) apply(c gac.Code, op gac.Op, depth int) gac.Code {
	for _, ref := range op.Info().Operands {
		switch {
		case op == gac.OpStre:
			c = c.Push(pick[uint16](m.Rand, 1, 50, 51, 201, 255))
		case op == gac.OpHold:
			c = c.Push(uint16(m.IntN(3)))
		case op == gac.OpList:
			c = c.Push(max(m.place(), 1))
		case op == gac.OpTo && ref == gac.RefRoom || op == gac.OpIn && ref == gac.RefRoom:
			c = c.Push(m.place())
		case ref == gac.RefNumber && depth > 0 && m.oneIn(2):
			c = m.expression(c, depth-1)
		case ref == gac.RefObject && m.oneIn(30):
			c = c.Op(gac.OpNo1)
		default:
			c = c.Push(m.operand(ref))
		}
	}
	if op != gac.OpNop && m.oneIn(20) { // bit 6 is ignored
		return append(c, gac.OpCount+byte(op))
	}
	return c.Op(op)
}

func (m *maker) operand(ref gac.Ref) uint16 {
	switch ref {
	case gac.RefRoom:
		return m.room()
	case gac.RefObject:
		return pick(m.Rand, m.upTo(objects), m.upTo(objects), m.upTo(objects), lastObject)
	case gac.RefMessage:
		return m.upTo(messages)
	case gac.RefMarker:
		return pick[uint16](m.Rand, 0, 1, 2, 3, 7, 8, 9, 255)
	case gac.RefCounter:
		return pick[uint16](m.Rand, 0, 0, 1, 1, 2, 125, gac.CounterTurnsLow, gac.CounterTurnsHigh)
	case gac.RefVerb:
		return uint16(m.IntN(verbs))
	case gac.RefNoun:
		return uint16(m.IntN(nouns))
	case gac.RefAdverb:
		return uint16(m.IntN(adverbs))
	}
	return pick(m.Rand, 0, 1, 2, 3, 100, 254, 255, 256, 257, 10000, gac.MaxConstant, m.upTo(gac.MaxConstant))
}
