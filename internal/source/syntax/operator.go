package syntax

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

// Negated reports whether two tokens spell <=, >= or <>, and returns the comparison that is then false.
// They stay two tokens, because outside conditions each mark may be a word of the vocabulary.
func Negated(first, second Token) (gac.Op, bool) {
	if !second.Glued || !first.IsMark() || !second.IsMark() {
		return 0, false
	}
	for op, spelling := range game.Opposites {
		if first.Text == spelling[:1] && second.Text == spelling[1:] {
			return op, true
		}
	}
	return 0, false
}
