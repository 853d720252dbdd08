package controller

import (
	"context"
	"time"

	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// hintTime is the longest that a hint is searched for.
const hintTime = 20 * time.Second

// hint searches in the background, so that the game carries on. Asking again gives the search up.
func (d *Controller) hint() {
	s := d.session
	if s.stopHint != nil {
		s.stopHint()
		return
	}
	search, err := s.guide.Hint()
	if d.report(err) {
		return
	}
	ctx, stop := context.WithTimeout(s.ctx, hintTime)
	s.stopHint = stop
	d.post("hint", Notice{Text: "Looking for a hint…", Button: tabpage.Button{Label: "Stop", Do: stop}}, 0)
	d.inBackground(func() func() {
		show := search(ctx)
		stop()
		return func() {
			if s.stopHint = nil; d.session != s {
				return
			}
			d.withdraw("hint")
			if text := show(); text != "" && (!d.PanelShown() || d.Tab() != Story) {
				d.post("hint", Notice{Text: text}, errorLasts)
			}
		}
	})
}
