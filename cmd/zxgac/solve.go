package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"runtime/debug"
	"time"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/solve"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// maxReplayTime is the most of --timeout that is kept back from the search, to replay what it finds.
const maxReplayTime = 10 * time.Second

type solveFlags struct {
	*gameFlags
	message, room       string
	score, seed, memory int
	timeout             time.Duration
	explore             bool
	output              string
	engine              engines.Kind
}

func newSolveCommand() *cobra.Command {
	f := &solveFlags{seed: 1, memory: solve.DefaultMemory >> 20, engine: engines.Z80}
	cmd := &cobra.Command{
		Use:     "solve FILE",
		GroupID: groupPlay,
		Short:   "Find commands that win a game, or prove that none do",
		Long: `Solve searches a game for its win, or for a message, a room or a score. It shortens what it finds, replays
it on the Z80 engine, and prints it one command to a line. The report goes to standard error.

Without a solution it exits with status 1, and says whether the time ran out or it has a proof.

With --explore it writes tests that fire every condition it can reach, and reports the run-time errors and
dead ends that a player can meet.`,
		Example: `  zxgac solve game.tap > walkthrough.txt
  zxgac solve game.tap --message 46 --timeout 2m -o win.test
  zxgac solve game.adv --explore -o tests/explored`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return f.run(cmd, args[0]) },
	}
	f.gameFlags = addGameFlags(cmd)
	flags := cmd.Flags()
	flags.StringVar(&f.message, "message", "", "make the game print this message: a `number`, or a name in its source")
	flags.StringVar(&f.room, "room", "", "get to this room: a `number`, or a name in its source")
	flags.Var(numberFlag{Value: &f.score, Low: 1, High: 255}, "score", "score this much or more")
	flags.Var(numberFlag{Value: &f.seed, Low: 0, High: 65535}, "seed", "the game's random seed")
	flags.Var(numberFlag{Value: &f.memory, Low: 64, High: 1 << 20}, "memory", "megabytes of memory to keep within")
	flags.DurationVar(&f.timeout, "timeout", 10*time.Minute, "how long to take at most, such as 30s or 5m")
	flags.BoolVar(&f.explore, "explore", false, "write tests that fire every condition, and report errors and dead ends")
	flags.StringVarP(&f.output, "output", "o", "", "write a test `file` (.test) or a script; with --explore, a test file or a folder")
	flags.Var(&f.engine, "engine", "the engine that replays what is found: z80 or go")
	return cmd
}

func (f *solveFlags) run(cmd *cobra.Command, path string) error {
	if f.timeout <= 0 {
		return errors.New("--timeout must be more than zero")
	}
	if err := f.checkOutput(); err != nil {
		return err
	}
	debug.SetMemoryLimit(int64(f.memory)<<20 - solve.ProgramMemory)
	whole, cancel := context.WithTimeout(cmd.Context(), f.timeout)
	defer cancel()
	ctx, cancel := context.WithTimeout(whole, f.timeout-min(f.timeout/10, maxReplayTime))
	defer cancel()
	game, err := host.OpenGame(whole, path, f.options(cmd))
	if errors.Is(err, context.DeadlineExceeded) {
		return failure{files.Named(path, errors.New("timed out before the game was open"))}
	} else if err != nil {
		return err
	}
	printWarnings(cmd, game.Problems())
	engine, err := engines.For(game).New(f.engine)
	if err != nil {
		return err
	}
	j := &solveJob{
		solveFlags: f, cmd: cmd, game: game, engine: engine,
		solver: solve.NewWithin(ctx, game.Game, source.Locate, f.memory<<20),
	}
	j.deadline, _ = whole.Deadline()
	if err := cmd.Context().Err(); err != nil {
		return err
	}
	cmd.PrintErr(j.solver.ReportModel())
	goal, err := j.solver.NewGoal(f.message, f.room, uint8(f.score))
	if err != nil {
		return files.Named(path, err)
	}
	if goal.IsZero() {
		endings := j.solver.Endings(ctx)
		if len(endings) > 0 {
			cmd.PrintErr(j.solver.ReportEndings(endings, !f.explore))
		}
		if goal, err = solve.Win(endings); err != nil && !f.explore {
			return files.Named(path, fmt.Errorf("%w: give --message, --room or --score", err))
		}
	}
	if f.explore {
		return j.exploreGame(ctx, goal)
	}
	return j.solve(ctx, goal)
}

func (f *solveFlags) toFolder() bool {
	return f.explore && f.output != "" && files.Ext(f.output) != ".test"
}

// checkOutput comes first, since a search can be long.
func (f *solveFlags) checkOutput() error {
	if f.output == "" {
		return nil
	}
	if !f.toFolder() {
		return disk.Reserve(f.output, "-o")
	}
	if disk.Missing(f.output) {
		return nil
	}
	if info, err := disk.FS.Stat(f.output); err == nil && !info.IsDir() {
		return files.Named(f.output, errors.New("is a file: with --explore, give a folder or a name that ends in .test"))
	}
	return disk.Reserve(filepath.Join(f.output, "explore.test"), "-o")
}

type solveJob struct {
	*solveFlags
	cmd    *cobra.Command
	game   *gamefile.Game
	engine trace.Engine
	solver *solve.Solver
	// deadline is when --timeout ends. The search ends before it.
	deadline time.Time
	// hurried says that the time ran out on the Z80 engine.
	hurried bool
}

