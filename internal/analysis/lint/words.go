package lint

import (
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/engine/original"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/accent"
	"github.com/zxgac/zxgac/roms"
)

type vocabulary struct {
	ref   gac.Ref
	words []gac.Word
}

func (c *checker) vocabularies() []vocabulary {
	return []vocabulary{{gac.RefVerb, c.db.Verbs}, {gac.RefAdverb, c.db.Adverbs}, {gac.RefNoun, c.db.Nouns}}
}

func (c *checker) checkVocabulary() {
	adverbs := interp.NewVocabulary(c.db.Adverbs, c.db.Dictionary)
	for _, v := range c.vocabularies() {
		own := interp.NewVocabulary(v.words, c.db.Dictionary)
		for _, w := range v.words {
			problem := c.untypeable(w.Text)
			if other := own.Lookup([]byte(w.Text)); problem == "" && other != nil && other.Number != w.Number {
				problem = fmt.Sprintf("is taken for %v %d %s, which comes first", v.ref, other.Number, c.game.Charmap.Decode(other.Text))
			}
			// The parser tries a word as an adverb before it tries it as a noun. One spelt just the same is meant to be both.
			if other := adverbs.Lookup([]byte(w.Text)); problem == "" && other != nil && v.ref == gac.RefNoun && other.Text != w.Text {
				problem = fmt.Sprintf("is taken for adverb %d %s, unless an adverb comes before it", other.Number, c.game.Charmap.Decode(other.Text))
			}
			if problem != "" {
				at := c.record(v.ref, uint16(w.Number))
				at.pos = c.places.WhereWord(v.ref, w)
				c.report(at, Warning, ShadowedWord, `"%s" %s`, c.game.Charmap.Decode(w.Text), problem)
			}
		}
	}
}

func (c *checker) untypeable(word string) string {
	switch {
	case word == "" || slices.ContainsFunc([]byte(word), func(c byte) bool { return c < ' ' }):
		return "cannot be typed"
	case slices.ContainsFunc([]byte(word), func(c byte) bool { return c >= 'a' && c <= 'z' }):
		return "has small letters, and the parser turns all that is typed into capitals"
	case slices.ContainsFunc([]byte(word), gac.IsSeparator):
		return "cannot be typed in full: it holds a character that ends a word"
	case word == c.game.EngineString(game.StringAnd) || word == c.game.EngineString(game.StringThen):
		return "ends a command, unless it is the first word"
	case !original.CanType(word):
		return `cannot be typed in full on the original engine, which has no keys for the codes of [ \ ]`
	}
	return ""
}

// checkGlyphs finds the characters that a char line has given a code, but that would be drawn as something else.
func (c *checker) checkGlyphs() {
	usual := accent.Font(roms.Font())
	for _, pair := range c.game.Charmap.Mappings() {
		shown, _ := game.Charmap{}.Rune(pair.Code)
		if plain, _ := accent.Plain(pair.Char); shown == pair.Char || plain == string(shown) {
			continue
		}
		if c.game.Font == nil || accent.Font(c.game.Font).Glyph(pair.Code) == usual.Glyph(pair.Code) {
			c.report(place{pos: c.places.WhereChar(pair.Char)}, Warning, MissingGlyph,
				"%q has no glyph, so the screen shows %q: add a glyph line, or take out the char line and let zxgac draw it", pair.Char, shown)
		}
	}
}
