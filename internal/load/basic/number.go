package basic

import (
	"encoding/binary"
	"math"
	"strconv"

	"github.com/zxgac/zxgac/internal/base/lazyregexp"
)

// numberSize is the size of the value that is hidden after a number's digits.
const numberSize = 5

// valueOf reads the ROM's two forms: 0, a sign byte and a 16-bit word, or else an exponent and a 32-bit mantissa
// whose top bit, which would always be 1, holds the sign.
func valueOf(b [numberSize]byte) float64 {
	const signBit, exponentBias, mantissaBits = 1 << 31, 128, 32
	if b[0] == 0 {
		value := float64(binary.LittleEndian.Uint16(b[2:]))
		if b[1] != 0 {
			value -= 1 << 16
		}
		return value
	}
	mantissa := binary.BigEndian.Uint32(b[1:])
	value := math.Ldexp(float64(mantissa|signBit), int(b[0])-exponentBias-mantissaBits)
	if mantissa&signBit != 0 {
		return -value
	}
	return value
}

var lastNumber = &lazyregexp.Regexp{Pattern: `(\d+\.?\d*|\.\d+)([eE][-+]?\d+)?$`}

// says reports whether some text ends with a value, as nearly as the ROM's arithmetic would make it.
func says(text []byte, isBinary bool, value float64) bool {
	const tolerance = 1e-8
	if isBinary {
		shown, err := strconv.ParseUint("0"+string(text), 2, 16)
		return err == nil && float64(shown) == value
	}
	shown, err := strconv.ParseFloat(string(lastNumber.Get().Find(text)), 64)
	return err == nil && math.Abs(shown-value) <= tolerance*shown
}
