package main

import (
	"fmt"
	"strings"

	"github.com/spf13/cobra"
)

// Groups of commands in the help.
const (
	groupMachine = "machine"
	groupTables  = "tables"
	groupPlay    = "play"
)

func newRoot() *cobra.Command {
	root := newWindowCommand()
	root.SilenceUsage, root.SilenceErrors = true, true
	root.Version = currentVersion()
	root.PersistentFlags().String("rom", "", "ROM `file`, or builtin for the project's own firmware (default $ZXGAC_ROM, else a search)")
	root.PersistentPreRun = func(cmd *cobra.Command, _ []string) { guardInputs(cmd) }
	root.AddGroup(
		&cobra.Group{ID: groupPlay, Title: "Play, test and solve adventures:"},
		&cobra.Group{ID: groupTables, Title: "Read and write adventures:"},
		&cobra.Group{ID: groupMachine, Title: "The Spectrum:"},
	)
	root.AddCommand(
		newPlayCommand(), newTestCommand(), newVerifyCommand(), newSolveCommand(),
		newNewCommand(), newDumpCommand(), newUnGACCommand(), newBuildCommand(), newPatchCommand(), newDiffCommand(),
		newCheckCommand(), newPicturesCommand(), newMapCommand(), newLSPCommand(),
		newRunCommand(), newDebugCommand(), newInfoCommand(), newConvertCommand(), newROMCommand(),
	)
	for _, cmd := range root.Commands() {
		explainArguments(cmd)
	}
	return root
}

// explainArguments makes a wrong number of arguments show the command's usage, not just a count.
func explainArguments(cmd *cobra.Command) {
	for _, sub := range cmd.Commands() {
		explainArguments(sub)
	}
	check := cmd.Args
	if check == nil {
		return
	}
	cmd.Args = func(cmd *cobra.Command, args []string) error {
		err := check(cmd, args)
		if err != nil && strings.Contains(err.Error(), "arg(s)") {
			return fmt.Errorf("usage: %s", strings.TrimSuffix(cmd.UseLine(), " [flags]"))
		}
		return err
	}
}

// romFlag returns the value of --rom, which every command takes.
func romFlag(cmd *cobra.Command) string {
	return cmd.Flag("rom").Value.String()
}
