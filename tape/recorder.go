package tape

import "slices"

const (
	// minGap is how long a level must last in a recording to count as a pause between blocks.
	minGap = 100 * millisecond
	// recordingBytes is where a recording without pauses is cut, so that no block is ever copied at great size.
	recordingBytes = 1 << 20
)

// sampleTimer turns counts of samples into T-states without letting the rounding add up.
type sampleTimer struct{ rate, carry uint64 }

func (t *sampleTimer) elapse(samples uint64) uint64 {
	scaled := samples*clock + t.carry
	t.carry = scaled % t.rate
	return scaled / t.rate
}

// recorder makes blocks of a stream of pulses, ending one at each pause so that a deck can seek.
type recorder struct {
	d     *decoder
	timer sampleTimer
	block Block
	high  bool
	// sampleTime is 0 for pulses that were never sampled.
	sampleTime uint32
}

func newRecorder(d *decoder, rate int, high bool) *recorder {
	return &recorder{d: d, timer: sampleTimer{rate: uint64(rate)}, high: high, sampleTime: uint32(max(1, (clock+rate/2)/rate))}
}

// pulse adds a pulse, which is at the other level from the one before.
func (r *recorder) pulse(samples uint64) error {
	length := r.timer.elapse(samples)
	high := r.high
	r.high = !high
	s := &r.block.signal
	if length < minGap {
		if s.pulses == 0 {
			s.set(levelOf(high))
		}
		s.add(length, 1)
		if len(s.codes) < recordingBytes {
			return nil
		}
		return r.flush()
	}
	if length > maxTime {
		return r.d.tooLong()
	}
	for ; length > 0; length -= min(length, maxPulse) {
		r.block.pause = uint32(min(length, maxPulse))
		r.block.pauseLevel = levelOf(high)
		if err := r.flush(); err != nil {
			return err
		}
	}
	return nil
}

func (r *recorder) flush() error {
	b := r.block
	r.block = Block{signal: signal{codes: b.signal.codes[:0]}}
	b.signal.codes = slices.Clone(b.signal.codes)
	switch {
	case b.signal.pulses > 0:
		b.kind, b.sampleTime = kindRecording, r.sampleTime
	case b.pause > 0:
		b.kind = kindPause
	default:
		return nil
	}
	return r.d.add(b)
}
