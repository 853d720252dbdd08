package adventure

import (
	"context"
	"io/fs"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/source"
)

// Builtin asks for the project's own code: as Options.Runtime its player, and as Options.ROM its firmware.
const Builtin = "builtin"

// ErrNoGame is the cause of the error for a sound tape or snapshot that holds no game.
var ErrNoGame = gamefile.ErrNoGame

// Options says which game to take from a file, and what to run it on. The zero value suits most files.
type Options struct {
	// Part counts the file's games from 1. The default is the first runnable adventure, else the first game.
	Part int
	// Runtime names a tape or snapshot from which to take the engine for a game that has none.
	// Builtin runs any game on the project's own player, as one with no engine does by default.
	Runtime string
	// With names patch files to apply as the game is opened.
	With []string
	// Overwrite lets patches grow the tables over bytes of unknown purpose above them.
	Overwrite bool
	// ROM is a ROM file on disk, or Builtin. The default is what [roms.Find] finds, which is Builtin at worst.
	ROM string
	// Progress, if set, is told how many bytes of a file have been read, and of how many (-1 if that is unknown).
	Progress func(done, total int64)
}

// Open reads a game from a file of any kind. A path such as games.zip/game.tap names a file in an archive.
func Open(ctx context.Context, path string, options Options) (*Game, error) {
	return OpenFS(ctx, disk.Unguarded, path, options)
}

// OpenFS is Open for a file in a file system. The files that it includes, and those that the options name
// (apart from the ROM), are looked for there too.
func OpenFS(ctx context.Context, fsys fs.FS, name string, options Options) (*Game, error) {
	env := options.env(fsys)
	file, err := media.Open(ctx, env, name)
	if err != nil {
		return nil, err
	}
	return newGame(gamefile.Find(ctx, env, file, options.choice()))
}

// Compile makes a game of source text, which messages call by a name. The text cannot include other files:
// for that, use [OpenFS]. An error has a line for each fault.
func Compile(ctx context.Context, name, text string, options Options) (*Game, error) {
	compiled, err := source.Compile(nil, name, text)
	if err != nil {
		return nil, err
	}
	return newGame(gamefile.FromSource(ctx, options.env(nil), compiled, options.choice()))
}

func (o Options) env(fsys fs.FS) load.Env {
	env := load.Env{FS: fsys, ROMs: load.FindROMs(o.ROM)}
	if o.Progress != nil {
		env.Progress = func(string) *progress.Bar { return progress.On(progressFunc(o.Progress)) }
	}
	return env
}

func (o Options) choice() gamefile.Options {
	return gamefile.Options{Part: o.Part, Runtime: o.Runtime, With: o.With, Overwrite: o.Overwrite}
}

// progressFunc makes a function a progress.Display.
type progressFunc func(done, total int64)

func (f progressFunc) Set(done, total int64) { f(done, total) }
func (f progressFunc) Clear()                {}
