package interp

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

// Engine plays a Game with text. It reads no input until Restart or SetPosition.
type Engine struct {
	m        machine
	position trace.Position
	initial  trace.Buffers

	// Records take their short lists from these, which saves an allocation for each.
	fired    []gac.ConditionID
	messages []uint8
	rooms    []uint16
}

var _ trace.Engine = (*Engine)(nil)

// NewEngine returns an engine whose buffers start as given. For the original's very line breaks, those are the
// buffers in the game's own memory.
func NewEngine(g *Game, buffers trace.Buffers) *Engine {
	e := &Engine{initial: buffers, position: trace.Position{Buffers: buffers}}
	e.m = machine{state: &e.position.State, buffers: &e.position.Buffers, opcodes: &opcodes, store: &trace.MemoryStore{}}
	e.m.game = g
	return e
}

// Game returns the game being played.
func (e *Engine) Game() *Game { return e.m.game }

// Restart begins a new game.
func (e *Engine) Restart(seed uint16) (r trace.Record, err error) {
	e.position.Buffers = e.initial
	e.m.restart(seed)
	e.record(&r)
	return r, nil
}

// Input plays a line, a key or a file name.
func (e *Engine) Input(line string) (r trace.Record, err error) {
	m := &e.m
	keys, err := trace.Keys(m.end, line)
	if err != nil {
		return r, err
	}
	from := stageAnswer
	if m.end == trace.EndPrompt {
		from = e.typeLine(keys)
	}
	m.answer = keys
	m.run(from)
	r.Input = line
	e.record(&r)
	return r, nil
}

func (e *Engine) typeLine(keys string) stage {
	line := &e.position.Line
	line[copy(line[:], keys)] = 0
	e.position.State.SetLinePointer(trace.LineAddress)
	e.m.clearFlags(gac.FlagNewLine)
	if keys == "" {
		return stagePrompt
	}
	return stageParse
}

func (e *Engine) record(r *trace.Record) {
	m := &e.m
	r.Text = string(m.text)
	r.End = m.end
	r.Reason = m.reason
	r.Cause = m.cause()
	r.State = e.position.State
	r.Picture = m.picture
	r.Fired = allocate(&e.fired, len(m.fired))
	for i, serial := range m.fired {
		r.Fired[i] = m.game.conditions[serial].ID
	}
	r.Messages = allocate(&e.messages, len(m.messages))
	copy(r.Messages, m.messages)
	r.Rooms = allocate(&e.rooms, len(m.rooms))
	copy(r.Rooms, m.rooms)
	r.Holds = append(r.Holds, m.holds...)
}

// allocate takes n items from a block, and starts another block when that runs out.
func allocate[T any](block *[]T, n int) []T {
	const blockSize = 128
	if n == 0 {
		return nil
	}
	if n > len(*block) {
		*block = make([]T, max(n, blockSize))
	}
	items := (*block)[:n:n]
	*block = (*block)[n:]
	return items
}

// Position returns the game as it stands.
func (e *Engine) Position() trace.Position { return e.position }

// SetPosition puts the engine at the prompt of a game in progress.
func (e *Engine) SetPosition(p trace.Position) error {
	e.position = p
	e.m.progress = progress{game: e.m.game, end: trace.EndPrompt}
	return nil
}

// Checkpoint returns a function that comes back to this moment.
func (e *Engine) Checkpoint() (restore func()) {
	position, progress := e.position, e.m.progress
	return func() { e.position, e.m.progress = position, progress }
}

// SetDatabase compiles other tables, and keeps the position.
func (e *Engine) SetDatabase(db *gac.Database) error {
	if e.m.end == trace.EndKey || e.m.end == trace.EndName {
		return trace.ErrBusy
	}
	e.m.game = Compile(db, e.m.game.strings)
	return nil
}

// SetStore says where SAVE and LOAD keep positions.
func (e *Engine) SetStore(s trace.Store) { e.m.store = s }

// Observe has f called before each instruction, and so turns the short cuts off.
// The Stack is the engine's own: an observer may change its values, to see what would happen.
func (e *Engine) Observe(f func(trace.Step)) { e.ObserveAround(f, nil) }

// ObserveAround is Observe, with a second function that is called after each instruction that does not fail.
func (e *Engine) ObserveAround(before func(trace.Step), after func()) {
	e.m.observer, e.m.afterStep = before, after
}

// Printed tells an observer how many bytes of the coming record's Text there are so far.
func (e *Engine) Printed() int { return len(e.m.text) }
