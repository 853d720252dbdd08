package workspace

import (
	"context"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// testFile is a test file, read line by line.
type testFile struct {
	path  string
	lines []gametest.Line
	err   error
}

func (w *Workspace) testFile(path string) *testFile {
	return w.tests.get(path, func() (*testFile, []string) {
		text, err := w.text(path)
		f := &testFile{path: path, lines: gametest.Outline(w.overlay, path, text), err: err}
		paths := []string{path}
		for _, line := range f.lines {
			if line.Path != "" && !slices.Contains(paths, line.Path) {
				paths = append(paths, line.Path)
			}
		}
		return f, paths
	})
}

func (f *testFile) wordRange(line *gametest.Line, word gametest.Word) syntax.Range {
	start := game.Pos{File: f.path, Line: line.Number, Column: word.Column}
	end := start
	end.Column += utf8.RuneCountInString(word.Text)
	return syntax.Range{Start: start, End: end}
}

func (f *testFile) lineRange(line *gametest.Line) syntax.Range {
	if len(line.Words) == 0 {
		return f.wordRange(line, gametest.Word{Column: 1})
	}
	return syntax.Range{Start: f.wordRange(line, line.Words[0]).Start, End: f.wordRange(line, line.Words[len(line.Words)-1]).End}
}

// lineAt returns nil for a blank line.
func (f *testFile) lineAt(number int) *gametest.Line {
	return gametest.LineAt(f.lines, number)
}

// mentions returns the words of a line that name things in a game.
func (f *testFile) mentions(line *gametest.Line, g *game.Game) (all []source.Mention) {
	for _, word := range line.Words {
		if thing, ok := thingNamed(g, word); ok {
			m := source.Mention{Range: f.wordRange(line, word), Thing: thing}
			if !game.IsDigit(word.Text[0]) {
				m.Name = word.Text
			}
			all = append(all, m)
		}
	}
	return all
}

func thingNamed(g *game.Game, word gametest.Word) (source.Thing, bool) {
	switch {
	case word.Typed:
		// This is the order in which the engine tries a word.
		for _, kind := range []gac.Ref{gac.RefVerb, gac.RefAdverb, gac.RefNoun} {
			if n, ok := g.Lookup(kind, word.Text); ok {
				return source.Thing{Kind: kind, Number: n}, true
			}
		}
	case word.Kind == gac.RefNumber:
		n, ok := g.Lookup(gac.RefNumber, word.Text)
		return source.Constant(word.Text, n), ok
	case word.Kind != gac.RefNone:
		n, err := g.Resolve(word.Kind, word.Text)
		return source.Thing{Kind: word.Kind, Number: n}, err == nil
	}
	return source.Thing{}, false
}

// openedGame is the game that a test plays.
type openedGame struct {
	// game is nil if nothing is known of it.
	game *game.Game
	// whole says that it has no errors, so a name that it lacks is the test's fault.
	whole bool
	err   error
}

// sourceOf returns the source that a line of a test plays, or nil if it plays something else.
func (w *Workspace) sourceOf(line *gametest.Line) *compiled {
	if files.Ext(line.Game.Path) != sourceExt {
		return nil
	}
	if c := w.compile(line.Game.Path); c.err == nil {
		return c
	}
	return nil
}

func (w *Workspace) gameOf(ctx context.Context, line *gametest.Line) *openedGame {
	ref := line.Game
	if ref.Path == "" {
		return &openedGame{}
	}
	if c := w.sourceOf(line); c != nil && (ref.With == nil || len(c.Errors) > 0) {
		return &openedGame{game: c.Game, whole: len(c.Errors) == 0}
	}
	return w.opened.get(fmt.Sprintf("%#v", ref), func() (*openedGame, []string) {
		paths := append([]string{ref.Path, ref.Runtime}, ref.With...)
		file, err := media.Open(ctx, w.env, ref.Path)
		if err != nil {
			return &openedGame{err: err}, paths
		}
		g, err := gamefile.Find(ctx, w.env, file, gamefile.Options{Part: ref.Part, Runtime: ref.Runtime, With: ref.With})
		if err != nil {
			return &openedGame{err: err}, paths
		}
		return &openedGame{game: g.Game, whole: true}, append(paths, g.Files...)
	})
}

// runs divides the lines into runs that play the same game, so that each game is looked up once.
func (f *testFile) runs() (runs [][]gametest.Line) {
	start := 0
	for i := range f.lines {
		if i+1 == len(f.lines) || !sameGame(f.lines[i].Game, f.lines[i+1].Game) {
			runs = append(runs, f.lines[start:i+1])
			start = i + 1
		}
	}
	return runs
}

func sameGame(a, b gamefile.Ref) bool {
	return a.Path == b.Path && a.Part == b.Part && a.Runtime == b.Runtime && slices.Equal(a.With, b.With)
}

// testMentions returns every mention of a thing in the tests of a source.
func (w *Workspace) testMentions(c *compiled, thing source.Thing) (all []source.Mention) {
	for _, path := range w.known {
		if !isTest(path) {
			continue
		}
		f := w.testFile(path)
		for i := range f.lines {
			if line := &f.lines[i]; line.Game.Path == c.main {
				found := f.mentions(line, c.Game)
				all = append(all, slices.DeleteFunc(found, func(m source.Mention) bool { return m.Thing != thing })...)
			}
		}
	}
	return all
}
