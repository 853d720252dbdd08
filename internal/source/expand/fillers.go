package expand

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// DropFillers removes each word of an adverb that the parser would ignore anyway, since no noun or other adverb starts
// with it. A command has one adverb, which is then free for a word that would be misread, as THE would for THERMOS.
// It removes nothing if one of the conditions tests the adverb.
func DropFillers(db *gac.Database, adverb int, conditions []gac.Code) {
	tested := func(m bytecode.Mention) bool { return m.Ref == gac.RefAdverb && m.Number == adverb }
	for _, code := range conditions {
		if slices.ContainsFunc(bytecode.MentionsIn(bytecode.Parse(code)), tested) {
			return
		}
	}
	var others []string
	for _, w := range db.Nouns {
		others = append(others, w.Text)
	}
	for _, w := range db.Adverbs {
		if int(w.Number) != adverb {
			others = append(others, w.Text)
		}
	}
	slices.Sort(others)
	db.Adverbs = slices.DeleteFunc(db.Adverbs, func(w gac.Word) bool {
		next, _ := slices.BinarySearch(others, w.Text)
		return int(w.Number) == adverb && (next == len(others) || !strings.HasPrefix(others[next], w.Text))
	})
}
