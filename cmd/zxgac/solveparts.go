package main

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"strings"

	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/analysis/solve"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func (f *solveFlags) inParts() bool { return f.allParts || len(f.next) > 0 }

func (f *solveFlags) checkParts() error {
	switch {
	case f.inParts() && (f.explore || f.message != "" || f.room != "" || f.score != 0):
		return errors.New("--all-parts and --next win each part: they do not go with --explore or with a goal")
	case f.explore && f.save != "":
		return errors.New("--save does not go with --explore")
	}
	return nil
}

// openParts opens the chosen game, and those that are to follow it.
func (f *solveFlags) openParts(ctx context.Context, options host.Options, path string) (games []*gamefile.Game, err error) {
	file, err := host.OpenFile(ctx, path, options)
	if err != nil {
		return nil, err
	}
	contents, err := gamefile.Search(ctx, options.Env(), file)
	if err != nil {
		return nil, err
	}
	first, err := contents.Choose(ctx, options.Options)
	if err != nil {
		return nil, err
	}
	host.SaveNumbers(first)
	games, f.partCount = append(games, first), len(contents.Parts)
	options.With = nil // a patch is for one game
	for options.Part = first.Part + 1; f.allParts && options.Part <= len(contents.Parts); options.Part++ {
		g, err := contents.Choose(ctx, options.Options)
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	options.Part = 0
	for _, next := range f.next {
		g, err := host.OpenGame(ctx, next, options)
		if err != nil {
			return nil, err
		}
		games = append(games, g)
	}
	return games, nil
}

// loadPosition makes the job begin with the position that --from names: one on the game's disc, or the last on a tape.
func (j *solveJob) loadPosition(ctx context.Context) (err error) {
	p, supplied := position.Named(j.game.Positions, j.from)
	if !supplied {
		if p, err = j.readPosition(ctx); err != nil {
			return err
		}
	}
	j.solver, err = j.solver.From(solve.Position{Name: p.Name, State: p.State})
	if err != nil {
		return files.Named(j.game.Path, err)
	}
	return nil
}

func (j *solveJob) readPosition(ctx context.Context) (position.Position, error) {
	if disk.Missing(j.from) && len(j.game.Positions) > 0 {
		return position.Position{}, files.Named(j.from, fmt.Errorf("there is no such file, and the disc has only %s", j.listPositions()))
	}
	t, err := host.OpenTape(ctx, j.from)
	if err != nil {
		return position.Position{}, err
	}
	positions, _ := position.OnTape(t)
	p, ok := position.Named(positions, "")
	switch {
	case !ok:
		return p, files.Named(j.from, errors.New("holds no sound saved position"))
	case j.explore || files.Ext(j.output) == ".test":
		return p, files.Named(j.from, errors.New("a test cannot load a position from a tape: to test a game in parts, give --next"))
	case strings.TrimSpace(p.Name) == "": // a script cannot type an empty line
		p.Name = positionName(j.from)
	}
	return p, nil
}

// positionName returns the name under which a game's LOAD finds a position in a file.
func positionName(path string) string {
	name := strings.Map(func(c rune) rune {
		if c <= ' ' || c > 'z' {
			return -1
		}
		return c
	}, strings.TrimSuffix(filepath.Base(path), filepath.Ext(path)))
	if name == "" {
		return "position"
	}
	return name[:min(len(name), trace.MaxName)]
}

func (j *solveJob) listPositions() string {
	var names []string
	for _, p := range j.game.Positions {
		names = append(names, p.Label())
	}
	return strings.Join(names, ", ")
}

// adviseLoad says how a game that needs a saved position can be given one.
func (j *solveJob) adviseLoad() string {
	advice := "To start from a saved position, give --from and a tape that holds it.\n"
	if len(j.game.Positions) > 0 {
		advice = fmt.Sprintf("To start from a saved position, give --from and a tape, or one on the disc: %s.\n", j.listPositions())
	}
	if j.game.Part > 1 && !j.inParts() {
		advice += "To win the earlier parts first, give --all-parts in place of --part.\n"
	}
	return advice
}

func (j *solveJob) title() string {
	if j.partCount > 1 && j.game.Path == j.firstPath {
		return fmt.Sprintf("%s, part %d", j.game.Name, j.game.Part)
	}
	return j.game.Name
}

// solveParts wins some games in turn. Each is replayed from the position that the engine saved in the one before.
func solveParts(ctx context.Context, jobs []*solveJob) error {
	first, last := jobs[0], jobs[len(jobs)-1]
	var solvers []*solve.Solver
	for _, j := range jobs {
		solvers = append(solvers, j.solver)
	}
	options, clearProgress := first.options()
	parts, err := solve.WinInTurn(ctx, solvers, func(i int) string { return fmt.Sprint("part", first.game.Part+i+1) }, options)
	clearProgress()
	if err != nil && !errors.Is(err, context.Canceled) {
		return files.Named(jobs[len(parts)].title(), err)
	} else if err != nil {
		return err
	}
	var test gametest.Test
	var played solve.Playthrough
	scripts := map[string][]byte{}
	for i, part := range parts {
		j := jobs[i]
		j.solver = part.Solver.WithSaved(played)
		if i > 0 && part.Result.Solved {
			fmt.Fprintln(j.cmd.OutOrStdout())
		}
		j.cmd.PrintErrf("%s:\n%s%s", j.title(), j.solver.ReportEndings(part.Endings, false), part.ReportHandover())
		if played, err = j.present(part.Result, j == last); err != nil {
			return err
		}
		scripts[fmt.Sprintf("part-%d.txt", first.game.Part+i)] = j.solver.Script(played.Lines)
		if own := gametest.TestOf(j.game.Game, "Win each part", played.Lines, played.Records); i == 0 {
			test = own
		} else {
			ref := gamefile.Ref{Path: j.game.Path, Part: j.game.Part, Runtime: j.Runtime}
			test.CarryOn(ref.MapPaths(disk.RelativeTo(j.output)), own)
		}
	}
	switch {
	case first.output == "":
		return nil
	case first.toFolder():
		return writeFolder(first.output, scripts)
	}
	return disk.Write(first.output, first.fileOf(first.output, "A solution found by zxgac solve.", test))
}
