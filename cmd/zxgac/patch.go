package main

import (
	"fmt"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func newPatchCommand() *cobra.Command {
	var output string
	var lines []string
	var data bool
	cmd := &cobra.Command{
		Use:     "patch FILE [PATCH]... -o OUT",
		GroupID: groupTables,
		Short:   "Change a game, keeping all else in its file",
		Long: `Apply fragments of source text to a game: each PATCH file in turn, then the -e lines.
A record with a new number is added, and any other overwrites the old one. A tape keeps
its loader, screen and other files, and a snapshot its game in progress.`,
		Example: `  zxgac patch game.sna fixes.adv -o fixed.sna
  zxgac patch game.tzx -e 'message 240 "Well?"' -o fixed.tzx
  zxgac patch game.tap -e 'insert low 1 IF ( VERB 9 ) LOOK WAIT END' -e 'delete high 3' -o fixed.tap`,
		Args: cobra.MinimumNArgs(1),
	}
	flags := addGameFlags(cmd)
	cmd.Flags().StringVarP(&output, "output", "o", "", "the `file` to write")
	cmd.Flags().StringArrayVarP(&lines, "edit", "e", nil, "a line of `text` to apply; all of them make one patch")
	cmd.Flags().BoolVar(&data, "data", false, "make a data file for the original editor, and not a runnable tape")
	cmd.Flags().BoolVar(&flags.Overwrite, "overwrite", false, "let the tables grow over bytes of unknown purpose above them")
	cobra.CheckErr(cmd.MarkFlagRequired("output"))
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		if err := gamefile.CheckOutput(output, data); err != nil {
			return err
		}
		g, err := host.OpenGame(cmd.Context(), args[0], flags.options(cmd))
		if err != nil {
			return err
		}
		contents, err := g.PatchFiles(args[1:], lines)
		if err != nil {
			return err
		}
		patched, report, err := g.Apply(cmd.Context(), contents)
		if err != nil {
			return err
		}
		patched.Damage = g.Damage
		printWarnings(cmd, patched.Problems())
		if err := host.Rewrite(cmd.Context(), patched, output, data, host.Progress(cmd.ErrOrStderr())); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), game.PatchSummary(report))
		return nil
	}
	return cmd
}
