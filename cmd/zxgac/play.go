package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/ui/console"
)

func newPlayCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "play [FILE]",
		GroupID: groupPlay,
		Short:   "Play an adventure in the terminal",
		Long: `Plays FILE as text, by its own machine code or in the Go interpreter. Lines come from the
keyboard, a pipe or --script. A snapshot carries on from where it was saved.
With no FILE it plays the demo.

A line that starts with / is not for the game, and costs no turn:
` + console.Help() + `
The exit status is 1 if the game stops on an error or an endless loop.`,
		Example: `  zxgac play
  zxgac play game.tzx
  zxgac play game.adv --script walkthrough.txt --trace walkthrough.jsonl
  printf 'look\n/state\n' | zxgac play game.sna --engine go`,
		Args: cobra.MaximumNArgs(1),
	}
	game := addEngineFlags(cmd).withEngine().withSeed().withRestart()
	options := console.Options{Pictures: console.Auto}
	flags := cmd.Flags()
	flags.StringVar(&options.Script, "script", "", "play the lines of this `file`, then leave")
	flags.StringVar(&options.Trace, "trace", "", "start a new game and record it in this `file`, for test to replay")
	flags.BoolVar(&options.Opcodes, "opcodes", false, "put every opcode, with its stack, in the trace")
	flags.StringVar(&options.Saves, "saves", ".", "keep saved positions in this `folder`")
	flags.Var(numberFlag{Value: &options.Width, Low: 16, High: 9999}, "width", "break lines at this column (default: the terminal's edge, or nowhere)")
	flags.Var(&options.Pictures, "pictures", "when to show pictures")
	cmd.RunE = func(_ *cobra.Command, args []string) error {
		options.File = optionalFile(args)
		factory, err := game.factory(options.File)
		if err != nil {
			return err
		}
		return playInTerminal(game, factory, options)
	}
	return cmd
}

// playInTerminal plays a game on the command's own input and output.
func playInTerminal(game *engineFlags, factory *engines.Factory, options console.Options) error {
	cmd := game.cmd
	options.Source = game.options(cmd)
	options.Start, options.AnySeed = game.start(), !cmd.Flags().Changed("seed")
	options.In, options.Out, options.Notes = cmd.InOrStdin(), cmd.OutOrStdout(), cmd.ErrOrStderr()
	err := console.Play(cmd.Context(), factory, options)
	if errors.As(err, &console.Fault{}) {
		return failure{err}
	}
	return err
}
