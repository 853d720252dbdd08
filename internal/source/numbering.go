package source

import (
	"crypto/sha256"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// inlinePrefix starts the key of a message that is written where it is used. No name can start so.
const inlinePrefix = "@"

type numbering struct {
	taken  [gac.RefCount]map[int]bool
	chosen [gac.RefCount]map[string]int // what the numbers file holds, and will hold
	held   [gac.RefCount]map[int]bool   // the numbers in it
	lowest [gac.RefCount]int            // every number below is taken
	inline map[string]bool              // the keys of the inline messages in use

	hasNumbersFile bool
	changed        bool // the numbers file needs writing

	declared   [gac.RefCount]map[string]int // the words that have numbers so far
	plainWords map[string]bool              // the spellings that are written with no accent
	borrowers  [gac.RefCount][]gac.Ref      // the kinds that borrow from each
}

// numberAll gives every declaration its number: first those that state one, then those that had one last time.
func (c *compiler) numberAll() {
	for ref := range gac.RefCount {
		c.taken[ref] = map[int]bool{}
		c.held[ref] = map[int]bool{}
		c.chosen[ref] = map[string]int{}
		c.declared[ref] = map[string]int{}
	}
	c.inline = map[string]bool{}
	c.plainWords = map[string]bool{}
	c.keptCodes = map[rune]byte{}
	c.takeExisting()
	c.each("name", (*compiler).name)
	waiting := c.readSubjects()
	waiting = append(waiting, c.impliedVerbs()...)
	if !c.patching {
		c.readNumbersFile(NumbersPath(c.root))
	}
	waiting = slices.DeleteFunc(waiting, c.reuseNumber)
	if len(waiting) > 0 {
		c.takeMentioned(gac.RefMarker, gac.RefCounter)
	}
	c.chooseAll(waiting)
	for _, s := range waiting {
		if !s.defines {
			c.findSubject(s)
		}
	}
}

// readSubjects reads what each statement is about, and returns those whose numbers are not yet settled.
func (c *compiler) readSubjects() (waiting []*statement) {
	for _, s := range c.statements {
		s.ref = game.KindCalled(s.Keyword)
		if s.ref != gac.RefNone && !c.subject(s) {
			waiting = append(waiting, s)
		}
		if lender, _ := splitQualified(s.name.Text); s.borrows() && !slices.Contains(c.borrowers[lender], s.ref) {
			c.borrowers[lender] = append(c.borrowers[lender], s.ref)
		}
	}
	return waiting
}

// chooseAll numbers the new declarations. Within a kind, those that borrow a number go first, while it is still free.
func (c *compiler) chooseAll(waiting []*statement) {
	for _, ref := range game.NamedKinds {
		for _, borrowers := range []bool{true, false} {
			for _, s := range waiting {
				if s.ref == ref && s.defines && s.borrows() == borrowers && !c.enoughErrors() {
					c.choose(s)
				}
			}
		}
	}
}

// findSubject looks up the name in a statement that only adds to a record.
func (c *compiler) findSubject(s *statement) {
	name := cursor{compiler: c, tokens: []syntax.Token{s.name}}
	s.number = name.reference(s.ref, game.Kinds[s.ref].Lowest)
	s.rest.failed = s.rest.failed || s.number == 0
}

// assignNumber gives a declaration a number, and records its name for that number.
func (c *compiler) assignNumber(s *statement, n int) {
	s.number = n
	c.taken[s.ref][n] = true
	if s.name.Kind == syntax.Word && !s.borrows() {
		c.addName(s.rest, s.ref, s.name, n)
	}
	for _, w := range s.words {
		c.declared[s.ref][w.Text] = n
	}
	switch thing, stated := (Thing{Kind: s.ref, Number: n}), syntax.Nth(s.Head, 1); {
	case stated.IsNumber() && s.defines:
		c.index.define(stated, thing)
	case stated.IsNumber():
		c.index.use(stated, thing)
	case s.borrows() && !game.IsVocabulary(s.ref):
		c.index.defineUnnamed(s.Head[0], thing)
	}
	if game.Kinds[s.ref].Lowest == 0 {
		c.places.Records[game.RecordPlace(s.ref, n)] = s.Pos()
	}
	if _, _, hasNouns := findNouns(s.rest.tokens); hasNouns && s.ref == gac.RefObject {
		c.taken[gac.RefNoun][n] = true
	}
}

// keys returns what the numbers file may call a declaration.
func (s *statement) keys() []string {
	if !game.IsVocabulary(s.ref) {
		return []string{strings.ToLower(s.name.Text)}
	}
	var keys []string
	add := func(spelling string) {
		if !game.IsIdentifier(spelling) {
			spelling = fmt.Sprintf("0x%X", spelling)
		}
		keys = append(keys, spelling)
	}
	for _, w := range s.words {
		if w.accented != "" {
			add(w.accented)
		}
		// A word keeps its number when it gains an accent, but never takes that of another word.
		if w.accented == "" || !s.rest.plainWords[w.Text] {
			add(w.Text)
		}
	}
	return keys
}

// reuseNumber gives a name the number that it has elsewhere or had last time, and reports whether it could.
func (c *compiler) reuseNumber(s *statement) bool {
	if !s.defines || s.borrows() {
		return false
	}
	if n, ok := c.existing(s); ok {
		c.assignNumber(s, n)
		return true
	}
	for _, key := range s.keys() {
		n, ok := c.chosen[s.ref][key]
		if ok && !c.taken[s.ref][n] {
			c.assignNumber(s, n)
			return true
		}
		if ok {
			c.warnAt(s.Pos(), "%s was %s %d, which is now given to another: old saved positions and traces may not fit",
				key, game.Kinds[s.ref].Noun, n)
			delete(c.chosen[s.ref], key)
		}
	}
	return false
}

// existing finds the number that a declaration's name, or its first word, already has.
func (c *compiler) existing(s *statement) (int, bool) {
	if !game.IsVocabulary(s.ref) {
		return c.game.Names.Number(s.ref, s.name.Text)
	}
	for _, w := range c.game.DB.Vocabulary(game.Kinds[s.ref].Table) {
		if w.Text == s.words[0].Text {
			return int(w.Number), true
		}
	}
	return 0, false
}

func (c *compiler) choose(s *statement) {
	if s.borrows() {
		c.shareNumber(s)
		return
	}
	if n, ok := c.existing(s); ok {
		c.assignNumber(s, n)
		return
	}
	if s.implied {
		c.takeMentioned(gac.RefVerb)
	}
	// Conditions such as GET NO1 rely on a noun and an object sharing a number only when they belong together.
	var others []gac.Ref
	switch s.ref {
	case gac.RefNoun:
		others = []gac.Ref{gac.RefObject}
	case gac.RefObject:
		others = []gac.Ref{gac.RefNoun}
	}
	for _, ref := range c.borrowers[s.ref] {
		if !slices.Contains(others, ref) {
			others = append(others, ref)
		}
	}
	if n := c.free(s.rest, s.Head[0], s.ref, s.keys()[0], others); !s.rest.failed {
		c.assignNumber(s, n)
	}
}

// shareNumber gives a declaration the number of something else.
func (c *compiler) shareNumber(s *statement) {
	ref, name := splitQualified(s.name.Text)
	n, ok := c.game.Lookup(ref, name)
	if spelling, err := c.game.Charmap.EncodeWord(name); err == nil && !ok {
		n, ok = c.declared[ref][spelling]
	}
	switch k := game.Kinds[s.ref]; {
	case ref == gac.RefNone:
		s.rest.expected("a name, or a kind and a name such as object.lamp", s.name)
	case !ok && slices.Index(game.NamedKinds, ref) >= slices.Index(game.NamedKinds, s.ref):
		s.rest.failUnlessInGame(s.name, "to lend its number to %s, %s %s must be declared with one",
			game.WithArticle(k.Noun), game.Kinds[ref].Noun, game.Shorten(name))
	case !ok:
		s.rest.failUnlessInGame(s.name, "%s", c.game.Unknown(ref, name))
	case n < k.Lowest || n > k.Highest:
		s.rest.fail(s.name, "%v is %d, and %s must be from %d to %d", s.name, n, game.WithArticle(k.Noun), k.Lowest, k.Highest)
	default:
		c.index.use(s.name, Thing{Kind: ref, Number: n})
		c.assignNumber(s, n)
	}
}

// free picks the lowest unused number. If it can, it avoids those that removed names had, and those in use in some other kinds.
func (c *compiler) free(args *cursor, at syntax.Token, ref gac.Ref, key string, others []gac.Ref) int {
	k := game.Kinds[ref]
	c.lowest[ref] = max(c.lowest[ref], k.FirstFree)
	for c.taken[ref][c.lowest[ref]] {
		c.lowest[ref]++
	}
	for _, avoid := range []struct{ held, shared bool }{{true, true}, {false, true}, {false, false}} {
		for n := c.lowest[ref]; n <= k.LastFree; n++ {
			shared := slices.ContainsFunc(others, func(other gac.Ref) bool {
				return c.taken[other][n] || avoid.held && c.held[other][n]
			})
			if c.taken[ref][n] || avoid.held && c.held[ref][n] || avoid.shared && shared {
				continue
			}
			if c.held[ref][n] {
				maps.DeleteFunc(c.chosen[ref], func(_ string, old int) bool { return old == n })
			}
			c.taken[ref][n] = true
			c.chosen[ref][key] = n
			c.changed = true
			return n
		}
	}
	args.fail(at, "there is no number left for this %s: all from %d to %d are in use", k.Noun, k.FirstFree, k.LastFree)
	return k.FirstFree
}

// inlineMessage returns the number of a message that is written in a condition, and adds it if it is new.
func (c *cursor) inlineMessage() int {
	at := c.peek()
	text := c.gameText()
	sum := sha256.Sum256([]byte(c.game.Charmap.Portable(text)))
	key := fmt.Sprintf("%s%x", inlinePrefix, sum[:6])
	n, known := c.chosen[gac.RefMessage][key]
	if c.failed {
		return n
	}
	if c.inline[key] {
		c.index.use(at, Thing{Kind: gac.RefMessage, Number: n})
		return n
	}
	if !known || c.taken[gac.RefMessage][n] {
		n = c.free(c, at, gac.RefMessage, key, nil)
		if c.failed {
			return n
		}
	}
	c.inline[key] = true
	c.taken[gac.RefMessage][n] = true
	c.index.define(at, Thing{Kind: gac.RefMessage, Number: n})
	c.game.DB.Messages = append(c.game.DB.Messages, gac.Message{Number: uint8(n), Text: text})
	c.places.Records[game.RecordPlace(gac.RefMessage, n)] = at.Pos()
	return n
}

// takeExisting keeps new names off every number that the game being patched defines or mentions.
func (c *compiler) takeExisting() {
	db := c.game.DB
	for _, ref := range game.NamedKinds {
		for n := range c.game.Names.Numbers(ref) {
			c.taken[ref][n] = true
		}
		for _, n := range recordNumbers(db, ref) {
			c.taken[ref][n] = true
		}
	}
	for _, room := range db.Rooms {
		c.taken[gac.RefPicture][int(room.Picture)] = true
		for _, exit := range room.Exits {
			c.taken[gac.RefRoom][int(exit.Room)] = true
			c.taken[gac.RefVerb][int(exit.Verb)] = true
		}
	}
	for _, object := range db.Objects {
		c.taken[gac.RefRoom][int(object.Room)] = true
	}
	for _, condition := range db.AllConditions() {
		c.taken[gac.RefRoom][int(condition.ID.Room)] = true
		for _, m := range bytecode.Mentions(condition.Code) {
			c.taken[m.Ref][m.Number] = true
		}
	}
}

// takeMentioned keeps new names of some kinds off numbers that are used with no declaration, as in SET 9.
func (c *compiler) takeMentioned(refs ...gac.Ref) {
	take := func(ref gac.Ref, t syntax.Token) {
		if t.IsNumber() && slices.Contains(refs, ref) {
			c.taken[ref][parseNumber(t.Text)] = true
		}
	}
	for _, s := range c.statements {
		s.eachExitVerb(func(t syntax.Token) { take(gac.RefVerb, t) })
		for _, code := range s.Code {
			for i := 1; i < len(code); i++ {
				if !code[i].IsNumber() {
					continue
				}
				before := code[i-1]
				if before.Is("(") && i > 1 {
					before = code[i-2]
				}
				op, _ := findOp(before.Text)
				if operands := op.Info().Operands; len(operands) > 0 {
					take(operands[len(operands)-1], code[i])
				}
			}
		}
	}
}
