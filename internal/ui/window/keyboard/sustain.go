package keyboard

import "github.com/zxgac/zxgac/ula"

// sustained is the last key to be queued, for as long as the user holds it. The typist only taps it, but a program
// may then wait for it to go up, as GAC's picture editor does while it shows its grid.
type sustained struct {
	key  Key
	keys ula.Keys
	// active is set while the program waits so, and for the frame after the key has gone up.
	active bool
	// upFor counts the frames since the key went up, so that a program that always reads so holds nothing back for long.
	upFor int
	// later holds the events that came meanwhile, which the program would have taken for the same key.
	later []Event
}

// delay takes an event that must wait for the program to see the key go up, and reports whether it was one.
func (s *sustained) delay(e Event) bool {
	if e.Key == s.key && e.Action == Release {
		s.keys = 0
	}
	switch {
	case !s.active:
		return false
	case e.Action == Repeat || len(s.later) >= MaxTyping:
		return true
	case e.Action == Press && !e.Key.IsModifier():
		s.keys = 0
	}
	s.later = append(s.later, e)
	return true
}

// down returns the keys to hold.
func (s *sustained) down() ula.Keys {
	if s.active {
		return s.keys
	}
	return 0
}

// sustain decides at the end of a frame whether the key stays down, and hands on the events that waited for it.
func (k *Keyboard) sustain() {
	s := &k.sustained
	if s.keys != 0 {
		s.upFor = 0
		s.active = k.usage.testsAnyKey() && k.typist.Pending() == 0
	} else {
		s.upFor++
		s.active = s.active && k.usage.testsAnyKey() && s.upFor < busyAfter
	}
	if s.active {
		return
	}
	later := s.later
	s.later = nil
	for _, e := range later {
		// A character that has no key is dropped, as there is nobody to tell by now.
		_ = k.Handle(e)
	}
}
