package plaintext

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode/utf8"
)

// Number reads a whole number from low to high: decimal, or hexadecimal after 0x.
// A leading zero does not mean octal.
func Number(text string, low, high int) (int, error) {
	return readNumber(text, low, high, plainDigits, "decimal, or hexadecimal after 0x")
}

// AssemblerNumber is Number for addresses and bytes. It also reads $8000, #8000, 8000h, %101 and 'A'.
func AssemblerNumber(text string, low, high int) (int, error) {
	return readNumber(text, low, high, assemblerDigits, "such as 12, 0x8000, $8000, #8000, 8000h, %101 or 'A'")
}

func plainDigits(text string) (digits string, base int) {
	if hex, ok := strings.CutPrefix(strings.ToLower(text), "0x"); ok {
		return hex, 16
	}
	return text, 10
}

func assemblerDigits(text string) (digits string, base int) {
	switch {
	case strings.HasPrefix(text, "$"), strings.HasPrefix(text, "#"):
		return text[1:], 16
	case strings.HasPrefix(text, "%"):
		return text[1:], 2
	case strings.HasPrefix(text, "'"):
		if quoted := SpectrumCodes(text); len(quoted) == 3 && quoted[2] == '\'' && quoted[1] < utf8.RuneSelf {
			return strconv.Itoa(int(quoted[1])), 10
		}
	case strings.HasSuffix(strings.ToLower(text), "h") && strings.ContainsAny(text, "0123456789"):
		// Without a decimal digit it may be a word, such as "each".
		return text[:len(text)-1], 16
	}
	return plainDigits(text)
}

func readNumber(text string, low, high int, split func(string) (digits string, base int), forms string) (int, error) {
	unsigned, negative := strings.CutPrefix(strings.TrimSpace(text), "-")
	digits, base := split(unsigned)
	magnitude, err := strconv.ParseUint(digits, base, strconv.IntSize-1)
	if errors.Is(err, strconv.ErrSyntax) {
		return 0, fmt.Errorf("%q is not a number (%s)", text, forms)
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
