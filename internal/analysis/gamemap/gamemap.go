// Package gamemap makes a game's map: its rooms and exits as data, a layout on the compass, and drawings of that.
package gamemap

import (
	"cmp"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
)

// Map is a game's world. Its texts are UTF-8, with no control characters.
type Map struct {
	Title   string
	Rooms   []Room // by number
	Exits   []Exit
	Regions []Region
}

// Room is a place on the map.
type Room struct {
	Number  uint16
	Name    string // a few words from Text
	Text    string
	Objects []string // those that start here
	// Arrivals holds the commands that lead here from too many rooms to draw. "" stands for an event.
	Arrivals []string
	Region   int // counted from 1 in Map.Regions, or 0 for none
	Start    bool
	Maze     bool
}

// Exit is a way from one room to another, which need not be defined.
type Exit struct {
	From, To  uint16 // To is Unexplored for an exit not yet taken
	Direction Direction
	Command   string // what the player types, or "" if it happens by itself
	// Condition names the condition that makes the exit. Its Index is 0 for one of the room's own exits.
	Condition gac.ConditionID
}

// Unexplored is where an exit leads before the player has tried it.
const Unexplored = 0

// Conditional reports whether a condition makes the exit.
func (e Exit) Conditional() bool { return e.Condition.Index > 0 }

// Region is a group of rooms, declared in the source or else found from the exits.
type Region struct {
	Name string
}

// New maps a game.
func New(g *game.Game) *Map {
	m := &Map{Title: g.Title}
	words := newVocabulary(g)
	seen := map[uint16]bool{}
	for _, room := range g.DB.Rooms {
		if seen[room.Number] {
			continue
		}
		seen[room.Number] = true
		text := g.Charmap.Decode(room.Text)
		m.Rooms = append(m.Rooms, Room{
			Number: room.Number, Text: text, Start: room.Number == g.DB.Start,
			Name: cmp.Or(shortName(text), g.Names.Name(gac.RefRoom, int(room.Number))),
		})
		var taken [256]bool
		for _, exit := range room.Exits {
			if !taken[exit.Verb] && exit.Room != Unexplored {
				m.Exits = append(m.Exits, Exit{
					From: room.Number, To: exit.Room,
					Direction: words.directions[exit.Verb], Command: words.spell(gac.RefVerb, exit.Verb),
				})
			}
			taken[exit.Verb] = true
		}
	}
	slices.SortFunc(m.Rooms, func(a, b Room) int { return cmp.Compare(a.Number, b.Number) })
	m.placeObjects(g)
	m.addConditionExits(g.DB, words)
	m.findMazes()
	if len(g.Regions) > 0 {
		m.declareRegions(g.Regions)
	} else if named := m.headings(); named != nil {
		m.declareRegions(named)
	} else {
		m.findRegions()
	}
	return m
}

// placeObjects follows the engine where a number repeats: the last record places the object, and the first names it.
func (m *Map) placeObjects(g *game.Game) {
	var starts [256]uint16
	for _, object := range g.DB.Objects {
		starts[object.Number] = object.Room
	}
	for number, start := range starts {
		if room := m.Room(start); room != nil {
			name := withoutArticle(plaintext.OneLine(g.Charmap.Decode(g.DB.Object(number).Text)))
			room.Objects = append(room.Objects, cmp.Or(name, fmt.Sprint("object ", number)))
		}
	}
}

// index returns a room's place in Rooms, or -1.
func (m *Map) index(number uint16) int {
	i, found := slices.BinarySearchFunc(m.Rooms, number, func(r Room, n uint16) int { return cmp.Compare(r.Number, n) })
	if !found {
		return -1
	}
	return i
}

// Room returns a room by its number, or nil.
func (m *Map) Room(number uint16) *Room {
	if i := m.index(number); i >= 0 {
		return &m.Rooms[i]
	}
	return nil
}
