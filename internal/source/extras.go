package source

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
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
