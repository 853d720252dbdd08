// Package patching gives a session its patches, through the compiler.
package patching

import (
	"io/fs"
	"regexp"
	"strings"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/source"
)

// Text takes a patch as source text. Any file that it names is read from fsys.
func Text(fsys fs.FS) session.Patcher {
	return func(g *game.Game, text string) (*game.Game, error) { return source.Patch(fsys, g, "patch", text) }
}

// FileOrText takes a patch that is given on one line: a file's name, or else the patch itself, in which \n outside
// quotes ends a line. No patch is a single word, so that is always a file.
func FileOrText(fsys fs.FS) session.Patcher {
	return func(g *game.Game, argument string) (*game.Game, error) {
		_, err := files.Stat(fsys, argument)
		if err != nil && len(strings.Fields(argument)) != 1 {
			return Text(fsys)(g, splitLines(argument))
		}
		text, err := files.ReadText(fsys, argument)
		if err != nil {
			return nil, err
		}
		return source.Patch(fsys, g, argument, text)
	}
}

var quotedOrLineEnd = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\\n`)

func splitLines(text string) string {
	return quotedOrLineEnd.ReplaceAllStringFunc(text, func(match string) string {
		if match == `\n` {
			return "\n"
		}
		return match
	})
}
