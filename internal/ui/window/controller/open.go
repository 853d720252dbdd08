package controller

import (
	"context"
	"errors"
	"path/filepath"
	"slices"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/load/demo"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/drawpanel"
	"github.com/zxgac/zxgac/internal/ui/window/gamepanel"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/roms"
)

// opener makes instances. It touches no running machine, so a bad file changes nothing.
type opener struct {
	ctx  context.Context
	boot host.Options
}

// opener returns one for a file. The flags that choose a game are for the file on the command line.
func (c *Controller) opener(path string) opener {
	o := opener{c.ctx, c.options.Boot}
	if path != disk.Absolute(c.options.File) {
		o.boot.Part = 0
		o.boot.With = nil
		o.boot.Runtime = ""
	}
	return o
}

func (c *Controller) firstInstance() (inst *instance, err error) {
	path := disk.Absolute(c.options.File)
	o := c.opener(path)
	switch last, ok := c.lastKept(path); {
	case ok && c.options.Resume:
		inst, err = o.openKept(c.options.Store, last.ID)
	case c.options.BASIC:
		inst, err = o.switchOn()
	case c.options.Opened != nil:
		inst, err = o.start(c.options.Opened)
	default:
		inst, err = o.open(c.options.File)
	}
	if err == nil && c.options.Tape != "" {
		inst.deck.next, err = openCassette(c.ctx, disk.Absolute(c.options.Tape))
	}
	return inst, err
}

// open starts a file, or with no path the demo.
func (o opener) open(path string) (*instance, error) {
	if path == "" {
		return o.openDemo()
	}
	file, err := host.OpenFile(o.ctx, path, o.boot)
	if err != nil {
		return nil, err
	}
	return o.start(file)
}

func (o opener) openDemo() (*instance, error) {
	g, err := demo.Open(o.ctx, o.boot.Env(), o.boot.Options)
	if err != nil {
		return nil, err
	}
	started, err := boot.StartGame(g, o.boot.Machine)
	if err != nil {
		return nil, err
	}
	return o.newInstance(started, ""), nil
}

// switchOn starts a Spectrum with nothing in it.
func (o opener) switchOn() (*instance, error) {
	started, err := host.StartOrSwitchOn(o.ctx, "", o.boot)
	if err != nil {
		return nil, err
	}
	if started.ROM.Kind == roms.Builtin {
		return nil, errors.New("the built-in firmware has no BASIC: `zxgac rom fetch` installs Sinclair's ROM")
	}
	return &instance{boot: started, origin: origin{name: "BASIC", isBASIC: true}}, nil
}

// start puts a file that has been read in a new machine.
func (o opener) start(file *media.File) (*instance, error) {
	started, err := host.Start(o.ctx, file, o.boot)
	if err != nil {
		return nil, err
	}
	return o.newInstance(started, file.Path), nil
}

func (o opener) newInstance(started *boot.Started, path string) *instance {
	name := plaintext.Printable(filepath.Base(started.Name))
	inst := &instance{boot: started, origin: origin{name: name, path: disk.Absolute(path), part: o.boot.Part}}
	if g := started.Game; g != nil {
		inst.known = g.Game
		inst.isSource = g.Kind == gamefile.Source && path != "" && !g.Piped()
	}
	if t := started.Machine.Deck().Tape; t != nil {
		inst.deck.cassette = newCassette(t, inst.path)
	}
	return inst
}

// openKept starts a kept machine, on the ROM that it had if that is still there.
func (o opener) openKept(store machinestore.Store, id string) (*instance, error) {
	notes, state, err := store.Read(id)
	if err != nil {
		return nil, err
	}
	m, rom, err := romswap.Machine(state, load.FindROMs(notes.ROM), o.boot.Machine)
	if err != nil {
		m, rom, err = romswap.Machine(state, load.FindROMs(o.boot.ROM), o.boot.Machine)
		if err != nil {
			return nil, files.Named(store.SnapshotPath(id), err)
		}
	}
	inst := &instance{
		boot: &boot.Started{Machine: m, ROM: rom, Name: notes.Name}, machine: m,
		origin: origin{name: plaintext.Printable(notes.Name), path: notes.File, part: notes.Part, isSource: notes.Source},
	}
	inst.isBASIC = notes.BASIC
	inst.saves.paths = notes.Saved
	inst.stored = stored{resumed: id, hadEditor: notes.Editor}
	inst.start = gamepanel.MarkOf(notes.Story)
	for _, path := range notes.EarlierTapes[:min(len(notes.EarlierTapes), maxEarlierTapes)] {
		if cas, err := openCassette(o.ctx, path); err == nil {
			inst.deck.earlier = append(inst.deck.earlier, cas)
		}
	}
	inst.restoreTape(o.ctx, notes)
	if notes.File == "" && !notes.BASIC || notes.Source {
		if afresh, err := o.open(notes.File); err == nil {
			inst.known = afresh.known
		}
	}
	return inst, nil
}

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

// watchSource hands the game panel each new build of an instance's source, until the instance ends.
func (c *Controller) watchSource(inst *instance) {
	options := c.opener(inst.path).boot
	if inst.known != nil {
		inst.gamePanel.Built(inst.known, nil)
	}
	c.watching.Go(func() {
		// It fails only when it is stopped.
		_ = host.Watch(inst.ctx, inst.path, options, func(game *gamefile.Game, err error) {
			c.runInUpdate(func() {
				if c.current == inst {
					c.built(game, err)
				}
			})
		})
	})
}

func (c *Controller) built(game *gamefile.Game, err error) {
	if err != nil {
		c.current.gamePanel.Built(nil, err)
		// Remove the notice about the previous build, which is now out of date.
		c.withdraw("news")
		c.post("build", Notice{Text: shorten(err.Error(), c.current.path), IsError: true}, 0)
		return
	}
	c.withdraw("build")
	c.current.gamePanel.Built(game.Game, nil)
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
