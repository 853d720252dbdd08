package live

import (
	"bytes"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game/picture"
)

// index knows which condition lies at each address.
type index struct {
	db *gac.Database
	// pictures is made when it is first needed.
	pictures *picture.Set
	// pointers and tables are the bytes that it was made from.
	pointers, tables []byte
	conditions       []placedCondition
	// owner holds 1 more than a place in conditions, or 0.
	owner [len(gac.Memory{})]uint16
}

type placedCondition struct {
	id               gac.ConditionID
	address, trigger uint16
	guarded          bool
}

func headerPointers(mem *gac.Memory) []byte { return mem[gac.HeaderAddress:gac.RestartAddress] }

func newIndex(mem *gac.Memory) *index {
	x := &index{pointers: bytes.Clone(headerPointers(mem)), tables: bytes.Clone(mem[gac.TablesAddress:])}
	// The engine plays damaged tables until it meets the damage, so whatever can be read will do.
	x.db, _ = gac.DecodeMemory(mem)
	if x.db == nil {
		x.db = new(gac.Database)
	}
	header := gac.ReadHeader(x.pointers)
	for _, c := range x.db.AllConditions() {
		address, _ := header.Address(x.db, gac.Position{Table: c.ID.Table, Room: c.ID.Room, Offset: c.Offset})
		trigger, guarded := trace.Trigger(c.Code)
		x.conditions = append(x.conditions, placedCondition{c.ID, address, address + uint16(trigger), guarded})
		for offset := range len(c.Code) {
			x.owner[address+uint16(offset)] = uint16(len(x.conditions))
		}
	}
	return x
}

// describes reports whether the tables are still those that the index was made from.
func (x *index) describes(mem *gac.Memory) bool {
	return x != nil && bytes.Equal(x.pointers, headerPointers(mem)) && bytes.Equal(x.tables, mem[gac.TablesAddress:])
}

func (x *index) at(address uint16) *placedCondition {
	if n := x.owner[address]; n != 0 {
		return &x.conditions[n-1]
	}
	return nil
}
