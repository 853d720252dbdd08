package solve

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/lazyregexp"
)

// What endings say, in the languages in which GAC games were mostly written.
const (
	wonWords     = `you( ha|')ve won|you (win|won)`
	victoryWords = `(` + wonWords + `|you( ha|')ve (solved|completed|finished)) (the|this|your) (game|adventure|quest)|` +
		`has (ganado|vencido)|gewonnen|hai vinto|avez gagne`
	// nextPartWords ask for a position to be taken to another part.
	nextPartWords = `(now|must|please) save [^.!?]{0,80}(part|side)|(graba|salva|guarda)[rd]? [^.!?]{0,80}parte`
	deathWords    = `you( are|'re| have| have been|'ve)?( \w+ly| now| soon| just)? ` +
		`(died?|dead|drown(ed)?|perish(ed)?|starved?|suffocated?|fail(ed)?|lose\W*$|lost the game)|` +
		`you( are|'re| have been| get)( \w+ly)? (killed|eaten|crushed|electrocuted)|and (die|drown|perish)|` +
		`(kill(s|ed|ing)?|eats|devours|shoots|destroys|crushes|strangles|stabs) you|breaks? your neck|you limb from limb|` +
		`(kill|drown|poison|electrocut)(e|ed|ing)? yourself|(blow(n|ing)?|blew) yourself|splat|(hard|tough) luck|better luck next|` +
		`(to|meet) your (death|doom)|(adventure|quest|life) (ends|is over) (here|now)|` +
		`(has|estas) muerto|mueres|te matan?|etes mort|bist tot|sei morto`
)

var (
	// victory is for the game as a whole, and not for a prize on the way.
	victory  = &lazyregexp.Regexp{Pattern: `\b((` + victoryWords + `|` + nextPartWords + `)\b|(` + wonWords + `) ?([.!",]|$))`}
	nextPart = wholeWords(nextPartWords)
	praise   = wholeWords(wonWords + `|` + victoryWords + `|` + nextPartWords + `|well done|congrat\w*|` +
		`you( ha|')ve (done it|made it|escaped|solved|completed|finished)|you did it|` +
		`victor(y|ious)|triumph\w*|success\w*|succeed\w*|completed|accomplished|solved|` +
		`hero|happily|hooray|hurra\w*|bravo|you are (free|rich|safe)|free at last|` +
		`enhorabuena|felici\w+|has (conseguido|logrado|completado)|lo (conseguiste|lograste)|victoria|exito|parabens|` +
		`gagne|gratul\w+|complimenti`)
	// happiness is what stories close with. It counts for less than praise.
	happiness = wholeWords(`the end\W*$|marr(y|ies|ied)|ever after|freedom|to safety|safe and sound|reward(s|ed)?|` +
		`rescued|crowned|for playing|written by|to be continued|(next|second) part|sequel|fin\W*$`)
	// death is said of the player. A word of doom may be said of anything.
	death = wholeWords(deathWords)
	doom  = wholeWords(deathWords + `|die[sd]?|dying|dead|death|killed|fatal\w*|fail\w*|perish\w*|` +
		`drown\w*|suffocate\w*|expire|doom\w*|grave|victim|poison\w*|` +
		`bad luck|better luck|too late|oh dear|you (lose|have lost)|try again|unsolved|` +
		`muert[oae]s?|matan?|fracas\w+|morre\w*|mort|tot`)
	// othersDoom is what becomes of an enemy.
	othersDoom = wholeWords(`(the|an?|your) (\w+ ){1,3}((is|are|lies|falls|drops|was|has|has been) )?(dead|die[sd]|killed|perishe[sd]|drowns)|` +
		`you('ve| have)? killed (the|all)|death of the`)
	// share follows the "completed" of a score.
	share       = &lazyregexp.Regexp{Pattern: `^ ?(only )?(\d+ ?)?(%|per ?cent)`}
	sentenceEnd = &lazyregexp.Regexp{Pattern: `[.!?]+`}
	denial      = &lazyregexp.Regexp{Pattern: `\b(not|never|no|\w+n't|if|unless|or|before)\b[^.!?,]{0,24}$`}
)

