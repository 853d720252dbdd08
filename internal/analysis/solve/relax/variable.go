package relax

import "github.com/zxgac/zxgac/gac"

// Variable is one part of a game's state.
type Variable uint16

// The variables. Luck and Strength have one value each here: they only show that RAND or GET matters.
const (
	firstObject  Variable = 0
	firstMarker           = firstObject + gac.ObjectCount
	firstCounter          = firstMarker + gac.MarkerCount
	Room                  = firstCounter + gac.CounterCount
	Luck                  = Room + 1
	Strength              = Luck + 1
	// Variables is how many there are.
	Variables = Strength + 1
)

// The counters that hold the turn count.
const (
	TurnsLow  = firstCounter + gac.CounterTurnsLow
	TurnsHigh = firstCounter + gac.CounterTurnsHigh
)

// Object returns the variable that says where an object is.
func Object(n uint8) Variable { return firstObject + Variable(n) }

// Marker returns the variable that is 1 if a marker is set.
func Marker(n uint8) Variable { return firstMarker + Variable(n) }

// Counter returns the variable that holds a counter.
func Counter(n uint8) Variable { return firstCounter + Variable(n%gac.CounterCount) }

// Ref returns the kind and number of an object, a marker or a counter, and gac.RefNone for the rest.
func (v Variable) Ref() (gac.Ref, uint8) {
	switch {
	case v < firstMarker:
		return gac.RefObject, uint8(v)
	case v < firstCounter:
		return gac.RefMarker, uint8(v - firstMarker)
	case v < Room:
		return gac.RefCounter, uint8(v - firstCounter)
	}
	return gac.RefNone, 0
}

// Read returns the variable's value.
func (v Variable) Read(s *gac.State) uint16 {
	switch {
	case v < firstMarker:
		return s.Location(uint8(v))
	case v < firstCounter:
		if s.Marker(uint8(v - firstMarker)) {
			return 1
		}
	case v < Room:
		return uint16(s.Counter(uint8(v - firstCounter)))
	case v == Room:
		return s.Room()
	}
	return 0
}

// Mark sets all the bits in which a state keeps the variable.
func (v Variable) Mark(mask *gac.State) {
	switch ref, n := v.Ref(); {
	case ref == gac.RefObject:
		mask.SetLocation(n, 0xFFFF)
	case ref == gac.RefMarker:
		mask.SetMarker(n, true)
	case ref == gac.RefCounter:
		mask.SetCounter(n, 0xFF)
	case v == Room:
		mask.SetRoom(0xFFFF)
	case v == Luck:
		mask.SetSeed(0xFF) // RAND uses only the low byte
	default:
		mask.SetStrength(0xFF)
		mask.SetWeight(0xFF)
	}
}

func (v Variable) isPlace() bool { return v < firstMarker || v == Room }

// size returns how many values a variable has. Places are numbered, and place 0 stands for all that have no number.
func (m *Model) size(v Variable) int {
	switch {
	case v.isPlace():
		return len(m.places)
	case v < firstCounter:
		return 2
	case v < Room:
		return 256
	}
	return 1
}

// index returns which of a variable's facts says that it has a value.
func (m *Model) index(v Variable, value uint16) int {
	if v.isPlace() {
		return int(m.placeIndex[value])
	}
	return int(value) % m.size(v)
}

// factsOf returns a gate for each value of a variable.
func (m *Model) factsOf(v Variable) []Node {
	if m.facts[v] == nil {
		m.facts[v] = make([]Node, m.size(v))
		for i := range m.facts[v] {
			m.facts[v][i] = m.gate()
		}
	}
	return m.facts[v]
}

func (b *builder) fact(v Variable, value uint16) Node { return b.factsOf(v)[b.index(v, value)] }
