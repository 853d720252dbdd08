package game

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/internal/base/plaintext"
)

// Pos is a place in source text. Lines and columns count from 1, and are 0 if unknown.
type Pos struct {
	File         string
	Line, Column int
}

func (p Pos) String() string {
	switch file := plaintext.Printable(p.File); {
	case p.Line == 0:
		return file
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", file, p.Line)
	default:
		return fmt.Sprintf("%s:%d:%d", file, p.Line, p.Column)
	}
}

// Before reports whether a place comes before another in the same file.
func (p Pos) Before(other Pos) bool {
	return p.Line < other.Line || p.Line == other.Line && p.Column < other.Column
}

// Diagnostic is an error or a warning.
type Diagnostic struct {
	Pos     Pos
	Message string
}

func (d Diagnostic) String() string { return fmt.Sprintf("%v: %s", d.Pos, d.Message) }

// Suggest names the candidate that is a near miss for a word, as the end of a message.
func Suggest(word string, candidates []string) string {
	if best := Nearest(word, candidates); best != "" {
		return fmt.Sprintf(": did you mean %s?", Shorten(best))
	}
	return ""
}

// Nearest returns the candidate that is a near miss for a word, or "".
func Nearest(word string, candidates []string) string {
	if len(word) > MaxName {
		return ""
	}
	best, least := "", min(len(word)/3, 2)+1
	for _, candidate := range candidates {
		if len(candidate) > len(word)+least || len(word) > len(candidate)+least {
			continue
		}
		if d := distance(strings.ToLower(word), strings.ToLower(candidate)); d < least {
			best, least = candidate, d
		}
	}
	return best
}

// distance counts the insertions, deletions, changes and swaps of neighbours that turn a into b.
func distance(a, b string) int {
	before, last, row := make([]int, len(b)+1), make([]int, len(b)+1), make([]int, len(b)+1)
	for j := range row {
		row[j] = j
	}
	for i := 1; i <= len(a); i++ {
		before, last, row = last, row, before
		row[0] = i
		for j := 1; j <= len(b); j++ {
			change := last[j-1]
			if a[i-1] != b[j-1] {
				change++
			}
			row[j] = min(change, last[j]+1, row[j-1]+1)
			if i > 1 && j > 1 && a[i-1] == b[j-2] && a[i-2] == b[j-1] {
				row[j] = min(row[j], before[j-2]+1)
			}
		}
	}
	return row[len(b)]
}
