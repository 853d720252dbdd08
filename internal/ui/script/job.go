package script

import (
	"cmp"
	"context"
	"errors"
	"slices"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/ui/host"
)

// Job is one whole headless run. An empty name means that the file is not wanted.
type Job struct {
	Options
	File   string
	Boot   host.Options
	Steps  []Source
	Frames int
	// Render draws every frame and makes its sound.
	Render                 bool
	Text                   bool
	Screenshot, Save, Wave string
}

// Do runs the job. What was asked for is written even after a step has failed.
func (j Job) Do(ctx context.Context) error {
	j.Inputs = slices.Concat(j.Inputs, []string{j.File}, j.Boot.Files())
	for _, source := range j.Steps {
		if source.IsFile {
			j.Inputs = append(j.Inputs, source.Text)
		}
	}
	steps, err := gather(j.Steps)
	if err != nil {
		return err
	}
	if err := j.checkOutputs(); err != nil {
		return err
	}
	session, err := host.StartOrSwitchOn(ctx, j.File, j.Boot)
	if err != nil {
		return err
	}
	session.Machine.SetVideo(j.Render)
	session.Machine.SetSound(j.Render)
	var sound *soundtrack
	if j.Wave != "" {
		sound = collectSound(session.Machine)
	}
	r := NewRunner(ctx, session, j.Options)
	if err = r.Run(steps, j.Frames); ctx.Err() != nil {
		return err
	}
	if j.Text {
		err = errors.Join(err, r.printText())
	}
	if j.Screenshot != "" {
		err = errors.Join(err, r.Screenshot(j.Screenshot))
	}
	if j.Save != "" {
		err = errors.Join(err, r.Save(j.Save))
	}
	if j.Wave != "" {
		err = errors.Join(err, sound.write(j.Wave, r.Inputs))
	}
	return err
}

// checkOutputs refuses a bad output before any time is spent.
func (j Job) checkOutputs() error {
	if j.Wave != "" && files.Ext(j.Wave) != ".wav" {
		return files.Named(j.Wave, errors.New("sound is written only as .wav"))
	}
	if j.Wave != "" && j.Frames > mostSoundFrames {
		return files.Named(j.Wave, errSoundTooLong)
	}
	for _, output := range []struct {
		path string
		kind media.Kind
	}{{j.Screenshot, media.Screen}, {j.Save, media.Snapshot}, {j.Wave, media.Tape}} {
		if output.path == "" {
			continue
		}
		if err := cmp.Or(host.CheckOutput(output.path, output.kind), disk.Distinct(output.path, j.Inputs...)); err != nil {
			return err
		}
	}
	return nil
}
