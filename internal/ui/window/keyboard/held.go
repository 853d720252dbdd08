package keyboard

import (
	"slices"

	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// The least times, in frames, for which a key is down, and then up before it or a key that had to wait goes down.
const (
	minDown = 3
	minUp   = 2
)

// hold is a key of the host that is down, and what it holds on the Spectrum.
type hold struct {
	key      Key
	keys     ula.Keys
	joystick spectrum.Joystick
	// isShift marks a modifier. usesShift marks a character for which the host's Shift means nothing more.
	isShift, usesShift bool
	since              int
}

// change is a press or a release that waits its turn.
type change struct {
	hold
	isRelease bool
	at        int
}

// heldKeys plays presses and releases in order, each for long enough that a scan sees it.
type heldKeys struct {
	down    []hold
	waiting []change
	now     int
	// released is the last key to go up, and releasedAt when.
	released   Key
	releasedAt int
}

func (h *heldKeys) press(down hold) {
	h.waiting = append(h.waiting, change{hold: down, at: h.now})
	h.catchUp()
}

func (h *heldKeys) release(key Key) {
	h.waiting = append(h.waiting, change{hold: hold{key: key}, isRelease: true})
	h.catchUp()
}

func (h *heldKeys) endFrame() {
	h.now++
	h.catchUp()
}

func (h *heldKeys) catchUp() {
	for len(h.waiting) > 0 && h.try(h.waiting[0]) {
		h.waiting = h.waiting[1:]
	}
}

// try makes a change, unless it is too soon.
func (h *heldKeys) try(c change) bool {
	i := slices.IndexFunc(h.down, func(d hold) bool { return d.key == c.key })
	switch {
	case c.isRelease && i >= 0:
		if !h.down[i].isShift {
			if h.now-h.down[i].since < minDown {
				return false
			}
			h.released, h.releasedAt = c.key, h.now
		}
		h.down = slices.Delete(h.down, i, i+1)
	case !c.isRelease && i < 0:
		if (c.key == h.released || c.at < h.releasedAt) && h.now-h.releasedAt < minUp {
			return false
		}
		c.since = h.now
		h.down = append(h.down, c.hold)
	}
	return true
}

// state derives the matrix from every key that is down, so that no release lifts a shift that another key needs.
func (h *heldKeys) state() (keys ula.Keys, joystick spectrum.Joystick) {
	shifts := h.shifts()
	for _, d := range h.down {
		if d.usesShift {
			shifts &^= ula.CapsShift
		}
		if !d.isShift {
			keys |= d.keys
		}
		joystick |= d.joystick
	}
	return keys | shifts, joystick
}

// shifts returns the shifts that the host's modifiers hold.
func (h *heldKeys) shifts() (keys ula.Keys) {
	for _, d := range h.down {
		if d.isShift {
			keys |= d.keys
		}
	}
	return keys
}

// Stick returns the joystick's switches for an analogue stick, whose axes run from -1 at the left and top to 1.
func Stick(x, y float64, fire bool) (state spectrum.Joystick) {
	const deadZone = 0.45
	// The switches are in the order of their bits.
	for bit, closed := range [...]bool{x > deadZone, x < -deadZone, y > deadZone, y < -deadZone, fire} {
		if closed {
			state |= 1 << bit
		}
	}
	return state
}
