// Package zcode makes a game into a version 5 story for the Z-machine, and packs one as a Blorb.
//
// A story is one fixed GAC interpreter, built from the Inform 6 source in the folder inform, and then the game's tables.
package zcode

import (
	"crypto/sha256"
	_ "embed"
	"encoding/binary"
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

//go:generate inform6 inform/interpreter.inf interpreter.z5

//go:embed interpreter.z5
var interpreter []byte

// Places in a story's header.
const (
	headerRelease   = 0x02
	headerSerial    = 0x12
	headerLength    = 0x1A
	headerChecksum  = 0x1C
	headerExtension = 0x36
	headerSize      = 0x40

	serialSize = 6
	// lengthUnit is the number of bytes in which the header counts a story's length.
	lengthUnit = 4
	// extensionUnicode is where the header's extension holds the address of the table of accented letters.
	extensionUnicode = 6
)

// Options says how a story is made.
type Options struct {
	// Seed, if not nil, is the random word of every new game.
	Seed *uint16
}

// Story is a story file. A full database leaves it well inside the 64K that the Z-machine can address by byte.
type Story []byte

// Build makes the story for a game, without its pictures.
func Build(g *game.Game, options Options) (Story, error) {
	withoutPictures := *g.DB
	withoutPictures.Pictures = nil
	database, _, err := withoutPictures.Fit(gac.MaxSize)
	if err != nil {
		return nil, err
	}
	letters, err := newAlphabet(g.Charmap)
	if err != nil {
		return nil, err
	}
	s := Story(interpreter).trimmed()
	// The accents come first, so that their address is the same in every story.
	s.setWord(s.word(headerExtension)+extensionUnicode, s.add(letters.unicodeTable()))
	s.addTables(g, database, letters, options)
	if g.IFID != "" {
		s.add([]byte("UUID://" + g.IFID + "//"))
	}
	s.seal(workKey(g.IFID, database))
	return s, nil
}

// trimmed returns a copy without the padding that follows the length in the header.
func (s Story) trimmed() Story {
	return append(Story(nil), s[:s.word(headerLength)*lengthUnit]...)
}

// IFID returns the name that the Treaty of Babel gives to a story which holds no IFID of its own.
func (s Story) IFID() string {
	serial := string(s[headerSerial:][:serialSize])
	return fmt.Sprintf("ZCODE-%d-%s-%04X", s.word(headerRelease), serial, s.word(headerChecksum))
}

func (s *Story) word(address int) int { return int(binary.BigEndian.Uint16((*s)[address:])) }

func (s *Story) setWord(address, value int) {
	binary.BigEndian.PutUint16((*s)[address:], uint16(value))
}

// add appends some bytes, and returns their address.
func (s *Story) add(data []byte) int {
	address := len(*s)
	*s = append(*s, data...)
	return address
}

// workKey is equal for the stories that can restore each other's saved games. Those hold addresses in the interpreter,
// and none in the tables, so they suit every build and every part of the work that an IFID names.
func workKey(ifid string, database []byte) [sha256.Size]byte {
	if ifid != "" {
		return sha256.Sum256(append([]byte(ifid), interpreter...))
	}
	return sha256.Sum256(append(database, interpreter...))
}

// seal completes the header. Interpreters know a saved game by its story's serial number and checksum, so both come
// from the key, and filler bytes make the checksum true.
func (s *Story) seal(key [sha256.Size]byte) {
	// Catalogues take a serial number that starts with 0, 8 or 9 for one of Infocom's dates.
	const firstSerial, serials = 100_000, 700_000
	serial := firstSerial + binary.BigEndian.Uint32(key[:])%serials
	copy((*s)[headerSerial:], fmt.Sprint(serial))

	checksum := binary.BigEndian.Uint16(key[4:])
	missing := checksum
	for _, b := range (*s)[headerSize:] {
		missing -= uint16(b)
	}
	for missing > 0 || len(*s)%lengthUnit != 0 {
		filler := min(missing, 0xFF)
		*s = append(*s, byte(filler))
		missing -= filler
	}
	s.setWord(headerChecksum, int(checksum))
	s.setWord(headerLength, len(*s)/lengthUnit)
}
