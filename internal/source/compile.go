// Package source turns source text (.adv) into games and games into source text. A patch is a fragment of
// source text, so compiling is patching an empty game. docs/source.md describes the language.
//
// There are three stages. Package syntax parses each file into statements, declaring gives every name its number, and
// emitting makes the records and the bytecode. For an editor, the last two also fill an [Index] of names and their uses.
package source

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io/fs"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source/syntax"
	"github.com/zxgac/zxgac/internal/source/translation"
)

// Limits.
const (
	// MaxSource is the most text in one source or patch, includes and all, in bytes.
	MaxSource = 1 << 20

	maxRecords      = gac.MaxSize / 3 // no record or word is smaller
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
	return CompileContext(context.Background(), nil, fsys, name, text)
}

// CompileContext is Compile that shows the progress of tracing pictures, and stops between them if ctx ends.
func CompileContext(ctx context.Context, show progress.Func, fsys fs.FS, name, text string) (*game.Game, error) {
	return newCompiler(fsys, &game.Game{DB: &gac.Database{}, Name: name}).runContext(ctx, show, name, text)
}

func (c *compiler) runContext(ctx context.Context, show progress.Func, name, text string) (*game.Game, error) {
	c.ctx, c.progress = ctx, show
	g, err := c.run(name, text)
	if err != nil && ctx.Err() != nil {
		return nil, ctx.Err()
	}
	return g, err
}

// Patch applies a fragment of source text or a PO file, named for the sake of errors and includes. It leaves g as it was.
func Patch(fsys fs.FS, g *game.Game, name, text string) (*game.Game, error) {
	return PatchContext(context.Background(), nil, fsys, g, name, text)
}

// PatchContext is to Patch as CompileContext is to Compile.
func PatchContext(ctx context.Context, show progress.Func, fsys fs.FS, g *game.Game, name, text string) (*game.Game, error) {
	if translation.Is(name, text) {
		return translate(fsys, g, name, text)
	}
	return newPatcher(fsys, g).runContext(ctx, show, name, text)
}

func newPatcher(fsys fs.FS, g *game.Game) *compiler {
	c := newCompiler(fsys, g.Clone())
	c.patching = true
	c.placesBefore = g.Places
	return c
}

// Resembles reports whether a text starts as source does, so that its errors are worth listing.
func Resembles(text string) bool { return syntax.StartsWithKeyword(text) }

type compiler struct {
	game     *game.Game
	fsys     fs.FS
	patching bool
	root     string // the name of the source or the patch

	ctx      context.Context
	progress progress.Func
	bar      *progress.Bar // nil until a picture is traced
	traced   *tracedFile   // nil until a picture has an image

	statements             []*statement
	unread                 []game.Pos // the includes that could not be read
	including              []string
	features, openFeatures []string // all that are declared, and those that hold the line being read
	size                   int      // of all the text so far

	leftOut      []syntax.Range // the statements of features that the game is without
	keepFeatures bool           // "without" lines are to be ignored

	gameUnknown        bool // this is a patch, and its game is not at hand
	editsOldConditions bool // a statement gives the number of a condition that the table lacks

	numbering
	accents
	expanding
	wordNumbers   [gac.RefCount]map[string]int
	tables        map[tableID]*tableEdit
	tableOrder    []*tableEdit
	places        *game.Places
	placesBefore  *game.Places   // of the source that is being patched, if there is one
	index         *Index         // nil unless an editor has asked
	scratchTokens []syntax.Token // for one line of a picture, or one statement's conditions
	scratchText   []byte         // for one condition's wording
	scratchBounds []game.Span    // of each token in that
	scratchSpans  []game.Span    // of each instruction, counting tokens

	regionRooms int
	keepCase    bool
	mixedCase   []game.Diagnostic // each word whose case the editor would lose
	errors      []syntax.Problem
	errorLimit  int
	cause       error
}

func newCompiler(fsys fs.FS, g *game.Game) *compiler {
	return &compiler{ctx: context.Background(), game: g, fsys: fsys, tables: map[tableID]*tableEdit{}, errorLimit: maxErrors}
}

func (c *compiler) enoughErrors() bool { return len(c.errors) >= c.errorLimit }

func (c *compiler) report(problems ...syntax.Problem) {
	c.errors = append(c.errors, problems[:min(len(problems), c.errorLimit-len(c.errors))]...)
}

func (c *compiler) errorAt(pos game.Pos, format string, args ...any) {
	c.report(syntax.ProblemAt(pos, format, args...))
}

func (c *compiler) warnAt(pos game.Pos, format string, args ...any) {
	if len(c.game.Warnings) < maxWarnings {
		c.game.Warnings = append(c.game.Warnings, game.Diagnostic{Pos: pos, Message: fmt.Sprintf(format, args...)})
	}
}

func (c *compiler) run(name, text string) (*game.Game, error) {
	if err := c.compile(name, text); err != nil {
		return nil, err
	}
	if len(c.errors) == 0 {
		return c.game, nil
	}
	failure := &Error{Files: c.game.Files, Cause: c.cause}
	for _, problem := range c.errors {
		failure.Diagnostics = append(failure.Diagnostics, problem.Diagnostic)
	}
	return nil, failure
}

