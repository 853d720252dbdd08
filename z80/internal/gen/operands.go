package main

// register is a named 8-bit or 16-bit register, with the code to read and to set it.
type register struct {
	name, get string
	set       func(value string) string
}

func whole(name, field string) register {
	return register{name, field, func(value string) string { return field + " = " + value }}
}

func highOf(name, pair string) register {
	return register{name, "uint8(" + pair + ">>8)", func(value string) string {
		return pair + " = " + pair + "&0x00ff | uint16(" + value + ")<<8"
	}}
}

func lowOf(name, pair string) register {
	return register{name, "uint8(" + pair + ")", func(value string) string {
		return pair + " = " + pair + "&0xff00 | uint16(" + value + ")"
	}}
}

// inMemory is the register number that means (HL).
const inMemory = 6

// mode says what HL means: itself, or after DD or FD an index register.
type mode struct {
	hl, h, l register
	// memory names the operand in memory.
	memory  string
	indexed bool
}

var (
	plain   = mode{whole("HL", "c.hl"), highOf("H", "c.hl"), lowOf("L", "c.hl"), "(HL)", false}
	indexed = mode{whole("x", "*xy"), highOf("xH", "*xy"), lowOf("xL", "*xy"), "(xd)", true}
)

func (m mode) register(number int) register {
	return [8]register{
		highOf("B", "c.bc"), lowOf("C", "c.bc"), highOf("D", "c.de"), lowOf("E", "c.de"),
		m.h, m.l, {name: m.memory}, whole("A", "c.a"),
	}[number]
}

func (m mode) pair(number int) register {
	return [4]register{whole("BC", "c.bc"), whole("DE", "c.de"), m.hl, whole("SP", "c.sp")}[number]
}

// displaced declares address from the displacement d.
const displaced = "address := *xy + uint16(int8(d))\nc.wz = address"

// address declares address as where the memory operand is. Adding a displacement takes 3+5 T-states.
func (m mode) address() string {
	if !m.indexed {
		return "address := c.hl"
	}
	return lines(operandAndIdle("d", 5), displaced)
}

// load declares v as an 8-bit operand.
func (m mode) load(number int) string {
	if number == inMemory {
		return lines(m.address(), read("v", "address"))
	}
	return "v := " + m.register(number).get
}

// modify runs code that changes v on an 8-bit operand. In memory that takes 4+3 T-states.
func (m mode) modify(number int, change string) string {
	if number == inMemory {
		return lines(m.load(number), idle("address", 1), change, write("address", "v"))
	}
	return lines(m.load(number), change, m.register(number).set("v"))
}

var conditions = [8]struct{ name, test string }{
	{"NZ", "c.f&FlagZ == 0"}, {"Z", "c.f&FlagZ != 0"}, {"NC", "c.f&FlagC == 0"}, {"C", "c.f&FlagC != 0"},
	{"PO", "c.f&FlagPV == 0"}, {"PE", "c.f&FlagPV != 0"}, {"P", "c.f&FlagS == 0"}, {"M", "c.f&FlagS != 0"},
}

func when(test, code string) string { return "if " + test + " {\n" + code + "\n}" }
