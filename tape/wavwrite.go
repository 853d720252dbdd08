package tape

import (
	"bufio"
	"bytes"
	"io"

	"github.com/zxgac/zxgac/internal/base/binread"
)

const (
	wavRate = 44100
	// The two levels are loud, as a Spectrum's EAR socket needs, but clear of clipping.
	wavLow, wavHigh = 0x10, 0xF0
	// stopTime is the silence that stands for a stop, which a sound file cannot make.
	stopTime = 3 * clock
)

// EncodeWAV writes a tape as sound: 44,100 samples a second, 8 bits, mono. A stop becomes a three-second gap.
// A tape with a direct recording too fast for that rate is written at the recording's own.
func EncodeWAV(w io.Writer, t *Tape) error {
	rate := wavRateFor(t)
	limit := maxHours * 3600 * rate.samples
	var size uint64
	eachStretch(t, rate, func(samples int, _ bool) bool {
		size += uint64(samples)
		return size <= limit
	})
	if size > limit {
		return new(decoder).tooLong()
	}
	header := binread.Append([]byte("RIFF"), 4, int(36+size+size&1))
	header = binread.AppendWords(append(header, "WAVEfmt "...), 16, 0, wavPCM, 1)
	header = binread.Append(header, 4, int(rate.samples))
	header = binread.Append(header, 4, int(rate.samples)) // bytes a second
	header = binread.AppendWords(header, 1, 8)
	header = binread.Append(append(header, "data"...), 4, int(size))

	out := bufio.NewWriterSize(w, 1<<16)
	_, err := out.Write(header)
	low := bytes.Repeat([]byte{wavLow}, 4096)
	high := bytes.Repeat([]byte{wavHigh}, 4096)
	eachStretch(t, rate, func(samples int, isHigh bool) bool {
		source := low
		if isHigh {
			source = high
		}
		for ; samples > 0 && err == nil; samples -= len(source) {
			_, err = out.Write(source[:min(samples, len(source))])
		}
		return err == nil
	})
	_, _ = out.Write(make([]byte, size&1)) // Flush reports any error
	return out.Flush()
}

// sampleRate is how many samples there are in a second, and how many T-states that second is taken to have.
type sampleRate struct{ samples, tstates uint64 }

// wavRateFor keeps the very samples of a fast direct recording, whose loader counts them.
func wavRateFor(t *Tape) sampleRate {
	// The finest is 97 kHz, at which the longest tape still fits in a WAV.
	const finest, coarsest = 36, clock / wavRate
	for i, b := range t.Blocks {
		isDirect := len(b.tzx) > 0 && b.tzx[0] == idDirect
		if isDirect && b.sampleTime >= finest && b.sampleTime <= coarsest && isFast(t.Blocks[i:i+1]) {
			step := uint64(b.sampleTime)
			samples := (clock + step/2) / step
			return sampleRate{samples: samples, tstates: samples * step}
		}
	}
	return sampleRate{samples: wavRate, tstates: clock}
}

// isFast reports a block in which a quarter of the pulses would have fewer than three samples at the usual rate.
func isFast(one []Block) bool {
	short := 0
	e := newEdges(&Tape{Blocks: one})
	for length := e.next(); length > 0; length = e.next() {
		if length < 3*clock/wavRate {
			short++
		}
	}
	return short > e.count/4
}

// eachStretch plays a tape as numbers of samples, until visit returns false.
func eachStretch(t *Tape, rate sampleRate, visit func(samples int, high bool) bool) {
	var elapsed, written uint64
	c := t.Cursor(0)
	for p, ok := c.Next(); ok; p, ok = c.Next() {
		if p.Stop {
			p.Length = stopTime
		}
		elapsed += uint64(p.Length)
		due := (elapsed*rate.samples + rate.tstates/2) / rate.tstates
		if !visit(int(due-written), p.High) {
			return
		}
		written = due
	}
}
