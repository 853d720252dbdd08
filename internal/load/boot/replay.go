package boot

import (
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/internal/load/media/rzx"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
)

// replay plays a recording as the machine runs.
func (s *Started) replay(recording *rzx.Recording) error {
	if recording.Missing != nil {
		return recording.Missing
	}
	frames := framesOf(recording)
	first := recording.Sessions[0].Start()
	if len(frames) > 0 {
		first = frames[0].Start
	}
	if first == nil {
		return errors.New("the recording does not hold the snapshot that it starts from")
	}
	if first.ROM != nil {
		s.ROM = romswap.OwnROM(first)
	}
	s.Machine.Restore(first)
	s.Machine.Replay(frames)
	s.Machine.OnFrame(s.failOnceIfLost())
	return nil
}

// failOnceIfLost returns a function that reports each time that the machine gets out of step.
func (s *Started) failOnceIfLost() func() {
	reported := false
	return func() {
		_, err := s.Machine.Replaying()
		if err != nil && !reported {
			s.fail(s.withROMHint(err))
		}
		reported = err != nil
	}
}

// withROMHint adds the likely cause of losing step. A recording with no ROM of its own usually assumes Sinclair's.
func (s *Started) withROMHint(err error) error {
	if s.ROM.Kind == roms.Sinclair || s.Machine.Snapshot().ROM != nil {
		return err
	}
	return fmt.Errorf("%w; it may have been made on another ROM: %s", err, getTheROM)
}

// framesOf joins a recording's sessions.
func framesOf(recording *rzx.Recording) []spectrum.RecordedFrame {
	frames := make([]spectrum.RecordedFrame, 0, recording.Frames())
	var start *snapshot.Snapshot
	for _, session := range recording.Sessions {
		if session.Snapshot != nil {
			start = session.Start()
		}
		for _, frame := range session.Frames {
			frames = append(frames, spectrum.RecordedFrame{Fetches: int(frame.Fetches), Inputs: frame.Inputs, Start: start})
			start = nil
		}
	}
	return frames
}
