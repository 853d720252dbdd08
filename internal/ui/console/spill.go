package console

import (
	"bytes"
	"io"
	"os"

	"github.com/zxgac/zxgac/internal/base/files"
)

// maxBufferMemory is how much of a spillBuffer stays in memory.
const maxBufferMemory = 1 << 20

// spillBuffer holds bytes that can be read back and cut short. All but the newest go to a temporary file, if one can be made.
type spillBuffer struct {
	file   *os.File
	noFile bool
	stored int64
	newest []byte
}

func (s *spillBuffer) size() int64 { return s.stored + int64(len(s.newest)) }

func (s *spillBuffer) Write(data []byte) (int, error) {
	s.newest = append(s.newest, data...)
	if len(s.newest) < maxBufferMemory || !s.open() {
		return len(data), nil
	}
	if _, err := s.file.WriteAt(s.newest, s.stored); err != nil {
		return 0, files.Named(s.file.Name(), err)
	}
	s.stored = s.size()
	s.newest = s.newest[:0]
	return len(data), nil
}

func (s *spillBuffer) open() bool {
	if s.file == nil && !s.noFile {
		var err error
		s.file, err = os.CreateTemp("", "zxgac-undo-")
		s.noFile = err != nil
		if err == nil {
			_ = os.Remove(s.file.Name()) // where an open file can be removed, not even a kill leaves it behind
		}
	}
	return s.file != nil
}

// from reads all that follows an offset.
func (s *spillBuffer) from(offset int64) io.Reader {
	if offset >= s.stored {
		return bytes.NewReader(s.newest[offset-s.stored:])
	}
	return io.MultiReader(io.NewSectionReader(s.file, offset, s.stored-offset), bytes.NewReader(s.newest))
}

func (s *spillBuffer) truncate(size int64) {
	s.stored = min(s.stored, size)
	s.newest = s.newest[:size-s.stored]
}

func (s *spillBuffer) close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
