// Package bbctest makes discs of the BBC Micro for tests, from source text whose conditions follow the BBC's rules.
package bbctest

import (
	"encoding/binary"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/source"
)

const (
	sectorSize = 256
	trackSize  = 10 * sectorSize
)

// File is one file for a disc. Its name may begin with a directory, as in G.DATA.
type File struct {
	Name    string
	Address uint16
	Data    []byte
}

// Side returns one side of a disc, which is a .ssd. It ends with its last file.
func Side(files ...File) []byte {
	const sectors = 800
	side := make([]byte, 2*sectorSize)
	copy(side, "TEST")
	copy(side[sectorSize+5:], []byte{byte(8 * len(files)), sectors >> 8, sectors & 0xFF})
	for i, f := range files {
		directory, name, found := strings.Cut(f.Name, ".")
		if !found {
			directory, name = "$", f.Name
		}
		start := len(side) / sectorSize
		copy(side[8+8*i:], (name + "       ")[:7]+directory)
		place := side[sectorSize+8+8*i:]
		binary.LittleEndian.PutUint16(place, f.Address)
		binary.LittleEndian.PutUint16(place[4:], uint16(len(f.Data)))
		place[6], place[7] = byte(start>>8), byte(start)
		side = append(side, padded(f.Data, sectorSize)...)
	}
	return side
}

func padded(data []byte, unit int) []byte {
	return slices.Concat(data, make([]byte, (unit-len(data)%unit)%unit))
}

// Interleave returns two sides as a .dsd.
func Interleave(front, back []byte) []byte {
	size := max(len(padded(front, trackSize)), len(padded(back, trackSize)))
	front, back = slices.Concat(front, make([]byte, size)), slices.Concat(back, make([]byte, size))
	var image []byte
	for at := 0; at < size; at += trackSize {
		image = append(append(image, front[at:at+trackSize]...), back[at:at+trackSize]...)
	}
	return image
}

// Engine returns a file that has all that is read from an engine, and no code.
func Engine(start uint16, database, pictures string) []byte {
	code := make([]byte, 4096)
	copy(code[0x8B:], []byte{0x60, byte(start), byte(start >> 8), 0x20})
	copy(code[0xBF4:], "LOAD GCODE\r"+database+"\r"+pictures+"\r")
	copy(code[0xDBA:], gac.Signature)
	return code
}

// Compile returns the database of some source text, with short system messages such as "[248]" for any that it lacks.
func Compile(tb testing.TB, text string) *gac.Database {
	tb.Helper()
	g, err := source.Compile(nil, "test.adv", text)
	require.NoError(tb, err)
	for n := gac.MessagePrompt; n <= gac.MessageTurns; n++ {
		if g.DB.Message(n) == nil {
			g.DB.Messages = append(g.DB.Messages, gac.Message{Number: uint8(n), Text: "[" + strconv.Itoa(n) + "]"})
		}
	}
	return g.DB
}

// Database returns the tables as the BBC stores them.
func Database(tb testing.TB, db *gac.Database) []byte {
	tb.Helper()
	data, err := db.Encode()
	require.NoError(tb, err)
	stored, err := gac.Decode(data)
	require.NoError(tb, err)
	header := gac.ReadHeader(data)
	var pointers []byte
	for t := gac.TableNouns; t <= gac.TablePictures; t++ {
		pointers = binary.LittleEndian.AppendUint16(pointers, header.Tables[t]-gac.TablesAddress)
	}
	body := slices.Clone(data[gac.HeaderSize : header.Tables[gac.TablePictures]-gac.HeaderAddress])
	for _, token := range stored.Dictionary {
		word := []byte(token)
		word[len(word)-1] &= 0x7F
		word = pack(word)
		body = append(append(body, byte(len(word))), word...)
	}
	return slices.Concat(binary.LittleEndian.AppendUint16(pointers, uint16(len(body))), body, []byte{0})
}

// pack puts each three capitals in two bytes.
func pack(word []byte) (packed []byte) {
	for len(word) > 0 {
		if len(word) < 3 || slices.Min(word[:3]) < 'A' || slices.Max(word[:3]) > 'Z' {
			packed, word = append(packed, word[0]), word[1:]
			continue
		}
		packed = binary.BigEndian.AppendUint16(packed, 0x8000|uint16(word[0]&31)<<10|uint16(word[1]&31)<<5|uint16(word[2]&31))
		word = word[3:]
	}
	return packed
}

// Game returns the files of a game: ENGINE, DATA and GDATA, which holds any records made by Picture.
func Game(tb testing.TB, text string, pictures ...[]byte) []File {
	tb.Helper()
	db := Compile(tb, text)
	return []File{
		{Name: "ENGINE", Address: 0x5600, Data: Engine(db.Start, "DATA", "GDATA")},
		{Name: "DATA", Data: Database(tb, db)},
		{Name: "GDATA", Data: append(slices.Concat(pictures...), 0, 0, 0)},
	}
}

// Picture returns a record in black, red, green and white.
func Picture(number uint16, commands ...byte) []byte {
	record := binary.LittleEndian.AppendUint16(nil, number)
	record = binary.LittleEndian.AppendUint16(record, uint16(len(commands)+3))
	return slices.Concat(record, []byte{0x01, 0x27}, commands, []byte{0})
}

// Position returns a saved game with the light on, the score and one object carried.
func Position(name string, room uint16, score, object, strength, load uint8) File {
	data := make([]byte, 676)
	binary.LittleEndian.PutUint16(data[2*(int(object)-1):], gac.Carried)
	data[0x200] = score
	data[0x280] = 1 << gac.MarkerLitPlace
	copy(data[0x2A0:], []byte{byte(room), byte(room >> 8), strength, load})
	return File{Name: name, Address: 0x500, Data: data}
}
