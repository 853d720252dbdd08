package tape

import (
	"bufio"
	"fmt"
	"io"
	"slices"

	"github.com/zxgac/zxgac/internal/base/binread"
)

const (
	maxField = 0xFFFF
	maxData  = 0xFFFFFF
	// finestSample keeps a recording at a very high rate from taking more room than it needs.
	finestSample = 35
)

// EncodeTZX writes a tape as TZX 1.20. Blocks that came from a TZX are written as they were, one for one.
// Those of a PZX keep their exact pulses, and those of a WAV or CSW become direct recordings.
func EncodeTZX(w io.Writer, t *Tape) error {
	e := tzxEncoder{bufio.NewWriter(w)}
	e.write([]byte(tzxMagic), []byte{1, 20})
	for i := range t.Blocks {
		if b := &t.Blocks[i]; len(b.data) > maxData {
			return fmt.Errorf("block %d has %d bytes, more than TZX holds", i+1, len(b.data))
		}
		e.block(t.Blocks[i : i+1])
	}
	return e.w.Flush()
}

type tzxEncoder struct{ w *bufio.Writer }

// write leaves an error for Flush to report.
func (e tzxEncoder) write(parts ...[]byte) {
	for _, part := range parts {
		_, _ = e.w.Write(part)
	}
}

func (e tzxEncoder) words(id byte, words ...uint16) {
	e.write(binread.AppendWords([]byte{id}, words...))
}

// block writes the one block in a list.
func (e tzxEncoder) block(one []Block) {
	switch b := &one[0]; {
	case b.kind == kindStandard && len(b.data) <= maxField:
		e.words(idStandard, milliseconds(b.pause), uint16(len(b.data)))
		e.write(b.data)
	case b.kind == kindStandard:
		pilot, _ := nextRun(b.signal.codes)
		e.words(idTurbo, romPilot, romSync1, romSync2, romZero, romOne, uint16(pilot.count))
		e.bits(b.data, b.bitCount, b.pause)
	case b.tzx != nil && (b.kind == kindTurbo || b.kind == kindPureData):
		e.tzxBits(b)
	case b.tzx != nil:
		e.write(b.tzx)
	case b.kind == kindInfo:
		e.text(b.text)
	case b.sampleTime > 0:
		e.recording(one)
	case b.isTurbo():
		e.turbo(b)
	default:
		e.pulses(one)
	}
}

func milliseconds(tstates uint32) uint16 {
	return uint16(min((uint64(tstates)+millisecond/2)/millisecond, maxField))
}

// tzxBits writes a turbo or pure data block that came from a TZX, and may have had its data changed.
func (e tzxEncoder) tzxBits(b *Block) {
	const bitsFields, lengthField = 6, 3
	if binread.NewReader(b.tzx[len(b.tzx)-lengthField:]).Int(lengthField) == len(b.data) {
		e.write(b.tzx, b.data)
		return
	}
	e.write(b.tzx[:len(b.tzx)-bitsFields])
	e.bits(b.data, b.bitCount, b.pause)
}

// bits writes the fields with which turbo and pure data blocks end.
func (e tzxEncoder) bits(data []byte, bitCount int, pause uint32) {
	e.words(usedBits(data, bitCount), milliseconds(pause))
	e.write(binread.Append(nil, 3, len(data)), data)
}

func (e tzxEncoder) text(text string) {
	var latin1 []byte
	for _, r := range text {
		if r > 0xFF {
			r = '?'
		}
		latin1 = append(latin1, byte(r))
	}
	latin1 = latin1[:min(len(latin1), 0xFF)]
	e.write([]byte{idText, byte(len(latin1))}, latin1)
}

func (e tzxEncoder) level(high bool) {
	e.write([]byte{idLevel, 1, 0, 0, 0, byte(levelOf(high) - levelLow)})
}

