package main

import (
	"cmp"
	"errors"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/session/debug"
	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/internal/ui/console"
	"github.com/zxgac/zxgac/internal/ui/debugger"
)

func newDebugCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "debug [FILE]",
		GroupID: groupMachine,
		Short:   "Debug the Z80, or the GAC game that runs on it",
		Long: `Opens FILE, stopped, and obeys commands from the keyboard, a pipe or --script. A script ends at its
first error: the exit status is 1 if something expected did not happen, and 2 for a bad command.

` + debug.Help(),
		Example: `  zxgac debug game.adv
  echo 'why unlock door' | zxgac debug game.sna
  printf 'watch object 1\nenter get lamp\nback opcode\n' | zxgac debug game.tzx`,
		Args: cobra.MaximumNArgs(1),
	}
	options := debugger.Options{Limit: steps.DefaultLimit}
	machine := addMachineFlags(cmd, false)
	flags := cmd.Flags()
	var seed int
	scriptFile := flags.String("script", "", "obey the commands in this `file`, then leave")
	flags.BoolVar(&options.Restart, "restart", false, "stand at the start of a new game, whatever state the file was saved in")
	flags.Var(numberFlag{Value: &seed, High: 0xffff}, "seed", "start a new game with this random word")
	flags.BoolVar(&options.NoLoad, "no-load", false, "stop before a tape loads, and not after")
	flags.Var(numberFlag{Value: &options.Limit, Low: 1, High: steps.MaxFrames}, "limit", "frames that a command may wait")
	addSymbolsFlag(cmd, &options.Symbols)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		options.File, options.Boot, options.Notes = optionalFile(args), machine(), cmd.ErrOrStderr()
		if flags.Changed("seed") {
			options.Restart, options.Seed = true, new(uint16(seed))
		}
		d, err := debugger.Open(cmd.Context(), options)
		if err != nil {
			return err
		}
		lines, err := console.OpenLines(cmd.Context(), *scriptFile, cmd.InOrStdin(), cmd.OutOrStdout(), debug.Names())
		if err != nil {
			return err
		}
		err = cmp.Or(d.Run(cmd.Context(), lines), lines.Close())
		if errors.As(err, &steps.Unmet{}) {
			return failure{err}
		}
		return err
	}
	return cmd
}

func addSymbolsFlag(cmd *cobra.Command, paths *[]string) {
	cmd.Flags().StringArrayVar(paths, "symbols", nil, "take labels from this `file` of pasmo, sjasmplus or z88dk; may be repeated")
}
