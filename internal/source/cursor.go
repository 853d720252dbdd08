package source

import (
	"encoding/hex"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// cursor reads values from tokens. It reports only the first error, after which it seems to be at its end.
type cursor struct {
	*compiler
	tokens []syntax.Token
	last   syntax.Token
	failed bool
}

// after returns a cursor for what follows the first of some tokens.
func (c *compiler) after(tokens []syntax.Token) *cursor {
	return &cursor{compiler: c, tokens: tokens[1:], last: tokens[0]}
}

func (c *cursor) more() bool { return len(c.tokens) > 0 && !c.failed }

func (c *cursor) ahead(n int) syntax.Token {
	if n < len(c.tokens) && !c.failed {
		return c.tokens[n]
	}
	return c.last.Past()
}

func (c *cursor) peek() syntax.Token { return c.ahead(0) }

func (c *cursor) next() syntax.Token {
	if !c.more() {
		return c.peek()
	}
	c.last, c.tokens = c.tokens[0], c.tokens[1:]
	return c.last
}

// accept takes the next token if it is a given word.
func (c *cursor) accept(word string) bool {
	found := c.more() && c.tokens[0].Is(word)
	if found {
		c.next()
	}
	return found
}

func (c *cursor) fail(t syntax.Token, format string, args ...any) {
	c.failWith(func() syntax.Problem { return syntax.ProblemAt(t.Pos(), format, args...) })
}

func (c *cursor) expected(what string, t syntax.Token, choices ...string) {
	c.failWith(func() syntax.Problem { return syntax.Unexpected(what, t, choices...) })
}

// failWith describes the problem only if it will be reported, since the search for a near miss is slow.
func (c *cursor) failWith(describe func() syntax.Problem) {
	if !c.failed && !c.enoughErrors() {
		c.report(describe())
	}
	c.failed = true
}

// finish complains of anything that is left, and reports whether all was well.
func (c *cursor) finish() bool {
	if c.more() {
		c.expected("the end of the line", c.peek())
	}
	return !c.failed
}

// number reads a number or a constant.
func (c *cursor) number(what string, lowest, highest int) int {
	t := c.next()
	n, constant := 0, false
	if t.Kind == syntax.Word && !t.IsNumber() {
		n, constant = c.game.Names.Number(gac.RefNumber, t.Text)
	}
	switch {
	case t.IsNumber():
		n = parseNumber(t.Text)
	case constant:
		c.index.use(t, Constant(t.Text, n))
	case c.mayBeInGame(t):
		c.failed = true
	default:
		c.expected(what, t, c.game.Names.All(gac.RefNumber)...)
	}
	if n < lowest || n > highest {
		c.fail(t, "%s must be a number from %d to %d, not %v", what, lowest, highest, t)
		return lowest
	}
	return n
}

// parseNumber returns -1 if a text is not a number. Short decimals take a fast path, since a game has thousands.
func parseNumber(text string) int {
	n, err := strconv.Atoi(text)
	if err != nil {
		n, err = plaintext.Number(text, 0, 1<<30)
		if err != nil {
			return -1
		}
	}
	return n
}

// reference reads the number or the name of something.
func (c *cursor) reference(ref gac.Ref, lowest int) int {
	t, k := c.peek(), game.Kinds[ref]
	if t.Kind != syntax.Word || t.IsNumber() {
		n := c.number(game.WithArticle(k.Noun), lowest, k.Highest)
		if !c.failed {
			c.index.use(t, Thing{Kind: ref, Number: n})
		}
		return n
	}
	thing, ok := c.named(ref, c.next().Text)
	if !ok {
		c.failUnknown(ref, t)
		return 0
	}
	c.index.use(t, thing)
	if n := thing.Number; n < lowest || n > k.Highest {
		c.fail(t, "%v is %d, and %s must be from %d to %d", t, n, game.WithArticle(k.Noun), lowest, k.Highest)
	}
	return thing.Number
}

func (c *cursor) failUnknown(ref gac.Ref, t syntax.Token) {
	c.failed = c.failed || c.mayBeInGame(t)
	c.failWith(func() syntax.Problem {
		problem := syntax.ProblemAt(t.Pos(), "%s", c.game.Unknown(ref, t.Text))
		problem.Wanted = ref
		return problem
	})
}

// hexBytes reads any number of bytes, written as 0x and two digits for each.
func (c *cursor) hexBytes() []byte {
	t := c.next()
	digits, ok := strings.CutPrefix(strings.ToLower(t.Text), "0x")
	data, err := hex.DecodeString(digits)
	if !ok || err != nil || t.Kind != syntax.Word {
		c.expected("bytes, such as 0x2F48", t)
	}
	return data
}

// label reads a text or a word that never reaches the Spectrum, such as a file's name.
func (c *cursor) label(what string) string {
	t := c.next()
	if t.Kind == syntax.None {
		c.expected(what, t)
	}
	return t.Label()
}

// text reads one or more quoted texts, and joins them.
func (c *cursor) text() string {
	first := c.peek()
	if first.Kind != syntax.Text {
		c.expected("a text in quotes", first)
	}
	text := make([]byte, 0, len(first.Text))
	for c.peek().Kind == syntax.Text {
		if t := c.next(); c.game.Charmap.StandsAsWritten(t.Text) {
			text = append(text, t.Text...)
		} else {
			text = c.unquote(text, t, c.textCodes)
		}
	}
	if next := c.peek(); next.Glued && game.IsIdentifier(next.Text) && !next.Is("end") && syntax.HasText(c.tokens) {
		c.fail(next, `the text has ended before %v: write a quote inside a text as \"`, next)
	}
	if len(text) > gac.MaxText {
		c.fail(first, "this text has %d characters, and the engine has room for %d", len(text), gac.MaxText)
		return ""
	}
	return string(text)
}

// unquote appends the codes of a quoted text. A line end and the blanks around it count as one space.
func (c *cursor) unquote(out []byte, t syntax.Token, encode func(rune) (string, error)) []byte {
	at := t
	afterNewLine := false
	lastLine := t.Line + int32(strings.Count(t.Text, "\n"))
	at.Column++
	for part := range strings.SplitSeq(t.Text, "\n") {
		if at.Line > t.Line {
			trimmed := strings.TrimLeftFunc(part, syntax.IsBlank)
			at.Column = int32(1 + utf8.RuneCountInString(part[:len(part)-len(trimmed)]))
			part = trimmed
			if part != "" && len(out) > 0 && !afterNewLine {
				out = append(out, ' ')
			}
		}
		if at.Line < lastLine {
			part = strings.TrimRightFunc(part, syntax.IsBlank)
		}
		out = c.unescape(out, part, at, encode)
		afterNewLine = strings.HasSuffix(part, `\n`)
		at.Line++
		if c.failed || len(out) > gac.MaxText {
			break
		}
	}
	return out
}

func (c *cursor) unescape(out []byte, text string, at syntax.Token, encode func(rune) (string, error)) []byte {
	for text != "" && !c.failed {
		r, size := utf8.DecodeRuneInString(text)
		switch {
		case r != '\\':
			if r == '\t' || r == '\u00A0' {
				r = ' '
			}
		case strings.HasPrefix(text, `\"`), strings.HasPrefix(text, `\\`):
			r, size = rune(text[1]), 2
		case strings.HasPrefix(text, `\n`):
			out = append(out, game.NewLine...)
			text = text[2:]
			at.Column += 2
			continue
		default:
			code, err := strconv.ParseUint(strings.TrimPrefix(text[:min(4, len(text))], `\x`), 16, 7)
			if err != nil || len(text) < 4 {
				c.fail(at, `a backslash must start \", \\, \n, or a code from \x00 to \x7F`)
				return out
			}
			out = append(out, byte(code))
			text = text[4:]
			at.Column += 4
			continue
		}
		codes, err := encode(r)
		if err != nil {
			c.failUnlessInGame(at, "%v", err)
		}
		out = append(out, codes...)
		at.Column += int32(utf8.RuneCountInString(text[:size]))
		text = text[size:]
	}
	return out
}
