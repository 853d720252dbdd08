package gac_test

import (
	"bytes"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
)

// running returns a memory in which the player is in room 1 and carries object 2.
func running(t *testing.T, db *gac.Database) *gac.Memory {
	var mem gac.Memory
	_, err := gac.Patch(&mem, db, gac.PatchOptions{})
	require.NoError(t, err)
	var s gac.State
	s.SetRoom(1)
	s.SetLocation(2, gac.Carried)
	s.SetWeight(5)
	s.Write(&mem)
	return &mem
}

func TestPatchCarriesOnInMidCondition(t *testing.T) {
	old := smallGame()
	mem := running(t, old)
	afterHold, ok := gac.ReadHeader(mem[gac.HeaderAddress:]).Address(old, gac.Position{Table: gac.TableLocal, Room: 1, Offset: 3})
	require.True(t, ok)
	state := gac.ReadState(mem)
	state.SetCodePointer(afterHold)
	state.Write(mem)

	db := smallGame()
	db.Rooms[0].Text = "Some longer words"
	db.Local = []gac.Local{{Room: 7, Code: code(opEnd)}, {Room: 1, Code: slices.Concat(code(6, opSet, opEnd), old.Local[0].Code)}}
	_, err := gac.Patch(mem, db, gac.PatchOptions{})
	require.NoError(t, err)
	state = gac.ReadState(mem)
	assert.Equal(t, append(code(1, opMess, opEnd), 0), gac.Code(mem[state.CodePointer():][:5]))
}

func TestFollow(t *testing.T) {
	first, held, last := code(1, opSet, opEnd), code(9, opHold, 1, opMess, opEnd), code(2, opSet, opEnd)
	table, afterHold := slices.Concat(first, held, last), len(first)+3
	for name, c := range map[string]struct{ before, after gac.Code }{
		"earlier one deleted":    {code(9, opHold), slices.Concat(code(1, opMess, opEnd), last)},
		"changed after the hold": {slices.Concat(first, code(9, opHold)), slices.Concat(code(2, opMess, opEnd), last)},
		"changed before it":      {slices.Concat(first, code(3, opSet, 50, opHold)), slices.Concat(code(1, opMess, opEnd), last)},
		"changed all through":    {slices.Concat(first, code(3, opSet, opEnd)), last},
		"deleted":                {first, last},
		"table emptied":          {nil, nil},
	} {
		assert.Equal(t, len(c.before), gac.Follow(table, afterHold, slices.Concat(c.before, c.after)), name)
	}
}

func TestPatchKeepsTheStateTrue(t *testing.T) {
	mem, db := running(t, smallGame()), smallGame()
	db.Objects = []gac.Object{{Number: 3, Room: 8, Text: "a pin"}}
	db.Start, db.Rooms[0].Number = 8, 8
	report, err := gac.Patch(mem, db, gac.PatchOptions{})
	require.NoError(t, err)
	s := gac.ReadState(mem)
	assert.Equal(t, []uint16{gac.Nowhere, 8, 8, 0}, []uint16{s.Location(2), s.Location(3), s.Room(), uint16(s.Weight())})
	assert.True(t, report.Moved)
	assert.EqualValues(t, 8, mem[gac.RestartAddress])
}

func sized(t *testing.T, size int) *gac.Database {
	db := smallGame()
	db.Low = bytes.Repeat(code(opEnd), size-len(encode(t, db)))
	return db
}

func TestPatchFillsMemoryToTheLastByteAndNoFurther(t *testing.T) {
	font := bytes.Repeat([]byte{0x55}, gac.FontSize)
	for name, c := range map[string]struct {
		options gac.PatchOptions
		other   int // the address of something unknown
		room    int
	}{
		"nothing above": {room: gac.MaxSize},
		"a font":        {options: gac.PatchOptions{Font: font}, room: gac.MaxSize - gac.FontSize},
		"a limit":       {options: gac.PatchOptions{Limit: 0xC000}, room: 0xBFFF - gac.HeaderAddress},
		"unknown bytes": {other: 0xE000, room: 0xDFFF - gac.HeaderAddress},
		"overwritten":   {options: gac.PatchOptions{Overwrite: true}, other: 0xE000, room: gac.MaxSize},
	} {
		mem := running(t, smallGame())
		mem[c.other] = 0xC9
		before := *mem
		_, err := gac.Patch(mem, sized(t, c.room+1), c.options)
		var tooLarge *gac.SizeError
		require.ErrorAs(t, err, &tooLarge, name)
		require.True(t, before == *mem, "%s: a patch that fails changes nothing", name)

		report, err := gac.Patch(mem, sized(t, c.room), c.options)
		require.NoError(t, err, name)
		assert.Zero(t, report.Free, name)
		if address, ok := gac.FindFont(mem); assert.Equal(t, c.options.Font != nil, ok, name) && ok {
			assert.Equal(t, font, mem[address:address+gac.FontSize])
		}
	}
}

func TestPatchRepacksOnlyWhenItMust(t *testing.T) {
	for size, want := range map[int]bool{1000: false, gac.MaxSize: true} {
		db := sized(t, size)
		db.Dictionary = gac.Dictionary{"UNUSE\xC4"}
		report, err := gac.Patch(running(t, smallGame()), db, gac.PatchOptions{})
		require.NoError(t, err)
		assert.Equal(t, want, report.Repacked)
	}
}

func TestPatchDoesNotTrustAnEndBelowTheTables(t *testing.T) {
	mem := running(t, smallGame())
	clear(mem[gac.RestartAddress-2 : gac.RestartAddress])
	_, err := gac.Patch(mem, sized(t, gac.MaxSize), gac.PatchOptions{})
	assert.NoError(t, err)
}
