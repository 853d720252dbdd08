package solve

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/engine/original"
	"github.com/zxgac/zxgac/internal/game"
)

// familiarWords are the verbs that players expect to see, the best first.
var familiarWords = []string{
	"north", "south", "east", "west", "northeast", "northwest", "southeast", "southwest", "up", "down",
	"n", "s", "e", "w", "u", "d",
	"get", "take", "drop", "examine", "look", "search", "open", "close", "enter", "leave",
	"wait", "wear", "eat", "drink", "give", "break", "push",
	"throw", "light", "pull", "kill", "attack", "shoot", "read", "talk", "say", "use", "go",
}

// familiarity is less for a word that players would sooner type.
func familiarity(word string) int {
	if rank := slices.Index(familiarWords, word); rank >= 0 {
		return rank
	}
	return len(familiarWords)
}

// typeable may be called only while the Solver is made.
func (s *Solver) typeable(c interp.Command) bool {
	ok, known := s.spellable[c]
	if !known {
		_, ok = s.compiled.Spell(c)
		s.spellable[c] = ok
	}
	return ok
}

// lower changes only ASCII letters, since other codes are no UTF-8.
func lower(text string) string {
	codes := []byte(text)
	for i, c := range codes {
		if c >= 'A' && c <= 'Z' {
			codes[i] = c + 'a' - 'A'
		}
	}
	return string(codes)
}

// missingKeys is 1 for a word that the original engine has no keys for, in either case, and otherwise 0.
func missingKeys(word string) int {
	if original.CanType(word) {
		return 0
	}
	return 1
}

// splitWords returns the words of a text as they are typed, which is without the accents that only texts have.
func (s *Solver) splitWords(text string) []string {
	if m := s.game.Charmap; m.Mappings() != nil {
		if typed, err := m.Typed(strings.ReplaceAll(m.Decode(text), "\n", " ")); err == nil {
			text = typed
		}
	}
	return strings.FieldsFunc(lower(text), func(c rune) bool { return strings.ContainsRune(" .,-!?:;\"()\n", c) })
}

func (s *Solver) countUsage() {
	s.usage = map[string]int{}
	add := func(text string) {
		for _, word := range s.splitWords(text) {
			s.usage[word]++
		}
	}
	db := s.game.DB
	for _, room := range db.Rooms {
		add(room.Text)
	}
	for _, object := range db.Objects {
		add(object.Text)
	}
	for _, message := range db.Messages {
		add(message.Text)
	}
}

// inSight returns the words in the names of the objects at hand, and then those that describe the room.
func (s *Solver) inSight(state *gac.State) (words []string) {
	for _, object := range s.game.DB.Objects {
		if state.Carrying(object.Number) || state.Location(object.Number) == state.Room() {
			name := s.splitWords(object.Text)
			slices.Reverse(name) // the last word says what it is
			words = append(words, name...)
		}
	}
	if room := s.game.DB.Room(int(state.Room())); room != nil {
		words = append(words, s.splitWords(room.Text)...)
	}
	return words
}

// synonyms returns the spellings of a word, from the one that a player would most expect.
func (s *Solver) synonyms(ref gac.Ref, number uint8, sight []string) (words []string) {
	table := map[gac.Ref]gac.Table{gac.RefVerb: gac.TableVerbs, gac.RefNoun: gac.TableNouns, gac.RefAdverb: gac.TableAdverbs}[ref]
	written := map[string]game.Pos{}
	for _, w := range s.game.DB.Vocabulary(table) {
		if w.Number == number && !strings.ContainsFunc(w.Text, func(c rune) bool { return c <= ' ' || c > '~' }) {
			word := s.game.Charmap.Lower(w.Text)
			words = append(words, word)
			if !s.game.Names.Empty() { // an author writes the natural word first
				written[word] = s.places().WhereWord(ref, w)
			}
		}
	}
	slices.SortStableFunc(words, func(a, b string) int {
		order := familiarity(a) - familiarity(b)
		if ref == gac.RefNoun {
			// A word that is not in sight has the index -1, and so comes last.
			order = cmp.Compare(uint(slices.Index(sight, a)), uint(slices.Index(sight, b)))
		}
		return cmp.Or(missingKeys(a)-missingKeys(b), order, written[a].Column-written[b].Column, s.usage[b]-s.usage[a], len(b)-len(a))
	})
	return words
}

// spell returns a line, in Spectrum codes, that the parser takes as a command. The state only helps to choose synonyms.
func (s *Solver) spell(c interp.Command, state *gac.State) (line string, ok bool) {
	line, ok = s.compiled.Spell(c)
	if !ok || c == (interp.Command{}) {
		return line, ok
	}
	words, sight := strings.Split(line, " "), s.inSight(state)
	parsesAsCommand := func(words []string) bool {
		return slices.Equal(s.compiled.Parse(strings.Join(words, " ")), []interp.Command{c})
	}
	for i, w := range s.compiled.Words(line) {
		for _, synonym := range s.synonyms(w.Kind, w.Number, sight) {
			if tried := slices.Replace(slices.Clone(words), i, i+1, synonym); parsesAsCommand(tried) {
				words = tried
				break
			}
		}
	}
	// Between two nouns, an adverb is likely to be a preposition.
	if len(words) == 4 {
		if tried := []string{words[0], words[1], words[3], words[2]}; parsesAsCommand(tried) {
			words = tried
		}
	}
	return strings.Join(words, " "), true
}
