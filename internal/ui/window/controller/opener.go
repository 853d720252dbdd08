package controller

import (
	"context"
	"errors"
	"path/filepath"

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
		origin: origin{
			name: plaintext.Printable(notes.Name), path: notes.File, part: notes.Part, isSource: notes.Source, isBASIC: notes.BASIC,
		},
	}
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
