package source

import (
	"maps"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

// statement is a line that starts with a keyword, together with the lines that belong to it.
type statement struct {
	keyword string  // in lower case
	head    []token // the keyword, and the rest of its line
	indent  int
	body    [][]token // exits, drawing commands and stored bytes
	code    [][]token // conditions, line by line
	region  string

	replaces, duplicate bool

	// What numbering finds out.
	ref     gac.Ref
	number  int
	name    token
	rest    *cursor // the head after the number and the name
	words   []word
	defines bool // it makes a record, and does not just add to one
	implied bool // it is a direction that only an exit names
}

func (s *statement) pos() game.Pos { return s.head[0].pos() }

func (s *statement) takesConditions() bool {
	switch s.keyword {
	case "room", "high", "low", "local", "insert", "replace":
		return true
	}
	return false
}

// handlers does the work of each keyword, once names have their numbers. Those with none act earlier.
var handlers map[string]func(*compiler, *statement)

func init() {
	handlers = map[string]func(*compiler, *statement){
		"start": (*compiler).start, "object": (*compiler).object, "room": (*compiler).room,
		"message": (*compiler).message, "picture": (*compiler).picture,
		"high": (*compiler).section, "low": (*compiler).section, "local": (*compiler).section,
		"insert": (*compiler).edit, "replace": (*compiler).edit, "delete": (*compiler).remove,
		"title": (*compiler).title, "region": (*compiler).region, "string": (*compiler).engineString,
		"author": (*compiler).author, "blurb": (*compiler).blurb, "ifid": (*compiler).ifid,
		"font": (*compiler).font, "glyph": (*compiler).glyph, "screen": (*compiler).screen,
		"dictionary": (*compiler).dictionary, "scratch": (*compiler).scratch, "tail": (*compiler).tail,
		"verb": nil, "noun": nil, "adverb": nil, "unsorted": nil, "marker": nil, "counter": nil, "const": nil,
		"name": nil, "char": nil, "case": nil, "include": nil, "duplicate": nil, "version": nil,
	}
}

func keywords() []string { return append(slices.Sorted(maps.Keys(handlers)), "exit") }

func isKeyword(word string) bool {
	var buffer [16]byte
	lower := buffer[:copy(buffer[:], word)]
	for i, c := range lower {
		if c >= 'A' && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	_, ok := handlers[string(lower)]
	return ok || strings.EqualFold(word, "exit") || strings.EqualFold(word, "stored")
}

// grouper sorts the lines of one file into statements.
type grouper struct {
	*compiler
	current    *statement
	regionName string
	brackets   int
	openIf     token // an IF that has had no END
}

func (c *compiler) group(file, text string) {
	g := grouper{compiler: c}
	for _, l := range c.lex(file, text) {
		if c.enoughErrors() {
			return
		}
		g.add(l)
	}
}

func (g *grouper) add(l line) {
	s := g.current
	if l.tokens[0].kind == tokenDrawing {
		if s != nil && s.keyword == "picture" {
			s.body = append(s.body, l.tokens)
			return
		}
		l.tokens = g.expand(nil, l.tokens)
	}
	switch first := l.tokens[0]; {
	case s != nil && s.takesAttributes(l):
		s.head = append(s.head, l.tokens...)
	case s != nil && s.takesConditions() && g.isCode(l):
		g.addCode(l.tokens)
	case s != nil && first.is("stored"), s != nil && s.keyword == "room" && first.is("exit"):
		s.body = append(s.body, l.tokens)
	case first.is("exit"):
		g.errorAt(first.pos(), "an exit must follow its room")
	case first.kind == tokenWord && isKeyword(first.text) && !first.is("stored"):
		g.open(l)
	case s != nil && s.keyword == "picture":
		s.body = append(s.body, l.tokens)
	case first.is("if"):
		g.errorAt(first.pos(), "a condition must follow high, low or a room")
	default:
		g.after(l.tokens).expected("a keyword such as room, object or message", first, keywords()...)
	}
}

// takesAttributes reports whether a line carries on the head of a room or an object.
func (s *statement) takesAttributes(l line) bool {
	if l.indent <= s.indent || s.body != nil || s.code != nil {
		return false
	}
	first := l.tokens[0]
	return s.keyword == "room" && first.is("picture") && len(l.tokens) == 2 && !l.tokens[1].is("end") ||
		s.keyword == "object" && (first.is("room") && !hasText(l.tokens) || first.is("weight") || first.is("nouns"))
}

func hasText(tokens []token) bool {
	return slices.ContainsFunc(tokens, func(t token) bool { return t.kind == tokenText })
}

func isInfix(t token) bool {
	_, ok := infix(t)
	return ok
}

// isCode settles the lines that could be read both ways, since ROOM, EXIT, VERB and others are also opcodes.
func (g *grouper) isCode(l line) bool {
	first := l.tokens[0]
	if first.kind != tokenWord || !isKeyword(first.text) {
		return true
	}
	c := g.after(l.tokens)
	if isMetadata(first.text) {
		return c.peek().kind != tokenText
	}
	ended := l.tokens[len(l.tokens)-1].is("end")
	inside := g.openIf.kind != tokenEnd
	switch strings.ToLower(first.text) {
	case "verb", "noun", "adverb":
		return g.brackets > 0 || ended && isInfix(c.ahead(1)) && len(c.tokens) > 3
	case "exit":
		_, opcode := gac.LookupOp(c.peek().text)
		return ended || !c.more() || inside && opcode
	case "message":
		return isInfix(c.peek()) || ended || inside && (c.peek().kind == tokenText || !hasText(c.tokens))
	case "room", "picture":
		return isInfix(c.peek()) || ended && !hasText(c.tokens) && !c.ahead(1).is("if") || !c.more() || c.peek().is(")")
	}
	return isInfix(c.peek())
}

func (g *grouper) addCode(tokens []token) {
	if len(tokens) > 0 && tokens[0].is("do") {
		tokens = tokens[1:]
	}
	for i, t := range tokens {
		switch {
		case t.is("("):
			g.brackets++
		case t.is(")"):
			g.brackets--
		case i > 0 && (tokens[i-1].is("verb") || tokens[i-1].is("noun") || tokens[i-1].is("adve")):
			// This is a word of the vocabulary, even if it is END.
		case t.is("end"):
			g.brackets, g.openIf = 0, token{}
		case t.is("if") && g.openIf.kind == tokenEnd:
			g.openIf = t
		case t.is("if") && t.startsLine && t.column <= g.openIf.column:
			g.warnAt(g.openIf.pos(), "this IF has no END, so the next one is tried only when it is true")
			g.openIf = t
		}
	}
	if len(tokens) > 0 {
		g.current.code = append(g.current.code, tokens)
	}
}

func (g *grouper) open(l line) {
	g.current = nil
	g.brackets = 0
	g.openIf = token{}
	s := &statement{head: l.tokens, indent: l.indent, region: g.regionName}
	c := g.after(l.tokens)
	switch second := c.peek(); {
	case l.tokens[0].is("duplicate"):
		if !slices.ContainsFunc([]string{"object", "room", "message", "picture", "local"}, second.is) {
			c.expected("object, room, message, picture or local", second)
			return
		}
		s.head, s.duplicate = c.tokens, true
	case l.tokens[0].is("replace") && game.KindCalled(second.text) != gac.RefNone && !c.ahead(2).is("condition"):
		s.head, s.replaces = c.tokens, true
	}
	s.keyword = strings.ToLower(s.head[0].text)
	g.current = s
	switch s.keyword {
	case "include":
		g.include(c)
		return
	case "version":
		if v := c.number("the version", 1, 0xFFFF); c.finish() && v > languageVersion {
			c.fail(c.last, "this source needs version %d of the language, and this zxgac knows version %d", v, languageVersion)
		}
	case "region":
		if name := c.label("the region's name"); !c.more() {
			g.regionName = name
			if c.last.is("none") {
				g.regionName = ""
			}
			return
		}
	}
	g.statements = append(g.statements, s)
	if n := s.headLength(); n < len(s.head) {
		code := s.head[n:]
		s.head = s.head[:n:n]
		g.addCode(code)
	}
}

// headLength returns how many tokens come before a condition that starts on the statement's own line.
func (s *statement) headLength() int {
	switch s.keyword {
	case "high", "low":
		return 1
	case "local":
		return 2
	case "insert", "replace":
		if len(s.head) > 1 && s.head[1].is("room") {
			return 5
		}
		return 3
	case "room":
		if i := slices.IndexFunc(s.head, func(t token) bool { return t.is("if") }); i > 0 {
			return i
		}
	}
	return len(s.head)
}

// Resembles reports whether a text starts as source does, so that its errors are worth listing.
func Resembles(text string) bool {
	for line := range strings.Lines(text) {
		if words := strings.Fields(strings.TrimLeftFunc(line, isBlank)); len(words) > 0 && words[0][0] != '#' {
			return isKeyword(words[0]) || game.Suggest(words[0], keywords()) != ""
		}
	}
	return false
}
