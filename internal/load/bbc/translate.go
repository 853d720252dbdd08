package bbc

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// messageNothing is what the BBC's LIST prints if there are no objects.
const messageNothing = 238

// translator rewrites one game, and keeps an account of it.
type translator struct {
	*game.Game
}

func translate(o *original, rule weightRule) (*game.Game, error) {
	t := translator{&game.Game{DB: o.db, Import: &game.Import{Computer: Computer}}}
	t.noteDifferences()
	t.noteStart(o)
	t.noteUnreached()
	t.DB.Repack()
	t.comparisons()
	t.counterTests()
	t.weight(rule)
	t.exits()
	t.holds()
	t.emptyList()
	data, err := t.DB.Encode()
	if err != nil {
		return nil, fmt.Errorf("it cannot be made into a Spectrum game: %w", firstOf(err))
	}
	t.pictures(o, gac.MaxSize-len(data))
	return t.Game, nil
}

// firstOf keeps a joined error to one line.
func firstOf(err error) error {
	if joined, ok := err.(interface{ Unwrap() []error }); ok {
		return joined.Unwrap()[0]
	}
	return err
}

func (t translator) translated(format string, args ...any) {
	t.Import.Translated = append(t.Import.Translated, fmt.Sprintf(format, args...))
}

func (t translator) differs(format string, args ...any) {
	t.Import.Differences = append(t.Import.Differences, fmt.Sprintf(format, args...))
}

func (t translator) leftOut(format string, args ...any) {
	t.Import.LeftOut = append(t.Import.LeftOut, fmt.Sprintf(format, args...))
}

func (t translator) noteDifferences() {
	if uses(t.DB, gac.OpRand) {
		t.differs("RAND has the same range, but gives other numbers.")
	}
	t.differs("The parser: a command ends at ! and not at ? or :, and an empty one costs a turn.")
	t.differs("IT means a noun of an earlier command, never one of the same command.")
	t.differs("Lines have 32 columns, not 40. A description does not clear the screen, or end with a new line.")
	if uses(t.DB, gac.OpQuit) {
		t.differs("QUIT takes any key but N for yes. The BBC takes only Y.")
	}
	if uses(t.DB, gac.OpFind) {
		t.differs("FIND of an object that is nowhere prints message %d. The BBC stops with an error.", gac.MessageCannotFind)
	}
	if uses(t.DB, gac.OpLoad) {
		t.differs("LOAD also restores the words of the command that saved the position.")
	}
}

func (t translator) noteStart(o *original) {
	t.Import.StartGuessed = !o.hasStart()
	switch {
	case o.hasStart():
		t.translated("The start room, %d, comes from the engine in the file %s.", t.DB.Start, o.engine.file.Path())
	case o.engine != nil:
		t.differs("The start room, %d, is a guess: the engine in the file %s starts in room %d, which the game lacks.",
			t.DB.Start, o.engine.file.Path(), o.engine.start)
	default:
		t.differs("The start room, %d, is a guess: only an engine holds it, and this data file has none.", t.DB.Start)
	}
}

// noteUnreached reports records that follow a table's closing zero.
func (t translator) noteUnreached() {
	for table, tail := range t.DB.Tails {
		if slices.ContainsFunc(tail, func(b byte) bool { return b != 0 }) {
			t.leftOut("%s after a zero in the %v table, which the BBC never reads.",
				plaintext.Count(len(tail), "byte"), gac.Table(table))
		}
	}
}

// comparisons makes < and > true for equal values, exactly as they are on the BBC.
func (t translator) comparisons() {
	count := 0
	rewrite(t.DB, func(out *assembler, op gac.Op) {
		if op != gac.OpLess && op != gac.OpGreater {
			out.op(op)
			return
		}
		count++
		switch bound, constant := out.lastConstant(); {
		case op == gac.OpLess && constant && bound < gac.MaxConstant:
			out.replaceConstant(bound + 1).op(op)
		case op == gac.OpLess:
			out.op(gac.OpGreater, gac.OpNot)
		case constant && bound > 0:
			out.replaceConstant(bound - 1).op(op)
		default:
			out.op(gac.OpLess, gac.OpNot)
		}
	})
	if count > 0 {
		t.translated("< and > are true for equal values on the BBC, so < 5 became < 6, and so on (%s).", plaintext.Count(count, "place"))
	}
}

