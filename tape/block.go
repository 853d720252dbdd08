package tape

import (
	"math/bits"
	"slices"
	"time"
)

// The pulses that the ROM saves.
const (
	romPilot       = 2168
	romSync1       = 667
	romSync2       = 735
	romZero        = 855
	romOne         = 1710
	romHeaderPilot = 8063
	romDataPilot   = 3223
	romPause       = 1000 * millisecond
	// The ROM's loader waits about a second and then counts 512 pulses.
	minPilot = 2200
)

// Flag bytes, by the ROM's convention.
const (
	FlagHeader = 0x00
	FlagData   = 0xFF
)

var romBits = [2][]uint16{{romZero, romZero}, {romOne, romOne}}

type kind uint8

const (
	kindInfo kind = iota
	kindStandard
	kindTurbo
	kindPureData
	kindTone
	kindPulses
	kindGeneralized
	kindRecording
	kindPause
	kindStop
	kindLevel
	kindJump
	kindLoop
	kindLoopEnd
	kindCall
	kindReturn
)

// Block is one block of a tape. It is an immutable value.
//
// It plays, in order and each only if present: free pulses, bits of data, a tail pulse and a pause.
type Block struct {
	signal signal
	data   []byte
	// bitCount is how much of data is played, with the pulses of symbols[0] or symbols[1] for each bit.
	bitCount int
	symbols  [2][]uint16
	// tzx is the block as a TZX file held it, less its data.
	tzx []byte
	// text describes a block that makes no sound.
	text string
	// jumps are the blocks that a jump or a call leads to, counted from this one.
	jumps []int16

	// pilotTime is how long the pilot tone lasts, in a block that the ROM can load, and otherwise 0.
	pilotTime uint64
	// soundTime and pulses measure all but the pause.
	soundTime, pulses uint64
	pause             uint32
	// sampleTime is the length of one sample of a recording.
	sampleTime uint32
	tail       uint16
	loops      uint16
	pauseLevel level
	kind       kind
}

// NewBlock returns the standard block that the ROM would save: flag, payload and checksum.
func NewBlock(flag byte, payload []byte) Block {
	data := append(append(make([]byte, 0, len(payload)+2), flag), payload...)
	return standardBlock(append(data, parity(data)), romPause)
}

// RawBlock returns a standard block of exactly these bytes, from flag to checksum.
func RawBlock(data []byte) Block { return standardBlock(slices.Clone(data), romPause) }

// PulseBlock returns a block of bare pulses of these lengths. [Tape.Recover] finds any bytes in them.
func PulseBlock(lengths []uint32) Block {
	b := Block{kind: kindPulses}
	for _, length := range lengths {
		b.signal.add(uint64(length), 1)
	}
	b.measure()
	return b
}

func standardBlock(data []byte, pause uint32) Block {
	pilot := uint64(romDataPilot)
	if len(data) > 0 && data[0] < 0x80 {
		pilot = romHeaderPilot
	}
	b := Block{kind: kindStandard, data: data, bitCount: 8 * len(data), symbols: romBits, pause: pause}
	b.signal.add(romPilot, pilot)
	b.signal.add(romSync1, 1)
	b.signal.add(romSync2, 1)
	b.measure()
	return b
}

func parity(data []byte) (sum byte) {
	for _, b := range data {
		sum ^= b
	}
	return sum
}

// Data returns the bytes of a standard, turbo or pure data block (flag to checksum, where it has them),
// and nil for any other block. The caller must not change them.
func (b Block) Data() []byte { return b.data }

// Standard reports whether the ROM's loader could read the block.
func (b Block) Standard() bool { return b.pilotTime > 0 }

// Payload returns Data without its flag and checksum. It reports whether the checksum holds.
func (b Block) Payload() (payload []byte, ok bool) {
	if len(b.data) < 2 {
		return nil, false
	}
	return b.data[1 : len(b.data)-1 : len(b.data)-1], parity(b.data) == 0
}

// WithData returns a block with other bytes but the same timings and pause.
// For a block that holds no data, it returns a standard block.
func (b Block) WithData(data []byte) Block {
	data = slices.Clone(data)
	if b.kind != kindTurbo && b.kind != kindPureData {
		return standardBlock(data, b.pause)
	}
	if len(data) != len(b.data) {
		b.bitCount = 8 * len(data)
	}
	b.data = data
	b.measure()
	return b
}

// Duration returns how long the block takes to play, with its pause.
func (b Block) Duration() time.Duration { return duration(b.time()) }

func (b *Block) time() uint64 { return b.soundTime + uint64(b.pause) }

// measure finishes a block, working out the fields that follow from the others.
func (b *Block) measure() {
	b.signal.flush()
	b.soundTime = b.signal.time + uint64(b.tail)
	b.pulses = b.signal.pulses
	ones := 0
	for _, c := range b.data[:b.bitCount/8] {
		ones += bits.OnesCount8(c)
	}
	if odd := b.bitCount % 8; odd > 0 {
		ones += bits.OnesCount8(b.data[b.bitCount/8] >> (8 - odd))
	}
	for bit, count := range []int{b.bitCount - ones, ones} {
		b.pulses += uint64(count) * uint64(max(1, len(b.symbols[bit])))
		for _, length := range b.symbols[bit] {
			b.soundTime += uint64(count) * uint64(length)
		}
	}
	b.pilotTime = b.romPilotTime()
}

// near allows a difference of an eighth either way, which the ROM's loader easily accepts.
func near(length, want uint32) bool { return length >= want-want/8 && length <= want+want/8 }

func (b *Block) romPilotTime() uint64 {
	if b.kind != kindStandard && b.kind != kindTurbo || b.bitCount != 8*len(b.data) {
		return 0
	}
	for bit, pair := range b.symbols {
		want := uint32(romBits[bit][0])
		if len(pair) != 2 || !near(uint32(pair[0]), want) || !near(uint32(pair[1]), want) {
			return 0
		}
	}
	var pilotTime, pilots, syncs uint64
	for codes := b.signal.codes; len(codes) > 0; {
		var r run
		r, codes = nextRun(codes)
		switch {
		case r.length == 0:
		case syncs == 0 && near(r.length, romPilot):
			pilots += uint64(r.count)
			pilotTime += uint64(r.count) * uint64(r.length)
		case r.length >= romSync1*2/3 && r.length <= romSync2*5/4:
			syncs += uint64(r.count)
		default:
			return 0
		}
	}
	if pilots < minPilot || syncs != 2 {
		return 0
	}
	return pilotTime
}
