package tape

import "slices"

// Recover returns the tape with every ROM-speed block that it holds as bare pulses, in a recording say,
// decoded into a standard block. All other sound is kept, bar stray clicks. It copes with a tape that
// runs a fifth fast or slow. If anything is decoded, loops, jumps and calls are unrolled; if nothing is,
// the result is t itself.
func (t *Tape) Recover() *Tape {
	if !slices.ContainsFunc(t.Blocks, func(b Block) bool { return b.isBare() && b.soundTime > 0 }) {
		return t
	}
	var played []Block
	for c := t.Cursor(0); c.block != nil; c.advance() {
		if len(played) == maxBlocks {
			return t
		}
		if c.block.kind < kindJump {
			played = append(played, *c.block)
		}
	}
	d := &decoder{tape: Tape{Format: t.Format}}
	changed := false
	for len(played) > 0 {
		n := 1
		for n < len(played) && played[0].isBare() && played[n].isBare() {
			n++
		}
		stretch := &Tape{Blocks: played[:n]}
		var found []heard
		played = played[n:]
		if stretch.Blocks[0].isBare() {
			found = listen(stretch)
		}
		if len(found) == 0 {
			d.tape.Blocks = append(d.tape.Blocks, stretch.Blocks...)
			continue
		}
		changed = true
		if d.splice(stretch, found) != nil {
			return t
		}
	}
	if !changed {
		return t
	}
	return &d.tape
}

// isBare reports a block that is only pulses or silence, and so may be part of a larger whole.
func (b *Block) isBare() bool {
	return b.kind >= kindPureData && b.kind <= kindLevel && b.kind != kindStop
}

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

// heard is a ROM block that takes up the pulses from start to just before end.
type heard struct {
	start, end int
	data       []byte
	pilotTime  uint64
}

const (
	// minTone is how many steady pulses make a pilot tone.
	minTone = 256
	// maxClicks is how many pulses may stand alone and still count as noise.
	maxClicks = 4
	maxPause  = maxField * millisecond
	// The limits on a whole wave at the ROM's speed, halfway between the lengths that it saves.
	// A whole wave, unlike its halves, keeps its length when a recording is lopsided.
	minWave = romZero + romZero/4
	maxZero = romZero + romOne
	maxOne  = romOne + romPilot
)

// listen finds the blocks that the ROM would load.
func listen(t *Tape) (found []heard) {
	var pilots int
	var previous, pilotTime uint64
	tapeSpeed := 1.0
	e := newEdges(t)
	for length := e.next(); length > 0; previous, length = length, e.next() {
		wave := previous + length
		if pilots >= minTone && length*uint64(pilots)*10 < pilotTime*6 {
			after := e
			speed := float64(romPilot) * float64(pilots) / float64(pilotTime)
			if data, end := after.readBlock(speed); data != nil && isROMSpeed(data, speed/tapeSpeed) {
				found = append(found, heard{start: e.count - 1 - pilots, end: end, data: data, pilotTime: pilotTime})
				tapeSpeed = speed
				for e.count < end {
					e.next()
				}
			}
		} else if wave > 2*romPilot*3/4 && wave < 2*romPilot*4/3 {
			pilots, pilotTime = pilots+1, pilotTime+length
			continue
		}
		pilots, pilotTime = 0, 0
		if length < 2*romPilot && length > romPilot/2 {
			pilots, pilotTime = 1, length // the first pulse of a tone has no partner before it
		}
	}
	return found
}

// isROMSpeed tells a ROM block on a tape that runs fast from a turbo block, whose pulses are often
// the ROM's scaled down. Only a header can show that the tape has changed speed.
func isROMSpeed(data []byte, change float64) bool {
	_, isHeader := ParseHeader(data)
	return change > 0.92 && change < 1.08 || isHeader && parity(data) == 0
}

