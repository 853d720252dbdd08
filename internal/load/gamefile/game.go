// Package gamefile finds the GAC games in any file, and puts a game back into a tape, a snapshot or a database.
package gamefile

import (
	"context"
	"errors"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
)

// Kind says in what form a game was found.
type Kind uint8

// The kinds.
const (
	Source   Kind = iota // source text
	Bare                 // a database by itself
	DataFile             // a database on tape, for the editor
	Runnable             // a database on tape with its engine
	InMemory             // a database in a snapshot, with the engine or the editor
)

func (k Kind) String() string {
	return [...]string{"source text", "bare database", "data file", "runnable adventure", "game in memory"}[k]
}

// Game is one game from a file. Nothing in it may be changed: Apply makes another.
type Game struct {
	*game.Game
	Path string
	Kind Kind
	// Part is its place among the file's games, from 1.
	Part int
	// Label is its name on tape, made safe to print, and Block the index of the tape block that holds its tables.
	Label string
	Block int
	// Header says where its tables lie, and so how large they are.
	Header gac.Header
	// Damage lists the records that could not be read.
	Damage gac.Damage

	// Memory holds the engine that came with it, if any, and system variables with which that can be started.
	Memory *gac.Memory
	// Snapshot is the machine that it was saved from. It is nil if that was no 48K, or if another engine is to run it.
	Snapshot *snapshot.Snapshot
	// State is the game in progress in a snapshot, if one has begun.
	State *gac.State

	file        *media.File
	tape        *tape.Tape // that it was found on
	onTape      *tapeOrigin
	unsupported error   // why the snapshot that it came from cannot run
	runtime     *engine // the one chosen with Options.Runtime
	options     Options
}

// Contents is all that a file holds of GAC.
type Contents struct {
	Parts     []*Game
	Positions []Position
	// Notes says why the search may have missed something.
	Notes []string

	tape   *tape.Tape
	doubts []string    // more of that, worth saying only to someone who wanted a game and got none
	engine *gac.Memory // the first that was found, even with no game in it
}

func (c *Contents) noteEngine(mem *gac.Memory) {
	if c.engine == nil && gac.HasSignature(mem) {
		c.engine = mem
	}
}

// Options says which game to take from a file, and what to run it on.
type Options struct {
	// Part counts from 1. The default is the first runnable adventure, else the first game.
	Part int
	// OrOnlyPart ignores Part in a file that holds one game.
	OrOnlyPart bool
	// Runtime is a file from which to take the engine for a game that has none, or Builtin.
	Runtime string
	// ROM is as for roms.Find. It is needed only to run a loader, or to bring a snapshot to rest before a patch.
	ROM string
	// With names patch files to apply as the game is opened.
	With []string
	// Overwrite lets a patch grow over bytes of unknown purpose above the tables.
	Overwrite bool
}

// Files lists the files that the options name, which no output may replace.
func (o Options) Files() []string { return append([]string{o.ROM, o.Runtime}, o.With...) }

// Open reads one game from a file of any kind. If the numbers chosen for a source's names have changed, it saves them.
func Open(ctx context.Context, path string, options Options) (*Game, error) {
	g, err := choose(ctx, path, options)
	if err != nil {
		return nil, err
	}
	if g.Numbers != "" && keepsNumbers(path) {
		if err := disk.Write(source.NumbersPath(path), []byte(g.Numbers)); err != nil {
			g.Warnings = append(g.Warnings, game.Diagnostic{
				Pos: game.Pos{File: path}, Message: fmt.Sprintf("names may change their numbers, as those could not be saved: %v", err),
			})
		}
	}
	return g.prepare(ctx, options)
}

// keepsNumbers reports whether a source has a folder in which to keep them, as one in a pipe or an archive has not.
func keepsNumbers(path string) bool {
	info, err := os.Lstat(path)
	return err == nil && files.Ext(path) != ".zip" && (info.Mode().IsRegular() || files.Ext(path) == sourceExt)
}

// FromSource makes a game of compiled source text, such as an embedded one.
func FromSource(ctx context.Context, compiled *game.Game, options Options) (*Game, error) {
	g, err := fromSource(compiled)
	if err != nil {
		return nil, err
	}
	return g.prepare(ctx, options)
}

func fromSource(compiled *game.Game) (*Game, error) {
	data, _, err := compiled.DB.Fit(gac.MaxSize)
	if err != nil {
		return nil, files.Named(compiled.Name, err)
	}
	return &Game{Game: compiled, Path: compiled.Name, Kind: Source, Part: 1, Header: gac.ReadHeader(data)}, nil
}

// FromSnapshot takes the game out of a machine, such as one that is running. name is for messages.
func FromSnapshot(name string, s *snapshot.Snapshot) (*Game, error) {
	g := inSnapshot(s)
	if g == nil {
		return nil, files.Named(name, errors.New("there is no GAC game in memory"))
	}
	g.Name, g.Path, g.Part = name, name, 1
	return g, nil
}

