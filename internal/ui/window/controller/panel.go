package controller

import (
	"fmt"
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// Tab is one of the side panel's tabs.
type Tab int

// The tabs. Those before Tape are there only with GAC in memory.
const (
	Story Tab = iota
	Map
	State
	Rules
	Edit
	Tape
	Files
	tabCount
)

func (t Tab) String() string {
	return [...]string{"Story", "Map", "State", "Rules", "Edit", "Tape", "Files"}[t]
}

// panel is the state of the side panel.
type panel struct {
	tab Tab
	// opened and closed record the user's choice. With neither, the panel comes and goes with GAC.
	opened, closed bool
	// focused is set while keys go to the tab's line.
	focused bool
	lines   [tabCount]tabpage.Line
	// pages counts the PageDowns, less the PageUps, that have yet to be acted on.
	pages int
}

// PanelShown reports whether the side panel is there.
func (d *Controller) PanelShown() bool {
	return d.panel.opened || !d.panel.closed && d.session.guide.Present()
}

func (d *Controller) togglePanel() {
	shown := d.PanelShown()
	d.panel.opened, d.panel.closed, d.panel.focused = !shown, shown, false
}

func (d *Controller) toggleTapeBrowser() {
	if !d.PanelShown() || d.Tab() != Tape {
		d.Select(Tape)
		return
	}
	d.panel.tab, d.panel.opened, d.panel.focused = Story, false, false
}

// Tabs lists the tabs that are there now.
func (d *Controller) Tabs() []Tab {
	if !d.session.guide.Present() {
		return []Tab{Tape, Files}
	}
	return []Tab{Story, Map, State, Rules, Edit, Tape, Files}
}

// Tab returns the tab on show.
func (d *Controller) Tab() Tab { return max(d.panel.tab, d.Tabs()[0]) }

// Select shows a tab, if it is there.
func (d *Controller) Select(tab Tab) {
	if !slices.Contains(d.Tabs(), tab) {
		return
	}
	if tab == Files {
		d.listKept()
	}
	d.panel.opened = d.panel.opened || !d.PanelShown()
	d.panel.tab, d.panel.focused, d.help = tab, false, false
}

// TakePages returns how many pages the panel should scroll down since the last call.
func (d *Controller) TakePages() (pages int) {
	pages, d.panel.pages = d.panel.pages, 0
	return pages
}

// Line returns the text in the tab's field.
func (d *Controller) Line() *tabpage.Line { return &d.panel.lines[d.Tab()] }

// Focused reports whether keys go to the tab's field, and not to the Spectrum.
func (d *Controller) Focused() bool { return d.panel.focused && d.PanelShown() }

// Focus sends keys to the tab's field, or else to the Spectrum. From a tab with no field, it goes to the patch line.
func (d *Controller) Focus(onField bool) {
	if onField && d.Page().Field == nil {
		d.Select(Edit)
	} else if onField {
		d.Select(d.Tab())
	}
	d.panel.focused = onField
}

// Click acts on a row.
func (d *Controller) Click(row tabpage.Row) {
	switch {
	case row.Do != nil:
		d.Do(row.Do)
	case row.Fill != "":
		d.Do(func() { d.Line().Set(row.Fill); d.Focus(true) })
	}
}

func (d *Controller) editLine(e keyboard.Event) {
	line := d.Line()
	switch {
	case e.Key == keyboard.Escape:
		d.panel.focused = false
	case e.Key != keyboard.Enter && e.Key != keyboard.PadEnter:
		line.Edit(e)
	case e.Modifiers&keyboard.Shift != 0:
		line.Insert("\n")
	default:
		d.Do(d.submit)
	}
}

// submit acts on the line, and gives the keys back to the Spectrum unless the line needs mending.
func (d *Controller) submit() {
	field, line := d.Page().Field, d.Line()
	if text := strings.TrimSpace(string(line.Text)); field != nil && text != "" {
		if d.report(field.Submit(text)) {
			return
		}
		d.withdraw("error")
		line.Accept()
	}
	d.panel.focused = false
}

// Bar is the strip along the bottom of the window.
type Bar struct {
	Name, Status string
	// Progress, if above 0, is how far a playing tape has got.
	Progress float64
	Buttons  []tabpage.Button
}

// Bar returns what the strip shows.
func (d *Controller) Bar() Bar {
	sound := tabpage.Button{Label: "Mute", Key: "F8", On: d.options.Muted, Do: d.toggleMute}
	if d.soundFault != nil {
		sound = tabpage.Button{Label: "No sound", Do: func() { d.say("There is no sound: " + d.soundFault.Error()) }}
	}
	bar := Bar{Name: d.session.name, Status: d.status(), Buttons: []tabpage.Button{
		{Label: "Help", Key: "F1", On: d.help, Do: d.ToggleHelp},
		{Label: "Pause", Key: "F5", On: d.paused, Do: d.togglePause},
		{Label: d.speedLabel(), Key: "F6", On: d.speed != normalSpeed, Do: d.nextSpeed},
		sound,
		{Label: "Panel", Key: "F9", Do: d.togglePanel},
	}}
	if d.session.machine.Deck().Playing {
		bar.Progress = d.session.deck.progress
	}
	return bar
}

func (d *Controller) status() string {
	s := d.session
	switch deck := s.machine.Deck(); {
	case d.rewinding:
		return fmt.Sprintf("Rewinding: %.0f s left", s.rewindLeft().Seconds())
	case d.paused:
		return "Paused"
	case deck.Playing:
		return fmt.Sprintf("Tape: block %d of %d", min(deck.Block+1, len(deck.Tape.Blocks)), len(deck.Tape.Blocks))
	}
	return s.guide.Summary()
}
