package source

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// attributes are the words that may follow the number of a room or an object.
var attributes = []string{"text", "picture", "room", "weight", "nouns"}

func objectNumber(o gac.Object) int   { return int(o.Number) }
func roomNumber(r gac.Room) int       { return int(r.Number) }
func localNumber(l gac.Local) int     { return int(l.Room) }
func messageNumber(m gac.Message) int { return int(m.Number) }
func pictureNumber(p gac.Picture) int { return int(p.Number) }

func numbersOf[T any](records []T, number func(T) int) []int {
	numbers := make([]int, len(records))
	for i, r := range records {
		numbers[i] = number(r)
	}
	return numbers
}

func recordNumbers(db *gac.Database, ref gac.Ref) []int {
	switch ref {
	case gac.RefObject:
		return numbersOf(db.Objects, objectNumber)
	case gac.RefRoom:
		return numbersOf(db.Rooms, roomNumber)
	case gac.RefMessage:
		return numbersOf(db.Messages, messageNumber)
	case gac.RefPicture:
		return numbersOf(db.Pictures, pictureNumber)
	case gac.RefVerb, gac.RefNoun, gac.RefAdverb:
		return numbersOf(*vocabulary(db, ref), func(w gac.Word) int { return int(w.Number) })
	}
	return nil
}

// subjectOf names a statement's record as the statement does. To a bare number it adds the name that it has elsewhere.
func (c *compiler) subjectOf(s *statement) string {
	if s.name.Kind == syntax.Word && !s.Head[1].IsNumber() {
		return fmt.Sprint(s.Keyword, " ", s.name)
	}
	return c.game.Numbered(s.ref, s.number)
}

// put stores a record in place of all that have its number, or at the end.
func put[T any](c *compiler, s *statement, records *[]T, record T, number func(T) int) {
	at := game.RecordPlace(s.ref, s.number)
	if earlier, defined := c.places.Records[at]; defined && !s.Replaces && !s.Duplicate {
		c.errorAt(s.Pos(), "%s is already defined at %v: to override it, start this line with replace", c.subjectOf(s), earlier)
		return
	}
	same := func(r T) bool { return number(r) == s.number }
	if i := slices.IndexFunc(*records, same); i >= 0 && !s.Duplicate {
		*records = slices.Insert(slices.DeleteFunc(*records, same), i, record)
	} else {
		*records = append(*records, record)
	}
	if !s.Duplicate {
		c.places.Records[at] = s.Pos()
	}
}

func drop[T any](records *[]T, n int, number func(T) int) bool {
	before := len(*records)
	*records = slices.DeleteFunc(*records, func(r T) bool { return number(r) == n })
	return len(*records) < before
}

// stored returns the bytes of a statement's stored line, if it has one.
func (c *compiler) stored(s *statement) []byte {
	var data []byte
	for _, l := range s.Body {
		if l[0].Is("stored") {
			args := c.after(l)
			data = append(data, args.hexBytes()...)
			args.finish()
		}
	}
	return data
}

// gameText reads a text that goes into the database.
func (c *cursor) gameText() string {
	at := c.peek()
	text := c.text()
	if strings.Contains(text, "\x00") {
		c.fail(at, `a text cannot hold \x00`)
		return ""
	}
	// The editor cannot take a word such as ¿Qué in any case.
	if word := mixedCase(text); word != "" && c.game.Charmap.Portable(word) == word {
		c.mixedCase = append(c.mixedCase, game.Diagnostic{Pos: at.Pos(), Message: word})
	}
	return text
}

func (c *compiler) start(s *statement) {
	args := c.after(s.Head)
	c.game.DB.Start = uint16(args.reference(gac.RefRoom, 0))
	c.places.Records[game.Place{}] = s.Pos()
	args.finish()
}

func (c *compiler) message(s *statement) {
	text := s.rest.gameText()
	if s.rest.finish() {
		put(c, s, &c.game.DB.Messages, gac.Message{Number: uint8(s.number), Text: text, Stored: c.stored(s)}, messageNumber)
	}
}

