package spectrum

import (
	"fmt"

	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

// maxShortFrame is the most fetches in a frame that only marks an interrupt that came late.
const maxShortFrame = 4

// RecordedFrame is one frame of an input recording, as in an RZX file.
type RecordedFrame struct {
	// Fetches counts the opcode fetches from one interrupt to the next.
	Fetches int
	// Inputs holds what each IN read.
	Inputs []byte
	// Start, if it is not nil, is restored before any frame but the first. The frame's interrupt follows if the
	// snapshot was taken where a frame ends.
	Start *snapshot.Snapshot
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

// interrupt offers the frame's one interrupt.
func (r *replay) interrupt(m *Machine) (taken bool) {
	if !r.intPending {
		return false
	}
	r.intPending = false
	if state := m.cpu.State(); state.AfterEI && !r.heldOff(m, state) {
		state.AfterEI = false
		m.cpu.SetState(state)
	}
	taken = m.offerInterrupt(true)
	if taken {
		// Recordings do not count the acknowledgement as a fetch.
		r.frameEnd++
	}
	return taken
}

// heldOff reports whether the EI that ended the last frame kept the interrupt out. By the format's convention it
// did not. But Fuse ends a frame there all the same, and then either the interrupt comes after a short frame,
// or the next instruction keeps it out too.
func (r *replay) heldOff(m *Machine, state z80.State) bool {
	const di, ei = 0xf3, 0xfb
	next := m.cpu.Memory[state.PC]
	return r.frames[r.index].Fetches <= maxShortFrame || next == di || next == ei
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
	if !r.active() {
		return
	}
	next := r.frames[r.index]
	if next.Start != nil {
		r.intPending = beforeInterrupt(next.Start, m)
		playing := *r
		m.Restore(next.Start)
		*r = playing
	}
	r.frameEnd = m.cpu.Fetches() + uint64(next.Fetches)
}

// beforeInterrupt reports whether a snapshot was taken with an interrupt due, as Fuse takes them. That shows in
// its time, or in its being of the very place where the last frame has left the machine.
func beforeInterrupt(s *snapshot.Snapshot, m *Machine) bool {
	now := m.cpu.State()
	return s.TState >= ula.FrameLength || int(s.TState) < m.options.Timing.InterruptLength() ||
		s.CPU.PC == now.PC && s.CPU.SP == now.SP && s.CPU.R == now.R
}
