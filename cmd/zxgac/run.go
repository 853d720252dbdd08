package main

import (
	"errors"

	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/internal/ui/script"
)

func newRunCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "run [FILE]",
		GroupID: groupMachine,
		Short:   "Run any Spectrum software with no window, at full speed",
		Long: `Loads FILE and works through the steps, then through any --frames. The text, screenshot,
snapshot, sound and recording are written last, whether or not every step came true.

Steps:
  wait N                run N frames
  until TEXT            run until the screen shows TEXT, answering BASIC's scroll?
  expect TEXT           fail unless the screen shows TEXT now
  assert EXPR           fail unless an expression of zxgac debug is true: [lives] == 3
  compare FILE [DIFF]   fail unless the screen is like a .png or .scr, and write the difference
  reach ADDRESS         run until the program is at ADDRESS
  type TEXT             type, each key when it is asked for; \n is ENTER, \b DELETE, \s a space
  key CHORD             press at once: ENTER, SPACE, T, CAPS+SPACE, SYMBOL+P
  hold CHORD            keep keys down while later steps run
  release [CHORD]       let go of those keys, or of all
  joystick SWITCHES     hold left, right, up, down, fire (joined by +), or none
  tape FILE             insert a tape
  seek N, play, stop    wind to block N; work the deck by hand
  record FILE           send what the Spectrum saves to a .tap, .tzx or .wav
  poke ADDRESS VALUE    change memory
  load FILE ADDRESS     put a file's bytes in memory
  set NAME VALUE        change a register, as zxgac debug does: set pc start
  pokes N FILE          apply cheat N of a .pok file
  patch FILE|TEXT       change the GAC game or editor that is running
  peek ADDRESS [COUNT]  print memory
  text                  print the screen
  screenshot FILE       write a .png or .scr
  save FILE             write a .sna, .z80 or .szx
  reset, nmi            press that button`,
		Example: `  zxgac run game.tzx --frames 100 --screenshot title.png
  zxgac run -e 'type PRINT 6*7\n' -e 'until 0 OK' --text`,
		Args: cobra.MaximumNArgs(1),
	}
	job := script.Job{Limit: steps.DefaultLimit}
	machine := addMachineFlags(cmd, false)
	flags := cmd.Flags()
	add := func(isFile bool) func(string) error {
		return func(text string) error {
			job.Steps = append(job.Steps, script.Source{Text: text, IsFile: isFile})
			return nil
		}
	}
	flags.FuncP("step", "e", "do this `step`; may be repeated", add(false))
	flags.Func("script", "do the steps in this `file`, one to a line", add(true))
	flags.Var(numberFlag{Value: &job.Frames, High: steps.MaxFrames}, "frames", "frames to run after the steps")
	flags.Var(numberFlag{Value: &job.Limit, Low: 1, High: steps.MaxFrames}, "limit", "frames that a step may wait")
	flags.BoolVar(&job.Text, "text", false, "print the screen at the end")
	flags.StringVar(&job.Screenshot, "screenshot", "", "write the picture to this .png or .scr `file`")
	flags.StringVar(&job.Save, "save", "", "write a snapshot to this .sna, .z80 or .szx `file`")
	flags.StringVar(&job.Wave, "wav", "", "write the sound to this .wav `file`")
	flags.StringVar(&job.Printer, "printer", "", "plug in a ZX Printer, and write its paper to this .png or its text to this .txt `file`")
	flags.StringVar(&job.RZX, "rzx", "", "record the run in this .rzx `file`, which other emulators can play")
	flags.BoolVar(&job.Render, "render", false, "draw every frame and make its sound, as the window would")
	flags.BoolVar(&job.NoLoad, "no-load", false, "begin the steps before a tape loads, and not after")
	flags.StringVar(&job.Profile, "profile", "", "write where the T-states went to this `file`, for go tool pprof")
	addSymbolsFlag(cmd, &job.Symbols)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		job.File, job.Boot = optionalFile(args), machine()
		job.Out, job.Notes = cmd.OutOrStdout(), cmd.ErrOrStderr()
		err := job.Do(cmd.Context())
		if errors.As(err, &steps.Unmet{}) {
			return failure{err}
		}
		return err
	}
	return cmd
}
