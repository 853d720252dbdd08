package plaintext

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
)

// Number reads a whole number from low to high: decimal, or hexadecimal after 0x.
// A leading zero does not mean octal.
func Number(text string, low, high int) (int, error) {
	digits, negative := strings.CutPrefix(strings.ToLower(strings.TrimSpace(text)), "-")
	base := 10
	if hex, ok := strings.CutPrefix(digits, "0x"); ok {
		digits, base = hex, 16
	}
	magnitude, err := strconv.ParseUint(digits, base, strconv.IntSize-1)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%q is not a number (decimal, or hexadecimal after 0x)", text)
	}
	n := int(magnitude)
	if negative {
		n = -n
	}
	if err != nil || n < low || n > high {
		return 0, fmt.Errorf("%s is out of range (%d to %d)", strings.TrimSpace(text), low, high)
	}
	return n, nil
}

// Count words a number of things for a message, as "1 block" or "3 blocks".
func Count(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return fmt.Sprint(n, " ", noun)
}
