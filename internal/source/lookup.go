package source

import (
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

// named finds a name of a given kind, a constant, or a name with its own kind, such as object.lamp.
func (c *compiler) named(ref gac.Ref, name string) (Thing, bool) {
	if strings.Contains(name, ".") {
		ref, name = splitQualified(name)
	} else if n, ok := c.lookup(ref, name); ok && ref != gac.RefNumber {
		return Thing{Kind: ref, Number: n}, true
	} else if n, ok := c.lookup(gac.RefNumber, name); ok {
		return Constant(name, n), true
	}
	n, ok := c.lookupPlain(ref, name)
	return Thing{Kind: ref, Number: n}, ok
}

// lookup is lookupPlain, except that a name with accents does not find a word that is stored without them.
// It is tried first, so that a room or a constant called salón is not hidden by a noun SALON.
func (c *compiler) lookup(ref gac.Ref, name string) (int, bool) {
	if c.beyondASCII && game.IsVocabulary(ref) && c.game.Charmap.LosesAccents(name) {
		return 0, false
	}
	return c.lookupPlain(ref, name)
}

// lookupPlain is Game.Lookup with an index of the vocabularies.
func (c *compiler) lookupPlain(ref gac.Ref, name string) (int, bool) {
	if !game.IsVocabulary(ref) {
		return c.game.Lookup(ref, name)
	}
	spelling, _ := c.game.Charmap.EncodeWord(name)
	n, ok := c.wordNumbers[ref][spelling]
	return n, ok
}
