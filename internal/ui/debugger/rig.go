package debugger

import (
	"maps"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/live"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

// rig is a machine with what is needed to follow its GAC engine and to stop it at points.
type rig struct {
	m *spectrum.Machine
	// engine is nil while there is none in memory.
	engine       *live.Observer
	engineLabels map[uint16]string
	detach       []func()
	scene

	onTurn    func(trace.Record)
	onNewGame func()

	armed []*point
	// began is when the points were armed. The instruction that stood ready then stops nothing.
	began moment
	// stepping is set while the machine goes an instruction at a time, and so cannot stop inside a hook.
	stepping bool
	hits     []hit
	// access is the cycle that a watchpoint's condition is about.
	access access
}

// scene is what the engine's memory does not say about where it is.
type scene struct {
	// opcode is the last that was dispatched. Its Condition.Index is 0 when no table is running.
	opcode trace.Step
	// dispatched is when that was.
	dispatched moment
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
	// eventChange comes before any other event at which the state differs from the scene's.
	eventChange
)

// event is something that the GAC engine is about to do.
type event struct {
	kind   eventKind
	number int
	record *trace.Record
}

func newRig(m *spectrum.Machine) *rig {
	r := &rig{m: m}
	r.findEngine()
	m.OnFrame(func() {
		const framesBetweenSearches = 8
		if r.engine == nil || m.Frames()%framesBetweenSearches == 0 {
			r.findEngine()
		}
	})
	return r
}

func (r *rig) now() moment { return startOfFrame(r.m.Frames()) + moment(r.m.TState()) }

// findEngine follows an engine that has been loaded, and lets go of one that has been overwritten.
func (r *rig) findEngine() {
	game, err := live.Find(r.m)
	if r.engine != nil && (err != nil || game.Original() != r.engine.Original()) {
		for _, remove := range r.detach {
			remove()
		}
		r.engine, r.engineLabels, r.scene = nil, nil, scene{}
	}
	if r.engine != nil || err != nil {
		return
	}
	r.engine = game.Observe(live.Events{
		Turn: r.turn, NewGame: r.newGame, Step: r.dispatch,
		Fired:   func(gac.ConditionID) { r.tell(event{kind: eventFired}) },
		Message: func(n uint8) { r.notice(event{kind: eventMessage, number: int(n)}) },
		Room:    func(n uint16) { r.notice(event{kind: eventRoom, number: int(n)}) },
		Picture: func(n uint16) { r.notice(event{kind: eventPicture, number: int(n)}) },
	})
	r.engineLabels, r.detach = game.Labels(), []func(){r.engine.Close}
	maps.Copy(r.engineLabels, stateLabels)
	for address, label := range r.engineLabels {
		if label == "table_end" || label == "table_stop" {
			r.detach = append(r.detach, r.m.Hook(address, r.tableEnded))
		}
	}
	r.noteState()
}

func (r *rig) noteState() { r.state = gac.ReadState(r.m.Memory()) }

// settle tells of what the last opcode changed. Waiting until now keeps a word from being seen half written.
func (r *rig) settle() {
	if r.state != gac.ReadState(r.m.Memory()) {
		r.tell(event{kind: eventChange})
		r.noteState()
	}
}

func (r *rig) notice(e event) {
	r.settle()
	r.tell(e)
}

func (r *rig) dispatch(step trace.Step) {
	r.settle()
	step.Stack = slices.Clone(step.Stack)
	r.opcode, r.dispatched = step, r.now()
	r.tell(event{kind: eventOpcode})
}

func (r *rig) tableEnded() {
	r.settle()
	r.opcode = trace.Step{}
}

func (r *rig) newGame() {
	r.opcode = trace.Step{}
	r.noteState()
	if r.onNewGame != nil {
		r.onNewGame()
	}
}

func (r *rig) turn(record trace.Record) {
	if record.Cause.Index == 0 {
		r.tableEnded()
	}
	if r.onTurn != nil {
		r.onTurn(record)
	}
	r.notice(event{kind: eventTurn, record: &record})
}

func (r *rig) tell(e event) {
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
func (r *rig) arm(points ...*point) (disarm func()) {
	r.armed = slices.DeleteFunc(slices.Clone(points), func(p *point) bool { return p.disabled })
	r.began, r.hits = r.now(), nil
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

func (r *rig) stop(h hit) {
	r.hits = append(r.hits, h)
	r.m.Stop()
}

// confirm reports whether a point has been hit. A watchpoint's condition waits until now, when its instruction is done.
func (r *rig) confirm() bool {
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

func (r *rig) save(to *checkpoint) {
	to.at, to.scene = r.now(), r.scene
	r.m.Save(&to.machine)
}

func (r *rig) restore(from *checkpoint) {
	r.m.Rewind(&from.machine)
	if r.findEngine(); r.engine != nil {
		r.engine.Resync()
	}
	r.scene = from.scene
}
