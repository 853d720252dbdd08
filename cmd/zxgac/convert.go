package main

import (
	"github.com/spf13/cobra"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/internal/tool/convert"
	"github.com/zxgac/zxgac/internal/ui/host"
)

func newConvertCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:     "convert IN OUT",
		GroupID: groupMachine,
		Short:   "Rewrite a tape, snapshot, screen or image in another format",
		Long: `IN is known by its content, and the extension of OUT says what to make.

  .tap .tzx .wav    from any tape (TAP, TZX, PZX, CSW, WAV), or from a screen
  .sna .z80 .szx    from a snapshot, or from a tape, which is loaded first
  .png .scr         from a screen, a snapshot, or a tape once it has loaded

A PNG, GIF or JPEG of any size is taken as a screen, with two colours to a cell.
A .tap holds only what the ROM can load. Such blocks are decoded out of a recording,
and a tape with a custom loader is refused unless you give --standard-only.`,
		Example: `  zxgac convert game.z80 game.szx
  zxgac convert cassette.wav game.tap
  zxgac convert game.tzx game.z80
  zxgac convert title.scr title.png
  zxgac convert photo.jpg title.scr --dither`,
		Args: cobra.ExactArgs(2),
	}
	job := convert.Job{}
	job.Encoder.Z80Version = 3
	machine := addMachineFlags(cmd, false)
	flags := cmd.Flags()
	flags.Var(numberFlag{Value: &job.Frames, High: steps.MaxFrames}, "frames", "frames to run before taking a snapshot or a picture")
	flags.Var(numberFlag{Value: &job.Encoder.Z80Version, Low: 1, High: 3}, "z80-version", "version of a .z80, from 1 to 3")
	flags.BoolVar(&job.Encoder.Unpacked, "unpacked", false, "do not pack the memory of a .z80 or .szx")
	flags.BoolVar(&job.Recover, "recover", false, "decode a recording's ROM-speed blocks for a .tzx or .wav too")
	flags.BoolVar(&job.StandardOnly, "standard-only", false, "leave out the blocks that the ROM cannot load")
	flags.BoolVar(&job.Image.Dither, "dither", false, "mix each cell's two colours, to give an image's colours between them")
	flags.BoolVar(&job.Image.Crop, "crop", false, "cut an image to the screen's shape, and leave no margins")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		job.Output = args[1]
		return runConvert(cmd, job, args[0], machine())
	}
	return cmd
}

func runConvert(cmd *cobra.Command, job convert.Job, input string, options host.Options) error {
	if err := job.Check(); err != nil {
		return err
	}
	if err := disk.Reserve(job.Output, "OUT"); err != nil {
		return err
	}
	job.Env = options.Env()
	job.Choice = options.Options
	job.Machine = options.Machine
	job.Warn = func(text string) { printWarnings(cmd, []string{"warning: " + text}) }
	file, err := host.OpenFile(cmd.Context(), input, options)
	if err != nil {
		return err
	}
	output, built, err := job.Do(cmd.Context(), file)
	if err != nil {
		return err
	}
	if built != nil {
		host.SaveNumbers(built)
	}
	return host.Write(cmd.Context(), job.Output, output, options.Progress)
}
