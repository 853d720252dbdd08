package romswap

import "slices"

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

// atSequences holds the return addresses of the three RSTs of each place where the engine prints AT.
var atSequences = [][3]uint16{
	{0x6F24, 0x6F26, 0x6F2A}, {0x6FA2, 0x6FA6, 0x6FA8}, {0x7060, 0x7062, 0x7064}, {0x7068, 0x706D, 0x7071}, {0x70D3, 0x70DA, 0x70DC},
}

// Other return addresses in the engine.
const (
	afterBackspace = 0x6EE4
	afterCharacter = 0x70E4
	inCursorString = 0x6709 // lies above afterCharacter while the cursor is shown or hidden
)

func (s *stopped) setChannel(address uint16) { s.m.SetWord(s.m.Word(varChannel), address) }

// unwindPrint gives RST 10's caller its registers back, all but AF, and leaves the return address on the stack.
func (s *stopped) unwindPrint() bool {
	const deepest = 12 // words
	slot, inChannel := s.find(afterChannel, deepest)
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
	s.BC, s.DE, s.HL, s.AltBC, s.AltDE, s.AltHL = s.AltBC, s.AltDE, s.AltHL, s.BC, s.DE, s.HL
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
	lower := 2 * uint16(s.m.Memory()[varScreenFlags]&1)
	s.m.SetWord(varUpperPosition+lower, s.BC)
	s.m.SetWord(varUpperAddress+lower, s.HL)
}

// recallCode puts A and the channel back as they were, if it knows the caller.
func (s *stopped) recallCode() bool {
	const backspace, flash = 0x08, 0x12
	mem, caller, channel := s.m.Memory(), s.m.Word(s.SP), uint16(channelReady)
	sequence := slices.IndexFunc(atSequences, func(returns [3]uint16) bool { return slices.Contains(returns[:], caller) })
	switch {
	case sequence >= 0:
		// The ROM leaves A alone until the last code, and a game moves only to the start of a row.
		step := slices.Index(atSequences[sequence][:], caller)
		if channel = []uint16{channelReady, channelWantsTwo, channelWantsOne}[step]; channel == channelWantsOne {
			s.setA(0)
		}
	case caller == afterBackspace:
		s.setA(backspace)
	case caller == afterCharacter && s.m.Word(s.SP+2) == inCursorString:
		if s.setA(mem[s.HL]); mem[s.HL-1] == flash {
			channel = channelWantsOne
		}
	case caller == afterCharacter:
		s.setA(mem[s.DE])
	default:
		return false
	}
	s.setChannel(channel)
	return true
}
