package interp

import (
	"bytes"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/gac/trace"
	"github.com/zxgac/zxgac/internal/game/picture"
)

func (m *machine) object(number uint8) *object {
	o := &m.game.objects[number]
	if o.name == nil {
		m.fail(trace.ObjectNotFound)
	}
	return o
}

func (m *machine) here() *room {
	r := m.game.room(m.state.Room())
	if r == nil {
		m.fail(trace.RoomNotFound)
	}
	return r
}

func (m *machine) isHere(object uint8) bool { return m.state.Location(object) == m.state.Room() }

func (m *machine) get() {
	m.needStackSpace()
	s := m.state
	o := m.popObject()
	if s.Carrying(o) {
		m.conclude(gac.MessageAlreadyHave)
	} else if !m.isHere(o) {
		m.conclude(gac.MessageNotHere)
	} else if total := s.Weight() + m.object(o).weight; total >= s.Strength() {
		m.conclude(gac.MessageTooHeavy)
	} else {
		s.SetWeight(total)
		s.SetLocation(o, gac.Carried)
	}
}

func (m *machine) drop() {
	m.needStackSpace()
	s := m.state
	o := m.popObject()
	if !s.Carrying(o) {
		m.conclude(gac.MessageNotCarried)
		return
	}
	s.SetLocation(o, s.Room())
	s.SetWeight(s.Weight() - m.object(o).weight)
}

func (m *machine) swap() {
	s := m.state
	a := m.popObject()
	b := m.popObject()
	was := s.Location(a)
	s.SetLocation(a, s.Location(b))
	s.SetLocation(b, was)
}

func (m *machine) bring() {
	s := m.state
	o := m.popObject()
	switch {
	case s.Carrying(o):
		m.conclude(gac.MessageAlreadyHave)
	case s.Location(o) == gac.Nowhere:
		m.conclude(gac.MessageCannotFind)
	default:
		s.SetLocation(o, s.Room())
	}
}

func (m *machine) find() {
	s := m.state
	o := m.popObject()
	switch {
	case s.Carrying(o):
	case s.Location(o) == gac.Nowhere:
		m.conclude(gac.MessageCannotFind)
	default:
		m.goTo(s.Location(o))
	}
}

func (m *machine) goTo(room uint16) {
	m.state.SetRoom(room)
	m.look()
}

func (m *machine) look() {
	m.needStackSpace()
	m.describe(m.state.Room())
}

func (m *machine) describe(number uint16) {
	m.rooms = append(m.rooms, number)
	pictures := !m.flag(gac.FlagText)
	if pictures {
		m.selectWindow()
	}
	if !m.state.Marker(gac.MarkerLitPlace) && !m.state.Marker(gac.MarkerHasLight) {
		m.message(gac.MessageDark)
		return
	}
	m.state.SetMarker(gac.MarkerDescribed, true)
	r := m.game.room(number)
	if r == nil {
		if pictures {
			m.draw(m.game.PictureOfMissingRoom())
		}
		m.fail(trace.RoomNotFound)
		return
	}
	if pictures {
		m.draw(r.picture)
	}
	m.print(r.text)
	m.describeObjects(number)
}

// describeObjects first goes through the list unheard, which leaves its names in the text buffer.
func (m *machine) describeObjects(room uint16) {
	first := m.nextObject(room, 0)
	if first < 0 {
		return
	}
	for o := first; o >= 0; o = m.nextObject(room, o+1) {
		m.buffer(m.object(uint8(o)).name)
	}
	m.message(gac.MessageAlsoSee)
	if m.buffers != nil {
		m.printObjects(room, first)
	}
}

func (m *machine) draw(number uint16) {
	if number == 0 || !m.game.pictures.Has(number) {
		return
	}
	m.picture = number
	if fault := m.game.pictures.Fault(number); fault.Fatal() {
		if fault.Kind == picture.ROMError {
			m.fail(trace.ROMError)
		}
		m.halt(trace.EndHang, "")
	}
	m.newline()
}

func (m *machine) list() {
	room := m.pop()
	if room == gac.Nowhere {
		m.fail(trace.IllegalValue)
	}
	if first := m.nextObject(room, 0); first >= 0 {
		m.printObjects(room, first)
	} else {
		m.printString(m.game.strings.Nothing)
	}
}

func (m *machine) printObjects(room uint16, first int) {
	before := byte(0) // the original sends this too, and it prints nothing
	for o := first; o >= 0; o = m.nextObject(room, o+1) {
		m.put(before)
		m.print(m.object(uint8(o)).name)
		before = ','
	}
}

// nextObject returns the first object from a number on that is in a room, or -1.
func (m *machine) nextObject(room uint16, from int) int {
	// The locations lead the state, and most of their bytes are zero.
	locations := m.state[:2*gac.ObjectCount]
	nonzeroByte := max(byte(room), byte(room>>8))
	for from < gac.ObjectCount {
		skipped := bytes.IndexByte(locations[2*from:], nonzeroByte)
		if skipped < 0 {
			break
		}
		from += skipped / 2
		if m.state.Location(uint8(from)) == room {
			return from
		}
		from++
	}
	return -1
}
