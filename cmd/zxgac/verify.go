package main

import (
	"cmp"
	"errors"
	"fmt"
	"sync/atomic"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/regress/lockstep"
	"github.com/zxgac/zxgac/internal/ui/host"
)

type verifyFlags struct {
	*gameFlags
	turns, seed, generated int
	output                 string
}

func newVerifyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "verify FILE",
		GroupID: groupPlay,
		Short:   "Play the Z80 engine and the Go interpreter in lockstep",
		Long: `Play a game's machine code and the Go interpreter in lockstep, and compare every opcode, the
stack, the state, and the text with its line breaks. It first follows the solver's routes through
the game. Further commands come from the game's own conditions, are steered toward those that have
not yet fired, and are sometimes typed badly on purpose.
A new game begins after each ending.

A disagreement is shrunk to a short script and printed as a test file, with exit status 1.`,
		Example: `  zxgac verify game.tzx
  zxgac verify game.adv --turns 100000 --seed 7 -o disagreement.test
  zxgac verify game.sna --generated 100`,
		Args: cobra.ExactArgs(1),
	}
	f := &verifyFlags{gameFlags: addGameFlags(cmd), turns: lockstep.LeastTurns, seed: 1}
	cmd.Flags().Var(numberFlag{Value: &f.turns, Low: 1, High: 1_000_000_000}, "turns", "how many lines to type into each game; if not given, more when the solver's routes need them")
	cmd.Flags().Var(numberFlag{Value: &f.seed, High: 0xFFFF}, "seed", "decides what is typed, and the random words")
	cmd.Flags().Var(numberFlag{Value: &f.generated, High: 0x10000}, "generated", "play this many generated games on FILE's engine, in place of its own game")
	cmd.Flags().StringVarP(&f.output, "output", "o", "", "also write a disagreement to this test `file`")
	cmd.RunE = f.run
	return cmd
}

func (f *verifyFlags) run(cmd *cobra.Command, args []string) error {
	if err := disk.Reserve(f.output, "-o"); err != nil {
		return err
	}
	if f.output != "" && f.generated > 0 {
		if err := disk.Reserve(gametest.GameBeside(f.output), "-o"); err != nil {
			return err
		}
	}
	ref := gamefile.RefTo(args[0], f.Options)
	game, err := f.openRef(cmd, ref)
	if err != nil {
		return err
	}
	tally, err := f.verify(cmd, game)
	var found *lockstep.Counterexample
	switch {
	case cmd.Context().Err() != nil && !errors.As(err, &found):
		fmt.Fprintln(cmd.OutOrStdout(), "stopped with no disagreement in", tally)
		return cmd.Context().Err()
	case errors.As(err, &found):
		fmt.Fprintf(cmd.OutOrStdout(), "%s", gametest.CounterexampleText(found, game))
		if f.output != "" {
			if err := testFiles.SaveCounterexample(f.output, found, game, ref); err != nil {
				return err
			}
		}
		return failure{files.Named(args[0], err)}
	case err == nil:
		fmt.Fprintln(cmd.OutOrStdout(), "no disagreement in", tally)
	}
	return err
}

func (f *verifyFlags) verify(cmd *cobra.Command, game *regress.Game) (lockstep.Tally, error) {
	bar := host.NewBar(cmd.ErrOrStderr(), "verifying")
	defer bar.Clear()
	var done atomic.Int64
	v := lockstep.Verification{Turns: f.turns, Seed: uint16(f.seed)}
	v.Progress = func() { bar.Set(done.Add(1), int64(v.Turns)*int64(max(f.generated, 1))) }
	if f.generated > 0 {
		return lockstep.VerifyGenerated(cmd.Context(), game, f.generated, v)
	}
	if !cmd.Flags().Changed("turns") {
		v.Turns = 0 // to be chosen for the routes
	}
	status := newStatusLine(cmd.ErrOrStderr())
	tour, err := lockstep.FindTour(cmd.Context(), game, v, status.show)
	if status.clear(); err != nil {
		return lockstep.Tally{}, err
	}
	if v.Routes = tour.Routes; tour.Impossible > 0 {
		cmd.PrintErrf("The solver proved that %s can never fire.\n", plaintext.Count(tour.Impossible, "condition"))
	}
	v.Turns = cmp.Or(v.Turns, lockstep.TurnsFor(v.Routes))
	return lockstep.Verify(cmd.Context(), game, v)
}
