package lint

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/flow"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// How many rows text can use.
const (
	rowsUnderPicture = 8
	rowsOfScreen     = 24
)

// checkScrolling looks for text whose first words leave the screen before the player can read them.
func (c *checker) checkScrolling() {
	if c.game.Import != nil {
		return // it was written for another screen
	}
	for _, room := range c.db.Rooms {
		if c.flow.Rooms().Has(room.Number) {
			c.checkDescriptionFits(room)
		}
	}
	for _, condition := range c.flow.Conditions {
		c.checkMessagesFit(condition)
	}
}

// window returns how many rows of text can be seen in a room.
func (c *checker) window(number uint16) int {
	if c.pictured[number] && c.opening().Flags()&gac.FlagText == 0 {
		return rowsUnderPicture
	}
	return rowsOfScreen
}

func (c *checker) checkDescriptionFits(room gac.Room) {
	texts := []string{room.Text}
	// A room with no exits may be a title page, which is held and never followed by the prompt.
	if len(room.Exits) > 0 || !c.runs(gac.OpHold) {
		before := c.messageText(gac.MessageAlsoSee)
		for _, object := range c.db.Objects {
			if object.Room == room.Number {
				texts = append(texts, before, object.Text)
				before = ","
			}
		}
		texts = append(texts, game.NewLine, c.messageText(gac.MessagePrompt))
	}
	c.checkFits(c.record(gac.RefRoom, room.Number), "its description", texts, c.window(room.Number), "shorten it")
}

// checkMessagesFit looks at each run of messages that a condition prints with no pause.
func (c *checker) checkMessagesFit(condition *flow.Condition) {
	var texts []string
	var first flow.Step
	finish := func() {
		if texts == nil {
			return
		}
		window := rowsUnderPicture
		rooms, _ := first.State.Rooms()
		if rooms.Unknown() || slices.ContainsFunc(rooms.List(), func(room uint16) bool { return c.window(room) == rowsOfScreen }) {
			window = rowsOfScreen
		}
		what := "the text from " + c.quote(condition.ID, first.Expr) + " on"
		c.checkFits(c.condition(condition.ID), what, texts, window, "put HOLD between its parts")
		texts = nil
	}
	for _, step := range condition.Steps {
		switch {
		case !step.Live:
		case step.Op == gac.OpMess && step.Args[0].Op == gac.OpPush:
			if texts == nil {
				first = step
			}
			texts = append(texts, c.messageText(step.Args[0].Value))
		case step.Op == gac.OpLF && texts != nil:
			texts = append(texts, game.NewLine)
		case step.Op == gac.OpWait && texts != nil && condition.ID.Table != gac.TableHigh && !c.holdsInHigh():
			texts = append(texts, game.NewLine, c.messageText(gac.MessagePrompt))
		case step.Op == gac.OpText:
			finish()
			return // the next description may have the whole screen
		case pauses(step.Op) || bytecode.Writes(step.Op).Has(bytecode.Described):
			finish()
		}
	}
	finish()
}

// holdsInHigh reports whether the game may pause between a command's answer and the prompt.
func (c *checker) holdsInHigh() bool {
	return c.running[gac.OpHold].Table == gac.TableHigh && c.runs(gac.OpHold)
}

func pauses(op gac.Op) bool {
	return op == gac.OpHold || op == gac.OpQuit || op == gac.OpSave || op == gac.OpLoad
}

func (c *checker) checkFits(at place, what string, texts []string, window int, advice string) {
	if slices.ContainsFunc(texts, hasControlCodes) {
		return // they may move the cursor anywhere
	}
	// Nobody misses blank rows.
	for len(texts) > 0 {
		if texts[0] = strings.TrimLeft(texts[0], game.NewLine); texts[0] != "" {
			break
		}
		texts = texts[1:]
	}
	rows := interp.Rows(texts...)
	if rows <= window {
		return
	}
	where := "on the screen"
	if window == rowsUnderPicture {
		where = "under the picture"
	}
	opening := plaintext.OneLine(c.game.Charmap.Decode(texts[0]))
	c.report(at, Warning, LongText, "%s has %s too many for the %d %s, so the opening words \"%s\" scroll away unread; %s",
		what, plaintext.Count(rows-window, "row"), window, where, game.Shorten(opening), advice)
}

func hasControlCodes(text string) bool {
	return strings.ContainsFunc(strings.ReplaceAll(text, game.NewLine, ""), func(r rune) bool { return r < ' ' })
}

func (c *checker) messageText(number uint16) string {
	if m := c.db.Message(int(number)); m != nil {
		return m.Text
	}
	return ""
}
