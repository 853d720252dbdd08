package gamefile

import (
	"github.com/zxgac/zxgac/gac/trace"
)

// Ref says where a game is and how it is opened, as a trace or a test file names it.
type Ref struct {
	Path    string   // empty for the demo
	Part    int      // 0 for the default
	Runtime string   // as Options.Runtime
	With    []string // as Options.With
}

// RefTo returns the reference to a game that is opened with some options.
func RefTo(path string, options Options) Ref {
	return Ref{Path: path, Part: options.Part, Runtime: options.Runtime, With: options.With}
}

// RefIn returns the game that a trace's header names.
func RefIn(h trace.Header) Ref {
	return Ref{Path: h.Game, Part: h.Part, Runtime: h.Runtime, With: h.With}
}

// Header returns the header for a trace of the game.
func (r Ref) Header(seed uint16) trace.Header {
	return trace.Header{Game: r.Path, Demo: r.Path == "", Part: r.Part, Runtime: r.Runtime, With: r.With, Seed: seed}
}

// MapPaths returns the reference with each of its paths changed.
func (r Ref) MapPaths(change func(string) string) Ref {
	changed := Ref{Part: r.Part, Runtime: r.Runtime}
	if r.Path != "" {
		changed.Path = change(r.Path)
	}
	if r.Runtime != "" && r.Runtime != Builtin {
		changed.Runtime = change(r.Runtime)
	}
	for _, patch := range r.With {
		changed.With = append(changed.With, change(patch))
	}
	return changed
}
