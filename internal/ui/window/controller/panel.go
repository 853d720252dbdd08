package controller

import (
	"slices"
	"strings"

	"github.com/zxgac/zxgac/internal/ui/window/chooser"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// Tab is one of the side panel's tabs.
type Tab int

// The tabs. Those before Tape, and Draw, are there only with GAC in memory, and Paper once something has been printed.
// The first nine are in the order of their keys.
const (
	Story Tab = iota
	Map
	State
	Rules
	Edit
	Tape
	Files
	Debug
	Paper
	Draw
	tabCount
)

func (t Tab) String() string {
	return [...]string{"Story", "Map", "State", "Rules", "Edit", "Tape", "Files", "Debug", "Paper", "Draw"}[t]
}

// panel is the state of the side panel.
type panel struct {
	tab Tab
	// opened and closed record the user's choice. With neither, the panel comes and goes with GAC.
	opened, closed bool
	// focused is set while keys go to the tab's line.
	focused bool
	lines   [tabCount]tabpage.Line
	// chooser, if set, has the place of the tabs and takes the keys.
	chooser *chooser.Chooser
	// pages counts the PageDowns, less the PageUps, that have yet to be acted on.
	pages int
}

// PanelShown reports whether the side panel is there.
func (c *Controller) PanelShown() bool {
	return c.panel.chooser != nil || c.panel.opened || !c.panel.closed && c.current.gamePanel.Present()
}

func (c *Controller) showsTab(tab Tab) bool {
	return c.PanelShown() && c.panel.chooser == nil && c.Tab() == tab
}

// Page returns what the tab on show holds, or the file chooser that has its place.
func (c *Controller) Page() tabpage.Page {
	if c.panel.chooser != nil {
		return c.panel.chooser.Page()
	}
	g := c.current.gamePanel
	pages := [tabCount]func() tabpage.Page{
		c.storyPage, g.MapPage, g.StatePage, g.RulesPage, c.editPage, c.tapePage, c.filesPage, c.debugPage, c.paperPage,
		c.drawPage,
	}
	return pages[c.Tab()]()
}

func (c *Controller) togglePanel() {
	shown := c.PanelShown()
	c.panel.opened = !shown
	c.panel.closed = shown
	c.panel.chooser = nil
	c.panel.focused = false
}

func (c *Controller) toggleTapeBrowser() {
	if !c.showsTab(Tape) {
		c.Select(Tape)
		return
	}
	c.panel.tab = Story
	c.panel.opened = false
	c.panel.focused = false
}

// Tabs lists the tabs that are there now.
func (c *Controller) Tabs() []Tab {
	var tabs []Tab
	if c.current.gamePanel.Present() {
		tabs = append(tabs, Story, Map, State, Rules, Edit, Draw)
	}
	tabs = append(tabs, Tape, Files, Debug)
	if c.current.hasPaper() {
		tabs = append(tabs, Paper)
	}
	return tabs
}

// Tab returns the tab on show.
func (c *Controller) Tab() Tab {
	if tabs := c.Tabs(); !slices.Contains(tabs, c.panel.tab) {
		return tabs[0]
	}
	return c.panel.tab
}

// Select shows a tab, if it is there.
func (c *Controller) Select(tab Tab) {
	if !slices.Contains(c.Tabs(), tab) {
		return
	}
	if tab == Files {
		c.listKept()
	}
	c.panel.chooser = nil
	c.panel.opened = c.panel.opened || !c.PanelShown()
	c.panel.tab = tab
	c.panel.focused = false
	c.help.shown = false
	if tab == Draw {
		c.drawPanel().Show()
	}
}

// TakePages returns how many pages the panel should scroll down since the last call.
func (c *Controller) TakePages() (pages int) {
	pages, c.panel.pages = c.panel.pages, 0
	return pages
}

// Line returns the text in the tab's field.
func (c *Controller) Line() *tabpage.Line {
	if c.panel.chooser != nil {
		return &c.panel.chooser.Line
	}
	return &c.panel.lines[c.Tab()]
}

// Focused reports whether keys go to the tab's field, and not to the Spectrum.
func (c *Controller) Focused() bool {
	return c.panel.chooser != nil || c.panel.focused && c.PanelShown()
}

// Focus sends keys to the tab's field, or else to the Spectrum. From a tab with no field, it goes to the patch line.
func (c *Controller) Focus(onField bool) {
	if c.panel.chooser != nil {
		return
	}
	if onField && c.Page().Field == nil {
		c.Select(Edit)
	} else if onField {
		c.Select(c.Tab())
	}
	c.panel.focused = onField && c.Page().Field != nil
}

// Click acts on a row.
func (c *Controller) Click(row tabpage.Row) {
	switch {
	case row.Do != nil:
		c.Do(row.Do)
	case row.Fill != "":
		c.Do(func() {
			c.Line().Set(row.Fill)
			c.Focus(true)
		})
	}
}

func (c *Controller) editLine(e keyboard.Event) {
	line := c.Line()
	switch {
	case c.panel.chooser != nil:
		c.panel.chooser.Key(e)
	case e.Key == keyboard.Escape:
		c.panel.focused = false
	case !e.Key.IsEnter():
		line.Edit(e)
	case e.Modifiers&keyboard.Shift != 0:
		line.Insert("\n")
	default:
		c.Do(c.submit)
	}
}

// submit acts on the line, and gives the keys back to the Spectrum unless the line needs mending or is a console.
func (c *Controller) submit() {
	field, line := c.Page().Field, c.Line()
	isConsole := field != nil && field.IsConsole
	if text := strings.TrimSpace(string(line.Text)); field != nil && text != "" || isConsole {
		if c.report(field.Submit(text)) {
			return
		}
		c.withdraw("error")
		line.Accept()
	}
	c.panel.focused = c.panel.focused && isConsole
}
