package main

import "fmt"

// The CB group: shifts, BIT, RES and SET.
//
//	register 4,4    (HL) 4,4,4,3    (IX+d) 4,4,3,5,4,3    BIT leaves out the last cycle

// shifts each change v and declare carry. SLL is undocumented.
var shifts = [8]instruction{
	{"RLC", "carry := v >> 7\nv = v<<1 | carry"},
	{"RRC", "carry := v & 1\nv = v>>1 | v<<7"},
	{"RL", "carry := v >> 7\nv = v<<1 | c.f&FlagC"},
	{"RR", "carry := v & 1\nv = v>>1 | c.f<<7"},
	{"SLA", "carry := v >> 7\nv <<= 1"},
	{"SRA", "carry := v & 1\nv = v>>1 | v&0x80"},
	{"SLL", "carry := v >> 7\nv = v<<1 | 1"},
	{"SRL", "carry := v & 1\nv >>= 1"},
}

const bitTest = 1

// bitOperation acts on v. In BIT, X and Y come from leak.
func bitOperation(op opcode, leak string) instruction {
	mask := fmt.Sprintf("0x%02x", 1<<op.y())
	switch op.x() {
	case 0:
		return instruction{shifts[op.y()].pattern + " ", lines(shifts[op.y()].body, setFlags("logicFlags[v] | carry"))}
	case bitTest:
		return instruction{fmt.Sprintf("BIT %d,", op.y()), setFlags("c.f&FlagC | FlagH | logicFlags[v&" + mask + "]&^flagsXY | " + leak + "&flagsXY")}
	case 2:
		return instruction{fmt.Sprintf("RES %d,", op.y()), "v &^= " + mask}
	}
	return instruction{fmt.Sprintf("SET %d,", op.y()), "v |= " + mask}
}

// leakFromMemPtr is where BIT on memory gets X and Y.
const leakFromMemPtr = "uint8(c.wz>>8)"

func describeBit(op opcode) instruction {
	operation := bitOperation(op, "v")
	pattern := operation.pattern + plain.register(op.z()).name
	switch {
	case op.x() != bitTest:
		return instruction{pattern, plain.modify(op.z(), operation.body)}
	case op.z() == inMemory:
		return instruction{pattern, lines(plain.load(inMemory), idle("address", 1), bitOperation(op, leakFromMemPtr).body)}
	}
	return instruction{pattern, lines(plain.load(op.z()), operation.body)}
}

// describeIndexedBit gives only the change to v: the cycles round it are the same for all.
// Every form works on memory, and those that name a register also copy the result there.
func describeIndexedBit(op opcode) instruction {
	operation := bitOperation(op, leakFromMemPtr)
	pattern := operation.pattern + indexed.memory
	switch {
	case op.x() == bitTest:
		return instruction{pattern, lines(operation.body, "return pc, t")}
	case op.z() == inMemory:
		return instruction{pattern, operation.body}
	}
	copyTo := plain.register(op.z())
	return instruction{pattern + "," + copyTo.name, lines(operation.body, copyTo.set("v"))}
}

func bitFunctions() string {
	return lines(
		"// executeBit runs the opcode after CB.",
		"func (c *CPU) executeBit(pc uint16, t int) (next uint16, end int) {",
		fetch,
		"switch op {", cases(describeBit), "}",
		"return pc, t",
		"}\n",
		"// executeIndexedBit runs the last byte of DD CB d op or FD CB d op.",
		"func (c *CPU) executeIndexedBit(op uint8, pc, address uint16, t int) (next uint16, end int) {",
		read("v", "address"), idle("address", 1),
		"switch op {", cases(describeIndexedBit), "}",
		write("address", "v"),
		"return pc, t",
		"}")
}
