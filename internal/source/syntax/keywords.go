package syntax

import (
	"maps"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

// keywords start statements.
var keywords = []string{
	"adverb", "author", "blurb", "case", "char", "const", "counter", "delete", "dictionary", "duplicate", "font", "glyph",
	"high", "ifid", "include", "insert", "local", "low", "marker", "message", "name", "noun", "object", "picture",
	"region", "replace", "room", "scratch", "screen", "start", "string", "tail", "title", "unsorted", "verb", "version",
	"expand", "feature", "without",
}

// textKeywords start a statement among conditions only before a text, so that they stay usable as names.
var textKeywords = []string{"author", "blurb", "ifid"}

// wordKeywords start a line of their own among conditions only where a name could not, so that they stay usable as names.
var wordKeywords = []string{"expand", "feature", "scenery", "without"}

// Keywords lists the words that may start a line outside conditions and pictures.
func Keywords() []string { return append(slices.Clone(keywords), "exit", "scenery") }

var lineStarts = func() map[string]bool {
	set := map[string]bool{"stored": true}
	for _, word := range Keywords() {
		set[word] = true
	}
	return set
}()

// IsKeyword reports whether a word can start a statement. It makes no copy, since it is asked about every line.
func IsKeyword(word string) bool {
	var buffer [16]byte
	lower := buffer[:copy(buffer[:], word)]
	for i, c := range lower {
		if c >= 'A' && c <= 'Z' {
			lower[i] += 'a' - 'A'
		}
	}
	return lineStarts[string(lower)]
}

// NeedsDo reports whether a condition that starts with a word could be taken for a statement, unless "do" comes first.
func NeedsDo(word string) bool {
	word = strings.ToLower(word)
	return IsKeyword(word) && !slices.Contains(textKeywords, word) && !slices.Contains(wordKeywords, word)
}

var drawOps = func() map[string]gac.DrawOp {
	ops := map[string]gac.DrawOp{}
	for op := gac.DrawOp(0); op.Valid(); op++ {
		if op == 0 || op.Size() > 0 {
			ops[op.String()] = op
		}
	}
	return ops
}()

// DrawOp returns the drawing command that the token is, if any.
func (t Token) DrawOp() (gac.DrawOp, bool) {
	op, ok := drawOps[strings.ToUpper(t.Text)]
	return op, ok && t.Kind == Word
}

// Polygon is the drawing command that the engine lacks, and that compiles to lines and fills.
const Polygon = "POLYGON"

// DrawNames lists the drawing commands.
func DrawNames() []string { return append(slices.Sorted(maps.Keys(drawOps)), Polygon) }

// StartsWithKeyword reports whether the first word of a text, after any comments, is a keyword or nearly one.
func StartsWithKeyword(text string) bool {
	for line := range strings.Lines(text) {
		if words := strings.Fields(strings.TrimLeftFunc(line, IsBlank)); len(words) > 0 && words[0][0] != '#' {
			return IsKeyword(words[0]) || game.Suggest(words[0], Keywords()) != ""
		}
	}
	return false
}
