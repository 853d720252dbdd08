package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/analysis/gamemap"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
)

func newMapCommand() *cobra.Command {
	var output string
	cmd := &cobra.Command{
		Use:     "map FILE -o OUT",
		GroupID: groupTables,
		Short:   "Draw a game's map",
		Long: `Draw the rooms on the compass, as players do, with stairs, one-way and bent exits,
exits made by conditions, mazes, regions, and where the objects start.
OUT is an .svg picture, a .dot graph for Graphviz, or plain .txt.`,
		Example: `  zxgac map game.tzx -o map.svg
  zxgac map game.adv -o map.dot`,
		Args: cobra.ExactArgs(1),
	}
	flags := addGameFlags(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `file` to write: .svg, .dot or .txt")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if output == "" {
			return errors.New("name an .svg, .dot or .txt file for the map with -o")
		}
		draw := mapFormats[files.Ext(output)]
		if draw == nil {
			return fmt.Errorf("%s: a map is written as .svg, .dot or .txt", plaintext.Printable(output))
		}
		if err := disk.Reserve(output, "-o"); err != nil {
			return err
		}
		g, err := flags.open(cmd, args[0])
		if err != nil {
			return err
		}
		return disk.Write(output, []byte(draw(gamemap.New(g.Game).Layout())))
	}
	return cmd
}

// widestTextMap is in characters, and has space for 200 columns of rooms.
const widestTextMap = 3800

var mapFormats = map[string]func(*gamemap.Layout) string{
	".svg": func(l *gamemap.Layout) string { return l.SVG(false) },
	".dot": (*gamemap.Layout).DOT,
	".gv":  (*gamemap.Layout).DOT,
	".txt": func(l *gamemap.Layout) string { return l.Text(0, widestTextMap) },
}
