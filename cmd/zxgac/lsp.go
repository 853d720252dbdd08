package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/ui/lsp"
)

func newLSPCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "lsp",
		GroupID: groupTables,
		Short:   "Serve a text editor with errors, completion and renaming",
		Long: `Speak the Language Server Protocol on standard input and output, for source text (.adv)
and test files (.test). An editor starts this command: see docs/editors.md.
It never writes a file.`,
		Args: cobra.NoArgs,
	}
	cmd.Flags().Bool("stdio", false, "has no effect, and is here because editors give it")
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		err := lsp.Serve(cmd.Context(), cmd.InOrStdin(), cmd.OutOrStdout(), lsp.Options{
			Env:     load.Env{FS: disk.Unguarded, ROMs: load.FindROMs("")},
			Version: cmd.Root().Version,
			Log:     cmd.ErrOrStderr(),
		})
		if errors.Is(err, lsp.ErrNoShutdown) {
			return failure{err}
		}
		return err
	}
	return cmd
}
