package session

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/spectrum"
)

// framesBetweenSearches is how often memory is searched for an engine. A search takes longer than an idle frame.
const framesBetweenSearches = 8

// Follower keeps an observer on whatever GAC engine is in a machine's memory.
type Follower struct {
	// Engine is nil while there is none in memory.
	Engine *live.Observer

	machine *spectrum.Machine
	events  live.Events
	changed func()
	unhook  []func()
}

// Follow attaches a follower to a machine, until Close. It calls changed each time that Engine has changed.
// The first search is made when the machine runs, or by Find.
func Follow(m *spectrum.Machine, events live.Events, changed func()) *Follower {
	f := &Follower{machine: m, events: events, changed: changed}
	// A tape can load and start within one frame.
	atEntry := m.Hook(gac.EntryAddress, f.Find)
	eachFrame := m.OnFrame(func() {
		if m.Frames()%framesBetweenSearches == 0 {
			f.Find()
		}
	})
	f.unhook = []func(){atEntry, eachFrame}
	return f
}

// Close detaches the follower, and lets go of the engine.
func (f *Follower) Close() {
	for _, remove := range f.unhook {
		remove()
	}
	f.drop()
}

func (f *Follower) drop() {
	if f.Engine != nil {
		f.Engine.Close()
		f.Engine = nil
		f.changed()
	}
}

// Find takes up an engine that has been loaded, and lets go of one that has been overwritten.
func (f *Follower) Find() {
	found, err := live.Find(f.machine)
	if f.Engine != nil && (err != nil || found.Original() != f.Engine.Original()) {
		f.drop()
	}
	if f.Engine == nil && err == nil {
		f.Engine = found.Observe(f.events)
		f.changed()
	}
}

// Resync is called after the machine has been put back to another time.
func (f *Follower) Resync() {
	f.Find()
	if f.Engine != nil {
		f.Engine.Resync()
	}
}
