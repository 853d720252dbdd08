package trace

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
)

// Version is the version of the trace format, which the header's first field holds.
const Version = 1

// maxRecordSize bounds one line of a trace file.
const maxRecordSize = 64 << 20

// Header is the first line of a trace file.
type Header struct {
	Game string `json:"game"`           // a path from the trace's folder, with forward slashes
	Part int    `json:"part,omitempty"` // which database of that file, counting from 1; 0 for the default
	Seed uint16 `json:"seed"`

	Demo    bool     `json:"demo,omitempty"`    // the game is the one built into zxgac, and has no path
	Runtime string   `json:"runtime,omitempty"` // a path to the file whose engine ran it, or "builtin"
	With    []string `json:"with,omitempty"`    // paths to the patches that it was opened with
}

type headerLine struct {
	Trace int `json:"trace"`
	Header
}

// Writer writes a trace file as JSON Lines.
type Writer struct {
	encoder *json.Encoder
	started bool
	steps   []string
}

// NewWriter writes the header.
func NewWriter(w io.Writer, h Header) (*Writer, error) {
	encoder := json.NewEncoder(w)
	encoder.SetEscapeHTML(false)
	return &Writer{encoder: encoder}, encoder.Encode(headerLine{Version, h})
}

// Step adds a step to the next record written. Give it to Engine.Observe for a trace of every opcode.
func (w *Writer) Step(s Step) { w.steps = append(w.steps, s.String()) }

// Write adds a record. The first must be that of the Restart.
func (w *Writer) Write(r Record) error {
	l := newLine(&r)
	if !w.started {
		l.Input = nil
	}
	l.Steps, w.steps, w.started = w.steps, nil, true
	return w.encoder.Encode(l)
}

// Reader reads a trace file a record at a time. It skips blank lines and ignores fields that it does not know.
type Reader struct {
	Header
	lines    *bufio.Scanner
	number   int
	started  bool
	hadSteps bool
}

// NewReader reads the header.
func NewReader(r io.Reader) (*Reader, error) {
	reader := &Reader{lines: bufio.NewScanner(r)}
	reader.lines.Buffer(nil, maxRecordSize)
	h := headerLine{Header: Header{Seed: 1}}
	switch err := reader.decode(&h); {
	case errors.Is(err, io.EOF):
		return nil, errors.New("not a trace: it is empty")
	case err != nil:
		return nil, err
	case h.Trace == 0:
		return nil, reader.errorf(`not a trace: the header has no "trace" field`)
	case h.Trace != Version:
		return nil, reader.errorf("the trace is of version %d, and only version %d is known", h.Trace, Version)
	case h.Part < 0:
		return nil, reader.errorf("part is %d, and parts count from 1", h.Part)
	}
	reader.Header = h.Header
	return reader, nil
}

// Read returns the next record, or io.EOF. Its State holds only the room, turn count, markers, counters, locations,
// weight and seed. Fired is nil, rather than empty, if the file does not tell what fired.
func (r *Reader) Read() (Record, error) {
	var l line
	if err := r.decode(&l); err != nil {
		return Record{}, err
	}
	if first := !r.started; first != (l.Input == nil) {
		return Record{}, r.errorf("input must be null in the first record, and in no other")
	}
	r.started, r.hadSteps = true, r.hadSteps || l.Steps != nil
	record, err := l.record()
	if err != nil {
		return Record{}, r.errorf("%w", err)
	}
	return record, nil
}

// Line returns the number of the line read last, counting from 1.
func (r *Reader) Line() int { return r.number }

// HasSteps reports whether any record so far has listed its opcodes.
func (r *Reader) HasSteps() bool { return r.hadSteps }

func (r *Reader) errorf(format string, args ...any) error {
	return fmt.Errorf("line %d: %w", r.number, fmt.Errorf(format, args...))
}

func (r *Reader) decode(into any) error {
	for r.lines.Scan() {
		r.number++
		text := bytes.TrimSpace(bytes.TrimPrefix(r.lines.Bytes(), []byte("\uFEFF")))
		if len(text) == 0 {
			continue
		}
		var wrongType *json.UnmarshalTypeError
		if err := json.Unmarshal(text, into); errors.As(err, &wrongType) {
			if wrongType.Field == "" {
				return r.errorf("each line of a trace must be a JSON object")
			}
			return r.errorf("%s cannot hold the %s", wrongType.Field, wrongType.Value)
		} else if err != nil {
			return r.errorf("%w", err)
		}
		return nil
	}
	if err := r.lines.Err(); err != nil {
		r.number++
		return r.errorf("%w", err)
	}
	return io.EOF
}
