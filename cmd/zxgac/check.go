package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/analysis/lint"
)

func newCheckCommand() *cobra.Command {
	var strict bool
	var ignore []string
	cmd := &cobra.Command{
		Use:     "check FILE",
		GroupID: groupTables,
		Short:   "Find faults in a game without playing it",
		Long: `Find what is undefined or cannot be reached, conditions that never fire, words that cannot
be typed, and the engine's own traps. An error stops the engine if the player gets there;
a warning is probably not what the author meant. The exit status is 1 if there are errors.

Each finding names its line. For a game that is not source text, that is a line of its dump.`,
		Example: `  zxgac check game.adv --strict
  zxgac check game.tzx --ignore unused-message,weight-drift`,
		Args: cobra.ExactArgs(1),
	}
	flags := addGameFlags(cmd)
	cmd.Flags().BoolVar(&strict, "strict", false, "fail on warnings too")
	cmd.Flags().StringSliceVar(&ignore, "ignore", nil, "`kinds` of finding to leave out, as they are shown in brackets")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		ignored, err := lint.ParseKinds(ignore)
		if err != nil {
			return fmt.Errorf("--ignore: %w", err)
		}
		// Damage and the compiler's warnings come as findings.
		g, err := flags.openAdventure(cmd, args[0])
		if err != nil {
			return err
		}
		var errorCount, warningCount int
		for _, finding := range g.Check() {
			if slices.Contains(ignored, lint.Kind(finding.Kind)) {
				continue
			}
			fmt.Fprintln(cmd.OutOrStdout(), finding)
			if finding.IsError {
				errorCount++
			} else {
				warningCount++
			}
		}
		summary := lint.Summary(errorCount, warningCount)
		if !g.FromSource() && errorCount+warningCount > 0 {
			summary += " (the lines are those of zxgac dump)"
		}
		fmt.Fprintln(cmd.OutOrStdout(), summary)
		if errorCount > 0 || strict && warningCount > 0 {
			return errReported
		}
		return nil
	}
	return cmd
}
