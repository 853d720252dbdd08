package main

import (
	"errors"
	"slices"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// engineFlags are the flags of every command that plays a game. Each command adds those that it takes.
type engineFlags struct {
	*gameFlags
	cmd     *cobra.Command
	engine  engines.Kind
	seed    int
	restart bool
}

// addEngineFlags adds the flags that choose a game and its machine code.
func addEngineFlags(cmd *cobra.Command) *engineFlags {
	return &engineFlags{gameFlags: addGameFlags(cmd), cmd: cmd, engine: engines.Z80, seed: 1}
}

func (f *engineFlags) withEngine() *engineFlags {
	f.cmd.Flags().Var(&f.engine, "engine", "run the game's machine code, or the Go interpreter")
	return f
}

func (f *engineFlags) withSeed() *engineFlags {
	f.cmd.Flags().Var(numberFlag{Value: &f.seed, High: 0xffff}, "seed", "start a new game with this random word")
	return f
}

func (f *engineFlags) withRestart() *engineFlags {
	f.cmd.Flags().BoolVar(&f.restart, "restart", false, "start a new game, whatever state the file was saved in")
	return f
}

// start returns how the flags say that play begins.
func (f *engineFlags) start() engines.Start {
	return engines.Start{Engine: f.engine, Restart: f.restart || f.cmd.Flags().Changed("seed"), Seed: uint16(f.seed)}
}

// factory opens a game for play. With no path, that is the demo.
func (f *engineFlags) factory(path string) (*engines.Factory, error) {
	return f.openEngines(f.cmd, path)
}

// openEngines is open, for a game that is to be played.
func (f *gameFlags) openEngines(cmd *cobra.Command, path string) (*engines.Factory, error) {
	if slices.Contains(cmd.Flags().Args(), "") {
		// That is a shell variable that was never set, and must not pass for the demo.
		return nil, errors.New("a file name is empty")
	}
	factory, err := host.OpenEngines(cmd.Context(), path, f.options(cmd))
	if err == nil {
		printWarnings(cmd, factory.Game.Problems())
	}
	return factory, err
}
