// Package mapstore keeps a game's character map in its engine's memory, so that tapes and snapshots carry it.
// docs/player.md gives the format.
package mapstore

import (
	"bytes"
	"errors"
	"fmt"
	"unicode"
	"unicode/utf8"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/original"
	"github.com/zxgac/zxgac/internal/engine/z80player"
	"github.com/zxgac/zxgac/internal/game"
)

const (
	// heading ends with the format's version.
	heading  = "MAP\x01"
	textOnly = 0x80
)

func room(mem *gac.Memory) []byte {
	if z80player.Is(mem) {
		return z80player.MapRoom(mem)
	}
	if !original.Is(mem) {
		return nil
	}
	return mem[original.MenuText:][:z80player.MapSize]
}

// Bytes returns the stored map in place, or nil if there is none.
func Bytes(mem *gac.Memory) []byte {
	if stored := room(mem); bytes.HasPrefix(stored, []byte(heading)) {
		return stored
	}
	return nil
}

// Read returns the stored map, as far as it is sound. It is empty if there is none.
func Read(mem *gac.Memory) (m game.Charmap) {
	rest := bytes.TrimPrefix(Bytes(mem), []byte(heading))
	for len(rest) > 0 {
		code := rest[0] &^ textOnly
		char, size := utf8.DecodeRune(rest[1:])
		if code <= ' ' || char == ' ' || char == utf8.RuneError || !unicode.IsPrint(char) {
			break
		}
		m.Add(game.Mapping{Char: char, Code: code, TextOnly: rest[0]&textOnly != 0})
		rest = rest[1+size:]
	}
	return m
}

// Write replaces the stored map. If it fails, there is none. It would spoil the main menu of the original editor.
func Write(mem *gac.Memory, m game.Charmap) error {
	clear(Bytes(mem))
	if len(m.Mappings()) == 0 {
		return nil
	}
	data := []byte(heading)
	for _, pair := range m.Mappings() {
		code := pair.Code
		if pair.TextOnly {
			code |= textOnly
		}
		data = utf8.AppendRune(append(data, code), pair.Char)
	}
	room := room(mem)
	switch {
	case room == nil:
		return errors.New("this engine has no room for it (--runtime builtin has)")
	case len(data) > len(room):
		return fmt.Errorf("it takes %d bytes, and there is room for %d", len(data), len(room))
	}
	clear(room)
	copy(room, data)
	return nil
}
