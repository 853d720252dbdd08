// Package source turns source text (.adv) into games and games into source text. A patch is a fragment of
// source text, so compiling is patching an empty game. docs/source.md describes the language.
package source

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"path/filepath"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
)

// Limits.
const (
	// MaxSource is the most text in one source or patch, includes and all, in bytes.
	MaxSource = 1 << 20

	maxStatements   = 20000
	maxRegionRooms  = 10000
	maxIncludes     = 256
	maxErrors       = 25
	maxWarnings     = 100
	languageVersion = 1
)

// CompileFile compiles a source file. Its errors are an [*Error] once the file has been read.
func CompileFile(fsys fs.FS, path string) (*game.Game, error) {
	text, err := files.ReadText(fsys, path)
	if err != nil {
		return nil, err
	}
	return Compile(fsys, path, text)
}

// Compile compiles a text as if it had been read from the named file, beside which it finds what it includes.
// With a nil fsys nothing can be included.
func Compile(fsys fs.FS, name, text string) (*game.Game, error) {
	return newCompiler(fsys, &game.Game{DB: &gac.Database{}, Name: name}).run(name, text)
}

// Patch applies a fragment of source text, named for the sake of errors and includes. It leaves g as it was.
func Patch(fsys fs.FS, g *game.Game, name, text string) (*game.Game, error) {
	c := newCompiler(fsys, g.Clone())
	c.patching = true
	return c.run(name, text)
}

type compiler struct {
	game     *game.Game
	fsys     fs.FS
	patching bool

	statements []*statement
	including  []string
	size       int // of all the text so far

	numbering
	accents
	wordNumbers   [gac.RefCount]map[string]int
	tables        map[tableID]*tableEdit
	tableOrder    []*tableEdit
	places        *game.Places
	scratchTokens []token // for one line of a picture, or one statement's conditions

	regionRooms int
	keepCase    bool
	mixedCase   []game.Diagnostic // each word whose case the editor would lose
	errors      []game.Diagnostic
	cause       error
}

func newCompiler(fsys fs.FS, g *game.Game) *compiler {
	return &compiler{game: g, fsys: fsys, tables: map[tableID]*tableEdit{}}
}

func (c *compiler) enoughErrors() bool { return len(c.errors) >= maxErrors }

func (c *compiler) errorAt(pos game.Pos, format string, args ...any) {
	if !c.enoughErrors() {
		c.errors = append(c.errors, game.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...)})
	}
}

func (c *compiler) warnAt(pos game.Pos, format string, args ...any) {
	if len(c.game.Warnings) < maxWarnings {
		c.game.Warnings = append(c.game.Warnings, game.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...)})
	}
}

func (c *compiler) run(name, text string) (*game.Game, error) {
	// Plain ASCII, as most sources are, needs no cleaning.
	if !isPlain(text) {
		var err error
		text, err = plaintext.Decode([]byte(text))
		if err != nil {
			return nil, files.Named(name, err)
		}
	}
	c.game.Files = append(c.game.Files, name)
	c.addFile(name, text, game.Pos{File: name})
	c.splitLists()
	if len(c.statements) > maxStatements {
		c.errorAt(c.statements[maxStatements].pos(), "a source may have at most %d statements", maxStatements)
		c.statements = nil
	}
	c.places = game.NewPlaces(name, len(c.statements))
	c.each("char", (*compiler).char)
	c.each("const", (*compiler).constant)
	c.each("case", (*compiler).letterCase)
	c.number(name)
	c.vocabularies()
	c.pickCodes()
	for _, s := range c.statements {
		if handle := handlers[s.keyword]; handle != nil && !c.enoughErrors() && !c.overfull(s) {
			handle(c, s)
		}
	}
	c.finishTables()
	c.drawAccents()
	c.finishGame(name)
	c.sort(c.game.Warnings)
	if c.errors != nil {
		c.sort(c.errors)
		if c.enoughErrors() {
			message := fmt.Sprintf("stopped after %d errors", maxErrors)
			c.errors = append(c.errors, game.Diagnostic{Pos: game.Pos{File: name}, Message: message})
		}
		return nil, &Error{c.errors, c.game.Files, c.cause}
	}
	return c.game, nil
}

func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; c-' ' > '~'-' ' && c != '\n' {
			return false
		}
	}
	return true
}

// overfull stops a source whose records could never fit, before there are so many that looking them up is slow.
func (c *compiler) overfull(s *statement) bool {
	const smallestRecord = 3
	db := c.game.DB
	if len(db.Objects)+len(db.Rooms)+len(db.Messages)+len(db.Pictures)+len(c.tableOrder) <= gac.MaxSize/smallestRecord {
		return false
	}
	if c.cause == nil {
		c.cause = errors.New("too many records")
		c.errorAt(s.pos(), "the game does not fit: it has more records than memory can hold")
	}
	return true
}

