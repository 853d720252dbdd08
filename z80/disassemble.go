package z80

import (
	"fmt"
	"strings"
)

// Instruction is one disassembled instruction.
type Instruction struct {
	// Text is in Zilog's syntax with hexadecimal after 0x, such as "LD (IX+0x05),0xFF".
	Text string
	// Length is the number of bytes, 1 to 4.
	Length int
	// Word is the 16-bit operand or the target of a relative jump, if HasWord is set.
	Word    uint16
	HasWord bool
}

// Disassemble decodes the instruction at an address, which wraps at FFFF. A prefix that another
// prefix follows, and an ED opcode that does nothing, come out as DEFB.
func Disassemble(memory *[1 << 16]byte, address uint16) Instruction {
	pattern, next, length := patternAt(memory, address)
	var result Instruction
	var text strings.Builder
	for _, symbol := range pattern {
		operand := memory[next]
		switch symbol {
		case 'x':
			text.WriteString(map[byte]string{0xdd: "IX", 0xfd: "IY"}[memory[address]])
		case 'n':
			fmt.Fprintf(&text, "0x%02X", operand)
			next++
		case 'd':
			fmt.Fprintf(&text, "%s0x%02X", sign(int8(operand)), min(operand, -operand))
			next++
		case 'w':
			result.Word, result.HasWord = uint16(memory[next+1])<<8|uint16(operand), true
			fmt.Fprintf(&text, "0x%04X", result.Word)
			next += 2
		case 'e':
			next++
			result.Word, result.HasWord = next+uint16(int8(operand)), true
			fmt.Fprintf(&text, "0x%04X", result.Word)
		case '$':
			text.WriteString("0x")
		default:
			text.WriteRune(symbol)
		}
	}
	result.Text, result.Length = text.String(), max(length, int(next-address))
	return result
}

// patternAt returns an instruction's pattern, where its operands start, and its least length.
// In a pattern x is IX or IY, n a byte, w a word, d a displacement, e a relative jump and $ is 0x.
func patternAt(memory *[1 << 16]byte, address uint16) (pattern string, operands uint16, length int) {
	first, second := memory[address], memory[address+1]
	switch {
	case first == 0xcb:
		return bitPatterns[second], address + 2, 2
	case first == 0xed && extendedPatterns[second] == "":
		return "DEFB n,n", address, 2
	case first == 0xed:
		return extendedPatterns[second], address + 2, 2
	case first != 0xdd && first != 0xfd:
		return mainPatterns[first], address + 1, 1
	case second == 0xcb:
		return indexedBitPatterns[memory[address+3]], address + 2, 4
	case second == 0xdd || second == 0xed || second == 0xfd:
		return "DEFB n", address, 1
	case indexedPatterns[second] == "":
		return mainPatterns[second], address + 2, 2
	}
	return indexedPatterns[second], address + 2, 2
}

func sign(displacement int8) string {
	if displacement < 0 {
		return "-"
	}
	return "+"
}
