package main

import "fmt"

// describe gives an unprefixed opcode, or in the indexed mode the same opcode after DD or FD.
func (m mode) describe(op opcode) instruction {
	switch op.x() {
	case 0:
		return m.describeLowQuarter(op)
	case 1:
		return m.loadByte(op.y(), op.z())
	case 2:
		return arithmetic(op.y(), m.register(op.z()).name, m.load(op.z()))
	}
	return m.describeHighQuarter(op)
}

// describeChanged gives only the opcodes that the mode changes.
func (m mode) describeChanged(op opcode) instruction {
	if in := m.describe(op); in != plain.describe(op) {
		return in
	}
	return instruction{}
}

func (m mode) describeLowQuarter(op opcode) instruction {
	pair, target := m.pair(op.p()), m.register(op.y())
	switch op.z() {
	case 0:
		return relativeJump(op.y())
	case 1:
		if op.q() {
			return m.addPair(pair)
		}
		return instruction{"LD " + pair.name + ",w", lines(wordOperand, pair.set("nn"))}
	case 2:
		return m.loadIndirect(op)
	case 3:
		if op.q() {
			return instruction{"DEC " + pair.name, lines(idleAfterFetch(2), pair.get+"--")}
		}
		return instruction{"INC " + pair.name, lines(idleAfterFetch(2), pair.get+"++")}
	case 4:
		return instruction{"INC " + target.name, m.modify(op.y(), lines("v++", setFlags("c.f&FlagC | incFlags[v]")))}
	case 5:
		return instruction{"DEC " + target.name, m.modify(op.y(), lines("v--", setFlags("c.f&FlagC | decFlags[v]")))}
	case 6:
		return m.loadImmediate(op.y())
	}
	return accumulatorGroup[op.y()]
}

func (m mode) describeHighQuarter(op opcode) instruction {
	condition := conditions[op.y()]
	switch op.z() {
	case 0:
		return instruction{"RET " + condition.name, lines(idleAfterFetch(1), when(condition.test, ret))}
	case 1:
		if !op.q() {
			return m.popPair(op.p())
		}
		return [4]instruction{
			{"RET", ret},
			{"EXX", "c.bc, c.altBC = c.altBC, c.bc\nc.de, c.altDE = c.altDE, c.de\nc.hl, c.altHL = c.altHL, c.hl"},
			{"JP (" + m.hl.name + ")", "pc = " + m.hl.get},
			{"LD SP," + m.hl.name, lines(idleAfterFetch(2), "c.sp = "+m.hl.get)},
		}[op.p()]
	case 2:
		return instruction{"JP " + condition.name + ",w", lines(target, when(condition.test, "pc = nn"))}
	case 3:
		return m.assorted(op.y())
	case 4:
		return instruction{"CALL " + condition.name + ",w", lines(target, when(condition.test, call))}
	case 5:
		if !op.q() {
			return m.pushPair(op.p())
		}
		// DD and FD are in withIndexPrefixes.
		return [4]instruction{
			{"CALL w", lines(target, call)}, {}, {body: "pc, t = c.executeExtended(pc, t)"}, {},
		}[op.p()]
	case 6:
		return arithmetic(op.y(), "n", operand("v"))
	}
	return instruction{fmt.Sprintf("RST $%02X", op.y()*8), lines(idleAfterFetch(1), pushWord("pc"), fmt.Sprintf("pc = 0x%02x", op.y()*8), "c.wz = pc")}
}

// Jumps, calls and returns. All load MEMPTR with the target; JP and CALL do so even when not taken.
//
//	JR 4,3,5    DJNZ 5,3,5    JP 4,3,3    CALL 4,3,4,3,3    RET 4,3,3    RET cc 5,3,3    RST 5,3,3
var (
	target = lines(wordOperand, "c.wz = nn")
	call   = lines(idle("pc-1", 1), pushWord("pc"), "pc = nn")
	ret    = lines(pop, "pc = word", "c.wz = word")
)

func relativeJump(y int) instruction {
	jump := lines(operandAndIdle("e", 5), "pc += uint16(int8(e))", "c.wz = pc")
	stay := lines(wait("pc", "readMarks", "c.markedRead(pc, pc, t)"), "t += 3", "pc++")
	switch y {
	case 0:
		return instruction{pattern: "NOP"}
	case 1:
		return instruction{"EX AF,AF'", "c.a, c.f, c.altAF = uint8(c.altAF>>8), uint8(c.altAF), uint16(c.a)<<8|uint16(c.f)"}
	case 2:
		return instruction{"DJNZ e", lines(idleAfterFetch(1), either("c.bc>>8 != 1", jump, stay), "c.bc -= 0x100")}
	case 3:
		return instruction{"JR e", jump}
	}
	condition := conditions[y-4]
	return instruction{"JR " + condition.name + ",e", either(condition.test, jump, stay)}
}

// assorted gives the opcodes 3y3.
//
//	OUT (n),A and IN A,(n) 4,3,4    EX (SP),HL 4,3,4,3,5
func (m mode) assorted(y int) instruction {
	const port = "port := uint16(c.a)<<8 | uint16(n)"
	bits := instruction{body: "pc, t = c.executeBit(pc, t)"}
	if m.indexed {
		bits.body = lines(operand("d"), operand("last"), idle("pc-1", 2), displaced, "pc, t = c.executeIndexedBit(last, pc, address, t)")
	}
	return [8]instruction{
		{"JP w", lines(operand("nl"), read("nh", "pc"), "pc = uint16(nh)<<8 | uint16(nl)", "c.wz = pc")},
		bits,
		{"OUT (n),A", lines(operand("n"), port, "c.wz = port&0xff00 | uint16(n+1)", output("port", "c.a"))},
		{"IN A,(n)", lines(operand("n"), port, "c.wz = port + 1", input("port"), "c.a = v")},
		{"EX (SP)," + m.hl.name, lines("sp := c.sp", readWord("sp"), idle("sp+1", 1),
			write("sp+1", m.h.get), write("sp", m.l.get), idle("sp", 2), m.hl.set("word"), "c.wz = word")},
		{"EX DE,HL", "c.de, c.hl = c.hl, c.de"},
		{"DI", "c.iff1, c.iff2 = false, false"},
		{"EI", "c.iff1, c.iff2 = true, true\nc.afterEI.set(c)"},
	}[y]
}
