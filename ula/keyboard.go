package ula

import (
	"fmt"
	"strings"
)

// Keys is a set of the 40 keys. Bit 5*row+n is the key on data line n of the half-row
// that address line 8+row selects.
type Keys uint64

// The keys that are not a letter or a digit.
const (
	CapsShift   Keys = 1 << 0
	Enter       Keys = 1 << 30
	Space       Keys = 1 << 35
	SymbolShift Keys = 1 << 36
)

// The matrix in bit order: what each key types alone, and with Symbol Shift.
const (
	plainKeys   = "\x00zxcv" + "asdfg" + "qwert" + "12345" + "09876" + "poiuy" + "\nlkjh" + " \x00mnb"
	shiftedKeys = "\x00:`?/" + "\x00\x00\x00\x00\x00" + "\x00\x00\x00<>" + "!@#$%" +
		"_)('&" + "\";\x00\x00\x00" + "\x00=+-^" + "\x00\x00.,*"
)

// KeysFor returns the keys that type a character in one press, or 0 if none do.
// A capital takes Caps Shift, '\n' is ENTER and '\b' is DELETE.
func KeysFor(character rune) Keys {
	switch {
	case character == 0:
		return 0
	case character == '\b':
		return CapsShift | KeysFor('0')
	case character == '£':
		return KeysFor('`')
	case character == '↑':
		return KeysFor('^')
	case character >= 'A' && character <= 'Z':
		return CapsShift | KeysFor(character-'A'+'a')
	}
	if bit := strings.IndexRune(plainKeys, character); bit >= 0 {
		return 1 << bit
	}
	if bit := strings.IndexRune(shiftedKeys, character); bit >= 0 {
		return SymbolShift | 1<<bit
	}
	return 0
}

var keyNames = map[string]Keys{
	"ENTER": Enter, "RETURN": Enter, "SPACE": Space, "CAPS": CapsShift, "SHIFT": CapsShift, "CS": CapsShift,
	"SYMBOL": SymbolShift, "SYM": SymbolShift, "SS": SymbolShift,
	"BREAK": CapsShift | Space, "EXTEND": CapsShift | SymbolShift, "PLUS": KeysFor('+'),
	"EDIT": CapsShift | KeysFor('1'), "CAPSLOCK": CapsShift | KeysFor('2'),
	"LEFT": CapsShift | KeysFor('5'), "DOWN": CapsShift | KeysFor('6'), "UP": CapsShift | KeysFor('7'),
	"RIGHT": CapsShift | KeysFor('8'), "GRAPHICS": CapsShift | KeysFor('9'), "DELETE": KeysFor('\b'),
}

// ParseKeys reads a chord such as "T", "ENTER" or "CAPS+SPACE", in either case.
// A letter means its key alone.
func ParseKeys(chord string) (Keys, error) {
	if strings.TrimSpace(chord) == "+" {
		return KeysFor('+'), nil
	}
	var keys Keys
	for name := range strings.SplitSeq(chord, "+") {
		name = strings.TrimSpace(name)
		key := keyNames[strings.ToUpper(name)]
		if characters := []rune(strings.ToLower(name)); len(characters) == 1 {
			key = KeysFor(characters[0])
		}
		if key == 0 {
			return 0, fmt.Errorf("no key is called %q: use a letter, a digit, ENTER, SPACE, CAPS or SYMBOL, joined by +", name)
		}
		keys |= key
	}
	return keys, nil
}

// Read returns the five data lines for the half-rows whose bits are low in rows. A key that is down reads 0.
// The matrix has no diodes between keys, so three keys at the corners of a rectangle pull down the fourth.
func (k Keys) Read(rows uint8) uint8 {
	if k == 0 {
		return 0x1f
	}
	var low uint8
	for {
		before := low
		for row := range 8 {
			if down := uint8(k>>(5*row)) & 0x1f; rows>>row&1 == 0 || down&low != 0 {
				low |= down
			}
		}
		if low == before {
			return low ^ 0x1f
		}
	}
}
