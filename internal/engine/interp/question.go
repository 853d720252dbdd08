package interp

import (
	"cmp"
	"strings"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

func (m *machine) askToQuit() {
	m.message(gac.MessageAreYouSure)
	m.cursor.column %= columns // showing the cursor wraps a full row
	m.end = trace.EndKey
}

// Refusal returns the key that answers no to QUIT.
func (g *Game) Refusal() string { return strings.ToLower(g.strings.No) }

// Consent returns a key that answers yes to QUIT.
func (g *Game) Consent() string {
	if g.Refusal() == "y" {
		return "e"
	}
	return "y"
}

func (m *machine) askName() {
	m.printString(m.game.strings.AskName)
	m.end = trace.EndName
}

// takeAnswer completes the opcode that asked.
func (m *machine) takeAnswer() {
	switch m.condition.code[m.next-1].op {
	case gac.OpSave:
		m.save()
	case gac.OpLoad:
		m.load()
	default:
		if m.answer != m.game.strings.No && m.answer != m.game.Refusal() {
			m.exit()
		}
	}
}

func (m *machine) save() {
	m.selectWindow()
	if m.buffers == nil {
		return
	}
	m.writeHeader(0, m.answer, savedBlock)
	saved := *m.state
	for n := range gac.StackDepth {
		saved.SetStack(uint8(n), 0)
	}
	for n, value := range m.stack[:m.depth] {
		saved.SetStack(uint8(n), value)
	}
	if m.store.Save(strings.TrimRight(m.answer, " "), saved) != nil {
		m.printString(m.game.strings.TapeError)
	}
}

// load replaces the whole state, flags and words included, except for the place in the typed line.
func (m *machine) load() {
	if m.buffers == nil {
		return
	}
	m.selectWindow()
	m.writeHeader(0, cmp.Or(m.answer, anyName), wantedBlock)
	if loaded, err := m.store.Load(strings.TrimRight(m.answer, " ")); err != nil {
		m.printString(m.game.strings.TapeError)
	} else {
		m.writeHeader(headerSize, m.answer, savedBlock)
		loaded.SetLinePointer(m.state.LinePointer())
		*m.state = loaded
		for n := range m.stack {
			m.stack[n] = loaded.Stack(uint8(n))
		}
	}
	m.newline()
}

// A tape header: its type, a name, then the length and the address of its block.
const (
	headerSize  = 17
	headerCode  = 3
	anyName     = "\xFF"
	savedBlock  = "\x00\x03\xFD\xA1"
	wantedBlock = "\x00\x80"
)

// writeHeader puts a tape header where the original does: over the typed line, whose rest is parsed regardless.
// There is room for two, the one asked for and the one found.
func (m *machine) writeHeader(at int, name, block string) {
	header := m.buffers.Line[at : 2*headerSize]
	for i := range header {
		header[i] = ' '
	}
	header[0] = headerCode
	copy(header[1:], name)
	copy(header[1+trace.MaxName:], block)
}