func (g *Game) prepare(ctx context.Context, options Options) (*Game, error) {
	g.options = options
	for _, path := range options.With {
		patched, err := g.PatchFiles([]string{path}, nil)
		if err == nil {
			g, _, err = g.Apply(ctx, patched)
		}
		if err != nil {
			return nil, err
		}
	}
	return g, g.chooseRuntime(ctx, options)
}

func choose(ctx context.Context, path string, options Options) (*Game, error) {
	file, contents, err := read(ctx, path, options.ROM)
	if err != nil {
		return nil, err
	}
	parts := contents.Parts
	switch {
	case len(parts) == 0:
		return nil, noGame(file, contents)
	case len(parts) == 1 && options.OrOnlyPart:
		return parts[0], nil
	case options.Part > len(parts):
		return nil, files.Named(file.Name, fmt.Errorf("there is no part %d: the file holds %d", options.Part, len(parts)))
	case options.Part > 0:
		return parts[options.Part-1], nil
	}
	return parts[max(slices.IndexFunc(parts, func(g *Game) bool { return g.Kind == Runnable }), 0)], nil
}

// ErrNoGame is the cause of the error for a sound tape or snapshot that holds no game.
var ErrNoGame = errors.New("no GAC game found")

func noGame(file *media.File, contents *Contents) error {
	notes := slices.Concat(contents.Notes, contents.doubts)
	switch {
	case len(contents.Positions) > 0:
		return files.Named(file.Name, &PositionsError{contents.Positions})
	case contents.engine != nil:
		notes = []string{"it holds GAC's engine or editor, but the tables are empty or their pointers are lost"}
	case file.Kind == media.Unknown && notes == nil:
		return file.WrongKind("a Spectrum file or a GAC game")
	case file.Kind != media.Tape && file.Kind != media.Snapshot && file.Kind != media.Recording && notes == nil:
		return file.WrongKind("a GAC game")
	}
	if notes != nil {
		return files.Named(file.Name, fmt.Errorf("%w: %s", ErrNoGame, strings.Join(notes, "; ")))
	}
	return files.Named(file.Name, ErrNoGame)
}

// Read lists what a file holds. It is no error for that to be nothing.
func Read(ctx context.Context, path, rom string) (*Contents, error) {
	_, contents, err := read(ctx, path, rom)
	return contents, err
}

func read(ctx context.Context, path, rom string) (*media.File, *Contents, error) {
	file, err := media.Open(ctx, path)
	var other *snapshot.UnsupportedError
	if errors.As(err, &other) && other.Paged != nil {
		if g := inSnapshot(other.Paged); g != nil {
			contents := &Contents{Parts: []*Game{g}, engine: g.Memory}
			g.Memory, g.Snapshot, g.unsupported = nil, nil, fmt.Errorf("%w (--runtime builtin takes its GAC game alone)", err)
			file = &media.File{Name: path}
			return file, adopt(contents, file, path), nil
		}
	}
	if err != nil {
		return nil, nil, err
	}
	contents, err := Search(ctx, file, rom)
	if err != nil {
		return nil, nil, err
	}
	return file, adopt(contents, file, path), nil
}

// Search lists what a file holds, once it has been opened. Source text is compiled, and may fail to.
func Search(ctx context.Context, file *media.File, rom string) (*Contents, error) {
	contents := &Contents{}
	var g *Game
	var err error
	switch {
	case file.Kind == media.Tape:
		err = searchTape(ctx, file.Tape.Recover(), rom, contents)
	case file.Kind == media.Snapshot:
		g = inSnapshot(file.Snapshot)
		contents.noteEngine(memoryOf(file.Snapshot))
	case file.Kind == media.Recording:
		if sessions := file.Recording.Sessions; len(sessions) > 0 && sessions[0].Snapshot != nil {
			g = inSnapshot(sessions[0].Snapshot)
		}
	case file.Kind != media.Pokes && isBare(file.Data):
		g = decoded(Bare, file.Data)
	case file.IsText || file.Ext == sourceExt:
		g, err = compile(file)
	}
	if err != nil {
		return nil, err
	}
	if g != nil {
		contents.Parts = []*Game{g}
	}
	return adopt(contents, file, file.Name), nil
}

func adopt(contents *Contents, file *media.File, path string) *Contents {
	for i, g := range contents.Parts {
		g.Name, g.Path, g.Part, g.file = file.Name, path, i+1, file
		g.tape = contents.tape
	}
	return contents
}

// compile returns no game for a text that is plainly something else.
func compile(file *media.File) (*Game, error) {
	text, err := plaintext.Decode(file.Data)
	if err != nil {
		return nil, files.Named(file.Name, err)
	}
	if file.Ext != sourceExt && !source.Resembles(text) {
		return nil, nil
	}
	compiled, err := source.Compile(disk.FS, file.Name, text)
	if err != nil {
		return nil, err
	}
	return fromSource(compiled)
}
