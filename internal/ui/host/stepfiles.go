package host

import (
	"context"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/tape"
)

// StepFiles is the disk as the steps of `run` and the debugger see it. It is a steps.Files.
type StepFiles struct {
	// Inputs are the files that no output may replace. Each that is read is added.
	Inputs []string

	recorder Recorder
}

// Open reads a file of any kind.
func (f *StepFiles) Open(ctx context.Context, path string) (*media.File, error) {
	file, err := OpenFile(ctx, path, Options{})
	f.noteInput(path, err)
	return file, err
}

// OpenTape reads a file that has to be a tape.
func (f *StepFiles) OpenTape(ctx context.Context, path string) (*tape.Tape, error) {
	t, err := OpenTape(ctx, path)
	f.noteInput(path, err)
	return t, err
}

func (f *StepFiles) noteInput(path string, err error) {
	if err == nil {
		f.Inputs = append(f.Inputs, path)
	}
}

// CheckOutput is the function of that name.
func (*StepFiles) CheckOutput(path string, kind media.Kind) error { return CheckOutput(path, kind) }

// Write writes a whole file or nothing.
func (f *StepFiles) Write(path string, output media.Output) error {
	if err := disk.Distinct(path, f.Inputs...); err != nil {
		return err
	}
	return disk.WriteFunc(path, output)
}

// Record starts a new tape for what the Spectrum saves.
func (f *StepFiles) Record(path string) error {
	if err := disk.Distinct(path, f.Inputs...); err != nil {
		return err
	}
	f.recorder = Recorder{Path: path}
	return nil
}

// AddBlock takes a block that the Spectrum has saved.
func (f *StepFiles) AddBlock(block []byte) { f.recorder.Add(block) }

// Flush writes those blocks, and returns their tape's name if it has just been chosen.
func (f *StepFiles) Flush() (chosen string, err error) {
	unnamed := f.recorder.Path == ""
	wrote, err := f.recorder.Flush()
	if wrote && unnamed {
		return f.recorder.Path, err
	}
	return "", err
}
