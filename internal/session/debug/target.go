package debug

import (
	"maps"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// target is a machine with what is needed to follow its GAC engine and to stop it at points.
type target struct {
	m *spectrum.Machine
	*session.Follower
	engineLabels map[uint16]string
	// unhook removes the hooks at the ends of the engine's tables.
	unhook []func()
	// attachments remove all else that is attached to the machine.
	attachments []func()
	enginePlace

	onTurn    func(trace.Record)
	onNewGame func()

	armed []*point
	// began is when the points were armed. The instruction that stood ready then stops nothing.
	began timestamp
	// stepping is set while the machine goes an instruction at a time, and so cannot stop inside a hook.
	stepping bool
	// muted is set while a front end has the machine. Nothing stops it then.
	muted bool
	hits  []hit
	// access is the cycle that a watchpoint's condition is about.
	access access
}

// enginePlace is what the engine's memory does not say about where it is.
type enginePlace struct {
	// opcode is the last that was dispatched. Its Condition.Index is 0 when no table is running.
	opcode trace.Step
	// dispatched is when that was.
	dispatched timestamp
	// state is the game as it was at the last event.
	state gac.State
}

type eventKind uint8

const (
	eventOpcode eventKind = iota
	eventFired
	eventMessage
	eventRoom
	eventPicture
	eventTurn
	// eventChange comes before any other event at which the state differs from the one noted.
	eventChange
)

// event is something that the GAC engine is about to do.
type event struct {
	kind   eventKind
	number int
	record *trace.Record
}

func newTarget(m *spectrum.Machine) *target {
	r := &target{m: m}
	events := live.Events{
		Turn: r.turn, NewGame: r.newGame, Step: r.dispatch,
		Fired:   func(gac.ConditionID) { r.matchPoints(event{kind: eventFired}) },
		Message: func(n uint8) { r.matchAfterChange(event{kind: eventMessage, number: int(n)}) },
		Room:    func(n uint16) { r.matchAfterChange(event{kind: eventRoom, number: int(n)}) },
		Picture: func(n uint16) { r.matchAfterChange(event{kind: eventPicture, number: int(n)}) },
	}
	r.Follower = session.Follow(m, events, r.engineChanged)
	// A breakpoint must not miss the first frames of an engine that was not started at its entry.
	eachFrame := m.OnFrame(func() {
		if r.Engine == nil {
			r.Find()
		}
	})
	r.attachments = []func(){eachFrame, r.Close}
	r.Find()
	return r
}

func (r *target) detach() {
	for _, remove := range r.attachments {
		remove()
	}
	r.attachments = nil
}

func (r *target) now() timestamp { return startOfFrame(r.m.Frames()) + timestamp(r.m.TState()) }

// engineChanged is called when an engine has been loaded or overwritten.
func (r *target) engineChanged() {
	if r.Engine == nil {
		for _, remove := range r.unhook {
			remove()
		}
		r.unhook = nil
		r.engineLabels = nil
		r.enginePlace = enginePlace{}
		return
	}
	r.engineLabels = r.Engine.Labels()
	maps.Copy(r.engineLabels, stateLabels)
	for address, label := range r.engineLabels {
		if label == "table_end" || label == "table_stop" {
			r.unhook = append(r.unhook, r.m.Hook(address, r.tableEnded))
		}
	}
	r.noteState()
}

func (r *target) noteState() { r.state = gac.ReadState(r.m.Memory()) }

// matchChange tries the points on what the last opcode changed. Waiting until now keeps a word from being seen half written.
func (r *target) matchChange() {
	if r.state != gac.ReadState(r.m.Memory()) {
		r.matchPoints(event{kind: eventChange})
		r.noteState()
	}
}

func (r *target) matchAfterChange(e event) {
	r.matchChange()
	r.matchPoints(e)
}

func (r *target) dispatch(step trace.Step) {
	r.matchChange()
	step.Stack = slices.Clone(step.Stack)
	r.opcode = step
	r.dispatched = r.now()
	r.matchPoints(event{kind: eventOpcode})
}

func (r *target) tableEnded() {
	r.matchChange()
	r.opcode = trace.Step{}
}

func (r *target) newGame() {
	r.opcode = trace.Step{}
	r.noteState()
	if r.onNewGame != nil {
		r.onNewGame()
	}
}

func (r *target) turn(record trace.Record) {
	if record.Cause.Index == 0 {
		r.tableEnded()
	}
	if r.onTurn != nil {
		r.onTurn(record)
	}
	r.matchAfterChange(event{kind: eventTurn, record: &record})
}

// matchPoints stops the machine at each armed point that an event matches.
func (r *target) matchPoints(e event) {
	for _, p := range r.armed {
		if p.match == nil {
			continue
		}
		if what, ok := p.match(r, e); ok && p.holds(r) {
			h := hit{point: p, what: what}
			if e.kind == eventChange {
				h.by = new(r.opcode)
			}
			r.stop(h)
		}
	}
}

// arm sets some points until the function returned is called.
func (r *target) arm(points ...*point) (disarm func()) {
	r.armed = slices.DeleteFunc(slices.Clone(points), func(p *point) bool { return p.disabled })
	r.began = r.now()
	r.hits = nil
	var removers []func()
	for _, p := range r.armed {
		if p.attach != nil {
			removers = append(removers, p.attach(r, p)...)
		}
	}
	return func() {
		for _, remove := range removers {
			remove()
		}
		r.armed = nil
	}
}

func (r *target) stop(h hit) {
	if r.muted {
		return
	}
	r.hits = append(r.hits, h)
	r.m.Stop()
}

// confirm reports whether a point has been hit. A watchpoint's condition waits until now, when its instruction is done.
func (r *target) confirm() bool {
	r.hits = slices.DeleteFunc(r.hits, func(h hit) bool {
		if h.access == nil {
			return false
		}
		r.access = *h.access
		return !h.point.holds(r)
	})
	if replaying, _ := r.m.Replaying(); len(r.hits) > 0 && !replaying && r.m.TState() >= ula.FrameLength {
		// The frame's time is up, so this only ends it, as a step would have.
		r.m.RunFrame()
	}
	return len(r.hits) > 0
}

func (r *target) save(to *checkpoint) {
	to.at = r.now()
	to.enginePlace = r.enginePlace
	r.m.Save(&to.machine)
}

func (r *target) restore(from *checkpoint) {
	r.m.Rewind(&from.machine)
	r.Resync()
	r.enginePlace = from.enginePlace
}
