package game

import (
	"bytes"
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// Wording is how the author wrote a condition, on one line and safe to print.
// For a condition that the compiler generated, it is the line that asked for it, and has no spans.
type Wording struct {
	Code  gac.Code // that it was compiled to
	Text  string
	Spans []Span // in the order of their offsets
}

// Span says which bytes of a text give an instruction and its operands.
type Span struct {
	Offset   int // of the instruction, in its condition
	From, To int
}

// Quotation is a condition as a report shows it.
type Quotation struct {
	Wording
	game *Game
}

// Quote gives a condition in its author's own words. If the game has no source, or the condition has changed since it
// was compiled, it is decompiled. Every report takes its conditions from here.
func (g *Game) Quote(c gac.Condition) Quotation {
	if w, ok := g.Wordings[c.ID]; ok && bytes.Equal(w.Code, c.Code) {
		return Quotation{w, g}
	}
	return Quotation{g.decompile(c.Code, bytecode.Parse(c.Code), !g.Names.Empty()), g}
}

func (q Quotation) String() string { return q.Text }

// SpanAt finds the words of the instruction at an offset.
func (w Wording) SpanAt(offset int) (Span, bool) {
	i, found := slices.BinarySearchFunc(w.Spans, offset, func(s Span, offset int) int { return cmp.Compare(s.Offset, offset) })
	if !found {
		return Span{}, false
	}
	return w.Spans[i], true
}

// Part gives one expression of the condition.
func (q Quotation) Part(e *bytecode.Expr) string {
	if span, ok := q.SpanAt(e.Offset); ok && e.Op != bytecode.OpStack {
		return q.Text[span.From:span.To]
	}
	f := formatter{Game: q.game, named: !q.game.Names.Empty()}
	f.expression(e)
	return f.String()
}

// Opposites gives, for each comparison that the engine has, the operator that source text compiles to it and NOT.
var Opposites = map[gac.Op]string{gac.OpGreater: "<=", gac.OpLess: ">=", gac.OpEqual: "<>"}

// Operator gives the operator of an expression as it was written: the < of a >= b is >=.
func (q Quotation) Operator(e *bytecode.Expr) string {
	own, written := q.SpanAt(e.Offset)
	next, followed := q.SpanAt(e.Offset + 1)
	if written && followed && own.From == next.From && own.To == next.To {
		return Opposites[e.Op]
	}
	return e.Op.String()
}

// ConditionName is a condition's ID, and in brackets the name of its room, if that has one, and any further notes:
// room 2 condition 1 (cellar).
func (g *Game) ConditionName(id gac.ConditionID, notes ...string) string {
	if name := g.Names.Name(gac.RefRoom, int(id.Room)); name != "" && id.Table == gac.TableLocal {
		notes = append([]string{name}, notes...)
	}
	if len(notes) == 0 {
		return id.String()
	}
	return fmt.Sprintf("%v (%s)", id, strings.Join(notes, ", "))
}
