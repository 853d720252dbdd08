package host

import (
	"context"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/tape"
)

// StepFiles is the disk as the steps of `run` and the debugger see it. It is a steps.Files.
type StepFiles struct {
	recorder Recorder
}

// Open reads a file of any kind.
func (*StepFiles) Open(ctx context.Context, path string) (*media.File, error) {
	return OpenFile(ctx, path, Options{})
}

// OpenTape reads a file that has to be a tape.
func (*StepFiles) OpenTape(ctx context.Context, path string) (*tape.Tape, error) {
	return OpenTape(ctx, path)
}

// ReadBytes reads a file, and does not unpack it, since machine code may start as an archive does.
func (*StepFiles) ReadBytes(path string) ([]byte, error) {
	file, err := disk.FS.Open(path)
	if err != nil {
		return nil, files.Named(path, err)
	}
	defer func() { _ = file.Close() }()
	data, err := files.ReadAll(file)
	return data, files.Named(path, err)
}

// ReadText reads a text file.
func (*StepFiles) ReadText(path string) (string, error) { return files.ReadText(disk.FS, path) }

// ExpectInput guards a file that a step will read, unless an earlier step is to write it.
func (*StepFiles) ExpectInput(path string) {
	if !disk.Reserved(path) {
		disk.Guard(path)
	}
}

// CheckOutput reserves a step's output. Steps may write one file again and again, if it is always of the same kind.
func (*StepFiles) CheckOutput(path string, kind media.Kind) error {
	return Reserve(path, kind, "a step that saves a "+kind.String())
}

// Write writes a whole file or nothing.
func (*StepFiles) Write(path string, output media.Output) error { return disk.WriteFunc(path, output) }

// Record starts a new tape for what the Spectrum saves.
func (f *StepFiles) Record(path string) error {
	if f.recorder.Path != "" {
		disk.Release(f.recorder.Path)
	}
	if err := f.CheckOutput(path, media.Tape); err != nil {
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
