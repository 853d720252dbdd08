package z80

// Interrupt offers a maskable interrupt, with the given byte on the data bus, and reports whether
// the CPU took it. It takes 13 T-states in modes 0 and 1, and 19 in mode 2.
func (c *CPU) Interrupt(data byte) bool {
	if !c.iff1 || c.afterEI.holds(c) {
		return false
	}
	if c.afterLoadIR.holds(c) {
		// An NMOS Z80 clears IFF2 before LD A,I has copied it.
		c.f &^= FlagPV
	}
	c.iff1, c.iff2 = false, false
	c.acknowledge(7)
	switch c.im {
	case 0:
		c.pc = uint16(data & 0x38)
	case 1:
		c.pc = 0x38
	default:
		vector := c.refreshPage | uint16(data)
		var low, high uint8
		low, c.T = c.read(c.pc, vector, c.T)
		high, c.T = c.read(c.pc, vector+1, c.T)
		c.pc = uint16(high)<<8 | uint16(low)
	}
	c.wz = c.pc
	return true
}

// NMI takes a non-maskable interrupt, in 11 T-states. IFF2 keeps what RETN will restore.
func (c *CPU) NMI() {
	c.iff1 = false
	c.acknowledge(5)
	c.pc, c.wz = 0x66, 0x66
}

// acknowledge runs the cycle that answers an interrupt, and pushes the return address.
func (c *CPU) acknowledge(length int) {
	c.halted, c.q = false, 0
	c.fetches++
	c.T += length
	c.sp -= 2
	c.T = c.markedWrite(c.pc, c.sp+1, uint8(c.pc>>8), c.T)
	c.T = c.markedWrite(c.pc, c.sp, uint8(c.pc), c.T)
}
