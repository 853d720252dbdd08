package gametest_test

import (
	"context"
	"fmt"
	"path"
	"runtime"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/testing/regresstest"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func must[T any](value T, err error) T {
	if err != nil {
		panic(err)
	}
	return value
}

func run(t *testing.T, kind engines.Kind, options host.Options, paths ...string) *gametest.Report {
	report := must(gametest.Run(t.Context(), paths, gametest.Options{Files: regresstest.Disk, Engine: kind, Open: regresstest.Opener(options)}))
	require.NoError(t, report.Err())
	require.NotEmpty(t, report.Results)
	return report
}

func requirePassed(t *testing.T, report *gametest.Report) {
	for _, r := range report.Results {
		require.Empty(t, r.Failure, r.Name)
	}
}

func TestQuirks(t *testing.T) {
	regresstest.EachRuntime(t, func(t *testing.T, options host.Options) {
		requirePassed(t, run(t, gametest.Both, options, "../testdata/quirks.test"))
	})
}

func TestCorpusTraces(t *testing.T) {
	paths := corpus.Glob(t, "gac/traces/*.jsonl")
	for _, kind := range []engines.Kind{engines.Z80, engines.Go} {
		requirePassed(t, run(t, kind, regresstest.Original(t), paths...))
	}
}

func TestRunsWithNoDisk(t *testing.T) {
	const test = "game g\nset marker 9 on\nmarker 9 set\nset object 1 = here\nobject 1 here\n> north\nroom 2\n"
	files := gametest.Files{FS: fstest.MapFS{"tests/a.test": {Data: []byte(test)}, "tests/.hidden.test": {}}, Absolute: path.Clean}
	g := regresstest.Open(t, regresstest.Quirks(t), regresstest.Builtin(t))
	open := func(context.Context, gamefile.Ref) (*regress.Game, error) { return g, nil }
	paths := must(files.Find([]string{"tests"}))
	report := must(gametest.Run(t.Context(), paths, gametest.Options{Files: files, Engine: engines.Go, Open: open}))
	require.NoError(t, report.Err())
	require.Len(t, report.Results, 1)
	requirePassed(t, report)
}

// runQuirks runs a test file of the quirks game, with no disk.
func runQuirks(t *testing.T, text string, progress func(done, total int64)) *gametest.Report {
	g := regresstest.Open(t, regresstest.Quirks(t), regresstest.Builtin(t))
	report := must(gametest.Run(t.Context(), []string{"t"}, gametest.Options{
		Files:  gametest.Files{FS: fstest.MapFS{"t": {Data: []byte(text)}}, Absolute: path.Clean},
		Open:   func(context.Context, gamefile.Ref) (*regress.Game, error) { return g, nil },
		Engine: engines.Go, Progress: progress,
	}))
	require.NoError(t, report.Err())
	return report
}

func TestALongTestIsNotHeldInMemory(t *testing.T) {
	const pairs = 20_000
	liveBytes := func() int64 {
		var stats runtime.MemStats
		runtime.GC()
		runtime.ReadMemStats(&stats)
		return int64(stats.HeapAlloc)
	}
	var during int64
	turns := 0
	before := liveBytes()
	report := runQuirks(t, "game g\n"+strings.Repeat("> xyzzy\nroom 1\n", pairs)+"room 2", func(_, _ int64) {
		if turns++; turns == pairs/2 {
			during = liveBytes()
		}
	})
	require.Contains(t, report.Results[0].Failure[0], fmt.Sprintf("t:%d: ", 2*pairs+2))
	require.Positive(t, during)
	require.Less(t, during-before, int64(3<<20), "the parsed statements would take 8 MB")
}

func TestManyChecksOfOneLineJudgeAsAFewDo(t *testing.T) {
	const checks = "expect e\nforbid qqq\n"
	report := runQuirks(t, "game g\n> xyzzy / north\n"+strings.Repeat(checks, 200)+"forbid e\nexpect qqq\n", nil)
	failure := report.Results[0].Failure
	require.Equal(t, []string{`t:403: after "north": failed: forbid e`, `t:404: after "north": failed: expect qqq`}, failure[:2])
}
