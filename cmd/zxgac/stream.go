package main

import (
	"os"
	"sync/atomic"

	"github.com/zxgac/zxgac/internal/base/files"
)

// stream is standard output or standard error. It remembers a write that failed, so that no command has to check each.
type stream struct {
	file *os.File
	name string
	// onClosed is called when the other end of a pipe has gone.
	onClosed func()

	failure atomic.Pointer[error]
}

func (s *stream) Write(p []byte) (int, error) {
	n, err := s.file.Write(p)
	if err == nil {
		return n, nil
	}
	if isClosedPipe(err) {
		s.onClosed()
	}
	err = files.Named(s.name, err)
	s.failure.CompareAndSwap(nil, &err)
	return n, err
}

// File lets host.Terminal see what the stream is.
func (s *stream) File() *os.File { return s.file }

// err returns the first failure.
func (s *stream) err() error {
	if err := s.failure.Load(); err != nil {
		return *err
	}
	return nil
}
