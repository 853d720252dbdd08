// Package load says what the packages below it may use of the outside world. Together they are the one path from
// bytes to play:
//
//	media.Open      a name, read once, becomes a file of known kind
//	gamefile.Find   the file becomes a game
//	boot.Start      the file, or with boot.StartGame the game, becomes a running Spectrum
//	engines.For     the game becomes an engine of either kind
//
// None of them writes anything. What is to be written comes back as a media.Output.
package load

import (
	"io/fs"

	"github.com/zxgac/zxgac/internal/base/progress"
)

// Env is all that loading may use.
type Env struct {
	// FS holds the files that are opened by name. If it is nil there are none.
	FS fs.FS
	// ROMs must not be nil.
	ROMs     ROMs
	Progress progress.Func
}