// readBlock reads from the second sync pulse. It returns nil unless what follows is surely a ROM block.
func (e *edges) readBlock(speed float64) (data []byte, end int) {
	scaled := func(length uint64) uint64 { return uint64(float64(length) * speed) }
	if scaled(e.next()) > romOne {
		return nil, 0
	}
	start := e.count
	var counts, times [2]uint64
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
		bit := byte(0)
		if wave > maxZero {
			bit = 1
		}
		counts[bit], times[bit] = counts[bit]+1, times[bit]+wave
		value = value<<1 | bit
		if bits%8 == 7 {
			data = append(data, value)
		}
	}
	for bit, count := range counts {
		if count > 0 && !near(uint32(times[bit]/count), 2*uint32(romBits[bit][0])) {
			return nil, 0
		}
	}
	// Without a good checksum, only a clean end shows that nothing has been missed.
	clean := bits%8 == 0 && (last > 10*millisecond || e.ahead.Length == 0 || e.ahead.Length > 10*millisecond)
	if len(data) < 2 || parity(data) != 0 && !clean {
		return nil, 0
	}
	return data, start + 16*len(data)
}

// splice adds a stretch of pulses, with standard blocks in place of those that were heard.
func (d *decoder) splice(stretch *Tape, found []heard) error {
	rec := newRecorder(d, clock, false)
	rec.sampleTime = 0
	for _, b := range stretch.Blocks {
		rec.sampleTime = max(rec.sampleTime, b.sampleTime)
	}
	first := len(d.tape.Blocks)
	e := newEdges(stretch)
	for length := e.next(); length > 0; length = e.next() {
		var err error
		if len(found) == 0 || e.count <= found[0].start {
			rec.high = e.high
			err = rec.pulse(length)
		} else {
			err = rec.flush()
			if err == nil {
				err = d.addHeard(found[0], &e)
				found = found[1:]
			}
		}
		if err != nil {
			return err
		}
	}
	err := rec.flush()
	d.tape.Blocks = d.tape.Blocks[:first+len(foldSilence(d.tape.Blocks[first:]))]
	return err
}

// addHeard adds a standard block, and moves e past its pulses and its pause.
func (d *decoder) addHeard(h heard, e *edges) error {
	var pause uint64
	for e.count < h.end {
		pause = e.next()
	}
	if pause < minGap {
		pause = e.skipPause()
	}
	b := standardBlock(h.data, uint32(min(max(pause, millisecond), maxPause)))
	// The program may need the time that a longer pilot tone gave it.
	if h.pilotTime > b.pilotTime+minGap {
		if err := d.add(Block{kind: kindPause, pause: uint32(min(h.pilotTime-b.pilotTime, maxPause))}); err != nil {
			return err
		}
	}
	return d.add(b)
}

// foldSilence turns lone clicks into silence, and joins silence to the pause before it. It works in place.
func foldSilence(blocks []Block) []Block {
	out := blocks[:0]
	for _, b := range blocks {
		if b.sampleTime > 0 && b.countPulses() <= maxClicks && b.time() <= maxPause {
			b = Block{kind: kindPause, pause: uint32(b.time())}
		}
		last := len(out) - 1
		afterPause := last >= 0 && out[last].pause > 0
		if b.kind == kindPause && afterPause && uint64(out[last].pause)+b.time() <= maxPause {
			out[last].pause += b.pause
		} else if b.kind != kindPause || b.pause >= millisecond {
			out = append(out, b)
		}
	}
	return out
}

// skipPause passes over the few clicks that end a block and the silence after them, and returns their length.
func (e *edges) skipPause() (pause uint64) {
	ahead := *e
	for range maxClicks {
		length := ahead.next()
		pause += length
		if length == 0 || length >= minGap {
			*e = ahead
			return pause
		}
	}
	return 0
}

// isNoise reports a recording in which no steady tone leads to anything that could be data.
func isNoise(one []Block) bool {
	if one[0].kind != kindRecording {
		return false
	}
	const minData, maxNote = 128, 4 * romPilot
	var previous, mean uint64
	var steady, data int
	toneHeard := false
	e := newEdges(&Tape{Blocks: one})
	for length := e.next(); length > 0 && data < minData; previous, length = length, e.next() {
		if wave := previous + length; wave < maxNote && wave*4 > mean*3 && wave*4 < mean*5 {
			steady++
		} else {
			steady, mean = 0, wave
		}
		toneHeard = toneHeard || steady >= minTone
		if toneHeard && steady < minTone/8 {
			data++
		}
	}
	return data < minData
}
