package spectrum

import "github.com/zxgac/zxgac/ula"

// The ZX Printer answers any port with this address line low. FB is the usual one.
const printerLine = 0x04

// Bits of the printer's port.
const (
	slowOut   = 0x02
	stopOut   = 0x04
	stylusOut = 0x80

	// printerIdle has bit 6 low, which says that a printer is there.
	printerIdle = 0x3e
	nextDotIn   = 0x01
	stylusIn    = 0x80
)

// The stylus crosses the paper from dot 0 to dot 255, and takes as long as 128 more to come round again.
const (
	paperWidth = 256
	firstDot   = -64
	lastDot    = 319
	// edgeDot is where the stylus meets the contact that tells a program that the paper is near.
	edgeDot = -9

	// The T-states that a dot takes.
	fastDot, slowDot = 220, 440
)

func dotLength(slow bool) uint64 {
	if slow {
		return slowDot
	}
	return fastDot
}

// printer is the ZX Printer's state.
type printer struct {
	head     printHead
	printout Printout
	// column is where on the paper the next character is expected, or paperColumns if that is not known.
	column int
}

// printHead is the motor and the stylus. The zero value is at rest.
type printHead struct {
	// dotLength is 0 while the motor is off. nextDotLength takes its place when the next line starts.
	dotLength, nextDotLength uint64
	// x is the dot under the stylus, which got there at the time since.
	x     int
	since uint64
	// written is x at the last write, or -1 if that was before the paper.
	written int
	stylus  bool
	line    dotLine
	// unknown is set after a snapshot that may have been taken in the middle of a line. Most files do not hold the
	// stylus's place, so until the next write the printer gives every signal that a program could be waiting for.
	unknown bool
}

// dotLine is one line of the paper, with the leftmost dot in the top bit.
type dotLine [paperWidth / 8]byte

func (h *printHead) onPaper() bool { return h.x >= 0 && h.x < paperWidth }

// burn gives the dot under the stylus the stylus's state.
func (h *printHead) burn() {
	if !h.onPaper() {
		return
	}
	bit := byte(0x80) >> (h.x % 8)
	h.line[h.x/8] &^= bit
	if h.stylus {
		h.line[h.x/8] |= bit
	}
}

// catchUp runs the motor up to a time.
func (p *printer) catchUp(now uint64) {
	h := &p.head
	// The difference is signed, as a recording can set the clock back a little.
	for h.dotLength != 0 && int64(now-h.since) >= int64(h.dotLength) {
		h.since += h.dotLength
		h.x++
		switch h.x {
		case paperWidth:
			p.feed()
		case lastDot + 1:
			h.x = firstDot
			h.written = -1
			h.dotLength = h.nextDotLength
		}
		h.burn()
	}
}

func (p *printer) feed() {
	p.printout.addLine(p.head.line)
	p.head.line = dotLine{}
}

func (p *printer) read(now uint64) byte {
	p.catchUp(now)
	h := &p.head
	value := byte(printerIdle)
	if h.unknown {
		return value | stylusIn | nextDotIn
	}
	if h.dotLength == 0 {
		return value
	}
	if h.stylus || h.x >= edgeDot && h.x < 0 {
		value |= stylusIn
	}
	if h.x > h.written {
		value |= nextDotIn
	}
	return value
}

func (p *printer) write(value byte, now uint64) {
	p.catchUp(now)
	h := &p.head
	if value&stopOut != 0 {
		if h.dotLength != 0 && h.onPaper() {
			p.feed()
		}
		*h = printHead{}
		return
	}
	if h.dotLength == 0 {
		*h = printHead{x: firstDot, since: now}
	}
	h.nextDotLength = dotLength(value&slowOut != 0)
	if h.x < 0 {
		h.dotLength = h.nextDotLength
	}
	h.stylus = value&stylusOut != 0
	// The first write decides a dot. The ROM lifts the stylus again before the last dot of a line is over.
	if h.x > h.written {
		h.burn()
	}
	h.written = max(h.x, -1)
}

type printerDevice struct{}

func (printerDevice) attach(m *Machine) (remove func()) {
	return m.hookPrinting(m.notePrintedCode, m.noteCopiedScreen)
}

func (printerDevice) in(m *Machine, port uint16, t int) (value byte, answers bool) {
	if port&printerLine != 0 {
		return 0, false
	}
	return m.printer.read(m.clockAt(t)), true
}

func (printerDevice) out(m *Machine, port uint16, value byte, t int) {
	if port&printerLine == 0 {
		m.printer.write(value, m.clockAt(t))
	}
}

func (printerDevice) endFrame(m *Machine) { m.printer.catchUp(m.clockAt(ula.FrameLength)) }

func (printerDevice) reset(m *Machine) { m.printer.head = printHead{} }
