package tape

import "encoding/binary"

// A signal is a list of varint codes. The low two bits of a code say what the rest of it is.
const (
	codePulse  = 0 // a length
	codeRepeat = 1 // a length, with a count in the next varint
	codeLevel  = 2 // a level for the next pulse
)

// level says how a pulse's level is chosen.
type level uint8

const (
	levelUsual level = iota // the opposite of the last pulse
	levelSame               // that of the last pulse, so that there is no edge
	levelLow
	levelHigh
)

func levelOf(high bool) level {
	if high {
		return levelHigh
	}
	return levelLow
}

// maxPulse is the longest pulse. A longer one is cut into pieces of this length.
const maxPulse = 1 << 31

// signal holds any sequence of pulses in about two bytes each, and a tone in a few bytes.
// The level changes after every pulse, even one of no length.
type signal struct {
	codes []byte
	// pulses counts changes of level too, since they cost as much to play.
	pulses, time uint64
	// length and count are a run that is not yet in codes.
	length, count uint64
}

func (s *signal) add(length, count uint64) {
	if length > maxPulse && count == 1 {
		s.addLong(length)
		return
	}
	if length != s.length {
		s.flush()
		s.length = length
	}
	s.count += count
	s.pulses += count
	s.time += length * count
}

func (s *signal) addLong(length uint64) {
	for length = min(length, maxTime+1); length > maxPulse; length -= maxPulse {
		s.add(maxPulse, 1)
		s.set(levelSame)
	}
	s.add(length, 1)
}

func (s *signal) set(l level) {
	if l != levelUsual {
		s.flush()
		s.codes = append(s.codes, byte(l)<<2|codeLevel)
		s.pulses++
	}
}

func (s *signal) flush() {
	switch {
	case s.count == 1:
		s.codes = binary.AppendUvarint(s.codes, s.length<<2|codePulse)
	case s.count > 1:
		s.codes = binary.AppendUvarint(binary.AppendUvarint(s.codes, s.length<<2|codeRepeat), s.count)
	}
	s.count = 0
}

// run is one code of a signal: count pulses of one length, or a level.
type run struct {
	length, count uint32
	level         level
}

// nextRun returns the first run of some codes, and the rest of them.
func nextRun(codes []byte) (run, []byte) {
	code, n := binary.Uvarint(codes)
	r := run{length: uint32(code >> 2), count: 1}
	switch code & 3 {
	case codeRepeat:
		count, m := binary.Uvarint(codes[n:])
		r.count, n = uint32(count), n+m
	case codeLevel:
		r = run{level: level(code >> 2)}
	}
	return r, codes[n:]
}
