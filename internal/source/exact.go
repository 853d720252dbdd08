package source

import (
	"bytes"
	"fmt"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// This file reads and writes the statements that say how a game was stored.

// dictionary adds stored words: plain ones in quotes, and any others as bytes.
func (c *compiler) dictionary(s *statement) {
	for args := c.after(s.Head); args.more(); {
		var token []byte
		if args.peek().Kind != syntax.Text {
			token = args.hexBytes()
		} else {
			token = args.unquote(nil, args.next(), game.Charmap{}.TextCodes)
			if len(token) > 0 {
				token[len(token)-1] |= 0x80
			}
		}
		if len(token) == 0 || len(token) > gac.MaxTokenLength {
			args.fail(args.last, "a word must have 1 to %d characters", gac.MaxTokenLength)
			return
		}
		c.game.DB.Dictionary = append(c.game.DB.Dictionary, string(token))
	}
}

func (c *compiler) scratch(s *statement) {
	args := c.after(s.Head)
	if data := args.hexBytes(); len(data) != gac.ScratchSize {
		args.fail(args.last, "the scratch area has %d bytes, not %d", gac.ScratchSize, len(data))
	} else if args.finish() {
		copy(c.game.DB.Scratch[:], data)
	}
}

func (c *compiler) tail(s *statement) {
	args := c.after(s.Head)
	name := args.next()
	for t := range gac.TableCount {
		if name.Is(t.String()) {
			c.game.DB.Tails[t] = args.hexBytes()
			args.finish()
			return
		}
	}
	args.expected("the name of a table", name)
}

// stored keeps the bytes of a text, if they are not what the compiler would make of it.
func (p *printer) stored(text string, stored []byte) {
	if !p.exact || len(stored) == 0 {
		return
	}
	if coded, err := p.texts.Append(nil, text); err != nil || !bytes.Equal(coded, stored) {
		p.bytes("  stored", stored)
	}
}

func (p *printer) bytes(keyword string, data []byte) {
	p.line(fmt.Sprintf("%s 0x%X", keyword, data), "")
}

func (p *printer) leftovers() {
	p.heading("How the game was stored", 1)
	p.bytes("scratch", p.DB.Scratch[:])
	for t, tail := range p.DB.Tails {
		if tail != nil {
			p.bytes("tail "+gac.Table(t).String(), tail)
		}
	}
	for tokens := range slices.Chunk(p.DB.Dictionary, 8) {
		text := "dictionary"
		for _, token := range tokens {
			text += " " + quoteToken(token)
		}
		p.line(text, "")
	}
}

func quoteToken(token string) string {
	plain := []byte(token)
	if len(plain) > 0 {
		plain[len(plain)-1] ^= 0x80
	}
	if slices.ContainsFunc(plain, func(c byte) bool { return c < ' ' || c > game.LastCode }) {
		return fmt.Sprintf("0x%X", token)
	}
	return game.Charmap{}.Quote(string(plain))
}
