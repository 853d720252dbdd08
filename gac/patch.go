package gac

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/internal/base/lcs"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
)

// Fonts are no part of a database: a game points the ROM's CHARS variable 256 bytes below its own.
const (
	CharsAddress = sysvar.Chars
	FontSize     = 96 * 8
	// FontAddress is where Patch puts a font in a game that had none.
	FontAddress = 0x10000 - FontSize
)

// FindFont returns the address of the font in use, and false if that is the ROM's.
func FindFont(mem *Memory) (int, bool) {
	address := int(binary.LittleEndian.Uint16(mem[CharsAddress:])) + 256
	return address, address >= memmap.RAM && address <= FontAddress
}

// Started reports whether the state is that of a game. Until the first one begins, its memory holds other things.
func (s *State) Started() bool {
	const unused = 2 * ObjectCount
	return s.Room() != 0 && s.Location(0) == 0 && [counterOffset - unused]byte(s[unused:]) == [counterOffset - unused]byte{}
}

// PatchOptions adjusts Patch.
type PatchOptions struct {
	// Font, if it has FontSize bytes, replaces the game's font or is added at FontAddress.
	Font []byte
	// Limit, if not 0, is the first address that the tables may not use.
	Limit int
	// Overwrite lets the tables grow over bytes of unknown purpose, though never over the font.
	Overwrite bool
}

// PatchReport says what Patch did.
type PatchReport struct {
	Header   Header
	Free     int  // bytes by which the tables could still grow
	Repacked bool // the dictionary was rebuilt to make room
	Moved    bool // the player's room has gone, so the player is now in the start room
}

// Patch replaces the database in memory, and keeps a game in progress playable: it carries on at the same
// point in its conditions, added objects appear in their start rooms, and deleted ones vanish.
// On an error, such as a [*SizeError], memory is unchanged.
//
// The processor must hold no address inside the tables, as is so while the engine waits for a key or between opcodes.
func Patch(mem *Memory, db *Database, options PatchOptions) (PatchReport, error) {
	oldHeader := ReadHeader(mem[HeaderAddress:])
	old, _ := DecodeMemory(mem)
	font, hasFont := FindFont(mem)
	limit, obstacle := min(cmp.Or(options.Limit, 0x10000), 0x10000), 0x10000
	if old != nil && !options.Overwrite {
		obstacle = firstObstacle(mem, oldHeader.endOf(old))
	}
	if len(options.Font) == FontSize && !hasFont {
		if font, hasFont = FontAddress, true; obstacle < 0x10000 && !isZero(mem[FontAddress:romLeftovers]) {
			return PatchReport{}, fmt.Errorf("there is no room for a font: something else lies above 0x%04X", FontAddress)
		}
	}
	if hasFont && font+FontSize > TablesAddress {
		limit = min(limit, font)
	}
	room := min(limit, obstacle) - HeaderAddress - 1
	data, repacked, err := db.Fit(room)
	if tooLarge := (*SizeError)(nil); errors.As(err, &tooLarge) && obstacle < limit {
		return PatchReport{}, fmt.Errorf("%w below the unknown bytes at 0x%04X", err, obstacle)
	} else if err != nil {
		return PatchReport{}, err
	}
	report := PatchReport{Header: ReadHeader(data), Free: room - len(data), Repacked: repacked}
	if state := ReadState(mem); old != nil && state.Started() {
		state.SetCodePointer(moveCodePointer(state.CodePointer(), oldHeader, old, report.Header, db))
		report.Moved = state.Adapt(old, db)
		state.Write(mem)
	}
	writeTables(mem, data, oldHeader, old)
	if len(options.Font) == FontSize {
		copy(mem[font:], options.Font)
		binary.LittleEndian.PutUint16(mem[CharsAddress:], uint16(font-256))
	}
	return report, nil
}

// endOf returns where the tables end, even if End has wrapped round past the top of memory.
func (h Header) endOf(db *Database) int {
	end := int(h.Tables[TableDictionary])
	for _, token := range db.Dictionary {
		end += 1 + len(token)
	}
	return max(end, int(h.End))
}

