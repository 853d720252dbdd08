package main

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/engine/zcode"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/web"
)

func newBuildCommand() *cobra.Command {
	var output string
	var data, watch, quiet bool
	var seed int
	cmd := &cobra.Command{
		Use:     "build SOURCE -o OUT",
		GroupID: groupTables,
		Short:   "Compile source text to a tape, a web page, a snapshot, a story or a database",
		Long: `Compile source text, and report the memory that each table takes.
OUT's extension says what to make: a bare database (.gac), a runnable tape
(.tap, .tzx, .wav), a snapshot (.sna, .z80, .szx), a Z-machine story (.z5,
.zblorb) or a web page that plays the game (.html). SOURCE may also be a game in
any other form.`,
		Example: `  zxgac build game.adv -o game.tap
  zxgac build game.adv -o game.tap --runtime original.tzx
  zxgac build game.adv -o data.tap --data
  zxgac build game.adv -o game.html
  zxgac build game.tzx -o game.zblorb
  zxgac build game.adv -o game.z80 --watch`,
		Args: cobra.ExactArgs(1),
	}
	flags := addGameFlags(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `file` to write")
	cmd.Flags().BoolVar(&data, "data", false, "make a data file for the original editor, and not a runnable tape")
	cmd.Flags().BoolVar(&watch, "watch", false, "build again whenever the source is saved, until Ctrl-C")
	cmd.Flags().BoolVarP(&quiet, "quiet", "q", false, "leave out the memory report")
	cmd.Flags().Var(numberFlag{Value: &seed, High: 0xffff}, "seed", "start every game of a Z-machine story with this random word, for tests")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	encode := func(g *gamefile.Game) (media.Output, error) {
		if cmd.Flags().Changed("seed") {
			return g.Story(output, zcode.Options{Seed: new(uint16(seed))})
		}
		if gamefile.IsPage(output) {
			return web.Build(g)
		}
		return g.Build(output, data)
	}
	build := func(out *host.GameOutput, g *gamefile.Game, err error) error {
		if err != nil {
			return err
		}
		printWarnings(cmd, slices.Concat(g.Problems(), g.BuildWarnings(output, data)))
		contents, err := encode(g)
		if err != nil {
			return err
		}
		err = writeGame(cmd, out, contents)
		if err == nil && !quiet {
			fmt.Fprint(cmd.OutOrStdout(), g.MemoryReport())
		}
		return err
	}
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if data || !gamefile.IsPage(output) {
			if err := gamefile.CheckOutput(output, data); err != nil {
				return err
			}
		}
		if cmd.Flags().Changed("seed") && !gamefile.IsStory(output) {
			return files.Named(output, errors.New("--seed is only for a Z-machine story: end the name in .z5 or .zblorb"))
		}
		if watch && disk.Same(args[0], output) {
			return files.Named(output, errors.New("with --watch, the output would replace the input without end"))
		}
		out, err := host.ReserveGame(cmd.Context(), args[0], output, host.FormNamed(output))
		if err != nil {
			return err
		}
		if !watch {
			g, err := host.OpenGame(cmd.Context(), args[0], flags.options(cmd))
			return build(out, g, err)
		}
		return host.Watch(cmd.Context(), args[0], flags.options(cmd), func(g *gamefile.Game, err error) {
			outcome := "built " + plaintext.Printable(output)
			if err := build(out, g, err); err != nil {
				outcome = err.Error() + "\nnothing built"
			}
			printWarnings(cmd, strings.Split(outcome+"; waiting for changes", "\n"))
		})
	}
	return cmd
}
