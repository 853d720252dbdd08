package interp

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// opcodes holds a handler for each opcode. Each checks and pops in the original's order, since that decides
// which error is reported and what has changed by then.
var opcodes = [gac.OpCount]func(*machine){
	// Control.
	gac.OpIf:   (*machine).branch,
	gac.OpEnd:  func(*machine) {},
	gac.OpNop:  func(*machine) {},
	gac.Op28:   func(*machine) {},
	gac.Op29:   func(*machine) {},
	gac.OpWait: func(m *machine) { m.setFlags(gac.FlagWait) },
	gac.OpOkay: func(m *machine) { m.conclude(gac.MessageOkay) },
	gac.OpExit: (*machine).exit,
	gac.OpQuit: (*machine).askToQuit,
	gac.OpSave: (*machine).askName,
	gac.OpLoad: (*machine).askName,
	gac.OpHold: func(m *machine) { m.holds = append(m.holds, trace.Hold{At: len(m.text), Frames: m.pop()}) },

	// Arithmetic.
	gac.OpAnd:     func(m *machine) { m.calculate(gac.OpAnd) },
	gac.OpOr:      func(m *machine) { m.calculate(gac.OpOr) },
	gac.OpXor:     func(m *machine) { m.calculate(gac.OpXor) },
	gac.OpNot:     func(m *machine) { m.push(bytecode.Calculate(gac.OpNot, m.pop(), 0)) },
	gac.OpAdd:     func(m *machine) { m.calculate(gac.OpAdd) },
	gac.OpSub:     func(m *machine) { m.calculate(gac.OpSub) },
	gac.OpLess:    func(m *machine) { m.calculate(gac.OpLess) },
	gac.OpGreater: func(m *machine) { m.calculate(gac.OpGreater) },
	gac.OpEqual:   func(m *machine) { m.calculate(gac.OpEqual) },
	gac.OpRand:    (*machine).random,

	// The command.
	gac.OpVerb: func(m *machine) { m.pushTruth(m.popByte() == m.state.Verb()) },
	gac.OpAdve: func(m *machine) { m.pushTruth(m.popByte() == m.state.Adverb()) },
	gac.OpNoun: (*machine).testNoun,
	gac.OpVbno: func(m *machine) { m.pushByte(m.state.Verb()) },
	gac.OpNo1:  func(m *machine) { m.pushByte(m.state.Noun1()) },
	gac.OpNo2:  func(m *machine) { m.pushByte(m.state.Noun2()) },
	gac.OpTurn: func(m *machine) { m.push(m.state.Turns()) },

	// Markers and counters.
	gac.OpSet:     func(m *machine) { m.state.SetMarker(m.popByte(), true) },
	gac.OpReset:   func(m *machine) { m.state.SetMarker(m.popByte(), false) },
	gac.OpIsSet:   func(m *machine) { m.pushTruth(m.state.Marker(m.popByte())) },
	gac.OpIsReset: func(m *machine) { m.pushTruth(!m.state.Marker(m.popByte())) },
	gac.OpCset:    (*machine).setCounter,
	gac.OpCtr:     func(m *machine) { m.pushByte(m.state.Counter(m.popCounter())) },
	gac.OpIsEqu:   (*machine).testCounter,
	gac.OpIncr:    (*machine).increment,
	gac.OpDecr:    (*machine).decrement,

	// Objects.
	gac.OpGet:  (*machine).get,
	gac.OpDrop: (*machine).drop,
	gac.OpSwap: (*machine).swap,
	gac.OpBrin: (*machine).bring,
	gac.OpFind: (*machine).find,
	gac.OpTo:   (*machine).moveObject,
	gac.OpIn:   (*machine).testLocation,
	gac.OpHere: func(m *machine) { m.pushTruth(m.isHere(m.popObject())) },
	gac.OpCarr: func(m *machine) { m.pushTruth(m.state.Carrying(m.popObject())) },
	gac.OpAvai: (*machine).testAvailable,
	gac.OpWeig: func(m *machine) { m.pushByte(m.object(m.popObject()).weight) },
	gac.OpWith: func(m *machine) { m.push(gac.Carried) },
	gac.OpStre: (*machine).setStrength,

	// Rooms.
	gac.OpRoom: func(m *machine) { m.push(m.state.Room()) },
	gac.OpAt:   (*machine).testRoom,
	gac.OpGoto: func(m *machine) { m.goTo(m.pop()) },
	gac.OpConn: (*machine).connection,

	// Output.
	gac.OpLook: (*machine).look,
	gac.OpDesc: func(m *machine) { m.describe(m.pop()) },
	gac.OpList: (*machine).list,
	gac.OpObj:  func(m *machine) { m.print(m.object(m.popObject()).name) },
	gac.OpMess: func(m *machine) { m.message(m.popBelow(256, trace.MessageNotFound)) },
	gac.OpPrin: func(m *machine) { m.printNumber(m.pop()) },
	gac.OpLF:   (*machine).newline,
	gac.OpPict: func(m *machine) { m.clearFlags(gac.FlagText) },
	gac.OpText: (*machine).textOnly,
}

