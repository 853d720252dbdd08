// Package script is `zxgac run`: it does some steps on a Spectrum with no window, and writes what was asked for.
package script

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/session/debug"
	"github.com/zxgac/zxgac/internal/session/patching"
	"github.com/zxgac/zxgac/internal/session/profiler"
	"github.com/zxgac/zxgac/internal/session/recording"
	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/internal/session/symbols"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// Job is one whole headless run. An empty name means that the file is not wanted.
type Job struct {
	// Out takes results, and Notes progress and remarks.
	Out, Notes io.Writer
	// Limit is how many frames a step waits for something.
	Limit int

	File   string
	Boot   host.Options
	Steps  []Source
	Frames int
	// Symbols are an assembler's symbol files.
	Symbols []string
	// NoLoad begins the steps before a tape loads.
	NoLoad bool
	// Profile takes the T-states of each instruction, for pprof.
	Profile string
	// Render draws every frame and makes its sound.
	Render                 bool
	Text                   bool
	Screenshot, Save, Wave string
	// Printer takes what a ZX Printer prints.
	Printer string
	// RZX takes a recording of the run.
	RZX string
}

// Do runs the job. What was asked for is written even after a step has failed.
func (j Job) Do(ctx context.Context) error {
	access := &host.StepFiles{}
	table, err := symbols.Open(access.ReadText, j.Symbols...)
	if err != nil {
		return err
	}
	parsed, err := gather(steps.Parser{Files: access, Symbols: table, Debugger: debug.RunSteps{Symbols: table}}, j.Steps)
	if err != nil {
		return err
	}
	if err := j.reserveOutputs(); err != nil {
		return err
	}
	j.Boot.Machine.Printer = j.Printer != ""
	started, err := host.StartOrSwitchOn(ctx, j.File, j.Boot)
	if err != nil {
		return err
	}
	if started.Warning != "" {
		fmt.Fprintf(j.Notes, "zxgac: warning: %s: %s\n", plaintext.Printable(started.Name), started.Warning)
	}
	started.Machine.SetVideo(j.Render)
	started.Machine.SetSound(j.Render)
	if j.Printer == "" {
		j.warnOfLostPrinting(started.Machine)
	}
	boot.WatchFor128K(started.Machine, func(warning string) {
		fmt.Fprintf(j.Notes, "zxgac: warning: %s\n", warning)
	})
	var sound *soundtrack
	if j.Wave != "" {
		sound = collectSound(started.Machine)
	}
	var recorder *recording.Recorder
	if j.RZX != "" {
		recorder = recording.Start(started.Machine)
	}
	r := steps.NewRunner(ctx, started, steps.Options{
		Out: j.Out, Notes: j.Notes, Limit: j.Limit,
		Files: access, Patcher: patching.FileOrText(disk.FS), Bar: host.NewBar(j.Notes, "running"),
	})
	r.NoLoad = j.NoLoad
	var profile *profiler.Profiler
	if j.Profile != "" {
		r.Begin = func() { profile = profiler.Attach(started.Machine) }
	}
	err = r.Run(parsed, j.Frames)
	if ctx.Err() != nil {
		return err
	}
	if j.RZX != "" {
		err = errors.Join(err, j.writeRecording(recorder))
	}
	if profile != nil {
		err = errors.Join(err, access.Write(j.Profile, profile.Output(table, started.ROM.Kind)))
	}
	if j.Text {
		err = errors.Join(err, r.PrintText())
	}
	if j.Screenshot != "" {
		err = errors.Join(err, r.Screenshot(j.Screenshot))
	}
	if j.Save != "" {
		err = errors.Join(err, r.Save(j.Save))
	}
	if j.Printer != "" {
		err = errors.Join(err, j.writePrintout(started.Machine.Printout()))
	}
	if j.Wave != "" {
		err = errors.Join(err, sound.write(j.Wave))
	}
	return err
}

// reserveOutputs refuses a bad output before any time is spent.
func (j Job) reserveOutputs() error {
	if j.RZX != "" {
		if err := cmp.Or(recording.CheckName(j.RZX), disk.Reserve(j.RZX, "--rzx")); err != nil {
			return err
		}
	}
	if j.Wave != "" && files.Ext(j.Wave) != ".wav" {
		return files.Named(j.Wave, errors.New("sound is written only as .wav"))
	}
	if j.Wave != "" && j.Frames > maxSoundFrames {
		return files.Named(j.Wave, errSoundTooLong)
	}
	if j.Printer != "" {
		if err := host.CheckPrintoutName(j.Printer); err != nil {
			return err
		}
	}
	return cmp.Or(
		host.Reserve(j.Screenshot, media.Screen, "--screenshot"),
		host.Reserve(j.Save, media.Snapshot, "--save"),
		host.Reserve(j.Wave, media.Tape, "--wav"),
		disk.Reserve(j.Profile, "--profile"),
		disk.Reserve(j.Printer, "--printer"),
	)
}