// sounding returns the runs of a short signal that take time, and the level at which they start.
// It returns false if the signal is long, or if any of its pulses lacks an edge.
func (b *Block) sounding() (runs []run, high, ok bool) {
	c := (&Tape{Blocks: []Block{*b}}).Cursor(0)
	for c.code < len(b.signal.codes) && len(runs) < 4 {
		last := c.last
		c.fetchSignal()
		if c.count == 0 {
			continue
		}
		if len(runs) == 0 {
			high = c.high
		} else if c.high == last {
			return nil, false, false
		}
		runs = append(runs, run{length: c.length, count: c.count})
		c.skipDue()
	}
	return runs, high, c.code == len(b.signal.codes) && c.high != c.last
}

// isTurbo reports whether a TZX turbo block can hold a PZX data block exactly.
func (b *Block) isTurbo() bool {
	uneven := func(pair []uint16) bool { return len(pair) != 2 || pair[0] != pair[1] }
	if b.kind != kindTurbo || slices.ContainsFunc(b.symbols[:], uneven) {
		return false
	}
	runs, _, ok := b.sounding()
	syncs := uint32(0)
	for i, r := range runs {
		if i > 0 {
			syncs += r.count
		}
		ok = ok && r.length <= maxField && r.count <= maxField
	}
	return ok && syncs == 2
}

func (e tzxEncoder) turbo(b *Block) {
	runs, high, _ := b.sounding()
	e.level(high)
	e.words(idTurbo, uint16(runs[0].length), uint16(runs[1].length), uint16(runs[len(runs)-1].length),
		b.symbols[0][0], b.symbols[1][0], uint16(runs[0].count))
	// Before a pause, the millisecond that TZX gives the last edge does the work of the tail.
	if b.pause > 0 {
		e.bits(b.data, b.bitCount, b.pause+uint32(b.tail))
		return
	}
	e.bits(b.data, b.bitCount, 0)
	if b.tail > 0 {
		e.words(idTone, b.tail, 1)
	}
}

// eachRun plays one block by runs, up to its pause.
func eachRun(one []Block, visit func(length, count uint32, high bool)) {
	for c := (&Tape{Blocks: one}).Cursor(0); c.phase <= phaseTail; c.skipDue() {
		c.fetch()
		if c.count > 0 {
			visit(c.length, c.count, c.high)
		}
	}
}

// pulses spells a block out as tones and sequences.
func (e tzxEncoder) pulses(one []Block) {
	var pending []uint16
	flush := func() {
		for chunk := range slices.Chunk(pending, 0xFF) {
			e.write(binread.AppendWords([]byte{idPulses, byte(len(chunk))}, chunk...))
		}
		pending = pending[:0]
	}
	next := levelUsual // not known until it has been set
	eachRun(one, func(length, count uint32, high bool) {
		if levelOf(high) != next {
			flush()
			e.level(high)
		}
		next = levelOf(high != (count&1 == 1))
		for count > 0 {
			if n := min(count, maxField); n > 8 && length <= maxField {
				flush()
				e.words(idTone, uint16(length), uint16(n))
				count -= n
				continue
			}
			rest := length
			for ; rest > maxField; rest -= maxField {
				pending = append(pending, maxField, 0)
			}
			pending = append(pending, uint16(rest))
			count--
		}
	})
	flush()
	e.pause(one[0].pause)
}

func (e tzxEncoder) pause(tstates uint32) {
	for left := (uint64(tstates) + millisecond/2) / millisecond; left > 0; left -= min(left, maxField) {
		e.words(idPause, uint16(min(left, maxField)))
	}
}

// recording writes a block as samples.
func (e tzxEncoder) recording(one []Block) {
	step := uint64(min(max(one[0].sampleTime, finestSample), maxField))
	var samples []byte
	count := 0
	flush := func() {
		if count > 0 {
			e.words(idDirect, uint16(step), 0)
			e.write(binread.Append([]byte{usedBits(samples, count)}, 3, len(samples)), samples)
		}
		samples, count = samples[:0], 0
	}
	eachRun(one, func(length, pulses uint32, high bool) {
		for ; pulses > 0; pulses, high = pulses-1, !high {
			for range max(1, (uint64(length)+step/2)/step) {
				if count == 8*maxData {
					flush()
				}
				if count%8 == 0 {
					samples = append(samples, 0)
				}
				if high {
					samples[count/8] |= 0x80 >> (count % 8)
				}
				count++
			}
		}
	})
	flush()
	e.pause(one[0].pause)
}