// undefined complains of a statement that adds to a record which is not there.
func (s *statement) undefined() {
	if t := s.rest.peek(); t.Kind == syntax.Word && !slices.ContainsFunc(attributes, t.Is) {
		s.rest.expected("a text in quotes", t)
	}
	s.rest.failUnlessInGame(s.Head[0], "%s is not defined yet, so it needs its text in quotes", s.rest.subjectOf(s))
}

func (c *compiler) object(s *statement) {
	args := s.rest
	object := gac.Object{Number: uint8(s.number)}
	old := c.game.DB.Object(s.number)
	switch {
	case s.defines:
		object.Text = args.gameText()
		object.Stored = c.stored(s)
	case old == nil:
		s.undefined()
	default:
		object = *old
	}
	for args.more() {
		switch t := args.next(); {
		case t.Is("room"):
			object.Room = uint16(args.reference(gac.RefRoom, 0))
		case t.Is("carried"):
			object.Room = gac.Carried
		case t.Is("weight"):
			object.Weight = uint8(args.number("a weight", 0, 255))
		case t.Is("text") && !s.defines:
			object.Text = args.gameText()
		default:
			args.expected("room, weight or nouns", t, attributes...)
		}
	}
	s.Replaces = s.Replaces || !s.defines
	if !args.failed {
		put(c, s, &c.game.DB.Objects, object, objectNumber)
	}
}

func (c *compiler) room(s *statement) {
	args := s.rest
	room := &gac.Room{Number: uint16(s.number)}
	old := c.game.DB.Room(s.number)
	switch {
	case s.defines:
		room.Text = args.gameText()
		room.Stored = c.stored(s)
	case old != nil:
		room = old
	case args.more() || s.Body != nil || s.Code == nil:
		s.undefined()
	}
	for args.more() {
		switch t := args.next(); {
		case t.Is("picture"):
			room.Picture = uint16(args.reference(gac.RefPicture, 0))
		case t.Is("text") && !s.defines:
			room.Text = args.gameText()
		default:
			args.expected("picture or the end of the line", t, attributes...)
		}
	}
	c.exits(s, room)
	c.addScenery(s)
	if s.defines && s.number != 0 {
		if c.patching && old != nil && len(old.Exits) > 0 && room.Exits == nil && !s.Replaces {
			c.warnAt(s.Pos(), "%s loses its exits: to change only its text, write room %d text \"...\"", c.subjectOf(s), s.number)
		}
		put(c, s, &c.game.DB.Rooms, *room, roomNumber)
		if s.Region != "" {
			c.addToRegion(s.Region, room.Number)
		}
	}
	if s.Code != nil {
		table := c.table(tableID{gac.TableLocal, room.Number}, s.Duplicate)
		if s.defines && (s.Replaces || old != nil && c.patching) {
			table.clear()
		}
		table.add(c.conditions(s))
	}
}

// exits adds a room's exits. In a room that is only being added to, each replaces any with the same verb.
func (c *compiler) exits(s *statement, room *gac.Room) {
	for _, l := range s.Body {
		if !l[0].Is("exit") {
			continue
		}
		for args := c.after(l); ; args.accept(",") {
			verb := args.peek()
			exit := gac.Exit{Verb: uint8(args.exitVerb()), Room: uint16(args.reference(gac.RefRoom, 0))}
			if args.failed {
				break
			}
			i := len(room.Exits)
			if !s.defines {
				if same := slices.IndexFunc(room.Exits, func(e gac.Exit) bool { return e.Verb == exit.Verb }); same >= 0 {
					i = same
				}
			}
			room.Exits = slices.Replace(room.Exits, i, min(i+1, len(room.Exits)), exit)
			c.places.Records[game.ExitPlace(s.number, i)] = verb.Pos()
			if !args.more() {
				break
			}
		}
	}
}
