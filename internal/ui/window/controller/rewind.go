package controller

import (
	"time"

	"github.com/zxgac/zxgac/internal/session/rewind"
	"github.com/zxgac/zxgac/internal/ui/window/gamepanel"
)

const (
	// RewindReach is how far back the rewind key goes.
	RewindReach = 2 * time.Minute
	// framesPerMoment is how many frames lie between the moments that it stops at.
	framesPerMoment = 5
)

// moment is all that rewinding puts back.
type moment struct {
	machine  *rewind.Moment
	mark     gamepanel.Mark
	cassette *cassette
	clock    uint64
}

// recordFrame adds every few shown frames to the history for rewinding.
func (inst *instance) recordFrame() {
	if inst.shown%framesPerMoment == 0 {
		inst.pushMoment()
	}
	inst.shown++
}

func (inst *instance) pushMoment() {
	inst.past.Push(moment{inst.rewinder.Save(inst.machine), inst.gamePanel.Mark(), inst.deck.cassette, inst.machine.Clock()})
}

// forgetLaterMoments is called when the debugger has gone back, so that rewinding does not go forwards.
func (inst *instance) forgetLaterMoments() {
	inst.past.DropWhile(func(m moment) bool { return m.clock > inst.machine.Clock() })
}

// putBack is called when the machine has gone back to the time of a mark, at which a cassette was in the deck.
func (inst *instance) putBack(mark gamepanel.Mark, cas *cassette) {
	if inst.deck.cassette != cas {
		inst.deck.replace(cas)
	}
	inst.gamePanel.GoTo(mark)
}

// rewindLeft returns how much there is to rewind.
func (inst *instance) rewindLeft() time.Duration {
	return time.Duration(inst.past.Len()) * framesPerMoment * FrameTime
}

func (c *Controller) setRewinding(on bool) {
	if on && !c.rewinding {
		c.setAsideEditor()
		c.current.keys.Cancel()
		c.stepBack()
	}
	c.rewinding = on
	c.changed()
}

func (c *Controller) stepBack() {
	inst := c.current
	then, ok := inst.past.Pop()
	if !ok {
		return
	}
	inst.rewinder.Restore(inst.machine, then.machine)
	inst.putBack(then.mark, then.cassette)
	c.jumped()
	inst.markUsed()
	c.redraw()
}
