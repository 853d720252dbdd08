package interp

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

// Vocabulary holds the entries that start with each character, in table order.
type Vocabulary [0x80][]entry

type entry struct {
	spelling string // what a typed word must be a prefix of
	word     *gac.Word
}

// NewVocabulary prepares the verbs, nouns or adverbs of a game for Lookup.
func NewVocabulary(words []gac.Word, dictionary gac.Dictionary) Vocabulary {
	var v Vocabulary
	for n, w := range words {
		spelling := storedSpelling(w, dictionary)
		for i := range spelling {
			spelling[i] &= 0x7F
		}
		if len(spelling) > 0 {
			v[spelling[0]] = append(v[spelling[0]], entry{string(spelling), &words[n]})
		}
	}
	return v
}

// storedSpelling returns a word's token and what follows it in the dictionary, for the original never looks for the
// token's end. A length below 33 cannot be typed inside a word, so only a longer token lets the comparison run on.
func storedSpelling(w gac.Word, dictionary gac.Dictionary) []byte {
	if text, _, err := dictionary.DecodeText(w.Stored); err != nil || text != w.Text {
		return []byte(w.Text)
	}
	index := int(binary.LittleEndian.Uint16(w.Stored) % gac.MaxTokens)
	if index >= len(dictionary) {
		return nil
	}
	spelling := []byte(dictionary[index])
	for _, token := range dictionary[index+1:] {
		if len(token) <= ' ' || len(spelling) >= trace.MaxLine {
			break
		}
		spelling = append(append(spelling, byte(len(token))), token...)
	}
	return spelling
}

// Lookup returns the word that the parser takes a typed one for: the first that it Matches, or nil.
func (v *Vocabulary) Lookup(typed []byte) *gac.Word {
	if len(typed) == 0 {
		return nil
	}
	for _, e := range v[capital(typed[0])] {
		if Matches(typed, e.spelling) {
			return e.word
		}
	}
	return nil
}

// Matches reports whether a typed word, in either case, is a spelling or the start of it.
func Matches(typed []byte, spelling string) bool {
	if len(typed) > len(spelling) {
		return false
	}
	for i, c := range typed {
		if capital(c) != spelling[i] {
			return false
		}
	}
	return true
}

// capital folds all that is above the pound sign, so a { is a [.
func capital(c byte) byte {
	c &= 0x7F
	if c >= 'a' {
		return c & 0x5F
	}
	return c
}

// Spell returns a line that parses as exactly this command. It fails if there is none: a word may be missing from
// the vocabulary, or be hidden by another that the parser tries first.
func (g *Game) Spell(c Command) (line string, ok bool) {
	if c == (Command{}) {
		return g.extend("", []string{"xyzzy", "?"}, c)
	}
	// An adverb reads best at the end, but a noun that looks like one is safe only after it.
	line, ok = g.spell(c, false)
	if !ok && c.Adverb != 0 {
		return g.spell(c, true)
	}
	return line, ok
}

func (g *Game) spell(want Command, adverbFirst bool) (line string, ok bool) {
	var soFar Command
	type slot struct {
		filled *uint8
		number uint8
		table  gac.Table
	}
	slots := []slot{
		{&soFar.Verb, want.Verb, gac.TableVerbs},
		{&soFar.Noun1, want.Noun1, gac.TableNouns},
		{&soFar.Noun2, want.Noun2, gac.TableNouns},
	}
	at := len(slots)
	if adverbFirst {
		at = 1
	}
	for _, s := range slices.Insert(slots, at, slot{&soFar.Adverb, want.Adverb, gac.TableAdverbs}) {
		*s.filled = s.number
		if s.number == 0 {
			continue
		}
		line, ok = g.extend(line, spellings(g.db.Synonyms(s.table, int(s.number))), soFar)
		if !ok {
			return "", false
		}
	}
	return line, true
}

// extend adds the first word that makes a line parse as wanted.
func (g *Game) extend(line string, words []string, want Command) (string, bool) {
	if line != "" {
		line += " "
	}
	for _, word := range words {
		if got := g.Parse(line + word); len(got) == 1 && got[0] == want {
			return line + word, true
		}
	}
	return "", false
}

// spellings returns the ways to type some synonyms: whole, the longest first, and then cut short.
func spellings(synonyms []string) []string {
	var whole, short []string
	for _, word := range synonyms {
		if end := strings.IndexFunc(word, func(c rune) bool { return c > '~' || c < ' ' || separators[c] }); end >= 0 {
			word = word[:end]
		}
		word = strings.ToLower(word)
		whole = append(whole, word)
		for n := len(word) - 1; n > 0; n-- {
			short = append(short, word[:n])
		}
	}
	slices.SortStableFunc(whole, func(a, b string) int { return cmp.Compare(len(b), len(a)) })
	return append(whole, short...)
}
