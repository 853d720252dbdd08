package controller

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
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

// opener makes sessions. It touches no running machine, so a bad file changes nothing.
type opener struct {
	ctx  context.Context
	boot host.Options
}

// opener returns one for a file. The flags that choose a game are for the file on the command line.
func (d *Controller) opener(path string) opener {
	o := opener{d.ctx, d.options.Boot}
	if path != disk.Absolute(d.options.File) {
		o.boot.Part, o.boot.With, o.boot.Runtime = 0, nil, ""
	}
	return o
}

func (d *Controller) firstSession() (s *session, err error) {
	path := disk.Absolute(d.options.File)
	o := d.opener(path)
	if last, ok := d.lastKept(path); ok && d.options.Resume {
		s, err = o.openKept(d.options.Store, last.ID)
	} else if d.options.Opened != nil {
		s, err = o.start(d.options.Opened)
	} else {
		s, err = o.open(d.options.File)
	}
	if err == nil && d.options.Tape != "" {
		s.deck.next, err = openCassette(d.ctx, disk.Absolute(d.options.Tape))
	}
	return s, err
}

// open starts a file, or with no path the demo.
func (o opener) open(path string) (*session, error) {
	if path == "" {
		return o.openDemo()
	}
	file, err := host.OpenFile(o.ctx, path, o.boot)
	if err != nil {
		return nil, err
	}
	return o.start(file)
}

func (o opener) openDemo() (*session, error) {
	g, err := demo.Open(o.ctx, o.boot.Env(), o.boot.Options)
	if err != nil {
		return nil, err
	}
	started, err := boot.StartGame(g, o.boot.Machine)
	if err != nil {
		return nil, err
	}
	return o.newSession(started, ""), nil
}

// start puts a file that has been read in a new machine.
func (o opener) start(file *media.File) (*session, error) {
	started, err := host.Start(o.ctx, file, o.boot)
	if err != nil {
		return nil, err
	}
	return o.newSession(started, file.Path), nil
}

func (o opener) newSession(started *boot.Started, path string) *session {
	name := plaintext.Printable(filepath.Base(started.Name))
	s := &session{boot: started, origin: origin{name: name, path: disk.Absolute(path), part: o.boot.Part}}
	if g := started.Game; g != nil {
		s.known = g.Game
		s.isSource = g.Kind == gamefile.Source && path != "" && !g.Piped()
	}
	if t := started.Machine.Deck().Tape; t != nil {
		s.deck.cassette = newCassette(t, s.path)
	}
	return s
}

// openKept starts a kept machine, on the ROM that it had if that is still there.
func (o opener) openKept(store machinestore.Store, id string) (*session, error) {
	notes, state, err := store.Read(id)
	if err != nil {
		return nil, err
	}
	m, rom, err := romswap.Machine(state, host.ROMs(notes.ROM), o.boot.Machine)
	if err != nil {
		if m, rom, err = romswap.Machine(state, host.ROMs(o.boot.ROM), o.boot.Machine); err != nil {
			return nil, files.Named(store.SnapshotPath(id), err)
		}
	}
	s := &session{
		boot: &boot.Started{Machine: m, ROM: rom, Name: notes.Name}, machine: m,
		origin: origin{name: plaintext.Printable(notes.Name), path: notes.File, part: notes.Part, isSource: notes.Source},
	}
	s.saves.paths = notes.Saved
	s.keeping = keeping{resumed: &machinestore.Machine{ID: id, Time: notes.Time}, hadEditor: notes.Editor}
	s.start = gamepanel.MarkOf(notes.Story)
	s.restoreTape(o.ctx, notes)
	if notes.File == "" || notes.Source {
		if afresh, err := o.open(notes.File); err == nil {
			s.known = afresh.known
		}
	}
	return s, nil
}

// Open acts on a file that is dropped or named. Cheats are listed; a tape goes in the deck if the machine looks
// as if it wants one; anything else starts in a new machine, and the old one is kept.
func (d *Controller) Open(path string) { d.openThen(path, nil) }

// openThen is Open, followed by some lists of cheats for the new machine.
func (d *Controller) openThen(path string, cheats []string) {
	s, o := d.session, d.opener(disk.Absolute(path))
	wantsTape := s.waitsForTape() || s.guide.Editor() || d.PanelShown() && d.Tab() == Tape
	inGAC := s.guide.Present()
	d.load(filepath.Base(path), func() (func(), error) {
		file, err := host.OpenFile(o.ctx, path, o.boot)
		switch {
		case err != nil:
			return nil, err
		case file.Kind == media.Pokes:
			return func() { d.offerTrainers(filepath.Base(path), file.Pokes) }, nil
		case file.Kind == media.Tape && (wantsTape || inGAC && boot.NothingToStart(o.ctx, o.boot.Env(), file)):
			c := newCassette(file.Tape, disk.Absolute(path))
			return func() { d.inserted(c) }, nil
		}
		next, err := o.start(file)
		return func() {
			if d.adopt(next); len(cheats) > 0 {
				d.Open(cheats[0])
			}
		}, err
	})
}

// start opens a file in a new machine, whatever kind it is.
func (d *Controller) start(o opener, path string) {
	d.load(filepath.Base(path), func() (func(), error) {
		next, err := o.open(path)
		return func() { d.adopt(next) }, err
	})
}

// reopen starts the session's file again. A resumed session has a part and a ROM that the flags know nothing of.
func (d *Controller) reopen() {
	s, o := d.session, d.opener(d.session.path)
	if o.boot.Part = s.part; o.boot.ROM == "" && s.boot.ROM.Kind != roms.Builtin && !disk.Missing(s.romName()) {
		o.boot.ROM = s.romName()
	}
	d.start(o, s.path)
}

// load does slow reading in the background, and then either uses the result or shows the error.
func (d *Controller) load(name string, read func() (use func(), err error)) {
	d.post("opening", Notice{Text: "Opening " + name + "…"}, 0)
	d.inBackground(func() func() {
		use, err := read()
		return func() {
			if d.withdraw("opening"); !d.report(err) {
				use()
			}
		}
	})
}

// watchSource hands the guide each new build of a session's source, until the session ends.
func (d *Controller) watchSource(s *session) {
	options := d.opener(s.path).boot
	if s.known != nil {
		s.guide.Built(s.known, nil)
	}
	d.watching.Go(func() {
		// It fails only when it is stopped.
		_ = host.Watch(s.ctx, s.path, options, func(game *gamefile.Game, err error) {
			d.whenFree(func() {
				if d.session == s {
					d.built(game, err)
				}
			})
		})
	})
}

func (d *Controller) built(game *gamefile.Game, err error) {
	if err != nil {
		d.session.guide.Built(nil, err)
		// The news of the build before would contradict it.
		d.withdraw("news")
		d.post("build", Notice{Text: shorten(err.Error(), d.session.path), IsError: true}, 0)
		return
	}
	d.withdraw("build")
	d.session.guide.Built(game.Game, nil)
}

// Drop opens the first of some files that were dropped together, and a list of cheats that came with it.
func (d *Controller) Drop(paths []string) {
	isProgram := func(path string) bool { return files.Ext(path) != ".pok" }
	d.openThen(paths[max(slices.IndexFunc(paths, isProgram), 0)], slices.DeleteFunc(slices.Clone(paths), isProgram))
}
