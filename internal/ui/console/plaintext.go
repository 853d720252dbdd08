package console

import (
	"strings"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game"
)

// PlainText returns a record's text as UTF-8, with only the line ends that the author meant.
func PlainText(g *game.Game, r trace.Record) string {
	var text strings.Builder
	for _, piece := range reflow(g, r) {
		text.WriteString(piece.text)
	}
	return text.String()
}