func (j *solveJob) options() (options solve.Options, clearProgress func()) {
	status := newStatusLine(j.cmd.ErrOrStderr())
	return solve.Options{Seed: uint16(j.seed), Progress: status.show}, status.clear
}

func (j *solveJob) solve(ctx context.Context, goal solve.Goal) error {
	options, clearProgress := j.options()
	result, err := j.solver.Solve(ctx, goal, options)
	clearProgress()
	if err != nil {
		return err
	}
	if !result.Solved {
		j.cmd.PrintErr(j.solver.ReportFailure(result))
		return failure{files.Named(j.game.Path, errors.New(j.solver.Verdict(result)))}
	}
	var test solve.Playthrough
	err = j.replay(func(ctx context.Context, engine trace.Engine) (err error) {
		test, err = j.solver.Replay(ctx, engine, result)
		return err
	})
	if err != nil {
		return j.replayFailed(err)
	}
	script := j.solver.Script(result.Lines)
	// The file is written even if nobody reads this. The program's exit status tells of that.
	_, _ = j.cmd.OutOrStdout().Write(script)
	if err := j.solver.CheckOriginalKeys(result.Lines); err != nil && j.game.OnOriginal() {
		return failure{files.Named(j.game.Path, err)}
	}
	j.cmd.PrintErr(j.solver.ReportSolution(result) + j.reportReplay())
	switch {
	case j.output == "":
		return nil
	case files.Ext(j.output) == ".test":
		return disk.Write(j.output, j.testFile(j.output, "A solution found by zxgac solve.", test))
	}
	return disk.Write(j.output, script)
}

func (j *solveJob) exploreGame(ctx context.Context, goal solve.Goal) error {
	options, clearProgress := j.options()
	found, err := j.solver.Explore(ctx, goal, options)
	clearProgress()
	if err != nil {
		return err
	}
	var tests []solve.Playthrough
	err = j.replay(func(ctx context.Context, engine trace.Engine) (err error) {
		tests, err = j.solver.ReplayAll(ctx, engine, found)
		return err
	})
	if err != nil {
		return j.replayFailed(err)
	}
	const comment = "Tests made by zxgac solve --explore."
	report := j.solver.ReportExploration(found, j.toFolder()) + j.reportReplay()
	switch {
	case j.output == "":
		j.cmd.PrintErr(report)
		_, err = j.cmd.OutOrStdout().Write(j.testFile("explore.test", comment, tests...))
		return err
	case j.toFolder():
		contents := j.solver.Scripts(found)
		contents["explore.test"] = j.testFile(filepath.Join(j.output, "explore.test"), comment, tests...)
		err = writeFolder(j.output, contents)
	default:
		err = disk.Write(j.output, j.testFile(j.output, comment, tests...))
	}
	if err == nil {
		_, err = fmt.Fprint(j.cmd.OutOrStdout(), report)
	}
	return err
}

func writeFolder(folder string, contents map[string][]byte) error {
	if err := os.MkdirAll(disk.Spelling(folder), 0o777); err != nil {
		return files.Named(folder, err)
	}
	for name := range contents {
		if err := disk.Reserve(filepath.Join(folder, name), "-o"); err != nil {
			return err
		}
	}
	for name, data := range contents {
		if err := disk.Write(filepath.Join(folder, name), data); err != nil {
			return err
		}
	}
	return nil
}

// replay plays what was found on the chosen engine. If the time runs out on the Z80, it uses the Go interpreter,
// which is far quicker, so that what was found is not lost.
func (j *solveJob) replay(play func(context.Context, trace.Engine) error) error {
	if j.solveFlags.engine == engines.Go {
		return play(j.cmd.Context(), j.engine)
	}
	ctx, cancel := context.WithDeadline(j.cmd.Context(), j.deadline)
	defer cancel()
	if err := play(ctx, j.engine); !errors.Is(err, context.DeadlineExceeded) {
		return err
	}
	j.hurried = true
	engine, err := engines.For(j.game).New(engines.Go)
	if err != nil {
		return err
	}
	return play(j.cmd.Context(), engine)
}

func (j *solveJob) reportReplay() string {
	if j.hurried {
		return "Replayed only on the Go engine, as the time ran out on the Z80.\n"
	}
	return "Replayed on the " + j.engineName() + " engine.\n"
}

func (j *solveJob) engineName() string {
	if j.solveFlags.engine == engines.Z80 && !j.hurried {
		return "Z80"
	}
	return "Go"
}

func (j *solveJob) replayFailed(err error) error {
	if errors.Is(err, context.Canceled) {
		return err
	}
	return failure{fmt.Errorf("%s: what was found does not hold on the %s engine (zxgac verify may show why): %w",
		j.game.Path, j.engineName(), err)}
}

// testFile names the game by a path from the file's own folder.
func (j *solveJob) testFile(path, comment string, played ...solve.Playthrough) []byte {
	var tests []gametest.Test
	for _, p := range played {
		tests = append(tests, gametest.TestOf(j.game.Game, p.Name, p.Lines, p.Records))
	}
	ref := gamefile.RefTo(j.game.Path, j.Options).MapPaths(disk.RelativeTo(path))
	file := gametest.TestFile{Comment: comment, Seed: uint16(j.seed), Tests: tests}
	file.SetGame(ref)
	return file.Bytes()
}
