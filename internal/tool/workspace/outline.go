package workspace

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// Symbol is one entry of a file's outline.
type Symbol struct {
	Name string
	// Keyword is that of its statement, and Kind what it declares, if anything.
	Keyword string
	Kind    gac.Ref
	// Range is all of it, and NameRange the part to select.
	Range, NameRange syntax.Range
}

// Outline lists what a file declares, in order.
func (w *Workspace) Outline(path string) []Symbol {
	if isTest(path) {
		return w.testFile(path).outline()
	}
	var all []Symbol
	for _, s := range w.statements(path) {
		for _, name := range outlineNames(s) {
			symbol := Symbol{Name: name.String(), Keyword: s.Keyword, Kind: game.KindCalled(s.Keyword), Range: s.Range(), NameRange: name.Range()}
			if name.IsNumber() {
				symbol.Name = s.Keyword + " " + name.Text
			}
			all = append(all, symbol)
		}
	}
	return all
}

func (w *Workspace) statements(path string) []*syntax.Statement {
	if c := w.analysisFor(path); c.err == nil && c.Files[path] != nil {
		return c.Files[path].Statements
	}
	return nil
}

// outlineNames returns the tokens that name a statement, or none if it has no place in an outline.
func outlineNames(s *syntax.Statement) []syntax.Token {
	operands := s.Head[1:]
	if len(operands) > 1 && operands[0].IsNumber() && operands[1].Kind == syntax.Word {
		operands = operands[1:]
	}
	switch {
	case s.Keyword == "high" || s.Keyword == "low":
		return s.Head[:1]
	case len(operands) == 0:
		return nil
	case s.Keyword == "marker" || s.Keyword == "counter":
		return operands
	case game.KindCalled(s.Keyword) != gac.RefNone || slices.Contains([]string{"const", "local", "region", "include"}, s.Keyword),
		s.Keyword == "feature" && !operands[0].Is("none"):
		return operands[:1]
	}
	return nil
}

func (f *testFile) outline() (all []Symbol) {
	for i := range f.lines {
		whole := f.lineRange(&f.lines[i])
		if name := strings.TrimSpace(f.lines[i].Test); name != "" {
			all = append(all, Symbol{Name: name, Keyword: "test", Range: whole, NameRange: whole})
		} else if len(all) > 0 {
			all[len(all)-1].Range.End = whole.End
		}
	}
	return all
}

// Folds returns the statements, conditions and tests that take more than one line.
func (w *Workspace) Folds(path string) (all []syntax.Range) {
	if isTest(path) {
		for _, test := range w.Outline(path) {
			all = append(all, test.Range)
		}
	} else {
		for _, s := range w.statements(path) {
			all = append(all, s.Range())
			all = append(all, conditions(s)...)
		}
	}
	return slices.DeleteFunc(all, func(r syntax.Range) bool { return r.End.Line == r.Start.Line })
}

// conditions divides a statement's lines of code at each one that ends in END.
func conditions(s *syntax.Statement) (all []syntax.Range) {
	start := 0
	for i, line := range s.Code {
		if line[len(line)-1].Is("end") || i == len(s.Code)-1 {
			all = append(all, syntax.Range{Start: s.Code[start][0].Pos(), End: syntax.Span(line).End})
			start = i + 1
		}
	}
	return all
}
