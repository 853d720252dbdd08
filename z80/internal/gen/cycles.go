package main

import "fmt"

// The functions here each give the code for one or two machine cycles.

const takeOpcode = "op := c.Memory[pc]\npc++\nt += 4\nc.fetches++"

// fetch reads the opcode after a prefix into op: 4 T-states.
var fetch = lines(wait("pc", "cycleMarks", "c.markedFetch(pc, t)"), takeOpcode)

func wait(address, marks, slowPath string) string {
	return fmt.Sprintf("if m := c.marks[%s] & %s; m != 0 {\nif m == Contended { t += c.delay(t) } else { t = %s }\n}",
		address, marks, slowPath)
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
	} else { t = c.markedWrite(pc, %[1]s, %[2]s, t) }`, address, value)
}

// idle holds an address on the bus for some T-states, each of which can be contended.
func idle(address string, count int) string {
	return idleAt(address, address, count)
}

// idleAfterFetch lengthens an opcode fetch, which has left I and R on the bus.
func idleAfterFetch(count int) string {
	return idleAt("uint16(c.i)<<8", "c.refreshAddress()", count)
}

func idleAt(page, address string, count int) string {
	slow := fmt.Sprintf("c.markedIdle(pc, %s, %d, t)", address, count)
	if count == 1 {
		return fmt.Sprintf("if m := c.marks[%s] & cycleMarks; m == 0 { t++ } else if m == Contended { t += c.delay(t) + 1 } else { t = %s }", page, slow)
	}
	return fmt.Sprintf("if c.marks[%s]&cycleMarks == 0 { t += %d } else { t = %s }", page, count, slow)
}

// operand declares name as the instruction's next byte.
func operand(name string) string { return lines(read(name, "pc"), "pc++") }

// wordOperand declares nn as the instruction's next two bytes.
var wordOperand = lines(operand("nl"), operand("nh"), "nn := uint16(nh)<<8 | uint16(nl)")

// readWord declares word as the two bytes at an address.
func readWord(address string) string {
	return lines(read("low", address), read("high", address+"+1"), "word := uint16(high)<<8 | uint16(low)")
}

func writeWord(address, value string) string {
	return lines(write(address, "uint8("+value+")"), write(address+"+1", "uint8("+value+">>8)"))
}

// pop declares word.
var pop = lines("sp := c.sp", readWord("sp"), "c.sp = sp + 2")

// push writes the high byte first.
func push(high, low string) string {
	return lines("sp := c.sp - 2", "c.sp = sp", write("sp+1", high), write("sp", low))
}

func pushWord(value string) string { return push("uint8("+value+">>8)", "uint8("+value+")") }

// input declares v as the byte from a port.
func input(port string) string { return "var v uint8\nv, t = c.in(pc, " + port + ", t)" }

func output(port, value string) string { return "t = c.out(pc, " + port + ", " + value + ", t)" }

// setFlags sets F, and with it the Q latch.
func setFlags(flags string) string { return "c.f = " + flags + "\nc.q = c.f" }
