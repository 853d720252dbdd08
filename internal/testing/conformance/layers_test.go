package conformance_test

import (
	"go/parser"
	"go/token"
	"io/fs"
	"os"
	"path"
	"slices"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

const module = "github.com/zxgac/zxgac/"

// layers lists the folders from the top. A package may import those in its own layer and below.
var layers = [][]string{
	{"cmd"},
	{"adventure"},
	{"internal/ui"},
	{"internal/tool"},
	{"internal/regress"},
	{"internal/session"},
	{"internal/analysis"},
	{"internal/load"},
	{"internal/source", "gac/live"},
	{"internal/engine"},
	{"internal/game"},
	{"gac", "spectrum", "tape", "snapshot", "roms", "ula", "z80", "examples"},
	{"internal/base"},
}

// downwardExceptions are low packages that lie in a higher folder, since that is where a reader looks for them.
var downwardExceptions = []string{"internal/session/rewind"}

var frontEnds = []string{
	"internal/ui/console", "internal/ui/debugger", "internal/ui/lsp", "internal/ui/script", "internal/ui/web", "internal/ui/window",
}

// outsideWorld lists the packages that reach the disk, the environment or the terminal.
var outsideWorld = []string{"os", "os/exec", "log", "golang.org/x/term", module + "internal/base/disk"}

// mayReachOutside lists the folders that may import those.
var mayReachOutside = []string{"cmd", "adventure", "internal/ui", "roms", "internal/base/disk", "z80/internal/gen"}

func under(dir string, folders ...string) int {
	return slices.IndexFunc(folders, func(folder string) bool { return strings.HasPrefix(dir+"/", folder+"/") })
}

func layerOf(dir string) int {
	return slices.IndexFunc(layers, func(folders []string) bool { return under(dir, folders...) >= 0 })
}

// productImports returns what each package imports, leaving out tests and their helpers.
func productImports(t *testing.T) map[string][]string {
	root := os.DirFS(corpus.Root(t))
	imports := map[string][]string{}
	require.NoError(t, fs.WalkDir(root, ".", func(name string, entry fs.DirEntry, err error) error {
		switch {
		case err != nil:
			return err
		case entry.IsDir() && (name == "internal/testing" || entry.Name() == "node_modules" || entry.Name() == "controllertest"):
			return fs.SkipDir
		case path.Ext(name) != ".go" || strings.HasSuffix(name, "_test.go"):
			return nil
		}
		text, err := fs.ReadFile(root, name)
		require.NoError(t, err)
		file, err := parser.ParseFile(token.NewFileSet(), name, text, parser.ImportsOnly)
		require.NoError(t, err)
		for _, spec := range file.Imports {
			imported, err := strconv.Unquote(spec.Path.Value)
			require.NoError(t, err)
			imports[path.Dir(name)] = append(imports[path.Dir(name)], imported)
		}
		return nil
	}))
	require.Contains(t, imports, "cmd/zxgac")
	return imports
}

func TestLayers(t *testing.T) {
	for dir, imports := range productImports(t) {
		require.GreaterOrEqual(t, layerOf(dir), 0, "%s is in no layer", dir)
		for _, imported := range imports {
			if slices.Contains(outsideWorld, imported) {
				assert.GreaterOrEqual(t, under(dir, mayReachOutside...), 0, "%s reaches outside through %s", dir, imported)
			}
			other, ours := strings.CutPrefix(imported, module)
			if !ours || slices.Contains(downwardExceptions, other) {
				continue
			}
			assert.LessOrEqual(t, layerOf(dir), layerOf(other), "%s imports %s, which is above it", dir, other)
			if mine, theirs := under(dir, frontEnds...), under(other, frontEnds...); mine >= 0 && theirs >= 0 {
				assert.Equal(t, mine, theirs, "the front end %s imports %s", dir, other)
			}
		}
	}
}
