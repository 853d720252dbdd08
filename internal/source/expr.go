package source

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/zxgac/zxgac/gac"
)

// OpStack stands in an Expr for an operand that was on the stack before the statement began, or is missing.
const OpStack = gac.OpPush + 1

// Expr is an opcode with its operands, a constant (gac.OpPush) or OpStack.
type Expr struct {
	Op     gac.Op
	Value  uint16  // of a constant
	Args   []*Expr // in source order
	Offset int     // of the opcode or constant, in the code that was parsed
}

// Constant returns the value of a constant.
func (e *Expr) Constant() (int, bool) { return int(e.Value), e.Op == gac.OpPush }

// Yields reports whether the expression leaves a value on the stack.
func (e *Expr) Yields() bool { return e.Op.Info().Result != gac.RefNone }

// ArgRef says what an operand stands for. In a comparison, as in NO1 = 3, the other side tells.
func (e *Expr) ArgRef(i int) gac.Ref {
	return operandRef(e.Op, i, e.Args[len(e.Args)-1-i].Op.Info().Result)
}

// Walk visits the operands and then the expression itself, which is the order in which they run.
func (e *Expr) Walk(visit func(*Expr)) {
	for _, arg := range e.Args {
		arg.Walk(visit)
	}
	visit(e)
}

// Parse turns bytecode into statements, in the order in which they run: an IF with its test, each action, END.
// A statement that Yields leaves its value on the stack.
func Parse(code gac.Code) []*Expr {
	var done, stack []*Expr
	for in := range code.Instructions() {
		e := &Expr{Op: in.Op, Value: in.Value, Offset: in.Offset}
		e.Args = make([]*Expr, len(in.Op.Info().Operands))
		for i := range slices.Backward(e.Args) {
			if top := len(stack) - 1; top >= 0 {
				e.Args[i], stack = stack[top], stack[:top]
			} else {
				e.Args[i] = &Expr{Op: OpStack, Offset: in.Offset}
			}
		}
		if stack = append(stack, e); !e.Yields() {
			done, stack = append(done, stack...), stack[:0]
		}
	}
	return append(done, stack...)
}

// Mention is a constant that stands for a room, an object or the like.
type Mention struct {
	Ref    gac.Ref
	Number int
	Op     gac.Op // that takes it
}

// Mentions lists what the constants in some bytecode stand for, in source order.
func Mentions(code gac.Code) []Mention { return mentions(Parse(code)) }

func mentions(statements []*Expr) []Mention {
	var all []Mention
	var walk func(*Expr)
	walk = func(e *Expr) {
		for i, arg := range e.Args {
			// The 5 of NO1 < 5 is a bound, and not noun 5.
			if n, ok := arg.Constant(); ok && e.ArgRef(i) != gac.RefNumber && e.Op != gac.OpLess && e.Op != gac.OpGreater {
				all = append(all, Mention{e.ArgRef(i), n, e.Op})
			}
			walk(arg)
		}
	}
	for _, statement := range statements {
		walk(statement)
	}
	return all
}

// Decompile writes bytecode on one line, as source text that compiles to the same bytes.
// It uses names where the game has them.
func (g *Game) Decompile(code gac.Code) string {
	return g.decompile(code, Parse(code), !g.Names.Empty())
}

func (g *Game) decompile(code gac.Code, statements []*Expr, named bool) string {
	f := formatter{Game: g, named: named}
	for _, statement := range statements {
		if statement.Yields() {
			f.word("PUSH")
			f.operand(statement, gac.RefNumber, false)
		} else {
			f.expression(statement)
		}
	}
	if f.deepest >= maxNesting/2 || hasAlias(code) {
		return fmt.Sprintf("BYTES 0x%X", []byte(code))
	}
	return f.String()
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

// Format writes one expression as source text.
func (g *Game) Format(e *Expr) string {
	f := formatter{Game: g, named: !g.Names.Empty()}
	f.expression(e)
	return f.String()
}

// Explain says what the numbers in some bytecode refer to, as in: verb 7 GET, object 1 "a lamp".
func (g *Game) Explain(code gac.Code) string { return g.explain(Parse(code), false) }

// explain leaves out, if named, whatever the condition already says by name.
func (g *Game) explain(statements []*Expr, named bool) string {
	var notes []string
	seen := map[place]bool{}
	for _, m := range mentions(statements) {
		at := place{m.Ref, m.Number, 0}
		if seen[at] || named && g.spelling(m.Ref, m.Number) != "" {
			continue
		}
		seen[at] = true
		about := g.Describe(m.Ref, m.Number)
		if about == "" && kinds[m.Ref].lowest > 0 && m.Number != 0 {
			about = "(undefined)"
		}
		if about != "" {
			notes = append(notes, kinds[m.Ref].noun+" "+strconv.Itoa(m.Number)+" "+about)
		}
	}
	return strings.Join(notes, ", ")
}

// spelling returns the name or the word that source text can use for a number, or "".
func (g *Game) spelling(ref gac.Ref, n int) string {
	if isVocabulary(ref) {
		return g.Word(ref, n)
	}
	return g.Names.Name(ref, n)
}

type formatter struct {
	*Game
	strings.Builder
	named          bool
	depth, deepest int
}

func (f *formatter) word(text string) {
	if f.Len() > 0 {
		f.WriteByte(' ')
	}
	f.WriteString(text)
}

func (f *formatter) expression(e *Expr) {
	switch {
	case e.Op == OpStack:
		f.word("STACK")
	case e.Op == gac.OpPush:
		f.word(strconv.Itoa(int(e.Value)))
	case len(e.Args) == 2:
		if left := e.Args[0]; left.Op == gac.OpPush && !isVocabulary(e.ArgRef(0)) && e.ArgRef(0) == e.Op.Info().Operands[0] {
			f.operand(left, e.ArgRef(0), false)
		} else {
			f.expression(left)
		}
		f.word(e.Op.String())
		f.operand(e.Args[1], e.ArgRef(1), false)
	default:
		if f.word(e.Op.String()); len(e.Args) == 1 {
			f.operand(e.Args[0], e.ArgRef(0), e.Op == gac.OpIf)
		}
	}
}

// operand writes a term. Brackets group an infix word, and keep an opcode from being read as a vocabulary word.
func (f *formatter) operand(e *Expr, ref gac.Ref, bracket bool) {
	f.depth++
	f.deepest = max(f.deepest, f.depth)
	n, constant := e.Constant()
	switch {
	case bracket, len(e.Args) == 2, isVocabulary(ref) && !constant && !isVocabulary(e.Op.Info().Result):
		f.word("(")
		f.expression(e)
		f.word(")")
	case constant && f.named && f.spelling(ref, n) != "":
		f.word(f.spelling(ref, n))
	default:
		f.expression(e)
	}
	f.depth--
}
