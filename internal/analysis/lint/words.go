package lint

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
)

type vocabulary struct {
	ref   gac.Ref
	words []gac.Word
}

func (c *checker) vocabularies() []vocabulary {
	return []vocabulary{{gac.RefVerb, c.db.Verbs}, {gac.RefAdverb, c.db.Adverbs}, {gac.RefNoun, c.db.Nouns}}
}

// matches maps whatever can be typed to the word that the parser takes it for: the first that it is a prefix of.
func matches(words []gac.Word) map[string]gac.Word {
	first := map[string]gac.Word{}
	for _, w := range words {
		for text := w.Text; text != ""; text = text[:len(text)-1] {
			if _, taken := first[text]; taken {
				break
			}
			first[text] = w
		}
	}
	return first
}

func (c *checker) checkVocabulary() {
	adverbs := matches(c.db.Adverbs)
	for _, v := range c.vocabularies() {
		first := matches(v.words)
		for _, w := range v.words {
			problem := untypeable(w.Text)
			if other := first[w.Text]; problem == "" && other.Number != w.Number {
				problem = fmt.Sprintf("is taken for %v %d %s, which comes first", v.ref, other.Number, c.game.Charmap.Decode(other.Text))
			}
			// The parser tries a word as an adverb before it tries it as a noun. One spelt just the same is meant to be both.
			if other, ok := adverbs[w.Text]; problem == "" && ok && v.ref == gac.RefNoun && other.Text != w.Text {
				problem = fmt.Sprintf("is taken for adverb %d %s, unless an adverb comes before it", other.Number, c.game.Charmap.Decode(other.Text))
			}
			if problem != "" {
				c.report(place{c.places.WhereWord(v.ref, w), c.name(v.ref, uint16(w.Number))}, Warning, ShadowedWord, `"%s" %s`, c.game.Charmap.Decode(w.Text), problem)
			}
		}
	}
}

func untypeable(word string) string {
	switch {
	case word == "" || slices.ContainsFunc([]byte(word), func(c byte) bool { return c < ' ' }):
		return "cannot be typed"
	case slices.ContainsFunc([]byte(word), func(c byte) bool { return c >= 'a' && c <= 'z' }):
		return "has small letters, and the parser turns all that is typed into capitals"
	case slices.ContainsFunc([]byte(word), gac.IsSeparator):
		return "cannot be typed in full: it holds a character that ends a word"
	case strings.EqualFold(word, "AND") || strings.EqualFold(word, "THEN"):
		return "ends a command, unless it is the first word"
	}
	return ""
}
