package session

import (
	"bytes"
	"errors"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/mapstore"
	"github.com/zxgac/zxgac/internal/game"
)

// Tables is a game as it stands in a machine's memory, with the names and the character map that source text gave it.
type Tables struct {
	// Game is replaced and never changed, so whatever is worked out from it holds while the pointer is the same.
	Game *game.Game
	// Err is why some or all of the tables cannot be read.
	Err error

	// decoded is the memory that Game was decoded from.
	decoded [][]byte
	// carriesMap says that Game has its character map from that memory.
	carriesMap bool
}

// NewTables returns tables that have not been read yet. If known is not nil, it gives names to the game's numbers.
func NewTables(known *game.Game) *Tables {
	if known == nil {
		known = &game.Game{DB: new(gac.Database)}
	}
	return &Tables{Game: known}
}

// Read decodes the tables, the font and the character map if they have changed, and reports whether they had.
// The engine plays damaged tables until it meets the damage, so whatever can be read will do.
func (t *Tables) Read(mem *gac.Memory) (changed bool) {
	font := fontIn(mem)
	charmap := mapstore.Bytes(mem)
	parts := [][]byte{mem[gac.HeaderAddress:gac.RestartAddress], mem[gac.StartAddress:tablesEnd(mem)], font, charmap}
	if slices.EqualFunc(parts, t.decoded, bytes.Equal) {
		return false
	}
	g := t.Game.Clone()
	g.Font = bytes.Clone(font)
	if charmap != nil || t.carriesMap {
		g.Charmap = mapstore.Read(mem)
	}
	t.carriesMap = charmap != nil
	g.DB, t.Err = gac.DecodeMemory(mem)
	if g.DB == nil {
		g.DB = new(gac.Database)
	}
	t.Game = g
	t.decoded = [][]byte{bytes.Clone(parts[0]), bytes.Clone(parts[1]), bytes.Clone(font), bytes.Clone(charmap)}
	return true
}

// tablesEnd returns where the tables end. A header that is out of order does not say.
func tablesEnd(mem *gac.Memory) int {
	header := gac.ReadHeader(mem[gac.HeaderAddress:])
	if !header.Ordered() {
		return len(mem)
	}
	return max(int(header.End), gac.TablesAddress)
}

// fontIn returns the game's own font in place, or nil if it uses the ROM's.
func fontIn(mem *gac.Memory) []byte {
	address, ok := gac.FindFont(mem)
	if !ok {
		return nil
	}
	return mem[address:][:gac.FontSize]
}

// Damage lists the records that cannot be read.
func (t *Tables) Damage() gac.Damage {
	damage, _ := errors.AsType[gac.Damage](t.Err)
	return damage
}

// Rename keeps what is in memory, and takes all else from another game.
func (t *Tables) Rename(from *game.Game) {
	renamed := from.Clone()
	renamed.DB = t.Game.DB
	renamed.Font = t.Game.Font
	renamed.Strings = t.Game.Strings
	if t.carriesMap {
		renamed.Charmap = t.Game.Charmap
	}
	t.Game = renamed
}
