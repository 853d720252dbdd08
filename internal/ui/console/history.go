package console

import (
	"bytes"
	"io"

	"github.com/zxgac/zxgac/gac/trace"
)

// history is what can be undone. It also writes the trace, holding back the records that undo could still take away.
type history struct {
	depth int
	marks []mark

	file    io.Writer
	writer  *trace.Writer
	pending bytes.Buffer
	// written counts the bytes that have left pending.
	written int
}

// mark is the moment before something was done.
type mark struct {
	action  string
	restore func()
	standing
	traceSize int
}

func (h *history) traceTo(file io.Writer, header trace.Header) (err error) {
	h.file = file
	h.writer, err = trace.NewWriter(&h.pending, header)
	return err
}

func (h *history) record(r trace.Record) error {
	if h.writer == nil {
		return nil
	}
	if err := h.writer.Write(r); err != nil {
		return err
	}
	if len(h.marks) == 0 {
		return h.flush()
	}
	return h.release(h.marks[0].traceSize - h.written)
}

func (h *history) release(size int) error {
	h.written += size
	_, err := h.file.Write(h.pending.Next(size))
	return err
}

func (h *history) flush() error { return h.release(h.pending.Len()) }

// remember makes the present a moment to come back to.
func (s *session) remember(action string) {
	h := &s.history
	if h.depth == 0 {
		return
	}
	if len(h.marks) == h.depth {
		h.marks[0], h.marks = mark{}, h.marks[1:]
	}
	h.marks = append(h.marks, mark{action, s.engine.Checkpoint(), s.standing, h.written + h.pending.Len()})
}

// goBack undoes the last thing remembered, and returns what that was.
func (s *session) goBack() string {
	h := &s.history
	last := h.marks[len(h.marks)-1]
	h.marks = h.marks[:len(h.marks)-1]
	h.pending.Truncate(last.traceSize - h.written)
	last.restore()
	s.standing = last.standing
	return last.action
}
