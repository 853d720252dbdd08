package examples_test

import (
	"context"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/analysis/lint"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/testing/regresstest"
	"github.com/zxgac/zxgac/internal/ui/host"
)

const demoSource = "sign-of-four/sign-of-four.adv"

// games returns the main source file of every example.
func games(t *testing.T) []string {
	maps, err := filepath.Glob("maps/*.adv")
	require.NoError(t, err)
	require.NotEmpty(t, maps)
	recipes, err := filepath.Glob("recipes/*.adv")
	require.NoError(t, err)
	return append(append(maps, recipes...), demoSource, "starter-es/game.adv", "dungeon/cave.adv", "dungeon/tower.adv", "faro/faro.adv", "starter/game.adv")
}

func TestExamplesAreFreeOfFaults(t *testing.T) {
	for _, path := range games(t) {
		game, err := source.CompileFile(disk.FS, path)
		require.NoError(t, err)
		assert.Empty(t, lint.Check(game, nil), path)
		assert.Empty(t, game.Numbers, "the numbers file of %s is out of date: build it and commit that", path)
	}
}

// runTests runs the test files in a folder on the Z80 engine and the Go interpreter, in lockstep.
func runTests(t *testing.T, dir string, options host.Options) {
	paths, err := regresstest.Disk.Find([]string{dir})
	require.NoError(t, err)
	report, err := gametest.Run(t.Context(), paths, gametest.Options{
		Files:  regresstest.Disk,
		Engine: gametest.Both,
		Open: func(ctx context.Context, ref gamefile.Ref) (*regress.Game, error) {
			factory, err := host.OpenEngines(ctx, ref.Path, options)
			if err != nil {
				return nil, err
			}
			return regress.GameOf(factory), nil
		},
	})
	require.NoError(t, err)
	require.NoError(t, report.Err())
	require.NotEmpty(t, report.Results)
	var text strings.Builder
	report.Print(&text, false)
	assert.Zero(t, report.Failed(), text.String())
}

func TestExamplesPassTheirTests(t *testing.T) {
	runTests(t, ".", host.Options{ROM: "builtin"})
}

func TestDemoOnTheOriginalEngine(t *testing.T) {
	runTests(t, "sign-of-four", host.Options{Options: gamefile.Options{Runtime: corpus.Path(t, "gac/necris-dome.sna")}, ROM: corpus.Path(t, "roms/48.rom")})
}
