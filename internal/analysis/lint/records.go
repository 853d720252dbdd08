package lint

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
)

func (c *checker) checkDuplicates() {
	seen := map[thing]bool{}
	for _, record := range c.records() {
		if seen[record] {
			c.report(c.record(record.ref, record.number), Warning, Duplicate, "is defined more than once; the engine uses the first")
		}
		seen[record] = true
	}
	local := map[uint16]bool{}
	for _, l := range c.db.Local {
		if local[l.Room] {
			c.report(c.record(gac.RefRoom, l.Room), Warning, Duplicate, "has more than one table of conditions; the engine runs the first")
		}
		local[l.Room] = true
	}
}

func (c *checker) checkRooms() {
	if !c.has(gac.RefRoom, c.db.Start) {
		c.report(place{pos: c.whereStart(), name: "start"}, Error, UndefinedRoom, "the game starts in room %d, which is not defined", c.db.Start)
	}
	checked := map[uint16]bool{}
	for _, room := range c.db.Rooms {
		if checked[room.Number] {
			continue
		}
		checked[room.Number] = true
		c.checkExits(room)
		at := c.record(gac.RefRoom, room.Number)
		if room.Picture != 0 && !c.has(gac.RefPicture, room.Picture) {
			c.report(at, Warning, UndefinedPicture, "picture %d is not defined, so the top of the screen stays blank", room.Picture)
		}
		// Authors also use rooms as title pages and as containers.
		otherUse := c.given(gac.OpDesc, gac.RefRoom, room.Number) || c.given(gac.OpList, gac.RefRoom, room.Number)
		if !c.flow.Rooms().Has(room.Number) && !otherUse && c.has(gac.RefRoom, c.db.Start) {
			c.report(at, Warning, UnreachableRoom, "no exit or GOTO that the player can reach leads here")
		}
	}
	for _, local := range c.db.Local {
		if len(local.Code) > 0 && !c.has(gac.RefRoom, local.Room) {
			first := gac.ConditionID{Table: gac.TableLocal, Room: local.Room, Index: 1}
			c.report(c.condition(first), Warning, UndefinedRoom, "room %d has conditions, but is not defined", local.Room)
		}
	}
}

// whereStart allows for a source that starts in its first room without saying so.
func (c *checker) whereStart() game.Pos {
	if pos := c.places.WhereStart(); pos.Line > 0 {
		return pos
	}
	return c.places.Where(gac.RefRoom, int(c.db.Start))
}

func (c *checker) checkExits(room gac.Room) {
	var taken [256]bool
	for i, exit := range room.Exits {
		at := c.record(gac.RefRoom, room.Number)
		at.pos = c.places.WhereExit(int(room.Number), i)
		switch verb := uint16(exit.Verb); {
		case !c.has(gac.RefVerb, verb):
			if !c.given(gac.OpConn, gac.RefVerb, verb) {
				c.report(at, Warning, UndefinedWord, "the exit to %s needs verb %d, which has no word", c.name(gac.RefRoom, exit.Room), verb)
			}
		case taken[verb]:
			c.report(at, Warning, Duplicate, "has more than one exit %s; the engine takes the first", c.verb(verb))
		case !c.has(gac.RefRoom, exit.Room):
			c.report(at, errorIf(c.flow.Rooms().Has(room.Number)), UndefinedRoom, "exit %s leads to %s, which is not defined", c.verb(verb), c.name(gac.RefRoom, exit.Room))
		}
		taken[exit.Verb] = true
	}
}

// verb returns the longest spelling of a verb that has one.
func (c *checker) verb(number uint16) string {
	spellings := c.db.Synonyms(gac.TableVerbs, int(number))
	return c.game.Charmap.Decode(slices.MaxFunc(spellings, func(a, b string) int { return len(a) - len(b) }))
}

