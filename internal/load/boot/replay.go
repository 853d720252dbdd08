package boot

import (
	"errors"

	"github.com/zxgac/zxgac/internal/load/media/rzx"
	"github.com/zxgac/zxgac/spectrum"
)

// replay plays a recording's sessions one after another as the machine runs.
func (s *Started) replay(recording *rzx.Recording) error {
	parts := joinSessions(recording.Sessions)
	if len(parts) == 0 || parts[0].Snapshot == nil {
		return errors.New("the recording does not hold the snapshot that it starts from")
	}
	startNext := func() {
		start := *parts[0].Snapshot
		start.TState = parts[0].TState
		s.Machine.Restore(&start)
		frames := make([]spectrum.RecordedFrame, len(parts[0].Frames))
		for i, frame := range parts[0].Frames {
			frames[i] = spectrum.RecordedFrame{Fetches: int(frame.Fetches), Inputs: frame.Inputs}
		}
		s.Machine.Replay(frames)
		parts = parts[1:]
	}
	startNext()
	var remove func()
	remove = s.Machine.OnFrame(func() {
		switch playing, err := s.Machine.Replaying(); {
		case playing:
		case err != nil:
			s.fail(err)
			remove()
		case len(parts) > 0:
			startNext()
		default:
			remove()
		}
	})
	return nil
}

// joinSessions adds each session that has no snapshot to the one that it carries on from.
func joinSessions(sessions []rzx.Session) []rzx.Session {
	var joined []rzx.Session
	for _, session := range sessions {
		if session.Snapshot != nil || len(joined) == 0 {
			joined = append(joined, rzx.Session{Snapshot: session.Snapshot, TState: session.TState})
		}
		last := &joined[len(joined)-1]
		last.Frames = append(last.Frames, session.Frames...)
	}
	return joined
}
