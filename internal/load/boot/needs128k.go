package boot

import (
	"fmt"

	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
)

const (
	// A 128K pages memory on a write with address lines 15 and 1 low. With line 0 low it is meant for the ULA.
	pagingMask, pagingPort = 0x8003, 0x0001
	// otherMemory is the bits that choose a bank or a screen which a 48K lacks.
	otherMemory = 0x0f
	// basic48K is the bit that chooses the 48K's ROM.
	basic48K = 0x10
	// maxProbe is how many T-states a program needs another bank for, to see whether it is there.
	maxProbe = 2000
	// afterProbe and afterUse are how many frames later a crash is still put down to paging.
	afterProbe, afterUse = 50, 1500
	// stillFrames is how long a program must do nothing, with interrupts off, to count as hung.
	stillFrames = 250
)

// WatchFor128K calls warn when a tape in the deck says that it is for the 128K, and when a program pages
// memory and then resets or hangs. Paging alone shows nothing, as many 48K programs probe for a 128K.
func WatchFor128K(m *spectrum.Machine, warn func(warning string)) {
	w := &pagingWatch{m: m, warn: warn}
	m.WatchOuts(w.portWritten)
	m.OnFrame(w.endFrame)
	m.Hook(0, func() {
		if !resetByButton(m) {
			w.crashed("reset the machine")
		}
		w.paging = paging{}
	})
}

// resetByButton tells, at address 0, the reset button from a jump: it leaves SP at FFFF.
func resetByButton(m *spectrum.Machine) bool { return m.Registers().SP == 0xffff }

type pagingWatch struct {
	m    *spectrum.Machine
	warn func(string)
	// tape is the latest whose description has been read.
	tape *tape.Tape
	// unwatch is set while every use of a port is watched.
	unwatch func()
	paging
}

// paging is what a program has done since the machine was reset.
type paging struct {
	// value is the latest write that asked for other memory or the other ROM, and clock and block say when it came.
	value byte
	clock uint64
	block int
	// pagedIn is set until the program asks for the 48K's memory again.
	pagedIn bool
	// probeLeft and useLeft count down the frames in which a crash is put down to paging.
	probeLeft, useLeft int
	// still counts frames with interrupts off and no port used, and memory is as it was in the first.
	still  int
	memory *[1 << 16]byte
}

func (w *pagingWatch) say(why string) {
	w.warn("this program seems to need a 128K Spectrum, and zxgac is a 48K: " + why)
}

// watchPorts looks for signs of life only while they matter, as that slows a loop that reads the keyboard.
func (w *pagingWatch) watchPorts(wanted bool) {
	switch {
	case wanted && w.unwatch == nil:
		w.unwatch = w.m.WatchPorts(func(spectrum.PortAccess) { w.still = 0 })
	case !wanted && w.unwatch != nil:
		w.unwatch()
		w.unwatch = nil
	}
}

func (w *pagingWatch) portWritten(access spectrum.PortAccess) {
	if access.Port&pagingMask != pagingPort {
		return
	}
	w.noteUse()
	w.pagedIn = access.Value&otherMemory != 0
	if w.pagedIn || access.Value&basic48K == 0 {
		w.value = access.Value
		w.clock = w.m.Clock()
		w.block = w.m.Deck().Block
		w.probeLeft = afterProbe
	}
}

// noteUse sees whether the other memory has been in for longer than a probe takes, or has been loaded into.
func (w *pagingWatch) noteUse() {
	if w.pagedIn && (w.m.Clock() > w.clock+maxProbe || w.m.Deck().Block != w.block) {
		w.useLeft = afterUse
		w.pagedIn = false
	}
}

func (w *pagingWatch) endFrame() {
	deck := w.m.Deck()
	if deck.Tape != nil && deck.Tape != w.tape {
		w.tape = deck.Tape
		if why, needs := w.tape.Needs128K(); needs {
			w.say(why)
		}
	}
	if w.m.Clock() < w.clock { // the machine has been rewound
		w.paging = paging{}
	}
	w.noteUse()
	suspect := w.probeLeft > 0 || w.useLeft > 0
	w.watchPorts(suspect)
	if !suspect {
		return
	}
	if w.hung() {
		w.crashed("hung")
	}
	if w.still > 1 {
		return // it may be hanging already
	}
	w.probeLeft = max(w.probeLeft-1, 0)
	if !deck.Playing {
		w.useLeft = max(w.useLeft-1, 0)
	}
}

// hung reports a program that can never go on, or that has long changed nothing and looked at nothing.
func (w *pagingWatch) hung() bool {
	const jr, jp, toItself = 0x18, 0xc3, 0xfe
	s, memory := w.m.Registers(), w.m.Memory()
	spins := memory[s.PC] == jr && memory[s.PC+1] == toItself || memory[s.PC] == jp && w.m.Word(s.PC+1) == s.PC
	if s.IFF1 {
		w.still = 0
		return spins && s.IM != 2 // in mode 2 the whole program may run in the interrupt
	}
	if w.memory == nil {
		w.memory = new([1 << 16]byte)
	}
	if w.still > 0 && *w.memory != *memory {
		w.still = 0
	}
	if w.still == 0 {
		*w.memory = *memory
	}
	w.still++
	return s.Halted || spins || w.still >= stillFrames
}

func (w *pagingWatch) crashed(how string) {
	if w.probeLeft > 0 || w.useLeft > 0 {
		w.say(fmt.Sprintf("it paged memory (OUT 32765,%d) and then %s", w.value, how))
	}
	w.paging = paging{}
}
