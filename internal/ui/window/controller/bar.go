package controller

import (
	"fmt"

	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// Bar is the strip along the bottom of the window.
type Bar struct {
	Name, Status string
	// Progress, if above 0, is how far a playing tape has got.
	Progress float64
	Buttons  []tabpage.Button
}

// Bar returns what the strip shows.
func (c *Controller) Bar() Bar {
	sound := tabpage.Button{Label: "Mute", Key: "F8", On: c.options.Muted, Do: c.toggleMute}
	if c.soundFault != nil {
		sound = tabpage.Button{Label: "No sound", Do: func() { c.say("There is no sound: " + c.soundFault.Error()) }}
	}
	bar := Bar{Name: c.current.name, Status: c.status(), Buttons: []tabpage.Button{
		{Label: "Help", Key: "F1", On: c.Help(), Do: c.ToggleHelp},
		{Label: "Pause", Key: "F5", On: c.paused || c.Stopped(), Do: c.togglePause},
		{Label: c.speedLabel(), Key: "F6", On: c.speed != normalSpeed, Do: c.nextSpeed},
		sound,
		{Label: "Panel", Key: "F9", Do: c.togglePanel},
	}}
	bar.Buttons = append(c.recordingButtons(), bar.Buttons...)
	if c.current.machine.Deck().Playing {
		bar.Progress = c.current.deck.progress
	}
	return bar
}

func (c *Controller) status() string {
	inst := c.current
	switch deck := inst.machine.Deck(); {
	case c.rewinding:
		return fmt.Sprintf("Rewinding: %.0f s left", inst.rewindLeft().Seconds())
	case c.Stopped():
		return fmt.Sprintf("Stopped at %04X", inst.machine.PC())
	case c.paused:
		return "Paused"
	case deck.Playing:
		return fmt.Sprintf("Tape: block %d of %d", min(deck.Block+1, len(deck.Tape.Blocks)), len(deck.Tape.Blocks))
	}
	return inst.gamePanel.Summary()
}
