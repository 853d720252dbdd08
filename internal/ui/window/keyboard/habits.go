package keyboard

import (
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

const (
	ramStart = 0x4000
	// keyState is where the ROM keeps the key that is down, or noKey. GAC's HOLD polls it.
	keyState = 0x5c04
	noKey    = 0xff
	// habitLasts is how many frames a habit is remembered for.
	habitLasts = 50
)

// habits watches how a program reads its keys. Each count is of the frames for which it still holds.
type habits struct{ scan, joystick, pause int }

func (h *habits) attach(m *spectrum.Machine) {
	m.WatchPorts(func(access spectrum.PortAccess) {
		switch {
		case access.Write:
		case access.Port&0xe1 == 0x01:
			h.joystick = habitLasts
		case access.Port&1 == 0 && h.scan < habitLasts && isOwnScan(m, access.Port):
			h.scan = habitLasts
		}
	})
	m.Watch(keyState, keyState, z80.Read, func(z80.Cycle) {
		if m.PC() >= ramStart {
			h.pause, h.scan = 2, habitLasts
		}
	})
}

// isOwnScan tells a program's own scan, or INKEY$, from the ROM's interrupt and its test for BREAK.
func isOwnScan(m *spectrum.Machine, port uint16) bool {
	rows := port >> 8
	return m.PC() >= ramStart || rows != 0x7f && rows != 0xfe && m.Registers().IFF1
}

func (h *habits) endFrame() {
	h.scan = max(h.scan-1, 0)
	h.joystick = max(h.joystick-1, 0)
	h.pause = max(h.pause-1, 0)
}

func (h *habits) scansKeys() bool     { return h.scan > 0 }
func (h *habits) readsJoystick() bool { return h.joystick > 0 }
func (h *habits) inPause() bool       { return h.pause > 0 }

// pauseSkipper ends a HOLD, which waits for every key to be up and then for one to go down.
type pauseSkipper struct {
	wanted, down bool
}

func (p *pauseSkipper) endFrame(m *spectrum.Machine, inPause bool) {
	p.wanted = p.wanted && inPause
	p.down = p.wanted && m.Memory()[keyState] == noKey
	p.wanted = p.wanted && !p.down
}

func (p *pauseSkipper) keys() ula.Keys {
	if p.down {
		return ula.Space
	}
	return 0
}
