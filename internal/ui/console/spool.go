package console

import (
	"bytes"
	"io"
	"os"

	"github.com/zxgac/zxgac/internal/base/files"
)

// spoolMemory is how much of a spool stays in memory.
const spoolMemory = 1 << 20

// spool holds bytes that can be read back and cut short. All but the newest go to a temporary file, if one can be made.
type spool struct {
	file   *os.File
	noFile bool
	stored int64
	newest []byte
}

func (s *spool) size() int64 { return s.stored + int64(len(s.newest)) }

func (s *spool) Write(data []byte) (int, error) {
	s.newest = append(s.newest, data...)
	if len(s.newest) < spoolMemory || !s.open() {
		return len(data), nil
	}
	if _, err := s.file.WriteAt(s.newest, s.stored); err != nil {
		return 0, files.Named(s.file.Name(), err)
	}
	s.stored, s.newest = s.size(), s.newest[:0]
	return len(data), nil
}

func (s *spool) open() bool {
	if s.file == nil && !s.noFile {
		var err error
		s.file, err = os.CreateTemp("", "zxgac-undo-")
		if s.noFile = err != nil; err == nil {
			_ = os.Remove(s.file.Name()) // where an open file can be removed, not even a kill leaves it behind
		}
	}
	return s.file != nil
}

// from reads all that follows an offset.
func (s *spool) from(offset int64) io.Reader {
	if offset >= s.stored {
		return bytes.NewReader(s.newest[offset-s.stored:])
	}
	return io.MultiReader(io.NewSectionReader(s.file, offset, s.stored-offset), bytes.NewReader(s.newest))
}

func (s *spool) truncate(size int64) {
	s.stored = min(s.stored, size)
	s.newest = s.newest[:size-s.stored]
}

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
