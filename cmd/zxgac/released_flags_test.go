package main

import (
	"fmt"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	"github.com/stretchr/testify/require"
)

// TestReleasedFlagsAreKept fails if a released command or flag is gone or has changed. New ones pass.
func TestReleasedFlagsAreKept(t *testing.T) {
	released, err := os.ReadFile(filepath.Join(releasedDir, "flags.txt"))
	require.NoError(t, err)
	root := newRoot()
	root.InitDefaultVersionFlag()
	current := listCommand(root)
	for line := range strings.Lines(string(released)) {
		line = strings.TrimSuffix(line, "\n")
		if !slices.Contains(current, line) {
			t.Errorf("removed or changed: %s", line)
		}
	}
}

// listCommand gives a line for a command and for each flag that it takes, then the same for its subcommands.
func listCommand(cmd *cobra.Command) []string {
	path := cmd.CommandPath()
	lines := []string{path}
	add := func(f *pflag.Flag) {
		lines = append(lines, fmt.Sprintf("%s --%s type=%s default=%q bare=%q", path, f.Name, f.Value.Type(), f.DefValue, f.NoOptDefVal))
		// A shorthand has its own line, so that a flag may gain one.
		if f.Shorthand != "" {
			lines = append(lines, fmt.Sprintf("%s -%s is --%s", path, f.Shorthand, f.Name))
		}
	}
	cmd.InitDefaultHelpFlag()
	cmd.LocalFlags().VisitAll(add)
	cmd.InheritedFlags().VisitAll(add)
	for _, sub := range cmd.Commands() {
		lines = append(lines, listCommand(sub)...)
	}
	return lines
}
