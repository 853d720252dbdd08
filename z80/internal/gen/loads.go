package main

// The load groups. None computes flags.
//
//	LD r,r 4    LD r,n and LD r,(HL) 4,3    LD (HL),n 4,3,3    LD (IX+d),n 4,4,3,5,3
//	LD A,(nn) 4,3,3,3    LD HL,(nn) 4,3,3,3,3    PUSH 5,3,3    POP 4,3,3

func (m mode) loadByte(to, from int) instruction {
	pattern := func(to, from register) string { return "LD " + to.name + "," + from.name }
	// Beside (IX+d), H and L are themselves.
	switch {
	case to == inMemory && from == inMemory:
		return instruction{"HALT", "c.halted, c.limit = true, 0"}
	case to == inMemory:
		return instruction{pattern(m.register(to), plain.register(from)), lines(m.address(), write("address", plain.register(from).get))}
	case from == inMemory:
		return instruction{pattern(plain.register(to), m.register(from)), lines(m.load(from), plain.register(to).set("v"))}
	case to == from:
		return instruction{pattern: pattern(m.register(to), m.register(from))}
	}
	return instruction{pattern(m.register(to), m.register(from)), m.register(to).set(m.register(from).get)}
}

func (m mode) loadImmediate(to int) instruction {
	pattern := "LD " + m.register(to).name + ",n"
	switch {
	case to != inMemory:
		return instruction{pattern, lines(operand("n"), m.register(to).set("n"))}
	case m.indexed:
		return instruction{pattern, lines(operand("d"), operand("n"), idle("pc-1", 2), displaced, write("address", "n"))}
	}
	return instruction{pattern, lines(operand("n"), m.address(), write("address", "n"))}
}

// loadIndirect gives the opcodes 0y2. Storing A leaves A in the high byte of MEMPTR.
func (m mode) loadIndirect(op opcode) instruction {
	if op.p() == 2 {
		return loadPairIndirect(m.hl, op.q())
	}
	name, address := "w", wordOperand
	if op.p() < 2 {
		name, address = m.pair(op.p()).name, "nn := "+m.pair(op.p()).get
	}
	if op.q() {
		return instruction{"LD A,(" + name + ")", lines(address, read("v", "nn"), "c.a = v", "c.wz = nn + 1")}
	}
	return instruction{"LD (" + name + "),A", lines(address, write("nn", "c.a"), "c.wz = uint16(c.a)<<8 | (nn+1)&0xff")}
}

func loadPairIndirect(pair register, fromMemory bool) instruction {
	if fromMemory {
		return instruction{"LD " + pair.name + ",(w)", lines(wordOperand, readWord("nn"), pair.set("word"), "c.wz = nn + 1")}
	}
	return instruction{"LD (w)," + pair.name, lines(wordOperand, writeWord("nn", pair.get), "c.wz = nn + 1")}
}

func (m mode) pushPair(p int) instruction {
	if p == 3 {
		return instruction{"PUSH AF", lines(idleAfterFetch(1), push("c.a", "c.f"))}
	}
	return instruction{"PUSH " + m.pair(p).name, lines(idleAfterFetch(1), pushWord(m.pair(p).get))}
}

func (m mode) popPair(p int) instruction {
	if p == 3 {
		return instruction{"POP AF", lines(pop, "c.a, c.f = uint8(word>>8), uint8(word)")}
	}
	return instruction{"POP " + m.pair(p).name, lines(pop, m.pair(p).set("word"))}
}
