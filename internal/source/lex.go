package source

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zxgac/zxgac/internal/game"
)

type tokenKind uint8

const (
	tokenEnd tokenKind = iota // there are no more
	tokenWord
	tokenText    // text holds what is between the quotes, escapes and line ends included
	tokenDrawing // a whole line that starts with a drawing command, to be cut up by expand
)

type token struct {
	text         string
	file         *string
	line, column int32
	kind         tokenKind
	startsLine   bool
	glued        bool // no space divides it from the token before
}

func (t token) pos() game.Pos {
	return game.Pos{File: *t.file, Line: int(t.line), Column: int(t.column)}
}

// is reports whether the token is a given word, in any case.
func (t token) is(word string) bool {
	return len(t.text) == len(word) && t.kind == tokenWord && strings.EqualFold(t.text, word)
}

func (t token) isNumber() bool { return t.kind == tokenWord && game.IsDigit(t.text[0]) }

// wronglyQuoted reports whether a word starts with a quote of a kind that does not begin a text.
func (t token) wronglyQuoted() bool {
	first, _ := utf8.DecodeRuneInString(t.text)
	return t.kind == tokenWord && strings.ContainsRune("'‘“”„«", first)
}

func (t token) String() string {
	switch t.kind {
	case tokenEnd:
		return "the end of the line"
	case tokenText:
		return `"` + game.Shorten(t.text) + `"`
	}
	return game.Shorten(t.text)
}

// line is the tokens of one line, and of the lines over which its texts run on. It is never empty.
type line struct {
	tokens []token
	indent int
}

// marks are the characters that are tokens by themselves.
const marks = "(),<>=+-"

type lexer struct {
	*compiler
	file         *string
	rest         string
	line, column int32
	indent       int
}

// lex cuts a file into lines. One that starts with a text continues the line before.
func (c *compiler) lex(file, text string) []line {
	l := lexer{compiler: c, file: &file, rest: text}
	// Lines share blocks of tokens, which saves growing and copying one long slice.
	const block, spare = 512, 32
	lines := make([]line, 0, min(strings.Count(text, "\n")+1, 8*block))
	var tokens []token
	start := 0
	for l.rest != "" {
		if last := tokens[start:]; cap(tokens)-len(tokens) < spare {
			tokens = append(make([]token, 0, block+2*len(last)), last...)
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
		if tokens[from].kind != tokenText || len(lines) == 0 {
			tokens[from].startsLine, start = true, from
			lines = append(lines, line{indent: indent})
		}
		lines[len(lines)-1].tokens = tokens[start:len(tokens):len(tokens)]
	}
	return lines
}

// drawing takes a whole line as one token, if it starts with a drawing command and holds no text.
// Such lines would make most of a game's tokens, and none is needed until its picture is compiled.
func (l *lexer) drawing() (token, bool) {
	l.span(classBlank)
	text, rest, _ := strings.Cut(l.rest, "\n")
	if name, _, _ := strings.Cut(text, " "); drawOps[name] == 0 || strings.Contains(text, `"`) {
		return token{}, false
	}
	l.rest = rest
	return token{text: text, file: l.file, line: l.line, column: l.column, kind: tokenDrawing}, true
}

// expand appends the tokens of a line, cutting it up if the lexer left it whole.
func (c *compiler) expand(to, line []token) []token {
	first := line[0]
	if first.kind != tokenDrawing {
		return append(to, line...)
	}
	l := lexer{compiler: c, file: first.file, rest: first.text, line: first.line, column: first.column}
	start := len(to)
	to = l.tokens(to)
	to[start].startsLine = true
	return append(to, line[1:]...)
}

func indentation(text string) int {
	width := 0
	for _, r := range text {
		switch {
		case r == '\t':
			width += 8 - width%8
		case isBlank(r):
			width++
		default:
			return width
		}
	}
	return width
}

// isBlank accepts a byte order mark too, since joining two files leaves one in the middle.
func isBlank(r rune) bool {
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
func (l *lexer) tokens(tokens []token) []token {
	for first := true; ; first = false {
		spaced := l.span(classBlank) != ""
		if l.rest == "" || l.rest[0] == '\n' || l.rest[0] == '#' {
			_, l.rest, _ = strings.Cut(l.rest, "\n")
			return tokens
		}
		t := token{file: l.file, line: l.line, column: l.column, kind: tokenWord, glued: !spaced && !first}
		switch {
		case l.rest[0] == '"':
			l.advance(1)
			t.kind, t.text = tokenText, l.text(t)
		case classes[l.rest[0]] == classMark:
			t.text = l.rest[:1]
			l.rest = l.rest[1:]
			l.column++
		default:
			t.text = l.span(classWord)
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
		case isBlank(rune(c)):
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
func (l *lexer) text(opening token) string {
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
			return all[:size]
		case strings.HasPrefix(l.rest, `\"`), strings.HasPrefix(l.rest, `\\`):
			size += len(l.advance(2))
		case strings.HasPrefix(l.rest, `\`):
			size += len(l.advance(1))
		case l.rest != "" && indentation(l.rest[1:]) > l.indent:
			size += len(l.advance(1))
			l.line, l.column = l.line+1, 1
		default:
			l.errorAt(opening.pos(), "this text has no closing quote (to run on, the next line must be indented further)")
			return all[:size]
		}
	}
}
