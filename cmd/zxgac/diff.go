package main

import (
	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func newDiffCommand() *cobra.Command {
	var output string
	var partA, partB int
	cmd := &cobra.Command{
		Use:     "diff A B",
		GroupID: groupTables,
		Short:   "Print the patch that turns one game into another",
		Long: `Print the patch that turns game A into game B. They may be in different kinds of file:
how a game is stored, and any game in progress, make no difference.
The exit status is 0 if they are the same, and 1 if they differ.`,
		Example: `  zxgac diff first.tzx second.sna
  zxgac diff game.tap game.adv -o changes.adv
  zxgac diff side.tzx side.tzx --part-a 1 --part-b 2`,
		Args: cobra.ExactArgs(2),
	}
	flags := addGameFlags(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "write to this `file` and not to standard output")
	cmd.Flags().Var(numberFlag{Value: &partA, Low: 1, High: 9999}, "part-a", "as --part, for A alone")
	cmd.Flags().Var(numberFlag{Value: &partB, Low: 1, High: 9999}, "part-b", "as --part, for B alone")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		out, err := reserveText(cmd, args[0], output, host.NoGame)
		if err != nil {
			return err
		}
		a, b, err := flags.openPair(cmd, args, [2]int{partA, partB})
		if err != nil {
			return err
		}
		patch := source.Diff(a, b)
		err = writeGame(cmd, out, media.Bytes([]byte(patch)))
		if err == nil && patch != "" {
			return errReported
		}
		return err
	}
	return cmd
}

// openPair opens two games. --part applies to each file that holds more than one, unless it has a part of its own.
func (f *gameFlags) openPair(cmd *cobra.Command, paths []string, parts [2]int) (a, b *game.Game, err error) {
	var games [2]*game.Game
	for i, path := range paths {
		own := *f
		if own.OrOnlyPart = parts[i] == 0; !own.OrOnlyPart {
			own.Part = parts[i]
		}
		g, err := own.open(cmd, path)
		if err != nil {
			return nil, nil, err
		}
		games[i] = g.Game
	}
	return games[0], games[1], nil
}
