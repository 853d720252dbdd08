package solve

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/interp"
)

// familiarWords are the synonyms that players expect to see, the best first.
var familiarWords = []string{
	"north", "south", "east", "west", "up", "down", "n", "s", "e", "w", "u", "d", "get", "take", "drop", "examine",
	"look", "search", "open", "close", "enter", "wait", "wear", "give", "push", "pull", "kill", "attack", "read", "use",
}

func equalWord(a, b string) bool { return strings.EqualFold(a, b) }

// typeable may be called only while the Solver is made.
func (s *Solver) typeable(c interp.Command) bool {
	ok, known := s.spellable[c]
	if !known {
		_, ok = s.compiled.Spell(c)
		s.spellable[c] = ok
	}
	return ok
}

// spell returns a line, in Spectrum codes, that the parser takes as a command.
func (s *Solver) spell(c interp.Command) (line string, ok bool) {
	if line, ok = s.compiled.Spell(c); !ok || c.Verb == 0 {
		return line, ok
	}
	words := strings.Split(line, " ")
	means := func(words []string) bool {
		return slices.Equal(s.compiled.Parse(strings.Join(words, " ")), []interp.Command{c})
	}
	synonyms := s.game.DB.Synonyms(gac.TableVerbs, int(c.Verb))
	for _, word := range familiarWords {
		tried := append([]string{word}, words[1:]...)
		if slices.ContainsFunc(synonyms, func(s string) bool { return equalWord(s, word) }) && means(tried) {
			words = tried
			break
		}
	}
	// Between two nouns, an adverb is likely to be a preposition.
	if len(words) == 4 {
		if tried := []string{words[0], words[1], words[3], words[2]}; means(tried) {
			words = tried
		}
	}
	return strings.Join(words, " "), true
}

// familiarity is less for a command whose verb players would sooner type.
func (s *Solver) familiarity(c interp.Command) int {
	synonyms := s.game.DB.Synonyms(gac.TableVerbs, int(c.Verb))
	rank := slices.IndexFunc(familiarWords, func(word string) bool {
		return slices.ContainsFunc(synonyms, func(s string) bool { return equalWord(s, word) })
	})
	if rank < 0 {
		return len(familiarWords)
	}
	return rank
}
