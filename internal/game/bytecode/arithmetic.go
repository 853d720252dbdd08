package bytecode

import "github.com/zxgac/zxgac/gac"

// IsBitwise reports whether an opcode is AND, OR or XOR.
func IsBitwise(op gac.Op) bool { return op == gac.OpAnd || op == gac.OpOr || op == gac.OpXor }

// IsComparison reports whether an opcode is <, > or =.
func IsComparison(op gac.Op) bool {
	return op == gac.OpLess || op == gac.OpGreater || op == gac.OpEqual
}

// IsArithmetic reports whether an opcode makes a number of two others, and looks at nothing else.
func IsArithmetic(op gac.Op) bool {
	return IsBitwise(op) || IsComparison(op) || op == gac.OpAdd || op == gac.OpSub
}

// Calculate applies an opcode that IsArithmetic, or NOT, which ignores b. Sums wrap round at 16 bits.
func Calculate(op gac.Op, a, b uint16) uint16 {
	// < and > subtract, and look at nothing but the sign.
	const signBit = 0x8000
	switch op {
	case gac.OpAnd:
		return a & b
	case gac.OpOr:
		return a | b
	case gac.OpXor:
		return a ^ b
	case gac.OpAdd:
		return a + b
	case gac.OpSub:
		return a - b
	case gac.OpLess:
		return (a - b) / signBit
	case gac.OpGreater:
		return (b - a) / signBit
	case gac.OpNot:
		return Truth(a == 0)
	}
	return Truth(a == b)
}

// Truth returns the value that a test yields: 1 or 0.
func Truth(holds bool) uint16 {
	if holds {
		return 1
	}
	return 0
}

// Increment is what INCR makes of a counter, which stops at 255.
func Increment(counter uint8) uint8 { return min(counter, 0xFE) + 1 }

// Decrement is what DECR makes of a counter, which stops at 0.
func Decrement(counter uint8) uint8 { return max(counter, 1) - 1 }

// Random is what RAND yields once the seed has moved on: the seed's low byte, scaled by the operand's.
func Random(seed, operand uint16) uint16 { return (seed & 0xFF) * (operand & 0xFF) >> 8 }

// MaxRandom returns the most that RAND can yield for an operand.
func MaxRandom(operand uint16) uint16 { return Random(0xFF, operand) }
