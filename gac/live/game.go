package live

import (
	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/spectrum"
)

// Limits, in frames of a fiftieth of a second.
const (
	maxPictureFrames = 6_000
	maxTurnFrames    = 20_000
)

// Game is a GAC engine, with its tables, in a machine. Like the machine, it is for one goroutine.
type Game struct {
	machine *spectrum.Machine
	layout  layout
}

// Find looks for an engine in a machine's memory. It knows the original by its code, whatever has become of the
// strings, the font and the editor, and in spite of small patches. It takes microseconds, so it can be asked each frame.
func Find(m *spectrum.Machine) (*Game, error) {
	l, err := findLayout(m.Memory())
	if err != nil {
		return nil, err
	}
	return &Game{m, l}, nil
}

// Original reports whether the engine is Incentive's, and not this project's player.
func (g *Game) Original() bool { return g.layout.isOriginal() }

// Editor reports whether the program is the editor, and not a runnable adventure.
func (g *Game) Editor() bool {
	// A runnable adventure has one byte over and over in place of the menu.
	m, l := g.machine, &g.layout
	return l.isOriginal() && m.Memory()[l.menuKey] == opcodeCall && m.Word(l.menuKey+1) != opcodeCall*0x101
}

// Database decodes the tables as they now stand. Damaged tables give what is readable, and a [gac.Damage].
func (g *Game) Database() (*gac.Database, error) { return gac.DecodeMemory(g.machine.Memory()) }

// State returns the game in progress. It means nothing before the first game has begun.
func (g *Game) State() gac.State { return gac.ReadState(g.machine.Memory()) }

// inGame reports whether the machine is somewhere inside a game: the engine has the stack, and the editor is not in use.
func (g *Game) inGame() bool {
	m, l := g.machine, &g.layout
	if m.PC() == gac.EntryAddress || g.stackUsed() == 0 {
		return false
	}
	return !l.isOriginal() || m.Word(l.printer) == l.wrapper
}

// stackUsed returns the bytes on the engine's machine stack, or 0 if the stack is elsewhere.
func (g *Game) stackUsed() uint16 {
	const maxUsed = 0x400
	if used := g.layout.StackTop - g.machine.Registers().SP; used <= maxUsed {
		return used
	}
	return 0
}

// frameOf finds a CALL in progress, and returns SP as it was before it.
func (g *Game) frameOf(call uint16) (sp uint16, ok bool) {
	top := g.layout.StackTop
	for used := g.stackUsed(); used >= 2; used -= 2 {
		if g.machine.Word(top-used) == call+callSize {
			return top - used + 2, true
		}
	}
	return g.machine.Registers().SP, g.machine.PC() == call
}

func (g *Game) inside(call uint16) bool {
	_, ok := g.frameOf(call)
	return ok
}

// redo goes back to a CALL in progress, or to another address with the same stack.
func (g *Game) redo(call, address uint16) {
	if sp, ok := g.frameOf(call); ok {
		r := g.machine.Registers()
		// The original reads a line to wherever HL points.
		r.SP = sp
		r.PC = address
		r.HL = trace.LineAddress
		g.machine.SetRegisters(r)
	}
}

// question returns what a game is reading from the keyboard, and the CALL that does it.
func (g *Game) question() (end trace.End, call uint16) {
	switch l := &g.layout; {
	case g.inside(l.Prompt):
		return trace.EndPrompt, l.Prompt
	case g.inside(l.Quit):
		return trace.EndKey, l.Quit
	case g.inside(l.Name) && g.inGame():
		return trace.EndName, l.Name
	case g.inside(l.Again):
		return trace.EndOver, l.Again
	}
	return "", 0
}

// runTo runs the machine until it comes to one of some addresses, and leaves it there.
func (g *Game) runTo(frames int, addresses ...uint16) (arrived bool) {
	m := g.machine
	for _, address := range addresses {
		if m.PC() == address && !m.Registers().Halted {
			return true
		}
		unhook := m.Hook(address, func() {
			arrived = true
			m.Stop()
		})
		defer unhook()
	}
	m.RunFrames(frames)
	return arrived
}
