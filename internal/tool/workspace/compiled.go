package workspace

import (
	"slices"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// compiled is one source with its includes.
type compiled struct {
	// Analysis is nil if the main file could not be read, and err says why.
	*source.Analysis
	main string
	err  error

	diagnostics []Diagnostic
	diagnosed   bool
}

func (w *Workspace) compile(main string) *compiled {
	return w.games.get(main, func() (*compiled, []string) {
		c := analyze(w.overlay, main)
		if c.err != nil {
			return c, []string{main}
		}
		return c, append(slices.Clone(c.Game.Files), source.NumbersPath(main))
	})
}

func analyze(fsys *overlay, main string) *compiled {
	c := &compiled{main: main}
	var text string
	if text, c.err = files.ReadText(fsys, main); c.err == nil {
		c.Analysis, c.err = source.Analyze(fsys, main, text)
	}
	return c
}

func (c *compiled) tokenAt(pos game.Pos) (syntax.Token, bool) {
	if file := c.Files[pos.File]; file != nil {
		return file.TokenAt(pos)
	}
	return syntax.Token{}, false
}

// wordRange returns the token that starts at a place, else one character there. A place with no line is the file's start.
func (c *compiled) wordRange(pos game.Pos) syntax.Range {
	pos.Line, pos.Column = max(pos.Line, 1), max(pos.Column, 1)
	if file := c.Files[pos.File]; file != nil {
		tokens := file.LineAt(pos.Line)
		if i := slices.IndexFunc(tokens, func(t syntax.Token) bool { return t.Pos() == pos }); i >= 0 {
			return tokens[i].Range()
		}
	}
	end := pos
	end.Column++
	return syntax.Range{Start: pos, End: end}
}

// lineEnd returns the end of the last token that ends on the line of a place, or else the place.
func (c *compiled) lineEnd(pos game.Pos) game.Pos {
	if file := c.Files[pos.File]; file != nil {
		for _, t := range slices.Backward(file.LineAt(pos.Line)) {
			if end := t.Range().End; end.Line == pos.Line && pos.Before(end) {
				return end
			}
		}
	}
	return pos
}

func (c *compiled) statementAt(pos game.Pos) *syntax.Statement {
	if file := c.Files[pos.File]; file != nil {
		return file.StatementAt(pos.Line)
	}
	return nil
}
