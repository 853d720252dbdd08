package syntax

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

// parser sorts the lines of one file into statements.
type parser struct {
	file     *File
	current  *Statement
	region   string
	brackets int
	openIf   Token // an IF that has had no END
}

// Parse reads a file whose lines end in \n. It gives up after maxErrors errors.
func Parse(name, text string, maxErrors int) *File {
	p := parser{file: &File{Name: name}}
	p.file.Lines, p.file.Errors = Lex(name, text, maxErrors)
	for _, l := range p.file.Lines {
		if len(p.file.Errors) >= maxErrors {
			break
		}
		p.add(l)
	}
	return p.file
}

func (p *parser) fail(problem Problem) { p.file.Errors = append(p.file.Errors, problem) }

func (p *parser) add(l Line) {
	s := p.current
	if l.Tokens[0].Kind == Drawing {
		if s != nil && s.Keyword == "picture" {
			s.Body = append(s.Body, l.Tokens)
			return
		}
		l.Tokens = Expand(nil, l.Tokens)
	}
	switch first := l.Tokens[0]; {
	case s != nil && s.takesAttributes(l):
		s.Head = append(s.Head, l.Tokens...)
	case s != nil && s.TakesConditions() && p.isCode(l.Tokens):
		p.addCode(l.Tokens)
	case s != nil && first.Is("stored"), s != nil && s.Keyword == "room" && (first.Is("exit") || first.Is("scenery")):
		s.Body = append(s.Body, l.Tokens)
	case first.Is("exit"):
		p.fail(ProblemAt(first.Pos(), "an exit must follow its room"))
	case first.Is("scenery"):
		p.fail(ProblemAt(first.Pos(), "scenery must follow its room"))
	case first.Kind == Word && IsKeyword(first.Text) && !first.Is("stored"):
		p.open(l)
	case s != nil && s.Keyword == "picture":
		s.Body = append(s.Body, l.Tokens)
	case first.Is("if"):
		p.fail(ProblemAt(first.Pos(), "a condition must follow high, low or a room"))
	default:
		p.fail(Unexpected("a keyword such as room, object or message", first, Keywords()...))
	}
}

// TakesConditions reports whether conditions may follow the statement's first line.
func (s *Statement) TakesConditions() bool {
	switch s.Keyword {
	case "room", "high", "low", "local", "insert", "replace":
		return true
	}
	return false
}

// takesAttributes reports whether a line carries on the head of a room or an object.
func (s *Statement) takesAttributes(l Line) bool {
	if l.indent <= s.indent || s.Body != nil || s.Code != nil {
		return false
	}
	first := l.Tokens[0]
	return s.Keyword == "room" && first.Is("picture") && len(l.Tokens) == 2 && !l.Tokens[1].Is("end") ||
		s.Keyword == "object" && (first.Is("room") && !HasText(l.Tokens) || first.Is("weight") || first.Is("nouns"))
}

// isCode settles the lines that could be read both ways, since ROOM, EXIT, VERB and others are also opcodes.
func (p *parser) isCode(tokens []Token) bool {
	first, second, third := tokens[0], Nth(tokens, 1), Nth(tokens, 2)
	if first.Kind != Word || !IsKeyword(first.Text) {
		return true
	}
	keyword := strings.ToLower(first.Text)
	if slices.Contains(textKeywords, keyword) {
		return second.Kind != Text
	}
	alone := len(tokens) == 1
	if slices.Contains(wordKeywords, keyword) {
		// The first word of scenery may be spelt like an opcode, but a line of conditions has no text straight after that.
		return alone || p.brackets > 0 || p.awaitsOperand() || second.isInfix() && third.Kind != Text
	}
	ended := tokens[len(tokens)-1].Is("end")
	inside := p.openIf.Kind != None
	switch keyword {
	case "verb", "noun", "adverb":
		return p.brackets > 0 || ended && third.isInfix() && len(tokens) > 4
	case "exit":
		_, opcode := gac.LookupOp(second.Text)
		return ended || alone || inside && opcode
	case "message":
		return second.isInfix() || ended || inside && (second.Kind == Text || !HasText(tokens))
	case "room", "picture":
		return second.isInfix() || ended && !HasText(tokens) && !third.Is("if") || alone || second.Is(")")
	}
	return second.isInfix()
}

// awaitsOperand reports whether the conditions so far end in a word that needs a value after it.
func (p *parser) awaitsOperand() bool {
	lines := p.current.Code
	if len(lines) == 0 {
		return false
	}
	line := lines[len(lines)-1]
	last := line[len(line)-1]
	const significant = 4
	op, ok := gac.LookupOp(last.Text[:min(len(last.Text), significant)])
	return last.Is("push") || last.Kind == Word && ok && op.Info().Form != gac.Bare
}

func (p *parser) addCode(tokens []Token) {
	if len(tokens) > 0 && tokens[0].Is("do") {
		tokens = tokens[1:]
	}
	for i, t := range tokens {
		switch {
		case t.Is("("):
			p.brackets++
		case t.Is(")"):
			p.brackets--
		case i > 0 && (tokens[i-1].Is("verb") || tokens[i-1].Is("noun") || tokens[i-1].Is("adve")):
			// This is a word of the vocabulary, even if it is END.
		case t.Is("end"):
			p.brackets, p.openIf = 0, Token{}
		case t.Is("if") && p.openIf.Kind == None:
			p.openIf = t
		case t.Is("if") && t.StartsLine && t.Column <= p.openIf.Column:
			p.file.Warnings = append(p.file.Warnings, game.Diagnostic{
				Pos:     p.openIf.Pos(),
				Message: "this IF has no END, so the next one is tried only when it is true",
			})
			p.openIf = t
		}
	}
	if len(tokens) > 0 {
		p.current.Code = append(p.current.Code, tokens)
	}
}

// open begins a statement.
func (p *parser) open(l Line) {
	p.current = nil
	p.brackets = 0
	p.openIf = Token{}
	s := &Statement{Head: l.Tokens, indent: l.indent, Region: p.region}
	switch first, second := l.Tokens[0], Nth(l.Tokens, 1); {
	case first.Is("duplicate"):
		if !slices.ContainsFunc([]string{"object", "room", "message", "picture", "local"}, second.Is) {
			p.fail(Unexpected("object, room, message, picture or local", second))
			return
		}
		s.Head, s.Duplicate = l.Tokens[1:], true
	case first.Is("replace") && game.KindCalled(second.Text) != gac.RefNone && !Nth(l.Tokens, 3).Is("condition"):
		s.Head, s.Replaces = l.Tokens[1:], true
	case first.Is("region") && second.Is("none") && len(l.Tokens) == 2:
		p.region = ""
	case first.Is("region") && len(l.Tokens) == 2:
		p.region = second.Label()
	}
	s.Keyword = strings.ToLower(s.Head[0].Text)
	p.current = s
	p.file.Statements = append(p.file.Statements, s)
	if n := s.headLength(); n < len(s.Head) {
		code := s.Head[n:]
		s.Head = s.Head[:n:n]
		p.addCode(code)
	}
}

// headLength returns how many tokens come before a condition that starts on the statement's own line.
func (s *Statement) headLength() int {
	switch s.Keyword {
	case "high", "low":
		return 1
	case "local":
		return 2
	case "insert", "replace":
		if len(s.Head) > 1 && s.Head[1].Is("room") {
			return 5
		}
		return 3
	case "room":
		if i := slices.IndexFunc(s.Head, func(t Token) bool { return t.Is("if") }); i > 0 {
			return i
		}
	}
	return len(s.Head)
}
