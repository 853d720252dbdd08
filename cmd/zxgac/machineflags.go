package main

import (
	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/ula"
)

// addMachineFlags adds the flags that choose a machine and the game to start on it, and returns a function that reads them.
func addMachineFlags(cmd *cobra.Command, kempston bool) func() boot.Options {
	var options boot.Options
	game := addGameFlags(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&options.Machine.Kempston, "kempston", kempston, "plug in a Kempston joystick")
	flags.BoolVar(&options.Machine.Issue2, "issue2", false, "read the EAR bit as an Issue 2 board does")
	flags.BoolVar(&options.Machine.NoTraps, "no-traps", false, "load and save every block pulse by pulse")
	late := flags.Bool("late-timings", false, "draw one T-state later, as a warm machine may")
	return func() boot.Options {
		options.Options = game.options(cmd)
		if *late {
			options.Machine.Timing = ula.Late
		}
		return options
	}
}

// optionalFile returns the FILE argument, or "" if there is none.
func optionalFile(args []string) string {
	if len(args) == 0 {
		return ""
	}
	return args[0]
}
