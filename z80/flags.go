package z80

import "math/bits"

const flagsXY = FlagX | FlagY

// resultFlags holds S, Z, X and Y for each result, logicFlags adds parity, and the last two hold
// everything but carry after INC and DEC.
var resultFlags, logicFlags, incFlags, decFlags = flagTables()

func flagTables() (result, logic, inc, dec [256]uint8) {
	for n := range 256 {
		result[n] = uint8(n)&(FlagS|flagsXY) | flagIf(n == 0, FlagZ)
		logic[n] = result[n] | flagIf(bits.OnesCount(uint(n))%2 == 0, FlagPV)
		inc[n] = result[n] | flagIf(n&0x0f == 0, FlagH) | flagIf(n == 0x80, FlagPV)
		dec[n] = result[n] | flagIf(n&0x0f == 0x0f, FlagH) | flagIf(n == 0x7f, FlagPV) | FlagN
	}
	return result, logic, inc, dec
}

func flagIf(condition bool, flag uint8) uint8 {
	if condition {
		return flag
	}
	return 0
}

// decimalAdjust is DAA. It returns the flags.
func (c *CPU) decimalAdjust() uint8 {
	before, carry := c.a, c.f&FlagC
	correction := flagIf(c.f&FlagH != 0 || before&0x0f > 9, 0x06)
	if carry != 0 || before > 0x99 {
		correction, carry = correction|0x60, FlagC
	}
	if c.f&FlagN != 0 {
		correction = -correction
	}
	c.a += correction
	return logicFlags[c.a] | (before^c.a)&FlagH | c.f&FlagN | carry
}

// addWithCarry is ADC HL,value. It returns the flags.
func (c *CPU) addWithCarry(value uint16) uint8 {
	sum := uint32(c.hl) + uint32(value) + uint32(c.f&FlagC)
	return c.wideResult(value, sum, ^(c.hl ^ value))
}

// subtractWithCarry is SBC HL,value. It returns the flags.
func (c *CPU) subtractWithCarry(value uint16) uint8 {
	difference := uint32(c.hl) - uint32(value) - uint32(c.f&FlagC)
	return c.wideResult(value, difference, c.hl^value) | FlagN
}

// wideResult stores a 16-bit result. Bit 15 of mayOverflow is set if the operands' signs allow overflow.
func (c *CPU) wideResult(value uint16, wide uint32, mayOverflow uint16) uint8 {
	before, result := c.hl, uint16(wide)
	c.hl, c.wz = result, before+1
	return uint8(result>>8)&(FlagS|flagsXY) | flagIf(result == 0, FlagZ) | uint8(wide>>16)&FlagC |
		uint8((before^value^result)>>8)&FlagH | uint8((mayOverflow&(before^result))>>13)&FlagPV
}

// transferFlags returns the flags after INI, IND, OUTI or OUTD has moved value. The chip adds
// addend to it: C plus or minus one for input, and the new L for output.
func (c *CPU) transferFlags(value, addend uint8) uint8 {
	b, sum := uint8(c.bc>>8), uint(value)+uint(addend)
	return resultFlags[b] | value>>6&FlagN | flagIf(sum > 0xff, FlagH|FlagC) | logicFlags[uint8(sum)&7^b]&FlagPV
}

// repeatedTransferFlags corrects H and P/V when INIR, INDR, OTIR or OTDR goes round again:
// the extra cycles pass B through the ALU, counted up or down if there was a carry.
func (c *CPU) repeatedTransferFlags(f uint8) uint8 {
	b := uint8(c.bc >> 8)
	passed := b
	if f&FlagC != 0 {
		passed = b + 1 - f&FlagN
		f = f&^FlagH | (b^passed)&FlagH
	}
	return f ^ ^logicFlags[passed&7]&FlagPV
}