func (c *compiler) each(keyword string, handle func(*compiler, *statement)) {
	for _, s := range c.statements {
		if s.keyword == keyword && !c.enoughErrors() {
			handle(c, s)
		}
	}
}

func (c *compiler) sort(diagnostics []game.Diagnostic) {
	slices.SortStableFunc(diagnostics, func(a, b game.Diagnostic) int {
		return cmp.Or(
			cmp.Compare(slices.Index(c.game.Files, a.Pos.File), slices.Index(c.game.Files, b.Pos.File)),
			cmp.Compare(a.Pos.Line, b.Pos.Line), cmp.Compare(a.Pos.Column, b.Pos.Column))
	})
}

// read refuses a device or a pipe, on which a source could make the compiler wait for ever.
func (c *compiler) read(path string) ([]byte, error) {
	if info, err := files.Stat(c.fsys, path); err == nil && !info.Mode().IsRegular() {
		return nil, files.Named(path, errors.New("not a plain file"))
	}
	return files.Read(c.fsys, path)
}

func (c *compiler) readText(path string) (string, error) {
	data, err := c.read(path)
	if err != nil {
		return "", err
	}
	text, err := plaintext.Decode(data)
	return text, files.Named(path, err)
}

func (c *compiler) addFile(name, text string, from game.Pos) {
	c.size += len(text)
	if c.size > MaxSource {
		c.errorAt(from, "the source is larger than the limit of %d MB", MaxSource>>20)
		return
	}
	c.beyondASCII = c.beyondASCII || !isPlain(text)
	c.including = append(c.including, filepath.Clean(name))
	c.group(name, text)
	c.including = c.including[:len(c.including)-1]
}

// path reads the name of a file, which is relative to the one that mentions it, and notes it in Game.Files.
func (c *cursor) path() (string, bool) {
	if c.peek().kind != tokenText {
		c.expected("a file's name in quotes", c.peek())
	}
	t := c.next()
	path := filepath.FromSlash(strings.ReplaceAll(t.text, `\`, "/"))
	// A source that comes down a pipe has no folder, so its files are in the current one.
	if !filepath.IsAbs(path) && !files.IsDescriptor(*t.file) {
		path = filepath.Join(filepath.Dir(*t.file), path)
	}
	if c.finish() && len(c.game.Files) > maxIncludes {
		c.fail(t, "a source may use at most %d files", maxIncludes)
	}
	if !c.failed {
		c.game.Files = append(c.game.Files, path)
	}
	return path, !c.failed
}

// include reads a file once, however often it is asked for.
func (c *compiler) include(args *cursor) {
	path, ok := args.path()
	if !ok {
		return
	}
	earlier := c.game.Files[:len(c.game.Files)-1]
	switch {
	case slices.Contains(c.including, filepath.Clean(path)):
		args.fail(args.last, "%s includes itself", plaintext.Printable(path))
	case !c.patching && slices.Contains(earlier, path):
		c.game.Files = earlier
	default:
		if text, err := c.readText(path); err != nil {
			args.fail(args.last, "%v", err)
		} else {
			c.addFile(path, text, args.last.pos())
		}
	}
}

// finishGame fills in the defaults, and checks that the result can be stored.
func (c *compiler) finishGame(name string) {
	db := c.game.DB
	if _, hasStart := c.places.Records[game.Place{}]; !hasStart && !c.patching && len(db.Rooms) > 0 {
		db.Start = db.Rooms[0].Number
	}
	c.warnOfCase()
	if !c.patching {
		c.game.Places = c.places
		c.game.Numbers = c.newNumbersFile()
	}
	if c.cause != nil {
		return
	}
	_, _, err := db.Fit(gac.MaxSize)
	var joined interface{ Unwrap() []error }
	if errors.As(err, &joined) {
		for _, one := range joined.Unwrap() {
			c.errorAt(c.placeOf(one, name), "%v", one)
		}
	} else if err != nil && c.errors == nil {
		c.cause = err
		c.errorAt(game.Pos{File: name}, "%v", err)
	}
}

func (c *compiler) placeOf(err error, file string) game.Pos {
	var record *gac.RecordError
	if errors.As(err, &record) {
		for _, ref := range game.NamedKinds {
			pos, ok := c.places.Records[game.RecordPlace(ref, record.Number)]
			if ok && game.Kinds[ref].Lowest > 0 && game.Kinds[ref].Table == record.Table {
				return pos
			}
		}
	}
	return game.Pos{File: file}
}
