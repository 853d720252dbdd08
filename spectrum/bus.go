package spectrum

import (
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

// Bits of port FE.
const (
	micOut = 0x08
	earOut = 0x10
	earIn  = 0x40
	// Bits 5 and 7 are not connected, and read high.
	unusedIn = 0xa0
)

// bus is the machine as its CPU sees it.
type bus Machine

// In answers a read. The ULA decodes only address line 0, and a Kempston interface lines 5 to 7.
func (b *bus) In(port uint16, start int) (value byte, end int) {
	m := (*Machine)(b)
	_, end = ula.PortCycle(m.delays, port, start)
	floating := false
	switch {
	case m.replay.active():
		value = m.replay.input()
	case m.options.Kempston && port&0xe0 == 0:
		value = byte(m.joystick)
	case port&1 == 0:
		value = unusedIn | m.ear(port, end-1) | (m.keys | m.typed | m.joystickKeys).Read(uint8(port>>8))
	default:
		value = m.options.Timing.FloatingBus(m.Screen(), end-1)
		floating = true
	}
	if len(m.devices) > 0 && !m.replay.active() {
		value = m.deviceIn(port, end-1, value, floating)
	}
	for _, a := range m.portCalls {
		a.call(PortAccess{Port: port, Value: value, T: end - 1})
	}
	return value, end
}

// ear returns the EAR bit. Input and output share one pin, so with no signal it follows what was last written.
func (m *Machine) ear(port uint16, t int) byte {
	var level byte
	if m.portFE&earOut != 0 || m.options.Issue2 && m.portFE&micOut != 0 {
		level = earIn
	}
	if m.deck.tape != nil && m.deck.sample(&m.cpu, port, m.clockAt(t)) {
		level ^= earIn
	}
	return level
}

func (b *bus) Out(port uint16, value byte, start int) (end int) {
	m := (*Machine)(b)
	t, end := ula.PortCycle(m.delays, port, start)
	if port&1 == 0 {
		if m.video != nil && value&7 != m.Border() {
			m.video.CatchUp(t, m.Screen(), m.Border())
		}
		if m.beeper != nil {
			m.beeper.Write(t, value)
		}
		if (value^m.portFE)&micOut != 0 && len(m.saveCalls) > 0 {
			m.micEdge(m.clockAt(t))
		}
		m.portFE = value
	}
	for _, d := range m.devices {
		d.out(m, port, value, t)
	}
	for _, a := range m.portCalls {
		a.call(PortAccess{Port: port, Value: value, Write: true, T: t})
	}
	for _, a := range m.outCalls {
		a.call(PortAccess{Port: port, Value: value, Write: true, T: t})
	}
	return end
}

// writeLength is the T-states of a write cycle.
const writeLength = 3

// Watch is mostly called for a write to the screen that changes nothing behind the beam.
func (b *bus) Watch(cycle z80.Cycle) {
	m := (*Machine)(b)
	if cycle.Kind == z80.Write && len(m.watches) == 0 && m.video != nil &&
		!m.video.Due(cycle.T+writeLength, int(cycle.Address-memmap.RAM)) {
		return
	}
	m.showCycle(cycle)
}

func (m *Machine) showCycle(cycle z80.Cycle) {
	if end := cycle.T + writeLength; m.video != nil && cycle.Kind == z80.Write &&
		cycle.Address >= memmap.RAM && cycle.Address < memmap.ScreenEnd && m.video.Due(end, int(cycle.Address-memmap.RAM)) {
		m.video.CatchUp(end, m.Screen(), m.Border())
	}
	if cycle.Kind == z80.Refresh && m.snows() && cycle.Address >= memmap.RAM && cycle.Address < memmap.UpperRAM {
		m.video.Refresh(cycle.T, uint8(cycle.Address), m.Screen(), m.Border())
	}
	for _, w := range m.watches {
		if w.kind == cycle.Kind && cycle.Address >= w.first && cycle.Address <= w.last {
			w.call(cycle)
		}
	}
}
