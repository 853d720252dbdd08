package source

import (
	"strings"
	"unicode/utf8"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

func (c *compiler) author(s *statement) {
	c.game.Author = c.after(s.Head).prose("the author", game.MaxAuthor)
}

func (c *compiler) blurb(s *statement) {
	c.game.Blurb = c.after(s.Head).prose("the blurb", game.MaxBlurb)
}

func (c *compiler) ifid(s *statement) {
	args := c.after(s.Head)
	ifid, err := game.ParseIFID(args.prose("the IFID", MaxSource))
	if err != nil {
		args.fail(args.last, "%v", err)
	}
	c.game.IFID = ifid
}

// prose reads the rest of a line as texts that never reach the Spectrum, and joins them with spaces.
func (c *cursor) prose(what string, maxLength int) string {
	first := c.peek()
	if first.Kind != syntax.Text {
		c.expected(what+" in quotes", first)
	}
	var parts []string
	for c.peek().Kind == syntax.Text {
		parts = append(parts, c.label(what))
	}
	text := plaintext.Printable(plaintext.OneLine(strings.Join(parts, " ")))
	if length := utf8.RuneCountInString(text); length > maxLength {
		c.fail(first, "%s may have %d characters, and this has %d", what, maxLength, length)
	}
	c.finish()
	return text
}

func (p *printer) metadata() {
	for _, line := range [][2]string{{"title", p.Title}, {"author", p.Author}, {"blurb", p.Blurb}, {"ifid", p.IFID}} {
		if keyword, text := line[0], line[1]; text != "" {
			p.line(keyword+" "+label(text), "")
		}
	}
}
