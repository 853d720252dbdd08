package gamefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/original"
	"github.com/zxgac/zxgac/internal/engine/z80player"
	"github.com/zxgac/zxgac/internal/game"
)

// This file reads and replaces the few strings that an engine prints by itself.

// writeStrings gives the engine in memory these strings, and the usual ones for any that are missing.
func (e *engine) writeStrings(mem *gac.Memory, texts map[string]string) error {
	had := e.readStrings(mem)
	for _, key := range game.StringKeys {
		old, custom := had[key]
		text, wanted := texts[key]
		if !wanted {
			text = originalStrings[key].usual
		}
		if (custom || wanted) && (old != text || !custom) {
			if err := e.writeString(mem, key, text); err != nil {
				return err
			}
		}
	}
	return nil
}

var playerStrings = map[string]z80player.String{
	game.StringNothing:   z80player.Nothing,
	game.StringFileName:  z80player.AskName,
	game.StringTapeError: z80player.TapeError,
}

func readPlayerStrings(mem *gac.Memory) map[string]string {
	return unusualStrings(func(key string) string { return playerStrings[key].Read(mem) })
}

func writePlayerString(mem *gac.Memory, key, text string) error {
	return playerStrings[key].Write(mem, text)
}

// unusualStrings returns those of an engine's strings that have been changed, and that source text can hold.
func unusualStrings(read func(key string) string) map[string]string {
	var unusual map[string]string
	for key, s := range originalStrings {
		text := read(key)
		writable := len(text) <= game.MaxString && !strings.ContainsFunc(text, func(r rune) bool { return r > 0x7F })
		if writable && text != s.usual {
			if unusual == nil {
				unusual = map[string]string{}
			}
			unusual[key] = text
		}
	}
	return unusual
}

const (
	// spareSlot is the room for each string in the engine's spare code.
	spareSlot   = 79
	endOfString = 0xFF
	loadHL      = 0x21
)

// originalStrings says which LD HL,nn instructions of the original engine fetch each string.
var originalStrings = map[string]struct {
	usual    string
	operands []int
	slot     int
}{
	game.StringNothing: {"nothing", []int{original.NothingOperand}, 0},
	game.StringFileName: {
		"\r\nEnter name\r\nof game position...", []int{original.FileNameOperand1, original.FileNameOperand2}, 1,
	},
	game.StringTapeError: {"\r\nTAPE ERROR... Press a key.\r\n", []int{original.TapeErrorOperand}, 2},
}

func isOriginal(mem *gac.Memory) bool {
	for _, s := range originalStrings {
		if mem[s.operands[0]-1] != loadHL {
			return false
		}
	}
	return true
}

func originalString(mem *gac.Memory, key string) (address int, text []byte) {
	address = int(binary.LittleEndian.Uint16(mem[originalStrings[key].operands[0]:]))
	text, _, _ = bytes.Cut(mem[address:], []byte{endOfString})
	return address, text
}

func readOriginalStrings(mem *gac.Memory) map[string]string {
	if !isOriginal(mem) {
		return nil
	}
	return unusualStrings(func(key string) string {
		_, text := originalString(mem, key)
		return string(text)
	})
}

// writeOriginalString puts a string where the old one lay if it fits, and otherwise in spare code.
func writeOriginalString(mem *gac.Memory, key, text string) error {
	if !isOriginal(mem) {
		return fmt.Errorf("string %s cannot be replaced in this engine, which is not a known one", key)
	}
	address, old := originalString(mem, key)
	if s := originalStrings[key]; len(text) > len(old) || address < gac.ImageAddress || address+len(text) >= gac.SignatureAddress {
		address = original.SpareCode + s.slot*spareSlot
		for _, operand := range s.operands {
			binary.LittleEndian.PutUint16(mem[operand:], uint16(address))
		}
	}
	mem[address+copy(mem[address:], text)] = endOfString
	return nil
}

// sameSpareCode reports whether no string has been moved into the code that only the editor needs.
func sameSpareCode(a, b *gac.Memory) bool {
	end := original.SpareCode + len(originalStrings)*spareSlot
	return bytes.Equal(a[original.SpareCode:end], b[original.SpareCode:end])
}
