package controller

import (
	"context"

	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// hint searches in the background, so that the game carries on. Asking again gives the search up.
func (c *Controller) hint() {
	s := c.current
	if s.stopHint != nil {
		s.stopHint()
		return
	}
	search, err := s.gamePanel.Hint()
	if c.report(err) {
		return
	}
	ctx, stop := context.WithCancel(s.ctx)
	s.stopHint = stop
	c.post("hint", Notice{Text: "Looking for a hint…", Button: tabpage.Button{Label: "Stop", Do: stop}}, 0)
	c.inBackground(func() func() {
		show := search(ctx)
		stop()
		return func() {
			s.stopHint = nil
			if c.current != s {
				return
			}
			c.withdraw("hint")
			if text := show(); text != "" && !c.showsTab(Story) {
				c.post("hint", Notice{Text: text}, errorLasts)
			}
		}
	})
}
