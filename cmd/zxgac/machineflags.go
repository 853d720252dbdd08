package main

import (
	"errors"
	"strings"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

const joystickKinds = "kempston, sinclair1, sinclair2 or cursor"

var keyJoysticks = map[string]spectrum.KeyJoystick{
	"kempston": spectrum.NoKeyJoystick, "sinclair1": spectrum.Sinclair1, "sinclair2": spectrum.Sinclair2, "cursor": spectrum.Cursor,
}

// addMachineFlags adds the flags that choose a machine and the game to start on it, and returns a function that reads them.
func addMachineFlags(cmd *cobra.Command, kempston bool) func() host.Options {
	var machine spectrum.Options
	game := addGameFlags(cmd)
	flags := cmd.Flags()
	flags.BoolVar(&machine.Kempston, "kempston", kempston, "plug in a Kempston joystick")
	flags.Func("joystick", "plug in this `kind` of joystick: "+joystickKinds, func(name string) error {
		kind, known := keyJoysticks[strings.ToLower(name)]
		if !known {
			return errors.New("the kinds are " + joystickKinds)
		}
		machine.KeyJoystick = kind
		if !flags.Changed("kempston") || kind == spectrum.NoKeyJoystick {
			machine.Kempston = kind == spectrum.NoKeyJoystick
		}
		return nil
	})
	flags.BoolVar(&machine.AY, "ay", false, "plug in an AY sound chip, as on the Melodik")
	flags.BoolVar(&machine.NoSnow, "no-snow", false, "leave out the snow that a real picture has while I is 40 to 7F")
	flags.BoolVar(&machine.Issue2, "issue2", false, "read the EAR bit as an Issue 2 board does")
	flags.BoolVar(&machine.NoTraps, "no-traps", false, "load and save every block pulse by pulse")
	late := flags.Bool("late-timings", false, "draw one T-state later, as a warm machine may")
	return func() host.Options {
		options := game.options(cmd)
		options.Machine = machine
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
