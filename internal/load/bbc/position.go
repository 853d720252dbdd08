package bbc

import (
	"encoding/binary"
	"slices"
	"strings"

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

// isPosition allows for a file that lost its address when it was copied, if its room is in one of the games.
func isPosition(file dfs.File, databases []*gac.Database) bool {
	if file.Length != positionSize || len(file.Data) != positionSize {
		return false
	}
	room := int(binary.LittleEndian.Uint16(file.Data[roomOffset:]))
	return file.Address == positionAddress || slices.ContainsFunc(databases, func(db *gac.Database) bool { return db.Room(room) != nil })
}

// readPositions returns a disc's saved games in order of name. A name has its side and its directory only if it is shared.
func readPositions(files []dfs.File, databases []*gac.Database, rule weightRule) (positions []position.Position) {
	saved := slices.DeleteFunc(slices.Clone(files), func(f dfs.File) bool { return !isPosition(f, databases) })
	uses := map[string]int{}
	for _, file := range saved {
		uses[strings.ToUpper(file.Name)]++
	}
	for _, file := range saved {
		name := file.Name
		if path := file.Path(); uses[strings.ToUpper(name)] > 1 {
			name = path[max(len(path)-trace.MaxName, 0):]
		}
		positions = append(positions, position.Position{Name: name, State: readState(file.Data, rule)})
	}
	slices.SortStableFunc(positions, func(a, b position.Position) int { return strings.Compare(a.Name, b.Name) })
	return positions
}

// readState makes a saved game into one that the translated games can load.
func readState(saved []byte, rule weightRule) gac.State {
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
	return state
}
