package spectrum

import (
	"math/bits"

	"github.com/zxgac/zxgac/tape"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

// Places in the ROM's tape routines. Both traps come after the set-up, which many loaders do themselves
// before jumping in, and both leave by a RET.
const (
	// saveTrap has the flag in A, the start in IX and the length in DE.
	saveTrap = 0x04d0
	// loadTrap is the CALL that waits for the first edge. A' has the flag; in F', carry means load, not
	// verify, and Z means that the flag is to be stored as data. C has the EAR level in bit 5.
	loadTrap = 0x056c

	loaderFirst, loaderLast = 0x0556, 0x0604
	// Reading a bit calls two levels deep, which leaves these return addresses under the stack.
	bitReturn, edgeReturn = 0x05cd, 0x05e6
)

func (m *Machine) setTraps() {
	const call = 0xcd
	for _, remove := range m.removeTraps {
		remove()
	}
	m.removeTraps = nil
	if m.cpu.Memory[loadTrap] == call {
		m.removeTraps = []func(){m.Hook(loadTrap, m.trapLoad), m.Hook(saveTrap, m.trapSave)}
	}
}

func waitingAtTrap(cpu *z80.CPU) bool {
	const callLength = 3
	sp := cpu.State().SP
	return uint16(cpu.Memory[sp+1])<<8|uint16(cpu.Memory[sp]) == loadTrap+callLength
}

func (m *Machine) inROMLoader() bool { return m.PC() >= loaderFirst && m.PC() <= loaderLast }

// Silence between two blocks comes as at most maxGaps pulses, none as short as a signal's.
const maxSignal, maxGaps = 3500, 16

// nextStandardBlock finds the block that a listening loader would meet next, past silence and stops.
func (d *deck) nextStandardBlock() (at tape.Cursor, data []byte, ok bool) {
	at = d.cursor
	for range maxGaps {
		data, ok = at.Standard()
		if ok {
			return at, data, len(data) > 0
		}
		if pulse, more := at.Next(); !more || pulse.Length > 0 && pulse.Length < maxSignal {
			break
		}
	}
	return at, nil, false
}

// trapLoad reads a standard block at once. For anything else it does nothing, and the ROM reads pulses.
func (m *Machine) trapLoad() {
	d := &m.deck
	if d.tape == nil || d.ended || d.byHand && !d.playing || m.replay.active() {
		return
	}
	at, data, ok := d.nextStandardBlock()
	load := blockLoad{m: m, State: m.Registers()}
	// A program that asks for part of a block may read the rest with code of its own.
	// With SPACE down, the ROM gives up before it has read anything.
	if !ok || m.options.NoTraps || m.spaceIsDown() || load.wantsOnlyPartOf(data) {
		d.start(m.Clock())
		return
	}
	at.SkipStandard()
	ahead := at
	after, _ := ahead.Next()
	now := m.Clock()
	*d = deck{
		tape:     d.tape,
		cursor:   at,
		playing:  true,
		byHand:   d.byHand,
		high:     after.High,
		edge:     now,
		listener: listener{heard: now},
	}

	load.read(data, after.High)
	m.SetWord(load.SP-2, bitReturn)
	m.SetWord(load.SP-4, edgeReturn)
	m.SetRegisters(load.State)
	m.Return()
}

// blockLoad works out the registers and memory that the ROM's loader leaves.
type blockLoad struct {
	m *Machine
	z80.State
}

func (l *blockLoad) checksFlag() bool { return l.AltAF&z80.FlagZ == 0 }

func (l *blockLoad) wantsOnlyPartOf(data []byte) bool {
	if l.checksFlag() {
		return data[0] == byte(l.AltAF>>8) && len(data) > int(l.DE)+2
	}
	return len(data) > int(l.DE)+1
}

// read takes a block in. high is the level that its last edge leaves; every byte ends on the same one.
func (l *blockLoad) read(data []byte, high bool) {
	// C is inverted at each edge. Its low bits are the border's stripes, which change colour after the pilot.
	edges := byte(l.BC) ^ 0x03
	if high != (edges&0x20 != 0) {
		edges = ^edges
	}
	const bitTimer = 0xb000
	l.BC = bitTimer | uint16(edges)
	var parity byte
	for _, value := range data {
		parity ^= value
		l.HL = uint16(parity)<<8 | uint16(value)
		if l.DE == 0 {
			l.AF = uint16(parity)<<8 | uint16(verdict(parity))
			return
		}
		if !l.take(value) {
			return
		}
	}
	// The block is short: the signal falls silent, and the wait for the next byte's first bit times out.
	if high {
		l.BC ^= 0xff
	}
	l.AF = z80.FlagZ | z80.FlagH
	l.BC &= 0xff
	l.HL = l.HL&0xff00 | 1
}

// take deals with one byte before the checksum, and reports false if it is not the one expected.
func (l *blockLoad) take(value byte) bool {
	loading := l.AltAF&z80.FlagC != 0
	expected := value
	switch {
	case l.checksFlag():
		expected = byte(l.AltAF >> 8)
	case !loading:
		expected = l.m.cpu.Memory[l.IX]
	}
	if expected != value {
		if l.checksFlag() {
			l.BC = l.BC&0xff00 | l.BC<<1&0xfe | l.AltAF&z80.FlagC
		}
		l.AF = logicResult(expected ^ value)
		l.AltAF = logicResult(byte(l.DE>>8) | byte(l.DE))
		return false
	}
	switch {
	case l.checksFlag():
		// The carry is kept in C while the flag is compared, which costs C its top bit.
		l.BC &^= 0x80
		l.AltAF = l.BC<<8 | l.BC&(z80.FlagX|z80.FlagY) | logicResult(0) | l.AltAF&z80.FlagC
		return true
	case loading:
		l.m.Poke(l.IX, value)
	default:
		l.AltAF = logicResult(0)
	}
	l.IX++
	l.DE--
	return true
}

// logicResult returns AF after an OR or XOR that gave a value.
func logicResult(value byte) uint16 {
	af := uint16(value)<<8 | uint16(value)&(z80.FlagS|z80.FlagX|z80.FlagY)
	if value == 0 {
		af |= z80.FlagZ
	}
	if bits.OnesCount8(value)%2 == 0 {
		af |= z80.FlagPV
	}
	return af
}

// verdict returns the flags of comparing the parity with 1, so that carry means a good block.
func verdict(parity byte) byte {
	flags := (parity-1)&z80.FlagS | (parity^(parity-1))&z80.FlagH | z80.FlagN
	switch parity {
	case 0:
		flags |= z80.FlagC
	case 1:
		flags |= z80.FlagZ
	case 0x80:
		flags |= z80.FlagPV
	}
	return flags
}

// trapSave hands a block to whoever records, and spares the ROM from sounding it out.
func (m *Machine) trapSave() {
	trapping := !m.options.NoTraps && !m.replay.active()
	if trapping && m.waitOutSpace() {
		return
	}
	s := m.Registers()
	block := []byte{byte(s.AF >> 8)}
	parity := block[0]
	for i := range s.DE {
		block = append(block, m.cpu.Memory[s.IX+i])
		parity ^= m.cpu.Memory[s.IX+i]
	}
	block = append(block, parity)
	m.saved(block)
	if !trapping {
		return
	}
	// The ROM counts on past the checksum, and ends with interrupts off.
	s.IX, s.DE = s.IX+s.DE+1, 0xffff
	s.AF = z80.FlagZ | z80.FlagH | z80.FlagC
	s.AltAF = 0x0dba
	s.BC = 0x000e
	s.HL = 0
	s.IFF1, s.IFF2 = false, false
	m.SetRegisters(s)
	m.Return()
}

func (m *Machine) spaceIsDown() bool { return (m.keys|m.typed)&ula.Space != 0 }

// waitOutSpace holds a save at its trap while SPACE is down, and reports whether it is doing so.
// The ROM looks for BREAK only after the pilot tone, so the SPACE that starts a save does not stop it.
func (m *Machine) waitOutSpace() bool {
	const (
		// How many T-states the ROM's pilot tones last.
		headerTone, dataTone = 8063 * 2168, 3223 * 2168
		// step is how many pass before the next look at the keyboard.
		step = 224
	)
	d := &m.deck
	s := m.Registers()
	now := m.Clock()
	if now > d.saveWaited+ula.FrameLength || d.saveWaited == 0 {
		d.saveBegan = now
	}
	tone := uint64(dataTone)
	if s.AF>>8 < 0x80 {
		tone = headerTone
	}
	if !m.spaceIsDown() || now >= d.saveBegan+tone {
		d.saveWaited = 0
		return false
	}
	s.IFF1, s.IFF2 = false, false
	m.SetRegisters(s)
	m.cpu.T += step
	m.hooksDone = false
	d.saveWaited = m.Clock()
	return true
}
