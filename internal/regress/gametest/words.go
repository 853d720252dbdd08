package gametest

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/source"
)

// conditionText gives a condition as source text, or "" if the game has no such condition.
func conditionText(g *regress.Game, id gac.ConditionID) string {
	c, ok := g.DB.Condition(id)
	if !ok {
		return ""
	}
	return g.Quote(c).Text
}

// quoteCondition gives the line that shows a condition in a report, if the game has it.
func quoteCondition(g *regress.Game, id gac.ConditionID) []string {
	if text := conditionText(g, id); text != "" {
		return []string{fmt.Sprintf("%s: %s", withoutColumn(source.Locate(g.Game).WhereCondition(id)), text)}
	}
	return nil
}

// withoutColumn drops the column from a place in source text.
func withoutColumn(p game.Pos) game.Pos {
	p.Column = 0
	return p
}

// squeeze removes all white space, because an edit can move line breaks in unrelated turns.
func squeeze(text string) string { return strings.Join(strings.Fields(text), "") }
