package live

import (
	"bytes"
	"slices"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/engine/original"
)

// Events are what an Observer reports. Any may be nil. Each is called from a hook, before the engine acts, and may
// call [spectrum.Machine.Stop].
type Events struct {
	// Turn has the record each time the engine is about to read something, or the game has ended or failed.
	Turn func(trace.Record)
	// NewGame is called when a game has been set up, before its first room is described.
	NewGame func()
	// Command has each line that is entered at the prompt. It may put another in memory, at [trace.LineAddress].
	Command func(line string)
	// Step has each opcode and constant.
	Step func(trace.Step)
	// Fired has each condition that fires, after the Step that decides it.
	Fired   func(gac.ConditionID)
	Message func(number uint8)
	Room    func(number uint16)
	Picture func(number uint16)
}

// Observer records the turns of a game that something else plays. It changes nothing in the machine.
type Observer struct {
	*Game
	events   Events
	removers []func()

	record trace.Record
	text   []byte
	stack  [gac.StackDepth]uint16
	index  *index
	// indexed is set once the index has been checked against memory, which is done again after each wait.
	indexed bool
	situation
}

// situation is what the hooks so far have shown about where the engine is.
type situation struct {
	condition *placedCondition // nil unless a table is running
	playing   bool
	echoing   bool
	holding   bool
}

// Observe attaches an observer, until [Observer.Close]. The game may be at any point, and the editor may be in use:
// its test games are recorded.
func (g *Game) Observe(events Events) *Observer {
	o := &Observer{Game: g, events: events}
	l := &g.layout
	o.hook(l.Seeded, o.newGame)
	o.hook(l.Step, o.step)
	o.hook(l.TableEnd, o.tableEnded)
	o.hook(l.Print, o.print)
	o.hook(l.Message, o.message)
	o.hook(l.Describe, o.describe)
	o.hook(l.Picture, o.picture)
	o.hook(l.HoldPoll, func() { o.holding, o.indexed = true, false })
	o.hook(l.Prompt, func() { o.ask(trace.EndPrompt) })
	o.hook(l.Prompt+callSize, o.commandRead)
	o.hook(l.Name, func() { o.ask(trace.EndName) })
	o.hook(l.Name+callSize, o.lineRead)
	o.hook(l.Quit, func() { o.ask(trace.EndKey) })
	o.hook(l.Quit+callSize, o.keyRead)
	o.hook(l.Over, func() { o.end(trace.EndOver, "") })
	o.hook(l.Fail, o.failed)
	// The original takes any error of the ROM's by starting again.
	o.hook(gac.EntryAddress, o.crashed)
	if l.isOriginal() {
		o.hook(l.editorEntry, o.crashed)
		o.hook(l.tableStop, o.tableEnded)
	}
	o.Resync()
	return o
}

func (o *Observer) hook(address uint16, call func()) {
	o.removers = append(o.removers, o.machine.Hook(address, call))
}

// Close detaches the observer.
func (o *Observer) Close() {
	for _, remove := range o.removers {
		remove()
	}
	o.removers = nil
}

// Resync forgets the turn so far. Call it after the machine has been rewound or restored.
func (o *Observer) Resync() {
	o.record = trace.Record{}
	o.text = o.text[:0]
	o.indexed = false
	reading := o.inside(o.layout.Prompt) || o.inside(o.layout.Name)
	o.situation = situation{playing: o.inGame(), echoing: reading}
}

// Pending returns the turn so far, which has no End. It has the text that is on show during a HOLD.
func (o *Observer) Pending() trace.Record {
	r := o.record
	r.Text, r.State = string(o.text), o.State()
	r.Fired = slices.Clone(r.Fired)
	r.Messages = slices.Clone(r.Messages)
	r.Rooms = slices.Clone(r.Rooms)
	r.Holds = slices.Clone(r.Holds)
	return r
}

// Waiting returns what the game is reading from the keyboard: EndPrompt, EndKey, EndName, or EndOver for the key
// that starts another game. It is empty at any other time.
func (o *Observer) Waiting() trace.End {
	end, _ := o.question()
	return end
}

// Playing reports whether a game is in progress, and not the editor, an error report or some other program.
func (o *Observer) Playing() bool { return o.playing }

// Holding reports whether the game is in a HOLD.
func (o *Observer) Holding() bool { return o.playing && o.holding }

// FinishPicture runs the machine until the picture that is being drawn, if any, is complete. Called after each frame
// and before that frame is shown, it makes pictures instant. It reports false if something stopped the machine.
func (o *Observer) FinishPicture() (finished bool) {
	drew := false
	for frames := 0; o.playing && o.inside(o.layout.Picture) && frames < maxPictureFrames; frames++ {
		drew = true
		if !o.machine.RunFrame() {
			return false
		}
	}
	// The beam had passed the top of the picture when the last of it was drawn.
	return !drew || o.machine.RunFrame()
}

func (o *Observer) newGame() {
	o.situation = situation{playing: true}
	o.indexed = false
	if o.events.NewGame != nil {
		o.events.NewGame()
	}
}

