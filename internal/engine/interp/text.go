package interp

import (
	"strconv"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
)

const (
	columns    = 32
	terminator = 0xFF
)

var separators = func() (is [256]bool) {
	for c := range is {
		is[c] = gac.IsSeparator(byte(c))
	}
	return is
}()

// text is a message, a description or a name.
type text struct {
	codes    []byte // with the terminator
	controls bool   // some code is not printed as a character
	gaps     []gap
}

// gap is a separator, after which the line may break.
type gap struct {
	end   int32 // of the text up to it
	ahead uint8 // what lookAhead finds, unless the separator ends the text
}

func newText(s string) *text {
	t := &text{codes: append([]byte(s), terminator)}
	for i, c := range []byte(s) {
		t.controls = t.controls || c < ' ' || c >= firstToken
		if separators[c] {
			t.gaps = append(t.gaps, gap{int32(i + 1), lookAhead(t.codes, i+1)})
		}
	}
	return t
}

// lookAhead measures the word that starts at next. It never looks at the first character, so where that is the
// terminator it measures whatever lies beyond. Like the original, it counts in one byte.
func lookAhead(codes []byte, next int) uint8 {
	end := next + 1
	for end < len(codes) && !separators[codes[end]] && codes[end] != terminator {
		end++
	}
	return uint8(end - next)
}

// breaks reports whether a word of some length starts a new line. It may not end in the last column.
func breaks(column, ahead uint8) bool { return column+1+ahead > columns }

func (m *machine) message(number uint8) {
	t := m.game.messages[number]
	if t == nil {
		m.fail(trace.MessageNotFound)
	}
	m.messages = append(m.messages, number)
	m.print(t)
}

// buffer decodes a text into the text buffer. One that overflows it overwrites the original's code.
func (m *machine) buffer(t *text) {
	if len(t.codes) > trace.TextSize {
		m.halt(trace.EndHang, "")
	}
	if m.buffers != nil {
		copy(m.buffers.Text[:], t.codes)
	}
}

func (m *machine) print(t *text) {
	m.buffer(t)
	switch {
	case m.buffers == nil:
	case t.controls || m.cursor.wanted != 0 || m.observer != nil:
		m.printCodes(m.buffers.Text[:], len(t.codes)-1)
	default:
		m.printWords(t)
	}
}

// printString prints one of the engine's own strings, which does not pass through the text buffer.
func (m *machine) printString(s string) {
	if m.buffers != nil {
		m.printCodes([]byte(s), len(s))
	}
}

// printCodes prints the first n codes one by one, as the original does.
func (m *machine) printCodes(codes []byte, n int) {
	for i, c := range codes[:n] {
		m.put(c)
		if separators[c] && breaks(m.cursor.column, lookAhead(codes, i+1)) {
			m.newline()
		}
	}
}

// printWords does what printCodes would, a line at a time.
func (m *machine) printWords(t *text) {
	size := int32(len(t.codes) - 1)
	start, column := int32(0), m.cursor.column // of the line in hand
	for _, g := range t.gaps {
		if g.end == size {
			g.ahead = lookAhead(m.buffers.Text[:], int(size))
		}
		if breaks(columnAfter(column, g.end-start), g.ahead) {
			m.text = append(append(m.text, t.codes[start:g.end]...), '\n')
			start = g.end
			column = 0
		}
	}
	if start < size {
		m.text = append(m.text, t.codes[start:size]...)
		column = columnAfter(column, size-start)
	}
	m.cursor.column = column
}

// columnAfter returns how many columns of the row are used after n > 0 more characters.
func columnAfter(column uint8, n int32) uint8 { return (column+uint8(n)-1)%columns + 1 }

func (m *machine) printNumber(n uint16) {
	var digits [5]byte
	for _, c := range strconv.AppendUint(digits[:0], uint64(n), 10) {
		m.put(c)
	}
}
