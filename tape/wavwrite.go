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
func EncodeWAV(w io.Writer, t *Tape) error {
	size := 0
	eachStretch(t, func(samples int, _ bool) bool {
		size += samples
		return size <= maxHours*3600*wavRate
	})
	if size > maxHours*3600*wavRate {
		return new(decoder).tooLong()
	}
	header := binread.Append([]byte("RIFF"), 4, 36+size+size&1)
	header = binread.AppendWords(append(header, "WAVEfmt "...), 16, 0, wavPCM, 1, wavRate, 0, wavRate, 0, 1, 8)
	header = binread.Append(append(header, "data"...), 4, size)

	out := bufio.NewWriterSize(w, 1<<16)
	_, err := out.Write(header)
	low := bytes.Repeat([]byte{wavLow}, 4096)
	high := bytes.Repeat([]byte{wavHigh}, 4096)
	eachStretch(t, func(samples int, isHigh bool) bool {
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

// eachStretch plays a tape as numbers of samples, until visit returns false.
func eachStretch(t *Tape, visit func(samples int, high bool) bool) {
	var elapsed, written uint64
	c := t.Cursor(0)
	for p, ok := c.Next(); ok; p, ok = c.Next() {
		if p.Stop {
			p.Length = stopTime
		}
		elapsed += uint64(p.Length)
		due := (elapsed*wavRate + clock/2) / clock
		if !visit(int(due-written), p.High) {
			return
		}
		written = due
	}
}
