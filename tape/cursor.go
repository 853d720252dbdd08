package tape

// Pulse holds the tape's signal at one level for a time.
type Pulse struct {
	// Length is in T-states at 3.5 MHz. It is 0 only with Stop.
	Length uint32
	High   bool
	// Stop asks the deck to stop. The tape carries on from here when it is started again.
	Stop bool
}

// phase is the part of a block that plays next.
type phase uint8

const (
	phaseSignal phase = iota
	phaseData
	phaseTail
	phaseEdge
	phasePause
	phaseQuiet
	phaseDone
)

// Cursor is a position on a tape. It is a plain value: a copy plays on independently.
// The zero Cursor is at the end of an empty tape.
type Cursor struct {
	// count more pulses of this length are due, the first of them at the level high.
	length, count uint32
	high          bool
	// last is the level of the latest pulse fetched, and open says that no edge or pause has ended it yet.
	last, open bool
	phase      phase
	// played is the time that has been handed out of this block.
	played uint64
	// code indexes the block's signal, bit its data, and pulse the symbol for that bit.
	code, bit, pulse int

	tape  *Tape
	block *Block // nil at the end
	flow  flow
	steps int
	// seen is the state of flow when jumps was last a power of two. Meeting it again shows an endless loop.
	seen  flow
	jumps int
}

// Cursor returns the position at the start of a block, counted from 0. The level there is low.
func (t *Tape) Cursor(block int) Cursor {
	c := Cursor{tape: t}
	c.enter(max(block, 0))
	return c
}

// Block returns the index of the block now playing, or the number of blocks at the end.
func (c *Cursor) Block() int { return c.flow.index }

// Progress returns how much of the block has been played, from 0 to 1.
func (c *Cursor) Progress() float64 {
	if c.block == nil || c.block.time() == 0 {
		return 0
	}
	return min(1, float64(c.played)/float64(c.block.time()))
}

// Next returns the next pulse, or false at the end. The last pulse of a signal is always
// followed by an edge, and a tape that would go round for ever ends.
func (c *Cursor) Next() (Pulse, bool) {
	for c.count == 0 {
		switch {
		case c.block == nil:
			if !c.closeSignal() {
				return Pulse{}, false
			}
		case c.fetch():
		case c.block.kind == kindStop:
			c.advance()
			return Pulse{High: c.last, Stop: true}, true
		default:
			c.advance()
		}
	}
	p := Pulse{Length: c.length, High: c.high}
	c.count--
	c.high = !c.high
	c.played += uint64(c.length)
	return p, true
}

// fetch moves on within the block, perhaps making pulses due. It returns false when the block is spent.
func (c *Cursor) fetch() bool {
	b := c.block
	switch c.phase {
	case phaseSignal:
		if c.code < len(b.signal.codes) {
			c.fetchSignal()
			return true
		}
	case phaseData:
		if c.bit < b.bitCount {
			c.fetchBit()
			return true
		}
	case phaseTail:
		if b.tail > 0 {
			c.due(uint32(b.tail), 1)
		}
	case phaseEdge:
		// A pause is low. If the last pulse was low too, a millisecond high gives it an end.
		if b.kind == kindStop || b.pause > 0 && b.pauseLevel == levelUsual && !c.last {
			c.closeSignal()
		}
	case phasePause:
		if b.time() > c.played {
			c.high = b.pauseLevel == levelHigh
			c.due(uint32(b.time()-c.played), 1)
		}
	case phaseQuiet:
		if b.pause > 0 {
			c.high, c.open = false, false
		}
	default:
		return false
	}
	c.phase++
	return true
}

func (c *Cursor) fetchSignal() {
	codes := c.block.signal.codes
	r, rest := nextRun(codes[c.code:])
	c.code = len(codes) - len(rest)
	switch r.level {
	case levelUsual:
		c.due(r.length, r.count)
	case levelSame:
		c.high = c.last
	default:
		c.high = r.level == levelHigh
	}
}

func (c *Cursor) fetchBit() {
	symbol := c.block.symbols[c.block.data[c.bit>>3]>>(7-c.bit&7)&1]
	switch {
	case len(symbol) == 2 && symbol[0] == symbol[1]:
		c.due(uint32(symbol[0]), 2)
		c.bit++
	case c.pulse < len(symbol):
		c.due(uint32(symbol[c.pulse]), 1)
		c.pulse++
	default:
		c.bit, c.pulse = c.bit+1, 0
	}
}

// due makes count pulses the next to play. Pulses of no length only change the level.
func (c *Cursor) due(length, count uint32) {
	odd := count&1 == 1
	if length == 0 {
		c.high = c.high != odd
		return
	}
	c.length, c.count = length, count
	c.last, c.open = c.high == odd, true
}

// closeSignal ends an open pulse with a millisecond at the other level.
func (c *Cursor) closeSignal() bool {
	if !c.open {
		return false
	}
	c.high = !c.last
	c.due(millisecond, 1)
	c.open = false
	return true
}

// skipDue passes over the pulses that are due.
func (c *Cursor) skipDue() {
	c.high = c.high != (c.count&1 == 1)
	c.played += uint64(c.length) * uint64(c.count)
	c.count = 0
}

// Standard returns the bytes, flag to checksum, of the block that the ROM's loader would hear next:
// the one whose pilot tone is playing, or else the next sound on the tape. It returns false if that
// is not a block that the ROM can read, or if a stop comes first. The caller must not change the bytes.
func (c *Cursor) Standard() (data []byte, ok bool) {
	ahead := *c
	if !ahead.seekStandard() {
		return nil, false
	}
	return ahead.block.data, true
}

// SkipStandard moves past the block that Standard returns, to the start of its pause,
// just as playing it would. It does nothing if Standard returns false.
func (c *Cursor) SkipStandard() {
	ahead := *c
	if !ahead.seekStandard() {
		return
	}
	*c = ahead
	b := c.block
	for c.skipDue(); c.code < len(b.signal.codes); c.skipDue() {
		c.fetchSignal()
	}
	if b.bitCount > 0 {
		// Each bit is two pulses, which leaves the level as it was.
		c.last, c.open = !c.high, true
	}
	c.phase = phaseTail
	c.bit = b.bitCount
	c.played = b.soundTime - uint64(b.tail)
}

func (c *Cursor) seekStandard() bool {
	for ; c.block != nil && c.block.kind != kindStop; c.advance() {
		if b := c.block; b.pilotTime > 0 && c.played <= b.pilotTime {
			return true
		} else if c.played < b.soundTime-uint64(b.tail) {
			return false
		}
		for c.skipDue(); c.fetch(); {
			c.skipDue()
		}
	}
	return false
}
