package romswap

import (
	"slices"

	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/internal/engine/original"
)

// What a screen channel holds as its output address.
const (
	channelReady    = 0x09F4
	channelWantsTwo = 0x0A6D
	channelWantsOne = 0x0A87
)

// Inside RST 10, which swaps the register sets, saves HL and calls the channel.
const (
	printStart   = 0x15F2
	afterChannel = 0x15FE
	printEnd     = 0x1600
)

func (s *stopped) setChannel(address uint16) { s.m.SetWord(s.m.Word(sysvar.CurChl), address) }

// unwindPrint gives RST 10's caller its registers back, all but AF, and leaves the return address on the stack.
func (s *stopped) unwindPrint() bool {
	const maxDepth = 12 // words
	slot, inChannel := s.find(afterChannel, maxDepth)
	switch pc := s.PC; {
	case pc == romPrint || pc == printStart || pc == printEnd:
		return true
	case pc == printStart+1 || pc == printEnd-1:
	case within(pc, printStart, afterChannel):
		s.HL = s.pop()
	case inChannel:
		s.SP = slot + 2
		s.HL = s.pop()
	default:
		return false
	}
	s.BC, s.AltBC = s.AltBC, s.BC
	s.DE, s.AltDE = s.AltDE, s.DE
	s.HL, s.AltHL = s.AltHL, s.HL
	return true
}

// leavePrint has a code printed again, unless only the last steps remain. Printing twice in one place does no harm.
func (s *stopped) leavePrint() bool {
	const storeFirst, storeLast = 0x0ADC, 0x0AFB
	inside := *s
	if !s.unwindPrint() {
		return false
	}
	inside.finishGrowing()
	switch pc := inside.PC; {
	case pc == romPrint || within(pc, printStart, afterChannel-1):
		s.PC = romPrint
	case within(pc, storeFirst, storeLast) && s.m.Word(inside.SP) == afterChannel:
		inside.storePosition()
		s.PC = s.pop()
	case !within(pc, afterChannel, printEnd) && s.recallCode():
		s.PC = romPrint
	default:
		s.PC = s.pop()
	}
	return true
}

// storePosition keeps the print position that is in BC and HL.
func (s *stopped) storePosition() {
	lower := 2 * uint16(s.m.Memory()[sysvar.TVFlag]&1)
	s.m.SetWord(sysvar.SPosn+lower, s.BC)
	s.m.SetWord(sysvar.DFCC+lower, s.HL)
}

// recallCode puts A and the channel back as they were, if it knows the caller.
func (s *stopped) recallCode() bool {
	const backspace, flash = 0x08, 0x12
	mem := s.m.Memory()
	caller := s.m.Word(s.SP)
	channel := uint16(channelReady)
	sequence := slices.IndexFunc(original.ATSequences, func(returns [3]uint16) bool {
		return slices.Contains(returns[:], caller)
	})
	switch {
	case sequence >= 0:
		// The ROM leaves A alone until the last code, and a game moves only to the start of a row.
		step := slices.Index(original.ATSequences[sequence][:], caller)
		channelAtStep := []uint16{channelReady, channelWantsTwo, channelWantsOne}
		channel = channelAtStep[step]
		if channel == channelWantsOne {
			s.setA(0)
		}
	case caller == original.AfterBackspace:
		s.setA(backspace)
	case caller == original.AfterCharacter && s.m.Word(s.SP+2) == original.InCursorString:
		s.setA(mem[s.HL])
		if mem[s.HL-1] == flash {
			channel = channelWantsOne
		}
	case caller == original.AfterCharacter:
		s.setA(mem[s.DE])
	default:
		return false
	}
	s.setChannel(channel)
	return true
}
