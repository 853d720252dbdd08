package spectrum

import (
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/z80"
)

// keyWait watches a program to see when it is asking for a key. It knows the three ways of asking:
// testing the ROM's new-key flag, reading its last key over and over, and scanning the keyboard.
type keyWait struct {
	m *Machine
	// now is the frame being run, and last the one before.
	now, last keyReads
	// polls counts recent frames that asked in either of the last two ways, and sincePoll those after the latest.
	polls, sincePoll int
	// romScans counts down from the ROM's latest scan.
	romScans int
}

type keyReads struct {
	// flagUsed is set if the flag was tested, and flagClear if the latest test found no key.
	flagUsed, flagClear bool
	polled              bool
	// The keyboard was read by the ROM, or by the program's own code.
	romScanned, ownScanned bool
}

func (w *keyWait) attach() (removers []func()) {
	return []func(){
		w.m.Watch(sysvar.Flags, sysvar.Flags, z80.Read, w.flagsRead),
		w.m.Watch(sysvar.LastK, sysvar.LastK, z80.Read, func(z80.Cycle) { w.now.polled = true }),
		w.m.WatchPorts(w.portAccessed),
	}
}

func (w *keyWait) flagsRead(cycle z80.Cycle) {
	memory, pc := w.m.Memory(), w.m.PC()
	const bit5Memory, bit5A, prefix, and = 0x6e, 0x6f, 0xcb, 0xe6
	next := [2]byte{memory[pc], memory[pc+1]}
	if memory[pc-1] == bit5Memory || next == [2]byte{prefix, bit5A} || next == [2]byte{and, sysvar.NewKey} {
		w.now.flagUsed = true
		w.now.flagClear = cycle.Value&sysvar.NewKey == 0
	}
}

func (w *keyWait) portAccessed(access PortAccess) {
	if access.Write || access.Port&1 != 0 || w.m.listening() {
		return
	}
	rows := access.Port >> 8
	if w.m.PC() >= memmap.RAM {
		w.now.ownScanned, w.now.polled = true, true
		return
	}
	// The ROM reads the two rows of BREAK after each statement, and the rest in its interrupt or for INKEY$.
	if rows != 0x7f && rows != 0xfe {
		w.now.romScanned = true
		w.now.polled = w.now.polled || w.m.Registers().IFF1
	}
}

func (w *keyWait) endFrame() {
	w.last, w.now = w.now, keyReads{}
	w.romScans = max(w.romScans-1, 0)
	if w.last.romScanned {
		w.romScans = maxPress
	}
	// A program that uses the flag is not polling, whatever else it reads while it waits.
	w.sincePoll++
	if w.last.flagUsed || w.sincePoll > maxPress {
		w.polls = 0
	}
	if w.last.polled && !w.last.flagUsed {
		w.polls, w.sincePoll = w.polls+1, 0
	}
}

// scanned reports whether the keyboard was read in the last frame. While the ROM is at work only its scans count,
// since it misses some during a key click and is then slower to forget a key.
func (w *keyWait) scanned() bool { return w.last.romScanned || w.last.ownScanned && w.romScans == 0 }

// asking reports whether a key pressed now would be taken.
func (w *keyWait) asking() bool {
	const pollsToBeSure = 3
	return w.last.flagClear || w.last.polled && w.polls >= pollsToBeSure
}
