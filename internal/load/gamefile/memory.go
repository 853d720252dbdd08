package gamefile

import (
	"encoding/binary"
	"errors"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/engine/mapstore"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/snapshot"
)

// isBare reports whether bytes begin with a database's header. Text cannot: its first pointer would be too high.
func isBare(data []byte) bool {
	const largestVerbTable = 0x2000
	db, _ := gac.Decode(data)
	return db != nil && (gac.ReadHeader(data).Ordered() || gac.ReadHeader(data).Size(gac.TableVerbs) < largestVerbTable) &&
		slices.Contains(data, 0)
}

// decoded makes a game of the bytes that lie at gac.HeaderAddress, or returns nil.
func decoded(kind Kind, data []byte) *Game {
	db, err := gac.Decode(data)
	if db == nil {
		return nil
	}
	g := &Game{Game: &game.Game{DB: db}, Kind: kind, Header: gac.ReadHeader(data)}
	errors.As(err, &g.Damage)
	return g
}

// inMemory makes a game of an engine and its tables, or returns nil. It mends the header's end in mem.
func inMemory(kind Kind, mem *gac.Memory) *Game {
	db, damage := decodeMemory(mem)
	if db == nil || db.Empty() {
		return nil
	}
	g := &Game{Game: &game.Game{DB: db}, Kind: kind, Header: headerOf(mem), Damage: damage}
	if !gac.HasSignature(mem) {
		if damage != nil || !g.Header.Ordered() {
			return nil
		}
		return g
	}
	g.findEnd(mem)
	if address, ok := gac.FindFont(mem); ok {
		g.Font = slices.Clone(mem[address : address+gac.FontSize])
	}
	g.Memory, g.Strings = mem, engineOf(mem).readStrings(mem)
	g.Charmap = mapstore.Read(mem)
	return g
}

func headerOf(mem *gac.Memory) gac.Header { return gac.ReadHeader(mem[gac.HeaderAddress:]) }

func decodeMemory(mem *gac.Memory) (db *gac.Database, damage gac.Damage) {
	db, err := gac.DecodeMemory(mem)
	errors.As(err, &damage)
	return db, damage
}

// findEnd mends the pointer to the end of the data. Only the editor reads that, so a game plays although the
// pointer has wrapped round past the top of memory, or was left behind by words that were added by other means.
func (g *Game) findEnd(mem *gac.Memory) {
	const endAddress = gac.RestartAddress - 2
	end := int(g.Header.Tables[gac.TableDictionary])
	wrapped := int(g.Header.End) < end
	if !wrapped && g.Damage == nil {
		return
	}
	unbounded := *mem
	binary.LittleEndian.PutUint16(unbounded[endAddress:], 0)
	db, damage := decodeMemory(&unbounded)
	if !wrapped && len(damage) >= len(g.Damage) {
		return
	}
	for _, token := range db.Dictionary {
		end += 1 + len(token)
	}
	g.DB, g.Damage, g.Header.End = db, damage, uint16(min(end, 0xFFFF))
	binary.LittleEndian.PutUint16(mem[endAddress:], g.Header.End)
}

func inSnapshot(s *snapshot.Snapshot) *Game {
	g := inMemory(InMemory, memoryOf(s))
	if g != nil && g.Memory != nil {
		mended := *s
		copy(mended.RAM[:], g.Memory[memmap.RAM:])
		g.Snapshot = &mended
		if state := gac.ReadState(g.Memory); state.Started() {
			g.State = &state
		}
	}
	return g
}

func memoryOf(s *snapshot.Snapshot) *gac.Memory {
	var mem gac.Memory
	copy(mem[memmap.RAM:], s.RAM[:])
	return &mem
}
