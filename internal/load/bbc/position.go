package bbc

import (
	"encoding/binary"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/media/dfs"
	"github.com/zxgac/zxgac/internal/load/position"
)

// Offsets into a saved position, which begins with the place of object 1.
const (
	countersOffset = 0x200
	markersOffset  = 0x280
	roomOffset     = 0x2A0
	strengthOffset = 0x2A2
	weightOffset   = 0x2A3
	positionSize   = 0x2A4
)

// positionAddress is where the engine keeps its state, and so the address that SAVE gives to the file.
const positionAddress = 0x500

func isPosition(file dfs.File) bool {
	return file.Address == positionAddress && file.Length == positionSize && len(file.Data) == positionSize
}

// readPosition makes a saved game into one that the translated games can load.
func readPosition(file dfs.File, rule weightRule) position.Position {
	saved := file.Data
	var state gac.State
	for n := 1; n < gac.ObjectCount; n++ {
		state.SetLocation(uint8(n), binary.LittleEndian.Uint16(saved[2*(n-1):]))
	}
	for n := range gac.CounterCount {
		state.SetCounter(uint8(n), saved[countersOffset+n])
	}
	for n := range gac.MarkerCount {
		state.SetMarker(uint8(n), saved[markersOffset+n/8]>>(n%8)&1 != 0)
	}
	state.SetRoom(binary.LittleEndian.Uint16(saved[roomOffset:]))
	// LOAD carries on inside its condition with these flags.
	state.SetFlags(gac.FlagNewLine | gac.FlagMatched)
	state.SetLinePointer(trace.LineAddress)
	rule.restore(&state, saved[strengthOffset], saved[weightOffset])
	name := file.Path()
	return position.Position{Name: name[max(len(name)-trace.MaxName, 0):], State: state}
}
