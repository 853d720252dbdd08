package game

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/bytecode"
)

// MaxNesting is how deep source text may nest its expressions.
const MaxNesting = 100

// Decompile writes bytecode on one line, as source text that compiles to the same bytes.
// It uses names where the game has them. A report uses [Game.Quote] instead.
func (g *Game) Decompile(code gac.Code) string {
	return g.DecompileParsed(code, bytecode.Parse(code), !g.Names.Empty())
}

// DecompileParsed is Decompile for code that has been parsed, with a choice of names or numbers.
func (g *Game) DecompileParsed(code gac.Code, statements []*bytecode.Expr, named bool) string {
	return g.decompile(code, statements, named).Text
}

// decompile gives spans only to the constants.
func (g *Game) decompile(code gac.Code, statements []*bytecode.Expr, named bool) Wording {
	f := formatter{Game: g, named: named}
	for _, statement := range statements {
		if statement.Yields() {
			f.word("PUSH")
			f.operand(statement, gac.RefNumber, false)
		} else {
			f.expression(statement)
		}
	}
	if f.deepest >= MaxNesting/2 || hasAlias(code) {
		return Wording{Code: code, Text: fmt.Sprintf("BYTES 0x%X", []byte(code))}
	}
	return Wording{Code: code, Text: f.String(), Spans: f.spans}
}

// hasAlias reports whether an opcode is stored with bit 6 set, which the engine ignores.
func hasAlias(code gac.Code) bool {
	for in := range code.Instructions() {
		if in.Op != gac.OpPush && in.Op != gac.OpNop && code[in.Offset] != byte(in.Op) {
			return true
		}
	}
	return false
}

// Explain says what the numbers in some bytecode refer to, as in: verb 7 GET, object 1 "a lamp".
func (g *Game) Explain(code gac.Code) string { return g.ExplainParsed(bytecode.Parse(code), false) }

// ExplainParsed is Explain for code that has been parsed. If named, it leaves out whatever the condition already says by name.
func (g *Game) ExplainParsed(statements []*bytecode.Expr, named bool) string {
	var notes []string
	seen := map[Place]bool{}
	for _, m := range bytecode.MentionsIn(statements) {
		at := RecordPlace(m.Ref, m.Number)
		if seen[at] || named && g.Spelling(m.Ref, m.Number) != "" {
			continue
		}
		seen[at] = true
		about := g.Describe(m.Ref, m.Number)
		if about == "" && Kinds[m.Ref].Lowest > 0 && m.Number != 0 {
			about = "(undefined)"
		}
		if about != "" {
			notes = append(notes, Kinds[m.Ref].Noun+" "+strconv.Itoa(m.Number)+" "+about)
		}
	}
	return strings.Join(notes, ", ")
}

// Spelling returns the name or the word that source text can use for a number, or "".
func (g *Game) Spelling(ref gac.Ref, n int) string {
	if IsVocabulary(ref) {
		return g.Word(ref, n)
	}
	if word := specialRoomName(n); word != "" && g.Names.MadeUp && ref == gac.RefRoom {
		// A real room may have been given that name.
		if meant, _ := g.Lookup(ref, word); meant == n {
			return word
		}
	}
	return g.Names.Name(ref, n)
}

type formatter struct {
	*Game
	strings.Builder
	named          bool
	depth, deepest int
	spans          []Span
}

func (f *formatter) word(text string) {
	if f.Len() > 0 {
		f.WriteByte(' ')
	}
	f.WriteString(text)
}

func (f *formatter) constant(e *bytecode.Expr, text string) {
	f.word(text)
	f.spans = append(f.spans, Span{Offset: e.Offset, From: f.Len() - len(text), To: f.Len()})
}

func (f *formatter) expression(e *bytecode.Expr) {
	switch {
	case e.Op == bytecode.OpStack:
		f.word("STACK")
	case e.Op == gac.OpPush:
		f.constant(e, strconv.Itoa(int(e.Value)))
	case len(e.Args) == 2:
		if left := e.Args[0]; left.Op == gac.OpPush && !IsVocabulary(e.ArgRef(0)) && e.ArgRef(0) == e.Op.Info().Operands[0] {
			f.operand(left, e.ArgRef(0), false)
		} else {
			f.expression(left)
		}
		f.word(e.Op.String())
		if f.Names.MadeUp && bytecode.IsComparison(e.Op) && e.Args[1].Op == gac.OpPush {
			f.compared(e)
		} else {
			f.operand(e.Args[1], e.ArgRef(1), false)
		}
	default:
		f.word(e.Op.String())
		if len(e.Args) == 1 {
			f.operand(e.Args[0], e.ArgRef(0), e.Op == gac.OpIf)
		}
	}
}

// compared writes the constant on the right of a comparison.
func (f *formatter) compared(e *bytecode.Expr) {
	right := e.Args[1]
	ref := e.ArgRef(1)
	word := f.Spelling(ref, int(right.Value))
	switch _, opcode := gac.LookupOp(word); {
	case word == "" || e.Op != gac.OpEqual: // The 5 of NO1 < 5 is a bound, and not noun 5.
		f.expression(right)
	case opcode:
		f.constant(right, Kinds[ref].Noun+"."+word)
	default:
		f.constant(right, word)
	}
}

// operand writes a term. Brackets group an infix word, and keep an opcode from being read as a vocabulary word.
func (f *formatter) operand(e *bytecode.Expr, ref gac.Ref, bracket bool) {
	f.depth++
	f.deepest = max(f.deepest, f.depth)
	n, constant := e.Constant()
	var name string
	if constant && f.named {
		name = f.Spelling(ref, n)
	}
	switch {
	case bracket, len(e.Args) == 2, IsVocabulary(ref) && !constant && !IsVocabulary(e.Op.Info().Result):
		f.word("(")
		f.expression(e)
		f.word(")")
	case name != "":
		f.constant(e, name)
	default:
		f.expression(e)
	}
	f.depth--
}
