package main

import (
	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/tool/info"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func newInfoCommand() *cobra.Command {
	var asJSON, listBASIC bool
	cmd := &cobra.Command{
		Use:     "info FILE",
		GroupID: groupMachine,
		Short:   "Say what a file holds: blocks, registers and GAC games",
		Long: `Prints a file's format, a tape's blocks, a snapshot's registers, a BBC Micro disc's files, and
each GAC database inside with the sizes of its tables and its free memory.

Blocks have the numbers that the seek step takes, and databases those that --part takes.`,
		Example: "  zxgac info game.tzx\n  zxgac info games.zip/side-b.tap --json",
		Args:    cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error {
			options := hostOptions(cmd)
			file, err := host.OpenFile(cmd.Context(), args[0], options)
			if err != nil {
				return err
			}
			report, err := info.Describe(cmd.Context(), options.Env(), file)
			if err != nil {
				return err
			}
			if listBASIC {
				report.AddBASIC(file)
			}
			if asJSON {
				return report.WriteJSON(cmd.OutOrStdout())
			}
			return report.WriteText(cmd.OutOrStdout())
		},
	}
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().BoolVar(&listBASIC, "basic", false, "also list the BASIC on a tape or in a snapshot")
	return cmd
}
