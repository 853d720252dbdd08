package tape

import (
	"cmp"
	"iter"
	"slices"
)

const (
	// minTone is how many steady pulses make a pilot tone.
	minTone = 256
	// maxClicks is how many pulses may stand alone and still count as noise.
	maxClicks = 4
	// minSilence is how long a level must last to show that a block has ended.
	minSilence = 10 * millisecond
	// The limits on a whole wave at the ROM's speed, halfway between the lengths that it saves.
	// A whole wave, unlike its halves, keeps its length when a recording is lopsided.
	minWave = romZero + romZero/4
	maxZero = romZero + romOne
	maxOne  = romOne + romPilot
	// maxJitter is how much waves of one length may differ: just over two samples at 44.1 kHz.
	maxJitter = 170
	// The limits on the two sync pulses together.
	minSync = (romSync1 + romSync2) * 3 / 5
	maxSync = (romSync1 + romSync2) * 3 / 2
	// The limits on a wave of the ROM's pilot tone on a tape that runs fast or slow.
	minPilotWave = 2 * romPilot * 3 / 4
	maxPilotWave = 2 * romPilot * 4 / 3
	// maxLoadablePilotWave is where the ROM's loader gives up waiting for a wave of the pilot tone.
	maxLoadablePilotWave = 7000
)

// edges reads a tape as the times between edges. It is a value, so a copy can look ahead.
type edges struct {
	cursor Cursor
	ahead  Pulse
	// count is how many have been read, and high the level of the latest.
	count int
	high  bool
}

func newEdges(t *Tape) edges {
	e := edges{cursor: t.Cursor(0)}
	e.ahead, _ = e.cursor.Next()
	return e
}

// next returns 0 at the end.
func (e *edges) next() (length uint64) {
	for e.high = e.ahead.High; e.ahead.Length > 0 && e.ahead.High == e.high; e.ahead, _ = e.cursor.Next() {
		length += uint64(e.ahead.Length)
	}
	if length > 0 {
		e.count++
	}
	return length
}

// peek returns up to n lengths, and does not move e.
func (e *edges) peek(n int) (lengths []uint64) {
	ahead := *e
	for length := ahead.next(); length > 0 && len(lengths) < n; length = ahead.next() {
		lengths = append(lengths, length)
	}
	return lengths
}

// leader is a pilot tone and the short pulse that ends it.
type leader struct {
	pilots          int
	pilotTime, sync uint64
}

// speed is how fast the tape runs, if the tone was the ROM's.
func (l leader) speed() float64 { return romPilot * float64(l.pilots) / float64(l.pilotTime) }

// leaders yields each leader with e just past it. The caller may move e on.
func (e *edges) leaders(maxWave uint64) iter.Seq[leader] {
	return func(yield func(leader) bool) {
		var l leader
		var previous uint64
		for length := e.next(); length > 0; previous, length = length, e.next() {
			wave := previous + length
			if l.pilots >= minTone && length*uint64(l.pilots)*10 < l.pilotTime*6 {
				l.sync = length
				if !yield(l) {
					return
				}
			} else if wave > minPilotWave && wave < maxWave {
				l.pilots++
				l.pilotTime += length
				continue
			}
			l = leader{}
			if length < 2*romPilot && length > romPilot/2 {
				l = leader{pilots: 1, pilotTime: length} // the first pulse of a tone has no partner before it
			}
		}
	}
}

// heard is a ROM block that takes up the pulses from start to just before end.
type heard struct {
	start, end int
	data       []byte
	pilotTime  uint64
}

// listen finds the blocks that are surely the ROM's.
func listen(t *Tape) (found []heard) {
	tapeSpeed := 1.0
	announced := 0
	e := newEdges(t)
	for l := range e.leaders(maxPilotWave) {
		after := e
		data := after.readBlock(l, l.speed(), announced)
		if data == nil || !isROMSpeed(data, l.speed()/tapeSpeed) {
			continue
		}
		h := heard{start: e.count - 1 - l.pilots, end: e.count + 1 + 16*len(data), data: data, pilotTime: l.pilotTime}
		var last uint64
		for e.count < h.end {
			last = e.next()
			if last == 0 {
				break
			}
		}
		if last >= minSilence || !e.carriesOn(l.speed()) {
			found = append(found, h)
			tapeSpeed = l.speed()
			header, _ := ParseHeader(data)
			announced = int(header.Length)
		}
	}
	return found
}

// hearsHeader reports a wanted block that the ROM would load, whatever the pitch of its pilot tone.
func hearsHeader(t *Tape, wanted func(data []byte) bool) bool {
	e := newEdges(t)
	for l := range e.leaders(maxLoadablePilotWave) {
		for _, speed := range []float64{l.speed(), 1} {
			after := e
			if data := after.readBlock(l, speed, 0); wanted(data) && parity(data) == 0 {
				return true
			}
		}
	}
	return false
}

