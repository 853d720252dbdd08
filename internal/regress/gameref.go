package regress

import (
	"context"
	"fmt"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/gamefile"
)

// Opener opens a game.
type Opener func(context.Context, gamefile.Ref) (*Game, error)

// refIn returns the game that a trace at some path names.
func refIn(file string, h trace.Header) gamefile.Ref {
	return gamefile.RefIn(h).MapPaths(func(path string) string { return beside(file, path) })
}

// refKey is the same for references that mean the same.
func refKey(r gamefile.Ref) string { return fmt.Sprintf("%#v", r.MapPaths(disk.Absolute)) }
