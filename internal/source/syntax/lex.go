package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

// Line is the tokens of one line, and of the lines over which its texts run on. It is never empty.
type Line struct {
	Tokens []Token
	indent int
}

// marks are the characters that are tokens by themselves.
const marks = "(),<>=+-"

// IsMark reports a bracket, a comma or a sign.
func (t Token) IsMark() bool { return t.Kind == Word && strings.IndexByte(marks, t.Text[0]) >= 0 }

type lexer struct {
	file         *string
	rest         string
	line, column int32
	indent       int
	errors       []Problem
}

// Lex cuts a file into lines. One that starts with a text continues the line before. It gives up after maxErrors errors.
func Lex(file, text string, maxErrors int) ([]Line, []Problem) {
	l := lexer{file: &file, rest: text}
	// Lines share blocks of tokens, which saves growing and copying one long slice.
	const block, spare = 512, 32
	lines := make([]Line, 0, min(strings.Count(text, "\n")+1, 8*block))
	var tokens []Token
	start := 0
	for l.rest != "" && len(l.errors) < maxErrors {
		if last := tokens[start:]; cap(tokens)-len(tokens) < spare {
			tokens = append(make([]Token, 0, block+2*len(last)), last...)
			start = 0
		}
		l.line++
		l.column = 1
		l.indent = indentation(l.rest)
		indent, from := l.indent, len(tokens)
		if t, ok := l.drawing(); ok {
			tokens = append(tokens, t)
		} else {
			tokens = l.tokens(tokens)
		}
		if len(tokens) == from {
			continue
		}
		if tokens[from].Kind != Text || len(lines) == 0 {
			tokens[from].StartsLine, start = true, from
			lines = append(lines, Line{indent: indent})
		}
		lines[len(lines)-1].Tokens = tokens[start:len(tokens):len(tokens)]
	}
	return lines, l.errors
}

// drawing takes a whole line as one token, if it starts with a drawing command and holds no text.
// Such lines would make most of a game's tokens, and none is needed until its picture is compiled.
func (l *lexer) drawing() (Token, bool) {
	l.span(classBlank)
	text, rest, _ := strings.Cut(l.rest, "\n")
	if name, _, _ := strings.Cut(text, " "); drawOps[name] == 0 || strings.Contains(text, `"`) {
		return Token{}, false
	}
	l.rest = rest
	return Token{Text: text, file: l.file, Line: l.line, Column: l.column, Kind: Drawing}, true
}

// Expand appends the tokens of a line, cutting it up if the lexer left it whole.
func Expand(to, line []Token) []Token {
	first := line[0]
	if first.Kind != Drawing {
		return append(to, line...)
	}
	l := lexer{file: first.file, rest: first.Text, line: first.Line, column: first.Column}
	start := len(to)
	to = l.tokens(to)
	to[start].StartsLine = true
	return append(to, line[1:]...)
}

func indentation(text string) int {
	width := 0
	for _, r := range text {
		switch {
		case r == '\t':
			width += 8 - width%8
		case IsBlank(r):
			width++
		default:
			return width
		}
	}
	return width
}

// IsBlank reports white space within a line. It accepts a byte order mark too, since joining two files leaves one in the middle.
func IsBlank(r rune) bool {
	if r < utf8.RuneSelf {
		return r == ' ' || r == '\t' || r == '\f'
	}
	return isWideBlank(r)
}

func isWideBlank(r rune) bool { return unicode.IsSpace(r) || r == '\uFEFF' }

func (l *lexer) advance(n int) string {
	text := l.rest[:n]
	l.rest = l.rest[n:]
	l.column += int32(utf8.RuneCountInString(text))
	return text
}

// tokens appends those of one line, and moves to the next.
func (l *lexer) tokens(tokens []Token) []Token {
	for first := true; ; first = false {
		spaced := l.span(classBlank) != ""
		if l.rest == "" || l.rest[0] == '\n' || l.rest[0] == '#' {
			_, l.rest, _ = strings.Cut(l.rest, "\n")
			return tokens
		}
		t := Token{file: l.file, Line: l.line, Column: l.column, Kind: Word, Glued: !spaced && !first}
		switch {
		case l.rest[0] == '"':
			l.advance(1)
			l.text(&t)
		case classes[l.rest[0]] == classMark:
			t.Text = l.rest[:1]
			l.rest = l.rest[1:]
			l.column++
		default:
			t.Text = l.span(classWord)
		}
		tokens = append(tokens, t)
	}
}

// class says what a byte can be part of.
type class uint8

const (
	classWord class = iota
	classBlank
	classMark // it ends a word
	classWide // it starts a character beyond ASCII
)

var classes = func() (of [256]class) {
	for c := range of {
		switch {
		case c >= utf8.RuneSelf:
			of[c] = classWide
		case IsBlank(rune(c)):
			of[c] = classBlank
		case strings.ContainsRune(marks+"\n\"#", rune(c)):
			of[c] = classMark
		}
	}
	return of
}()

// span moves past blanks, or past a word.
func (l *lexer) span(wanted class) string {
	text := l.rest
	size := 0
	column := l.column
	for ; size < len(text); column++ {
		if found := classes[text[size]]; found == wanted {
			size++
		} else if found != classWide {
			break
		} else if r, n := utf8.DecodeRuneInString(text[size:]); isWideBlank(r) == (wanted == classBlank) {
			size += n
		} else {
			break
		}
	}
	l.rest, l.column = text[size:], column
	return text[:size]
}

// text reads up to a closing quote. It runs on over lines that are indented further than the one that holds
// its start, so a quote that was forgotten spoils no more than its own record.
func (l *lexer) text(t *Token) {
	t.Kind = Text
	all, size := l.rest, 0
	for {
		n := strings.IndexAny(l.rest, "\"\\\n")
		if n < 0 {
			n = len(l.rest)
		}
		size += len(l.advance(n))
		switch {
		case strings.HasPrefix(l.rest, `"`):
			l.advance(1)
			t.Text = all[:size]
			return
		case strings.HasPrefix(l.rest, `\"`), strings.HasPrefix(l.rest, `\\`):
			size += len(l.advance(2))
		case strings.HasPrefix(l.rest, `\`):
			size += len(l.advance(1))
		case l.rest != "" && indentation(l.rest[1:]) > l.indent:
			size += len(l.advance(1))
			l.line, l.column = l.line+1, 1
		default:
			l.errors = append(l.errors, ProblemAt(t.Pos(), "this text has no closing quote (to run on, the next line must be indented further)"))
			t.Text, t.unclosed = all[:size], true
			return
		}
	}
}
