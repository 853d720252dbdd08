// Package z80player holds the project's own runtime for GAC games: Z80 machine code, built from the source in asm.
//
// It keeps the original engine's signature, entry, state and table addresses, and plays as that does.
package z80player

import (
	_ "embed"
	"encoding/binary"

	"github.com/zxgac/zxgac/gac"
)

//go:generate pasmo --alocal --bin -I asm asm/player.asm player.bin player.sym

// image ends with the signature.
//
//go:embed player.bin
var image []byte

// The mark lies just below the signature: a name, a version, and the address of the directory.
const (
	mark             = "ZXGAC"
	markAddress      = gac.SignatureAddress - len(mark) - 3
	versionAddress   = gac.SignatureAddress - 3
	directoryPointer = gac.SignatureAddress - 2
)

// Places in the directory, which starts with the hook points.
const (
	stackTopEntry = 17
	fontEntry     = 21
	mapEntry      = 22 // the first that version 1 lacks
)

// Install copies the player into memory.
func Install(mem *gac.Memory) { copy(mem[gac.SignatureAddress+len(gac.Signature)-len(image):], image) }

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

// Start returns the first address of the player in memory. Nothing below it need be loaded.
func Start(mem *gac.Memory) int { return min(max(StackTop(mem), gac.ImageAddress), gac.EntryAddress) }

// room returns the bytes that an entry points to, or nil if the player is too old to have it.
// A damaged directory cannot take them past the end of memory.
func room(mem *gac.Memory, index uint16, size int) []byte {
	if index >= mapEntry && mem[versionAddress] < 2 {
		return nil
	}
	return mem[min(entry(mem, index), len(mem)-size):][:size]
}

// MapSize is the room for a character map, in bytes.
const MapSize = 256

// MapRoom returns where the player in memory keeps a character map, or nil if it is too old to have one.
func MapRoom(mem *gac.Memory) []byte { return room(mem, mapEntry, MapSize) }
