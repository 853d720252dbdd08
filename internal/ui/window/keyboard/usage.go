package keyboard

import (
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
	"github.com/zxgac/zxgac/z80"
)

// usageFrames is how long a way of reading the keys is remembered.
const usageFrames = 50

// usage watches how a program reads its keys. Each count is the frames left until that way is forgotten.
type usage struct {
	scan, joystick, pause int
	// anyKey is the program's read of every row at once, which waits for a key to go down or up.
	// breakKey is a test for BREAK.
	anyKey, breakKey int
	// spaceReads is how many more times the row with SPACE was read in this frame than a row that has only digits.
	spaceReads int
}

func (u *usage) attach(m *spectrum.Machine) {
	m.WatchPorts(func(access spectrum.PortAccess) {
		if !access.Write && access.Port&1 == 0 {
			u.countRows(byte(access.Port>>8), m.PC() >= memmap.RAM)
		}
		switch {
		case access.Write:
		case access.Port&0xe1 == 0x01:
			u.joystick = usageFrames
		case access.Port&1 == 0 && u.scan < usageFrames && isOwnScan(m, access.Port):
			u.scan = usageFrames
		}
	})
	// GAC's HOLD polls the key that is down.
	m.Watch(sysvar.KState2, sysvar.KState2, z80.Read, func(z80.Cycle) {
		if m.PC() >= memmap.RAM {
			u.pause, u.scan = 2, usageFrames
		}
	})
}

func (u *usage) countRows(rows byte, byProgram bool) {
	const allRows, spaceRow, digitRow = 0x00, 0x7f, 0xf7
	switch rows {
	case allRows:
		// The built-in firmware begins every scan with such a read.
		if byProgram {
			u.anyKey = 2
		}
	case spaceRow:
		u.spaceReads++
	case digitRow:
		u.spaceReads--
	}
}

// isOwnScan tells a program's own scan, or INKEY$, from the ROM's interrupt and its test for BREAK.
func isOwnScan(m *spectrum.Machine, port uint16) bool {
	rows := port >> 8
	return m.PC() >= memmap.RAM || rows != 0x7f && rows != 0xfe && m.Registers().IFF1
}

func (u *usage) endFrame() {
	u.scan = max(u.scan-1, 0)
	u.joystick = max(u.joystick-1, 0)
	u.pause = max(u.pause-1, 0)
	u.anyKey = max(u.anyKey-1, 0)
	u.breakKey = max(u.breakKey-1, 0)
	if u.spaceReads > 0 {
		u.breakKey = busyAfter / 2
	}
	u.spaceReads = 0
}

func (u *usage) scansKeys() bool     { return u.scan > 0 }
func (u *usage) readsJoystick() bool { return u.joystick > 0 }
func (u *usage) testsAnyKey() bool   { return u.anyKey > 0 }
func (u *usage) testsBreak() bool    { return u.breakKey > 0 }
func (u *usage) inPause() bool       { return u.pause > 0 }

// pauseSkipper ends a HOLD, which waits for every key to be up and then for one to go down.
type pauseSkipper struct {
	wanted, down bool
}

func (p *pauseSkipper) endFrame(m *spectrum.Machine, inPause bool) {
	p.wanted = p.wanted && inPause
	p.down = p.wanted && m.Memory()[sysvar.KState2] == sysvar.NoKey
	p.wanted = p.wanted && !p.down
}

func (p *pauseSkipper) keys() ula.Keys {
	if p.down {
		return ula.Space
	}
	return 0
}
