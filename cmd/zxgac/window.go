package main

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/load/engines"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/session/symbols"
	"github.com/zxgac/zxgac/internal/ui/console"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window"
	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/roms"
)

func newWindowCommand() *cobra.Command {
	// Otherwise cobra, when started from Windows Explorer, says that this is a command-line tool and exits.
	cobra.MousetrapHelpText = ""
	cmd := &cobra.Command{
		Use:   "zxgac [FILE]",
		Short: "A ZX Spectrum 48K that understands the Graphic Adventure Creator",
		Long: `A ZX Spectrum 48K that understands the Graphic Adventure Creator.

With no command, it opens FILE in a window: a tape, a snapshot, or an adventure in any form.
With no FILE it opens the demo. F1 shows the keys. Source text goes into the running game each
time it is saved. Closing the window keeps the machine, and --resume carries on from there.
With no display, an adventure plays in the terminal.`,
		Example: `  zxgac
  zxgac game.tzx
  zxgac game.adv
  zxgac editor.tzx --tape adventure.tap
  zxgac --basic
  zxgac --resume`,
		Args:                       oneFileOrCommand,
		SuggestionsMinimumDistance: 2,
	}
	machine := addMachineFlags(cmd, true)
	var options controller.Options
	flags := cmd.Flags()
	flags.BoolVar(&options.Resume, "resume", false, "carry on with the machine that was kept last, or that was kept last for FILE")
	flags.BoolVar(&options.BASIC, "basic", false, "start at BASIC, with no FILE")
	flags.StringVar(&options.Tape, "tape", "", "put this tape `file` in the deck once FILE has loaded")
	flags.StringVar(&options.Saves, "saves", ".", "`folder` for what the Spectrum saves, screenshots and exports")
	flags.BoolVar(&options.FullScreen, "full-screen", false, "start in full screen")
	flags.BoolVar(&options.Fit, "fit", false, "scale the screen to fill the window, and not by a whole number")
	noPrinter := flags.Bool("no-printer", false, "unplug the ZX Printer")
	flags.BoolVar(&options.Muted, "mute", false, "start with the sound off")
	flags.BoolVar(&options.InstantPictures, "instant-pictures", false, "show an adventure's pictures at once")
	var symbolFiles []string
	addSymbolsFlag(cmd, &symbolFiles)
	cmd.RunE = func(cmd *cobra.Command, args []string) (err error) {
		if options.Symbols, err = symbols.Open(new(host.StepFiles).ReadText, symbolFiles...); err != nil {
			return err
		}
		options.Boot = machine()
		options.Boot.Machine.Printer = !*noPrinter
		options.File = optionalFile(args)
		if options.BASIC && (options.File != "" || options.Resume) {
			return errors.New("--basic takes no FILE and no --resume: a tape for it goes after --tape")
		}
		if options.File != "" && !options.Resume {
			file, err := host.OpenFile(cmd.Context(), options.File, options.Boot)
			if err != nil {
				return err
			}
			options.Opened = file
		}
		if settings, err := roms.Folder(); err == nil {
			options.Store.Folder = filepath.Join(settings, "kept")
			options.Recent.Path = filepath.Join(settings, "recent.json")
		}
		keptIn, err := window.Run(cmd.Context(), options)
		if keptIn != "" {
			fmt.Fprintf(cmd.ErrOrStderr(), "zxgac: the machine is kept in %s, and zxgac --resume carries on\n", keptIn)
		}
		if errors.Is(err, window.ErrNoDisplay) && !options.Resume && !options.BASIC {
			return playWithoutDisplay(cmd, options, err)
		}
		return err
	}
	return cmd
}

// oneFileOrCommand takes a word that names no file for a misspelt command.
func oneFileOrCommand(cmd *cobra.Command, args []string) error {
	if len(args) == 0 {
		return nil
	}
	if _, err := os.Stat(args[0]); err != nil && filepath.Ext(args[0]) == "" && filepath.Base(args[0]) == args[0] {
		if similar := cmd.SuggestionsFor(args[0]); len(similar) > 0 {
			return fmt.Errorf("there is no command or file called %q: did you mean %s?", args[0], similar[0])
		}
		return fmt.Errorf("there is no command or file called %q: zxgac --help lists the commands", args[0])
	}
	if len(args) > 1 {
		return fmt.Errorf("the window opens one file, not %d: a second tape goes after --tape", len(args))
	}
	return nil
}

// playWithoutDisplay plays the adventure that the window was to open in the terminal.
func playWithoutDisplay(cmd *cobra.Command, options controller.Options, noDisplay error) error {
	var g *gamefile.Game
	var err error
	if file := options.Opened; file == nil {
		g, err = host.OpenGameOrDemo(cmd.Context(), "", options.Boot)
	} else {
		g, err = host.FindGame(cmd.Context(), file, options.Boot)
		runsInWindow := file.Kind != media.Unknown && file.Kind != media.OtherMachine && options.Boot.Part == 0
		if err != nil && runsInWindow {
			return fmt.Errorf("%s: %w; zxgac run works without one", file.Name, noDisplay)
		}
	}
	if err != nil {
		return err
	}
	fmt.Fprintf(cmd.ErrOrStderr(), "zxgac: %v, so the adventure plays here\n", noDisplay)
	printWarnings(cmd, g.Problems())
	flags := &engineFlags{gameFlags: &gameFlags{options.Boot.Options}, cmd: cmd, engine: engines.Z80, seed: 1}
	return playInTerminal(flags, engines.For(g), console.Options{File: options.File, Saves: options.Saves, Pictures: console.Auto})
}
