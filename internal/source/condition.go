package source

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// longForms are the spellings, longer than an opcode's four letters, that draw no warning. So do their prefixes.
var longForms = []string{
	"RESET", "DECREMENT", "DECREASE", "INCREMENT", "INCREASE", "DESCRIBE", "MESSAGE", "PRINT", "RANDOM", "AVAILABLE",
	"CARRIED", "CARRYING", "TURNS", "BRING", "ADVERB", "PICTURES", "CONNECTION", "WEIGHT", "STRENGTH",
}

// findOp matches a word on its first four letters, as the editor does.
func findOp(word string) (gac.Op, bool) {
	if op, ok := gac.LookupOp(word); ok || len(word) <= 4 {
		return op, ok
	}
	if strings.ContainsFunc(word, func(r rune) bool { return r|0x20 < 'a' || r|0x20 > 'z' }) {
		return 0, false
	}
	return gac.LookupOp(word[:4])
}

func opNames() []string {
	names := make([]string, gac.OpCount)
	for op := range gac.Op(gac.OpCount) {
		names[op] = op.String()
	}
	return names
}

// conditionCompiler compiles conditions by the editor's grammar: no precedence, and infix words applied from left to right.
type conditionCompiler struct {
	*cursor
	code  gac.Code
	depth int
	// all holds the tokens from the condition's first on.
	all []syntax.Token
}

// position counts the tokens of the condition that have been read.
func (k *conditionCompiler) position() int { return len(k.all) - len(k.tokens) }

// note says that the next instruction is written by the tokens that have been read since a position.
func (k *conditionCompiler) note(from int) {
	k.scratchSpans = append(k.scratchSpans, game.Span{Offset: len(k.code), From: from, To: k.position()})
}

func (k *conditionCompiler) emit(op gac.Op, from int) {
	k.note(from)
	k.code = k.code.Op(op)
}

// conditions compiles a statement's conditions. After an error it carries on with the next one.
func (c *compiler) conditions(s *statement) []compiled {
	var all []compiled
	c.scratchTokens = c.scratchTokens[:0]
	for _, tokens := range s.Code {
		c.scratchTokens = append(c.scratchTokens, tokens...)
	}
	k := conditionCompiler{cursor: &cursor{compiler: c, tokens: c.scratchTokens, last: s.Head[0]}}
	for k.more() && !c.enoughErrors() {
		start := k.peek()
		k.code = k.code[:0]
		k.all = k.tokens
		k.scratchSpans = k.scratchSpans[:0]
		for k.more() && !k.action() {
			continue
		}
		if !k.failed {
			wording := c.wordingOf(k.all[:k.position()], k.scratchSpans)
			all = append(all, compiled{code: slices.Clone(k.code), pos: start.Pos(), wording: wording})
			continue
		}
		k.failed = false
		for k.more() && (k.position() == 0 || !k.atNextCondition()) {
			k.skip()
		}
	}
	return all
}

// atNextCondition reports whether an END has just been read, or a line starts here with IF.
func (k *conditionCompiler) atNextCondition() bool {
	return k.last.Is("end") || k.peek().StartsLine && k.peek().Is("if")
}

// skip passes over a word that follows an error, and still notes a name that is plainly its operand.
func (k *conditionCompiler) skip() {
	op, ok := findOp(k.next().Text)
	if !ok || op.Info().Form == gac.Bare || k.peek().Kind != syntax.Word {
		return
	}
	operands := op.Info().Operands
	if thing, ok := k.named(operands[len(operands)-1], k.peek().Text); ok {
		before := k.index.count()
		k.index.use(k.peek(), thing)
		k.index.takenBy(op, before)
	}
}

// action compiles something that leaves no value, and reports whether it was END.
func (k *conditionCompiler) action() bool {
	start, size := k.peek(), len(k.code)
	if k.expression(gac.RefNumber) != gac.RefNone {
		if t := k.peek(); t.Kind == syntax.None && !k.failed {
			k.warnAt(start.Pos(), "nothing uses this value")
		} else {
			k.unusedValue(t)
		}
	}
	return len(k.code) == size+1 && k.code[size] == byte(gac.OpEnd)
}

func (k *conditionCompiler) unusedValue(t syntax.Token) {
	k.expected("a word that takes the value before it, such as AND, = or CSET", t, "AND", "OR", "XOR", "CSET", "EQU?", "SWAP")
}

