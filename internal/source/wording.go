package source

import (
	"strings"

	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// wordingOf puts tokens on one line. The spans that it is given count tokens, and those that it returns count bytes.
func (c *compiler) wordingOf(tokens []syntax.Token, spans []game.Span) game.Wording {
	text := c.scratchText[:0]
	bounds := c.scratchBounds[:0]
	for i, t := range tokens {
		if i > 0 && !t.Glued {
			text = append(text, ' ')
		}
		from := len(text)
		text = appendToken(text, t)
		bounds = append(bounds, game.Span{From: from, To: len(text)})
	}
	c.scratchText = text
	c.scratchBounds = bounds
	w := game.Wording{Text: string(text), Spans: make([]game.Span, len(spans))}
	for i, span := range spans {
		w.Spans[i] = game.Span{Offset: span.Offset, From: bounds[span.From].From, To: bounds[span.To-1].To}
	}
	return w
}

func appendToken(text []byte, t syntax.Token) []byte {
	written := t.Text
	if strings.Contains(written, "\n") {
		written = plaintext.OneLine(written)
	}
	if !isPlain(written) {
		written = plaintext.Printable(written)
	}
	if t.Kind != syntax.Text {
		return append(text, written...)
	}
	text = append(text, '"')
	text = append(text, written...)
	return append(text, '"')
}
