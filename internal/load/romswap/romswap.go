// Package romswap puts a snapshot into a machine, on the best ROM at hand.
//
// A snapshot does not hold the ROM, yet may have been taken in the middle of one of its routines. For a GAC game that
// was stopped inside Sinclair's ROM and must carry on with the built-in firmware, the routine is finished here, or
// wound back to where it can be begun again. The firmware, or any other ROM, is run until it returns to the game.
package romswap

import (
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
)

// ErrInsideROM says that a snapshot cannot go on without the ROM that it was taken on.
var ErrInsideROM = errors.New("it was saved inside a ROM routine")

// Machine returns a new machine that carries on from a snapshot, and the ROM that it has. romFlag is as for [roms.Find].
func Machine(s *snapshot.Snapshot, romFlag string, options spectrum.Options) (*spectrum.Machine, roms.ROM, error) {
	firmware, _ := roms.Find(roms.BuiltinName)
	trial := spectrum.New(firmware, options)
	trial.Restore(s)
	isGame, find := gac.HasSignature(trial.Memory()), roms.Find
	if isGame {
		find = roms.FindForGame
	}
	start := func(rom roms.ROM, s *snapshot.Snapshot) (*spectrum.Machine, roms.ROM, error) {
		m := spectrum.New(rom, options)
		if m.Restore(s); isGame {
			stamp(m, rom)
		}
		return m, rom, nil
	}
	rom, err := find(romFlag)
	// move takes a game from the ROM that it stands in, unless it is waiting there.
	move := func(m *spectrum.Machine, in roms.ROM) (*spectrum.Machine, roms.ROM, error) {
		if before := m.Snapshot(); in.Kind == rom.Kind || !leaveROM(m) {
			return start(in, before)
		}
		return start(rom, m.Snapshot())
	}
	switch taken := stampOn(trial); {
	case err != nil:
		return nil, rom, err
	case outsideROM(trial) && (!isGame || taken == stampOf(rom) || !midCode(trial)), !isGame && rom.Kind != roms.Builtin:
		return start(rom, s)
	case isGame && taken != sinclairStamp:
		for _, other := range append([]roms.ROM{rom}, roms.Search()...) {
			if stampOf(other) == taken {
				m, _, _ := start(other, s)
				return move(m, other)
			}
		}
		return nil, rom, fmt.Errorf("%w of OpenSE or some other ROM that is not installed: name that with --rom", ErrInsideROM)
	case isGame && insideFirmware(trial):
		return move(trial, firmware)
	case rom.Kind != roms.Builtin && stampOf(rom) == sinclairStamp:
		return start(rom, s)
	case leaveSinclair(trial):
		return move(trial, firmware)
	}
	if rom, err = roms.Find(romFlag); err != nil || rom.Kind == roms.Builtin {
		return nil, rom, fmt.Errorf("%w that the built-in firmware lacks: `zxgac rom fetch` installs Sinclair's ROM", ErrInsideROM)
	}
	return start(rom, s)
}

// Snapshot returns a snapshot of a machine that any emulator can carry on from, whatever its ROM. If the machine
// is inside the firmware, that is the machine a moment later. The machine itself does not move.
func Snapshot(m *spectrum.Machine) *snapshot.Snapshot {
	if m.PC() < ramStart && roms.Identify(m.Memory()[:ramStart]) == roms.Builtin {
		if later := m.Clone(); leaveROM(later) {
			return later.Snapshot()
		}
	}
	return m.Snapshot()
}

const (
	ramStart = 0x4000
	// The firmware's routines lie where a game never runs on Sinclair's ROM, but for its entry points and its loader.
	firmwareFirst, firmwareLast = 0x2800, 0x386D
	loaderFirst, loaderLast     = 0x056C, 0x0604
	unprovided                  = 0xEF // what fills the rest
)

// insideFirmware reports whether a machine that stands in the ROM was stopped on the firmware.
func insideFirmware(m *spectrum.Machine) bool {
	pc, sp := m.PC(), m.Registers().SP
	if m.Memory()[pc] == unprovided {
		return false
	}
	words := uint16(1)
	if within(pc, loaderFirst, loaderLast) {
		words = 3
	}
	inside := within(pc, firmwareFirst, firmwareLast)
	for i := range words {
		inside = inside || within(m.Word(sp+2*i), firmwareFirst, firmwareLast)
	}
	return inside
}

// outsideROM reports whether a machine is in its own code, or has only just been interrupted there.
func outsideROM(m *spectrum.Machine) bool {
	return m.PC() >= ramStart || m.PC() == romInterrupt && m.Word(m.Registers().SP) >= ramStart
}

// midCode reports whether the ROM awaits a control code's parameter, for which OpenSE has addresses of its own.
func midCode(m *spectrum.Machine) bool {
	routine := m.Word(m.Word(varChannel))
	return routine != channelReady && routine != 0 && routine < ramStart
}

// leaveROM runs a machine until it is back in the game. It gives up on one that waits for a key or a tape.
func leaveROM(m *spectrum.Machine) bool {
	const patience = 100_000 // instructions
	for i := 0; i < patience && (m.PC() < ramStart || midCode(m)); i++ {
		m.Step()
	}
	return m.PC() >= ramStart
}

func within(address, first, last uint16) bool { return address >= first && address <= last }