func (c *checker) checkObjects() {
	for _, object := range c.db.Objects {
		number := uint16(object.Number)
		places := c.flow.Possible(gac.RefObject, number)
		seen := places.Unknown() || slices.ContainsFunc(places.List(), func(room uint16) bool {
			return room == gac.Carried || c.flow.Rooms().Has(room) ||
				room != gac.Nowhere && (c.given(gac.OpList, gac.RefRoom, room) || c.given(gac.OpDesc, gac.RefRoom, room))
		})
		if seen || c.given(gac.OpObj, gac.RefObject, number) {
			continue
		}
		at := c.record(gac.RefObject, number)
		switch {
		case object.Room == gac.Nowhere:
			c.report(at, Warning, UnreachableObject, "starts nowhere, and nothing that can happen brings it to the player")
		case !c.has(gac.RefRoom, object.Room):
			c.report(at, Warning, UnreachableObject, "starts in %s, which is not defined, and never leaves it", c.name(gac.RefRoom, object.Room))
		default:
			c.report(at, Warning, UnreachableObject, "starts in %s, which the player cannot reach", c.name(gac.RefRoom, object.Room))
		}
	}
}

func (c *checker) checkMessages() {
	var unused []uint16
	for number := range uint16(gac.MessageFirstSystem) {
		ofEngine := c.game.Import != nil && slices.Contains(c.game.Import.EngineMessages, number)
		if c.has(gac.RefMessage, number) && !c.given(gac.OpMess, gac.RefMessage, number) && !ofEngine {
			unused = append(unused, number)
		}
	}
	// Consecutive numbers make one finding, which must not hide a name that the author gave.
	unnamed := func(number uint16) bool {
		return c.game.Names.MadeUp || c.game.Names.Name(gac.RefMessage, int(number)) == ""
	}
	for len(unused) > 0 {
		last := 0
		others := ""
		for last+1 < len(unused) && unused[last+1] == unused[last]+1 && unnamed(unused[last+1]) {
			last++
		}
		if last == 1 {
			others = fmt.Sprint(", nor message ", unused[1])
		} else if last > 1 {
			others = fmt.Sprintf(", nor messages %d to %d", unused[1], unused[last])
		}
		at := c.record(gac.RefMessage, unused[0])
		at.subject.Last = int(unused[last])
		c.report(at, Warning, UnusedMessage, "nothing prints it%s", others)
		unused = unused[last+1:]
	}
}

// systemMessages says when the engine prints each of its messages. No opcodes means in any game.
var systemMessages = []struct {
	number  uint16
	purpose string
	ops     []gac.Op
}{
	{gac.MessagePrompt, "the prompt", nil},
	{gac.MessageCannot, "a command that no condition answers", nil},
	{gac.MessagePardon, "a command with no known word", nil},
	{gac.MessagePressAKey, "the offer of another game", []gac.Op{gac.OpExit, gac.OpQuit}},
	{gac.MessageAreYouSure, "the question before quitting", []gac.Op{gac.OpQuit}},
	{gac.MessageAlreadyHave, "an object that is already carried", []gac.Op{gac.OpGet, gac.OpBrin}},
	{gac.MessageNotCarried, "an object that is not carried", []gac.Op{gac.OpDrop}},
	{gac.MessageNotHere, "an object that is not here", []gac.Op{gac.OpGet}},
	{gac.MessageTooHeavy, "an object that is too heavy", []gac.Op{gac.OpGet}},
	{gac.MessageScore, "the words before the score", []gac.Op{gac.OpExit, gac.OpQuit}},
	{gac.MessageTook, "the words between the score and the turns", []gac.Op{gac.OpExit, gac.OpQuit}},
	{gac.MessageDark, "a dark room", nil},
	{gac.MessageCannotFind, "an object that is nowhere", []gac.Op{gac.OpBrin, gac.OpFind}},
	{gac.MessageAlsoSee, "the words before a room's objects", nil},
	{gac.MessageOkay, "OKAY", []gac.Op{gac.OpOkay}},
	{gac.MessageTurns, "the words after the turns", []gac.Op{gac.OpExit, gac.OpQuit}},
}

