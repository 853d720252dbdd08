package gac

import (
	"encoding/binary"
	"fmt"
)

// Addresses in the memory of a Spectrum that holds the engine.
const (
	ImageAddress     = 0x5DC0 // first byte of a runnable adventure
	EntryAddress     = 0x8538 // starts a game
	SignatureAddress = 0xA1E5 // where Signature lies
	StateAddress     = 0xA1FD // the State
	HeaderAddress    = 0xA51F // the Header, and so the first byte of a data file
	RestartAddress   = 0xA535 // word: the start room of a game that is running
	StartAddress     = 0xA54D // word: the start room, copied to RestartAddress at launch
	TablesAddress    = 0xA54F // the verb table, which has no pointer
)

// Sizes in bytes.
const (
	StateSize   = 768
	HeaderSize  = TablesAddress - HeaderAddress
	ScratchSize = StartAddress - RestartAddress
	// MaxSize is the largest database. The dictionary's closing zero, which is not part of it, then lies at FFFF.
	MaxSize = 0xFFFF - HeaderAddress
)

// Signature is the engine's punctuation table, by which it is recognised.
const Signature = "\x00 .,-!?:"

// Memory is the Spectrum's address space.
type Memory = [0x10000]byte

// HasSignature reports whether an engine seems to lie in memory.
func HasSignature(mem *Memory) bool {
	return string(mem[SignatureAddress:SignatureAddress+len(Signature)]) == Signature
}

// Table names one of a database's tables.
type Table uint8

// The tables, in the order in which the editor keeps them.
const (
	TableVerbs Table = iota
	TableNouns
	TableAdverbs
	TableObjects
	TableRooms
	TableHigh
	TableLocal
	TableLow
	TableMessages
	TablePictures
	TableDictionary
	TableCount
)

var tableNames = [TableCount]string{
	"verbs", "nouns", "adverbs", "objects", "rooms", "high", "local", "low", "messages", "pictures", "dictionary",
}

func (t Table) String() string {
	if t < TableCount {
		return tableNames[t]
	}
	return fmt.Sprintf("table %d", uint8(t))
}

// Header holds the address of each table.
type Header struct {
	Tables [TableCount]uint16
	End    uint16 // the address of the dictionary's closing zero
}

// ReadHeader reads the pointers from bytes that lie at HeaderAddress. Those that are missing read as zero.
func ReadHeader(data []byte) Header {
	var raw [2 * TableCount]byte
	copy(raw[:], data)
	h := Header{End: binary.LittleEndian.Uint16(raw[2*TableDictionary:])}
	h.Tables[TableVerbs] = TablesAddress
	for t := TableNouns; t < TableCount; t++ {
		h.Tables[t] = binary.LittleEndian.Uint16(raw[2*(t-1):])
	}
	return h
}

// Ordered reports whether the tables follow one another as the editor leaves them.
// It is the test by which a bare database is recognised.
func (h Header) Ordered() bool {
	for t := range TableDictionary {
		if h.Tables[t] >= h.Tables[t+1] {
			return false
		}
	}
	return h.End >= h.Tables[TableDictionary]
}

// Size returns the distance from a table to whatever follows it.
func (h Header) Size(t Table) int {
	return h.limit(t) - int(h.Tables[t])
}

// Free returns the number of bytes between the end of the data and the end of memory.
func (h Header) Free() int {
	return 0xFFFF - int(h.End)
}

// limit returns the address of the nearest table above t. Tables that have been moved may lie in any order.
func (h Header) limit(t Table) int {
	if t == TableDictionary && h.End >= h.Tables[t] {
		return int(h.End)
	}
	limit := 0x10000
	for _, address := range h.Tables {
		if address > h.Tables[t] {
			limit = min(limit, int(address))
		}
	}
	return limit
}

// Position is a place in the bytecode of a condition table.
type Position struct {
	Table  Table  // TableHigh, TableLocal or TableLow
	Room   uint16 // for TableLocal
	Offset int    // into the table's Code; its length stands for the closing zero
}

// locate finds which bytecode lies at an address, given the database that was decoded with this header.
func (h Header) locate(db *Database, address uint16) (Position, bool) {
	for _, t := range []Table{TableHigh, TableLow} {
		if offset := int(address) - int(h.Tables[t]); offset >= 0 && offset <= len(db.Code(t, 0)) {
			return Position{Table: t, Offset: offset}, true
		}
	}
	offset := int(address) - int(h.Tables[TableLocal])
	for _, local := range db.Local {
		if offset -= 2; offset >= 0 && offset <= len(local.Code) {
			return Position{TableLocal, local.Room, offset}, true
		}
		offset -= len(local.Code) + 1
	}
	return Position{}, false
}

// Address returns where a position lies in memory, given the database that was decoded with this header.
// It fails for a room that has no conditions.
func (h Header) Address(db *Database, p Position) (uint16, bool) {
	address := int(h.Tables[p.Table]) + p.Offset
	if p.Table != TableLocal {
		return uint16(address), true
	}
	for _, local := range db.Local {
		if address += 2; local.Room == p.Room {
			return uint16(address), true
		}
		address += len(local.Code) + 1
	}
	return 0, false
}
