package controller

import (
	"context"
	"path/filepath"
	"slices"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/load/demo"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/ui/window/gamepanel"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/tape"
)

// opener makes sessions. It touches no running machine, so a bad file changes nothing.
type opener struct {
	ctx  context.Context
	boot boot.Options
}

// opener returns one for a file. The flags that choose a game are for the file on the command line.
func (d *Controller) opener(path string) opener {
	o := opener{d.ctx, d.options.Boot}
	if path != absolute(d.options.File) {
		o.boot.Part, o.boot.With, o.boot.Runtime = 0, nil, ""
	}
	return o
}

func (d *Controller) firstSession() (s *session, err error) {
	path := absolute(d.options.File)
	o := d.opener(path)
	if last, ok := d.lastKept(path); ok && d.options.Resume {
		s, err = o.openKept(d.options.Store, last.ID)
	} else {
		s, err = o.open(d.options.File)
	}
	if err == nil && d.options.Tape != "" {
		s.deck.next, err = openCassette(d.ctx, absolute(d.options.Tape))
	}
	return s, err
}

// open starts a file, or with no path the demo.
func (o opener) open(path string) (*session, error) {
	started, err := o.switchOn(path)
	if err != nil {
		return nil, err
	}
	s := &session{boot: started, origin: origin{name: plaintext.Printable(filepath.Base(started.Name)), path: absolute(path), part: o.boot.Part}}
	if game := started.Game; game != nil {
		s.known, s.isSource = game.Game, game.Kind == gamefile.Source && path != ""
	}
	if t := started.Machine.Deck().Tape; t != nil {
		s.deck.cassette = newCassette(t, s.path)
	}
	return s, nil
}

func (o opener) switchOn(path string) (*boot.Session, error) {
	if path != "" {
		return boot.Start(o.ctx, path, o.boot)
	}
	game, err := demo.Open(o.ctx, o.boot.Options)
	if err != nil {
		return nil, err
	}
	return boot.StartGame(game, o.boot)
}

// onlyData reports whether a tape has nothing to start, as with a saved position.
func (o opener) onlyData(file *media.File) bool {
	for _, block := range file.Tape.Blocks {
		if header, ok := block.Header(); ok && header.Type == tape.Program {
			return false
		}
	}
	contents, err := gamefile.Search(o.ctx, file, o.boot.ROM)
	return err != nil || len(contents.Parts) == 0
}

// openKept starts a kept machine, on the ROM that it had if that is still there.
func (o opener) openKept(store machinestore.Store, id string) (*session, error) {
	notes, state, err := store.Read(id)
	if err != nil {
		return nil, err
	}
	m, rom, err := romswap.Machine(state, notes.ROM, o.boot.Machine)
	if err != nil {
		if m, rom, err = romswap.Machine(state, o.boot.ROM, o.boot.Machine); err != nil {
			return nil, files.Named(store.SnapshotPath(id), err)
		}
	}
	s := &session{
		boot: &boot.Session{Machine: m, ROM: rom, Name: notes.Name}, machine: m,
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
	s, o := d.session, d.opener(absolute(path))
	wantsTape := s.waitsForTape() || s.guide.Editor() || d.PanelShown() && d.Tab() == Tape
	inGAC := s.guide.Present()
	d.load(filepath.Base(path), func() (func(), error) {
		file, err := media.Open(o.ctx, path)
		switch {
		case err != nil:
			return nil, err
		case file.Kind == media.Pokes:
			return func() { d.offerTrainers(filepath.Base(path), file.Pokes) }, nil
		case file.Kind == media.Tape && (wantsTape || inGAC && o.onlyData(file)):
			c := newCassette(file.Tape, absolute(path))
			return func() { d.inserted(c) }, nil
		}
		next, err := o.open(path)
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
	if o.boot.Part = s.part; o.boot.ROM == "" && s.boot.ROM.Kind != roms.Builtin && !isMissing(s.romName()) {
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
	options := d.opener(s.path).boot.Options
	if s.known != nil {
		s.guide.Built(s.known, nil)
	}
	d.watching.Go(func() {
		// It fails only when it is stopped.
		_ = gamefile.Watch(s.ctx, s.path, options, func(game *gamefile.Game, err error) {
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
