package zcode

import (
	"bytes"
	"encoding/binary"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
)

// directoryMark starts the interpreter's directory, which is blank until a game is added.
const directoryMark = "ZXGA\x00\x00"

// The words of the directory. inform/tables.inf has the same list, and says what each holds.
const (
	entryFirstTable = 2 // the tables follow in the database's own order, up to the messages
	entryTokens     = entryFirstTable + int(gac.TableMessages) + iota
	entryPictures
	entryMissingRoomPicture
	entryStartRoom
	entryFixedSeed
	entryOptions
	entryShown
	entryKeys
	entryNothing
	entryTapeError
	entryAnd
	entryThen
	entryNoKey
)

// The bits of entryOptions.
const (
	hasFixedSeed = 1 << iota
	addsUndo
	addsScript
	addsTranscript
)

// addedCommands are the commands that a story adds where the game has no such word.
var addedCommands = map[string]int{"undo": addsUndo, "script": addsScript, "transcript": addsTranscript}

// What drawing a picture would do.
const (
	pictureSound = iota
	pictureROMError
	pictureHangs
)

const endOfText = "\xFF"

// addTables appends the database and all else that the interpreter must know, and fills in the directory.
func (s *Story) addTables(g *game.Game, database []byte, letters alphabet, options Options) {
	directory := bytes.Index(*s, []byte(directoryMark))
	set := func(entry, value int) { s.setWord(directory+2*entry, value) }
	compiled := interp.CompileGame(g)

	moved := s.add(database) - gac.HeaderAddress
	header := gac.ReadHeader(database)
	for table := range gac.TablePictures {
		set(entryFirstTable+int(table), int(header.Tables[table])+moved)
	}
	set(entryTokens, s.add(s.tokenIndex(int(header.Tables[gac.TableDictionary])+moved, int(header.End)+moved)))
	set(entryPictures, s.add(pictureFaults(g.DB.Pictures)))
	set(entryMissingRoomPicture, int(compiled.PictureOfMissingRoom()))
	set(entryStartRoom, int(g.DB.Start))
	set(entryShown, s.add(letters.shownTable()))
	set(entryKeys, s.add(letters.keyTable()))

	texts := compiled.Strings()
	set(entryNothing, s.add([]byte(texts.Nothing+endOfText)))
	set(entryTapeError, s.add([]byte(texts.TapeError+endOfText)))
	set(entryAnd, s.add([]byte(texts.And+"\x00")))
	set(entryThen, s.add([]byte(texts.Then+"\x00")))
	set(entryNoKey, int(compiled.Refusal()[0]))

	bits := 0
	for word, bit := range addedCommands {
		if compiled.Words(word)[0].Kind == gac.RefNone {
			bits |= bit
		}
	}
	if options.Seed != nil {
		bits |= hasFixedSeed
		set(entryFixedSeed, int(*options.Seed))
	}
	set(entryOptions, bits)
}

// tokenIndex lists the address of each word of the dictionary, which saves a search for every word that is printed.
func (s *Story) tokenIndex(start, end int) (index []byte) {
	for at := start; at < end && (*s)[at] != 0; at += 1 + int((*s)[at]) {
		index = binary.BigEndian.AppendUint16(index, uint16(at+1))
	}
	return index
}

// pictureFaults lists each picture with what drawing it would do, since a faulty one ends the game.
func pictureFaults(pictures []gac.Picture) (list []byte) {
	set := picture.NewSet(pictures)
	for _, number := range set.Numbers() {
		outcome := uint16(pictureSound)
		if fault := set.Fault(number); fault.Fatal() && fault.Kind == picture.ROMError {
			outcome = pictureROMError
		} else if fault.Fatal() {
			outcome = pictureHangs
		}
		list = binary.BigEndian.AppendUint16(list, number)
		list = binary.BigEndian.AppendUint16(list, outcome)
	}
	return binary.BigEndian.AppendUint16(list, 0)
}