// writeTables leaves the engine's variables in the header alone, and clears whatever memory the tables give up.
func writeTables(mem *Memory, data []byte, oldHeader Header, old *Database) {
	scratch := [ScratchSize]byte(mem[RestartAddress:])
	// While the editor is in use, the word at RestartAddress is something else.
	if old == nil || binary.LittleEndian.Uint16(scratch[:]) == old.Start {
		copy(scratch[:2], data[StartAddress-HeaderAddress:])
	}
	if old != nil && oldHeader.Ordered() {
		clear(mem[TablesAddress:oldHeader.End])
	}
	if end := HeaderAddress + copy(mem[HeaderAddress:], data); end != int(oldHeader.End) {
		mem[end] = 0
	}
	copy(mem[RestartAddress:], scratch[:])
}

// romLeftovers is where the ROM's first stack and its user-defined graphics begin. The editor writes over both.
const romLeftovers = 0xFF00

// firstObstacle finds bytes above the tables that someone may have put there. Those that touch the end of the
// tables are what the editor leaves when they shrink.
func firstObstacle(mem *Memory, end int) int {
	const gap = 32
	if end >= romLeftovers {
		return 0x10000
	}
	if start := bytes.Index(mem[end:romLeftovers], make([]byte, gap)); start >= 0 {
		if i := slices.IndexFunc(mem[end+start:romLeftovers], func(b byte) bool { return b != 0 }); i >= 0 {
			return end + start + i
		}
	}
	return 0x10000
}

func isZero(data []byte) bool { return bytes.Count(data, []byte{0}) == len(data) }

// Adapt makes the state of a game in progress fit a changed database. Added objects appear in their start rooms,
// deleted ones vanish, and the weight carried follows. It reports whether the player had to leave a deleted room.
func (s *State) Adapt(old, db *Database) (moved bool) {
	for n := uint8(1); n != 0; n++ {
		was, now := old.Object(int(n)), db.Object(int(n))
		switch {
		case was == nil && now != nil:
			s.SetLocation(n, now.Room)
		case was != nil && now == nil:
			if s.Carrying(n) {
				s.SetWeight(s.Weight() - min(was.Weight, s.Weight()))
			}
			s.SetLocation(n, Nowhere)
		case was != nil && s.Carrying(n) && s.Weight() >= was.Weight:
			s.SetWeight(s.Weight() - was.Weight + now.Weight)
		}
	}
	if room := int(s.Room()); old.Room(room) != nil && db.Room(room) == nil {
		s.SetRoom(db.Start)
		return true
	}
	return false
}

func moveCodePointer(address uint16, oldHeader Header, old *Database, header Header, db *Database) uint16 {
	p, ok := oldHeader.locate(old, address)
	if !ok {
		return address
	}
	p.Offset = old.Code(p.Table, p.Room).follow(p.Offset, db.Code(p.Table, p.Room))
	if moved, ok := header.Address(db, p); ok {
		return moved
	}
	// The room has no conditions now, so any closing zero will do.
	return header.Tables[TableHigh] + uint16(len(db.High))
}

// follow returns the offset in an edited table that corresponds to one in c. If the condition that holds it has
// changed on both sides of it, or has gone, that is the start of the next condition that is still there.
func (c Code) follow(offset int, edited Code) int {
	from, to := c.Split(), edited.Split()
	i, inner := 0, offset
	for ; i < len(from) && inner >= len(from[i]); i++ {
		inner -= len(from[i])
	}
	if i == len(from) {
		return len(edited)
	}
	startOf := func(j int) (offset int) {
		for _, part := range to[:j] {
			offset += len(part)
		}
		return offset
	}
	partner := lcs.Match(from, to)
	if partner[i] >= 0 {
		return startOf(partner[i]) + inner
	}
	// The candidates are the new conditions between the neighbours that stayed.
	first, last := 0, len(to)
	if i > 0 {
		first = slices.Max(partner[:i]) + 1
	}
	if k := slices.IndexFunc(partner[i:], func(j int) bool { return j >= 0 }); k >= 0 {
		last = partner[i+k]
	}
	done, rest := from[i][:inner], from[i][inner:]
	for j := first; j < last; j++ {
		if bytes.HasPrefix(to[j], done) {
			return startOf(j) + inner
		}
	}
	for j := first; j < last; j++ {
		for in := range to[j].Instructions() {
			if bytes.Equal(to[j][in.Offset:], rest) {
				return startOf(j) + in.Offset
			}
		}
	}
	return startOf(last)
}
