package interp

// The control codes of the original's screen driver that take parameters or change the column.
const (
	codeLiteral   = 0x01 // a character, printed whatever it is
	codeUnused    = 0x04
	codeLeft      = 0x08
	codeRight     = 0x09
	codeDown      = 0x0A
	codeClear     = 0x0C
	codeReturn    = 0x0D
	codePaper     = 0x0E
	codeInk       = 0x0F
	codeDelete    = 0x10
	codeWindow    = 0x1A
	codeHome      = 0x1E
	codeAt        = 0x1F // column, row, each from 1
	firstToken    = 0xA5 // the driver drops BASIC's keywords
	windowCommand = "\x1A\x01\x1F\x01\x07"
)

var parameters = [' ']uint8{codeLiteral: 1, codeUnused: 1, codePaper: 1, codeInk: 1, codeWindow: 1, codeAt: 2}

// cursor is as much of the screen driver as can affect a line break.
type cursor struct {
	column  uint8 // how many are used on the row, from 0 to 32
	control byte  // the code that is collecting parameters
	wanted  uint8 // how many more it takes
}

// put sends one code to the screen driver.
func (m *machine) put(code byte) {
	c := &m.cursor
	switch {
	case m.buffers == nil || code >= firstToken && c.wanted == 0:
	case c.wanted != 0:
		c.takeParameter(code)
	case code >= ' ':
		m.text = append(m.text, code)
		c.column = columnAfter(c.column, 1)
	case code == codeDown:
		m.text = append(m.text, '\n')
	default:
		c.obey(code)
	}
}

func (c *cursor) obey(code byte) {
	c.control = code
	c.wanted = parameters[code]
	switch code {
	case codeReturn, codeClear, codeHome:
		c.column = 0
	case codeLeft, codeDelete:
		c.column = (c.column + columns - 1) % columns
	case codeRight:
		c.column = columnAfter(c.column, 1)
	}
}

func (c *cursor) takeParameter(code byte) {
	switch {
	case c.control == codeLiteral:
		c.column = columnAfter(c.column, 1)
	case c.control == codeAt && c.wanted == 2:
		c.column = (code - 1) % columns
	}
	c.wanted--
}

func (m *machine) newline() {
	switch {
	case m.buffers == nil:
	case m.cursor.wanted == 0:
		m.text = append(m.text, '\n')
		m.cursor.column = 0
	default:
		m.put(codeReturn)
		m.put(codeDown)
	}
}

// selectWindow goes to the start of the bottom row of some window, without a new line.
func (m *machine) selectWindow() {
	if m.cursor.wanted == 0 {
		m.cursor.column = 0
		return
	}
	for _, code := range []byte(windowCommand) {
		m.put(code)
	}
}
