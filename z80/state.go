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
	// AfterEI is set when the last instruction was EI, which holds off a maskable interrupt.
	AfterEI bool
	// Q holds F if the last instruction computed flags, else 0. SCF and CCF show it.
	Q uint8
}
