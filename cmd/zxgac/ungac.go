package main

import (
	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/analysis/listing"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func newUnGACCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "ungac [-V] [-Sx]... [-Ofile] FILE",
		GroupID: groupTables,
		Short:   "List a game as UnGAC does",
		Long: `List a game's tables with the options of John Elliott's UnGAC, in either case.
A copy of this program that is named ungac, or a link to it, does the same.

  -Ofile  write to a file and not to standard output
  -V      add the text of each room, object, word and message that is referred to
  -Sx     leave out a section:
            A adverbs            G graphics                  N nouns
            B the first room     H high-priority conditions  O objects
            C local conditions   L low-priority conditions   R rooms
            F the font           M messages                  V verbs`,
		Example: `  zxgac ungac -v game.sna
  zxgac ungac -SG -SF -Ogame.txt game.tzx`,
		// UnGAC's options are not of a form that the flag parser knows.
		DisableFlagParsing: true,
	}
	flags := addGameFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options, rest, err := listing.ParseUnGAC(args)
		if err != nil {
			return err
		}
		cmd.DisableFlagParsing = false
		if err := cmd.ParseFlags(rest); err != nil {
			return err
		}
		if cmd.Flags().Changed("help") {
			return cmd.Help()
		}
		if err := cobra.ExactArgs(1)(cmd, cmd.Flags().Args()); err != nil {
			return err
		}
		guardInputs(cmd)
		out, err := reserveText(cmd, cmd.Flags().Arg(0), options.Output, host.NoGame)
		if err != nil {
			return err
		}
		g, err := flags.open(cmd, cmd.Flags().Arg(0))
		if err != nil {
			return err
		}
		return writeGame(cmd, out, media.Bytes([]byte(listing.UnGAC(g.Game, g.Damage, options))))
	}
	return cmd
}
