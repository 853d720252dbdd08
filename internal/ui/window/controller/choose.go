package controller

import (
	"path/filepath"
	"slices"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/ui/window/chooser"
)

// The extensions that the chooser lists. A file is still opened by its content.
var (
	tapeExtensions  = []string{".tap", ".tzx", ".pzx", ".csw", ".wav", ".zip", ".gz", ".bz2"}
	otherExtensions = []string{".sna", ".z80", ".szx", ".slt", ".scr", ".pok", ".rzx", ".ssd", ".dsd", ".adv", ".gac"}
)

// choose asks for a file, in place of the panel's tab. It starts where the last one came from.
func (c *Controller) choose(request chooser.Request) {
	recent := c.options.Recent.List()
	folder := "."
	if len(recent) > 0 {
		if file, _ := files.SplitMember(disk.FS, recent[0]); !disk.Missing(file) {
			folder = filepath.Dir(file)
		}
	}
	c.help.shown = false
	c.panel.focused = false
	c.panel.chooser = chooser.New(request, folder, recent, func() { c.panel.chooser = nil })
}

// Choosing returns what a file is being asked for, or "".
func (c *Controller) Choosing() string {
	if c.panel.chooser == nil {
		return ""
	}
	return c.panel.chooser.Title()
}

func (c *Controller) chooseFile() {
	if c.showsTab(Tape) {
		c.chooseTape()
		return
	}
	c.choose(chooser.Request{Title: "Open a file", Extensions: slices.Concat(tapeExtensions, otherExtensions), Choose: c.Open})
}

func (c *Controller) chooseTape() {
	c.choose(chooser.Request{Title: "Insert a tape", Extensions: tapeExtensions, Choose: c.Insert})
}

// remember adds a file that has opened to the recent ones.
func (c *Controller) remember(path string) {
	if path != "" && !files.IsDescriptor(path) {
		// The list is a convenience. If its folder cannot be written, keeping the machine says so.
		_ = c.options.Recent.Add(path)
	}
}
