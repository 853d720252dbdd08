package picture

import "github.com/zxgac/zxgac/gac"

// Sketch is a picture that is being drawn a command at a time. A copy of it is independent.
type Sketch struct {
	Screen Screen
	canvas canvas
}

// NewSketch returns a blank picture.
func NewSketch() *Sketch {
	s := new(Sketch)
	s.canvas.screen = &s.Screen
	s.canvas.clear()
	return s
}

// Do draws commands that have no fault. It ignores a CALL.
func (s *Sketch) Do(commands ...gac.Command) {
	s.canvas.screen = &s.Screen
	for _, c := range commands {
		s.canvas.do(c)
	}
}

// Preview draws commands on a blank picture, however many there are. It passes over CALLs and fatal commands.
func Preview(commands []gac.Command) *Screen {
	s := NewSketch()
	for _, c := range commands {
		if kind, _ := commandFault(c); !kind.Fatal() {
			s.Do(c)
		}
	}
	return &s.Screen
}
