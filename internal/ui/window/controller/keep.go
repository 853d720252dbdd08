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

// stored is the state of an instance's copy in the store.
type stored struct {
	id string
	// resumed is the ID of the machine that the instance carries on from, which stays as it is.
	resumed string
	// used is set once the user has done something, so that a machine that was only looked at is not kept.
	used bool
	// due counts the periodic writes still to come: one after the last key, and one more for its effects.
	due  int
	last time.Time
	// hadEditor is set if the copy holds the editor.
	hadEditor bool
	// setAside is when the editor was last set aside.
	setAside time.Time
}

// markUsed records that the user has done something to the machine.
func (inst *instance) markUsed() {
	inst.stored.used = true
	inst.stored.due = 2
	inst.deck.offered = nil
}

func (inst *instance) notes(id string, now time.Time) machinestore.Machine {
	notes := machinestore.Machine{
		ID: id, Time: now, Name: inst.name, Summary: inst.gamePanel.Summary(), Editor: inst.gamePanel.Editor(),
		File: inst.path, Part: inst.part, Source: inst.isSource, BASIC: inst.isBASIC, ROM: inst.romName(),
		Saved: slices.Clone(inst.saves.paths), Story: inst.gamePanel.Story(),
	}
	if cas, status := inst.deck.cassette, inst.machine.Deck(); cas != nil {
		notes.Tapes, notes.Block = cas.paths, status.Block
	}
	for _, cas := range inst.deck.earlier {
		notes.EarlierTapes = append(notes.EarlierTapes, cas.paths[0])
	}
	return notes
}

// romName names the instance's ROM as --rom does.
func (inst *instance) romName() string {
	if inst.boot.ROM.Kind == roms.Builtin {
		return roms.BuiltinName
	}
	if inst.boot.ROM.Path == "" {
		return "" // the snapshot has its own
	}
	return disk.Absolute(inst.boot.ROM.Path)
}

// restoreTape puts back a stored machine's tape, if it is still there.
func (inst *instance) restoreTape(ctx context.Context, notes machinestore.Machine) {
	if cas := inst.deck.cassette; cas == nil || !slices.Equal(cas.paths, notes.Tapes) {
		if cas, err := openCassette(ctx, notes.Tapes...); err == nil && len(notes.Tapes) > 0 {
			inst.insert(cas)
		}
	}
	inst.machine.Seek(notes.Block)
}

// notesToKeep describes the machine for the store.
func (inst *instance) notesToKeep(now time.Time) machinestore.Machine {
	k := &inst.stored
	// If the editor has crashed, the copy from before is the one that matters.
	if k.hadEditor && !inst.gamePanel.Editor() {
		k.id = machinestore.NewID()
		k.resumed = ""
	}
	k.hadEditor = inst.gamePanel.Editor()
	k.last = now
	notes := inst.notes(k.id, now)
	notes.From = k.resumed
	return notes
}

// isRunning reports whether a kept machine is this instance's, at some earlier time.
func (k *stored) isRunning(m machinestore.Machine) bool {
	return m.ID == k.id || m.ID == k.resumed
}

func (c *Controller) keepPeriodically() {
	k := &c.current.stored
	if k.due > 0 && c.now.Sub(k.last) >= KeepEvery {
		k.due--
		c.keep(stillRunning)
	}
}

// occasion says whether there will be another chance to keep a machine.
type occasion bool

const stillRunning, lastChance occasion = false, true

// keep writes the machine to the store in the background, if the user has done anything to it.
func (c *Controller) keep(when occasion) {
	if inst := c.current; inst.stored.used {
		c.store(inst.notesToKeep(c.now), romswap.Snapshot(inst.machine), when)
	}
}

// store writes a machine in the background, after those that are already on their way.
func (c *Controller) store(notes machinestore.Machine, state *snapshot.Snapshot, when occasion) {
	store := c.options.Store
	saves := c.options.Saves
	name := c.current.fileName()
	earlier := c.writing
	done := make(chan struct{})
	c.writing = done
	c.inBackground(func() func() {
		defer close(done)
		if earlier != nil {
			<-earlier
		}
		err := store.Write(notes, state)
		if when == stillRunning {
			// The copy that is written every few seconds takes no more room, so the others need not be read for it.
			return func() { c.report(notKept(err)) }
		}
		if err != nil {
			err = rescue(state, saves, name, err)
		}
		store.Prune()
		list := store.List()
		return func() {
			if err != nil {
				// The notice stays until it is dismissed, since it says where the machine was saved.
				c.post(notes.ID, Notice{Text: err.Error(), IsError: true}, 0)
				return
			}
			c.others = list
		}
	})
}

// notKept explains a failure of the store. It returns nil if there was none.
func notKept(cause error) error {
	if cause == nil {
		return nil
	}
	return fmt.Errorf("the machine could not be kept: %w", cause)
}

// setAside stores the machine as it is now. Later changes are stored under a new ID.
func (c *Controller) setAside() {
	c.keep(lastChance)
	c.current.stored = stored{id: machinestore.NewID()}
}

// setAsideEditor comes before going back in time, which could lose part of an unsaved adventure.
func (c *Controller) setAsideEditor() {
	// Going back in several steps sets it aside only once.
	if inst := c.current; inst.gamePanel.Editor() && inst.stored.used && c.now.Sub(inst.stored.setAside) > RewindReach {
		c.setAside()
		inst.stored.setAside = c.now
	}
}

// rescue puts a machine wherever it can go, when the store has failed, and returns what to tell the user.
func rescue(state *snapshot.Snapshot, saves, name string, cause error) error {
	for _, folder := range []string{ensureFolder(saves), os.TempDir()} {
		path := disk.UnusedPath(folder, name, ".szx", true)
		if host.WriteSnapshot(path, state) == nil {
			return fmt.Errorf("%w; the machine is in %s instead", cause, disk.Absolute(path))
		}
	}
	return notKept(cause)
}
