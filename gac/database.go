package gac

import "slices"

// Locations of objects that are not rooms.
const (
	Nowhere = 0
	Carried = 0x7FFF
)

// Database is a whole adventure. Records are in stored order, and where a number repeats the first one counts.
// No record may have the number 0, which ends a table.
//
// The fields named Stored and Slack, and those from Dictionary on, only serve to give the same bytes back.
// They may be left empty, and need no attention when something else is changed.
type Database struct {
	Start                 uint16 // the first room
	Verbs, Nouns, Adverbs []Word // in the order in which the parser tries them
	Objects               []Object
	Rooms                 []Room
	High, Low             Code
	Local                 []Local
	Messages              []Message
	Pictures              []Picture

	Dictionary Dictionary
	Scratch    [ScratchSize]byte // the engine's variables inside the header
	// Tails holds what follows the last record of a table, where that is not the usual two zeros
	// (or, after the dictionary, nothing).
	Tails [TableCount][]byte
}

// Word is a vocabulary entry. Synonyms share a number.
type Word struct {
	Number uint8
	Text   string
	Stored []byte // the coded text as it was found; ignored unless it still spells Text
}

// Object is a thing that can lie in a room or be carried.
type Object struct {
	Number uint8
	Weight uint8
	Room   uint16 // where it starts: a room, Nowhere or Carried
	Text   string
	Stored []byte // as in Word, followed by any slack in the record
}

// Room is a location. Its conditions are in Database.Local.
type Room struct {
	Number  uint16
	Picture uint16 // 0 for none
	Exits   []Exit
	Text    string
	Stored  []byte // as in Object
}

// Exit leads to a room when its verb is typed.
type Exit struct {
	Verb uint8
	Room uint16
}

// Local holds the conditions of one room, which need not be defined.
type Local struct {
	Room uint16
	Code Code
}

// Message is a numbered text. The engine itself prints 240 to 255.
type Message struct {
	Number uint8
	Text   string
	Stored []byte // as in Object
}

func first[T any](records []T, match func(*T) bool) *T {
	for i := range records {
		if match(&records[i]) {
			return &records[i]
		}
	}
	return nil
}

// Object returns the object that the engine would find, or nil.
func (db *Database) Object(n int) *Object {
	return first(db.Objects, func(o *Object) bool { return int(o.Number) == n })
}

// Room returns the room that the engine would find, or nil.
func (db *Database) Room(n int) *Room {
	return first(db.Rooms, func(r *Room) bool { return int(r.Number) == n })
}

// Message returns the message that the engine would find, or nil.
func (db *Database) Message(n int) *Message {
	return first(db.Messages, func(m *Message) bool { return int(m.Number) == n })
}

// Picture returns the picture that the engine would find, or nil.
func (db *Database) Picture(n int) *Picture {
	return first(db.Pictures, func(p *Picture) bool { return int(p.Number) == n })
}

// Vocabulary returns the words of TableVerbs, TableNouns or TableAdverbs.
func (db *Database) Vocabulary(t Table) []Word {
	switch t {
	case TableVerbs:
		return db.Verbs
	case TableNouns:
		return db.Nouns
	case TableAdverbs:
		return db.Adverbs
	}
	return nil
}

// Synonyms returns the spellings of one verb, noun or adverb, in table order.
func (db *Database) Synonyms(t Table, n int) []string {
	var spellings []string
	for _, w := range db.Vocabulary(t) {
		if int(w.Number) == n {
			spellings = append(spellings, w.Text)
		}
	}
	return spellings
}

// Code returns the bytecode of TableHigh, of TableLow, or of one room in TableLocal.
func (db *Database) Code(t Table, room uint16) Code {
	switch t {
	case TableHigh:
		return db.High
	case TableLow:
		return db.Low
	case TableLocal:
		if local := first(db.Local, func(l *Local) bool { return l.Room == room }); local != nil {
			return local.Code
		}
	}
	return nil
}

// Clone returns a copy that shares nothing with db.
func (db *Database) Clone() *Database {
	c := *db
	cloneWord := func(w *Word) { w.Stored = slices.Clone(w.Stored) }
	c.Verbs, c.Nouns, c.Adverbs = cloneEach(db.Verbs, cloneWord), cloneEach(db.Nouns, cloneWord), cloneEach(db.Adverbs, cloneWord)
	c.Objects = cloneEach(db.Objects, func(o *Object) { o.Stored = slices.Clone(o.Stored) })
	c.Rooms = cloneEach(db.Rooms, func(r *Room) { r.Exits, r.Stored = slices.Clone(r.Exits), slices.Clone(r.Stored) })
	c.High, c.Low = slices.Clone(db.High), slices.Clone(db.Low)
	c.Local = cloneEach(db.Local, func(l *Local) { l.Code = slices.Clone(l.Code) })
	c.Messages = cloneEach(db.Messages, func(m *Message) { m.Stored = slices.Clone(m.Stored) })
	c.Pictures = cloneEach(db.Pictures, func(p *Picture) { p.Commands, p.Slack = slices.Clone(p.Commands), slices.Clone(p.Slack) })
	c.Dictionary = slices.Clone(db.Dictionary)
	for t, tail := range db.Tails {
		c.Tails[t] = slices.Clone(tail)
	}
	return &c
}

func cloneEach[T any](records []T, deepen func(*T)) []T {
	records = slices.Clone(records)
	for i := range records {
		deepen(&records[i])
	}
	return records
}

// Repack forgets how the database was stored: slack, tails and the dictionary with its unused words.
// The game is the same, and Encode then gives it in the fewest bytes.
func (db *Database) Repack() {
	for _, words := range [][]Word{db.Verbs, db.Nouns, db.Adverbs} {
		for i := range words {
			words[i].Stored = nil
		}
	}
	for i := range db.Objects {
		db.Objects[i].Stored = nil
	}
	for i := range db.Rooms {
		db.Rooms[i].Stored = nil
	}
	for i := range db.Messages {
		db.Messages[i].Stored = nil
	}
	for i := range db.Pictures {
		db.Pictures[i].Slack = nil
	}
	db.Dictionary, db.Tails = nil, [TableCount][]byte{}
}

// Empty reports whether the database has no records, as in an editor that has just been loaded.
func (db *Database) Empty() bool {
	return len(db.Verbs)+len(db.Nouns)+len(db.Adverbs)+len(db.Objects)+len(db.Rooms)+
		len(db.High)+len(db.Local)+len(db.Low)+len(db.Messages)+len(db.Pictures) == 0
}