func (m *machine) branch() {
	if m.pop() == 0 {
		m.next = m.condition.end
		return
	}
	m.setFlags(gac.FlagMatched)
	if m.next-1 == m.condition.trigger {
		m.fired = append(m.fired, m.condition.serial)
	}
}

// conclude answers the command with a message, and abandons the table.
func (m *machine) conclude(message uint8) {
	m.message(message)
	m.newline()
	m.setFlags(gac.FlagWait)
}

func (m *machine) exit() {
	m.setFlags(gac.FlagOver)
	if !m.state.Marker(gac.MarkerNoFinalScore) {
		m.newline()
		m.message(gac.MessageScore)
		m.printNumber(uint16(m.state.Counter(gac.CounterScore)))
		m.message(gac.MessageTook)
		m.needStackSpace()
		m.printNumber(m.state.Turns())
		m.message(gac.MessageTurns)
	}
	m.newline()
}

func (m *machine) random() {
	seed := 41*m.state.Seed() + 1
	m.state.SetSeed(seed)
	m.push(bytecode.Random(seed, m.pop()))
}

// setStrength stores a word where a byte was meant, and so zeroes the seed's low byte.
func (m *machine) setStrength() {
	m.state.SetStrength(m.popByte())
	m.state.SetSeed(m.state.Seed() &^ 0xFF)
}

func (m *machine) calculate(op gac.Op) {
	right := m.pop()
	left := m.pop()
	m.push(bytecode.Calculate(op, left, right))
}

func (m *machine) testNoun() {
	n := m.popByte()
	m.pushTruth(n == m.state.Noun1() || n == m.state.Noun2())
}

func (m *machine) setCounter() {
	c := m.popCounter()
	m.state.SetCounter(c, uint8(m.pop()))
}

func (m *machine) testCounter() {
	c := m.popCounter()
	m.pushTruth(m.state.Counter(c) == uint8(m.pop()))
}

func (m *machine) increment() {
	c := m.popCounter()
	m.state.SetCounter(c, bytecode.Increment(m.state.Counter(c)))
}

func (m *machine) decrement() {
	c := m.popCounter()
	m.state.SetCounter(c, bytecode.Decrement(m.state.Counter(c)))
}

func (m *machine) moveObject() {
	to := m.pop()
	m.state.SetLocation(m.popObject(), to)
}

func (m *machine) testLocation() {
	o := m.popObject()
	m.pushTruth(m.state.Location(o) == m.pop())
}

func (m *machine) testAvailable() {
	o := m.popObject()
	m.pushTruth(m.state.Carrying(o) || m.isHere(o))
}

func (m *machine) testRoom() {
	m.needStackSpace()
	m.pushTruth(m.pop() == m.state.Room())
}

func (m *machine) connection() {
	here := m.here()
	to, _ := here.exit(m.popByte())
	m.push(to)
}

func (m *machine) textOnly() {
	m.setFlags(gac.FlagText)
	m.selectWindow()
}