func (o *Observer) currentIndex() *index {
	if !o.indexed {
		if mem := o.machine.Memory(); !o.index.describes(mem) {
			o.index = newIndex(mem)
		}
		o.indexed = true
	}
	return o.index
}

func (o *Observer) step() {
	address := o.machine.Registers().HL
	c := o.currentIndex().at(address)
	o.situation = situation{condition: c, playing: true}
	if c == nil {
		return
	}
	code := gac.Code(o.machine.Memory()[c.address:])
	in := code.At(int(address - c.address))
	if o.events.Step != nil {
		o.events.Step(trace.Step{Condition: c.id, Instruction: in, Stack: o.readStack()})
	}
	if in.Op == gac.OpHold {
		if frames, ok := o.top(); ok {
			o.record.Holds = append(o.record.Holds, trace.Hold{At: len(o.text), Frames: frames})
		}
	}
	if address != c.trigger {
		return
	}
	if truth, _ := o.top(); truth != 0 || !c.guarded {
		o.record.Fired = append(o.record.Fired, c.id)
		if o.events.Fired != nil {
			o.events.Fired(c.id)
		}
	}
}

func (o *Observer) depth() uint16 {
	return min((o.machine.Word(original.StackPointer)-original.Stack)/2, gac.StackDepth)
}

func (o *Observer) top() (value uint16, ok bool) {
	depth := o.depth()
	if depth == 0 {
		return 0, false
	}
	return o.machine.Word(original.Stack + 2*(depth-1)), true
}

func (o *Observer) readStack() []uint16 {
	depth := o.depth()
	for i := range depth {
		o.stack[i] = o.machine.Word(original.Stack + 2*i)
	}
	return o.stack[:depth:depth]
}

func (o *Observer) tableEnded() { o.condition, o.holding = nil, false }

func (o *Observer) print() {
	l := &o.layout
	if !o.playing || o.echoing || l.isOriginal() && o.machine.Word(l.codePointer) != l.firstCode {
		return
	}
	if code := byte(o.machine.Registers().AF >> 8); code == codeNewline || code >= ' ' && code < firstToken {
		o.text = append(o.text, code)
	}
}

func (o *Observer) message() {
	if o.playing {
		number := uint8(o.machine.Registers().BC)
		o.record.Messages = append(o.record.Messages, number)
		notify(o.events.Message, number)
	}
}

func (o *Observer) describe() {
	if o.playing {
		room := o.machine.Registers().HL
		o.record.Rooms = append(o.record.Rooms, room)
		notify(o.events.Room, room)
	}
}

func (o *Observer) picture() {
	if o.playing {
		o.record.Picture = o.machine.Word(o.machine.Registers().HL)
		notify(o.events.Picture, o.record.Picture)
	}
}

func notify[T any](event func(T), value T) {
	if event != nil {
		event(value)
	}
}

func (o *Observer) ask(end trace.End) {
	// The editor reads the names of its data files with the same routine.
	o.playing = o.playing || end == trace.EndPrompt
	if o.playing {
		o.echoing = end != trace.EndKey
		o.end(end, "")
	}
}

// commandRead leaves out a line that BREAK has ended. The original asks again then, and its diagnostics have left
// digits in the line and described the room.
func (o *Observer) commandRead() {
	const carry = 0x01
	broken := o.layout.isOriginal() && o.machine.Registers().AF&carry == 0
	if o.playing && !broken {
		notify(o.events.Command, o.line())
	}
	o.lineRead()
	if broken {
		o.record = trace.Record{}
	}
}

func (o *Observer) line() string {
	line, _, _ := bytes.Cut(o.machine.Memory()[trace.LineAddress:][:trace.LineSize], []byte{0})
	return string(line)
}

func (o *Observer) lineRead() {
	if o.playing {
		o.record.Input = o.line()
		o.echoing = false
		o.indexed = false
	}
}

func (o *Observer) keyRead() {
	if key := byte(o.machine.Registers().AF >> 8); key >= ' ' && key <= '~' {
		o.record.Input = string(key)
	}
	o.indexed = false
}

func (o *Observer) failed() {
	m := o.machine
	if code := m.Memory()[m.Word(m.Registers().SP)]; code == codeCrash {
		o.abandon(trace.EndHang, "")
	} else if reason, ok := reasons[code]; ok {
		o.abandon(trace.EndError, reason)
	}
	o.situation = situation{}
}

func (o *Observer) crashed() { o.abandon(trace.EndError, trace.ROMError) }

func (o *Observer) abandon(end trace.End, reason trace.Reason) {
	if o.playing {
		o.playing = false
		o.end(end, reason)
	}
}

// end closes the record.
func (o *Observer) end(end trace.End, reason trace.Reason) {
	r := o.record
	r.Text = string(o.text)
	r.End = end
	r.Reason = reason
	r.State = o.State()
	if o.condition != nil {
		r.Cause = o.condition.id
	}
	o.record = trace.Record{}
	o.text = o.text[:0]
	o.indexed = false
	o.holding = false
	notify(o.events.Turn, r)
}
