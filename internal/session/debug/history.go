package debug

import (
	"slices"
	"sort"

	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

const (
	checkpointFrames = 50
	// maxCheckpoints comes to 26 MB.
	maxCheckpoints = 512
)

// timestamp is a frame and a T-state in it. Unlike the clock, it also rises through a recording's uneven frames.
type timestamp uint64

const tStateBits = 24

func startOfFrame(frame uint64) timestamp { return timestamp(frame << tStateBits) }
func (t timestamp) frame() uint64         { return uint64(t >> tStateBits) }

type checkpoint struct {
	at          timestamp
	machine     spectrum.Checkpoint
	enginePlace enginePlace
	// pinned is set if running on from the checkpoint before would not lead here.
	pinned bool
	// afterNMI is set if the time since the checkpoint before was spent on an NMI, which running on would not make.
	afterNMI bool
}

// controls is the keyboard and the joystick from some moment on.
type controls struct {
	at       timestamp
	keys     ula.Keys
	joystick spectrum.Joystick
}

func (c controls) set(m *spectrum.Machine) {
	m.SetKeys(c.keys)
	m.SetJoystick(c.joystick)
}

// history is all that is needed to make any earlier moment again. Controls change only at the end of a frame or at a
// pinned checkpoint, and matter only when a port is read.
type history struct {
	checkpoints []*checkpoint
	// future is what was pressed after the moment that the user has gone back to. It is pressed again.
	past, future []controls
}

// start makes the present the earliest moment.
func (h *history) start(r *target) {
	*h = history{past: []controls{{}}}
	h.save(r, true)
}

// follow logs the controls until the function returned is called.
func (h *history) follow(r *target) (remove func()) {
	return r.m.WatchPorts(func(spectrum.PortAccess) {
		last := h.past[len(h.past)-1]
		if keys, joystick := r.m.Controls(); keys != last.keys || joystick != last.joystick {
			h.past = append(h.past, controls{max(startOfFrame(r.m.Frames()), h.latest().at), keys, joystick})
		}
	})
}

func (h *history) latest() *checkpoint { return h.checkpoints[len(h.checkpoints)-1] }

func (h *history) save(r *target, pinned bool) {
	if len(h.checkpoints) == 0 || h.latest().at != r.now() {
		if len(h.checkpoints) == maxCheckpoints {
			h.thin()
		}
		h.checkpoints = append(h.checkpoints, new(checkpoint))
	}
	c := h.latest()
	r.save(c)
	c.pinned = c.pinned || pinned
}

func (h *history) saveIfDue(r *target) {
	// A recording may jump to another snapshot after any frame.
	if replaying, _ := r.m.Replaying(); replaying || r.m.Frames() >= h.latest().at.frame()+checkpointFrames {
		h.save(r, replaying)
	}
}

// thin drops every other checkpoint that can be made again, so the distant past only gets slower to reach.
// If too few of them can, the oldest are forgotten.
func (h *history) thin() {
	first, drop := h.checkpoints[0], false
	h.checkpoints = slices.DeleteFunc(h.checkpoints, func(c *checkpoint) bool {
		if c.pinned || c == first {
			return false
		}
		drop = !drop
		return drop
	})
	if extra := len(h.checkpoints) - maxCheckpoints*7/8; extra > 0 {
		h.checkpoints = slices.Delete(h.checkpoints, 0, extra)
		h.past = slices.Delete(h.past, 0, h.controlsAt(h.checkpoints[0].at))
	}
}

// before returns the last checkpoint that is earlier than a moment, or nil.
func (h *history) before(t timestamp) *checkpoint {
	if n := h.countBefore(t); n > 0 {
		return h.checkpoints[n-1]
	}
	return nil
}

// nmiEndsAt reports whether an NMI lies between a moment and the checkpoint before it.
func (h *history) nmiEndsAt(t timestamp) bool {
	n := h.countBefore(t)
	return n < len(h.checkpoints) && h.checkpoints[n].at == t && h.checkpoints[n].afterNMI
}

func (h *history) countBefore(t timestamp) int {
	return sort.Search(len(h.checkpoints), func(i int) bool { return h.checkpoints[i].at >= t })
}

func (h *history) controlsAt(t timestamp) (index int) {
	return sort.Search(len(h.past), func(i int) bool { return h.past[i].at > t }) - 1
}

func (h *history) setControls(r *target) { h.past[h.controlsAt(r.now())].set(r.m) }

// rewind puts a target at a checkpoint, with the keys that were down then.
func (h *history) rewind(r *target, to *checkpoint) {
	r.restore(to)
	h.setControls(r)
}

// cut makes an earlier moment the present one.
func (h *history) cut(now, to timestamp) {
	if last := h.past[len(h.past)-1]; len(h.future) == 0 && last.keys != 0 {
		h.future = []controls{{at: startOfFrame(now.frame() + 1), joystick: last.joystick}}
	}
	kept := h.controlsAt(to) + 1
	h.future = slices.Concat(h.past[kept:], h.future)
	h.past = h.past[:kept]
	h.checkpoints = slices.Delete(h.checkpoints, h.countBefore(to+1), len(h.checkpoints))
}

// pressAgain sets the controls as they were when this frame was last run.
func (h *history) pressAgain(r *target) {
	for len(h.future) > 0 && h.future[0].at <= r.now() {
		h.future[0].set(r.m)
		h.future = h.future[1:]
	}
}