// isROMSpeed tells a ROM block on a tape that runs fast from a turbo block, whose pulses are often
// the ROM's scaled down. Only a header can show that the tape has changed speed.
func isROMSpeed(data []byte, change float64) bool {
	_, isHeader := ParseHeader(data)
	return change > 0.92 && change < 1.08 || isHeader && parity(data) == 0
}

// readBlock reads from the second sync pulse. It returns nil unless what follows is surely a ROM block.
// announced is the length that a header just before has given, or 0.
func (e *edges) readBlock(l leader, speed float64, announced int) (data []byte) {
	scaled := func(length uint64) uint64 { return uint64(float64(length) * speed) }
	if sync := scaled(l.sync + e.next()); sync < minSync || sync > maxSync {
		return nil
	}
	var waves bitWaves
	var bits int
	var last uint64
	for value, more := byte(0), true; more; bits++ {
		first := scaled(e.next())
		second := scaled(e.next())
		last = max(first, second)
		// A block's very last pulse may run on into the silence.
		if bits%8 == 7 && (second == 0 || second > maxOne) {
			second, more = first, false
		}
		wave := first + second
		if wave < minWave || wave > maxOne || second == 0 {
			break
		}
		value = value<<1 | waves.add(wave)
		if bits%8 == 7 {
			data = append(data, value)
		}
	}
	// The click that ends a block may pass for one bit. More are data that the ROM would not have saved.
	if len(data) < 2 || bits%8 > 1 || !waves.areTheROMs(l, len(data)-2 == announced) {
		return nil
	}
	// Without a good checksum, only a clean end shows that nothing has been missed.
	clean := bits%8 == 0 && (last > minSilence || e.ahead.Length == 0 || e.ahead.Length > minSilence)
	if parity(data) != 0 && !clean {
		return nil
	}
	return data
}

// bitWaves sums up the waves that were read as 0 and as 1.
type bitWaves struct {
	counts, times [2]uint64
	// rough counts those that are not near the ROM's, and stray those that are off by more than a quarter.
	rough, stray      uint64
	shortest, longest uint64
}

func (w *bitWaves) add(wave uint64) (bit byte) {
	if wave > maxZero {
		bit = 1
	}
	w.shortest = min(cmp.Or(w.shortest, wave), wave)
	w.longest = max(w.longest, wave)
	w.counts[bit]++
	w.times[bit] += wave
	want := 2 * uint64(romBits[bit][0])
	if !near(uint32(wave), uint32(want)) {
		w.rough++
	}
	if !alike(wave, want) {
		w.stray++
	}
	return bit
}

// areTheROMs reports two distinct lengths, each near the ROM's. A turbo loader's two lengths may both
// be read as 0, average to the ROM's, and so give zeros with a good checksum.
func (w *bitWaves) areTheROMs(l leader, announced bool) bool {
	zeros, ones := w.counts[0], w.counts[1]
	// A block of one byte value, such as the FF FF of an empty program, has no second length. Every wave
	// must then be right, and something else must show that two lengths have not been taken for one.
	even := w.longest-w.shortest <= maxJitter
	switch {
	case ones == 0:
		// The ROM saves a flag of 0 only after the long tone of a header.
		return w.rough == 0 && even && near(uint32(l.pilots), romHeaderPilot)
	case zeros == 0:
		return w.rough == 0 && (even || announced)
	}
	return near(uint32(w.times[0]/zeros), 2*romZero) && near(uint32(w.times[1]/ones), 2*romOne) &&
		w.stray <= (zeros+ones)/8
}

// alike allows a difference of a quarter of the second length.
func alike(length, other uint64) bool { return length >= other-other/4 && length <= other+other/4 }

// carriesOn reports that a signal other than the ROM's pilot tone comes next with no silence before it.
// The bytes so far are then only the start of something for a custom loader.
func (e *edges) carriesOn(speed float64) bool {
	const lookAhead = 64
	next := e.peek(lookAhead)
	if len(next) <= maxClicks || slices.Max(next[:maxClicks]) >= minSilence {
		return false
	}
	var pilots, paired int
	for i := 1; i+1 < len(next); i++ {
		if near(uint32(float64(next[i]+next[i+1])*speed), 2*romPilot) {
			pilots++
		}
		if isPaired(next[i-1], next[i], next[i+1]) {
			paired++
		}
	}
	return pilots < len(next)*3/4 && paired >= len(next)*3/4
}

// isPaired reports a pulse that could be half of a bit: it is longer than hiss, and like a neighbour.
func isPaired(before, length, after uint64) bool {
	const minBitPulse, maxBitPulse = 230, 2 * romPilot
	return length >= minBitPulse && length <= maxBitPulse && (alike(before, length) || alike(after, length))
}
