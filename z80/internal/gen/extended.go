package main

// describeExtended gives the opcode after ED. Those that it leaves undefined do nothing for 8 T-states.
//
//	IN r,(C) and OUT (C),r 4,4,4    ADC and SBC HL 4,4,4,3    LD A,I and its kin 4,5    RRD and RLD 4,4,3,4,3
func describeExtended(op opcode) instruction {
	if op.x() == 2 && op.y() >= 4 && op.z() < 4 {
		return block(op)
	}
	if op.x() != 1 {
		return instruction{}
	}
	pair := plain.pair(op.p())
	switch op.z() {
	case 0:
		return inputRegister(op.y())
	case 1:
		return outputRegister(op.y())
	case 2:
		if op.q() {
			return instruction{"ADC HL," + pair.name, lines(idleAfterFetch(7), setFlags("c.addWithCarry("+pair.get+")"))}
		}
		return instruction{"SBC HL," + pair.name, lines(idleAfterFetch(7), setFlags("c.subtractWithCarry("+pair.get+")"))}
	case 3:
		return loadPairIndirect(pair, op.q())
	case 4:
		const subtract = 2
		return instruction{"NEG", arithmetic(subtract, "", "v := c.a\nc.a = 0").body}
	case 5:
		// IFF1 is restored too late for the interrupt test that ends the instruction.
		body := lines(ret, when("c.iff1 != c.iff2", "c.afterEI.set(c)"), "c.iff1 = c.iff2")
		if op.y() == 1 {
			return instruction{"RETI", body}
		}
		return instruction{"RETN", body}
	case 6:
		number := [4]string{"0", "0", "1", "2"}[op.y()&3]
		return instruction{"IM " + number, "c.im = " + number}
	}
	return specialLoads[op.y()]
}

func inputRegister(y int) instruction {
	body := lines("c.wz = c.bc + 1", input("c.bc"), setFlags("c.f&FlagC | logicFlags[v]"))
	if y == inMemory {
		return instruction{"IN F,(C)", body}
	}
	return instruction{"IN " + plain.register(y).name + ",(C)", lines(body, plain.register(y).set("v"))}
}

func outputRegister(y int) instruction {
	source := plain.register(y)
	if y == inMemory {
		// An NMOS Z80 sends 0, where a CMOS one sends FF.
		source = register{name: "0", get: "0"}
	}
	return instruction{"OUT (C)," + source.name, lines("c.wz = c.bc + 1", output("c.bc", source.get))}
}

func loadAFrom(value string) string {
	return lines(idleAfterFetch(1), "c.a = "+value, setFlags("c.f&FlagC | resultFlags[c.a] | flagIf(c.iff2, FlagPV)"), "c.afterLoadIR.set(c)")
}

func rotateDigits(toMemory, toA string) string {
	return lines(plain.load(inMemory), idle("address", 4), write("address", toMemory),
		"c.a = c.a&0xf0 | "+toA, "c.wz = address + 1", setFlags("c.f&FlagC | logicFlags[c.a]"))
}

var specialLoads = [8]instruction{
	{"LD I,A", lines(idleAfterFetch(1), "c.setI(c.a)")},
	{"LD R,A", lines(idleAfterFetch(1), "c.setR(c.a)", "c.dropAnchor()")},
	{"LD A,I", loadAFrom("c.i()")},
	{"LD A,R", lines(loadAFrom("c.r()"), "c.dropAnchor()")},
	{"RRD", rotateDigits("c.a<<4 | v>>4", "v&0x0f")},
	{"RLD", rotateDigits("v<<4 | c.a&0x0f", "v>>4")},
}

// block gives the block instructions. A repeat takes 5 more T-states to move PC back,
// which loads MEMPTR and shows the high byte of PC in X and Y.
//
//	LDI 4,4,3,5    CPI 4,4,3,5    INI 4,5,4,3    OUTI 4,5,3,4
func block(op opcode) instruction {
	pattern := [4][4]string{
		{"LDI", "CPI", "INI", "OUTI"}, {"LDD", "CPD", "IND", "OUTD"},
		{"LDIR", "CPIR", "INIR", "OTIR"}, {"LDDR", "CPDR", "INDR", "OTDR"},
	}[op.y()-4][op.z()]
	step := "1"
	if op.q() {
		step = "0xffff"
	}
	round := blockRounds(step)[op.z()]
	if op.y() < 6 {
		return instruction{pattern, round.once}
	}
	return instruction{pattern, lines(round.once, when(round.again, lines(
		idle(round.busAddress, 5), "pc -= 2", "c.wz = pc + 1",
		setFlags("c.f&^flagsXY | uint8(pc>>8)&flagsXY"), round.onRepeat,
	)))}
}

// blockRound is one round of a block instruction, and what its repeating form adds.
type blockRound struct{ once, again, busAddress, onRepeat string }

func blockRounds(step string) [4]blockRound {
	// X and Y are bits 3 and 1 of n.
	const counted = " | flagIf(c.bc != 0, FlagPV) | n&FlagX | n<<4&FlagY"
	advance := "address := c.hl\nc.hl = address + " + step
	corrected := setFlags("c.repeatedTransferFlags(c.f)")
	return [4]blockRound{{
		lines(advance, "to := c.de", "c.de = to + "+step, "c.bc--", read("v", "address"), write("to", "v"), idle("to", 2),
			"n := v + c.a", setFlags("c.f&(FlagS|FlagZ|FlagC)"+counted)),
		"c.bc != 0", "to", "t = c.copyAhead(pc, " + step + ", t)",
	}, {
		lines(advance, "c.bc--", "c.wz += "+step, read("v", "address"), idle("address", 5),
			"r := c.a - v", "half := (c.a ^ v ^ r) & FlagH", "n := r - half>>4",
			setFlags("c.f&FlagC | FlagN | half | resultFlags[r]&^flagsXY"+counted)),
		"c.bc != 0 && r != 0", "address", "",
	}, {
		lines(idleAfterFetch(1), advance, input("c.bc"), write("address", "v"), "c.wz = c.bc + "+step, "c.bc -= 0x100",
			setFlags("c.transferFlags(v, uint8(c.wz))")),
		"c.bc > 0xff", "address", corrected,
	}, {
		lines(idleAfterFetch(1), advance, read("v", "address"), "c.bc -= 0x100", "c.wz = c.bc + "+step, output("c.bc", "v"),
			setFlags("c.transferFlags(v, uint8(c.hl))")),
		"c.bc > 0xff", "c.bc", corrected,
	}}
}
