// Package picture draws GAC's pictures exactly as the engine does, and says when the engine could not.
//
// Every picture starts black on white, so no colour carries from one to the next but the border's.
package picture

import (
	"errors"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/memmap"
)

// Set is the pictures of a game. It does not change, and may be shared between goroutines.
type Set struct {
	commands map[uint16][]gac.Command
	numbers  []uint16
	faults   map[uint16]*Fault
	depths   map[uint16]int
	time     int64 // of drawing them all, in T-states
	// originals stand in place of some of the commands.
	originals map[uint16]Original
}

// NewSet surveys pictures, in time that grows with their size alone. They must not change afterwards.
func NewSet(pictures []gac.Picture) *Set {
	s := &Set{commands: make(map[uint16][]gac.Command, len(pictures)), faults: map[uint16]*Fault{}, depths: map[uint16]int{}}
	for _, p := range pictures {
		if !s.Has(p.Number) {
			s.commands[p.Number] = p.Commands
			s.numbers = append(s.numbers, p.Number)
		}
	}
	s.findFaults()
	return s
}

// Numbers lists the pictures in stored order, each once.
func (s *Set) Numbers() []uint16 { return s.numbers }

// Has reports whether a picture is defined.
func (s *Set) Has(number uint16) bool {
	_, ok := s.commands[number]
	return ok || s.originals[number] != nil
}

// Fault says what goes wrong when the engine draws a picture, or returns nil. It draws nothing, and costs one look-up.
func (s *Set) Fault(number uint16) *Fault { return s.faults[number] }

// Depth returns how deep a picture's CALLs nest, as far as any fatal fault.
func (s *Set) Depth(number uint16) int { return s.depths[number] }

// ErrTooSlow says that drawing all the pictures would take far too long.
var ErrTooSlow = errors.New("the pictures would take the Spectrum more than four hours to draw")

// CheckTotal returns ErrTooSlow if the pictures are too slow to draw all at once. Any one of them is quick enough.
func (s *Set) CheckTotal() error {
	if s.time > totalTime {
		return ErrTooSlow
	}
	return nil
}

// Draw clears the top 16 character rows and draws a picture there, up to any fatal fault.
// It takes and returns the border's colour. An undefined picture is blank.
func (s *Set) Draw(screen *Screen, border uint8, number uint16) uint8 {
	d := drawing{canvas: canvas{screen: screen, border: border}, set: s, timeLeft: hangTime}
	if fault := s.Fault(number); fault != nil && fault.Kind == Hang {
		d.timeLeft = glimpseTime
	}
	d.clear()
	d.run(number, 0)
	return d.border
}

// Render draws a picture on a white screen.
func (s *Set) Render(number uint16) (screen *Screen, border uint8) {
	const white = 7
	screen = new(Screen)
	paint(screen[memmap.BitmapSize:], blackOnWhite)
	return screen, s.Draw(screen, white, number)
}

type drawing struct {
	canvas
	set      *Set
	timeLeft int64
}

// run reports whether the engine would get to the end of the picture.
func (d *drawing) run(number uint16, depth int) bool {
	for _, c := range d.set.commands[number] {
		d.timeLeft -= duration(c)
		if d.timeLeft < 0 {
			return false
		}
		if kind, _ := commandFault(c); kind.Fatal() {
			return false
		}
		if c.Op != gac.DrawCall {
			d.do(c)
		} else if d.set.Has(c.Target()) && (depth == MaxDepth || !d.run(c.Target(), depth+1)) {
			return false
		}
	}
	return true
}

func (c *canvas) do(command gac.Command) {
	a := command.Args
	switch command.Op {
	case gac.DrawBorder:
		c.setBorder(a[0])
	case gac.DrawPlot, gac.DrawLine, gac.DrawRect, gac.DrawEllipse:
		Outline(command, c.plot)
	case gac.DrawFill:
		c.fill(a[0], a[1], solid)
	case gac.DrawBGFill:
		c.fill(a[0], a[1], background)
	case gac.DrawShade:
		c.fill(a[0], a[1], shaded)
	case gac.DrawInk:
		c.setColour(inkBits, a[0])
		c.contrastInk = a[0] == Contrast
	case gac.DrawPaper:
		c.setColour(paperBits, a[0])
		c.contrastPaper = a[0] == Contrast
	case gac.DrawFlash:
		c.setColour(flashBit, a[0])
	case gac.DrawBright:
		c.setColour(brightBit, a[0])
	}
}

// Size returns the bytes that a picture with some commands takes in a game's tables.
func Size(commands []gac.Command) int {
	size := HeaderSize
	for _, c := range commands {
		size += 1 + c.Op.Size()
	}
	return size
}

// HeaderSize is the bytes of a picture's number, its length and its count of commands.
const HeaderSize = 5
