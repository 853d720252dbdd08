package source

import (
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// This file lets an editor check a patch without the game that it is for.

// IsPatch reports whether the source is a patch. It never says so of one that can be played by itself.
func (a *Analysis) IsPatch() bool {
	c := a.compiler
	if c.hasNumbersFile || c.expansions != nil {
		return false // A patch can have neither.
	}
	definesRoom := func(s *statement) bool { return s.ref == gac.RefRoom && s.defines }
	return c.editsOldConditions || !slices.ContainsFunc(c.statements, definesRoom)
}

// WithoutGame compiles a patch again, and returns only the errors and warnings that it would have with any game.
func (a *Analysis) WithoutGame() ([]syntax.Problem, []game.Diagnostic) {
	c := newAnalyzer(a.compiler.fsys, a.compiler.root)
	c.gameUnknown = true
	_ = c.compile(a.compiler.root, a.text) // The text has been read once already.
	return c.errors, c.game.Warnings
}

// failUnlessInGame is fail for the lack of something that the game being patched might have.
// If that game is not known, it stops the cursor in silence.
func (c *cursor) failUnlessInGame(t syntax.Token, format string, args ...any) {
	c.failed = c.failed || c.gameUnknown
	c.fail(t, format, args...)
}

// mayBeInGame reports whether a token could be a name or a word of a game that is not known.
func (c *compiler) mayBeInGame(t syntax.Token) bool {
	if !c.gameUnknown || t.Kind != syntax.Word {
		return false
	}
	_, name := splitQualified(t.Text)
	return game.IsIdentifier(name)
}

// assumesName reports whether to take a word that has just been read for a name in a game that is not known,
// so that the rest of the condition can be checked. isOperand says that it stands next to a word that takes it.
func (k *conditionCompiler) assumesName(t syntax.Token, isOperand, vocabularyFirst bool) bool {
	if !k.mayBeInGame(t) {
		return false
	}
	op, isOpcode := findOp(t.Text)
	switch {
	case !isOpcode:
		inBrackets := k.depth > 1
		return isOperand || inBrackets
	case op.Info().Result == gac.RefNone || !isLongForm(t.Text):
		return isOperand
	}
	// In MESS carrying WAIT, the action that follows cannot be the operand of CARR.
	if next, ok := gac.LookupOp(k.peek().Text); ok && next.Info().Result == gac.RefNone && isOperand {
		return true
	}
	// WEIGH is a verb in ( VERB WEIGH ), and an opcode in ( NO1 = WEIGH lamp ).
	_, beforeInfix := k.peek().Infix()
	return vocabularyFirst && (beforeInfix || k.peek().Is(")"))
}
