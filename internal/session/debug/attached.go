package debug

import (
	"context"
	"errors"
	"iter"
	"slices"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/load/boot"
	"github.com/zxgac/zxgac/internal/session"
	"github.com/zxgac/zxgac/internal/session/steps"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/z80"
)

// maxMarks is how many turns and changes back the front end's own state can follow the machine.
const maxMarks = 4096

// FrontEnd is a machine that a front end runs a frame at a time, and what the front end keeps beside it.
type FrontEnd struct {
	Started *boot.Started
	// Typist is the front end's own, if it has one. Commands type through it.
	Typist *spectrum.Typist
	// Known, if set, gives names to the game's numbers.
	Known *game.Game
	// Mark, if set, notes the front end's own state, such as the story of a session.Live. When the command back has
	// moved the machine, the function from the last mark before that moment is called, to put the state back.
	Mark func() (goBack func())
}

// Attached is a debugger on a machine that a front end runs. Like the machine, it is for one goroutine at a time.
//
// From [Attach] to [Attached.Detach], the front end calls [Attached.RunFrame] in place of the machine's own, for as
// long as [Attached.Running] is true. No call takes much longer than a frame: a long command is a coroutine, which
// goes on a little in each RunFrame. Between calls the front end may press keys, change memory and work the tape deck
// as usual. It may even run the machine for a while, and then no point stops it.
type Attached struct {
	d        *Debugger
	frontEnd FrontEnd
	// command is nil while the machine is stopped.
	command *coroutine
	// mayRun is set in RunFrame, which began in the frame firstFrame.
	mayRun     bool
	firstFrame uint64
	// left is the machine as the front end last got it.
	left     machineState
	marks    []mark
	detached bool
}

// coroutine is a command that is under way.
type coroutine struct {
	resume  func() (struct{}, bool)
	suspend func(struct{}) bool
	cancel  context.CancelFunc
	// free is set if it only lets the machine run, and quiet if nothing is to be said of its being cancelled.
	free, quiet bool
}

type mark struct {
	at     timestamp
	goBack func()
}

// machineState is enough of a machine to tell whether the front end has changed it.
type machineState struct {
	at        timestamp
	registers z80.State
	deck      spectrum.DeckStatus
	options   spectrum.Options
	ram       [memorySize - memmap.RAM]byte
	controls  controls
}

// Attach breaks into a machine, and prints where it has stopped. The history for going back begins here.
func Attach(frontEnd FrontEnd, options Options) *Attached {
	a := &Attached{d: newDebugger(options)}
	a.d.attached = a
	a.take(frontEnd)
	a.d.ShowPlace()
	return a
}

func (a *Attached) take(frontEnd FrontEnd) {
	a.frontEnd = frontEnd
	a.d.attach(frontEnd.Started, &frontEndFiles{Files: a.d.options.Files}, frontEnd.Typist)
	if frontEnd.Known != nil {
		a.d.runner.Tables = session.NewTables(frontEnd.Known)
	}
	a.marks = nil
	a.mark()
	a.handOver()
}

// Running reports whether a command is under way. If not, the machine is stopped, perhaps in the middle of a frame.
func (a *Attached) Running() bool { return a.command != nil }

// Obey stops any command that is under way, and starts another. One that only looks or changes something is done on
// return. One that runs the machine goes on in RunFrame. Answers and errors go to Options.Out.
//
// Here, continue does not stop when a game asks for input, and the commands that wait for a point have no limit.
func (a *Attached) Obey(line string) {
	if a.detached {
		return
	}
	a.stopQuietly()
	a.start(func() error { return a.d.obey(line, true) })
}

// RunFrame lets the command that is under way go on, and reports whether a frame has ended. If one has, the front end
// does what it does after any frame. If not, the machine has stopped, or the command is busy with something else.
func (a *Attached) RunFrame() (frameEnded bool) {
	if a.d.now() < a.left.at {
		a.Rewound()
	}
	if a.command == nil {
		return false
	}
	a.mayRun = true
	a.firstFrame = a.d.m.Frames()
	a.resume()
	a.mayRun = false
	return a.d.m.Frames() > a.firstFrame
}

// Break cancels the command that is under way, if there is one, and prints where the machine has stopped.
func (a *Attached) Break() {
	if a.command != nil {
		a.command.cancel()
	}
	for a.command != nil {
		a.resume()
	}
}

// Rewound is called after the front end has put the machine back to another time. The history begins again.
// A machine that was running after continue runs on, and any other command is cancelled.
func (a *Attached) Rewound() { a.restart(a.forgetPast) }

// Replace moves the debugger, with its points and labels, to another machine. In other ways it is like Rewound.
func (a *Attached) Replace(frontEnd FrontEnd) {
	a.restart(func() {
		a.d.forgetPlace()
		a.d.detach()
		a.take(frontEnd)
	})
}

// Detach cancels any command, and takes everything off the machine. The command quit does the same.
func (a *Attached) Detach() {
	a.stopQuietly()
	a.d.detach()
	a.detached = true
}