// expression compiles a term and the infix words that follow it, and returns what its value stands for.
func (k *conditionCompiler) expression(wanted gac.Ref) gac.Ref {
	if op, ok := k.ahead(1).Infix(); ok {
		next := k.ahead(2)
		if _, negated := syntax.Negated(k.ahead(1), next); negated {
			next = k.ahead(3)
		}
		right, _ := gac.LookupOp(next.Text)
		wanted = bytecode.OperandRef(op, 0, right.Info().Result)
	}
	mentions := k.index.count()
	from := k.position()
	result := k.term(wanted, false)
	for result != gac.RefNone {
		if second := k.ahead(1); second.Glued && second.Kind == syntax.Word {
			k.refuseForeign(k.peek(), k.peek().Text+second.Text)
		}
		op, ok := k.peek().Infix()
		if !ok {
			break
		}
		word := k.next()
		opposite, negated := syntax.Negated(word, k.peek())
		if negated {
			op = opposite
			word.Text += k.next().Text
		}
		k.index.takenBy(op, mentions)
		wanted := bytecode.OperandRef(op, 1, result)
		k.warnIfOpcodeIsHidden(wanted)
		k.operand(word, wanted)
		k.index.takenBy(op, mentions)
		k.emit(op, from)
		if negated {
			k.emit(gac.OpNot, from)
		}
		result = op.Info().Result
	}
	return result
}

// warnIfOpcodeIsHidden warns of NO1 = ROOM in a game where ROOM is also a noun.
func (k *conditionCompiler) warnIfOpcodeIsHidden(wanted gac.Ref) {
	t := k.peek()
	op, ok := gac.LookupOp(t.Text)
	if !ok || !game.IsVocabulary(wanted) || game.IsSlotName(t.Text) || op.Info().Result == gac.RefNone {
		return
	}
	word := strings.ToUpper(t.Text)
	kind := game.Kinds[wanted].Noun
	if _, isWord := k.wordNumbers[wanted][word]; isWord {
		k.warnAt(t.Pos(), "%s is taken for the %s: write %s.%s to say so, or ( %s ) for the opcode", word, kind, kind, word, word)
	}
}

func (k *conditionCompiler) operand(of syntax.Token, wanted gac.Ref) {
	if t := k.peek(); k.term(wanted, true) == gac.RefNone {
		if wanted != gac.RefNumber && t.Kind == syntax.Word && game.IsIdentifier(t.Text) && !t.Is("end") {
			k.failUnknown(wanted, t)
		}
		k.fail(t, "%s needs %s, and %v is not one", strings.ToUpper(of.Text), valueName(wanted), t)
	}
}

func valueName(ref gac.Ref) string {
	if ref == gac.RefNumber {
		return "a value"
	}
	return game.WithArticle(game.Kinds[ref].Noun)
}

// term compiles a number, a name, an opcode with its operand, or brackets. direct says that it follows the
// word that takes it, where VERB TURN means the verb and not the count of turns.
func (k *conditionCompiler) term(wanted gac.Ref, direct bool) gac.Ref {
	k.depth++
	if k.depth > game.MaxNesting {
		k.fail(k.peek(), "this is nested more than %d deep", game.MaxNesting)
	}
	defer func() { k.depth-- }()
	t := k.peek()
	from := k.position()
	switch {
	case t.Kind == syntax.Text && wanted == gac.RefMessage:
		return k.push(k.inlineMessage(), wanted, from)
	case t.Kind != syntax.Word, t.Is(")"):
		k.expected(valueName(wanted), t)
		return gac.RefNone
	case t.IsNumber():
		n := k.number("a constant", 0, 0xFFFF)
		if n > gac.MaxConstant {
			k.warnAt(t.Pos(), "constants have 15 bits, so %d is stored as %d", n, n&gac.MaxConstant)
		}
		if slices.Contains(game.NamedKinds, wanted) && !k.failed {
			k.index.use(t, Thing{Kind: wanted, Number: n})
		}
		return k.push(n, gac.RefNumber, from)
	}
	k.next()
	if t.Is("(") {
		return k.brackets(t, wanted)
	}
	vocabularyFirst := direct && game.IsVocabulary(wanted) && !game.IsSlotName(t.Text)
	_, exact := gac.LookupOp(t.Text)
	_, beforeInfix := k.peek().Infix()
	if vocabularyFirst || !IsReserved(t.Text) && (direct || beforeInfix || !exact) {
		if thing, ok := k.value(wanted, t, direct || beforeInfix); ok {
			k.index.use(t, thing)
			return k.push(thing.Number, wanted, from)
		}
		if k.assumesName(t, direct || beforeInfix, vocabularyFirst) {
			return k.push(1, wanted, from)
		}
	}
	return k.keyword(t, wanted, direct)
}

func (k *conditionCompiler) push(n int, ref gac.Ref, from int) gac.Ref {
	k.note(from)
	k.code = k.code.Push(uint16(n))
	return ref
}

// value finds a name. Where any number is allowed, so is a name of any kind that has only one meaning.
func (k *conditionCompiler) value(wanted gac.Ref, t syntax.Token, anyKind bool) (Thing, bool) {
	thing, found := k.named(wanted, t.Text)
	if found && thing.Number > gac.MaxConstant {
		k.fail(t, "%v is %d, and conditions hold numbers up to %d", t, thing.Number, gac.MaxConstant)
	}
	if _, opcode := findOp(t.Text); found || wanted != gac.RefNumber || !anyKind || opcode && isLongForm(t.Text) {
		return thing, found
	}
	if thing, ok := k.onlyMeaning(t, k.lookup); ok || k.failed {
		return thing, ok
	}
	return k.onlyMeaning(t, k.lookupPlain)
}

