package source

import (
	"io/fs"
	"maps"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
)

// maxAnalysisErrors is far above maxErrors, because an editor needs the names that follow the errors.
const maxAnalysisErrors = 500

// Analysis is all that can be known of a source, whatever its errors.
type Analysis struct {
	// Game lacks each record and condition that has an error.
	Game   *game.Game
	Errors []syntax.Problem
	Index

	compiler *compiler
	text     string
}

// Analyze is Compile for an editor. It fails only if the text is not text.
func Analyze(fsys fs.FS, name, text string) (*Analysis, error) {
	c := newAnalyzer(fsys, name)
	if err := c.compile(name, text); err != nil {
		return nil, err
	}
	return &Analysis{Game: c.game, Errors: c.errors, Index: *c.index, compiler: c, text: text}, nil
}

func newAnalyzer(fsys fs.FS, name string) *compiler {
	c := newCompiler(fsys, &game.Game{DB: &gac.Database{}, Name: name})
	c.errorLimit = maxAnalysisErrors
	c.index = &Index{Files: map[string]*syntax.File{}}
	return c
}

// Includes returns the files that a text includes directly.
func Includes(name, text string) (paths []string) {
	for _, s := range syntax.Parse(name, text, maxAnalysisErrors).Statements {
		if t := syntax.Nth(s.Head, 1); s.Keyword == "include" && t.Kind == syntax.Text {
			paths = append(paths, pathIn(t))
		}
	}
	return paths
}

// SameName reports whether two spellings are one name, or one word, for a kind of thing.
func (a *Analysis) SameName(kind gac.Ref, x, y string) bool {
	first := a.nameKey(kind, x)
	return first != "" && first == a.nameKey(kind, y)
}

func (a *Analysis) nameKey(kind gac.Ref, name string) string {
	if !game.IsVocabulary(kind) {
		return strings.ToLower(name)
	}
	word, _ := a.Game.Charmap.EncodeWord(name)
	return word
}

// IndexLeftOut adds the names in the features that the game is without. That takes a second compilation, the first time.
func (a *Analysis) IndexLeftOut() {
	c := a.compiler
	lines := map[game.Pos]bool{}
	for _, r := range c.leftOut {
		for line := r.Start.Line; line <= r.End.Line; line++ {
			lines[game.Pos{File: r.Start.File, Line: line}] = true
		}
	}
	c.leftOut = nil
	if len(lines) == 0 {
		return
	}
	whole := newAnalyzer(c.fsys, c.root)
	whole.keepFeatures = true
	_ = whole.compile(c.root, a.text) // The text has been read once already.
	leftOut := slices.DeleteFunc(whole.index.Mentions, func(m Mention) bool {
		return m.Name == "" || !lines[game.Pos{File: m.Start.File, Line: m.Start.Line}]
	})
	// The two compilations may number things differently, so they are matched by name.
	type name struct {
		kind gac.Ref
		key  string
	}
	things := map[name]Thing{}
	for _, m := range a.Mentions {
		things[name{m.Kind, a.nameKey(m.Kind, m.Name)}] = m.Thing
	}
	for _, m := range leftOut {
		if key := a.nameKey(m.Kind, m.Name); m.Defines {
			things[name{m.Kind, key}] = Thing{Kind: m.Kind, LeftOut: key}
		}
	}
	for _, m := range leftOut {
		if thing, ok := things[name{m.Kind, a.nameKey(m.Kind, m.Name)}]; ok {
			m.Thing = thing
			a.Mentions = append(a.Mentions, m)
		}
	}
}

// HasChosenNumber reports whether a thing's number belongs in the numbers file, because the source does not state it.
func (a *Analysis) HasChosenNumber(thing Thing) bool {
	return slices.Contains(slices.Collect(maps.Values(a.compiler.chosen[thing.Kind])), thing.Number)
}

// NumbersAfterRename returns the text of the numbers file that keeps a thing's number under a new name.
func (a *Analysis) NumbersAfterRename(thing Thing, oldName, newName string) string {
	newKey := strings.ToLower(newName)
	if game.IsVocabulary(thing.Kind) {
		newKey = strings.ToUpper(newName)
	}
	chosen := a.compiler.chosen
	renamed := map[string]int{}
	for key, n := range chosen[thing.Kind] {
		switch {
		case a.SameName(thing.Kind, key, oldName):
			renamed[newKey] = n
		case !a.SameName(thing.Kind, key, newName): // A name that has been removed must not claim its old number.
			renamed[key] = n
		}
	}
	chosen[thing.Kind] = renamed
	return a.compiler.numbersText(chosen)
}

// Opcode returns the opcode that a word is read as in a condition.
func Opcode(word string) (gac.Op, bool) { return findOp(word) }

// Unexplained returns a word with some spelling that an error kept the compiler from reading, if there is one.
func (a *Analysis) Unexplained(spelling string) (syntax.Token, bool) {
	if _, opcode := gac.LookupOp(spelling); opcode || len(a.Errors) == 0 {
		return syntax.Token{}, false
	}
	explained := map[game.Pos]bool{}
	for _, m := range a.Mentions {
		explained[m.End] = true
	}
	for _, path := range a.Game.Files {
		file := a.Files[path]
		if file == nil {
			continue
		}
		for _, line := range file.Lines {
			tokens := syntax.Expand(nil, line.Tokens)
			i := slices.IndexFunc(tokens, func(t syntax.Token) bool {
				_, name := splitQualified(t.Text)
				return t.Kind == syntax.Word && strings.EqualFold(name, spelling) && !explained[t.Range().End]
			})
			if i >= 0 {
				return tokens[i], true
			}
		}
	}
	return syntax.Token{}, false
}
