package source

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
)

// mixedCase returns the first word of a text whose letters the original editor would put in another case.
func mixedCase(text string) string {
	start := 0
	innerCapital := false
	small := false
	for i := range len(text) + 1 {
		if i < len(text) && !gac.IsSeparator(text[i]) {
			innerCapital = innerCapital || i > start && text[i] >= 'A' && text[i] <= 'Z'
			small = small || text[i] >= plaintext.PoundCode
			continue
		}
		if word := text[start:i]; innerCapital && small && !strings.Contains(word, game.NewLine) {
			return word
		}
		start = i + 1
		innerCapital = false
		small = false
	}
	return ""
}

func (c *compiler) letterCase(s *statement) {
	args := c.after(s.Head)
	c.keepCase = args.accept("keep")
	if !c.keepCase {
		args.expected("keep", args.peek())
	}
	args.finish()
}

func (c *compiler) warnOfCase() {
	if c.keepCase {
		return
	}
	for _, found := range c.mixedCase {
		decode := c.game.Charmap.Decode
		c.warnAt(found.Pos, "GAC's editor would lose the case of %s and make it %s; "+
			"zxgac keeps it (a line \"case keep\" stops this warning)",
			game.Shorten(decode(found.Message)), game.Shorten(decode(gac.EditorText(found.Message))))
	}
}

func hasMixedCase(db *gac.Database) bool {
	return slices.ContainsFunc(db.Messages, func(m gac.Message) bool { return mixedCase(m.Text) != "" }) ||
		slices.ContainsFunc(db.Objects, func(o gac.Object) bool { return mixedCase(o.Text) != "" }) ||
		slices.ContainsFunc(db.Rooms, func(r gac.Room) bool { return mixedCase(r.Text) != "" })
}
