package controller

import (
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

// HotKey is a line of the help.
type HotKey struct{ Keys, Does string }

// HotKeys lists the keys for the help. None of them is a key of the Spectrum.
var HotKeys = []HotKey{
	{"F1", "This help"},
	{"F2  F3", "Quick save, restore"},
	{"F4", "Hold to rewind"},
	{"F5  F8", "Pause, mute"},
	{"F6", "Faster; with Shift, slower"},
	{"F7", "Tape browser"},
	{"F9", "Side panel"},
	{"F10", "Screenshot"},
	{"Shift+F10", "Start or stop recording"},
	{"F11", "Full screen; with Shift, fit"},
	{"F12", "Reset; with Shift, reopen"},
	{"PgUp  PgDn", "Scroll the panel"},
	{"Ctrl+1 to 9", "The panel's tabs"},
	{"Ctrl+D", "Draw, or back to the game"},
	{"Ctrl+L", "Type in the panel's line"},
	{"Ctrl+O", "Open a file, or drop one"},
	{"Ctrl+R", "Resume the last machine"},
	{"Ctrl+V", "Paste"},
	{"Ctrl+Z", "Undo a turn"},
	{"Ctrl+H", "Ask for a hint"},
	{"Ctrl+B", "Break in, or run on"},
	{"Ctrl+Q", "Quit, keeping the machine"},
	{"Esc", "BREAK"},
	{"Tab", "Extended mode; or fire"},
	{"Arrows", "Cursor; or joystick"},
	{"Insert", "EDIT"},
}

// Key takes one event of the host's keyboard.
func (c *Controller) Key(e keyboard.Event) {
	var action func()
	if e.Action != keyboard.Release {
		action = c.hotKey(e)
	}
	switch {
	case c.pasting.active && action == nil:
		c.pasting.later = append(c.pasting.later, e)
	case e.Action == keyboard.Release:
		if e.Key == keyboard.F4 {
			c.setRewinding(false)
		}
		c.report(c.current.keys.Handle(e))
	case action != nil:
		repeats := e.Label == 'z' || e.Key == keyboard.PageUp || e.Key == keyboard.PageDown
		if e.Action == keyboard.Press || repeats {
			c.Do(action)
		}
	case c.Help() && e.Key == keyboard.Escape:
		c.Do(c.ToggleHelp)
	case c.Focused():
		c.editLine(e)
		c.changed()
	case e.Character == 0 && e.Modifiers&(keyboard.Control|keyboard.Super) != 0:
	case c.Drawing() != nil:
		c.Do(func() { c.Drawing().Key(e) })
	default:
		c.typeKey(e)
	}
}

func (c *Controller) typeKey(e keyboard.Event) {
	if !e.Key.IsModifier() {
		c.current.markUsed()
		if c.Help() {
			c.Do(c.ToggleHelp)
		}
	}
	c.report(c.current.keys.Handle(e))
}

// hotKey returns what a key does, or nil if it is no hot key.
func (c *Controller) hotKey(e keyboard.Event) func() {
	switch {
	case e.Modifiers&keyboard.Alt != 0:
		return nil
	case e.Modifiers&(keyboard.Control|keyboard.Super) != 0:
		if d := c.Drawing(); d != nil && d.Shortcut(e) != nil {
			return d.Shortcut(e)
		}
		return c.shortcut(e.Label)
	case e.Modifiers&keyboard.Shift != 0 && c.shiftedKey(e.Key) != nil:
		return c.shiftedKey(e.Key)
	}
	return c.functionKey(e.Key)
}

func (c *Controller) functionKey(key keyboard.Key) func() {
	switch key {
	case keyboard.F1:
		return c.ToggleHelp
	case keyboard.F2:
		return c.quickSave
	case keyboard.F3:
		return c.quickRestore
	case keyboard.F4:
		return func() { c.setRewinding(true) }
	case keyboard.F5:
		return c.togglePause
	case keyboard.F6:
		return c.nextSpeed
	case keyboard.F7:
		return c.toggleTapeBrowser
	case keyboard.F8:
		return c.toggleMute
	case keyboard.F9:
		return c.togglePanel
	case keyboard.F10:
		return c.screenshot
	case keyboard.F11:
		return func() { c.options.FullScreen = !c.options.FullScreen }
	case keyboard.F12:
		return c.reset
	case keyboard.PageUp:
		return func() { c.panel.pages-- }
	case keyboard.PageDown:
		return func() { c.panel.pages++ }
	}
	return nil
}

func (c *Controller) shiftedKey(key keyboard.Key) func() {
	switch key {
	case keyboard.F6:
		return func() { c.speed = max(c.speed-1, 0) }
	case keyboard.F10:
		return c.toggleRecording
	case keyboard.F11:
		return func() { c.options.Fit = !c.options.Fit }
	case keyboard.F12:
		return c.reopen
	case keyboard.Insert:
		return c.paste
	}
	return nil
}

func (c *Controller) shortcut(label rune) func() {
	switch label {
	case 'v':
		return c.paste
	case 'l':
		return func() { c.Focus(true) }
	case 'o':
		return c.chooseFile
	case 'b':
		return c.breakOrContinue
	case 'r':
		return c.resumeLast
	case 'z':
		return c.undo
	case 'd':
		return c.toggleDrawing
	case 'h':
		return c.hint
	case 'q':
		return func() { c.quitting = true }
	}
	if tab := Tab(label - '1'); tab >= 0 && tab <= Paper {
		return func() { c.Select(tab) }
	}
	return nil
}

func (c *Controller) togglePause() {
	if c.Stopped() {
		c.breakOrContinue()
		return
	}
	c.paused = !c.paused
}

func (c *Controller) toggleMute() { c.options.Muted = !c.options.Muted }
func (c *Controller) nextSpeed() {
	c.speed++
	if c.speed == len(speeds) {
		c.speed = normalSpeed
	}
}
