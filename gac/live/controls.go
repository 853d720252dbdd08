package live

import (
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/sysvar"
)

// Controls stand in for the keyboard and the tape recorder, in a game whose machine something else runs. Any may be
// nil. Each is called from a hook, and may call [spectrum.Machine.Stop].
type Controls struct {
	// Key is asked over and over while the engine waits for a key. It gives a character's code, 0C for DELETE or
	// 0D for ENTER.
	Key func() (key byte, pressed bool)
	// EndHold is asked in each frame of a HOLD whether to end it.
	EndHold func() bool
	// Store keeps the positions of SAVE and LOAD.
	Store trace.Store
}

// Control attaches controls for good. The machine's own keyboard still works.
func (g *Game) Control(c Controls) {
	if c.Key != nil {
		g.machine.Hook(g.layout.KeyPoll, func() {
			if key, pressed := c.Key(); pressed {
				g.press(key)
			}
		})
	}
	if c.EndHold != nil {
		g.machine.Hook(g.layout.HoldPoll, func() {
			if c.EndHold() {
				g.endHold()
			}
		})
	}
	if c.Store != nil {
		g.machine.Hook(g.layout.Tape, func() { g.useStore(c.Store) })
	}
}

// press does what the ROM's interrupt does for a key.
func (g *Game) press(key byte) {
	mem := g.machine.Memory()
	mem[sysvar.LastK] = key
	mem[sysvar.Flags] |= sysvar.NewKey
}
