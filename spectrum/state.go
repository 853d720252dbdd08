package spectrum

import (
	"cmp"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

// Clone returns an independent machine in the same state, with the same keys down.
// Nothing is attached to it, and its video and sound are off.
func (m *Machine) Clone() *Machine {
	c := new(Machine)
	*c = *m
	c.cpu.Bus = (*bus)(c)
	c.attachments = attachments{}
	c.output = output{}
	for address := range m.hooks {
		c.cpu.Unmark(address, address, z80.Break)
	}
	for _, w := range m.watches {
		c.remark(w.firstMarked(), w.last)
	}
	if m.video != nil {
		c.remark(memmap.RAM, memmap.UpperRAM-1)
	}
	c.keys, c.typed = m.keys|m.typed, 0
	c.setTraps()
	c.plugIn()
	return c
}

// Checkpoint is a machine's whole state, the tape's position included, as a flat value.
// It leaves out the ROM that the machine was made with, the keys and whatever is attached.
type Checkpoint struct {
	// RAM is memory from 4000. It stands apart so that a long history can store differences.
	RAM   [memmap.RAMSize]byte
	Chips Chips
}

// Chips is the small part of a [Checkpoint]: everything but memory.
type Chips struct {
	registers z80.State
	t         int
	board     board
}

// Save copies the state into a checkpoint.
func (m *Machine) Save(to *Checkpoint) {
	copy(to.RAM[:], m.cpu.Memory[memmap.RAM:])
	to.Chips = Chips{m.cpu.State(), m.cpu.T, m.board}
	to.Chips.board.replay.frameEnd -= m.cpu.Fetches()
}

// Rewind puts the machine back to a checkpoint, which may be from another machine with the same ROM.
func (m *Machine) Rewind(to *Checkpoint) {
	m.SetOptions(to.Chips.board.options)
	m.useROM(to.Chips.board.ownROM)
	copy(m.cpu.Memory[memmap.RAM:], to.RAM[:])
	m.cpu.SetState(to.Chips.registers)
	m.cpu.T, m.board = to.Chips.t, to.Chips.board
	m.replay.frameEnd += m.cpu.Fetches()
	m.redraw()
}

// useROM puts in a snapshot's own ROM, or with nil the one that the machine was made with.
func (m *Machine) useROM(own *[roms.Size]byte) {
	if own == m.ownROM {
		return
	}
	m.ownROM = own
	rom := m.rom
	if own != nil {
		rom = roms.ROM{Data: own, Kind: roms.Identify(own[:])}
	}
	copy(m.cpu.Memory[:], rom.Data[:])
	m.romKind = rom.Kind
	m.setTraps()
}

// Snapshot returns the state that snapshot files hold. It has a ROM only if that came with a snapshot.
func (m *Machine) Snapshot() *snapshot.Snapshot {
	s := &snapshot.Snapshot{
		CPU: m.cpu.State(), Border: m.Border(), PortFE: m.portFE, TState: uint32(m.cpu.T % ula.FrameLength),
		Issue2: m.options.Issue2, LateTimings: m.options.Timing == ula.Late, Kempston: m.options.Kempston,
	}
	s.ROM = m.ownROM
	m.saveDevices(s)
	if m.options.Only16K {
		s.Model = snapshot.Spectrum16K
	}
	copy(s.RAM[:], m.cpu.Memory[memmap.RAM:])
	return s
}

// Restore loads a snapshot, with its memory size and any ROM of its own.
// It can turn on late timings, the Issue 2 keyboard, joysticks and devices,
// but not turn them off, since most files do not record them. The tape stays in the deck.
func (m *Machine) Restore(s *snapshot.Snapshot) {
	m.useROM(s.ROM)
	copy(m.cpu.Memory[memmap.RAM:], s.RAM[:])
	options := m.options
	options.Only16K = s.Model == snapshot.Spectrum16K
	options.Issue2 = options.Issue2 || s.Issue2
	options.Kempston = options.Kempston || s.Kempston
	options.KeyJoystick = cmp.Or(options.KeyJoystick, KeyJoystick(s.KeyJoystick))
	options.Printer = options.Printer || s.Printer
	options.AY = options.AY || s.AY.Present
	if s.LateTimings {
		options.Timing = ula.Late
	}
	m.SetOptions(options)
	m.deck.halt(m.Clock())
	m.cpu.SetState(s.CPU)
	m.cpu.T = int(s.TState % ula.FrameLength)
	m.restoreDevices(s)
	m.portFE = s.PortFE&^7 | s.Border&7
	m.hooksDone, m.replay = false, replay{}
	m.redraw()
}
