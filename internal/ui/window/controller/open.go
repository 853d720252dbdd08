package controller

import (
	"path/filepath"
	"slices"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/drawpanel"
	"github.com/zxgac/zxgac/roms"
)

// Open acts on a file that is dropped or named. Cheats are listed; a tape goes in the deck if the machine looks
// as if it wants one; anything else starts in a new machine, and the old one is kept.
func (c *Controller) Open(path string) { c.openThen(path, nil) }

// openThen is Open, followed by some lists of cheats for the new machine.
func (c *Controller) openThen(path string, cheats []string) {
	inst := c.current
	o := c.opener(disk.Absolute(path))
	wantsTape := inst.waitsForTape() || inst.gamePanel.Editor() || c.showsTab(Tape)
	inGAC := inst.gamePanel.Present()
	c.load(filepath.Base(path), func() (func(), error) {
		file, err := host.OpenFile(o.ctx, path, o.boot)
		switch {
		case err != nil:
			return nil, err
		case file.Kind == media.Pokes:
			return func() { c.offerTrainers(filepath.Base(path), file.Pokes) }, nil
		case file.Kind == media.Tape && (wantsTape || inGAC && boot.NothingToStart(o.ctx, o.boot.Env(), file)):
			cas := newCassette(file.Tape, disk.Absolute(path))
			return func() { c.inserted(cas) }, nil
		}
		next, err := o.start(file)
		return func() {
			c.adopt(next)
			if len(cheats) > 0 {
				c.Open(cheats[0])
			}
		}, err
	})
}

// start opens a file in a new machine, whatever kind it is.
func (c *Controller) start(o opener, path string) {
	c.load(filepath.Base(path), func() (func(), error) {
		next, err := o.open(path)
		return func() { c.adopt(next) }, err
	})
}

func (c *Controller) startBASIC(o opener) {
	c.load("BASIC", func() (func(), error) {
		next, err := o.switchOn()
		return func() { c.adopt(next) }, err
	})
}

// reopen starts the instance's file again. A resumed one keeps its own part and ROM, whatever the flags say.
func (c *Controller) reopen() {
	inst := c.current
	o := c.opener(c.current.path)
	o.boot.Part = inst.part
	if o.boot.ROM == "" && inst.boot.ROM.Kind != roms.Builtin && !disk.Missing(inst.romName()) {
		o.boot.ROM = inst.romName()
	}
	if inst.isBASIC {
		c.startBASIC(o)
		return
	}
	c.start(o, inst.path)
}

// load does slow reading in the background, and then either uses the result or shows the error.
func (c *Controller) load(name string, read func() (use func(), err error)) {
	c.post("opening", Notice{Text: "Opening " + name + "…"}, 0)
	c.inBackground(func() func() {
		use, err := read()
		return func() {
			c.withdraw("opening")
			if !c.report(err) {
				use()
			}
		}
	})
}

// Drop opens the first of some files that were dropped together, and a list of cheats that came with it.
// On the Draw tab, an image goes under the picture.
func (c *Controller) Drop(paths []string) {
	if d := c.Drawing(); d != nil && slices.Contains(drawpanel.ImageExtensions, files.Ext(paths[0])) {
		d.SetTracing(paths[0])
		return
	}
	isProgram := func(path string) bool { return files.Ext(path) != ".pok" }
	c.openThen(paths[max(slices.IndexFunc(paths, isProgram), 0)], slices.DeleteFunc(slices.Clone(paths), isProgram))
}
