package session

import (
	"fmt"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/original"
)

// followEditor starts the story afresh, and with it the map and undo, when the editor takes up another adventure.
func (l *Live) followEditor() {
	l.machine.Hook(original.LoadData, l.mayReplaceAdventure)
	l.machine.Hook(original.DeleteData, l.mayReplaceAdventure)
	l.machine.Hook(original.Menu, l.backAtMenu)
}

func (l *Live) mayReplaceAdventure() {
	if l.Editor() {
		l.ReadTables()
		l.outgoing = l.Game()
	}
}

// backAtMenu looks at the tables, since the author may have thought better of a load or a deletion.
func (l *Live) backAtMenu() {
	if l.outgoing == nil {
		return
	}
	l.ReadTables()
	if l.Game() != l.outgoing {
		l.story = nil
		l.changed()
	}
	l.outgoing = nil
}

// Loses reports whether going from one version of an adventure to another deletes or changes anything.
// An edit that only adds records, or draws more of a picture, does not.
func Loses(before, after *gac.Database) bool {
	counts := recordCounts(after)
	for record, count := range recordCounts(before) {
		if counts[record] < count {
			return true
		}
	}
	return false
}

// recordCounts counts the records by a text that holds all that the author gave them.
func recordCounts(db *gac.Database) map[string]int {
	counts := map[string]int{}
	add := func(parts ...any) { counts[fmt.Sprintln(parts...)]++ }
	for table, words := range [][]gac.Word{db.Verbs, db.Nouns, db.Adverbs} {
		for _, word := range words {
			add("word", table, word.Number, word.Text)
		}
	}
	for _, object := range db.Objects {
		add("object", object.Number, object.Weight, object.Room, object.Text)
	}
	for _, room := range db.Rooms {
		add("room", room.Number, room.Picture, room.Exits, room.Text)
	}
	for _, message := range db.Messages {
		add("message", message.Number, message.Text)
	}
	for _, picture := range db.Pictures {
		for i, command := range picture.Commands {
			add("picture", picture.Number, i, command)
		}
	}
	for _, condition := range db.AllConditions() {
		add("condition", condition.ID.Table, condition.ID.Room, []byte(condition.Code))
	}
	return counts
}
