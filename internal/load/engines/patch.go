package engines

import (
	"errors"
	"maps"
	"os"
	"regexp"
	"strings"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/source"
)

var quotedOrLineEnd = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|\\n`)

// Patched applies a patch for a running game, given on one line:
// a file's name, or else the patch itself, in which \n outside
// quotes ends a line. No patch is a single word, so that is always a file.
func Patched(g *game.Game, argument string) (*game.Game, error) {
	patched, err := readPatch(g, argument)
	if err == nil && !maps.Equal(patched.Strings, g.Strings) {
		return nil, errors.New("the engine's own strings cannot change while it runs: use `zxgac patch` or --with")
	}
	return patched, err
}

func readPatch(g *game.Game, argument string) (*game.Game, error) {
	if _, err := os.Stat(argument); err == nil || len(strings.Fields(argument)) == 1 {
		text, err := files.ReadText(disk.FS, argument)
		if err != nil {
			return nil, err
		}
		return source.Patch(disk.FS, g, argument, text)
	}
	return source.Patch(disk.FS, g, "patch", quotedOrLineEnd.ReplaceAllStringFunc(argument, func(match string) string {
		if match == `\n` {
			return "\n"
		}
		return match
	}))
}
