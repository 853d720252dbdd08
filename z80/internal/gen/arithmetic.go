package main

// arithmetic gives one of the eight operations on A, where load declares the operand v.
// X and Y copy the result, except in CP, where they copy the operand.
func arithmetic(y int, name, load string) instruction {
	const (
		carries  = " | uint8(wide>>8)&FlagC | (a^v^r)&FlagH"
		added    = carries + " | ((a^r)&(v^r))>>5&FlagPV"
		reduced  = carries + " | ((a^r)&(a^v))>>5&FlagPV | FlagN"
		carryIn  = "uint(c.f&FlagC)"
		keepInA  = "c.a = r"
		ofResult = "resultFlags[r]"
	)
	compute := func(rest string) string { return "a := c.a\nwide := uint(a) " + rest + "\nr := uint8(wide)" }
	operation := [8]instruction{
		{"ADD A,", lines(compute("+ uint(v)"), keepInA, setFlags(ofResult+added))},
		{"ADC A,", lines(compute("+ uint(v) + "+carryIn), keepInA, setFlags(ofResult+added))},
		{"SUB ", lines(compute("- uint(v)"), keepInA, setFlags(ofResult+reduced))},
		{"SBC A,", lines(compute("- uint(v) - "+carryIn), keepInA, setFlags(ofResult+reduced))},
		{"AND ", lines("c.a &= v", setFlags("logicFlags[c.a] | FlagH"))},
		{"XOR ", lines("c.a ^= v", setFlags("logicFlags[c.a]"))},
		{"OR ", lines("c.a |= v", setFlags("logicFlags[c.a]"))},
		{"CP ", lines(compute("- uint(v)"), setFlags(ofResult+"&^flagsXY | v&flagsXY"+reduced))},
	}[y]
	return instruction{operation.pattern + name, lines(load, operation.body)}
}

// keptFlags are those that the operations below leave alone.
const keptFlags = "c.f&(FlagS|FlagZ|FlagPV)"

// addPair is ADD HL,rr: 4,4,3. H, X and Y come from the high byte.
func (m mode) addPair(pair register) instruction {
	return instruction{"ADD " + m.hl.name + "," + pair.name, lines(
		idleAfterFetch(7),
		"a, v := uint("+m.hl.get+"), uint("+pair.get+")",
		"wide := a + v",
		"c.wz = uint16(a + 1)",
		m.hl.set("uint16(wide)"),
		setFlags(keptFlags+" | uint8(wide>>8)&flagsXY | uint8((a^v^wide)>>8)&FlagH | uint8(wide>>16)"),
	)}
}

func rotateA(y int) string {
	return lines("v := c.a", shifts[y].body, "c.a = v", setFlags(keptFlags+" | v&flagsXY | carry"))
}

// afterQ is X and Y after SCF and CCF: those of A, joined by those of F unless the last instruction computed F.
const afterQ = " | (c.q^c.f|c.a)&flagsXY"

// accumulatorGroup holds the opcodes 0y7, all of 4 T-states.
var accumulatorGroup = [8]instruction{
	{"RLCA", rotateA(0)}, {"RRCA", rotateA(1)}, {"RLA", rotateA(2)}, {"RRA", rotateA(3)},
	{"DAA", lines("c.T = t", rare(setFlags("c.decimalAdjust()")), "t = c.T")},
	{"CPL", lines("c.a = ^c.a", setFlags("c.f&^flagsXY | c.a&flagsXY | FlagH | FlagN"))},
	{"SCF", setFlags(keptFlags + afterQ + " | FlagC")},
	{"CCF", setFlags(keptFlags + afterQ + " | (c.f&FlagC)<<4 | ^c.f&FlagC")},
}
