package gac

import (
	"fmt"
	"iter"
)

// Limits of the bytecode.
const (
	MaxConstant = 0x7FFF
	StackDepth  = 32
)

// Code is condition bytecode, without the zero that ends a table.
type Code []byte

// Instruction is one opcode or constant.
type Instruction struct {
	Offset int // where it starts in its Code
	Op     Op  // OpPush for a constant
	Value  uint16
}

// Next returns the offset of the instruction that follows.
func (in Instruction) Next() int {
	if in.Op == OpPush {
		return in.Offset + 2
	}
	return in.Offset + 1
}

// At decodes the instruction at an offset, which must lie inside the code.
func (c Code) At(offset int) Instruction {
	b := c[offset]
	if b < 0x80 {
		return Instruction{Offset: offset, Op: Op(b % OpCount)}
	}
	value := uint16(b&0x7F) << 8
	if offset+1 < len(c) {
		value |= uint16(c[offset+1])
	}
	return Instruction{offset, OpPush, value}
}

// Instructions yields each instruction in turn.
func (c Code) Instructions() iter.Seq[Instruction] {
	return func(yield func(Instruction) bool) {
		for offset := 0; offset < len(c); {
			in := c.At(offset)
			if !yield(in) {
				return
			}
			offset = in.Next()
		}
	}
}

// Push appends a constant, which loses bit 15.
func (c Code) Push(value uint16) Code {
	return append(c, byte(value>>8)|0x80, byte(value))
}

// Op appends an opcode.
func (c Code) Op(op Op) Code {
	if op == OpNop {
		return append(c, OpCount)
	}
	return append(c, byte(op))
}

// codeLength measures the bytecode before a closing zero. If there is none, it measures the whole instructions.
func codeLength(data []byte) (n int, closed bool) {
	for n < len(data) && data[n] != 0 {
		next := Code(data).At(n).Next()
		if next > len(data) {
			return n, false
		}
		n = next
	}
	return n, n < len(data)
}

// Split cuts the code after each END, as the editor does to make its lines. The last part may lack one.
// Only the byte 3F counts, because a false IF skips to that byte and to no alias of it.
func (c Code) Split() []Code {
	var parts []Code
	start := 0
	for in := range c.Instructions() {
		if end := in.Next(); c[in.Offset] == byte(OpEnd) {
			parts, start = append(parts, c[start:end:end]), end
		}
	}
	if start < len(c) {
		parts = append(parts, c[start:len(c):len(c)])
	}
	return parts
}

// ConditionID names one condition.
type ConditionID struct {
	Table Table  // TableHigh, TableLocal or TableLow
	Room  uint16 // for TableLocal
	Index int    // counted from 1, like the editor's lines
}

// String gives a name such as "high 2", "low 14" or "room 5 condition 1".
func (id ConditionID) String() string {
	if id.Table == TableLocal {
		return fmt.Sprintf("room %d condition %d", id.Room, id.Index)
	}
	return fmt.Sprintf("%v %d", id.Table, id.Index)
}

// Condition is one line of a table.
type Condition struct {
	ID     ConditionID
	Offset int // where it starts in the table's Code
	Code   Code
}

// Conditions splits TableHigh, TableLow, or one room's part of TableLocal.
func (db *Database) Conditions(t Table, room uint16) []Condition {
	if t != TableLocal {
		room = 0
	}
	parts := db.Code(t, room).Split()
	conditions := make([]Condition, len(parts))
	offset := 0
	for i, code := range parts {
		conditions[i] = Condition{ConditionID{t, room, i + 1}, offset, code}
		offset += len(code)
	}
	return conditions
}

// AllConditions returns every condition that the engine can reach: high, then local, then low.
func (db *Database) AllConditions() []Condition {
	all := db.Conditions(TableHigh, 0)
	seen := make(map[uint16]bool, len(db.Local))
	for _, local := range db.Local {
		if !seen[local.Room] {
			seen[local.Room] = true
			all = append(all, db.Conditions(TableLocal, local.Room)...)
		}
	}
	return append(all, db.Conditions(TableLow, 0)...)
}

// Condition finds a condition by its name.
func (db *Database) Condition(id ConditionID) (Condition, bool) {
	conditions := db.Conditions(id.Table, id.Room)
	if id.Index < 1 || id.Index > len(conditions) {
		return Condition{}, false
	}
	return conditions[id.Index-1], true
}
