package controller

import (
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/snapshot"
)

// draft is the editor as it was when its adventure last changed. It is stored if the next change loses anything.
type draft struct {
	game  *game.Game
	notes machinestore.Machine
	state *snapshot.Snapshot
}

// backUpEditor is called after each frame.
func (c *Controller) backUpEditor() {
	inst := c.current
	g := inst.gamePanel
	last := inst.draft
	switch {
	case !g.Editor():
		// A reset has set the machine aside already, but a crash has not.
		if last != nil && inst.stored.used {
			c.store(last.notes, last.state, lastChance)
		}
		inst.draft = nil
		return
	case !inst.keys.Asking():
		// The tables may be half way through a change.
		return
	}
	g.ReadTables()
	if last != nil && last.game == g.Game() {
		return
	}
	if last != nil && session.Loses(last.game.DB, g.Game().DB) {
		last.notes.Time = c.now
		c.store(last.notes, last.state, lastChance)
	}
	notes := inst.notes(machinestore.NewID(), c.now)
	notes.Backup = true
	notes.Story = nil
	inst.draft = &draft{g.Game(), notes, romswap.Snapshot(inst.machine)}
}
