package gac

import "encoding/binary"

// State is a game in progress: the bytes at StateAddress, which are also a saved position.
// It is copied by assignment and compared with ==.
type State [StateSize]byte

// Offsets into a State.
const (
	counterOffset     = 0xA403 - StateAddress
	turnsOffset       = counterOffset + CounterTurnsLow
	markerOffset      = 0xA483 - StateAddress
	stackOffset       = 0xA4A3 - StateAddress
	verbOffset        = 0xA4E3 - StateAddress
	adverbOffset      = 0xA4E4 - StateAddress
	noun1Offset       = 0xA4E5 - StateAddress
	noun2Offset       = 0xA4E6 - StateAddress
	flagsOffset       = 0xA4E7 - StateAddress
	codePointerOffset = 0xA4E8 - StateAddress
	strengthOffset    = 0xA4EA - StateAddress
	seedOffset        = 0xA4EB - StateAddress
	roomOffset        = 0xA4ED - StateAddress
	weightOffset      = 0xA4EF - StateAddress
	itOffset          = 0xA4F2 - StateAddress
	linePointerOffset = 0xA4F4 - StateAddress
)

// How many of each thing a State holds.
const (
	ObjectCount  = 256
	MarkerCount  = 256
	CounterCount = 128
)

// Flags are the engine's flag bits.
type Flags uint8

// The flags.
const (
	FlagMatched Flags = 1 << 3 // some IF was true
	FlagNewLine Flags = 1 << 4 // the typed line is used up
	FlagOver    Flags = 1 << 5 // the game has ended
	FlagWait    Flags = 1 << 6 // the rest of this table is skipped
	FlagText    Flags = 1 << 7 // pictures are off
)

// ReadState copies the state out of memory.
func ReadState(mem *Memory) State { return State(mem[StateAddress:]) }

// Write copies the state into memory.
func (s *State) Write(mem *Memory) { copy(mem[StateAddress:], s[:]) }

// Location returns where an object is: a room, Nowhere or Carried.
func (s *State) Location(object uint8) uint16 { return binary.LittleEndian.Uint16(s[2*int(object):]) }

// SetLocation moves an object, leaving Weight alone.
func (s *State) SetLocation(object uint8, room uint16) {
	binary.LittleEndian.PutUint16(s[2*int(object):], room)
}

// Carrying reports whether an object is carried. Like the engine, it looks only at the high byte.
func (s *State) Carrying(object uint8) bool { return IsCarried(s.Location(object)) }

// IsCarried reports whether a location counts as carried. The engine tests only its high byte.
func IsCarried(location uint16) bool { return location>>8 == Carried>>8 }

// Counter returns counter n, taken modulo CounterCount.
func (s *State) Counter(n uint8) uint8 { return s[counterOffset+int(n%CounterCount)] }

// SetCounter sets counter n, taken modulo CounterCount.
func (s *State) SetCounter(n, value uint8) { s[counterOffset+int(n%CounterCount)] = value }

// Marker reports whether a marker is set.
func (s *State) Marker(n uint8) bool { return s[markerOffset+int(n/8)]>>(n%8)&1 != 0 }

// SetMarker sets or resets a marker.
func (s *State) SetMarker(n uint8, set bool) {
	if at := &s[markerOffset+int(n/8)]; set {
		*at |= 1 << (n % 8)
	} else {
		*at &^= 1 << (n % 8)
	}
}

// Stack returns slot n of the evaluation stack, from the bottom. The depth is not part of the state.
func (s *State) Stack(n uint8) uint16 {
	return binary.LittleEndian.Uint16(s[stackOffset+2*int(n%StackDepth):])
}

// SetStack sets slot n of the evaluation stack.
func (s *State) SetStack(n uint8, value uint16) {
	binary.LittleEndian.PutUint16(s[stackOffset+2*int(n%StackDepth):], value)
}

// Turns returns the turn count, which is counters 126 and 127.
func (s *State) Turns() uint16 { return binary.LittleEndian.Uint16(s[turnsOffset:]) }

// SetTurns sets what Turns returns.
func (s *State) SetTurns(v uint16) { binary.LittleEndian.PutUint16(s[turnsOffset:], v) }

// Verb returns the verb of the last command.
func (s *State) Verb() uint8 { return s[verbOffset] }

// SetVerb sets what Verb returns.
func (s *State) SetVerb(v uint8) { s[verbOffset] = v }

// Adverb returns the adverb of the last command.
func (s *State) Adverb() uint8 { return s[adverbOffset] }

// SetAdverb sets what Adverb returns.
func (s *State) SetAdverb(v uint8) { s[adverbOffset] = v }

// Noun1 returns the first noun of the last command.
func (s *State) Noun1() uint8 { return s[noun1Offset] }

// SetNoun1 sets what Noun1 returns.
func (s *State) SetNoun1(v uint8) { s[noun1Offset] = v }

// Noun2 returns the second noun of the last command.
func (s *State) Noun2() uint8 { return s[noun2Offset] }

// SetNoun2 sets what Noun2 returns.
func (s *State) SetNoun2(v uint8) { s[noun2Offset] = v }

// Flags returns the engine's flags.
func (s *State) Flags() Flags { return Flags(s[flagsOffset]) }

// SetFlags sets what Flags returns.
func (s *State) SetFlags(v Flags) { s[flagsOffset] = uint8(v) }

// CodePointer returns the address of the bytecode being run, which is 0 once a table has run to its end.
func (s *State) CodePointer() uint16 { return binary.LittleEndian.Uint16(s[codePointerOffset:]) }

// SetCodePointer sets what CodePointer returns.
func (s *State) SetCodePointer(v uint16) { binary.LittleEndian.PutUint16(s[codePointerOffset:], v) }

// Strength returns the limit of the weight that can be carried.
func (s *State) Strength() uint8 { return s[strengthOffset] }

// SetStrength sets what Strength returns.
func (s *State) SetStrength(v uint8) { s[strengthOffset] = v }

// Seed returns the random word.
func (s *State) Seed() uint16 { return binary.LittleEndian.Uint16(s[seedOffset:]) }

// SetSeed sets what Seed returns.
func (s *State) SetSeed(v uint16) { binary.LittleEndian.PutUint16(s[seedOffset:], v) }

// Room returns the current room.
func (s *State) Room() uint16 { return binary.LittleEndian.Uint16(s[roomOffset:]) }

// SetRoom sets what Room returns.
func (s *State) SetRoom(v uint16) { binary.LittleEndian.PutUint16(s[roomOffset:], v) }

// Weight returns the running total of the weight carried.
func (s *State) Weight() uint8 { return s[weightOffset] }

// SetWeight sets what Weight returns.
func (s *State) SetWeight(v uint8) { s[weightOffset] = v }

// It returns the noun that IT stands for.
func (s *State) It() uint8 { return s[itOffset] }

// SetIt sets what It returns.
func (s *State) SetIt(v uint8) { s[itOffset] = v }

// LinePointer returns the address that the parser has reached in the typed line.
func (s *State) LinePointer() uint16 { return binary.LittleEndian.Uint16(s[linePointerOffset:]) }

// SetLinePointer sets what LinePointer returns.
func (s *State) SetLinePointer(v uint16) { binary.LittleEndian.PutUint16(s[linePointerOffset:], v) }
