package interp

import (
	"cmp"
	"encoding/binary"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

// vocabulary holds the entries that start with each character, in table order.
type vocabulary [0x80][]entry

type entry struct {
	spelling string // what a typed word must be a prefix of
	number   uint8
}

func newVocabulary(words []gac.Word, dictionary gac.Dictionary) vocabulary {
	var v vocabulary
	for _, w := range words {
		spelling := storedSpelling(w, dictionary)
		for i := range spelling {
			spelling[i] &= 0x7F
		}
		if len(spelling) > 0 {
			v[spelling[0]] = append(v[spelling[0]], entry{string(spelling), w.Number})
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

// lookup returns the number of the first entry that starts with a typed word, or 0.
func (v *vocabulary) lookup(typed []byte) uint8 {
entries:
	for _, e := range v[capital(typed[0])] {
		if len(typed) > len(e.spelling) {
			continue
		}
		for i := 1; i < len(typed); i++ {
			if capital(typed[i]) != e.spelling[i] {
				continue entries
			}
		}
		return e.number
	}
	return 0
}

// capital folds all that is above the pound sign, so a { is a [.
func capital(c byte) byte {
	if c &= 0x7F; c >= 'a' {
		return c & 0x5F
	}
	return c
}

// Spell returns a line that parses as exactly this command. It fails if there is none: a word may be missing from
// the vocabulary, or be hidden by another that the parser tries first.
func (g *Game) Spell(c Command) (line string, ok bool) {
	if c == (Command{}) {
		line, ok = g.extend("", []string{"xyzzy", "?"}, c)
		return line, ok
	}
	// An adverb reads best at the end, but a noun that looks like one is safe only after it.
	if line, ok = g.spell(c, false); !ok && c.Adverb != 0 {
		return g.spell(c, true)
	}
	return line, ok
}

func (g *Game) spell(want Command, adverbFirst bool) (line string, ok bool) {
	var sofar Command
	type slot struct {
		filled *uint8
		number uint8
		table  gac.Table
	}
	slots := []slot{
		{&sofar.Verb, want.Verb, gac.TableVerbs},
		{&sofar.Noun1, want.Noun1, gac.TableNouns},
		{&sofar.Noun2, want.Noun2, gac.TableNouns},
	}
	at := len(slots)
	if adverbFirst {
		at = 1
	}
	for _, s := range slices.Insert(slots, at, slot{&sofar.Adverb, want.Adverb, gac.TableAdverbs}) {
		if *s.filled = s.number; s.number == 0 {
			continue
		}
		if line, ok = g.extend(line, spellings(g.db.Synonyms(s.table, int(s.number))), sofar); !ok {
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
