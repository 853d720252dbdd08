package rzx

import "fmt"

// The limits of a recording. The writer keeps to them too, so that whatever it writes can be read.
const (
	maxHours     = 12
	maxFrames    = maxHours * 3600 * 50
	maxSnapshots = 1000
	maxSessions  = 10_000
	// maxUnpacked is for all the blocks together, and maxKept for the inputs that stay in memory.
	maxUnpacked = 1 << 30
	maxKept     = 64 << 20
)

// minShared is the fewest inputs in a frame that are worth an entry in the table of shared ones.
const minShared = 64

// store holds a recording's inputs, and counts it against the limits. A program that waits for a key reads
// the same values thousands of times in each frame, so frames that are alike share their memory.
type store struct {
	shared                                      map[string][]byte
	frames, snapshots, sessions, unpacked, kept int
}

// keep returns a lasting copy of a frame's inputs.
func (s *store) keep(inputs []byte) []byte {
	if known, ok := s.shared[string(inputs)]; ok {
		return known
	}
	own := append([]byte(nil), inputs...)
	s.kept += len(own)
	if len(own) >= minShared {
		if s.shared == nil {
			s.shared = map[string][]byte{}
		}
		s.shared[string(own)] = own
	}
	return own
}

// checkLimits names the limit that has been passed, if one has.
func (s *store) checkLimits() error {
	switch {
	case s.frames > maxFrames:
		return overLimit(maxHours, "hours")
	case s.snapshots > maxSnapshots:
		return overLimit(maxSnapshots, "snapshots")
	case s.sessions > maxSessions:
		return overLimit(maxSessions, "sessions")
	case s.unpacked > maxUnpacked:
		return overLimit(maxUnpacked>>20, "MB unpacked")
	case s.kept > maxKept:
		return overLimit(maxKept>>20, "MB of differing input")
	}
	return nil
}

func overLimit(limit int, unit string) error {
	return fmt.Errorf("the RZX has more than the limit of %d %s", limit, unit)
}