// compile takes a source through the three stages. Each goes on after an error. It fails only if the text is not text.
func (c *compiler) compile(name, text string) error {
	// Plain ASCII, as most sources are, needs no cleaning.
	if !isPlain(text) {
		var err error
		text, err = plaintext.Decode([]byte(text))
		if err != nil {
			return files.Named(name, err)
		}
	}
	c.root = name
	c.parse(text)
	c.declare()
	c.emit()
	slices.SortStableFunc(c.game.Warnings, func(a, b game.Diagnostic) int { return c.comparePlaces(a.Pos, b.Pos) })
	slices.SortStableFunc(c.errors, func(a, b syntax.Problem) int { return c.comparePlaces(a.Pos, b.Pos) })
	if c.enoughErrors() {
		c.errors = append(c.errors, syntax.ProblemAt(game.Pos{File: name}, "stopped after %d errors", c.errorLimit))
	}
	return nil
}

// parse gathers the statements of a source and its includes.
func (c *compiler) parse(text string) {
	c.game.Files = append(c.game.Files, c.root)
	c.addFile(c.root, text, game.Pos{File: c.root})
	c.leaveOutFeatures()
	c.splitLists()
	if len(c.statements) > maxStatements {
		c.errorAt(c.statements[maxStatements].Pos(), "a source may have at most %d statements", maxStatements)
		c.statements = nil
	}
}

// declare gives every name, word and character its number.
func (c *compiler) declare() {
	c.places = game.NewPlaces(c.root, len(c.statements))
	c.each("char", (*compiler).char)
	c.each("const", (*compiler).constant)
	c.each("case", (*compiler).letterCase)
	c.declareSceneryNouns()
	c.numberAll()
	c.vocabularies()
	c.pickCodes()
}

// emit makes the records and the bytecode.
func (c *compiler) emit() {
	for _, s := range c.statements {
		if handle := handlers[s.Keyword]; handle != nil && !c.enoughErrors() && !c.overfull(s) {
			handle(c, s)
		}
	}
	c.expandAll()
	c.finishTables()
	c.finishTracing()
	c.drawAccents()
	c.finishGame()
}

// isPlain reports whether a text has only line ends and the ASCII characters that print.
func isPlain(text string) bool {
	for i := range len(text) {
		if c := text[i]; (c < ' ' || c > '~') && c != '\n' {
			return false
		}
	}
	return true
}

// overfull stops a source whose records could never fit, before there are so many that looking them up is slow.
func (c *compiler) overfull(s *statement) bool {
	db := c.game.DB
	if len(db.Objects)+len(db.Rooms)+len(db.Messages)+len(db.Pictures)+len(c.tableOrder) <= maxRecords {
		return false
	}
	if c.cause == nil {
		c.cause = errors.New("too many records")
		c.errorAt(s.Pos(), "the game does not fit: it has more records than memory can hold")
	}
	return true
}

func (c *compiler) each(keyword string, handle func(*compiler, *statement)) {
	for _, s := range c.statements {
		if s.Keyword == keyword && !c.enoughErrors() {
			handle(c, s)
		}
	}
}

// comparePlaces orders by file and line. An include that could not be read comes first, as it causes other errors.
func (c *compiler) comparePlaces(a, b game.Pos) int {
	rank := func(pos game.Pos) int {
		if slices.Contains(c.unread, pos) {
			return 0
		}
		return 1
	}
	return cmp.Or(
		cmp.Compare(rank(a), rank(b)),
		cmp.Compare(slices.Index(c.game.Files, a.File), slices.Index(c.game.Files, b.File)),
		cmp.Compare(a.Line, b.Line),
		cmp.Compare(a.Column, b.Column))
}

// finishGame fills in the defaults, and checks that the result can be stored.
func (c *compiler) finishGame() {
	db := c.game.DB
	if _, hasStart := c.places.Records[game.Place{}]; !hasStart && !c.patching && len(db.Rooms) > 0 {
		db.Start = db.Rooms[0].Number
	}
	c.warnOfCase()
	if !c.patching {
		c.game.Places = c.places
		c.game.Numbers = c.newNumbersFile()
	} else if c.placesBefore != nil {
		c.game.Places = c.placesBefore.Overlaid(c.places)
	}
	if c.cause != nil {
		return
	}
	_, _, err := db.Fit(gac.MaxSize)
	var joined interface{ Unwrap() []error }
	if errors.As(err, &joined) {
		for _, one := range joined.Unwrap() {
			c.errorAt(c.placeOf(one), "%v", one)
		}
	} else if err != nil && len(c.errors) == 0 {
		c.cause = err
		c.errorAt(game.Pos{File: c.root}, "%v%s", err, c.costOfExpansions())
	}
}

func (c *compiler) placeOf(err error) game.Pos {
	if record, ok := errors.AsType[*gac.RecordError](err); ok {
		for _, ref := range game.NamedKinds {
			pos, ok := c.places.Records[game.RecordPlace(ref, record.Number)]
			if ok && game.Kinds[ref].Lowest > 0 && game.Kinds[ref].Table == record.Table {
				return pos
			}
		}
	}
	return game.Pos{File: c.root}
}
