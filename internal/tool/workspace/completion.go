package workspace

import (
	"context"
	"slices"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/bytecode"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// Candidate is a word that could stand at the cursor.
type Candidate struct {
	Text string
	// Kind is what it names, or gac.RefNone for a word of the language.
	Kind   gac.Ref
	Detail string
}

// probe is a word that means nothing. It is put at the cursor, and the parser's complaint says what belongs there.
const probe = "_cursor_"

// Complete returns the words that could stand at a place, and the range that they would replace.
func (w *Workspace) Complete(ctx context.Context, pos game.Pos) (syntax.Range, []Candidate) {
	text, err := w.text(pos.File)
	lines := strings.Split(text, "\n")
	if err != nil || pos.Line > len(lines) {
		return syntax.Range{Start: pos, End: pos}, nil
	}
	word, before := wordAround([]rune(lines[pos.Line-1]), pos)
	probed := applyInLines(text, []Edit{{word, probe}})
	if isTest(pos.File) {
		return word, w.completeTest(ctx, probed, word.Start)
	}
	return word, w.completeSource(probed, word.Start, before)
}

// wordAround returns the range of the word at a place, which may be empty, and the text of the line before that word.
func wordAround(line []rune, pos game.Pos) (syntax.Range, string) {
	inWord := func(r rune) bool { return r == '_' || r == '?' || unicode.IsLetter(r) || unicode.IsDigit(r) }
	start := min(pos.Column-1, len(line))
	end := start
	for start > 0 && inWord(line[start-1]) {
		start--
	}
	for end < len(line) && inWord(line[end]) {
		end++
	}
	word := syntax.Range{Start: pos, End: pos}
	word.Start.Column, word.End.Column = start+1, end+1
	return word, string(line[:start])
}

func (w *Workspace) completeSource(probed string, at game.Pos, before string) []Candidate {
	c := analyze(w.overlay.with(map[string]string{at.File: probed}), w.MainFile(at.File))
	if c.err != nil {
		return nil
	}
	t, ok := c.tokenAt(at)
	if !ok || t.Kind != syntax.Word {
		return nil
	}
	if kind, _, qualified := strings.Cut(t.Text, "."); qualified && strings.HasSuffix(before, ".") {
		return names(c.Game, game.KindCalled(kind))
	}
	i := slices.IndexFunc(c.Errors, func(p syntax.Problem) bool {
		return p.Pos == at && (p.Wanted != gac.RefNone || p.Choices != nil)
	})
	if i < 0 {
		return names(c.Game, c.operandAfterError(t))
	}
	return append(choices(c.Errors[i].Choices), names(c.Game, c.Errors[i].Wanted)...)
}

// operandAfterError returns the kind that the opcode before a token takes. The compiler reports only one error in a condition.
func (c *compiled) operandAfterError(t syntax.Token) gac.Ref {
	s := c.statementAt(t.Pos())
	if s == nil {
		return gac.RefNone
	}
	code := slices.Concat(s.Code...)
	if i := slices.Index(code, t); i > 0 {
		if op, ok := source.Opcode(code[i-1].Text); ok && op.Info().Form != gac.Bare {
			return bytecode.OperandRef(op, len(op.Info().Operands)-1, gac.RefNone)
		}
	}
	return gac.RefNone
}

func (w *Workspace) completeTest(ctx context.Context, probed string, at game.Pos) []Candidate {
	f := &testFile{path: at.File, lines: gametest.Outline(w.overlay, at.File, probed)}
	line := f.lineAt(at.Line)
	if line == nil {
		return nil
	}
	i := slices.IndexFunc(line.Words, func(word gametest.Word) bool { return word.Column == at.Column })
	if i < 0 {
		return nil
	}
	word := line.Words[i]
	var all []Candidate
	for _, choice := range word.Choices {
		all = append(all, Candidate{Text: choice})
	}
	switch g := w.gameOf(ctx, line).game; {
	case g == nil:
	case word.Typed:
		for _, kind := range game.Vocabularies {
			all = append(all, names(g, kind)...)
		}
		for i := range all {
			all[i].Text = strings.ToLower(all[i].Text)
		}
	case word.Kind == gac.RefNumber:
		all = append(all, ofKind(g, gac.RefNumber)...)
	default:
		all = append(all, names(g, word.Kind)...)
	}
	return all
}

func choices(words []string) (all []Candidate) {
	for _, word := range words {
		candidate := Candidate{Text: word, Detail: keywordHelp[word].meaning}
		if op, ok := source.Opcode(word); ok && word == op.String() {
			if op == gac.OpNop || op == gac.Op28 || op == gac.Op29 {
				continue
			}
			candidate.Detail = opcodeHelp[op].meaning
		}
		if unicode.IsLetter(rune(word[0])) {
			all = append(all, candidate)
		}
	}
	return all
}

// names lists the names of one kind. gac.RefNumber asks for those of every kind.
func names(g *game.Game, kind gac.Ref) (all []Candidate) {
	if kind == gac.RefNumber {
		for _, other := range game.NamedKinds {
			if !game.IsVocabulary(other) {
				all = append(all, ofKind(g, other)...)
			}
		}
	}
	if kind != gac.RefNone {
		all = append(all, ofKind(g, kind)...)
	}
	return all
}

func ofKind(g *game.Game, kind gac.Ref) (all []Candidate) {
	spellings := g.Names.All(kind)
	if game.IsVocabulary(kind) {
		spellings = slices.Compact(g.Spellings(kind))
	}
	for _, text := range spellings {
		n, _ := g.Lookup(kind, text)
		if written := g.Names.Name(kind, n); strings.EqualFold(written, text) {
			text = written
		}
		if game.IsIdentifier(text) {
			all = append(all, Candidate{Text: text, Kind: kind, Detail: numbered(kind, n)})
		}
	}
	return all
}
