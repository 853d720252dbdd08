package spectrum

import (
	"math"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
)

// maxRecordedFetches keeps both of a frame's counts below FFFF, which has a meaning of its own in an RZX file.
const maxRecordedFetches = math.MaxUint16 - 1

// recorder cuts a machine's running into frames.
//
// Pokes, traps, patches and rewinds change the machine in ways that its inputs do not explain, and some go straight
// to its memory. So a second machine plays each frame back, and where the two then differ a new snapshot is taken.
type recorder struct {
	add    func(RecordedFrame)
	player *Machine
	// started is set once a frame has been passed on.
	started bool

	// frame is the one being recorded. Its Fetches is not yet set.
	frame RecordedFrame
	// firstFetch and machineFrame are the machine's counts at the frame's start.
	firstFetch, machineFrame uint64
	// interrupted says that the frame began with an accepted interrupt.
	interrupted bool
}

// Record passes each frame to add as the machine runs, in the form that [Machine.Replay] takes. The first has a Start,
// and so has the first after any change from outside, such as a poke or a rewind. The frame in which such a change
// came may be left out. A Start has the ROM, unless that is Sinclair's.
//
// Recording about doubles the machine's work. Calling stop passes on the last frame. A machine makes one recording
// at a time, and add must not call stop.
func (m *Machine) Record(add func(RecordedFrame)) (stop func()) {
	r := &recorder{add: add, player: New(m.rom, Options{})}
	r.begin(m, r.resynchronise(m), false)
	m.recorder = r
	unwatch := m.WatchPorts(r.notePort)
	return func() {
		unwatch()
		if m.recorder != r {
			return
		}
		m.recorder = nil
		r.cut(m, false)
		if r.frame.Start != nil {
			// Players pass over a snapshot that no frame follows.
			add(r.frame)
		}
	}
}

func (r *recorder) notePort(access PortAccess) {
	if !access.Write && len(r.frame.Inputs) < maxRecordedFetches {
		r.frame.Inputs = append(r.frame.Inputs, access.Value)
	}
}

// beforeInterrupt ends the frame if an interrupt is about to be accepted, or one has passed with interrupts off.
// A player offers an interrupt after every frame, and players differ on what follows an EI or a prefix.
// So a frame never ends there.
func (r *recorder) beforeInterrupt(m *Machine, due bool) {
	if !due && r.machineFrame == m.frames {
		return
	}
	switch state := m.cpu.State(); {
	case state.AfterEI:
	case state.IFF1 && due:
		r.cut(m, true)
	case !state.IFF1 && r.machineFrame != m.frames:
		r.cut(m, false)
	}
}

// cut ends a frame and begins the next.
func (r *recorder) cut(m *Machine, interrupted bool) {
	fetches := int64(m.cpu.Fetches() - r.firstFetch)
	r.frame.Fetches = int(fetches)
	playable := fetches >= 0 && fetches <= maxRecordedFetches && r.playBack()
	if playable {
		r.add(r.frame)
		r.started = true
	}
	switch {
	case playable && r.inStep(m):
		r.begin(m, nil, interrupted)
	case interrupted && !r.started:
		// No interrupt comes before a recording's first frame, so that one is left empty.
		r.begin(m, r.resynchronise(m), false)
		r.cut(m, true)
	default:
		r.begin(m, r.resynchronise(m), interrupted)
	}
}

func (r *recorder) begin(m *Machine, start *snapshot.Snapshot, interrupted bool) {
	r.frame = RecordedFrame{Start: start}
	r.firstFetch = m.cpu.Fetches()
	r.machineFrame = m.frames
	r.interrupted = interrupted
	if interrupted {
		r.firstFetch++ // the acknowledgement does not count
	}
}

// playBack plays the frame on the second machine, and reports whether its counts came out right.
func (r *recorder) playBack() bool {
	p := r.player
	p.cpu.T = 0
	p.Replay([]RecordedFrame{r.frame})
	p.replay.intPending = r.interrupted
	for !p.frameOver() {
		p.advance(p.nextEvent())
	}
	return p.replay.used == len(r.frame.Inputs) && p.replay.fetchesLeft(p) == 0
}

func (r *recorder) inStep(m *Machine) bool {
	p := r.player
	return p.cpu.State() == m.cpu.State() && p.portFE == m.portFE && p.cpu.Memory == m.cpu.Memory
}

// resynchronise takes a snapshot, and puts the second machine where a player would be after loading it.
func (r *recorder) resynchronise(m *Machine) *snapshot.Snapshot {
	s := m.Snapshot()
	s.CPU.AfterLoadIR = false // no file holds it
	s.ROM = new([roms.Size]byte(m.cpu.Memory[:memmap.RAM]))
	r.player.Restore(s)
	if r.player.romKind == roms.Sinclair {
		s.ROM = nil
	}
	return s
}
