package gametest

import (
	"context"
	"fmt"
	"io"
	"io/fs"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
)

// Files is how tests reach the files that they read and write.
type Files struct {
	// FS is given paths as the user or a test file wrote them.
	FS fs.FS
	// Absolute gives all the paths of one file the same spelling.
	Absolute func(path string) string
	// Write makes a file hold what write writes, or leaves it as it was if that fails.
	Write func(path string, write func(io.Writer) error) error
	// Rewrite is Write for a file that has been read. Running tests needs it only for Options.Update.
	Rewrite func(path string, write func(io.Writer) error) error
}

// Opener opens a game.
type Opener func(context.Context, gamefile.Ref) (*regress.Game, error)

// refIn returns the game that a trace at some path names.
func (f Files) refIn(file string, h trace.Header) gamefile.Ref {
	folder := folderOf(f.FS, file)
	return gamefile.RefIn(h).MapPaths(func(path string) string { return inFolder(folder, path) })
}

// refKey is the same for references that mean the same.
func (l *gameCache) refKey(r gamefile.Ref) string {
	return fmt.Sprintf("%#v", r.MapPaths(l.options.Files.Absolute))
}
