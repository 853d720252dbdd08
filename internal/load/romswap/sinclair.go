package romswap

import (
	"github.com/zxgac/zxgac/gac"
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

// System variables.
const (
	varKeyState      = 0x5C00
	varScreenFlags   = 0x5C3C
	varErrorStack    = 0x5C3D
	varBorderColours = 0x5C48
	varChannel       = 0x5C51
	varLowerSize     = 0x5C6B
	varTapeJob       = 0x5C74
	varUpperAddress  = 0x5C84
	varUpperPosition = 0x5C88
	varColours       = 0x5C8D
	systemBase       = 0x5C3A
)

// stopped is a machine that has the firmware, but the registers and stack of one that stood in Sinclair's ROM.
// The addresses in these files are where that ROM, and GAC's engine, are seen to be as they run.
type stopped struct {
	z80.State
	m *spectrum.Machine
}

// leaveSinclair moves a machine out of Sinclair's routines, and reports whether it could.
func leaveSinclair(m *spectrum.Machine) bool {
	s := &stopped{m.Registers(), m}
	s.leaveInterrupt()
	if s.PC >= ramStart || s.PC == romInterrupt {
		m.SetRegisters(s.State)
		return true
	}
	s.Halted, s.IFF1, s.IFF2 = false, true, true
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
	for slot = s.SP; words > 0; slot, words = slot+2, words-1 {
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
		s.m.Poke(varKeyState, 0xFF) // the scan was cut short
		s.m.Poke(varKeyState+4, 0xFF)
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
	case pc == romInterrupt && s.m.Word(s.SP) < ramStart:
	default:
		return
	}
	for ; saved > 0; saved-- {
		*[]*uint16{&s.AF, &s.HL, &s.BC, &s.DE}[saved-1] = s.pop()
	}
	s.PC, s.IFF1, s.IFF2 = s.pop(), true, true
}

// redoTape begins a game's SAVE or LOAD again. Any other use of the tape ends as if BREAK had been pressed.
func (s *stopped) redoTape() bool {
	const (
		afterTransfer, tapeError = 0x8568, 0x8571
		loadFirst, loadLast      = 0x78B3, 0x78EC // the opcode
		header, headerStart      = 0x5B00, 13
	)
	errorStack := s.m.Word(varErrorStack)
	inTransfer := s.m.Word(errorStack) == tapeError && s.m.Word(errorStack-2) == afterTransfer && s.SP <= errorStack-2
	if !inTransfer && !within(s.PC, romSaveBlock, loaderLast) || !s.hasGame() {
		return false
	}
	start := s.m.Word(header + headerStart)
	if s.m.Memory()[varTapeJob] != 0 {
		start = gac.HeaderAddress
		for slot := errorStack; slot < errorStack+16; slot += 2 {
			if within(s.m.Word(slot), loadFirst, loadLast) {
				start = gac.StateAddress
			}
		}
	}
	s.setChannel(channelReady)
	if inTransfer {
		s.PC, s.SP, s.IX, s.HL = romTransfer, errorStack-2, header, start
		return true
	}
	if s.m.Word(errorStack) < ramStart { // BASIC is loading
		return false
	}
	s.SP = errorStack
	s.PC = s.pop()
	return true
}

func (s *stopped) hasGame() bool { return gac.HasSignature(s.m.Memory()) }

// redoPicture has the engine draw its picture again from the start.
func (s *stopped) redoPicture() bool {
	const (
		drawCall, afterDrawCall = 0x764E, 0x7651
		commandLoop             = 0x6CBE
		deepest                 = 140 // words
	)
	slot, ok := s.find(afterDrawCall, deepest)
	if !ok || slot-10 < s.SP || s.m.Word(slot-10) != commandLoop {
		return false
	}
	// The place in the outermost picture is on the stack, or in DE while a colour is printed.
	record, ok := s.pictureBefore(s.m.Word(slot - 12))
	if !ok {
		caller := *s
		caller.unwindPrint()
		if record, ok = s.pictureBefore(caller.DE + 1); !ok {
			return false
		}
	}
	s.setChannel(channelReady)
	s.PC, s.SP, s.HL, s.IX = drawCall, slot+2, record, record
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

// leaveSmallRoutine deals with those that keep next to nothing on the stack.
func (s *stopped) leaveSmallRoutine() bool {
	const afterOpen, window = 0x6AFB, 0x634F
	switch slot, opening := s.find(afterOpen, 2); {
	case within(s.PC, romBeep, 0x03F7):
		s.PC = s.pop()
	case within(s.PC, romTestBreak, 0x1F5F):
		s.PC = romTestBreak
	case opening:
		s.PC, s.SP = romOpen, slot
		s.setA(2 - s.m.Memory()[window])
	case s.PC == romError:
	case within(s.PC, 0x000B, 0x000E), within(s.PC, 0x0053, 0x005C), within(s.PC, 0x16C5, 0x16D3):
		// An error is on its way to the program's handler.
		s.SP = s.m.Word(varErrorStack)
		s.PC = s.pop()
		return s.PC >= ramStart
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
	s.PC, s.SP, s.IY = gac.EntryAddress, gac.ImageAddress-1, systemBase
	return true
}
