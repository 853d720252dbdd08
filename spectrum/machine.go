package spectrum

import (
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

// Options choose between the machines that were sold, and how tapes load. The zero value is an
// Issue 3 48K with early timings and nothing plugged in, which loads standard blocks at once.
type Options struct {
	Timing ula.Timing
	// Issue2 makes the MIC bit, as well as the EAR bit, read back in bit 6 of port FE.
	Issue2 bool
	// Kempston plugs in a joystick interface.
	Kempston bool
	// Only16K leaves the upper 32K of memory out.
	Only16K bool
	// NoTraps makes the ROM load and save every block pulse by pulse.
	NoTraps bool
	// KeyJoystick plugs in a Sinclair or Cursor joystick interface.
	KeyJoystick KeyJoystick
	// Printer plugs in a ZX Printer. See [Machine.Printout].
	Printer bool
	// AY plugs in the sound chip of a Melodik, at the 128K's ports.
	AY bool
	// NoSnow leaves out the faults in the picture that come while I is 40 to 7F.
	NoSnow bool
}

// Joystick is the state of a joystick, as the Kempston port reads it.
type Joystick uint8

// The joystick's switches.
const (
	JoystickRight Joystick = 1 << iota
	JoystickLeft
	JoystickDown
	JoystickUp
	JoystickFire
)

// Machine is one Spectrum. It is not safe for use by two goroutines at once.
type Machine struct {
	cpu z80.CPU
	board
	// rom is the one that the machine was made with, and romKind is of the one in use.
	rom     roms.ROM
	romKind roms.Kind
	delays  *z80.Contention

	keys, typed ula.Keys
	joystick    Joystick
	// joystickKeys are those that the joystick presses.
	joystickKeys ula.Keys
	devices      []device
	attachments
	output
	stopping bool
}

// board is the machine's state outside the CPU and memory. It is a flat value.
type board struct {
	options Options
	frames  uint64
	portFE  uint8
	// hooksDone is set when the hooks at PC have run and the instruction has not.
	hooksDone bool
	deck      deck
	replay    replay
	// ownROM came with a snapshot, and stands in for the machine's. It is usually nil.
	ownROM  *[roms.Size]byte
	printer printer
	ay      ay
}

// New returns a machine that has just been switched on. A rom with no Data stands for [roms.Firmware].
func New(rom roms.ROM, options Options) *Machine {
	if rom.Data == nil {
		rom = roms.Firmware()
	}
	m := &Machine{rom: rom, romKind: rom.Kind}
	m.cpu.Bus = (*bus)(m)
	copy(m.cpu.Memory[:memmap.RAM], rom.Data[:])
	m.cpu.Mark(0, memmap.RAM-1, z80.ReadOnly)
	m.SetOptions(options)
	m.cpu.Mark(memmap.RAM, memmap.UpperRAM-1, z80.Contended)
	m.cpu.Reset()
	m.setTraps()
	return m
}

// Options returns the options in force, which restoring a snapshot can change.
func (m *Machine) Options() Options { return m.options }

// SetOptions changes the options of a running machine.
func (m *Machine) SetOptions(options Options) {
	before := m.options
	m.options = options
	m.delays = options.Timing.Contention()
	m.cpu.SetContention(m.delays)
	m.changeDevices()
	m.SetJoystick(m.joystick)
	switch {
	case options.Only16K:
		m.cpu.Mark(memmap.UpperRAM, 0xffff, z80.ReadOnly)
		for address := memmap.UpperRAM; address <= 0xffff; address++ {
			m.cpu.Memory[address] = 0xff
		}
	case before.Only16K:
		m.cpu.Unmark(memmap.UpperRAM, 0xffff, z80.ReadOnly)
	}
	if m.video != nil && (options.Timing != before.Timing || options.NoSnow != before.NoSnow) {
		m.SetVideo(true)
	}
}

// Reset presses the reset button. The tape stays where it is.
func (m *Machine) Reset() {
	m.cpu.Reset()
	for _, d := range m.devices {
		d.reset(m)
	}
	m.hooksDone, m.replay = false, replay{}
}

// NMI raises a non-maskable interrupt.
func (m *Machine) NMI() {
	m.cpu.NMI()
	m.hooksDone = false
}

// Registers returns the CPU's state.
func (m *Machine) Registers() z80.State { return m.cpu.State() }

// SetRegisters replaces the CPU's state. A hook may call it, to jump or to change a result.
func (m *Machine) SetRegisters(registers z80.State) {
	m.hooksDone = m.hooksDone && registers.PC == m.cpu.PC()
	m.cpu.SetState(registers)
}

// PC returns the program counter.
func (m *Machine) PC() uint16 { return m.cpu.PC() }

// Return does what a RET does, so that a hook can stand in for a routine.
func (m *Machine) Return() {
	registers := m.cpu.State()
	registers.PC = m.Word(registers.SP)
	registers.SP += 2
	registers.MemPtr, registers.Q = registers.PC, 0
	m.cpu.SetState(registers)
	m.cpu.T += 10
	m.hooksDone = false
}

// Memory returns the whole address space, ROM included, to read or change in place.
func (m *Machine) Memory() *[1 << 16]byte { return &m.cpu.Memory }

// Word returns the little-endian word at an address.
func (m *Machine) Word(address uint16) uint16 {
	return uint16(m.cpu.Memory[address+1])<<8 | uint16(m.cpu.Memory[address])
}

// Poke writes a byte, and reports false if there is no RAM at the address.
func (m *Machine) Poke(address uint16, value byte) bool {
	if address < memmap.RAM || m.options.Only16K && address >= memmap.UpperRAM {
		return false
	}
	m.cpu.Memory[address] = value
	return true
}

// SetWord writes a little-endian word, as [Machine.Poke] does.
func (m *Machine) SetWord(address, value uint16) {
	m.Poke(address, byte(value))
	m.Poke(address+1, byte(value>>8))
}

// SetKeys says which keys are down.
func (m *Machine) SetKeys(keys ula.Keys) { m.keys = keys }

// SetJoystick says which of the joystick's switches are closed.
func (m *Machine) SetJoystick(joystick Joystick) {
	m.joystick = joystick
	m.joystickKeys = m.options.KeyJoystick.keys(joystick)
}

// Controls returns the keys that are down, a typist's among them, and the state of the joystick.
func (m *Machine) Controls() (ula.Keys, Joystick) { return m.keys | m.typed, m.joystick }

// Border returns the border's colour.
func (m *Machine) Border() uint8 { return m.portFE & 7 }

// Frames counts the frames that have ended.
func (m *Machine) Frames() uint64 { return m.frames }

// TState returns the time within the frame.
func (m *Machine) TState() int { return m.cpu.T }

// Clock returns the T-states since the machine was made.
func (m *Machine) Clock() uint64 { return m.clockAt(m.cpu.T) }

func (m *Machine) clockAt(t int) uint64 { return m.frames*ula.FrameLength + uint64(t) }