// counterTests makes x EQU? c into x = CTR c where x can be over 255, since the Spectrum's EQU? takes only its low byte.
func (t translator) counterTests() {
	count := 0
	for code := range tables(t.DB) {
		wide := map[int]bool{}
		for _, statement := range bytecode.Parse(*code) {
			for e := range statement.Walk() {
				if e.Op == gac.OpIsEqu && t.canExceedByte(e.Args[0]) {
					wide[e.Offset] = true
				}
			}
		}
		var out assembler
		for in := range code.Instructions() {
			if wide[in.Offset] {
				out.op(gac.OpCtr, gac.OpEqual)
			} else {
				out.instruction(in)
			}
		}
		*code = out.code
		count += len(wide)
	}
	if count > 0 {
		t.translated("EQU? compares all of a value on the BBC, so where that can be over 255, x EQU? c became x = CTR c (%s).",
			plaintext.Count(count, "place"))
	}
}

func (t translator) canExceedByte(e *bytecode.Expr) bool {
	switch e.Op {
	case gac.OpPush:
		return e.Value > maxByte
	case gac.OpRoom:
		return slices.ContainsFunc(t.DB.Rooms, func(r gac.Room) bool { return r.Number > maxByte })
	case gac.OpAnd:
		return t.canExceedByte(e.Args[0]) && t.canExceedByte(e.Args[1])
	case gac.OpOr, gac.OpXor:
		return t.canExceedByte(e.Args[0]) || t.canExceedByte(e.Args[1])
	case bytecode.OpStack:
		return true
	}
	return bytecode.MaxResult(e.Op) > maxByte
}

// holds turns hundredths of a second into fiftieths. GAC cannot divide, so that needs a constant.
func (t translator) holds() {
	halved, computed := 0, 0
	rewrite(t.DB, func(out *assembler, op gac.Op) {
		if time, constant := out.lastConstant(); op == gac.OpHold && constant {
			out.replaceConstant((time + 1) / 2)
			halved++
		} else if op == gac.OpHold {
			computed++
		}
		out.op(op)
	})
	if halved > 0 {
		t.translated("HOLD counts hundredths of a second on the BBC, so its times were halved (%s).", plaintext.Count(halved, "place"))
	}
	if computed > 0 {
		t.differs("A HOLD whose time is computed lasts twice as long (%s).", plaintext.Count(computed, "place"))
	}
}

// exits removes those to room 0, and any later exit with the same verb, which they hid.
func (t translator) exits() {
	count := 0
	for i, room := range t.DB.Rooms {
		var closed [256]bool
		t.DB.Rooms[i].Exits = slices.DeleteFunc(room.Exits, func(exit gac.Exit) bool {
			if exit.Room == gac.Nowhere {
				closed[exit.Verb] = true
				count++
			}
			return closed[exit.Verb]
		})
	}
	if count > 0 {
		t.translated("An exit to room 0 is no exit on the BBC, so it was removed (%s).", plaintext.Count(count, "place"))
	}
}

// emptyList gives the engine message 238 as its own word for no objects.
func (t translator) emptyList() {
	message := t.DB.Message(messageNothing)
	if message == nil {
		return
	}
	t.Import.EngineMessages = append(t.Import.EngineMessages, messageNothing)
	text := message.Text
	if len(text) > game.MaxString {
		t.leftOut("All but %d characters of message %d, where LIST prints it.", game.MaxString, messageNothing)
		text = text[:game.MaxString]
	}
	if text == "" {
		text = " " // an empty string would mean the usual one
	}
	if text != game.EngineStrings[game.StringNothing].Usual {
		t.Strings = map[string]string{game.StringNothing: text}
	}
	t.translated("Message %d, which the BBC prints for an empty LIST, became the string %s.", messageNothing, game.StringNothing)
}
