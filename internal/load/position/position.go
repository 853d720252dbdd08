// Package position reads, writes and summarises the positions that a GAC game saves on tape.
package position

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/tape"
)

// Position is a saved game on tape.
type Position struct {
	// Name is as the header has it, in the Spectrum's codes.
	Name string
	// Block is the index of the block that holds the state.
	Block int
	State gac.State
}

// Label returns the name in UTF-8.
func (p Position) Label() string { return game.Charmap{}.Decode(p.Name) }

// OnTape returns a tape's positions in order. Those that fail their checksum are left out, and damaged has their blocks.
func OnTape(t *tape.Tape) (positions []Position, damaged []int) {
	var header tape.Header
	for i, block := range t.Blocks {
		if next, ok := block.Header(); ok {
			header = next
			continue
		}
		data, sound := block.Payload()
		if len(data) == 0 {
			// A pause or a description may lie between a header and its data.
			continue
		}
		switch {
		case header.Type != tape.Code || !Fits(int(header.Param1), data):
		case sound:
			positions = append(positions, Position{Name: header.Name, Block: i, State: gac.State(data)})
		default:
			damaged = append(damaged, i)
		}
		header = tape.Header{}
	}
	return positions, damaged
}

// Fits reports whether a block of code has the address and the length of a position.
func Fits(address int, data []byte) bool {
	return address == gac.StateAddress && len(data) == gac.StateSize
}

// Named finds a position by its name, in any letter case. An empty name means the last.
func Named(positions []Position, name string) (Position, bool) {
	for _, p := range slices.Backward(positions) {
		if name == "" || strings.EqualFold(p.Name, name) {
			return p, true
		}
	}
	return Position{}, false
}

// Store is a store in memory that also has the positions which came with a game.
type Store struct {
	trace.MemoryStore
	Supplied []Position
}

// Load prefers a position that has been saved to one that was supplied.
func (s *Store) Load(name string) (gac.State, error) {
	state, err := s.MemoryStore.Load(name)
	if p, ok := Named(s.Supplied, name); err != nil && ok {
		return p.State, nil
	}
	return state, err
}

// Blocks returns some positions as they lie on a tape.
func Blocks(positions []Position) (blocks []tape.Block) {
	for _, p := range positions {
		blocks = append(blocks, Tape(p.Name, p.State).Blocks...)
	}
	return blocks
}

// Tape returns a tape that holds one position, as the game's own SAVE writes it.
func Tape(name string, state gac.State) *tape.Tape {
	const unused = 0x2020 // the engine leaves spaces here
	header := tape.Header{Type: tape.Code, Name: name, Length: gac.StateSize, Param1: gac.StateAddress, Param2: unused}
	return &tape.Tape{Blocks: []tape.Block{header.Block(), tape.NewBlock(tape.FlagData, state[:])}}
}
