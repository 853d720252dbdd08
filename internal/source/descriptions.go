package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/source/expand"
)

// sortObjects divides the objects that have nouns into those that have a description and those that have none.
// A message that has an object's number by chance is not its description.
func (c *compiler) sortObjects() (described, plain []*statement) {
	var objects, messages [256]*statement
	for _, s := range c.statements {
		if s.ref == gac.RefObject && s.defines {
			objects[uint8(s.number)] = s
		} else if s.ref == gac.RefMessage {
			messages[uint8(s.number)] = s
		}
	}
	var printed, hasNoun [256]bool
	c.eachCondition(func(_ tableID, condition *compiled) {
		for _, m := range bytecode.Mentions(condition.code) {
			if m.Ref == gac.RefMessage {
				printed[uint8(m.Number)] = true
			}
		}
	})
	for _, w := range c.game.DB.Nouns {
		hasNoun[w.Number] = w.Number != gac.NounIt
	}
	for n, object := range objects {
		switch message := messages[n]; {
		case object == nil || !hasNoun[n]:
		case message == nil:
			plain = append(plain, object)
		case message.borrows(), message.statesNumber() && (object.statesNumber() || !printed[n]),
			object.name.Text != "" && strings.EqualFold(message.name.Text, object.name.Text):
			described = append(described, object)
		default:
			plain = append(plain, object)
		}
	}
	return described, plain
}

// protectDescriptions is for a source with no "expand descriptions", whose own rule prints MESS NO1 for any object at hand.
// That would print whichever message has the number of an object with no description, or stop the game.
func (c *compiler) protectDescriptions() {
	low := c.tables[tableID{table: gac.TableLow}]
	if low == nil || c.gameUnknown {
		return
	}
	for i, condition := range low.before[0] {
		if !slices.Contains(condition.code, byte(gac.OpAvai)) {
			continue
		}
		rule, ok := expand.NewRule(0, condition.code)
		if !ok || !rule.Describes() {
			continue
		}
		_, plain := c.sortObjects()
		// A dump has one file and states every number. It must build to the same bytes.
		plain = slices.DeleteFunc(plain, func(object *statement) bool {
			return object.statesNumber() && c.game.DB.Message(object.number) == nil && object.Pos().File == condition.pos.File
		})
		for _, object := range plain {
			name, message := cmp.Or(object.name.Text, object.Head[1].Text), "object."+object.name.Text
			if object.name.Text == "" {
				message = name
			}
			c.warnAt(object.Pos(), `object %s has no description for the rule at %v, which will only name it: add message %s "..."`,
				name, condition.pos, message)
		}
		if len(plain) > 0 {
			code := rule.NameInstead(numbersOf(plain, statementNumber), c.game.DB)
			asking := game.Wording{Text: condition.wording.Text}
			low.before[0] = slices.Insert(low.before[0], i, compiled{code: code, pos: condition.pos, wording: asking, generated: true})
		}
		return
	}
}