func (c *checker) checkSystemMessages() {
	for _, m := range systemMessages {
		if c.has(gac.RefMessage, m.number) || !c.canNeed(m.number) {
			continue
		}
		at := place{pos: c.whereStart()}
		if id, found := c.firstToPrint(m.number, m.ops); found {
			at = c.condition(id)
		} else if m.ops != nil {
			continue
		}
		// A game that can turn the score off may always do so before it ends.
		score := m.number == gac.MessageScore || m.number == gac.MessageTook || m.number == gac.MessageTurns
		severity := errorIf(!score || !c.flow.Possible(gac.RefMarker, gac.MarkerNoFinalScore).Has(1))
		c.report(at, severity, SystemMessage, "message %d, for %s, is not defined", m.number, m.purpose)
	}
}

// canNeed rules out the system messages that depend on more than an opcode.
func (c *checker) canNeed(message uint16) bool {
	switch message {
	case gac.MessageDark:
		return c.flow.Possible(gac.RefMarker, gac.MarkerLitPlace).Has(0)
	case gac.MessageAlsoSee:
		return slices.ContainsFunc(c.db.Objects, func(o gac.Object) bool {
			places := c.flow.Possible(gac.RefObject, uint16(o.Number))
			return places.Unknown() || slices.ContainsFunc(places.List(), c.flow.Rooms().Has)
		})
	}
	return true
}

func (c *checker) checkPictures() {
	set := picture.NewSet(c.db.Pictures)
	shown := c.picturesShown()
	checked := map[uint16]bool{}
	command := func(number uint16, i int) place {
		return place{c.places.WhereCommand(int(number), i), fmt.Sprintf("%s command %d", c.name(gac.RefPicture, number), i+1), about(gac.RefPicture, number)}
	}
	for _, p := range c.db.Pictures {
		if checked[p.Number] {
			continue
		}
		checked[p.Number] = true
		if !shown[p.Number] {
			c.report(c.record(gac.RefPicture, p.Number), Warning, UnusedPicture, "no room shows it")
		}
		for i, step := range p.Commands {
			if kind, reason := picture.CommandFault(step); kind != 0 {
				c.report(command(p.Number, i), errorIf(kind.Fatal() && shown[p.Number]), Drawing, "%s", reason)
			} else if drawsBelow(step) {
				c.report(command(p.Number, i), Warning, Drawing, "%v has a point below y = 48, and draws over the text", step)
			} else if step.Op == gac.DrawCall && !set.Has(step.Target()) {
				c.report(command(p.Number, i), Warning, UndefinedPicture, "%v does nothing: that picture is not defined", step)
			}
		}
		if f := set.Fault(p.Number); f.Fatal() && f.Kind != picture.ROMError {
			c.report(command(f.Picture, f.Command-1), errorIf(shown[f.Picture]), Drawing, "%s", f.Reason)
		} else if depth := set.Depth(p.Number); depth > picture.SafeDepth && !f.Fatal() {
			deepest := slices.IndexFunc(p.Commands, func(step gac.Command) bool {
				return step.Op == gac.DrawCall && set.Depth(step.Target()) >= picture.SafeDepth
			})
			c.report(command(p.Number, deepest), Warning, Drawing,
				"CALLs from here nest %d deep, and beyond %d an interrupt can overflow the original engine's stack", depth, picture.SafeDepth)
		}
	}
	c.checkFills(set, command)
}

// picturesShown finds the rooms' pictures and all that they call.
func (c *checker) picturesShown() map[uint16]bool {
	calls := map[uint16][]uint16{}
	for _, p := range c.db.Pictures {
		for _, step := range p.Commands {
			if step.Op == gac.DrawCall {
				calls[p.Number] = append(calls[p.Number], step.Target())
			}
		}
	}
	var queue []uint16
	for _, room := range c.db.Rooms {
		queue = append(queue, room.Picture)
	}
	shown := map[uint16]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		if !shown[queue[0]] {
			shown[queue[0]] = true
			queue = append(queue, calls[queue[0]]...)
		}
	}
	return shown
}

// drawsBelow leaves out ellipses and the ends of lines, which the engine clamps.
func drawsBelow(c gac.Command) bool {
	switch c.Op {
	case gac.DrawPlot, gac.DrawLine, gac.DrawFill, gac.DrawBGFill, gac.DrawShade:
		return c.Args[1] < picture.Bottom
	case gac.DrawRect:
		return min(c.Args[1], c.Args[3]) < picture.Bottom
	}
	return false
}
