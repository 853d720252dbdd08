package controller

import (
	"context"

	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// hint searches in the background, so that the game carries on. Asking again gives the search up.
func (c *Controller) hint() {
	inst := c.current
	if inst.stopHint != nil {
		inst.stopHint()
		return
	}
	search, err := inst.gamePanel.Hint()
	if c.report(err) {
		return
	}
	ctx, stop := context.WithCancel(inst.ctx)
	inst.stopHint = stop
	c.post("hint", Notice{Text: "Looking for a hint…", Button: tabpage.Button{Label: "Stop", Do: stop}}, 0)
	c.inBackground(func() func() {
		show := search(ctx)
		stop()
		return func() {
			inst.stopHint = nil
			if c.current != inst {
				return
			}
			c.withdraw("hint")
			if text := show(); text != "" && !c.showsTab(Story) {
				c.post("hint", Notice{Text: text}, errorLasts)
			}
		}
	})
}
