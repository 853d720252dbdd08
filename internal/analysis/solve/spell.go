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

// How many of familiarWords are points of the compass, and how many are directions of any kind.
const (
	compassWords   = 8
	directionWords = 16
)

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
		words := s.splitWords(text)
		for i, word := range words {
			s.usage[word]++
			for _, near := range words[i+1 : min(i+3, len(words))] {
				s.usage[word+" "+near]++
			}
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
			words = append(words, s.nameWords(object.Text)...)
		}
	}
	if room := s.game.DB.Room(int(state.Room())); room != nil {
		words = append(words, s.splitWords(room.Text)...)
	}
	return words
}

// synonyms returns the spellings of a word in a scene, from the one that a player would most expect. That is the
// author's first, if the game is source text. A built game keeps its words in alphabetical order, so its texts decide.
func (s *Solver) synonyms(ref gac.Ref, number uint8, it *scene) []string {
	words := s.spellings(ref, number)
	if len(words) < 2 {
		return words
	}
	sight, nouns := slices.Concat(s.inSight(it.before), it.reply), s.spellings(gac.RefNoun, it.command.Noun1)
	// evidence is less for a word that the texts favour.
	evidence := func(word string) int {
		if ref != gac.RefVerb {
			return int(uint(slices.Index(sight, word)) >> 1) // -1 becomes the greatest
		}
		inReply := func(w string) bool {
			ending, ok := strings.CutPrefix(w, word)
			return ok && slices.Contains([]string{"", "s", "es", "d", "ed", "ing"}, ending)
		}
		withNoun := func(noun string) bool { return s.usage[word+" "+noun] > 0 }
		if slices.ContainsFunc(it.reply, inReply) || slices.ContainsFunc(nouns, withNoun) {
			return familiarity(word) - len(familiarWords) - 1
		}
		return familiarity(word)
	}
	slices.SortStableFunc(words, func(a, b string) int {
		order := cmp.Or(missingKeys(a)-missingKeys(b), min(familiarity(a), directionWords)-min(familiarity(b), directionWords))
		if s.game.Places != nil {
			return order
		}
		return cmp.Or(order, cmp.Compare(evidence(a), evidence(b)), s.usage[b]-s.usage[a], len(b)-len(a))
	})
	return words
}

// spellings returns the synonyms of a word that are plain to type, in the order of the source text if there is one.
func (s *Solver) spellings(ref gac.Ref, number uint8) (words []string) {
	table := map[gac.Ref]gac.Table{gac.RefVerb: gac.TableVerbs, gac.RefNoun: gac.TableNouns, gac.RefAdverb: gac.TableAdverbs}[ref]
	written := map[string]game.Pos{}
	for _, w := range s.game.DB.Vocabulary(table) {
		if w.Number == number && !strings.ContainsFunc(w.Text, func(c rune) bool { return c <= ' ' || c > '~' }) {
			word := s.game.Charmap.Lower(w.Text)
			words = append(words, word)
			if s.game.Places != nil {
				written[word] = s.game.Places.WhereWord(ref, w)
			}
		}
	}
	slices.SortStableFunc(words, func(a, b string) int {
		return cmp.Or(written[a].Line-written[b].Line, written[a].Column-written[b].Column)
	})
	return words
}

// spell returns a line, in Spectrum codes, that the parser takes as a command. The state only helps to choose synonyms.
func (s *Solver) spell(c interp.Command, state *gac.State) (line string, ok bool) {
	line, ok = s.compiled.Spell(c)
	if !ok || c == (interp.Command{}) {
		return line, ok
	}
	words, it := strings.Split(line, " "), s.newScene(c, state)
	parsesAsCommand := func(words []string) bool {
		return slices.Equal(s.compiled.Parse(strings.Join(words, " ")), []interp.Command{c})
	}
	for i, w := range s.compiled.Words(line) {
		for _, synonym := range s.synonyms(w.Kind, w.Number, it) {
			if tried := slices.Replace(slices.Clone(words), i, i+1, synonym); parsesAsCommand(tried) {
				words = tried
				break
			}
		}
	}
	// An adverb is likely to be a preposition or an adjective, and so to come before the last noun.
	last := len(words) - 1
	if last >= 2 && c.Adverb != 0 && !strings.HasSuffix(words[last], "ly") && familiarity(words[last]) >= compassWords {
		if tried := slices.Concat(words[:last-1], []string{words[last], words[last-1]}); parsesAsCommand(tried) {
			words = tried
		}
	}
	return strings.Join(words, " "), true
}
