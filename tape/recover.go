package tape

import "slices"

// Recover returns the tape with every ROM-speed block that it holds as bare pulses, in a recording say,
// decoded into a standard block. All other sound, and any that is in doubt, is kept, bar stray clicks.
// It copes with a tape that runs a fifth fast or slow. If anything is decoded, loops, jumps and calls
// are unrolled; if nothing is, the result is t itself.
func (t *Tape) Recover() *Tape {
	d := &decoder{tape: Tape{Format: t.Format}}
	changed := false
	for _, stretch := range t.stretches() {
		var found []heard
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

// HasFile reports whether the tape has a header for a kind of file. One that is held as bare pulses counts,
// even if its pilot tone is too far from the ROM's for [Tape.Recover] to replace it.
func (t *Tape) HasFile(kind FileType) bool {
	announces := func(data []byte) bool {
		header, ok := ParseHeader(data)
		return ok && header.Type == kind
	}
	if slices.ContainsFunc(t.Blocks, func(b Block) bool { return announces(b.data) }) {
		return true
	}
	return slices.ContainsFunc(t.stretches(), func(stretch *Tape) bool {
		return stretch.Blocks[0].isBare() && hearsHeader(stretch, announces)
	})
}

// stretches returns the blocks in the order in which they play. Bare ones that follow each other are
// together, and any other is alone. It returns nil if no bare block makes a sound, or if there are too many.
func (t *Tape) stretches() (all []*Tape) {
	if !slices.ContainsFunc(t.Blocks, func(b Block) bool { return b.isBare() && b.soundTime > 0 }) {
		return nil
	}
	var played []Block
	for c := t.Cursor(0); c.block != nil; c.advance() {
		if len(played) == maxBlocks {
			return nil
		}
		if c.block.kind < kindJump {
			played = append(played, *c.block)
		}
	}
	for len(played) > 0 {
		n := stretchLength(played)
		all = append(all, &Tape{Blocks: played[:n]})
		played = played[n:]
	}
	return all
}

// stretchLength counts the blocks of the first stretch. A description in the middle of a sound does not end it.
func stretchLength(blocks []Block) int {
	n := 1
	for i := 1; i < len(blocks) && blocks[0].isBare(); i++ {
		if blocks[i].isBare() {
			n = i + 1
		} else if blocks[i].kind != kindInfo || blocks[n-1].pause > 0 {
			break
		}
	}
	return n
}

// isBare reports a block that is only pulses or silence, and so may be part of a larger whole.
func (b *Block) isBare() bool {
	return b.kind >= kindPureData && b.kind <= kindLevel && b.kind != kindStop
}

const maxPause = maxField * millisecond

// splice adds a stretch of pulses, with standard blocks in place of those that were heard. Its descriptions go first.
func (d *decoder) splice(stretch *Tape, found []heard) error {
	rec := newRecorder(d, clock, false)
	rec.sampleTime = 0
	for _, b := range stretch.Blocks {
		rec.sampleTime = max(rec.sampleTime, b.sampleTime)
		if b.kind != kindInfo {
			continue
		}
		if err := d.add(b); err != nil {
			return err
		}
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
		if pause == 0 {
			break
		}
	}
	// The last pulse may have run on into the pause.
	if pause <= maxOne {
		pause = 0
	}
	if pause < minGap {
		pause += e.skipPause()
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
