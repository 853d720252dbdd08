// Package z80player holds the project's own runtime for GAC games: Z80 machine code, built from the source in asm.
//
// It keeps the original engine's signature, entry, state and table addresses, and plays as that does.
package z80player

import (
	"bytes"
	_ "embed"
	"encoding/binary"
	"fmt"

	"github.com/zxgac/zxgac/gac"
)

//go:generate pasmo --alocal --bin -I asm asm/player.asm player.bin player.sym

// image lies from Address to the end of the signature.
//
//go:embed player.bin
var image []byte

// Address is the player's first byte. Nothing below it need be loaded.
const Address = gac.EntryAddress

// The mark lies just below the signature: a name, a version, and the address of the directory.
const (
	mark             = "ZXGAC"
	markAddress      = gac.SignatureAddress - len(mark) - 3
	directoryPointer = gac.SignatureAddress - 2
)

// Places in the directory, which starts with the hook points.
const (
	stackTopEntry = 17
	stringsEntry  = 18
	fontEntry     = 21
)

// Install copies the player into memory.
func Install(mem *gac.Memory) { copy(mem[Address:], image) }

// Is reports whether the engine in memory is some version of the player.
func Is(mem *gac.Memory) bool { return string(mem[markAddress:][:len(mark)]) == mark }

func entry(mem *gac.Memory, index uint16) int {
	at := binary.LittleEndian.Uint16(mem[directoryPointer:]) + 2*index
	return int(mem[at]) | int(mem[at+1])<<8
}

// StackTop returns the address from which the machine stack of the player in memory grows down.
func StackTop(mem *gac.Memory) int { return entry(mem, stackTopEntry) }

// FontAddress returns where the player in memory has room for a font, which takes nothing from the tables.
func FontAddress(mem *gac.Memory) int { return entry(mem, fontEntry) }

// String names a text that the player prints from its own memory.
type String uint16

// The strings.
const (
	Nothing   String = iota // an empty list
	AskName                 // the question of SAVE and LOAD
	TapeError               // what a failed SAVE or LOAD says
)

// MaxString is the most characters that a String can have.
const MaxString = 72

const terminator = 0xFF

// slot returns the room that a string has. A damaged directory cannot take it past the end of memory.
func (s String) slot(mem *gac.Memory) []byte {
	return mem[min(entry(mem, stringsEntry+uint16(s)), len(mem)-MaxString):][:MaxString]
}

// Read returns the string as the player in memory has it.
func (s String) Read(mem *gac.Memory) string {
	text, _, _ := bytes.Cut(s.slot(mem), []byte{terminator})
	return string(text)
}

// Write replaces the string in the player in memory.
func (s String) Write(mem *gac.Memory, text string) error {
	if len(text) > MaxString {
		return fmt.Errorf("the player has room for %d characters in a string, not %d", MaxString, len(text))
	}
	slot := s.slot(mem)
	copy(slot, bytes.Repeat([]byte{terminator}, MaxString))
	copy(slot, text)
	return nil
}
