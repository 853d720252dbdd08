package main

import (
	"os"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// guardInputs keeps outputs off the files that flags name, which a command reads only if it comes to need them.
func guardInputs(cmd *cobra.Command) {
	paths, _ := cmd.Flags().GetStringArray("with") // not every command has it
	paths = append(paths, os.Getenv("ZXGAC_ROM"))
	for _, name := range []string{"rom", "runtime", "game"} {
		if flag := cmd.Flag(name); flag != nil {
			paths = append(paths, flag.Value.String())
		}
	}
	for _, path := range paths {
		if path != gamefile.Builtin {
			disk.Guard(path)
		}
	}
}

// reserveText reserves the file that -o named for text about a game. With no name, the text goes to standard output.
func reserveText(cmd *cobra.Command, gamePath, path string, form host.Form) (*host.GameOutput, error) {
	if err := gamefile.CheckTextOutput(path); err != nil {
		return nil, err
	}
	return host.ReserveGame(cmd.Context(), gamePath, path, form)
}

// writeGame writes to a file, or to standard output if that has no name.
func writeGame(cmd *cobra.Command, out *host.GameOutput, contents media.Output) error {
	if out.Path == "" {
		return contents(cmd.OutOrStdout())
	}
	notes, err := out.Write(cmd.Context(), contents, host.Progress(cmd.ErrOrStderr()))
	printWarnings(cmd, notes)
	return err
}
