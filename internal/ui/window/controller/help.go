package controller

import (
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
	"github.com/zxgac/zxgac/ula"
)

// pictureKeys lists the keys of the GAC editor's graphics section.
var pictureKeys = []HotKey{
	{"5  6  7  8", "Move the pen by 1"},
	{"Arrows", "Move the pen by 8"},
	{"D", "Dot"},
	{"L", "Line: L, move, L"},
	{"R", "Rectangle: R, move, R"},
	{"E", "Ellipse: E, move, E"},
	{"M", "Merge another picture"},
	{"Esc", "Finish this picture"},
	{"F", "Fill with ink"},
	{"S", "Fill with shading"},
	{"A", "Fill with colours only"},
	{"I  P", "Ink, paper"},
	{"B  V", "Bright, flash"},
	{"T", "Border"},
	{"G", "Hold for the colour grid"},
	{"C", "Hold to flash the pen's cell"},
	{"Z", "Go back to the start"},
	{"W", "Draw the whole picture"},
	{"Alt+5", "Back one step"},
	{"Alt+8", "On one step"},
	{"Alt+6", "Back five steps"},
	{"Alt+7", "On five steps"},
	{"Backspace", "Delete the last step drawn"},
	{"CAPS, 9", "Delete the rest (click them)"},
}

// helpTopic is what the help shows above its keyboard.
type helpTopic int

const (
	windowKeys helpTopic = iota
	pictureEditorKeys
	spectrumScreen
)

// help is the state of the help.
type help struct {
	shown bool
	topic helpTopic
	// shifts have been clicked, and go with the next key.
	shifts ula.Keys
}

// HelpPage is what the help holds beside the Spectrum's keyboard.
type HelpPage struct {
	Topics []tabpage.Button
	// Keys is nil while the Spectrum's screen has their place.
	Keys []HotKey
	// Shifts are the shift keys that are down.
	Shifts ula.Keys
}

// Help reports whether the help is on show.
func (c *Controller) Help() bool { return c.help.shown }

// ToggleHelp shows or hides the help. In the editor it comes back to the picture keys, if it was left there.
func (c *Controller) ToggleHelp() {
	next := help{shown: !c.help.shown}
	if c.help.topic == pictureEditorKeys && c.current.gamePanel.Editor() {
		next.topic = pictureEditorKeys
	}
	c.help = next
}

// HelpPage returns what the help shows.
func (c *Controller) HelpPage() HelpPage {
	p := HelpPage{Shifts: c.help.shifts}
	for topic, label := range []string{"Window keys", "GAC's picture editor", "Screen"} {
		p.Topics = append(p.Topics, tabpage.Button{
			Label: label, On: c.help.topic == helpTopic(topic), Do: func() { c.help.topic = helpTopic(topic) },
		})
	}
	p.Topics = append(p.Topics, tabpage.Button{Label: "Close", Do: c.ToggleHelp})
	p.Keys = [...][]HotKey{windowKeys: HotKeys, pictureEditorKeys: pictureKeys, spectrumScreen: nil}[c.help.topic]
	return p
}

// PressKey takes a click on the help's keyboard, which then shows the screen. The key is down until [Controller.ReleaseKey].
// A shift waits for the next key, and the two shifts together give extended mode.
func (c *Controller) PressKey(key ula.Keys) {
	const bothShifts = ula.CapsShift | ula.SymbolShift
	c.help.topic = spectrumScreen
	chord := c.help.shifts ^ key
	if key&bothShifts != 0 && chord != bothShifts {
		c.help.shifts = chord
		return
	}
	c.help.shifts = 0
	c.current.markUsed()
	c.report(c.current.keys.Handle(keyboard.Event{Key: keyboard.Clicked, Action: keyboard.Press, Chord: chord}))
}

// ReleaseKey lets go of the key that was clicked.
func (c *Controller) ReleaseKey() {
	c.report(c.current.keys.Handle(keyboard.Event{Key: keyboard.Clicked, Action: keyboard.Release}))
}
