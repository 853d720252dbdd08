package workspace

import (
	"cmp"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// Edit replaces a range with a text.
type Edit struct {
	syntax.Range
	Text string
}

// startOf returns the empty range at the start of a file.
func startOf(path string) syntax.Range {
	start := game.Pos{File: path, Line: 1, Column: 1}
	return syntax.Range{Start: start, End: start}
}

// wholeFile returns the range of all of a text.
func wholeFile(path, text string) syntax.Range {
	lastLine := text[strings.LastIndexByte(text, '\n')+1:]
	return syntax.Range{
		Start: game.Pos{File: path, Line: 1, Column: 1},
		End:   game.Pos{File: path, Line: strings.Count(text, "\n") + 1, Column: len([]rune(lastLine)) + 1},
	}
}

// applyInLines makes edits that do not overlap, and that each lie within one line of the text.
func applyInLines(text string, edits []Edit) string {
	lines := strings.Split(text, "\n")
	rightmostFirst := func(a, b Edit) int { return cmp.Compare(b.Start.Column, a.Start.Column) }
	for _, e := range slices.SortedFunc(slices.Values(edits), rightmostFirst) {
		line := []rune(lines[e.Start.Line-1])
		lines[e.Start.Line-1] = string(line[:e.Start.Column-1]) + e.Text + string(line[e.End.Column-1:])
	}
	return strings.Join(lines, "\n")
}
