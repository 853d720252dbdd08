package spectrum

import "fmt"

// RecordedFrame is one frame of an input recording, as in an RZX file.
type RecordedFrame struct {
	// Fetches counts the opcode fetches from one interrupt to the next.
	Fetches int
	// Inputs holds what each IN read.
	Inputs []byte
}

// replay plays a recording. Frames end by the count of fetches, not by the clock.
type replay struct {
	frames []RecordedFrame
	// index is the present frame, and used the number of its inputs that have been read.
	index, used int
	frameEnd    uint64
	intPending  bool
	lost        error
}

// Replay plays an input recording from the present state. When it ends, the keyboard works again.
func (m *Machine) Replay(frames []RecordedFrame) {
	m.replay = replay{frames: frames}
	if m.replay.active() {
		m.replay.frameEnd = m.cpu.Fetches() + uint64(frames[0].Fetches)
	}
}

// Replaying reports whether a recording is playing. It returns an error if one was given up
// because the program read the ports more or less often than was recorded.
func (m *Machine) Replaying() (bool, error) { return m.replay.active(), m.replay.lost }

func (r *replay) active() bool { return r.index < len(r.frames) }

func (r *replay) fetchesLeft(m *Machine) int { return int(int64(r.frameEnd - m.cpu.Fetches())) }

// nextEvent cannot overshoot, since a fetch takes at least 4 T-states.
func (r *replay) nextEvent(m *Machine) int {
	if r.intPending {
		return m.cpu.T + 1
	}
	return m.cpu.T + 4*r.fetchesLeft(m) - 3
}

// interrupt offers the frame's one interrupt, which waits only for the instruction after an EI.
func (r *replay) interrupt(m *Machine) (taken bool) {
	if !r.intPending {
		return false
	}
	taken = m.cpu.Interrupt(idleBus)
	if taken {
		// Recordings do not count the acknowledgement as a fetch.
		r.frameEnd++
	}
	r.intPending = m.cpu.State().AfterEI
	return taken
}

func (r *replay) input() byte {
	inputs := r.frames[r.index].Inputs
	r.used++
	if r.used > len(inputs) {
		return idleBus
	}
	return inputs[r.used-1]
}

func (r *replay) nextFrame(m *Machine) {
	m.cpu.T = 0
	if recorded := len(r.frames[r.index].Inputs); r.used != recorded {
		lost := fmt.Errorf("frame %d: the recording has %d port reads and the program made %d", r.index+1, recorded, r.used)
		*r = replay{lost: lost}
		return
	}
	r.index++
	r.used = 0
	r.intPending = true
	if r.active() {
		r.frameEnd = m.cpu.Fetches() + uint64(r.frames[r.index].Fetches)
	}
}
