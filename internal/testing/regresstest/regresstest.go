// Package regresstest lets a Go test run on each machine-code engine.
package regresstest

import (
	"context"
	"path/filepath"
	"testing"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/engine/interp"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// Disk gives tests the disk.
var Disk = gametest.Files{FS: disk.FS, Absolute: disk.Absolute, Write: disk.WriteFunc, Rewrite: disk.Rewrite}

// Builtin asks for the project's own player and firmware.
func Builtin(testing.TB) host.Options {
	return host.Options{Options: gamefile.Options{Runtime: gamefile.Builtin}, ROM: gamefile.Builtin}
}

// Original asks for the original engine on Sinclair's ROM, and skips the test if there is no corpus.
func Original(tb testing.TB) host.Options {
	tb.Helper()
	return host.Options{Options: gamefile.Options{Runtime: corpus.Path(tb, "gac/necris-dome.sna")}, ROM: corpus.Path(tb, "roms/48.rom")}
}

// EachRuntime runs a test in parallel with Builtin and with Original.
func EachRuntime(t *testing.T, test func(*testing.T, host.Options)) {
	t.Helper()
	for name, options := range map[string]func(testing.TB) host.Options{"builtin": Builtin, "original": Original} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			test(t, options(t))
		})
	}
}

// Opener opens each game by its path alone, with the same options.
func Opener(options host.Options) gametest.Opener {
	return func(ctx context.Context, ref gamefile.Ref) (*regress.Game, error) {
		f, err := host.OpenEngines(ctx, ref.Path, options)
		if err != nil {
			return nil, err
		}
		return regress.GameOf(f), nil
	}
}

// Open opens a game, or fails the test.
func Open(tb testing.TB, path string, options host.Options) *regress.Game {
	tb.Helper()
	g, err := Opener(options)(tb.Context(), gamefile.Ref{Path: path})
	if err != nil {
		tb.Fatal(err)
	}
	return g
}

// Quirks returns the path of a small game that shows each of the engine's quirks.
func Quirks(tb testing.TB) string {
	tb.Helper()
	return filepath.Join(corpus.Root(tb), "internal", "regress", "testdata", "quirks.adv")
}

// OnInterpreter returns a game for which the interpreter stands in for the machine code too.
func OnInterpreter(db *gac.Database) *regress.Game {
	newGo := func() *interp.Engine { return interp.NewEngine(interp.Compile(db, interp.Strings{}), trace.Buffers{}) }
	return &regress.Game{Game: &game.Game{DB: db}, NewGo: newGo, NewZ80: func() (trace.Engine, error) { return newGo(), nil }}
}
