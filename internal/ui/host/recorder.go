package host

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/tape"
)

// Limits of one recording, each far more than a cassette holds.
const (
	maxBlocks = 10_000
	maxBytes  = 16 << 20
)

// Recorder collects the blocks that a Spectrum saves into one tape file. Attach it with
// machine.OnSave(recorder.Add).
type Recorder struct {
	// Path is the file. If it is empty at the first Flush, a new file in Folder is named after the first header.
	Path, Folder string

	blocks        []tape.Block
	size, flushed int
	overflowed    bool
	written       string // the path that was last written
}

// Add takes one block, from its flag to its checksum.
func (r *Recorder) Add(block []byte) {
	if len(r.blocks) == maxBlocks || r.size+len(block) > maxBytes {
		r.overflowed = true
		return
	}
	r.blocks, r.size = append(r.blocks, tape.RawBlock(block)), r.size+len(block)
}

// Flush writes the file if anything has been saved since the last call, and reports whether it did.
func (r *Recorder) Flush() (wrote bool, err error) {
	if len(r.blocks) > r.flushed {
		if r.Path == "" {
			r.Path = disk.UnusedPath(r.Folder, fileName(r.blocks[0]), ".tap", false)
		}
		write := disk.WriteFunc
		if r.written == r.Path {
			// The file is the recorder's own, even if it has since been played back.
			write = disk.Rewrite
		}
		if err := write(r.Path, media.TapeOutput(r.Path, &tape.Tape{Blocks: r.blocks})); err != nil {
			return false, err
		}
		r.written = r.Path
		r.flushed, wrote = len(r.blocks), true
	}
	if r.overflowed {
		r.overflowed = false
		return wrote, fmt.Errorf("%s: the Spectrum saved more than %d blocks or %d MB, and the rest is not kept", r.Path, maxBlocks, maxBytes>>20)
	}
	return wrote, nil
}

// fileName keeps only the letters and digits of a header's name, so that it is safe on any system.
func fileName(first tape.Block) string {
	header, _ := first.Header()
	words := strings.FieldsFunc(header.Name, func(c rune) bool { return c > unicode.MaxASCII || !unicode.IsLetter(c) && !unicode.IsDigit(c) })
	if name := strings.Join(words, "-"); filepath.IsLocal(name) {
		return name
	}
	return "saved"
}
