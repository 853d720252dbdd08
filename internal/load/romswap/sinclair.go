package romswap

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/internal/engine/original"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/z80"
)

// Entry points that both ROMs have.
const (
	romError     = 0x0008
	romPrint     = 0x0010
	romInterrupt = 0x0038
	romBeep      = 0x03B5
	romSaveBlock = 0x04C2
	romTransfer  = 0x075A
	romScroll    = 0x0E00
	romOpen      = 0x1601
	romTestBreak = 0x1F54
)

// stopped is a machine that has the firmware, but the registers and stack of one that stood in Sinclair's ROM.
// The addresses in these files are where that ROM is seen to be as it runs.
type stopped struct {
	z80.State
	m *spectrum.Machine
}

// leaveSinclair moves a machine out of Sinclair's routines, and reports whether it could.
func leaveSinclair(m *spectrum.Machine) bool {
	s := &stopped{m.Registers(), m}
	s.leaveInterrupt()
	if s.PC >= memmap.RAM || s.PC == romInterrupt {
		m.SetRegisters(s.State)
		return true
	}
	s.Halted = false
	s.IFF1 = true
	s.IFF2 = true
	left := s.redoTape() || s.redoPicture() || s.leavePrint() || s.leaveScroll() || s.leaveSmallRoutine() || s.startGame()
	m.SetRegisters(s.State)
	return left
}

func (s *stopped) pop() uint16 {
	s.SP += 2
	return s.m.Word(s.SP - 2)
}

// find returns where an address lies among the top words of the stack.
func (s *stopped) find(address uint16, words int) (slot uint16, ok bool) {
	for i := range uint16(words) {
		slot = s.SP + 2*i
		if s.m.Word(slot) == address {
			return slot, true
		}
	}
	return 0, false
}

func (s *stopped) setA(a byte) { s.AF = uint16(a)<<8 | s.AF&0xFF }

// leaveInterrupt returns from the interrupt, which saves AF and HL, counts the frame, saves BC and DE and scans the keys.
func (s *stopped) leaveInterrupt() {
	const keyboardFirst, keyboardLast, afterKeyboard = 0x028E, 0x03B4, 0x004D
	saved := 0
	switch pc := s.PC; {
	case within(pc, keyboardFirst, keyboardLast):
		slot, ok := s.find(afterKeyboard, 4)
		if !ok {
			return
		}
		s.SP, saved = slot+2, 4
		s.m.Poke(sysvar.KState, sysvar.NoKey) // the scan was cut short
		s.m.Poke(sysvar.KState2, sysvar.NoKey)
	case pc == 0x0039:
		saved = 1
	case within(pc, 0x003A, 0x0048):
		saved = 2
	case pc == 0x0049:
		saved = 3
	case pc == 0x004A:
		saved = 4
	case within(pc, afterKeyboard, 0x0052):
		saved = max(0x0051-int(pc), 0)
	case pc == romInterrupt && s.m.Word(s.SP) < memmap.RAM:
	default:
		return
	}
	pushed := []*uint16{&s.AF, &s.HL, &s.BC, &s.DE}
	for _, register := range slices.Backward(pushed[:saved]) {
		*register = s.pop()
	}
	s.PC = s.pop()
	s.IFF1 = true
	s.IFF2 = true
}

// redoTape begins a game's SAVE or LOAD again. Any other use of the tape ends as if BREAK had been pressed.
func (s *stopped) redoTape() bool {
	// The engine builds the tape header in the printer buffer. headerStart is the offset of its start address.
	const header, headerStart = memmap.PrinterBuffer, 13
	errorStack := s.m.Word(sysvar.ErrSP)
	inTransfer := s.m.Word(errorStack) == original.TapeError && s.m.Word(errorStack-2) == original.AfterTransfer &&
		s.SP <= errorStack-2
	if !inTransfer && !within(s.PC, romSaveBlock, loaderLast) || !s.hasGame() {
		return false
	}
	start := s.m.Word(header + headerStart)
	if s.m.Memory()[sysvar.TAddr] != 0 {
		start = gac.HeaderAddress
		for slot := errorStack; slot < errorStack+16; slot += 2 {
			if within(s.m.Word(slot), original.LoadFirst, original.LoadLast) {
				start = gac.StateAddress
			}
		}
	}
	s.setChannel(channelReady)
	if inTransfer {
		s.PC = romTransfer
		s.SP = errorStack - 2
		s.IX = header
		s.HL = start
		return true
	}
	if s.m.Word(errorStack) < memmap.RAM { // BASIC is loading
		return false
	}
	s.SP = errorStack
	s.PC = s.pop()
	return true
}

func (s *stopped) hasGame() bool { return gac.HasSignature(s.m.Memory()) }

// redoPicture has the engine draw its picture again from the start.
func (s *stopped) redoPicture() bool {
	const maxDepth = 140 // words
	slot, ok := s.find(original.AfterPicture, maxDepth)
	if !ok || slot-10 < s.SP || s.m.Word(slot-10) != original.InCommandLoop {
		return false
	}
	// The place in the outermost picture is on the stack, or in DE while a colour is printed.
	record, ok := s.pictureBefore(s.m.Word(slot - 12))
	if !ok {
		caller := *s
		caller.unwindPrint()
		record, ok = s.pictureBefore(caller.DE + 1)
		if !ok {
			return false
		}
	}
	s.setChannel(channelReady)
	s.PC = original.Picture
	s.SP = slot + 2
	s.HL = record
	s.IX = record
	return true
}

// pictureBefore returns the record of the picture that holds the byte before an address.
func (s *stopped) pictureBefore(address uint16) (record uint16, ok bool) {
	record = gac.ReadHeader(s.m.Memory()[gac.HeaderAddress:]).Tables[gac.TablePictures]
	for record < address && s.m.Word(record) != 0 {
		next := record + s.m.Word(record+2)
		if next >= address || next <= record {
			return record, next > record
		}
		record = next
	}
	return 0, false
}

// leaveSmallRoutine leaves the routines that keep almost nothing on the stack.
func (s *stopped) leaveSmallRoutine() bool {
	slot, opening := s.find(original.AfterOpen, 2)
	switch {
	case within(s.PC, romBeep, 0x03F7):
		s.PC = s.pop()
	case within(s.PC, romTestBreak, 0x1F5F):
		s.PC = romTestBreak
	case opening:
		s.PC, s.SP = romOpen, slot
		s.setA(2 - s.m.Memory()[original.Window])
	case s.PC == romError:
	case within(s.PC, 0x000B, 0x000E), within(s.PC, 0x0053, 0x005C), within(s.PC, 0x16C5, 0x16D3):
		// An error is on its way to the program's handler.
		s.SP = s.m.Word(sysvar.ErrSP)
		s.PC = s.pop()
		return s.PC >= memmap.RAM
	default:
		return false
	}
	return true
}

// startGame does what BASIC was about to, in a snapshot that was taken at a game's title page.
func (s *stopped) startGame() bool {
	mem := s.m.Memory()
	db, err := gac.DecodeMemory(mem)
	if state := gac.ReadState(mem); !s.hasGame() || err != nil || db.Empty() || state.Started() {
		return false
	}
	s.setChannel(channelReady)
	s.PC = gac.EntryAddress
	s.SP = gac.ImageAddress - 1
	s.IY = sysvar.IY
	return true
}
