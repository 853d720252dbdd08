package workspace

import (
	"context"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/analysis/lint"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// Diagnostic is an error or a warning.
type Diagnostic struct {
	syntax.Range
	IsError bool
	// Check is the kind of a finding, as zxgac check names it, or "" for an error that stops the build.
	Check   lint.Kind
	Message string
	// NearMiss is the word that was probably meant in place of the range, or "".
	NearMiss string
}

// Diagnostics returns all that is wrong with the open files and with the rest of their games, by file.
// Every open file has an entry.
func (w *Workspace) Diagnostics(ctx context.Context) map[string][]Diagnostic {
	byFile := map[string][]Diagnostic{}
	var games []*compiled
	for _, path := range w.known {
		switch {
		case w.overlay.texts[path] == nil:
		case isTest(path):
			byFile[path] = w.testDiagnostics(ctx, w.testFile(path))
		case isSource(path):
			byFile[path] = nil
			if c := w.analysisFor(path); !slices.Contains(games, c) {
				games = append(games, c)
			}
		}
	}
	seen := map[Diagnostic]bool{}
	for _, c := range games {
		for _, d := range c.diagnose() {
			if !seen[d] {
				seen[d] = true
				byFile[d.Start.File] = append(byFile[d.Start.File], d)
			}
		}
	}
	w.games.sweep()
	w.opened.sweep()
	w.tests.sweep()
	return byFile
}

// diagnose works out the diagnostics when they are first wanted.
func (c *compiled) diagnose() []Diagnostic {
	if !c.diagnosed {
		c.diagnosed = true
		c.diagnostics = c.check()
	}
	return c.diagnostics
}

// check gives the findings of zxgac check only to a game that builds, since a record in error is missing from it.
func (c *compiled) check() []Diagnostic {
	switch {
	case c.err != nil:
		return []Diagnostic{unreadable(c.main, c.err)}
	case c.IsPatch():
		return c.fromCompiler(c.WithoutGame())
	case len(c.Errors) > 0:
		return c.fromCompiler(c.Errors, c.Game.Warnings)
	}
	var all []Diagnostic
	for _, f := range lint.Check(c.Game, nil) {
		d := Diagnostic{Range: c.wordRange(f.Pos), IsError: f.Severity == lint.Error, Check: f.Kind, Message: f.Message}
		if f.Place != "" {
			d.Message = f.Place + ": " + f.Message
			d.End = c.lineEnd(d.End)
		}
		all = append(all, d)
	}
	return all
}

func (c *compiled) fromCompiler(problems []syntax.Problem, warnings []game.Diagnostic) (all []Diagnostic) {
	for _, problem := range problems {
		d := Diagnostic{Range: c.wordRange(problem.Pos), IsError: true, Message: problem.Message}
		if t, ok := c.tokenAt(problem.Pos); ok && t.Kind == syntax.Word && t.Pos() == problem.Pos {
			choices := problem.Choices
			if problem.Wanted == gac.RefNumber {
				choices = slices.Concat(choices, c.Game.Names.OfEveryKind())
			}
			d.NearMiss = nearMiss(c.Game, t.Text, problem.Wanted, choices)
		}
		all = append(all, d)
	}
	for _, warning := range warnings {
		all = append(all, Diagnostic{Range: c.wordRange(warning.Pos), Check: lint.Compiler, Message: warning.Message})
	}
	return all
}

func unreadable(path string, err error) Diagnostic {
	return Diagnostic{Range: startOf(path), IsError: true, Message: err.Error()}
}

func nearMiss(g *game.Game, word string, wanted gac.Ref, choices []string) string {
	if wanted != gac.RefNone {
		choices = slices.Concat(choices, g.Spellings(wanted))
	}
	if near := game.Nearest(word, choices); !strings.EqualFold(near, word) {
		return near
	}
	return ""
}

// maxTestDiagnostics is as many as are worth showing for one test file.
const maxTestDiagnostics = 500

func (w *Workspace) testDiagnostics(ctx context.Context, f *testFile) (all []Diagnostic) {
	if f.err != nil {
		return []Diagnostic{unreadable(f.path, f.err)}
	}
	for _, run := range f.runs() {
		opened := w.gameOf(ctx, &run[0])
		if opened.err != nil && run[0].Test == "" {
			first, _, _ := strings.Cut(opened.err.Error(), "\n")
			all = append(all, Diagnostic{Range: f.lineRange(&run[0]), IsError: true, Message: first})
		}
		for i := range run {
			line := &run[i]
			err := line.Err
			if opened.whole {
				err = line.Verify(opened.game)
			}
			if err != nil && len(all) < maxTestDiagnostics {
				all = append(all, f.diagnostic(line, opened.game, err))
			}
		}
	}
	return all
}

// diagnostic puts an error at the first word that is neither a name nor a choice, or else on the whole line.
func (f *testFile) diagnostic(line *gametest.Line, g *game.Game, err error) Diagnostic {
	d := Diagnostic{Range: f.lineRange(line), IsError: true, Message: err.Error()}
	if g == nil {
		g = &game.Game{DB: &gac.Database{}}
	}
	for _, word := range line.Words {
		_, named := thingNamed(g, word)
		isChoice := slices.Contains(word.Choices, strings.ToLower(word.Text))
		if !named && !isChoice && !game.IsDigit(word.Text[0]) && (word.Kind != gac.RefNone || word.Choices != nil) {
			d.Range = f.wordRange(line, word)
			d.NearMiss = nearMiss(g, word.Text, word.Kind, word.Choices)
			break
		}
	}
	return d
}
