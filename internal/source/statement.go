package source

import (
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// statement is a parsed statement, with what numbering finds out about it.
type statement struct {
	*syntax.Statement

	features []string // those that it belongs to

	ref     gac.Ref
	number  int
	name    syntax.Token
	rest    *cursor // the head after the number and the name
	words   []word
	defines bool // it makes a record, and does not just add to one
	implied bool // it is a direction that only an exit names
}

func (s *statement) statesNumber() bool { return syntax.Nth(s.Head, 1).IsNumber() }

func statementNumber(s *statement) int { return s.number }

// borrows reports whether it takes the number of another thing, as message object.lamp does.
func (s *statement) borrows() bool {
	return s.name.Kind == syntax.Word && strings.Contains(s.name.Text, ".")
}

// handlers does the work of each keyword, once names have their numbers. Keywords with none act earlier.
var handlers = map[string]func(*compiler, *statement){
	"start": (*compiler).start, "object": (*compiler).object, "room": (*compiler).room,
	"message": (*compiler).message, "picture": (*compiler).picture,
	"high": (*compiler).section, "low": (*compiler).section, "local": (*compiler).section,
	"insert": (*compiler).edit, "replace": (*compiler).edit, "delete": (*compiler).remove,
	"title": (*compiler).title, "region": (*compiler).region, "string": (*compiler).engineString,
	"author": (*compiler).author, "blurb": (*compiler).blurb, "ifid": (*compiler).ifid,
	"font": (*compiler).font, "glyph": (*compiler).glyph, "screen": (*compiler).screen,
	"dictionary": (*compiler).dictionary, "scratch": (*compiler).scratch, "tail": (*compiler).tail,
	"expand": (*compiler).expandStatement,
}
