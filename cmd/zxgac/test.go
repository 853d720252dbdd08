package main

import (
	"context"
	"errors"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/regress"
	"github.com/zxgac/zxgac/internal/regress/gametest"
	"github.com/zxgac/zxgac/internal/ui/host"
)

type testFlags struct {
	*gameFlags
	game, engine, junit string
	update, cover       bool
}

func newTestCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "test PATH...",
		GroupID: groupPlay,
		Short:   "Run test files, and replay traces",
		Long: `Run test files and replay traces, on all cores. A folder stands for the .test and .jsonl
files in it and below it. A test file looks like this (docs/testing.md has the rest):

  game cave.adv
  > s / e / get key
  expect Okay
  object key carried

A trace comes from zxgac play --trace. If the game no longer plays as it did, the first turn
that differs is shown, with the words that changed and the condition responsible.
The exit status is 0 if all pass, 1 if one fails, and 2 if one cannot be run.`,
		Example: `  zxgac test tests
  zxgac test tests --engine go --cover
  zxgac test win.jsonl --game fixed.tap
  zxgac test tests --engine both --junit report.xml`,
		Args: cobra.MinimumNArgs(1),
	}
	f := &testFlags{gameFlags: addGameFlags(cmd)}
	cmd.Flags().StringVar(&f.game, "game", "", "play this `file` in place of the game that each test names")
	cmd.Flags().StringVar(&f.engine, "engine", string(engines.Z80), "the engine's `name`: z80 for the game's machine code, go for the Go interpreter, or both in lockstep")
	cmd.Flags().BoolVar(&f.update, "update", false, "first rewrite the files to accept what the game now does")
	cmd.Flags().BoolVar(&f.cover, "cover", false, "list the conditions, rooms and messages that were never reached")
	cmd.Flags().StringVar(&f.junit, "junit", "", "write the results to this `file` as JUnit XML")
	cmd.RunE = f.run
	return cmd
}

func (f *testFlags) run(cmd *cobra.Command, args []string) error {
	kind, err := gametest.ParseKind(f.engine)
	if err != nil {
		return err
	}
	if err := disk.Reserve(f.junit, "--junit"); err != nil {
		return err
	}
	paths, err := testFiles.Find(args)
	if err != nil {
		return err
	}
	bar := host.NewBar(cmd.ErrOrStderr(), "testing")
	report, err := gametest.Run(cmd.Context(), paths, gametest.Options{
		Files:  testFiles,
		Open:   func(_ context.Context, ref gamefile.Ref) (*regress.Game, error) { return f.openRef(cmd, ref) },
		Game:   gamefile.RefTo(f.game, f.Options),
		Engine: kind, Update: f.update, Progress: bar.Set,
	})
	bar.Clear()
	if err != nil {
		return err
	}
	report.Print(cmd.OutOrStdout(), f.cover)
	if err = report.Err(); f.junit != "" {
		err = errors.Join(err, disk.WriteFunc(f.junit, report.WriteJUnit))
	}
	if err == nil && report.Failed() > 0 {
		return errReported
	}
	return err
}

// openRef opens a game as ref says.
func (f gameFlags) openRef(cmd *cobra.Command, ref gamefile.Ref) (*regress.Game, error) {
	f.Part, f.Runtime, f.With = ref.Part, ref.Runtime, ref.With
	factory, err := f.openEngines(cmd, ref.Path)
	if err != nil {
		return nil, err
	}
	return regress.GameOf(factory), nil
}

// testFiles gives tests the disk.
var testFiles = gametest.Files{FS: disk.FS, Absolute: disk.Absolute, Write: disk.WriteFunc, Rewrite: disk.Rewrite}
