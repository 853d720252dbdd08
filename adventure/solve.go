package adventure

import (
	"context"
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/internal/analysis/solve"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/source"
)

// The causes of the errors of [Game.Solve] when it has no solution.
var (
	ErrImpossible = errors.New("it has been proved that the goal cannot be reached")
	ErrUnsolved   = errors.New("no solution was found, and none was ruled out")
)

// SolveOptions says what to look for. With no Message, Room or Score, the goal is the ending that looks most like a win.
type SolveOptions struct {
	// Message is to be printed, and Room to be reached, in one turn. Each is a number or a name.
	Message, Room string
	// Score is the least that the score must then be.
	Score uint8
	// Seed is the random word of the new game.
	Seed uint16
}

// Solve searches for commands that reach a goal from a new game, and returns them in UTF-8 once they have been
// replayed on the game's machine code. A search can be long: the context's deadline ends it with [ErrUnsolved],
// or with the best solution so far.
func (g *Game) Solve(ctx context.Context, options SolveOptions) ([]string, error) {
	engine, err := g.NewEngine(Z80)
	if err != nil {
		return nil, err
	}
	solver := solve.New(ctx, g.game.Game, source.Locate)
	goal, err := solver.NewGoal(options.Message, options.Room, options.Score)
	if err != nil {
		return nil, files.Named(g.game.Name, err)
	}
	if goal.IsZero() {
		if goal, err = solve.Win(solver.Endings(ctx)); err != nil {
			return nil, files.Named(g.game.Name, fmt.Errorf("%w: give a message, a room or a score", err))
		}
	}
	result, err := solver.Solve(ctx, goal, solve.Options{Seed: options.Seed})
	if err != nil {
		return nil, err
	}
	if !result.Solved {
		return nil, files.Named(g.game.Name, &verdict{text: solver.Verdict(result), proved: result.Proof != nil})
	}
	if _, err := solver.Replay(context.WithoutCancel(ctx), engine, result); err != nil {
		return nil, files.Named(g.game.Name, err)
	}
	commands := make([]string, len(result.Lines))
	for i, line := range result.Lines {
		commands[i] = g.Decode(line)
	}
	return commands, nil
}

// verdict is the solver's own account of why it has no solution.
type verdict struct {
	text   string
	proved bool
}

func (v *verdict) Error() string { return v.text }

func (v *verdict) Unwrap() error {
	if v.proved {
		return ErrImpossible
	}
	return ErrUnsolved
}
