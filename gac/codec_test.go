package gac_test

import (
	"encoding/hex"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/testing/gactest"
)

func code(items ...int) (c gac.Code) {
	for _, item := range items {
		if item < 0 {
			c = c.Op(gac.Op(-item))
		} else {
			c = c.Push(uint16(item))
		}
	}
	return c
}

// Opcodes as code takes them.
const (
	opSet, opHold, opMess, opEnd = -int(gac.OpSet), -int(gac.OpHold), -int(gac.OpMess), -int(gac.OpEnd)
)

func smallGame() *gac.Database {
	return &gac.Database{
		Start:    1,
		Verbs:    []gac.Word{{Number: 3, Text: "UP"}},
		Objects:  []gac.Object{{Number: 2, Weight: 5, Room: 1, Text: "a cup"}},
		Rooms:    []gac.Room{{Number: 1, Picture: 4, Exits: []gac.Exit{{Verb: 3, Room: 258}}, Text: "Up"}},
		High:     code(5, opSet, opEnd),
		Local:    []gac.Local{{Room: 1, Code: code(9, opHold, 1, opMess, opEnd)}},
		Messages: []gac.Message{{Number: 1, Text: "A cup..."}},
		Pictures: []gac.Picture{{Number: 4, Commands: []gac.Command{{Op: gac.DrawPlot, Args: [4]uint8{7, 50}}}}},
	}
}

func encode(tb require.TestingT, db *gac.Database) []byte {
	data, err := db.Encode()
	require.NoError(tb, err)
	return data
}

func TestLayoutOfEachTable(t *testing.T) {
	data := encode(t, smallGame())
	header := gac.ReadHeader(data)
	for table, want := range [gac.TableCount]string{
		gac.TableVerbs:      "03 0080 0000",
		gac.TableNouns:      "0000",
		gac.TableAdverbs:    "0000",
		gac.TableObjects:    "02 07 05 0100 0148 0240 0000",
		gac.TableRooms:      "0100 0800 0400 030201 00 0000 0000",
		gac.TableHigh:       "8005 0b 3f 0000",
		gac.TableLocal:      "0100 8009 05 8001 16 3f 00 0000",
		gac.TableLow:        "0000",
		gac.TableMessages:   "01 08 0188 0250 02d0 00c0 0000",
		gac.TablePictures:   "0400 0800 01 020732 0000",
		gac.TableDictionary: "0255d0 01c1 034355d0",
	} {
		got := data[header.Tables[table]-gac.HeaderAddress:][:header.Size(gac.Table(table))]
		assert.Equal(t, strings.ReplaceAll(want, " ", ""), hex.EncodeToString(got), "%v", gac.Table(table))
	}
	assert.Equal(t, gac.HeaderAddress+len(data), int(header.End))
}

func TestAnyTextComesBack(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		text := gactest.Text().Draw(t, "text") + strings.Repeat(" ", rapid.SampledFrom([]int{0, 256, 257, 600}).Draw(t, "spaces"))
		encoder := gac.NewTextEncoder(nil)
		coded, err := encoder.Append(nil, text)
		require.NoError(t, err)
		got, size, err := encoder.Dictionary().DecodeText(coded)
		require.NoError(t, err)
		require.Equal(t, text, got)
		require.Len(t, coded, size)
	})
}

func TestEditorTextLosesCase(t *testing.T) {
	assert.Equal(t, "Mcdonald says (hi), OK. ipod", gac.EditorText("McDonald says (Hi), OK. iPod"))
}

func TestWhatIsDecodedIsEncodedByteForByte(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := gactest.Bytes().Draw(t, "data")
		if db, err := gac.Decode(data); err == nil {
			require.Equal(t, data, encode(t, db))
		}
	})
}

func TestChangedTextOverridesStoredBytes(t *testing.T) {
	db, err := gac.Decode(encode(t, smallGame()))
	require.NoError(t, err)
	copied := db.Clone()
	copied.Messages[0].Text, copied.Verbs[0].Text, copied.Rooms[0].Exits[0].Room = "Other words", "DOWN", 9
	again, err := gac.Decode(encode(t, copied))
	require.NoError(t, err)
	assert.Equal(t, "Other words", again.Message(1).Text)
	assert.Equal(t, []string{"DOWN"}, again.Synonyms(gac.TableVerbs, 3))
	assert.EqualValues(t, 258, db.Room(1).Exits[0].Room, "a clone shares nothing")
}

func TestDamageNamesTheRecordAndSparesTheRest(t *testing.T) {
	header := gac.ReadHeader(encode(t, smallGame()))
	for _, c := range []struct {
		table  gac.Table
		offset int
		value  byte
		want   string
	}{
		{gac.TableMessages, 1, 200, "message 1 at 0xA585: it runs past the end of its table"},
		{gac.TableMessages, 2, 99, "its text uses word 99, and the dictionary has only 3"},
		{gac.TableObjects, 8, 0x48, "object 2 at 0xA558: its text has no end"},
		{gac.TablePictures, 5, 0x77, "picture 4 at 0xA591: command 1 has the unknown code 0x77"},
		{gac.TablePictures, 4, 2, "command 2 of 2 runs past the end of the picture"},
		{gac.TableRooms, 9, 1, "room 1 at 0xA563: its exits have no closing zero"},
	} {
		data := encode(t, smallGame())
		data[int(header.Tables[c.table])-gac.HeaderAddress+c.offset] = c.value
		db, err := gac.Decode(data)
		var damage gac.Damage
		require.ErrorAs(t, err, &damage)
		assert.Contains(t, damage.Error(), c.want)
		assert.Equal(t, smallGame().Local, db.Local)
	}
	_, err := gac.Decode(make([]byte, 500))
	assert.ErrorIs(t, err, gac.ErrNotDatabase)
}

