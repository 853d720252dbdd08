package controller

import (
	"errors"
	"fmt"

	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

// HotKey is a line of the help.
type HotKey struct{ Keys, Does string }

// HotKeys lists the keys for the help. None of them is a key of the Spectrum.
var HotKeys = []HotKey{
	{"F1", "This help"},
	{"F2  F3", "Quick save, restore"},
	{"F4", "Hold to rewind"},
	{"F5", "Pause"},
	{"F6", "Faster; with Shift, slower"},
	{"F7", "Tape browser"},
	{"F8", "Mute"},
	{"F9", "Side panel"},
	{"F10", "Screenshot"},
	{"F11", "Full screen"},
	{"F12", "Reset; with Shift, reopen"},
	{"PgUp  PgDn", "Scroll the panel"},
	{"Ctrl+1 to 7", "The panel's tabs"},
	{"Ctrl+L", "Type in the panel's line"},
	{"Ctrl+O", "Open a file, or drop one"},
	{"Ctrl+R", "Resume the last machine"},
	{"Ctrl+V", "Paste"},
	{"Ctrl+Z", "Undo a turn"},
	{"Ctrl+H", "Ask for a hint"},
	{"Ctrl+Q", "Quit, keeping the machine"},
	{"Esc", "BREAK"},
	{"Tab", "Extended mode; or fire"},
	{"Arrows", "Cursor; or Kempston"},
	{"Insert", "EDIT"},
}

// Help reports whether the help is on show.
func (d *Controller) Help() bool { return d.help }

// ToggleHelp shows or hides the help.
func (d *Controller) ToggleHelp() { d.help = !d.help }

// Key takes one event of the host's keyboard.
func (d *Controller) Key(e keyboard.Event) {
	switch {
	case e.Action == keyboard.Release:
		if e.Key == keyboard.F4 {
			d.setRewinding(false)
		}
		d.report(d.session.keys.Handle(e))
	case d.hotKey(e) != nil:
		if e.Action == keyboard.Press || e.Label == 'z' || e.Key == keyboard.PageUp || e.Key == keyboard.PageDown {
			d.Do(d.hotKey(e))
		}
	case d.help && e.Key == keyboard.Escape:
		d.Do(d.ToggleHelp)
	case d.Focused():
		d.editLine(e)
		d.changed()
	case e.Character == 0 && e.Modifiers&(keyboard.Control|keyboard.Super) != 0:
	default:
		d.typeKey(e)
	}
}

func (d *Controller) typeKey(e keyboard.Event) {
	if e.Key < keyboard.LeftShift {
		d.session.touch()
		if d.help {
			d.Do(d.ToggleHelp)
		}
	}
	d.report(d.session.keys.Handle(e))
}

// hotKey returns what a key does, or nil if it is no hot key.
func (d *Controller) hotKey(e keyboard.Event) func() {
	switch {
	case e.Modifiers&keyboard.Alt != 0:
		return nil
	case e.Modifiers&(keyboard.Control|keyboard.Super) != 0:
		return d.shortcut(e.Label)
	case e.Modifiers&keyboard.Shift != 0 && d.shiftedKey(e.Key) != nil:
		return d.shiftedKey(e.Key)
	}
	return d.functionKey(e.Key)
}

func (d *Controller) functionKey(key keyboard.Key) func() {
	switch key {
	case keyboard.F1:
		return d.ToggleHelp
	case keyboard.F2:
		return d.quickSave
	case keyboard.F3:
		return d.quickRestore
	case keyboard.F4:
		return func() { d.setRewinding(true) }
	case keyboard.F5:
		return d.togglePause
	case keyboard.F6:
		return d.nextSpeed
	case keyboard.F7:
		return d.toggleTapeBrowser
	case keyboard.F8:
		return d.toggleMute
	case keyboard.F9:
		return d.togglePanel
	case keyboard.F10:
		return d.screenshot
	case keyboard.F11:
		return func() { d.options.FullScreen = !d.options.FullScreen }
	case keyboard.F12:
		return d.reset
	case keyboard.PageUp:
		return func() { d.panel.pages-- }
	case keyboard.PageDown:
		return func() { d.panel.pages++ }
	}
	return nil
}

func (d *Controller) shiftedKey(key keyboard.Key) func() {
	switch key {
	case keyboard.F6:
		return func() { d.speed = max(d.speed-1, 0) }
	case keyboard.F12:
		return d.reopen
	case keyboard.Insert:
		return d.paste
	}
	return nil
}

func (d *Controller) shortcut(label rune) func() {
	switch label {
	case 'v':
		return d.paste
	case 'l':
		return func() { d.Focus(true) }
	case 'o':
		return func() { d.Select(Files); d.Focus(true) }
	case 'r':
		return d.resumeLast
	case 'z':
		return d.undo
	case 'h':
		return d.hint
	case 'q':
		return func() { d.quitting = true }
	}
	if tab := Tab(label - '1'); tab >= 0 && tab < tabCount {
		return func() { d.Select(tab) }
	}
	return nil
}

func (d *Controller) togglePause() { d.paused = !d.paused }
func (d *Controller) toggleMute()  { d.options.Muted = !d.options.Muted }
func (d *Controller) nextSpeed() {
	if d.speed++; d.speed == len(speeds) {
		d.speed = normalSpeed
	}
}

func (d *Controller) paste() {
	text, err := d.options.Clipboard()
	switch {
	case err != nil:
	case text == "":
		err = errors.New("the clipboard holds no text")
	case d.Focused():
		d.Line().Insert(text)
	default:
		d.session.touch()
		err = d.session.keys.Paste(text)
	}
	if err != nil {
		d.report(fmt.Errorf("nothing was pasted: %w", err))
	}
}
