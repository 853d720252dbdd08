// Package host is what the commands and the front ends share of the computer that they run on: its disk, its ROMs
// and its terminal. It turns paths and flags into the values that the packages below take.
package host

import (
	"context"
	"fmt"
	"maps"
	"os"
	"slices"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/load/demo"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/tape"
)

// Options is what a command line says about opening a file.
type Options struct {
	// Options picks a game from the file.
	gamefile.Options
	// ROM is as for roms.Find.
	ROM      string
	Machine  spectrum.Options
	Progress progress.Func
}

// Env returns this computer as loading sees it.
func (o Options) Env() load.Env {
	return load.Env{FS: disk.FS, ROMs: load.FindROMs(o.ROM), Progress: o.Progress}
}

// OpenFile reads a file of any kind.
func OpenFile(ctx context.Context, path string, options Options) (*media.File, error) {
	return media.Open(ctx, options.Env(), path)
}

// OpenTape reads a file that has to be a tape, with no progress bar.
func OpenTape(ctx context.Context, path string) (*tape.Tape, error) {
	return media.OpenTape(ctx, Options{}.Env(), path)
}

// OpenGame reads one game from a file of any kind, and keeps the numbers of a source's names.
func OpenGame(ctx context.Context, path string, options Options) (*gamefile.Game, error) {
	file, err := OpenFile(ctx, path, options)
	if err != nil {
		return nil, err
	}
	return FindGame(ctx, file, options)
}

// FindGame is OpenGame for a file that has been read.
func FindGame(ctx context.Context, file *media.File, options Options) (*gamefile.Game, error) {
	g, err := gamefile.Find(ctx, options.Env(), file, options.Options)
	if err != nil {
		return nil, err
	}
	SaveNumbers(g)
	return g, nil
}

// OpenGameOrDemo is OpenGame, or with no path the demo.
func OpenGameOrDemo(ctx context.Context, path string, options Options) (*gamefile.Game, error) {
	if path == "" {
		return demo.Open(ctx, options.Env(), options.Options)
	}
	return OpenGame(ctx, path, options)
}

// OpenEngines is OpenGameOrDemo for a game that is to be played.
func OpenEngines(ctx context.Context, path string, options Options) (*engines.Factory, error) {
	g, err := OpenGameOrDemo(ctx, path, options)
	if err != nil {
		return nil, err
	}
	return engines.For(g), nil
}

// StartOrSwitchOn puts a file in a new machine, or with no path switches on an empty one.
func StartOrSwitchOn(ctx context.Context, path string, options Options) (*boot.Started, error) {
	if path == "" {
		return boot.SwitchOn(load.FindROMs(options.ROM), options.Machine)
	}
	file, err := OpenFile(ctx, path, options)
	if err != nil {
		return nil, err
	}
	return Start(ctx, file, options)
}

// Start puts a file that has been read in a new machine, and keeps the numbers of a source's names.
func Start(ctx context.Context, file *media.File, options Options) (*boot.Started, error) {
	started, err := boot.Start(ctx, options.Env(), file, options.Options, options.Machine)
	if err != nil {
		return nil, err
	}
	if started.Game != nil {
		SaveNumbers(started.Game)
	}
	return started, nil
}

// SaveNumbers writes the numbers file and the traced file beside a source, if the compiler has made what they lack.
// If it cannot, the game gets a warning.
func SaveNumbers(g *gamefile.Game) {
	if err := WriteNumbers(g.Path, g.NewNumbers()); err != nil {
		g.Warn(err.Error())
	}
	if err := WriteTraced(g.Traced); err != nil {
		g.Warn(err.Error())
	}
}

// WriteTraced writes the traced files of sources and patches, which it takes by their paths, if they have folders.
func WriteTraced(texts map[string]string) error {
	for _, path := range slices.Sorted(maps.Keys(texts)) {
		if !hasFolder(path) {
			continue
		}
		if err := disk.Rewrite(source.TracedPath(disk.Spelling(path)), disk.Bytes([]byte(texts[path]))); err != nil {
			return fmt.Errorf("pictures will be traced again, as they could not be saved: %w", err)
		}
	}
	return nil
}

// WriteNumbers writes the numbers file of the source at a path, unless there is no text or the source has no folder.
func WriteNumbers(sourcePath, text string) error {
	if text == "" || !hasFolder(sourcePath) {
		return nil
	}
	if err := disk.Rewrite(source.NumbersPath(disk.Spelling(sourcePath)), disk.Bytes([]byte(text))); err != nil {
		return fmt.Errorf("names may change their numbers, as those could not be saved: %w", err)
	}
	return nil
}

// hasFolder reports whether a source lies in a folder, as one in a pipe or an archive does not.
func hasFolder(path string) bool {
	info, err := os.Lstat(disk.Spelling(path))
	return err == nil && files.Ext(path) != ".zip" && (info.Mode().IsRegular() || files.Ext(path) == ".adv")
}
