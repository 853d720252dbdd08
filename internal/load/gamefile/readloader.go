package gamefile

import (
	"bytes"
	"encoding/binary"
	"strconv"

	"github.com/zxgac/zxgac/gac"
)

// This file tells what a loader would do, without running it.

// request is a place where a loader sets up a call to the ROM's LD-BYTES.
type request struct {
	piece           int
	lengthAt        int // the offset of the length in that piece
	address, length int
}

// requests finds each LD IX,nn that has an LD DE,nn next to it, outside the engine.
func requests(pieces []piece) []request {
	const loadIX, loadDE, most = "\xDD\x21", 0x11, 64
	var found []request
	for i, p := range pieces[:min(len(pieces), most)] {
		if hasEngine(p) {
			continue
		}
		word := func(at int) int { return int(binary.LittleEndian.Uint16(p.data[at:])) }
		for at := 0; at+4 <= len(p.data) && len(found) < most; at++ {
			switch {
			case string(p.data[at:at+2]) != loadIX:
			case at+7 <= len(p.data) && p.data[at+4] == loadDE:
				found = append(found, request{i, at + 5, word(at + 2), word(at + 5)})
			case at >= 3 && p.data[at-3] == loadDE:
				found = append(found, request{i, at - 2, word(at + 2), word(at - 2)})
			}
		}
	}
	return found
}

// pokeChars does to CHARS what a loader would, if it uses LD HL,nn and LD (CHARS),HL, or POKE with plain numbers.
func pokeChars(mem *gac.Memory, p piece) {
	const storeChars, longestPoke = "\x22\x36\x5C", 64
	if at := bytes.Index(p.data, []byte(storeChars)); at >= 3 && p.data[at-3] == loadHL {
		copy(mem[gac.CharsAddress:], p.data[at-2:at])
	}
	if !p.isProgram() {
		return
	}
	for _, operands, found := bytes.Cut(p.data, []byte(tokenPoke)); found; _, operands, found = bytes.Cut(operands, []byte(tokenPoke)) {
		address, rest := basicNumber(operands[:min(len(operands), longestPoke)])
		rest, comma := bytes.CutPrefix(rest, []byte(","))
		if value, _ := basicNumber(rest); comma && value >= 0 && (address == gac.CharsAddress || address == gac.CharsAddress+1) {
			mem[address] = byte(value)
		}
	}
}

// basicNumber reads a whole number in the ways that loaders write one, or returns -1.
func basicNumber(text []byte) (n int, rest []byte) {
	if quoted, ok := bytes.CutPrefix(text, []byte(tokenVal+`"`)); ok {
		digits, rest, _ := bytes.Cut(quoted, []byte(`"`))
		if n, err := strconv.Atoi(string(digits)); err == nil {
			return n, rest
		}
	}
	if rest, ok := bytes.CutPrefix(text, []byte(tokenNot+tokenPi)); ok {
		return 0, rest
	}
	// BASIC follows the digits of a small whole number with 0E 00 00, its two bytes, and 00.
	if hidden, ok := bytes.CutPrefix(bytes.TrimLeft(text, "0123456789"), []byte("\x0E\x00\x00")); ok && len(hidden) >= 3 {
		return int(binary.LittleEndian.Uint16(hidden)), hidden[3:]
	}
	return -1, nil
}
