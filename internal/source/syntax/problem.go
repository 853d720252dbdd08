package syntax

import (
	"fmt"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
)

// Problem is an error, with what could have stood in its place.
type Problem struct {
	game.Diagnostic
	// Wanted is the kind of name that belongs there: gac.RefNumber for any, and gac.RefNone for none.
	Wanted gac.Ref
	// Choices are the words that belong there, apart from those names.
	Choices []string
}

// ProblemAt returns a problem that offers nothing in its place.
func ProblemAt(pos game.Pos, format string, args ...any) Problem {
	return Problem{Diagnostic: game.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...)}}
}

// Unexpected says that a token is not what was expected, and names any of the choices that it is near.
func Unexpected(what string, t Token, choices ...string) Problem {
	hint := game.Suggest(t.Text, choices)
	switch {
	case t.WronglyQuoted():
		hint = `: texts need straight quotes, "like these"`
	case t.Kind == Word && (strings.HasPrefix(t.Text, "//") || t.Text[0] == ';' || t.Is("rem")):
		hint = ": a comment starts with #"
	}
	problem := ProblemAt(t.Pos(), "expected %s, not %v%s", what, t, hint)
	problem.Choices = choices
	return problem
}
