package controller

import (
	"context"

	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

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
	ctx, stop := context.WithCancel(s.ctx)
	s.stopHint = stop
	d.post("hint", Notice{Text: "Looking for a hint…", Button: tabpage.Button{Label: "Stop", Do: stop}}, 0)
	d.inBackground(func() func() {
		show := search(ctx)
		stop()
		return func() {
			s.stopHint = nil
			if d.session != s {
				return
			}
			d.withdraw("hint")
			if text := show(); text != "" && (!d.PanelShown() || d.Tab() != Story) {
				d.post("hint", Notice{Text: text}, errorLasts)
			}
		}
	})
}
