package gamefile

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"maps"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/original"
	"github.com/zxgac/zxgac/internal/engine/z80player"
	"github.com/zxgac/zxgac/internal/game"
)

// This file reads and replaces the few strings that an engine prints or reads by itself.

// readStrings returns those of the engine's strings that have been changed, and that source text can hold.
func (e *engine) readStrings(mem *gac.Memory) map[string]string {
	var unusual map[string]string
	for key, kind := range game.EngineStrings {
		if text, ok := e.readString(mem, key); ok && kind.Holds(text) && text != kind.Usual {
			if unusual == nil {
				unusual = map[string]string{}
			}
			unusual[key] = text
		}
	}
	return unusual
}

// writeStrings gives the engine in memory these strings, and the usual ones for any that are missing.
// It leaves out those that the engine cannot take: see dropFixedStrings.
func (e *engine) writeStrings(mem *gac.Memory, texts map[string]string) error {
	had := e.readStrings(mem)
	for _, key := range game.StringKeys {
		old, replaceable := e.readString(mem, key)
		_, custom := had[key]
		text, wanted := texts[key]
		if !wanted {
			text = game.EngineStrings[key].Usual
		}
		if replaceable && (custom || wanted) && old != text {
			if err := e.writeString(mem, key, text); err != nil {
				return err
			}
		}
	}
	return nil
}

// dropFixedStrings takes from the game the strings that its engine cannot change, so that the Go interpreter plays alike.
func (g *Game) dropFixedStrings() {
	if len(g.Strings) == 0 {
		return
	}
	mem := g.engineMemory()
	var dropped []string
	kept := maps.Clone(g.Strings)
	for _, key := range game.StringKeys {
		if _, replaceable := engineOf(mem).readString(mem, key); !replaceable {
			if g.EngineString(key) != game.EngineStrings[key].Usual {
				dropped = append(dropped, key)
			}
			delete(kept, key)
		}
	}
	g.Strings = kept
	if dropped == nil {
		return
	}
	name := "the original engine"
	if z80player.Is(mem) {
		name = "version 1 of the player"
	}
	g.Warn(fmt.Sprintf("%s cannot change these strings, and keeps its own: %s (--runtime builtin takes them all)", name, strings.Join(dropped, ", ")))
}

const (
	// spareSlot is the room for each string in the engine's spare code.
	spareSlot   = 79
	endOfString = 0xFF
	loadHL      = 0x21
	compareA    = 0xFE
)

// originalStrings says which LD HL,nn instructions of the original engine fetch each string.
var originalStrings = map[string]struct {
	operands []int
	slot     int
}{
	game.StringNothing:   {[]int{original.NothingOperand}, 0},
	game.StringFileName:  {[]int{original.FileNameOperand1, original.FileNameOperand2}, 1},
	game.StringTapeError: {[]int{original.TapeErrorOperand}, 2},
}

func originalString(mem *gac.Memory, key string) (address int, text []byte) {
	address = int(binary.LittleEndian.Uint16(mem[originalStrings[key].operands[0]:]))
	text, _, _ = bytes.Cut(mem[address:], []byte{endOfString})
	return address, text
}

func readOriginalString(mem *gac.Memory, key string) (string, bool) {
	if !original.Is(mem) {
		return "", false
	}
	if key == game.StringNo {
		return string(mem[original.NoKeyOperand:][:1]), mem[original.NoKeyOperand-1] == compareA
	}
	if _, ok := originalStrings[key]; !ok {
		return "", false
	}
	_, text := originalString(mem, key)
	return string(text), true
}

// writeOriginalString puts a string where the old one lay if it fits, and otherwise in spare code.
func writeOriginalString(mem *gac.Memory, key, text string) error {
	if key == game.StringNo {
		mem[original.NoKeyOperand] = text[0]
		return nil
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