func TestMovedTableIsFoundByItsPointer(t *testing.T) {
	mem := running(t, smallGame())
	header := gac.ReadHeader(mem[gac.HeaderAddress:])
	copy(mem[0x6000:], mem[header.Tables[gac.TableMessages]:header.Tables[gac.TablePictures]])
	pointer := gac.HeaderAddress + 2*(int(gac.TableMessages)-1)
	mem[pointer], mem[pointer+1] = 0x00, 0x60
	db, err := gac.DecodeMemory(mem)
	require.NoError(t, err)
	assert.Equal(t, "A cup...", db.Message(1).Text)
}

func TestEncodeRefusesWhatCannotBeStored(t *testing.T) {
	for want, spoil := range map[string]func(*gac.Database){
		"message 1: its text is 2 words too long": func(db *gac.Database) { db.Messages[0].Text = strings.Repeat("a ", 128) },
		"object 2: character code 233":            func(db *gac.Database) { db.Objects[0].Text = "caf\xE9" },
		"room 1: its text has 1280 characters":    func(db *gac.Database) { db.Rooms[0].Text = strings.Repeat(" ", gac.MaxText+1) },
		"the number 0":                            func(db *gac.Database) { db.Rooms[0].Number = 0 },
		"picture 4: it has 256 commands":          func(db *gac.Database) { db.Pictures[0].Commands = make([]gac.Command, 256) },
		"half a constant":                         func(db *gac.Database) { db.Low = gac.Code{0x80} },
		"does not fit":                            func(db *gac.Database) { db.Low = gac.Code(strings.Repeat("\x3F", gac.MaxSize)) },
		"the dictionary is full": func(db *gac.Database) {
			for n := range gac.MaxTokens {
				db.Nouns = append(db.Nouns, gac.Word{Number: 1, Text: fmt.Sprint(n)})
			}
		},
	} {
		db := smallGame()
		spoil(db)
		_, err := db.Encode()
		assert.ErrorContains(t, err, want)
	}
}

func TestTextThatWouldOverflowTheEngineIsDamage(t *testing.T) {
	db := smallGame()
	db.Messages[0].Text = strings.Repeat(".,", 4)
	data, err := db.Encode()
	require.NoError(t, err)
	text := data[gac.ReadHeader(data).Tables[gac.TableMessages]-gac.HeaderAddress+2:]
	for i := range 8 {
		text[2*i] = 200 // of each mark
	}
	db, err = gac.Decode(data)
	require.ErrorContains(t, err, "its text has 1600 characters")
	_, err = db.Encode()
	assert.NoError(t, err, "what is readable can be stored")
}

func TestConditionsEndOnlyAtTheEndOpcode(t *testing.T) {
	db := &gac.Database{Low: append(code(0x3F, opSet, opEnd, 0x3F00, opSet), 0x7F)}
	conditions := db.Conditions(gac.TableLow, 0)
	require.Len(t, conditions, 2)
	assert.Equal(t, 4, conditions[1].Offset)
	assert.Equal(t, "low 2", conditions[1].ID.String())
}

func TestStateLiesWhereTheEngineKeepsIt(t *testing.T) {
	var s gac.State
	s.SetLocation(255, gac.Carried)
	s.SetCounter(0, 7)
	s.SetTurns(0x0102)
	s.SetMarker(9, true)
	s.SetRoom(0x0304)
	s.SetSeed(0x0506)
	s.SetIt(8)
	var mem gac.Memory
	s.Write(&mem)
	for address, want := range map[int]byte{0xA3FC: 0x7F, 0xA403: 7, 0xA481: 2, 0xA482: 1, 0xA484: 2, 0xA4ED: 4, 0xA4EB: 6, 0xA4F2: 8} {
		assert.Equal(t, want, mem[address], "%04X", address)
	}
	assert.True(t, s.Carrying(255) && s.Marker(9) && !s.Marker(8) && s == gac.ReadState(&mem))
}

func FuzzDecode(f *testing.F) {
	f.Add(encode(f, smallGame()))
	f.Fuzz(func(t *testing.T, data []byte) {
		db, _ := gac.Decode(data)
		if db == nil {
			return
		}
		if again, _, err := db.Fit(gac.MaxSize); err == nil {
			_, err = gac.Decode(again)
			require.NoError(t, err, "what was readable of a damaged database is a sound one")
		}
		var mem gac.Memory
		copy(mem[gac.HeaderAddress:], data)
		copy(mem[gac.StateAddress:], data[len(data)/2:])
		before := mem
		if _, err := gac.Patch(&mem, smallGame(), gac.PatchOptions{}); err != nil {
			require.True(t, mem == before)
		}
	})
}

func ExampleDecode() {
	data, _ := (&gac.Database{Start: 1, Rooms: []gac.Room{{Number: 1, Text: "A dry well."}}}).Encode()
	db, err := gac.Decode(data)
	fmt.Println(db.Room(int(db.Start)).Text, err)
	// Output: A dry well. <nil>
}
