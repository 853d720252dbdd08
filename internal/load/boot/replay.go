package boot

import (
	"errors"

	"github.com/zxgac/zxgac/internal/load/media/rzx"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
)

// replay plays a recording as the machine runs.
func (s *Started) replay(recording *rzx.Recording) error {
	if recording.Missing != nil {
		return recording.Missing
	}
	first := recording.Sessions[0].Start()
	if first == nil {
		return errors.New("the recording does not hold the snapshot that it starts from")
	}
	if first.ROM != nil {
		s.ROM = romswap.OwnROM(first)
	}
	s.Machine.Restore(first)
	s.Machine.Replay(framesOf(recording))
	s.Machine.OnFrame(s.failOnceIfLost())
	return nil
}

// failOnceIfLost returns a function that reports each time that the machine gets out of step.
func (s *Started) failOnceIfLost() func() {
	reported := false
	return func() {
		_, err := s.Machine.Replaying()
		if err != nil && !reported {
			s.fail(err)
		}
		reported = err != nil
	}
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
