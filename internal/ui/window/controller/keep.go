package controller

import (
	"context"
	"fmt"
	"os"
	"slices"
	"time"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load/romswap"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/machinestore"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
)

// KeepEvery is how often a machine that is in use is written to the store, in case of a crash.
const KeepEvery = 5 * time.Second

// keeping is the state of a session's copy in the store.
type keeping struct {
	id string
	// resumed is the machine that the session carries on from. It gets a new ID, as another window may have the old one.
	resumed *machinestore.Machine
	// worked is set once the user has done something, so that a machine that was only looked at is not kept.
	worked bool
	// due counts the periodic writes still to come: one for the last key, and one for what came of it.
	due  int
	last time.Time
	// hadEditor is set if the copy holds the editor.
	hadEditor bool
	// setAside is when the editor was last set aside.
	setAside time.Time
}

// touch says that the user has done something to the machine.
func (s *session) touch() {
	s.keeping.worked, s.keeping.due, s.saves.offered = true, 2, false
}

func (s *session) notes(id string, now time.Time) machinestore.Machine {
	notes := machinestore.Machine{
		ID: id, Time: now, Name: s.name, Summary: s.guide.Summary(), Editor: s.guide.Editor(),
		File: s.path, Part: s.part, Source: s.isSource, ROM: s.romName(),
		Saved: slices.Clone(s.saves.paths), Story: s.guide.Story(),
	}
	if c, status := s.deck.cassette, s.machine.Deck(); c != nil {
		notes.Tapes, notes.Block = c.paths, status.Block
	}
	return notes
}

// romName names the session's ROM as --rom does.
func (s *session) romName() string {
	if s.boot.ROM.Kind == roms.Builtin {
		return roms.BuiltinName
	}
	return disk.Absolute(s.boot.ROM.Path)
}

// restoreTape puts back a stored machine's tape, if it is still there.
func (s *session) restoreTape(ctx context.Context, notes machinestore.Machine) {
	if c := s.deck.cassette; c == nil || !slices.Equal(c.paths, notes.Tapes) {
		if c, err := openCassette(ctx, notes.Tapes...); err == nil && len(notes.Tapes) > 0 {
			s.insert(c)
		}
	}
	s.machine.Seek(notes.Block)
}

// notesToKeep describes the machine for the store.
func (s *session) notesToKeep(now time.Time) machinestore.Machine {
	k := &s.keeping
	// If the editor has crashed, the copy from before is the one that matters.
	if k.hadEditor && !s.guide.Editor() {
		k.id, k.resumed = machinestore.NewID(), nil
	}
	k.hadEditor, k.last = s.guide.Editor(), now
	notes := s.notes(k.id, now)
	notes.Replaces = k.resumed
	return notes
}

// isRunning reports whether a kept machine is this session's, at some earlier time.
func (k *keeping) isRunning(m machinestore.Machine) bool {
	return m.ID == k.id || k.resumed != nil && m.ID == k.resumed.ID
}

func (d *Controller) keepNowAndThen() {
	k := &d.session.keeping
	if k.due > 0 && d.now.Sub(k.last) >= KeepEvery {
		k.due--
		d.keep(stillRunning)
	}
}

// occasion says whether there will be another chance to keep a machine.
type occasion bool

const stillRunning, lastChance occasion = false, true

// keep writes the machine to the store in the background, if the user has done anything to it.
func (d *Controller) keep(when occasion) {
	s, store, saves, name := d.session, d.options.Store, d.options.Saves, d.session.fileName()
	if !s.keeping.worked {
		return
	}
	notes, state := s.notesToKeep(d.now), romswap.Snapshot(s.machine)
	earlier, done := d.writing, make(chan struct{})
	d.writing = done
	d.inBackground(func() func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		err := store.Write(notes, state)
		if err != nil && when == lastChance {
			err = rescue(state, saves, name, err)
		} else if err != nil {
			err = fmt.Errorf("the machine could not be kept: %w", err)
		}
		return func() {
			if err != nil && when == lastChance {
				// It stays, since it says where the work is.
				d.post(notes.ID, Notice{Text: err.Error(), IsError: true}, 0)
				return
			}
			if d.report(err) {
				return
			}
			notes.Story = nil
			d.others = slices.Insert(slices.DeleteFunc(d.others, func(m machinestore.Machine) bool {
				return m.ID == notes.ID || notes.Replaces != nil && m.ID == notes.Replaces.ID
			}), 0, notes)
		}
	})
}

// setAside keeps the machine as it is for good: what follows is kept as another.
func (d *Controller) setAside() {
	d.keep(lastChance)
	d.session.keeping = keeping{id: machinestore.NewID()}
}

// setAsideEditor comes before going back in time, which could lose part of an unsaved adventure.
func (d *Controller) setAsideEditor() {
	// Going back in several steps sets it aside only once.
	if s := d.session; s.guide.Editor() && s.keeping.worked && d.now.Sub(s.keeping.setAside) > RewindReach {
		d.setAside()
		s.keeping.setAside = d.now
	}
}

// rescue puts a machine wherever it can go, when the store has failed, and returns what to tell the user.
func rescue(state *snapshot.Snapshot, saves, name string, cause error) error {
	for _, folder := range []string{made(saves), os.TempDir()} {
		path := disk.UnusedPath(folder, name, ".szx", true)
		if host.WriteSnapshot(path, state) == nil {
			return fmt.Errorf("%w; the machine is in %s instead", cause, disk.Absolute(path))
		}
	}
	return fmt.Errorf("the machine could not be kept: %w", cause)
}