// Detached reports whether the front end should drop the debugger, and run the machine itself again.
func (a *Attached) Detached() bool { return a.detached }

// Registers returns the lines that the command registers prints. The machine has the values.
func (a *Attached) Registers() []string { return a.d.registerLines() }

// Disassembly returns up to some instructions before PC, and some from PC on.
func (a *Attached) Disassembly(before, from int) []Instruction {
	return a.d.disassembly(a.d.m.PC(), before, from)
}

// Memory returns rows of memory, as the command memory prints them.
func (a *Attached) Memory(address uint16, rows, perRow int) []string {
	return a.d.memoryLines(address, rows*perRow, perRow)
}

// Address works out an expression, such as one that says which memory to show.
func (a *Attached) Address(expression string) (uint16, error) { return a.d.address(expression) }

// Points lists the breakpoints and watchpoints.
func (a *Attached) Points() []Point { return a.d.Points() }

// start runs a command until it ends or wants to run the machine.
func (a *Attached) start(do func() error) {
	ctx, cancel := context.WithCancel(context.Background())
	c := &coroutine{cancel: cancel}
	// Every command is resumed until it ends, so none has to be stopped.
	c.resume, _ = iter.Pull(func(suspend func(struct{}) bool) {
		defer cancel()
		c.suspend = suspend
		err := do()
		switch {
		case errors.Is(err, ErrQuit):
			a.d.detach()
			a.detached = true
		case err != nil && !c.quiet:
			a.d.Explain(err)
		}
	})
	a.d.ctx = ctx
	a.command = c
	a.resume()
}

func (a *Attached) resume() {
	a.takeBack()
	if _, suspended := a.command.resume(); !suspended {
		a.command = nil
	}
	a.handOver()
}

func (a *Attached) stopQuietly() {
	if a.command != nil {
		a.command.quiet = true
	}
	a.Break()
}

// restart makes a change that no command can go on through.
func (a *Attached) restart(change func()) {
	if a.detached {
		return
	}
	wasFree := a.command != nil && a.command.free
	a.stopQuietly()
	change()
	a.handOver()
	if wasFree {
		a.start(a.runFreely)
	}
}

// runFreely is the command continue.
func (a *Attached) runFreely() error {
	a.command.free = true
	return a.d.report(a.d.run())
}

// yield suspends the command until the next RunFrame.
func (a *Attached) yield() {
	if a.command != nil && a.d.ctx.Err() == nil && !a.d.muted {
		a.command.suspend(struct{}{})
	}
}

func (a *Attached) yieldIfDue() {
	if !a.mayRun || a.d.m.Frames() != a.firstFrame {
		a.yield()
	}
}

func (s *machineState) read(r *target) {
	s.at = r.now()
	s.registers = r.m.Registers()
	s.deck = r.m.Deck()
	s.options = r.m.Options()
	copy(s.ram[:], r.m.Memory()[memmap.RAM:])
	s.controls.keys, s.controls.joystick = r.m.Controls()
}

func (a *Attached) handOver() {
	a.d.muted = true
	a.left.read(a.d.target)
}

// takeBack puts in the history whatever the front end has done to the machine since handOver.
func (a *Attached) takeBack() {
	a.d.muted = false
	var now machineState
	now.read(a.d.target)
	if a.d.m.TState() < longestInterrupt {
		// The history logs keys that change between frames.
		now.controls = a.left.controls
	}
	switch {
	case now.at < a.left.at:
		a.forgetPast()
	case now != a.left:
		a.d.edited()
		a.mark()
	}
}

func (a *Attached) forgetPast() {
	d := a.d
	d.forgetPlace()
	d.Resync()
	d.enginePlace = enginePlace{}
	d.noteState()
	d.history.start(d.target)
	a.marks = nil
	a.mark()
}

func (a *Attached) mark() {
	if a.frontEnd.Mark == nil {
		return
	}
	if len(a.marks) == maxMarks {
		a.marks = slices.Delete(a.marks, 0, maxMarks/8)
	}
	a.marks = append(a.marks, mark{at: a.d.now(), goBack: a.frontEnd.Mark()})
}

// wentBack is called when a command has moved the machine to an earlier moment.
func (a *Attached) wentBack() {
	// A person has the keyboard, so no key is pressed again.
	a.d.history.future = []controls{{at: startOfFrame(a.d.m.Frames() + 1)}}
	for len(a.marks) > 1 && a.marks[len(a.marks)-1].at > a.d.now() {
		a.marks = a.marks[:len(a.marks)-1]
	}
	if len(a.marks) > 0 {
		a.marks[len(a.marks)-1].goBack()
	}
}

// frontEndFiles leaves what the Spectrum saves to the front end, until the command record asks for a copy.
type frontEndFiles struct {
	steps.Files
	recording bool
}

func (f *frontEndFiles) Record(path string) error {
	err := f.Files.Record(path)
	f.recording = f.recording || err == nil
	return err
}

func (f *frontEndFiles) AddBlock(block []byte) {
	if f.recording {
		f.Files.AddBlock(block)
	}
}
