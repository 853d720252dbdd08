package spectrum

import "github.com/zxgac/zxgac/z80"

// A loader reads port FE again and again in a tight loop, and looks at the EAR bit.
const (
	loaderReads = 10
	// loaderGap is the most T-states from one of its reads to the next.
	loaderGap = 1000
	// tightGap is a loop with room for little but the read. Such a loader times pulses by the R register.
	tightGap = 40
)

// listener tells a tape loader from a keyboard scan, since both read port FE.
type listener struct {
	pc, port uint16
	use      portUse
	counters [3]uint16
	streak   int
	// read is the time of the last read that could be a loader's, and heard of the last that was.
	read, heard uint64
}

// portUse is what the code after an IN does with the value.
type portUse uint8

const (
	unknownUse portUse = iota
	keysOnly
	testsEAR
)

func (l *listener) heardSince(now, age uint64) bool { return l.heard != 0 && now < l.heard+age }

// hears notes a read, and reports whether a loader made it.
func (l *listener) hears(cpu *z80.CPU, port uint16, now uint64, playing bool) bool {
	sameCode := cpu.PC() == l.pc
	if !sameCode || now-l.read > loaderGap {
		l.pc = cpu.PC()
		l.use = useAfterIn(&cpu.Memory, cpu.PC())
	}
	if l.use == keysOnly {
		return false
	}
	// If the test of EAR cannot be found, a loader still shows itself by counting time in a register.
	plausible := l.use == testsEAR || (l.counting(cpu) || playing && now-l.read < tightGap) && sameCode && port == l.port
	l.streak++
	if !plausible || now-l.read > loaderGap {
		l.streak = 0
	}
	l.read, l.port = now, port
	if l.streak < loaderReads {
		return false
	}
	l.heard = now
	return true
}

// counting reports whether a register has gone up or down by one since it was last called.
func (l *listener) counting(cpu *z80.CPU) bool {
	s := cpu.State()
	before := l.counters
	l.counters = [3]uint16{s.BC, s.DE, s.HL}
	for i, pair := range l.counters {
		low := uint8(pair) - uint8(before[i])
		high := uint8(pair>>8) - uint8(before[i]>>8)
		if low == 1 || low == 0xff || high == 1 || high == 0xff {
			return true
		}
	}
	return false
}

// useAfterIn follows the EAR bit through the few instructions after an IN A, to where it is tested or thrown away.
func useAfterIn(memory *[1 << 16]byte, pc uint16) portUse {
	if memory[pc-2] == 0xed && memory[pc]&0xf7 == 0xe2 {
		// IN r,(C) and then JP PO or JP PE: with no key down, only EAR changes the parity.
		return testsEAR
	}
	if memory[pc-2] != 0xdb && memory[pc-1] != 0x78 {
		return unknownUse
	}
	ear := uint(earIn)
	for range 8 {
		op := memory[pc]
		operand := uint(memory[pc+1])
		pc++
		switch {
		case op == 0x0f || op == 0x1f: // RRCA, RRA
			ear >>= 1
		case op == 0x07 || op == 0x17 || op == 0x87: // RLCA, RLA, ADD A,A
			ear <<= 1
			if ear > 0xff {
				return testsEAR
			}
		case op == 0xe6 && operand == ear, op == 0xcb && operand&0xc7 == 0x47 && 1<<(operand>>3&7) == ear: // AND n, BIT n,A
			return testsEAR
		case op == 0xe6 && operand&ear == 0, op == 0xf6 && operand&ear != 0: // AND n, OR n
			return keysOnly
		case op == 0xee || op&0xe7 == 0x20: // XOR n, JR cc
			pc++
		case op == 0x00 || op == 0x2f || op == 0xa7 || op&0xf8 == 0xa8 || op&0xc7 == 0xc0: // NOP, CPL, AND A, XOR r, RET cc
		default:
			return unknownUse
		}
	}
	return unknownUse
}
