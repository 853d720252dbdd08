package spectrum

import (
	"encoding/binary"

	"github.com/zxgac/zxgac/snapshot"
)

const deviceStateVersion = 1

// deviceState is the stored form of [snapshot.Snapshot.DeviceState], little-endian. A later version may add fields at the end.
type deviceState struct {
	Version uint8

	Tones           [ayChannels]uint16
	Noise           uint8
	Envelope        uint32
	Random          uint32
	High, Step      uint8
	Running, Stylus bool
	Slow, NextSlow  bool
	X, Written      int16
	// IntoDot is how long the stylus has been on its dot.
	IntoDot uint16
	Line    dotLine
	// Column is that of the next character of text.
	Column uint8
}

// saveDevices puts the devices into a snapshot, as they are at this T-state.
func (m *Machine) saveDevices(s *snapshot.Snapshot) {
	s.KeyJoystick = snapshot.KeyJoystick(m.options.KeyJoystick)
	s.Printer = m.options.Printer
	state := deviceState{Version: deviceStateVersion, Column: uint8(m.printer.column)}
	if m.options.AY {
		a := m.ay
		a.run(max(m.cpu.T/ayTick-a.now, 0))
		s.AY = snapshot.AY{Present: true, Selected: a.selected, Registers: a.registers}
		state.saveAY(&a)
	}
	p := m.printer
	p.catchUp(m.Clock())
	state.savePrintHead(&p.head, m.Clock())
	if (s.AY.Present || s.Printer) && !p.head.unknown {
		// The only error is for a type that has no fixed size.
		data, _ := binary.Append(nil, binary.LittleEndian, state)
		s.DeviceState = string(data)
	}
}

// restoreDevices takes the devices' state from a snapshot. The options and the clock must be set first.
func (m *Machine) restoreDevices(s *snapshot.Snapshot) {
	m.ay = ay{now: m.cpu.T / ayTick, selected: s.AY.Selected & 0x0f}
	for register, value := range s.AY.Registers {
		m.ay.registers[register] = value & ayBits[register]
	}
	var state deviceState
	if _, err := binary.Decode([]byte(s.DeviceState), binary.LittleEndian, &state); err != nil {
		// The ROMs print with interrupts off.
		m.printer.head = printHead{unknown: m.options.Printer && !s.CPU.IFF1}
		m.printer.column = paperColumns
		return
	}
	state.restoreAY(&m.ay)
	m.printer.head = state.printHead(m.Clock())
	m.printer.column = int(state.Column)
}

func (d *deviceState) saveAY(a *ay) {
	for channel, count := range a.tones {
		d.Tones[channel] = uint16(count)
	}
	d.Noise = uint8(a.noise)
	d.Envelope = uint32(a.envelope)
	d.Random = a.random
	d.High = a.high
	d.Step = uint8(a.step)
}

func (d *deviceState) restoreAY(a *ay) {
	const seventeenBits = 1<<17 - 1
	for channel, count := range d.Tones {
		a.tones[channel] = counter(count)
	}
	a.noise = counter(d.Noise)
	a.envelope = counter(d.Envelope & seventeenBits)
	a.random = d.Random & seventeenBits
	a.high = d.High
	a.step = int(d.Step)
}

func (d *deviceState) savePrintHead(h *printHead, now uint64) {
	if h.dotLength == 0 {
		return
	}
	d.Running = true
	d.Stylus = h.stylus
	d.Slow = h.dotLength == slowDot
	d.NextSlow = h.nextDotLength == slowDot
	d.X = int16(h.x)
	d.Written = int16(h.written)
	d.IntoDot = uint16(now - h.since)
	d.Line = h.line
}

func (d *deviceState) printHead(now uint64) printHead {
	if !d.Running {
		return printHead{}
	}
	return printHead{
		dotLength:     dotLength(d.Slow),
		nextDotLength: dotLength(d.NextSlow),
		x:             min(max(int(d.X), firstDot), lastDot),
		since:         now - uint64(d.IntoDot),
		written:       int(d.Written),
		stylus:        d.Stylus,
		line:          d.Line,
	}
}
