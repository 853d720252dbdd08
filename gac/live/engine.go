package live

import (
	"errors"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/sysvar"
	"github.com/zxgac/zxgac/internal/engine/original"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/session/rewind"
	"github.com/zxgac/zxgac/spectrum"
)

// Engine plays a game a line at a time by running its machine code. It reads no input until Restart, Resume or
// SetPosition.
type Engine struct {
	observer *Observer
	machine  *spectrum.Machine
	layout   *layout
	store    trace.Store

	// launch is the machine from which each new game starts.
	launch *spectrum.Checkpoint
	// resumable is set if the machine was on its way to a game's prompt when the engine took it over.
	resumable bool
	rewinder  rewind.Rewinder
	progress

	// These last for one run.
	seed   *uint16
	keys   string
	record trace.Record
}

// progress is all that a checkpoint needs besides the machine.
type progress struct {
	end trace.End
	// tables is memory from the header on, for the next game.
	tables []byte
}

var _ trace.Engine = (*Engine)(nil)

// NewEngine takes over a machine that holds a game or the editor. From then on only the Engine may run it, though
// anything may look at it.
func NewEngine(m *spectrum.Machine) (*Engine, error) {
	g, err := Find(m)
	if err != nil {
		return nil, err
	}
	e := &Engine{machine: m, layout: &g.layout, store: new(trace.MemoryStore)}
	e.keepTables()
	e.prepareLaunch(g)
	e.observer = g.Observe(Events{Turn: e.endTurn, NewGame: e.setSeed, Picture: e.checkPicture})
	m.Hook(e.layout.KeyPoll, e.pressKey)
	m.Hook(e.layout.HoldPoll, g.endHold)
	m.Hook(e.layout.Tape, func() { g.useStore(e.store) })
	m.Hook(0, e.observer.crashed)
	return e, nil
}

func (e *Engine) keepTables() {
	e.tables = append([]byte(nil), e.machine.Memory()[gac.HeaderAddress:]...)
}

// prepareLaunch makes the machine that games start from. The engine and the ROM change their own code and vectors
// while they print and draw, so a machine that was stopped at random first runs to a place where neither is in progress.
func (e *Engine) prepareLaunch(g *Game) {
	l := e.layout
	spare := &Game{e.machine.Clone(), *l}
	m := spare.machine
	if spare.runTo(maxPictureFrames, gac.EntryAddress, l.Step, l.KeyPoll, l.HoldPoll) {
		reporting := l.isOriginal() && spare.inside(l.reportKey)
		e.resumable = !reporting && (!g.Editor() || spare.inGame())
	} else {
		m = e.machine.Clone()
	}
	writeBuffers(m.Memory(), new(trace.ReadBuffers(e.machine.Memory())))
	r := m.Registers()
	r.PC = gac.EntryAddress
	r.SP = l.StackTop
	r.IY = sysvar.IY
	r.IFF1 = true
	r.IFF2 = true
	r.Halted = false
	m.SetRegisters(r)
	e.launch = new(spectrum.Checkpoint)
	m.Save(e.launch)
}

func writeBuffers(mem *gac.Memory, b *trace.Buffers) {
	copy(mem[trace.TextAddress:], b.Text[:])
	copy(mem[trace.LineAddress:], b.Line[:])
}

// Restart begins a new game.
func (e *Engine) Restart(seed uint16) (trace.Record, error) {
	return e.start(e.tables, seed), nil
}

func (e *Engine) start(tables []byte, seed uint16) trace.Record {
	e.machine.Rewind(e.launch)
	copy(e.machine.Memory()[gac.HeaderAddress:], tables)
	e.observer.Resync()
	e.seed = &seed
	return e.run("")
}

// Resume carries on from wherever the machine was, such as a snapshot in the middle of a HOLD, until the game wants
// input. A half-typed line is dropped. If the machine was in the editor, at an error report, or at a title page
// that is no part of the engine, a new game begins, and only then is the seed used.
// Once anything else has been played, Resume fails with [trace.ErrStopped].
func (e *Engine) Resume(seed uint16) (trace.Record, error) {
	switch {
	case e.end != "":
		return trace.Record{}, trace.ErrStopped
	case e.resumable:
		e.seed = &seed
		return e.run(""), nil
	}
	return e.Restart(seed)
}

// Input plays a line, a key or a file name.
func (e *Engine) Input(line string) (trace.Record, error) {
	keys, err := trace.Keys(e.end, line)
	if err != nil {
		return trace.Record{}, err
	}
	if e.end != trace.EndKey || keys == "" {
		keys += string(rune(keyEnter))
	}
	r := e.run(keys)
	r.Input = line
	return r, nil
}

