package steps

import (
	"context"

	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/tape"
)

// Files is how steps reach files. No output may replace a file that has been read.
type Files interface {
	Open(ctx context.Context, path string) (*media.File, error)
	OpenTape(ctx context.Context, path string) (*tape.Tape, error)
	// ReadBytes returns a file just as it is, and ReadText one that is text.
	ReadBytes(path string) ([]byte, error)
	ReadText(path string) (string, error)
	// ExpectInput tells of a file that a step will read, so that no output replaces it even if the run ends first.
	ExpectInput(path string)
	// CheckOutput refuses a path that cannot take a file of some kind, before any time is spent.
	CheckOutput(path string, kind media.Kind) error
	// Write writes a whole file or nothing.
	Write(path string, output media.Output) error

	// Record starts a new tape for what the Spectrum saves from now on.
	Record(path string) error
	// AddBlock takes a block that the Spectrum has saved.
	AddBlock(block []byte)
	// Flush writes those blocks. If it had to choose a name for their tape just now, it returns that.
	Flush() (chosen string, err error)
}
