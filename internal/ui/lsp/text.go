package lsp

import (
	"slices"
	"strings"
	"unicode/utf16"
	"unicode/utf8"

	"go.lsp.dev/protocol"
	"golang.org/x/text/unicode/norm"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// text converts between the editor's positions and the compiler's. The editor counts UTF-16 units from 0 in the text as it
// stands. The compiler counts characters from 1 in the decoded text, which has no byte order mark, has accents composed
// with their letters, and takes CR CR LF for one line end.
type text struct {
	all   string
	lines []line
	// decoded holds the editor's number for each of the compiler's lines.
	decoded []int
}

type line struct{ start, end int }

func newText(all string) *text {
	t := &text{all: all, decoded: []int{0}}
	start := 0
	for {
		size := strings.IndexAny(all[start:], "\r\n")
		if size < 0 {
			t.lines = append(t.lines, line{start, len(all)})
			return t
		}
		end := start + size
		t.lines = append(t.lines, line{start, end})
		if !strings.HasPrefix(all[end:], "\r\r\n") {
			t.decoded = append(t.decoded, len(t.lines))
		}
		start = end + 1
		if strings.HasPrefix(all[end:], "\r\n") {
			start++
		}
	}
}

func (t *text) line(n int) string { return t.all[t.lines[n].start:t.lines[n].end] }

func units(s string) (n int) {
	for _, r := range s {
		n += utf16.RuneLen(r)
	}
	return n
}

// clusters yields the size of each piece of a line that decoding treats as one: in UTF-16 units, and in decoded characters.
func clusters(line string) func(yield func(units, characters int) bool) {
	return func(yield func(int, int) bool) {
		for rest := line; rest != ""; {
			size := max(norm.NFC.NextBoundaryInString(rest, true), 1)
			piece := rest[:size]
			rest = rest[size:]
			if !yield(units(piece), utf8.RuneCountInString(norm.NFC.String(strings.ReplaceAll(piece, "\ufeff", "")))) {
				return
			}
		}
	}
}

// position returns the editor's position for a place. One that is outside the text moves to the nearest within it.
func (t *text) position(pos game.Pos) protocol.Position {
	if pos.Line > len(t.decoded) {
		last := len(t.lines) - 1
		return protocol.Position{Line: uint32(last), Character: uint32(units(t.line(last)))}
	}
	n := t.decoded[max(pos.Line, 1)-1]
	character, column := 0, 1
	for width, characters := range clusters(t.line(n)) {
		if column+characters > pos.Column {
			break
		}
		character += width
		column += characters
	}
	return protocol.Position{Line: uint32(n), Character: uint32(character)}
}

func (t *text) span(r syntax.Range) protocol.Range {
	return protocol.Range{Start: t.position(r.Start), End: t.position(r.End)}
}

// place is the inverse of position.
func (t *text) place(path string, p protocol.Position) game.Pos {
	n := min(int(p.Line), len(t.lines)-1)
	after, _ := slices.BinarySearch(t.decoded, n+1)
	pos := game.Pos{File: path, Line: after, Column: 1}
	character := 0
	for width, characters := range clusters(t.line(n)) {
		character += width
		if character > int(p.Character) {
			break
		}
		pos.Column += characters
	}
	return pos
}

// offset returns the byte at which a position stands.
func (t *text) offset(p protocol.Position) int {
	if int(p.Line) >= len(t.lines) {
		return len(t.all)
	}
	l := t.lines[p.Line]
	character := 0
	for i, r := range t.line(int(p.Line)) {
		if character >= int(p.Character) {
			return l.start + i
		}
		character += utf16.RuneLen(r)
	}
	return l.end
}

// replaced returns the text with one range changed.
func (t *text) replaced(r protocol.Range, with string) *text {
	start := t.offset(r.Start)
	return newText(t.all[:start] + with + t.all[max(start, t.offset(r.End)):])
}
