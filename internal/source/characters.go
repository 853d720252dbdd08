package source

import (
	"unicode"
	"unicode/utf8"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/accent"
	"github.com/zxgac/zxgac/internal/source/syntax"
	"github.com/zxgac/zxgac/roms"
)

// character reads one character in quotes.
func (c *cursor) character() rune {
	t := c.next()
	text := t.Unescaped()
	r, size := utf8.DecodeRuneInString(text)
	if t.Kind != syntax.Text || size == 0 || size < len(text) || !unicode.IsPrint(r) {
		c.expected("one character in quotes", t)
	}
	return r
}

// code reads a character's code, or a character that stands for it.
func (c *cursor) code() byte {
	if c.peek().Kind != syntax.Text {
		return byte(c.number("a character code", ' ', game.LastCode))
	}
	code, err := game.Charmap{}.TextCode(c.character())
	if err != nil {
		c.fail(c.last, "%v", err)
	}
	return code
}

func (c *compiler) char(s *statement) {
	args, m := c.after(s.Head), &c.game.Charmap
	pair := game.Mapping{Char: args.character(), Code: args.code()}
	pair.TextOnly = args.accept("text")
	if pair.Char == ' ' || pair.Code == ' ' {
		args.fail(args.last, "the space cannot be mapped")
	}
	const maxPairs = 256
	if len(m.Mappings()) >= maxPairs {
		args.fail(args.last, "at most %d characters can be mapped", maxPairs)
	}
	if args.finish() {
		m.Add(pair)
		c.places.Chars[pair.Char] = s.Pos()
	}
}

func (c *compiler) glyph(s *statement) {
	args := c.after(s.Head)
	code, shown := args.glyphCode()
	var rows []byte
	for args.more() {
		if args.peek().Kind == syntax.Text {
			rows = append(rows, args.glyphRow())
		} else {
			rows = append(rows, args.hexBytes()...)
		}
	}
	if len(rows) != 8 {
		args.fail(s.Head[0], "a glyph has 8 rows, and this has %d", len(rows))
	}
	if args.failed || !shown {
		return
	}
	c.ownFont().Set(code, accent.Glyph(rows))
}

// ownFont returns the game's font, after giving it a copy of the usual one if it has none.
func (c *compiler) ownFont() accent.Font {
	if c.game.Font == nil {
		c.game.Font = roms.Font()
	}
	return c.game.Font
}

// glyphCode reads which code a glyph is for. It returns false for a character that no text uses, and that so has none.
func (c *cursor) glyphCode() (byte, bool) {
	if c.peek().Kind != syntax.Text {
		return c.code(), true
	}
	r := c.character()
	m := c.game.Charmap
	if code, ok := m.Code(r); ok {
		delete(c.undrawn, r)
		return code, true
	}
	if !m.Displaced(r) {
		if !c.gameUnknown {
			c.warnAt(c.last.Pos(), "no text uses %q, so its glyph is left out", r)
		}
		return 0, false
	}
	// A font that is written out in full may draw a sign whose code has gone to an accent.
	code, _ := game.Charmap{}.Code(r)
	if owner, _ := m.Rune(code); !m.IsTextOnly(owner) {
		_, err := m.TextCode(r)
		c.fail(c.last, "%v", err)
	}
	return 0, false
}

func (c *cursor) glyphRow() (row byte) {
	t := c.next()
	if len(t.Text) != 8 {
		c.expected(`a row of 8 points, such as "..XXXX.."`, t)
	}
	for _, point := range t.Text {
		row <<= 1
		if point != '.' && point != ' ' {
			row |= 1
		}
	}
	return row
}
