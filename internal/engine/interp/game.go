// Package interp plays a GAC database in Go, exactly as the original engine does, quirks and line breaks included.
//
// Compile makes a Game, which never changes and which any number of goroutines may share. An Engine plays it with
// text and meets trace.Engine. A Runner plays it without text or allocation, for search.
//
// There is one implementation of each opcode. Speed comes from two short cuts: conditions that provably do nothing
// are skipped (see guard.go), and texts are wrapped a word at a time. An Engine with an observer takes neither.
package interp

import (
	"cmp"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
)

// Strings are what the engine prints or reads from its own memory, which translators change. An empty one is the original's.
type Strings struct {
	Nothing   string // an empty list
	AskName   string // the question of SAVE and LOAD
	TapeError string
	And, Then string // the words between two commands, in capitals
	No        string // the capital that refuses QUIT
}

// Game is a compiled database.
type Game struct {
	db      *gac.Database
	strings Strings

	verbs, nouns, adverbs Vocabulary
	objects               [gac.ObjectCount]object
	messages              [256]*text
	rooms                 []*room // by number, up to the highest that has a record or conditions
	high, low             *table
	conditions            []gac.Condition
	pictures              *picture.Set
	newGame               gac.State
}

type object struct {
	name   *text // nil if the object is not defined
	weight uint8
}

type room struct {
	text    *text // nil if the room has conditions and nothing else
	picture uint16
	exits   []gac.Exit
	local   *table
}

// startStrength is the strength in a new game.
const startStrength = 250

// Compile prepares a database for play. The caller must not change it afterwards.
func Compile(db *gac.Database, strings Strings) *Game {
	g := &Game{
		db: db,
		strings: Strings{
			Nothing:   cmp.Or(strings.Nothing, "nothing"),
			AskName:   cmp.Or(strings.AskName, "\r\nEnter name\r\nof game position..."),
			TapeError: cmp.Or(strings.TapeError, "\r\nTAPE ERROR... Press a key.\r\n"),
			And:       cmp.Or(strings.And, "AND"),
			Then:      cmp.Or(strings.Then, "THEN"),
			No:        cmp.Or(strings.No, "N"),
		},
		verbs:      NewVocabulary(db.Verbs, db.Dictionary),
		nouns:      NewVocabulary(db.Nouns, db.Dictionary),
		adverbs:    NewVocabulary(db.Adverbs, db.Dictionary),
		conditions: db.AllConditions(),
		pictures:   picture.NewSet(db.Pictures),
	}
	g.compileRecords()
	g.compileTables()
	g.newGame.SetMarker(gac.MarkerLitPlace, true)
	g.newGame.SetStrength(startStrength)
	g.newGame.SetRoom(db.Start)
	g.newGame.SetFlags(gac.FlagNewLine)
	return g
}

// Database returns what the game was compiled from, which must not be changed.
func (g *Game) Database() *gac.Database { return g.db }

// Strings returns what the engine prints from its own memory, with the original's for those that were not given.
func (g *Game) Strings() Strings { return g.strings }

// Conditions returns the list that Runner.Fired indexes, which is that of Database.AllConditions.
func (g *Game) Conditions() []gac.Condition { return g.conditions }

// compileRecords keeps the first record of each number, except that an object's last record places it.
func (g *Game) compileRecords() {
	for _, o := range g.db.Objects {
		if g.objects[o.Number].name == nil {
			g.objects[o.Number] = object{newText(o.Text), o.Weight}
		}
		g.newGame.SetLocation(o.Number, o.Room)
	}
	for _, m := range g.db.Messages {
		if g.messages[m.Number] == nil {
			g.messages[m.Number] = newText(m.Text)
		}
	}
	for _, record := range g.db.Rooms {
		if r := g.addRoom(record.Number); r.text == nil {
			r.text = newText(record.Text)
			r.picture = record.Picture
			r.exits = record.Exits
		}
	}
}

func (g *Game) compileTables() {
	g.high = &table{}
	g.low = &table{}
	tables := []*table{g.high, g.low}
	for serial, c := range g.conditions {
		t := g.high
		switch c.ID.Table {
		case gac.TableLow:
			t = g.low
		case gac.TableLocal:
			r := g.addRoom(c.ID.Room)
			if r.local == nil {
				r.local = &table{}
				tables = append(tables, r.local)
			}
			t = r.local
		}
		t.conditions = append(t.conditions, newCondition(c, serial))
	}
	for _, t := range tables {
		t.index()
	}
}

func (g *Game) addRoom(number uint16) *room {
	if missing := int(number) + 1 - len(g.rooms); missing > 0 {
		g.rooms = append(g.rooms, make([]*room, missing)...)
	}
	if g.rooms[number] == nil {
		g.rooms[number] = &room{}
	}
	return g.rooms[number]
}

// room returns a room that has a record, or nil.
func (g *Game) room(number uint16) *room {
	if int(number) < len(g.rooms) {
		if r := g.rooms[number]; r != nil && r.text != nil {
			return r
		}
	}
	return nil
}

// PictureOfMissingRoom is what the engine draws before it finds that a room is missing. It reads the number from
// just past the room table, where the high-priority conditions begin.
func (g *Game) PictureOfMissingRoom() uint16 {
	var word [2]byte
	copy(word[:], g.db.High)
	return uint16(word[0]) | uint16(word[1])<<8
}

// exit returns where a verb leads.
func (r *room) exit(verb uint8) (to uint16, ok bool) {
	for _, e := range r.exits {
		if e.Verb == verb {
			return e.Room, true
		}
	}
	return 0, false
}

// CompileGame is Compile for a game with its own engine strings.
func CompileGame(g *game.Game) *Game {
	return Compile(g.DB, Strings{
		Nothing:   g.Strings[game.StringNothing],
		AskName:   g.Strings[game.StringFileName],
		TapeError: g.Strings[game.StringTapeError],
		And:       g.Strings[game.StringAnd],
		Then:      g.Strings[game.StringThen],
		No:        g.Strings[game.StringNo],
	})
}