// onlyMeaning looks a name up in every kind.
func (k *conditionCompiler) onlyMeaning(t syntax.Token, lookup func(gac.Ref, string) (int, bool)) (Thing, bool) {
	var first Thing
	for _, ref := range game.NamedKinds {
		other, ok := lookup(ref, t.Text)
		switch {
		case !ok:
		case ref == gac.RefCounter:
			k.fail(t, "%v is a counter: write CTR %v for its value, or counter.%v for its number", t, t, t)
		case ref == gac.RefMarker:
			k.fail(t, "%v is a marker: write SET? %v for its value, or marker.%v for its number", t, t, t)
		case first.Kind == gac.RefNone:
			first = Thing{Kind: ref, Number: other}
		case other != first.Number:
			k.fail(t, "%v has two meanings: write %s.%v or %s.%v", t, game.Kinds[first.Kind].Noun, t, game.Kinds[ref].Noun, t)
		}
	}
	return first, first.Kind != gac.RefNone
}

func isLongForm(word string) bool {
	word = strings.ToUpper(word)
	return len(word) <= 4 || slices.ContainsFunc(longForms, func(long string) bool { return strings.HasPrefix(long, word) })
}

func (k *conditionCompiler) brackets(opening syntax.Token, wanted gac.Ref) gac.Ref {
	result := gac.RefNone
	for !k.accept(")") {
		if t := k.peek(); t.Kind == syntax.None || t.Is("end") {
			k.fail(opening, "this bracket is not closed")
			break
		} else if result != gac.RefNone {
			k.expected("a closing bracket, or a word such as AND", t, "AND", "OR", "XOR", "EQU?")
		}
		result = k.expression(wanted)
	}
	return result
}

func (k *conditionCompiler) keyword(t syntax.Token, wanted gac.Ref, direct bool) gac.Ref {
	op, ok := findOp(t.Text)
	from := k.position() - 1
	switch {
	case t.Is("stack"):
		return gac.RefNumber
	case t.Is("push"):
		k.operand(t, gac.RefNumber)
	case t.Is("bytes"):
		k.rawBytes()
	case direct && wanted != gac.RefNumber && (!ok || !isLongForm(t.Text)):
		k.failUnknown(wanted, t)
	case !ok:
		k.unknownWord(t, wanted)
	case op.Info().Form == gac.Infix:
		if _, negated := syntax.Negated(t, k.peek()); negated {
			t.Text += k.peek().Text
		}
		k.fail(t, "%v needs a value before it: it stands between its operands", t)
	default:
		if !isLongForm(t.Text) {
			k.warnAt(t.Pos(), "%v is read as %v, because only four letters count", t, op)
		}
		if op.Info().Form == gac.Prefix {
			mentions := k.index.count()
			k.operand(t, bytecode.OperandRef(op, 0, gac.RefNone))
			k.index.takenBy(op, mentions)
		}
		k.emit(op, from)
		return op.Info().Result
	}
	return gac.RefNone
}

func (k *conditionCompiler) unknownWord(t syntax.Token, wanted gac.Ref) {
	k.refuseForeign(t, t.Text)
	if _, beforeInfix := k.peek().Infix(); beforeInfix && wanted != gac.RefNumber {
		k.failUnknown(wanted, t)
		return
	}
	k.failWith(func() syntax.Problem {
		choices := opNames()
		if t.StartsLine {
			choices = append(choices, syntax.Keywords()...)
		}
		near := slices.Concat(choices, k.game.Names.OfEveryKind())
		problem := syntax.ProblemAt(t.Pos(), "unknown word %v%s", t, game.Suggest(t.Text, near))
		problem.Wanted, problem.Choices = gac.RefNumber, choices
		return problem
	})
}

// rawBytes copies whole instructions into the code.
func (k *conditionCompiler) rawBytes() {
	data := k.hexBytes()
	for in := range gac.Code(data).Instructions() {
		if data[in.Offset] == 0 || in.Next() > len(data) {
			k.fail(k.last, "byte %d is a zero, which would end the table, or half a constant", in.Offset+1)
			return
		}
	}
	k.code = append(k.code, data...)
}

// foreignForms says what to write for what other languages have.
var foreignForms = map[string]string{
	"==": "write =", "!=": "write <>",
	"THEN": "the actions follow the IF's bracket directly", "ELSE": "write a second condition with NOT", "ENDIF": "write END",
}

// refuseForeign fails, saying what to write, if a word is of another language.
func (k *conditionCompiler) refuseForeign(at syntax.Token, word string) {
	word = strings.ToUpper(word)
	if advice, ok := foreignForms[word]; ok {
		k.fail(at, "GAC has no %s: %s", word, advice)
	}
}
