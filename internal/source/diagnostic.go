package source

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
)

// Pos is a place in source text. Lines and columns count from 1, and are 0 if unknown.
type Pos struct {
	File         string
	Line, Column int
}

func (p Pos) String() string {
	switch file := files.Printable(p.File); {
	case p.Line == 0:
		return file
	case p.Column == 0:
		return fmt.Sprintf("%s:%d", file, p.Line)
	default:
		return fmt.Sprintf("%s:%d:%d", file, p.Line, p.Column)
	}
}

// Diagnostic is an error or a warning.
type Diagnostic struct {
	Pos     Pos
	Message string
}

func (d Diagnostic) String() string { return fmt.Sprintf("%v: %s", d.Pos, d.Message) }

// Error holds everything that is wrong with a source, one diagnostic to a line.
type Error struct {
	Diagnostics []Diagnostic
	Files       []string // those that were read, for a caller that waits for them to change
	Cause       error    // a *gac.SizeError, if that was the trouble
}

func (e *Error) Error() string {
	lines := make([]string, len(e.Diagnostics))
	for i, d := range e.Diagnostics {
		lines[i] = d.String()
	}
	return strings.Join(lines, "\n")
}

func (e *Error) Unwrap() error { return e.Cause }

// Suggest names the candidate that is a near miss for a word, as the end of a message.
func Suggest(word string, candidates []string) string {
	best, least := "", min(len(word)/3, 2)+1
	for _, candidate := range candidates {
		if len(candidate) > len(word)+least || len(word) > len(candidate)+least || len(word) > maxName {
			continue
		}
		if d := distance(strings.ToLower(word), strings.ToLower(candidate)); d < least {
			best, least = candidate, d
		}
	}
	if best == "" {
		return ""
	}
	return fmt.Sprintf(": did you mean %s?", shorten(best))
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

// places says where in its source each part of a game stands.
type places struct {
	records    map[place]Pos
	conditions map[gac.ConditionID]Pos
	words      map[wordPlace]Pos
	commands   map[int][]Pos // by picture
}

// place is a record, or with a part from 1, one of its exits. The start room is the zero value.
type place struct {
	ref          gac.Ref
	number, part int
}

type wordPlace struct {
	ref  gac.Ref
	n    int
	text string
}

// newPlaces makes room for a source with so many statements.
func newPlaces(statements int) *places {
	return &places{
		make(map[place]Pos, 3*statements/2), make(map[gac.ConditionID]Pos, statements/2), make(map[wordPlace]Pos, statements/2), map[int][]Pos{},
	}
}

// located returns the places in the game's source, or if it has none, in its plain dump.
func (g *Game) located() *places {
	g.locate.Do(func() {
		if g.places == nil {
			p := printer{Game: g, found: newPlaces(0)}
			p.all()
			g.places = p.found
		}
	})
	return g.places
}

func (g *Game) orFile(p Pos) Pos {
	if p.Line == 0 {
		return Pos{File: g.Name}
	}
	return p
}

// Where returns the line that defines a record, a word's number, or a named marker or counter.
// For a game that was not compiled, this and the other Where methods give lines of its plain dump.
// If there is no such line, they give only the file.
func (g *Game) Where(ref gac.Ref, n int) Pos { return g.orFile(g.located().records[place{ref, n, 0}]) }

// WhereStart returns the line that names the start room.
func (g *Game) WhereStart() Pos { return g.Where(gac.RefNone, 0) }

// WhereExit returns the line of a room's exit, counting from 0.
func (g *Game) WhereExit(room, i int) Pos {
	return g.orFile(g.located().records[place{gac.RefRoom, room, i + 1}])
}

// WhereCommand returns the line of a picture's command, counting from 0.
func (g *Game) WhereCommand(picture, i int) Pos {
	if lines := g.located().commands[picture]; i >= 0 && i < len(lines) {
		return lines[i]
	}
	return g.Where(gac.RefPicture, picture)
}

// WhereWord returns the line that holds one spelling of a verb, noun or adverb.
func (g *Game) WhereWord(ref gac.Ref, w gac.Word) Pos {
	return g.orFile(g.located().words[wordPlace{ref, int(w.Number), w.Text}])
}

// WhereCondition returns the line on which a condition starts.
func (g *Game) WhereCondition(id gac.ConditionID) Pos { return g.orFile(g.located().conditions[id]) }
