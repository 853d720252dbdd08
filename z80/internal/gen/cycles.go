package main

import "fmt"

// The functions here each give the code for one or two machine cycles.

const takeOpcode = "op := c.Memory[pc]\npc++\nt += 4\nc.fetches++"

// fetch reads the opcode after a prefix into op: 4 T-states.
var fetch = lines(wait("pc", "cycleMarks", "c.markedFetch(pc, t)"), takeOpcode)

// rare wraps a call that few instructions make. If pc were needed after any such call, Go would store it on the
// stack before every instruction, which costs a tenth of the speed.
func rare(call string) string { return lines("c.keptPC = pc", call, "pc = c.keptPC") }

func wait(address, marks, slowPath string) string {
	return fmt.Sprintf("if m := c.marks[%s] & %s; m != 0 {\nif m == Contended { t += c.delay(t) } else {\n%s\n}\n}",
		address, marks, rare("t = "+slowPath))
}

// read declares name as the byte at an address: 3 T-states.
func read(name, address string) string {
	return lines(wait(address, "readMarks", "c.markedRead(pc, "+address+", t)"), name+" := c.Memory["+address+"]", "t += 3")
}

// write takes 3 T-states.
func write(address, value string) string {
	return fmt.Sprintf(`if m := c.marks[%[1]s] & writeMarks; m&^Contended == 0 {
		if m != 0 { t += c.delay(t) }
		c.Memory[%[1]s] = %[2]s
		t += 3
	} else {
		%[3]s
	}`, address, value, rare("t = c.markedWrite(pc, "+address+", "+value+", t)"))
}

// idle holds an address on the bus for some T-states, each of which can be contended.
func idle(address string, count int) string {
	return idleAt(address, fmt.Sprintf("c.markedIdle(pc, %s, %d, t)", address, count), count)
}

// idleAfterFetch lengthens an opcode fetch, which has left I and R on the bus.
func idleAfterFetch(count int) string {
	return idleAt("c.refreshPage", fmt.Sprintf("c.markedIdleAfterFetch(pc, %d, t)", count), count)
}

func idleAt(page, slow string, count int) string {
	slow = rare("t = " + slow)
	if count == 1 {
		return fmt.Sprintf("if m := c.marks[%s] & cycleMarks; m == 0 { t++ } else if m == Contended { t += c.delay(t) + 1 } else {\n%s\n}", page, slow)
	}
	return fmt.Sprintf("if c.marks[%s]&cycleMarks == 0 { t += %d } else {\n%s\n}", page, count, slow)
}

// operand declares name as the instruction's next byte.
func operand(name string) string { return lines(read(name, "pc"), "pc++") }

// operandAndIdle is an operand, and then Idle cycles at its address.
func operandAndIdle(name string, count int) string {
	return lines("var "+name+" uint8", either("c.marks[pc]&(readMarks|cycleMarks) == 0",
		lines(name+" = c.Memory[pc]", "pc++", fmt.Sprintf("t += %d", 3+count)),
		lines(operand("next"), name+" = next", idle("pc-1", count))))
}

// wordOperand declares nn as the instruction's next two bytes.
var wordOperand = lines("var nn uint16", either(unmarked("readMarks", "pc", "pc+1"),
	lines("nn = "+wordAt("pc"), "pc += 2", "t += 6"),
	lines(operand("nl"), operand("nh"), "nn = uint16(nh)<<8 | uint16(nl)")))

func wordAt(address string) string {
	return fmt.Sprintf("uint16(c.Memory[%[1]s+1])<<8 | uint16(c.Memory[%[1]s])", address)
}

// unmarked tests two addresses at once.
func unmarked(marks, first, second string) string {
	return fmt.Sprintf("(c.marks[%s]|c.marks[%s])&%s == 0", first, second, marks)
}

func either(test, then, otherwise string) string {
	return "if " + test + " {\n" + then + "\n} else {\n" + otherwise + "\n}"
}

// readWord declares word as the two bytes at an address.
func readWord(address string) string {
	return lines("var word uint16", either(unmarked("readMarks", address, address+"+1"),
		lines("word = "+wordAt(address), "t += 6"),
		lines(read("low", address), read("high", address+"+1"), "word = uint16(high)<<8 | uint16(low)")))
}

func writeWord(address, value string) string {
	return lines(write(address, "uint8("+value+")"), write(address+"+1", "uint8("+value+">>8)"))
}

// pop declares word.
var pop = lines("sp := c.sp", readWord("sp"), "c.sp = sp + 2")

// push writes the high byte first.
func push(high, low string) string {
	return lines("sp := c.sp - 2", "c.sp = sp", either(unmarked("writeMarks", "sp", "sp+1"),
		lines("c.Memory[sp+1] = "+high, "c.Memory[sp] = "+low, "t += 6"),
		lines(write("sp+1", high), write("sp", low))))
}

func pushWord(value string) string { return push("uint8("+value+">>8)", "uint8("+value+")") }

// input declares v as the byte from a port.
func input(port string) string { return lines("var v uint8", rare("v, t = c.in(pc, "+port+", t)")) }

func output(port, value string) string { return rare("t = c.out(pc, " + port + ", " + value + ", t)") }

// setFlags sets F, and with it the Q latch.
func setFlags(flags string) string { return "c.f = " + flags + "\nc.q = c.f" }
