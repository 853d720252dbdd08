package z80

// Flag bits of the F register. X and Y are the undocumented copies of result bits 3 and 5.
const (
	FlagC  = 0x01
	FlagN  = 0x02
	FlagPV = 0x04
	FlagX  = 0x08
	FlagH  = 0x10
	FlagY  = 0x20
	FlagZ  = 0x40
	FlagS  = 0x80
)

// State is everything a Z80 remembers between two instructions.
type State struct {
	AF, BC, DE, HL             uint16
	AltAF, AltBC, AltDE, AltHL uint16
	IX, IY, SP, PC             uint16
	// MemPtr is the internal address latch, also called WZ. It shows in the flags of BIT n,(HL).
	MemPtr uint16
	I, R   uint8
	// IM is the interrupt mode, 0 to 2.
	IM         uint8
	IFF1, IFF2 bool
	// Halted is set while HALT waits. PC is then the address after the HALT, as on the chip.
	Halted bool
	// AfterEI is set when the last instruction holds off a maskable interrupt: EI, a prefix that
	// another prefix follows, or a RETN that changed IFF1.
	AfterEI bool
	// AfterLoadIR is set after LD A,I and LD A,R. An interrupt taken then clears the P/V flag.
	AfterLoadIR bool
	// Q holds F if the last instruction computed flags, else 0. SCF and CCF show it.
	Q uint8
}

// State returns the registers and latches.
func (c *CPU) State() State {
	return State{
		AF: uint16(c.a)<<8 | uint16(c.f), BC: c.bc, DE: c.de, HL: c.hl,
		AltAF: c.altAF, AltBC: c.altBC, AltDE: c.altDE, AltHL: c.altHL,
		IX: c.ix, IY: c.iy, SP: c.sp, PC: c.pc, MemPtr: c.wz,
		I: c.i(), R: c.r(), IM: c.im, IFF1: c.iff1, IFF2: c.iff2, Halted: c.halted,
		AfterEI: c.afterEI.holds(c), AfterLoadIR: c.afterLoadIR.holds(c), Q: c.q,
	}
}

// SetState replaces the registers and latches. Memory, marks and the clock stay as they are.
func (c *CPU) SetState(s State) {
	c.a, c.f, c.bc, c.de, c.hl = uint8(s.AF>>8), uint8(s.AF), s.BC, s.DE, s.HL
	c.altAF, c.altBC, c.altDE, c.altHL = s.AltAF, s.AltBC, s.AltDE, s.AltHL
	c.ix, c.iy, c.sp, c.pc, c.wz = s.IX, s.IY, s.SP, s.PC, s.MemPtr
	c.refreshPage = uint16(s.I) << 8
	c.im, c.iff1, c.iff2, c.halted, c.q = s.IM, s.IFF1, s.IFF2, s.Halted, s.Q
	c.setR(s.R)
	c.afterEI, c.afterLoadIR = 0, 0
	if s.AfterEI {
		c.afterEI.set(c)
	}
	if s.AfterLoadIR {
		c.afterLoadIR.set(c)
	}
}

// latch is a fact that lasts until the next opcode fetch. It holds the number of that fetch,
// so that no other instruction spends time clearing it.
type latch uint64

func (l *latch) set(c *CPU)        { *l = latch(c.fetches + 1) }
func (l *latch) holds(c *CPU) bool { return *l == latch(c.fetches+1) }

func (c *CPU) i() uint8 { return uint8(c.refreshPage >> 8) }

// r returns the refresh register, whose low seven bits count opcode fetches.
func (c *CPU) r() uint8 { return (c.rOffset+uint8(c.fetches))&0x7f | c.rBit7 }

func (c *CPU) setR(r uint8) { c.rOffset, c.rBit7 = r-uint8(c.fetches), r&0x80 }