// run types some keys, and plays until the next record is complete.
func (e *Engine) run(keys string) trace.Record {
	e.keys, e.record = keys, trace.Record{}
	for frames := 0; e.record.End == ""; frames++ {
		if frames == maxTurnFrames {
			e.observer.end(trace.EndHang, "")
			break
		}
		e.machine.RunFrame()
	}
	e.end, e.seed = e.record.End, nil
	return e.record
}

func (e *Engine) endTurn(r trace.Record) {
	e.record = r
	e.machine.Stop()
}

func (e *Engine) setSeed() {
	if e.seed != nil {
		e.observer.PlantSeed(*e.seed)
	}
}

// checkPicture stops before a picture that would crash the original, which might then never report an error.
func (e *Engine) checkPicture(number uint16) {
	x := e.observer.currentIndex()
	if x.pictures == nil {
		x.pictures = picture.NewSet(x.db.Pictures)
	}
	if fault := x.pictures.Fault(number); fault != nil && fault.Kind == picture.Crash {
		e.observer.abandon(trace.EndHang, "")
	}
}

// pressKey presses the next key. With no line to type it answers any wait but a question.
func (e *Engine) pressKey() {
	mem := e.machine.Memory()
	key := byte(keyEnter)
	if e.keys != "" {
		key, e.keys = e.keys[0], e.keys[1:]
	} else if end, call := e.observer.question(); end.Waiting() {
		if end != trace.EndKey {
			mem[trace.LineAddress] = 0
		}
		e.observer.redo(call, call)
		return
	}
	e.observer.press(key)
}

// Position returns the game as it stands.
func (e *Engine) Position() trace.Position {
	return trace.Position{State: e.observer.State(), Buffers: trace.ReadBuffers(e.machine.Memory())}
}

// SetPosition puts the engine at the prompt of a game in progress.
func (e *Engine) SetPosition(p trace.Position) error {
	mem := e.machine.Memory()
	if e.end != trace.EndPrompt {
		if err := e.reachPrompt(); err != nil {
			return err
		}
	}
	p.State.SetLinePointer(trace.LineAddress)
	p.Line[0] = 0
	p.State.Write(mem)
	writeBuffers(mem, &p.Buffers)
	return nil
}

// reachPrompt starts a game that does nothing but prompt, and then swaps in the real tables.
func (e *Engine) reachPrompt() error {
	empty := gac.Database{Start: 1, Rooms: []gac.Room{{Number: 1}}, Messages: []gac.Message{{Number: gac.MessagePrompt}}}
	tables, err := empty.Encode()
	if err != nil {
		return err
	}
	r := e.start(tables, 0)
	m := e.machine
	copy(m.Memory()[gac.HeaderAddress:], e.tables)
	m.SetWord(gac.RestartAddress, m.Word(gac.StartAddress))
	m.SetWord(original.StackPointer, original.Stack)
	if r.End != trace.EndPrompt {
		return errors.New("the engine does not come to its prompt")
	}
	return nil
}

// Checkpoint returns a function that comes back to this moment. It keeps only what has changed since the last one.
func (e *Engine) Checkpoint() (restore func()) {
	moment := e.rewinder.Save(e.machine)
	progress := e.progress
	situation := e.observer.situation
	return func() {
		e.rewinder.Restore(e.machine, moment)
		e.observer.Resync()
		e.progress, e.observer.situation = progress, situation
	}
}

// SetDatabase replaces the tables, and leaves the position exactly as it is. [gac.State.Adapt] fits that to them.
func (e *Engine) SetDatabase(db *gac.Database) error {
	if e.end == trace.EndKey || e.end == trace.EndName {
		return trace.ErrBusy
	}
	mem := e.machine.Memory()
	patched := *mem
	if e.end != trace.EndPrompt {
		// A game that crashed may have left anything in memory.
		copy(patched[memmap.RAM:], e.launch.RAM[:])
		copy(patched[gac.HeaderAddress:], e.tables)
	}
	if _, err := gac.Patch(&patched, db, gac.PatchOptions{Overwrite: e.observer.Editor()}); err != nil {
		return err
	}
	copy(mem[gac.HeaderAddress:], patched[gac.HeaderAddress:])
	e.keepTables()
	e.resumable = false
	return nil
}

// SetStore says where SAVE and LOAD keep positions.
func (e *Engine) SetStore(s trace.Store) { e.store = s }

// Observe has f called before each opcode and constant.
func (e *Engine) Observe(f func(trace.Step)) { e.observer.events.Step = f }
