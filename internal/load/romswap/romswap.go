// Package romswap puts a snapshot into a machine, on the best ROM at hand.
//
// A snapshot seldom holds the ROM, yet may have been taken in the middle of one of its routines. For a GAC game that
// was stopped inside Sinclair's ROM and must carry on with the built-in firmware, the routine is finished here, or
// wound back to where it can be begun again. The firmware, or any other ROM, is run until it returns to the game.
package romswap

import (
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
)

// ErrInsideROM says that a snapshot cannot go on without the ROM that it was taken on.
var ErrInsideROM = errors.New("it was saved inside a ROM routine")

// Machine returns a new machine that carries on from a snapshot, and the ROM that it has.
// A snapshot that has a ROM of its own stays on that.
func Machine(s *snapshot.Snapshot, source load.ROMs, options spectrum.Options) (*spectrum.Machine, roms.ROM, error) {
	if s.ROM != nil {
		m := spectrum.New(OwnROM(s), options)
		m.Restore(s)
		return m, OwnROM(s), nil
	}
	w := swap{source: source, options: options, saved: s, onFirmware: spectrum.New(roms.Firmware(), options)}
	w.onFirmware.Restore(s)
	w.isGame = gac.HasSignature(w.onFirmware.Memory())
	var err error
	if w.isGame {
		w.wanted, err = source.ForGames()
	} else {
		w.wanted, err = source.Main()
	}
	if err != nil {
		return nil, roms.ROM{}, err
	}
	start, rom, err := w.choose()
	if err != nil {
		return nil, rom, err
	}
	return w.machine(start, rom), rom, nil
}

// OwnROM describes the ROM of a snapshot that has one.
func OwnROM(s *snapshot.Snapshot) roms.ROM {
	return roms.ROM{Data: s.ROM, Kind: roms.Identify(s.ROM[:]), Reason: "it came with the snapshot"}
}

// swap is the choice of a ROM for one snapshot.
type swap struct {
	source  load.ROMs
	options spectrum.Options
	saved   *snapshot.Snapshot
	// onFirmware holds the snapshot, to be looked at and run.
	onFirmware *spectrum.Machine
	isGame     bool
	wanted     roms.ROM
}

// choose returns the ROM to use, and the snapshot as it must be for that ROM.
func (w *swap) choose() (*snapshot.Snapshot, roms.ROM, error) {
	m := w.onFirmware
	takenOn := stampOn(m)
	switch {
	case outsideROM(m) && (!w.isGame || takenOn == stampOf(w.wanted) || !midCode(m)):
		// Nothing is left to do in the old ROM.
		return w.saved, w.wanted, nil
	case !w.isGame && w.wanted.Kind != roms.Builtin:
		// Other software is taken to have been saved on the ROM that is there.
		return w.saved, w.wanted, nil
	case w.isGame && takenOn != sinclairStamp:
		return w.leaveOtherROM(takenOn)
	case w.isGame && insideFirmware(m):
		return w.leave(m, roms.Firmware())
	case w.wanted.Kind != roms.Builtin && stampOf(w.wanted) == sinclairStamp:
		return w.saved, w.wanted, nil
	case leaveSinclair(m):
		return w.leave(m, roms.Firmware())
	}
	rom, err := w.source.Main()
	if err != nil || rom.Kind == roms.Builtin {
		return nil, rom, fmt.Errorf("%w that the built-in firmware lacks: `zxgac rom fetch` installs Sinclair's ROM", ErrInsideROM)
	}
	return w.saved, rom, nil
}

// leaveOtherROM finishes a routine on the ROM that has a stamp, if that ROM can be had.
func (w *swap) leaveOtherROM(stamp uint16) (*snapshot.Snapshot, roms.ROM, error) {
	for _, other := range append([]roms.ROM{w.wanted}, w.source.Installed()...) {
		if stampOf(other) == stamp {
			return w.leave(w.machine(w.saved, other), other)
		}
	}
	return nil, w.wanted, fmt.Errorf("%w of OpenSE or some other ROM that is not installed: name that with --rom", ErrInsideROM)
}

// leave moves a game from the ROM that it stands in to the wanted one, unless it is waiting there.
func (w *swap) leave(m *spectrum.Machine, in roms.ROM) (*snapshot.Snapshot, roms.ROM, error) {
	before := m.Snapshot()
	if in.Kind == w.wanted.Kind || !leaveROM(m) {
		return before, in, nil
	}
	return m.Snapshot(), w.wanted, nil
}

func (w *swap) machine(s *snapshot.Snapshot, rom roms.ROM) *spectrum.Machine {
	m := spectrum.New(rom, w.options)
	m.Restore(s)
	if w.isGame {
		stamp(m, rom)
	}
	return m
}

// Snapshot returns a snapshot of a machine that any emulator can carry on from, whatever its ROM. If the machine
// is inside the firmware, that is the machine a moment later. The machine itself does not move.
func Snapshot(m *spectrum.Machine) *snapshot.Snapshot {
	if m.PC() < memmap.RAM && roms.Identify(m.Memory()[:memmap.RAM]) == roms.Builtin {
		if later := m.Clone(); leaveROM(later) {
			return later.Snapshot()
		}
	}
	return m.Snapshot()
}

const (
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
	return m.PC() >= memmap.RAM || m.PC() == romInterrupt && m.Word(m.Registers().SP) >= memmap.RAM
}

// midCode reports whether the ROM awaits a control code's parameter, for which OpenSE has addresses of its own.
func midCode(m *spectrum.Machine) bool {
	routine := m.Word(m.Word(sysvar.CurChl))
	return routine != channelReady && routine != 0 && routine < memmap.RAM
}

// leaveROM runs a machine until it is back in the game. It gives up on one that waits for a key or a tape.
func leaveROM(m *spectrum.Machine) bool {
	const patience = 100_000 // instructions
	for i := 0; i < patience && (m.PC() < memmap.RAM || midCode(m)); i++ {
		m.Step()
	}
	return m.PC() >= memmap.RAM
}

func within(address, first, last uint16) bool { return address >= first && address <= last }
