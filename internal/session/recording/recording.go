// Package recording makes an RZX file of a running machine, for `run` and for the window.
package recording

import (
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/media/rzx"
	"github.com/zxgac/zxgac/spectrum"
)

// Extension ends the name of a recording.
const Extension = ".rzx"

// CheckName refuses a path that is not for a recording.
func CheckName(path string) error {
	if files.Ext(path) != Extension {
		return files.Named(path, errors.New("a recording is written only as "+Extension))
	}
	return nil
}

// Recorder holds a recording in memory until it is finished.
type Recorder struct {
	writer rzx.Writer
	stop   func()
	frames int
	full   error
}

// Start begins to record a machine from where it stands.
func Start(m *spectrum.Machine) *Recorder {
	r := new(Recorder)
	r.stop = m.Record(r.add)
	return r
}

func (r *Recorder) add(frame spectrum.RecordedFrame) {
	if r.full != nil {
		return
	}
	if err := r.writer.Add(frame.Start, rzx.Frame{Fetches: uint16(frame.Fetches), Inputs: frame.Inputs}); err != nil {
		r.full = fmt.Errorf("the recording ends early, after frame %d: with more, %w", r.frames, err)
		return
	}
	r.frames++
}

// Full returns an error once the recording has reached a limit. Finish still gives all that came before.
func (r *Recorder) Full() error { return r.full }

// Finish stops recording, and returns the file.
func (r *Recorder) Finish() []byte {
	r.stop()
	return r.writer.Finish()
}
