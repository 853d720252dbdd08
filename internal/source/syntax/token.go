// Package syntax cuts source text into tokens and statements, each with its range. It knows no names or numbers.
//
// Conditions stay as tokens, because how one is read depends on the game's words: VERB TURN may name a verb or an opcode.
package syntax

import (
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
)

// Kind is a sort of token.
type Kind uint8

// The sorts.
const (
	None    Kind = iota // there are no more tokens
	Word                // a keyword, a name, a number or a mark such as a bracket
	Text                // Token.Text holds what is between the quotes, escapes and line ends included
	Drawing             // a whole line that starts with a drawing command, to be cut up by Expand
)

// Token is a word or a text. Lines and columns count from 1, and columns count characters.
type Token struct {
	Text         string
	file         *string
	Line, Column int32
	Kind         Kind
	StartsLine   bool
	Glued        bool // no space divides it from the token before
	unclosed     bool // it is a text with no closing quote
}

// Range is a stretch of one file. End is just past it.
type Range struct {
	Start, End game.Pos
}

// Contains reports whether a place is in the range, or at its end.
func (r Range) Contains(pos game.Pos) bool {
	return pos.File == r.Start.File && !pos.Before(r.Start) && !r.End.Before(pos)
}

// File returns the name of the token's file.
func (t Token) File() string { return *t.file }

// Pos returns where the token starts.
func (t Token) Pos() game.Pos {
	return game.Pos{File: *t.file, Line: int(t.Line), Column: int(t.Column)}
}

// Range returns what the token covers, with its quotes.
func (t Token) Range() Range {
	end, last := t.Pos(), t.Text
	if t.Kind == Text {
		end.Column++
		if i := strings.LastIndexByte(last, '\n'); i >= 0 {
			end.Line += strings.Count(last, "\n")
			end.Column = 1
			last = last[i+1:]
		}
		if !t.unclosed {
			end.Column++
		}
	}
	end.Column += utf8.RuneCountInString(last)
	return Range{t.Pos(), end}
}

// Past returns a token of kind None that stands after a word, or at the start of a text.
func (t Token) Past() Token {
	past := Token{file: t.file, Line: t.Line, Column: t.Column}
	if t.Kind == Word {
		past.Column += int32(utf8.RuneCountInString(t.Text))
	}
	return past
}

// Is reports whether the token is a given word, in any case.
func (t Token) Is(word string) bool {
	return len(t.Text) == len(word) && t.Kind == Word && strings.EqualFold(t.Text, word)
}

// IsNumber reports a word that starts with a digit.
func (t Token) IsNumber() bool { return t.Kind == Word && game.IsDigit(t.Text[0]) }

// Infix returns the infix opcode that the token is, if any.
func (t Token) Infix() (gac.Op, bool) {
	op, ok := gac.LookupOp(t.Text)
	return op, ok && t.Kind == Word && op.Info().Form == gac.Infix
}

func (t Token) isInfix() bool {
	_, ok := t.Infix()
	return ok
}

// WronglyQuoted reports whether a word starts with a quote of a kind that does not begin a text.
func (t Token) WronglyQuoted() bool {
	first, _ := utf8.DecodeRuneInString(t.Text)
	return t.Kind == Word && strings.ContainsRune("'‘“”„«", first)
}

var labelUnescapes = strings.NewReplacer(`\"`, `"`, `\\`, `\`)

// Unescaped returns the token's text with its quotes and backslashes as they are meant.
func (t Token) Unescaped() string { return labelUnescapes.Replace(t.Text) }

// Label is Unescaped with each run of white space as one space.
func (t Token) Label() string { return plaintext.OneLine(t.Unescaped()) }

// String names the token in a message.
func (t Token) String() string {
	switch t.Kind {
	case None:
		return "the end of the line"
	case Text:
		return `"` + game.Shorten(t.Text) + `"`
	}
	return game.Shorten(t.Text)
}

// HasText reports whether any of some tokens is a text.
func HasText(tokens []Token) bool {
	return slices.ContainsFunc(tokens, func(t Token) bool { return t.Kind == Text })
}

// Nth returns one of some tokens, counting from 0, or else the place past the last. There must be at least one.
func Nth(tokens []Token, n int) Token {
	if n < len(tokens) {
		return tokens[n]
	}
	return tokens[len(tokens)-1].Past()
}
