package source

import (
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
	"github.com/zxgac/zxgac/roms"
)

func (c *compiler) title(s *statement) {
	args := c.after(s.Head)
	c.game.Title = plaintext.Printable(args.label("the title"))
	args.finish()
}

func (c *compiler) region(s *statement) {
	args := c.after(s.Head)
	for name := args.label("the region's name"); args.more(); args.accept(",") {
		if !c.addToRegion(name, uint16(args.reference(gac.RefRoom, 1))) {
			args.fail(args.last, "regions may hold %d rooms in all", maxRegionRooms)
		}
	}
}

func (c *compiler) addToRegion(name string, room uint16) bool {
	c.regionRooms++
	if c.regionRooms > maxRegionRooms {
		return false
	}
	name = plaintext.Printable(name)
	regions := &c.game.Regions
	i := slices.IndexFunc(*regions, func(r game.Region) bool { return strings.EqualFold(r.Name, name) })
	if i < 0 {
		i = len(*regions)
		*regions = append(*regions, game.Region{Name: name})
	}
	if rooms := &(*regions)[i].Rooms; !slices.Contains(*rooms, room) {
		*rooms = append(*rooms, room)
	}
	return true
}

func (c *cursor) stringKey() string {
	t := c.next()
	if !slices.ContainsFunc(game.StringKeys, t.Is) {
		c.expected("one of "+strings.Join(game.StringKeys, ", "), t, game.StringKeys...)
	}
	return strings.ToLower(t.Text)
}

// isTypedString reports whether a statement replaces a string that the engine reads, and does not print.
func (s *statement) isTypedString() bool {
	return s.Keyword == "string" && len(s.Head) > 1 && game.EngineStrings[strings.ToLower(s.Head[1].Text)].Typed
}

func (c *compiler) engineString(s *statement) {
	args := c.after(s.Head)
	key := args.stringKey()
	kind := game.EngineStrings[key]
	var text string
	if kind.Typed {
		text = args.typedString()
	} else {
		text = args.text()
	}
	if len(text) > kind.Longest {
		args.fail(args.last, "string %s may have %s, and this has %d", key, plaintext.Count(kind.Longest, "character"), len(text))
	}
	if c.game.Strings == nil {
		c.game.Strings = map[string]string{}
	}
	c.game.Strings[key] = text
	args.finish()
}

// typedString reads a word that the engine looks for by itself. It is stored in plain capitals, whatever the character map.
func (c *cursor) typedString() string {
	t := c.next()
	if t.Kind != syntax.Text {
		c.expected("a word in quotes", t)
	}
	spelling, _ := game.Charmap{}.EncodeWord(t.Text)
	if !game.IsPlainCapitals(spelling) {
		c.expected("one word, of letters only", t)
	}
	return spelling
}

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

// screen reads a whole screen from a file, or some of its bytes from the line.
func (c *compiler) screen(s *statement) {
	args := c.after(s.Head)
	if !args.peek().IsNumber() {
		c.game.Screen = args.screenFile()
		return
	}
	offset := args.number("an offset into the screen", 0, game.ScreenSize-1)
	data := args.hexBytes()
	if offset+len(data) > game.ScreenSize {
		args.fail(args.last, "these bytes run past the end of the screen, which has %d", game.ScreenSize)
	}
	if !args.finish() {
		return
	}
	if c.game.Screen == nil {
		c.game.Screen = make([]byte, game.ScreenSize)
	}
	copy(c.game.Screen[offset:], data)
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
	if c.game.Font == nil {
		c.game.Font = roms.Font()
	}
	copy(c.game.Font[8*int(code-' '):], rows)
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
