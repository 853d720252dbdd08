package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/adventure"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// gameFlags are the flags of every command that opens a game.
type gameFlags struct {
	gamefile.Options
}

func addGameFlags(cmd *cobra.Command) *gameFlags {
	f := &gameFlags{}
	cmd.Flags().Var(numberFlag{Value: &f.Part, Low: 1, High: 9999}, "part", "which of the file's games, counting from 1 (default: the first runnable one, else the first)")
	cmd.Flags().StringVar(&f.Runtime, "runtime", "", "tape or snapshot `file` whose engine runs a game that has none, or builtin for the project's own player")
	cmd.Flags().StringArrayVar(&f.With, "with", nil, "patch `file` to apply as the game is opened, such as one with names or a character map")
	return f
}

// hostOptions returns the options of a command that has no game flags.
func hostOptions(cmd *cobra.Command) host.Options {
	return host.Options{ROM: romFlag(cmd), Progress: host.Progress(cmd.ErrOrStderr())}
}

// options returns what the flags say, --rom included.
func (f *gameFlags) options(cmd *cobra.Command) host.Options {
	options := hostOptions(cmd)
	options.Options = f.Options
	return options
}

// open opens a game, and warns of anything amiss in it.
func (f *gameFlags) open(cmd *cobra.Command, path string) (*gamefile.Game, error) {
	g, err := host.OpenGame(cmd.Context(), path, f.options(cmd))
	if err == nil {
		printWarnings(cmd, g.Problems())
	}
	return g, err
}

// openAdventure opens a game through the public package, and keeps the numbers of a source's names.
func (f *gameFlags) openAdventure(cmd *cobra.Command, path string) (*adventure.Game, error) {
	bar := host.NewBar(cmd.ErrOrStderr(), "Reading "+filepath.Base(path))
	g, err := adventure.OpenFS(cmd.Context(), disk.FS, path, adventure.Options{
		Part:      f.Part,
		Runtime:   f.Runtime,
		With:      f.With,
		Overwrite: f.Overwrite,
		ROM:       romFlag(cmd),
		Progress:  bar.Set,
	})
	bar.Clear()
	if err != nil {
		return nil, err
	}
	if err := errors.Join(host.WriteNumbers(path, g.NewNumbers()), host.WriteTraced(g.NewTraced())); err != nil {
		printWarnings(cmd, []string{fmt.Sprintf("%s: warning: %v", plaintext.Printable(path), err)})
	}
	return g, nil
}

func printWarnings(cmd *cobra.Command, lines []string) {
	for _, line := range lines {
		fmt.Fprintln(cmd.ErrOrStderr(), "zxgac:", line)
	}
}
