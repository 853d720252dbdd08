package gamefile

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/snapshot"
)

// Options says which game to take from a file, and what to run it on.
type Options struct {
	// Part counts from 1. The default is the first runnable adventure, else the first game.
	Part int
	// OrOnlyPart ignores Part in a file that holds one game.
	OrOnlyPart bool
	// Runtime is a file from which to take the engine for a game that has none, or Builtin.
	Runtime string
	// With names patch files to apply as the game is opened.
	With []string
	// Overwrite lets a patch grow over bytes of unknown purpose above the tables.
	Overwrite bool
}

// AsksForGame reports whether the options make sense only for a GAC game.
func (o Options) AsksForGame() bool { return o.Part != 0 || o.Runtime != "" || len(o.With) > 0 }

// Find takes one game out of a file of any kind.
func Find(ctx context.Context, env load.Env, file *media.File, options Options) (*Game, error) {
	contents, err := Search(ctx, env, file)
	if err != nil {
		return nil, err
	}
	return contents.Choose(ctx, options)
}

// Choose takes one of the games that were found.
func (c *Contents) Choose(ctx context.Context, options Options) (*Game, error) {
	var part int
	switch {
	case len(c.Parts) == 0:
		return nil, c.noGame()
	case len(c.Parts) == 1 && options.OrOnlyPart:
	case options.Part > len(c.Parts):
		return nil, files.Named(c.file.Name, fmt.Errorf("there is no part %d: the file holds %d", options.Part, len(c.Parts)))
	case options.Part > 0:
		part = options.Part - 1
	default:
		part = max(slices.IndexFunc(c.Parts, isRunnable), 0)
	}
	return c.Parts[part].prepare(ctx, options)
}

// HasRunnable reports whether one of the games comes with its engine on tape.
func (c *Contents) HasRunnable() bool { return slices.ContainsFunc(c.Parts, isRunnable) }

func isRunnable(g *Game) bool { return g.Kind == Runnable }

// FromSource makes a game of compiled source text, such as an embedded one.
func FromSource(ctx context.Context, env load.Env, compiled *game.Game, options Options) (*Game, error) {
	g, err := fromSource(compiled)
	if err != nil {
		return nil, err
	}
	g.env = env
	return g.prepare(ctx, options)
}

func fromSource(compiled *game.Game) (*Game, error) {
	data, _, err := compiled.DB.Fit(gac.MaxSize)
	if err != nil {
		return nil, files.Named(compiled.Name, err)
	}
	return &Game{
		Game:    compiled,
		Path:    compiled.Name,
		Kind:    Source,
		Part:    1,
		Header:  gac.ReadHeader(data),
		numbers: compiled.Numbers,
	}, nil
}

// FromSnapshot takes the game out of a machine, such as one that is running. name is for messages.
func FromSnapshot(name string, s *snapshot.Snapshot) (*Game, error) {
	g := inSnapshot(s)
	if g == nil {
		return nil, files.Named(name, errors.New("there is no GAC game in memory"))
	}
	g.adopt(load.Env{ROMs: load.OnlyFirmware()}, &media.File{Path: name, Name: name}, 1)
	return g, nil
}

func (g *Game) adopt(env load.Env, file *media.File, part int) {
	g.Name = file.Name
	g.Path = file.Path
	g.Part = part
	g.file = file
	g.env = env
}

// prepare applies the patches and the choice of engine that the options give.
func (g *Game) prepare(ctx context.Context, options Options) (*Game, error) {
	g.overwrite = options.Overwrite
	for _, path := range options.With {
		text, err := files.ReadText(g.env.FS, path)
		if err != nil {
			return nil, err
		}
		patched, err := g.Patched(ctx, Patch{path, text})
		if err == nil {
			g, _, err = g.withContents(ctx, patched)
		}
		if err != nil {
			return nil, err
		}
	}
	if err := g.chooseRuntime(ctx, options.Runtime); err != nil {
		return nil, err
	}
	g.dropFixedStrings()
	return g, nil
}

// ErrNoGame is the cause of the error for a sound tape or snapshot that holds no game.
var ErrNoGame = errors.New("no GAC game found")

func (c *Contents) noGame() error {
	file := c.file
	notes := slices.Concat(c.Notes, c.doubts)
	switch {
	case file.Kind == media.Disc && notes != nil:
		return files.Named(file.Name, fmt.Errorf("the disc is damaged: %s", notes[0]))
	case len(c.Positions) > 0:
		return files.Named(file.Name, &PositionsError{c.Positions})
	case c.engine != nil:
		notes = []string{"it holds GAC's engine or editor, but the tables are empty or their pointers are lost"}
	case file.Kind == media.Disc:
		notes = []string{"no file on this BBC Micro disc is a GAC database"}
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