func wholeWords(pattern string) *lazyregexp.Regexp {
	return &lazyregexp.Regexp{Pattern: `\b(` + pattern + `)(\b|$)`}
}

// tone is how some texts read.
type tone struct {
	praise, happiness []string // the words
	doom              int
	death             bool
	mocks             bool // its praise leads straight to a death, and so is not counted
	gloom             bool // some of its doom may be the player's
}

func (s *Solver) toneOf(texts ...mention) tone {
	words := s.wordsOf(texts)
	t := tone{
		praise: asserted(praise, words), happiness: asserted(happiness, words),
		doom: len(doom.Get().FindAllString(words, 2)), death: asserted(death, words) != nil,
	}
	t.gloom = t.death || t.doom > 0 && doom.Get().MatchString(othersDoom.Get().ReplaceAllString(words, ""))
	if t.death && t.praise != nil && mocks(words) {
		t.praise, t.mocks = nil, true
	}
	return t
}

// mocks reports whether a text that does not say that the game is won has a death in the sentence of its first praise,
// or in the next.
func mocks(words string) bool {
	sentences := append(sentenceEnd.Get().Split(words, -1), "")
	i := slices.IndexFunc(sentences, func(s string) bool { return asserted(praise, s) != nil })
	return i >= 0 && asserted(victory, words) == nil && asserted(death, sentences[i]+"."+sentences[i+1]) != nil
}

// isWin reports whether the texts say something good, and nothing that outweighs it.
func (t *tone) isWin() bool {
	if t.death {
		return len(t.praise) > 1
	}
	return t.praise != nil || t.happiness != nil && t.doom == 0
}

// isDeath reports whether the texts tell plainly of the player's death or failure, and of nothing good.
func (t *tone) isDeath() bool { return t.death && t.praise == nil && !t.mocks }

// isGloomy reports whether the texts mention some doom that may be the player's, and nothing good.
func (t *tone) isGloomy() bool { return t.gloom && t.praise == nil && t.happiness == nil && !t.mocks }

// asserted returns the different matches in a text, other than those that it denies or only supposes.
func asserted(words *lazyregexp.Regexp, text string) (found []string) {
	const reach = 40 // of a denial
	for _, at := range words.Get().FindAllStringIndex(text, -1) {
		word := strings.TrimRight(text[at[0]:at[1]], " .!")
		if strings.HasPrefix(text[at[1]:], "'t") || share.Get().MatchString(text[at[1]:]) { // "you won't", "completed 10%"
			continue
		}
		if !denial.Get().MatchString(text[max(at[0]-reach, 0):at[0]]) && !slices.Contains(found, word) {
			found = append(found, word)
		}
	}
	return found
}

// mention is a message, or the description of a room.
type mention struct {
	ref    gac.Ref
	number int
}

func (s *Solver) text(m mention) string {
	if r := s.game.DB.Room(m.number); m.ref == gac.RefRoom && r != nil {
		return s.game.Charmap.Decode(r.Text)
	}
	if message := s.game.DB.Message(m.number); m.ref == gac.RefMessage && message != nil {
		return s.game.Charmap.Decode(message.Text)
	}
	return ""
}

var plainLetters = strings.NewReplacer("é", "e", "ê", "e", "á", "a", "í", "i", "ó", "o", "ú", "u")

func (s *Solver) wordsOf(texts []mention) string {
	var words []string
	for _, m := range texts {
		words = append(words, strings.Fields(s.text(m))...)
	}
	return plainLetters.Replace(strings.ToLower(strings.Join(words, " ")))
}

// mentions lists the messages that the engine does not print by itself, and the rooms.
func mentions(messages []uint8, rooms []uint16) (texts []mention) {
	for _, n := range messages {
		if n < gac.MessagePrompt {
			texts = append(texts, mention{gac.RefMessage, int(n)})
		}
	}
	for _, n := range rooms {
		texts = append(texts, mention{gac.RefRoom, int(n)})
	}
	return texts
}
