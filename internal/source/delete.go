package source

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// remove handles delete, except of words, which are deleted when the vocabularies are built.
func (c *compiler) remove(s *statement) {
	args, db := c.after(s.Head), c.game.DB
	ref := game.KindCalled(args.peek().Text)
	switch {
	case game.IsVocabulary(ref):
		return
	case args.peek().Is("high") || args.peek().Is("low") || args.ahead(2).Is("condition") || args.ahead(2).Is("conditions"):
		c.removeConditions(args)
		return
	case args.accept("font"):
		c.game.Font = nil
	case args.accept("string"):
		delete(c.game.Strings, args.stringKey())
	case game.Kinds[ref].Lowest == 0:
		args.expected("a kind of record, such as message, or high or low", args.peek(), syntax.Keywords()...)
	default:
		args.next()
		n := args.reference(ref, 1)
		if ref == gac.RefRoom && args.accept("exit") {
			c.removeExit(args, db.Room(n))
		} else if args.finish() && !c.removeRecord(ref, n) {
			args.failUnlessInGame(args.last, "there is no %s %v to delete", game.Kinds[ref].Noun, args.last)
		}
	}
	args.finish()
}

func (c *compiler) removeExit(args *cursor, room *gac.Room) {
	verb := args.exitVerb()
	if room == nil || !drop(&room.Exits, verb, func(e gac.Exit) int { return int(e.Verb) }) {
		args.failUnlessInGame(args.last, "there is no such exit to delete")
	}
}

func (c *compiler) removeRecord(ref gac.Ref, n int) bool {
	db := c.game.DB
	delete(c.places.Records, game.RecordPlace(ref, n))
	switch ref {
	case gac.RefObject:
		return drop(&db.Objects, n, objectNumber)
	case gac.RefMessage:
		return drop(&db.Messages, n, messageNumber)
	case gac.RefPicture:
		return drop(&db.Pictures, n, pictureNumber)
	}
	c.table(tableID{gac.TableLocal, uint16(n)}, false).clear()
	return drop(&db.Rooms, n, roomNumber)
}
