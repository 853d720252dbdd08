package gametest

import (
	"cmp"
	"context"
	"io/fs"
	"maps"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
)

// Options says how tests are run.
type Options struct {
	Files  Files
	Open   Opener
	Engine engines.Kind
	// Game overrides, with each field that is not zero, what the files say.
	Game gamefile.Ref
	// Update first rewrites the files to accept what the games now do.
	Update bool
	// Progress, if not nil, is called as tests are done, from any goroutine.
	Progress func(done, total int64)
}

// job is a test or a trace, or a file that is neither.
type job struct {
	file   string
	test   *testCase
	header *trace.Header
	err    error
}

// Run runs test files and replays traces, on all cores. Its error is the context's: the rest are in the report.
func Run(ctx context.Context, paths []string, options Options) (*Report, error) {
	options.Files.FS = files.Rereadable(options.Files.FS)
	l := &gameCache{options: options, games: map[string]*cachedGame{}}
	report := &Report{}
	var failedUpdates []Result
	if options.Update {
		report.Updated, failedUpdates = l.update(ctx, readJobs(ctx, options.Files.FS, paths))
	}
	l.covered = map[string]*Coverage{}
	jobs := readJobs(ctx, options.Files.FS, paths)
	report.Results = make([]Result, len(jobs))
	l.each(ctx, len(jobs), func(w *worker, i int) { report.Results[i] = w.run(ctx, &jobs[i], nil) })
	report.Results = append(report.Results, failedUpdates...)
	report.Coverage = slices.SortedFunc(maps.Values(l.covered), func(a, b *Coverage) int { return cmp.Compare(a.path, b.path) })
	return report, ctx.Err()
}

func readJobs(ctx context.Context, fsys fs.FS, paths []string) (jobs []job) {
	for _, path := range paths {
		f, err := openTrace(fsys, path)
		if f != nil {
			f.file.Close()
			jobs = append(jobs, job{file: path, header: &f.Header})
			continue
		}
		var cases []testCase
		if err == nil {
			cases, err = findTests(ctx, fsys, path)
		}
		if err != nil {
			jobs = append(jobs, job{file: path, err: err})
		}
		for i := range cases {
			jobs = append(jobs, job{file: path, test: &cases[i]})
		}
	}
	return jobs
}

// gameCache opens each game once, for all workers.
type gameCache struct {
	options Options
	mutex   sync.Mutex
	games   map[string]*cachedGame
	covered map[string]*Coverage // whatever the runtime; nil while files are updated
}

// cachedGame is a game that is opened at most once.
type cachedGame struct {
	ref  gamefile.Ref
	once sync.Once
	game *regress.Game
	err  error
}

// worker runs one job at a time, and keeps the engine that it used last.
type worker struct {
	*gameCache
	alone  bool   // there is just one job, so progress is told within it
	key    string // of the engine's game
	engine *gameEngine
}

// gameEngine is an engine with its game.
type gameEngine struct {
	testEngine
	game    *regress.Game
	covered *Coverage
}

func (l *gameCache) each(ctx context.Context, n int, do func(w *worker, i int)) {
	var done atomic.Int64
	regress.InParallel(n, func() func(int) bool {
		w := &worker{gameCache: l, alone: n == 1}
		return func(i int) bool {
			do(w, i)
			if l.options.Progress != nil {
				l.options.Progress(done.Add(1), int64(n))
			}
			return ctx.Err() == nil
		}
	})
}

// override applies the flags. A part and patches belong to one file, and so do not carry over to another.
func (l *gameCache) override(ref gamefile.Ref) gamefile.Ref {
	given := l.options.Game
	if given.Path != "" && l.options.Files.Absolute(given.Path) != l.options.Files.Absolute(ref.Path) {
		ref = gamefile.Ref{Path: given.Path, Runtime: ref.Runtime}
	}
	ref.Part = cmp.Or(given.Part, ref.Part)
	return l.overrideAny(ref)
}

// overrideAny applies the flags that hold for every game of a test, and not just its first.
func (l *gameCache) overrideAny(ref gamefile.Ref) gamefile.Ref {
	given := l.options.Game
	ref.Runtime = cmp.Or(given.Runtime, ref.Runtime)
	if len(given.With) > 0 {
		ref.With = given.With
	}
	return ref
}

func (l *gameCache) game(ctx context.Context, ref gamefile.Ref) (*regress.Game, error) {
	key := l.refKey(ref)
	l.mutex.Lock()
	if l.games[key] == nil {
		l.games[key] = &cachedGame{ref: ref}
	}
	s := l.games[key]
	l.mutex.Unlock()
	s.once.Do(func() { s.game, s.err = l.options.Open(ctx, ref) })
	return s.game, s.err
}

func (l *gameCache) coverage(ref gamefile.Ref, game *regress.Game) *Coverage {
	name := cmp.Or(ref.Path, game.Name)
	if l.covered == nil {
		return newCoverage(name, game)
	}
	ref.Runtime = ""
	key := l.refKey(ref)
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.covered[key] == nil {
		l.covered[key] = newCoverage(name, game)
	}
	return l.covered[key]
}

// engineFor returns an engine for a game, which must be restarted.
func (w *worker) engineFor(ctx context.Context, ref gamefile.Ref) (*gameEngine, error) {
	if w.engine != nil && w.key == w.refKey(ref) {
		return w.engine, nil
	}
	game, err := w.game(ctx, ref)
	if err != nil {
		return nil, err
	}
	p, err := newEngine(game, w.options.Engine)
	if err != nil {
		return nil, err
	}
	w.key, w.engine = w.refKey(ref), &gameEngine{p, game, w.coverage(ref, game)}
	return w.engine, nil
}

// run does a job. If edits is not nil, it gets the failed checks of a test that can be mended.
func (w *worker) run(ctx context.Context, j *job, edits map[int]string) Result {
	result := Result{File: j.file, Err: j.err}
	start := time.Now()
	if j.test != nil {
		result.Name = j.test.name
		w.runTest(ctx, j.test, &result, edits)
	} else if j.header != nil {
		result.Err = w.runTrace(ctx, *j.header, &result)
	}
	result.Duration = time.Since(start)
	return result
}
