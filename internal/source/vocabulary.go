package source

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// word is a vocabulary entry and where it was written.
type word struct {
	gac.Word
	token syntax.Token
	// accented is the word as it was written, in capitals, if it has lost accents in being stored.
	accented string
}

// continuesWord reports whether a token is more of the spelling before it.
func continuesWord(t syntax.Token) bool { return t.Kind == syntax.Word && t.Glued && !t.Is(",") }

// words reads spellings up to the end of the line.
func (c *cursor) words() []word {
	var words []word
	for c.more() {
		if c.accept(",") {
			continue
		}
		t := c.next()
		var w word
		if t.Kind == syntax.Text {
			w.Text = string(c.unquote(nil, t, c.game.Charmap.WordCodes))
		} else {
			for next := c.peek(); continuesWord(next) && len(t.Text) <= gac.MaxTokenLength; next = c.peek() {
				t.Text += c.next().Text
			}
			var err error
			w.Text, err = c.game.Charmap.EncodeWord(t.Text)
			if err != nil {
				c.failUnlessInGame(t, "%v", err)
			}
		}
		w.token = t
		if w.Text == "" || len(w.Text) > gac.MaxTokenLength {
			c.fail(t, "a word must have 1 to %d characters", gac.MaxTokenLength)
			w.Text = "?" // so that storing it is not a second error
		}
		if c.game.Charmap.LosesAccents(t.Text) {
			w.accented = strings.ToUpper(t.Text)
		} else if c.beyondASCII {
			c.plainWords[w.Text] = true
		}
		// A word that is given with and without its accents is stored once.
		same := func(other word) bool { return other.Text == w.Text && other.accented != w.accented }
		if !c.beyondASCII || len(words) > maxRecords || !slices.ContainsFunc(words, same) {
			words = append(words, w)
		}
	}
	if words == nil {
		c.expected("one or more words", c.peek())
	}
	return words
}

func vocabulary(db *gac.Database, ref gac.Ref) *[]gac.Word {
	switch ref {
	case gac.RefVerb:
		return &db.Verbs
	case gac.RefNoun:
		return &db.Nouns
	}
	return &db.Adverbs
}

// vocabularies builds the three tables before anything can refer to a word.
func (c *compiler) vocabularies() {
	unsorted := map[gac.Ref]bool{}
	c.each("unsorted", func(c *compiler, s *statement) {
		args := c.after(s.Head)
		ref := game.KindCalled(strings.TrimSuffix(strings.ToLower(args.next().Text), "s"))
		if !game.IsVocabulary(ref) {
			args.expected("verbs, nouns or adverbs", args.last)
		}
		unsorted[ref] = args.finish()
	})
	for _, ref := range game.Vocabularies {
		table := vocabulary(c.game.DB, ref)
		c.indexWords(ref)
		c.deleteWords(ref)
		if written := c.writtenWords(ref); unsorted[ref] {
			*table = written
		} else {
			*table = mergeWords(*table, written)
		}
		c.indexWords(ref)
	}
	c.warnOfCollisions()
}

func (c *compiler) indexWords(ref gac.Ref) {
	c.wordNumbers[ref] = map[string]int{}
	for _, w := range slices.Backward(*vocabulary(c.game.DB, ref)) {
		c.wordNumbers[ref][w.Text] = int(w.Number)
	}
}

func (c *compiler) deleteWords(ref gac.Ref) {
	table := vocabulary(c.game.DB, ref)
	c.each("delete", func(c *compiler, s *statement) {
		args := c.after(s.Head)
		if !args.accept(game.Kinds[ref].Noun) {
			return
		}
		n := args.reference(ref, 1)
		before := len(*table)
		if !args.finish() {
			return
		}
		*table = slices.DeleteFunc(*table, func(w gac.Word) bool { return int(w.Number) == n })
		if len(*table) == before {
			args.failUnlessInGame(args.last, "there is no %s %d to delete", game.Kinds[ref].Noun, n)
		}
	})
}

// writtenWords collects the words that the source gives for one table, an object's nouns included.
func (c *compiler) writtenWords(ref gac.Ref) []gac.Word {
	var written []gac.Word
	for _, s := range c.statements {
		if s.ref == gac.RefObject && ref == gac.RefNoun && !s.rest.failed {
			if from, to, ok := findNouns(s.rest.tokens); ok {
				s.words = c.after(s.rest.tokens[from:to]).words()
				s.rest.tokens = slices.Concat(s.rest.tokens[:from], s.rest.tokens[to:])
			}
		} else if s.ref != ref || s.rest.failed {
			continue
		}
		if s.Replaces {
			written = slices.DeleteFunc(written, func(w gac.Word) bool { return int(w.Number) == s.number })
		}
		for _, w := range s.words {
			w.Number = uint8(s.number)
			written = append(written, w.Word)
			c.places.Words[game.WordPlace{Ref: ref, Number: s.number, Text: w.Text}] = w.token.Pos()
			if !s.implied {
				c.index.define(w.token, Thing{Kind: ref, Number: s.number})
			}
			if at := game.RecordPlace(ref, s.number); c.places.Records[at].Line == 0 {
				c.places.Records[at] = s.Pos()
			}
		}
		if s.ref == ref && len(s.words) > 0 {
			written[len(written)-1].Stored = c.stored(s)
		}
		if len(written) > maxRecords {
			c.errorAt(s.Pos(), "the game does not fit: it has more words than memory can hold")
			return nil
		}
	}
	return written
}

