package regress

import (
	"context"
	"fmt"
	"path/filepath"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/gamefile"
)

// GameRef says where a game is, and how it is opened.
type GameRef struct {
	Path    string   // empty for the demo
	Part    int      // 0 for the default
	Runtime string   // as the flag --runtime
	With    []string // as the flag --with
}

// Opener opens a game.
type Opener func(context.Context, GameRef) (*Game, error)

// RefTo returns the reference to a game that is opened with some options.
func RefTo(path string, options gamefile.Options) GameRef {
	return GameRef{Path: path, Part: options.Part, Runtime: options.Runtime, With: options.With}
}

// From returns the reference as a test file or a trace at some path should give it.
func (r GameRef) From(file string) GameRef {
	return r.withPaths(func(path string) string { return RelativePath(file, path) })
}

// Header returns the header for a trace of the game, to be kept at some path.
func (r GameRef) Header(file string, seed uint16) trace.Header {
	r = r.From(file)
	return trace.Header{Game: r.Path, Demo: r.Path == "", Part: r.Part, Runtime: r.Runtime, With: r.With, Seed: seed}
}

// refIn is the inverse of Header.
func refIn(file string, h trace.Header) GameRef {
	r := GameRef{Path: h.Game, Part: h.Part, Runtime: h.Runtime, With: h.With}
	return r.withPaths(func(path string) string { return beside(file, path) })
}

func (r GameRef) withPaths(change func(string) string) GameRef {
	changed := GameRef{Part: r.Part, Runtime: r.Runtime}
	if r.Path != "" {
		changed.Path = change(r.Path)
	}
	if r.Runtime != "" && r.Runtime != gamefile.Builtin {
		changed.Runtime = change(r.Runtime)
	}
	for _, patch := range r.With {
		changed.With = append(changed.With, change(patch))
	}
	return changed
}

// key is the same for references that mean the same.
func (r GameRef) key() string { return fmt.Sprintf("%#v", r.withPaths(absolute)) }

// RelativePath returns how a test file or a trace at one path should name a game at another.
func RelativePath(file, game string) string {
	target := absolute(game)
	if relative, err := filepath.Rel(absolute(filepath.Dir(file)), target); err == nil {
		target = relative
	}
	return filepath.ToSlash(target)
}

func absolute(path string) string {
	if abs, err := filepath.Abs(path); err == nil {
		return abs
	}
	return path
}
