package main

import (
	"cmp"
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
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/position"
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
	from, save          string
	allParts            bool
	next                []string

	// Of the file that is given first.
	firstPath string
	partCount int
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

For a game in parts, --all-parts or --next wins each part from the position that the one before saved.

With --explore it writes tests that fire every condition it can reach, and reports the run-time errors and
dead ends that a player can meet.`,
		Example: `  zxgac solve game.tap > walkthrough.txt
  zxgac solve game.tap --message 46 --timeout 2m -o win.test
  zxgac solve disc.ssd --all-parts
  zxgac solve part2.tap --from saved.tap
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
	flags.StringVarP(&f.output, "output", "o", "", "write a test `file` (.test) or a script; with --explore or several parts, a test file or a folder")
	flags.StringVar(&f.from, "from", "", "begin by loading this saved `position`: a tape, or a name on the game's disc")
	flags.StringVar(&f.save, "save", "", "end by saving the position, and write it to this tape `file`")
	flags.BoolVar(&f.allParts, "all-parts", false, "go on to win the file's later games, each from the position that the last saved")
	flags.StringArrayVar(&f.next, "next", nil, "go on to win the game in this `file`, from the position that the last saved")
	flags.Var(&f.engine, "engine", "the engine that replays what is found: z80 or go")
	return cmd
}

func (f *solveFlags) run(cmd *cobra.Command, path string) error {
	if f.timeout <= 0 {
		return errors.New("--timeout must be more than zero")
	}
	if err := cmp.Or(f.checkParts(), f.checkOutput(), host.Reserve(f.save, media.Tape, "--save")); err != nil {
		return err
	}
	debug.SetMemoryLimit(int64(f.memory)<<20 - solve.ProgramMemory)
	whole, cancel := context.WithTimeout(cmd.Context(), f.timeout)
	defer cancel()
	ctx, cancel := context.WithTimeout(whole, f.timeout-min(f.timeout/10, maxReplayTime))
	defer cancel()
	f.firstPath = path
	games, err := f.openParts(whole, f.options(cmd), path)
	if errors.Is(err, context.DeadlineExceeded) {
		return failure{files.Named(path, errors.New("timed out before the game was open"))}
	} else if err != nil {
		return err
	}
	var jobs []*solveJob
	for _, game := range games {
		j, err := f.newJob(ctx, cmd, game, len(games))
		if err != nil {
			return err
		}
		j.deadline, _ = whole.Deadline()
		jobs = append(jobs, j)
	}
	if f.from != "" {
		if err := jobs[0].loadPosition(cmd.Context()); err != nil {
			return err
		}
	}
	if f.inParts() {
		return solveParts(ctx, jobs)
	}
	return jobs[0].run(ctx)
}

// newJob studies one of some games, which share the memory.
func (f *solveFlags) newJob(ctx context.Context, cmd *cobra.Command, game *gamefile.Game, count int) (*solveJob, error) {
	printWarnings(cmd, game.Problems())
	engine, err := engines.For(game).New(f.engine)
	if err != nil {
		return nil, err
	}
	memory := solve.ProgramMemory + (f.memory<<20-solve.ProgramMemory)/count
	solver := solve.NewWithin(ctx, game.Game, source.Locate, memory)
	if err := cmd.Context().Err(); err != nil {
		return nil, err
	}
	cmd.PrintErr(solver.ReportModel())
	return &solveJob{solveFlags: f, cmd: cmd, game: game, engine: engine, solver: solver}, nil
}

func (j *solveJob) run(ctx context.Context) error {
	f, cmd, path := j.solveFlags, j.cmd, j.firstPath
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
	return (f.explore || f.inParts()) && f.output != "" && files.Ext(f.output) != ".test"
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
		return files.Named(f.output, errors.New("is a file: with --explore or several parts, give a folder or a name that ends in .test"))
	}
	if f.inParts() {
		return nil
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
	test, err := j.present(result, true)
	switch {
	case err != nil:
		return err
	case j.solver.EndsPart(result) && j.game.Part < j.partCount:
		j.cmd.PrintErrln("The file has more parts. To win them in turn, give --all-parts.")
	}
	switch {
	case j.output == "":
		return nil
	case files.Ext(j.output) == ".test":
		return disk.Write(j.output, j.testFile(j.output, "A solution found by zxgac solve.", test))
	}
	return disk.Write(j.output, j.solver.Script(result.Lines))
}

// present replays and prints a solution, or says why there is none. The last of a run also serves --save.
func (j *solveJob) present(result *solve.Result, last bool) (played solve.Playthrough, err error) {
	if !result.Solved {
		j.cmd.PrintErr(j.solver.ReportFailure(result))
		if result.NeedsLoad || result.Proof != nil && j.game.Part > 1 && j.from == "" && !j.inParts() {
			j.cmd.PrintErr(j.adviseLoad())
		}
		return played, failure{files.Named(j.game.Path, errors.New(j.solver.Verdict(result)))}
	}
	saving, unsaved := last && j.save != "", error(nil)
	if saving {
		_, unsaved = j.solver.Save(result, positionName(j.save))
	}
	err = j.replay(func(ctx context.Context, engine trace.Engine) (err error) {
		played, err = j.solver.Replay(ctx, engine, result)
		return err
	})
	if err != nil {
		return played, j.replayFailed(err)
	}
	// The file is written even if nobody reads this. The program's exit status tells of that.
	_, _ = j.cmd.OutOrStdout().Write(j.solver.Script(result.Lines))
	if err := j.solver.CheckOriginalKeys(result.Lines); err != nil && j.game.OnOriginal() {
		return played, failure{files.Named(j.game.Path, err)}
	}
	j.cmd.PrintErr(j.solver.ReportSolution(result) + j.reportReplay())
	switch {
	case unsaved != nil:
		return played, failure{files.Named(j.save, unsaved)}
	case saving:
		return played, host.WriteTape(j.cmd.Context(), j.save, position.Tape(played.Saved.Name, played.Saved.State))
	}
	return played, nil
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
	return j.fileOf(path, comment, tests...)
}

func (j *solveJob) fileOf(path, comment string, tests ...gametest.Test) []byte {
	ref := gamefile.RefTo(j.game.Path, j.Options).MapPaths(disk.RelativeTo(path))
	file := gametest.TestFile{Comment: comment, Seed: uint16(j.seed), Tests: tests}
	file.SetGame(ref)
	return file.Bytes()
}
