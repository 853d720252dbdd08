// Package randomgame makes small nonsense adventures for testing engines. Each uses every opcode, and holds
// commands that cause each run-time error.
package randomgame

import (
	"math/rand/v2"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
)

// How much a game holds. Numbers run from 1.
const (
	rooms      = 6
	objects    = 8
	messages   = 10
	directions = 4 // the first verbs
	verbs      = 16
	nouns      = 10
	adverbs    = 3
	farRoom    = 0x0102 // its bytes are those of two other rooms
	lastObject = 255
	pronoun    = 255
)

// Verbs with a fixed use, which follow the others.
const (
	VerbSave = verbs + 1 + iota
	VerbLoad
	verbQuit
	verbLight
	verbHazard
)

// badPicture draws above the frame, and only badRoom shows it.
const badPicture, badRoom = 9, 9

type maker struct {
	*rand.Rand
	db gac.Database
}

// New returns the game that belongs to a seed.
func New(seed uint64) *gac.Database {
	m := &maker{Rand: rand.New(rand.NewPCG(seed, 0))}
	m.db.Start = m.room()
	m.addVocabulary()
	m.addRooms()
	m.addObjects()
	m.addMessages()
	m.addPictures()
	m.addConditions()
	return &m.db
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (m *maker) oneIn(n int) bool  { return m.IntN(n) == 0 }
func (m *maker) upTo(n int) uint16 { return uint16(1 + m.IntN(n)) }

func (m *maker) room() uint16 {
	if m.oneIn(8) {
		return farRoom
	}
	return m.upTo(rooms)
}

func (m *maker) place() uint16 {
	if m.oneIn(4) {
		return pick[uint16](m.Rand, gac.Nowhere, gac.Carried, gac.Carried, 0x7F01)
	}
	return m.room()
}

func (m *maker) letters(alphabet string, n int) string {
	word := make([]byte, n)
	for i := range word {
		word[i] = alphabet[m.IntN(len(alphabet))]
	}
	return string(word)
}

func (m *maker) addVocabulary() {
	m.db.Verbs = m.words(verbHazard)
	m.db.Nouns = append(m.words(nouns), gac.Word{Number: pronoun, Text: "IT"})
	m.db.Adverbs = m.words(adverbs)
}

// words gives each number a spelling of its own, and adds synonyms that resemble each other, AND and THEN.
func (m *maker) words(count int) []gac.Word {
	var words []gac.Word
	for n := range count {
		words = append(words, gac.Word{Number: uint8(n + 1), Text: m.letters("BCFGKLMOPRSUW", 4+m.IntN(4))})
		if m.oneIn(2) {
			text := pick(m.Rand, "", "", "", "AND", "THE", "THEN") + m.letters("ADEHNT[2", 1+m.IntN(3))
			words = append(words, gac.Word{Number: uint8(n + 1), Text: text})
		}
	}
	if !m.oneIn(4) {
		slices.SortStableFunc(words, func(a, b gac.Word) int { return strings.Compare(a.Text, b.Text) })
	}
	return words
}

// text has words of awkward lengths, runs of separators, and often a separator at the end.
func (m *maker) text(maxWords int) string {
	var text strings.Builder
	for n := 1 + m.IntN(maxWords); n > 0; n-- {
		size := 1 + m.IntN(9)
		if m.oneIn(10) {
			size = 14 + m.IntN(22)
		}
		text.WriteString(m.letters(pick(m.Rand, "aeinorst", "aeinorst", "AEINOT", "0123;'("), size))
		if m.oneIn(30) { // a new line, a colour, or a code that means nothing
			text.WriteString(pick(m.Rand, "\r\n", "\r\n", "\r", "\x0F2", "\x0E7", "\x02"))
		}
		if n > 1 || m.oneIn(2) {
			text.WriteString(pick(m.Rand, " ", " ", " ", " ", ". ", ", ", ".", "-", "!", "?", ":", "...", "   "))
		}
	}
	return text.String()
}

func (m *maker) addRooms() {
	// The last record repeats a number, and so is never found.
	for _, number := range []uint16{farRoom, 1, 2, 3, 4, 5, rooms, m.room()} {
		r := gac.Room{Number: number, Picture: pick[uint16](m.Rand, 0, 0, 0, 1, 2, 3), Text: m.text(10)}
		for range 2 + m.IntN(3) {
			r.Exits = append(r.Exits, gac.Exit{Verb: uint8(m.upTo(directions)), Room: m.room()})
		}
		m.db.Rooms = append(m.db.Rooms, r)
	}
	m.db.Rooms = append(m.db.Rooms, gac.Room{Number: badRoom, Picture: badPicture, Text: m.text(3)})
}

func (m *maker) addObjects() {
	for _, number := range []uint8{lastObject, 1, 2, 3, 4, 5, 6, 7, objects, uint8(m.upTo(objects))} {
		weight := pick[uint8](m.Rand, 0, 1, 10, 50, 125, 200, 249, 250)
		m.db.Objects = append(m.db.Objects, gac.Object{Number: number, Weight: weight, Room: m.place(), Text: m.text(3)})
	}
}

func (m *maker) addMessages() {
	missing := 0
	if m.oneIn(6) {
		missing = 241 + m.IntN(15)
	}
	for n := 1; n <= 255; n++ {
		if n <= messages {
			m.db.Messages = append(m.db.Messages, gac.Message{Number: uint8(n), Text: m.text(12)})
		} else if n >= gac.MessagePrompt && n != missing {
			m.db.Messages = append(m.db.Messages, gac.Message{Number: uint8(n), Text: m.text(4)})
		}
	}
	if m.oneIn(3) {
		m.db.Messages[m.IntN(messages)].Text = ""
	}
}

// addPictures leaves picture 3 undefined.
func (m *maker) addPictures() {
	x, y := uint8(m.IntN(200)), uint8(48+m.IntN(100))
	m.db.Pictures = []gac.Picture{
		{Number: 1, Commands: []gac.Command{{Op: gac.DrawLine, Args: [4]uint8{x, y, x + 9, y + 5}}}},
		{Number: 2, Commands: []gac.Command{{Op: gac.DrawInk, Args: [4]uint8{2}}, {Op: gac.DrawCall, Args: [4]uint8{1}}}},
		{Number: badPicture, Commands: []gac.Command{{Op: gac.DrawPlot, Args: [4]uint8{x, 200}}}},
	}
}
