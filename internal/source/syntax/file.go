package syntax

import (
	"slices"
	"sort"

	"github.com/zxgac/zxgac/internal/game"
)

// File is one parsed file. It holds every statement that could be told apart, whatever its errors.
type File struct {
	Name       string
	Lines      []Line
	Statements []*Statement
	Errors     []Problem
	Warnings   []game.Diagnostic
}

// Statement is a line that starts with a keyword, together with the lines that belong to it.
type Statement struct {
	Keyword string    // in lower case
	Head    []Token   // the keyword, and the rest of its line
	Body    [][]Token // exits, drawing commands and stored bytes
	Code    [][]Token // conditions, line by line
	Region  string    // from the last region line that lists no rooms

	// Replaces and Duplicate say that such a word stands before the keyword.
	Replaces, Duplicate bool

	indent int
}

// Pos returns where the keyword stands.
func (s *Statement) Pos() game.Pos { return s.Head[0].Pos() }

// Range returns what the statement covers, from its keyword to its last token.
func (s *Statement) Range() Range {
	r := Span(s.Head)
	for _, lines := range [][][]Token{s.Body, s.Code} {
		if len(lines) == 0 {
			continue
		}
		if end := Span(Expand(nil, lines[len(lines)-1])).End; r.End.Before(end) {
			r.End = end
		}
	}
	return r
}

// Span returns what some tokens cover. There must be at least one.
func Span(tokens []Token) Range {
	return Range{tokens[0].Pos(), tokens[len(tokens)-1].Range().End}
}

// LineAt returns the tokens of the last Line that starts at or before a line of the file, or nil.
func (f *File) LineAt(line int) []Token {
	after := sort.Search(len(f.Lines), func(i int) bool { return int(f.Lines[i].Tokens[0].Line) > line })
	if after == 0 {
		return nil
	}
	return Expand(nil, f.Lines[after-1].Tokens)
}

// TokenAt returns the token that holds a place or ends at it. A name is preferred to a mark that touches it.
func (f *File) TokenAt(pos game.Pos) (Token, bool) {
	touching := slices.DeleteFunc(f.LineAt(pos.Line), func(t Token) bool { return !t.Range().Contains(pos) })
	switch {
	case len(touching) == 0:
		return Token{}, false
	case touching[len(touching)-1].IsMark():
		return touching[0], true
	}
	return touching[len(touching)-1], true
}

// StatementAt returns the last statement that starts at or before a line, or nil.
func (f *File) StatementAt(line int) *Statement {
	after := sort.Search(len(f.Statements), func(i int) bool { return f.Statements[i].Pos().Line > line })
	if after == 0 {
		return nil
	}
	return f.Statements[after-1]
}
