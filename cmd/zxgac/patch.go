package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/adventure"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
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
		out, err := host.ReserveGame(cmd.Context(), args[0], output, host.FormNamed(output))
		if err != nil {
			return err
		}
		g, err := flags.openAdventure(cmd, args[0])
		if err != nil {
			return err
		}
		patches, err := readPatches(args[1:], lines)
		if err != nil {
			return err
		}
		patched, report, err := g.Patch(cmd.Context(), patches...)
		if err != nil {
			return err
		}
		if err := host.WriteTraced(patched.NewTraced()); err != nil {
			printWarnings(cmd, []string{"warning: " + err.Error()})
		}
		target := adventure.Target{Name: output, DataFile: data}
		out.Unchanged = func() ([]byte, error) { return g.Rewrite(target) }
		printWarnings(cmd, append(patched.Warnings(), patched.RewriteWarnings(target)...))
		contents, err := patched.Rewrite(target)
		if err != nil {
			return err
		}
		if err := writeGame(cmd, out, media.Bytes(contents)); err != nil {
			return err
		}
		fmt.Fprintln(cmd.OutOrStdout(), game.PatchSummary(report))
		return nil
	}
	return cmd
}

// readPatches returns the patch in each file, and then one that is made of the -e lines.
func readPatches(paths, lines []string) ([]adventure.Patch, error) {
	var patches []adventure.Patch
	for _, path := range paths {
		text, err := files.ReadText(disk.FS, path)
		if err != nil {
			return nil, err
		}
		patches = append(patches, adventure.Patch{Name: path, Text: text})
	}
	if len(lines) > 0 {
		patches = append(patches, adventure.Patch{Name: "-e", Text: strings.Join(lines, "\n")})
	}
	return patches, nil
}