// findNouns finds "nouns" among an object's attributes, with the words after it, which run to the end of their line.
func findNouns(tokens []syntax.Token) (from, to int, found bool) {
	from = slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Is("nouns") })
	if from < 0 {
		return 0, 0, false
	}
	to = from + 1
	for to < len(tokens) && !tokens[to].StartsLine {
		to++
	}
	return from, to, true
}

// mergeWords replaces the synonyms of each number that is written. Spellings that stay keep their places,
// because order decides what a prefix matches; new ones go where the editor would put them.
func mergeWords(table, written []gac.Word) []gac.Word {
	type entry struct {
		number uint8
		text   string
	}
	wanted := map[entry]int{}
	numbers := map[uint8]bool{}
	for _, w := range written {
		wanted[entry{w.Number, w.Text}]++
		numbers[w.Number] = true
	}
	take := func(w gac.Word) bool {
		e := entry{w.Number, w.Text}
		wanted[e]--
		return wanted[e] >= 0
	}
	var kept, added []gac.Word
	for _, w := range table {
		if !numbers[w.Number] || take(w) {
			kept = append(kept, w)
		}
	}
	for _, w := range written {
		if take(w) {
			added = append(added, w)
		}
	}
	slices.SortStableFunc(added, func(a, b gac.Word) int { return strings.Compare(a.Text, b.Text) })
	for _, w := range added {
		// Searching from the end is not misled by one entry that sorts too late.
		at := len(kept)
		for at > 0 && kept[at-1].Text > w.Text {
			at--
		}
		extends := func(k gac.Word) bool { return k.Text != w.Text && strings.HasPrefix(k.Text, w.Text) }
		if later := slices.IndexFunc(kept[:at], extends); later >= 0 {
			at = later
		}
		kept = slices.Insert(kept, at, w)
	}
	return kept
}

func sameWords(a, b []gac.Word) bool {
	return slices.EqualFunc(a, b, func(x, y gac.Word) bool { return x.Number == y.Number && x.Text == y.Text })
}

// byNumber returns a vocabulary with its synonyms together.
func byNumber(words []gac.Word) []gac.Word {
	words = slices.Clone(words)
	slices.SortStableFunc(words, func(a, b gac.Word) int { return int(a.Number) - int(b.Number) })
	return words
}

// warnOfCollisions finds different words that are the same once their accents are gone.
func (c *compiler) warnOfCollisions() {
	if !c.beyondASCII {
		return
	}
	type meaning struct {
		ref     gac.Ref
		number  int
		written string
		pos     game.Pos
	}
	bySpelling := map[string][]meaning{}
	accented := map[game.WordPlace]string{}
	for _, s := range c.statements {
		for _, w := range s.words {
			ref := s.ref
			if ref == gac.RefObject {
				ref = gac.RefNoun
			}
			if w.accented != "" {
				accented[game.WordPlace{Ref: ref, Number: s.number, Text: w.Text}] = w.accented
			}
		}
	}
	for _, ref := range game.Vocabularies {
		for _, w := range *vocabulary(c.game.DB, ref) {
			at := game.WordPlace{Ref: ref, Number: int(w.Number), Text: w.Text}
			this := meaning{ref, at.Number, cmp.Or(accented[at], c.game.Charmap.Decode(w.Text)), c.places.Words[at]}
			i := slices.IndexFunc(bySpelling[w.Text], func(other meaning) bool { return other.written != this.written })
			if i >= 0 {
				other := bySpelling[w.Text][i]
				c.warnAt(cmp.Or(this.pos, other.pos), "%s (%s %d) and %s (%s %d) are both stored as %s, so the parser cannot tell them apart",
					game.Shorten(other.written), game.Kinds[other.ref].Noun, other.number,
					game.Shorten(this.written), game.Kinds[ref].Noun, this.number, game.Shorten(c.game.Charmap.Decode(w.Text)))
			}
			bySpelling[w.Text] = append(bySpelling[w.Text], this)
		}
	}
}
