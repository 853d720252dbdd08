package ula

import (
	"math"
	"sync"
)

// SampleRate is the rate of the [Beeper]'s sound, in Hz.
const SampleRate = 48_000

const (
	// Each edge is spread over this many samples, at one of this many offsets within a sample.
	stepTaps   = 32
	stepPhases = 512
	// A frame is 958.5 samples; an instruction can run a little past its end.
	frameSamples = FrameLength*SampleRate/ClockRate + 16
	// The speaker is coupled through a capacitor, so a steady level fades. This is about 15 Hz.
	leak = 0.998
	// loudness turns volts into samples, with room for overshoot.
	loudness = 4500
)

// speakerVolts is the level at the ULA's one sound pin on an Issue 3, by the EAR and MIC bits of port FE.
var speakerVolts = [4]float32{0.34, 0.66, 3.56, 3.70}

// Beeper turns writes to port FE into band-limited sound. The zero value is silent and ready.
type Beeper struct {
	// changes holds how much the level moves in each sample to come.
	changes [frameSamples + stepTaps]float32
	samples [frameSamples]int16
	bits    uint8
	mixed   int
	output  float32
	// framesToPlay counts down from the last edge, whose tail may reach into the next frame.
	framesToPlay int
	// carry is how far into a sample the frame began, in units of 1/ClockRate samples.
	carry int64
}

// Write notes a write to port FE at time t.
func (b *Beeper) Write(t int, value uint8) {
	bits := value >> 3 & 3
	if bits == b.bits {
		return
	}
	rise := (speakerVolts[bits] - speakerVolts[b.bits]) * loudness
	b.bits = bits
	b.step(t, rise)
}

// Mix sets the level, from time t on, of another source whose sound is added to the speaker's.
// It is in samples, and there is room for levels from 0 to 11,000.
func (b *Beeper) Mix(t, level int) {
	if level != b.mixed {
		b.step(t, float32(level-b.mixed))
		b.mixed = level
	}
}

func (b *Beeper) step(t int, rise float32) {
	b.framesToPlay = 2
	position := (int64(t)*SampleRate + b.carry) * stepPhases / ClockRate
	changes := (*[stepTaps]float32)(b.changes[min(position/stepPhases, frameSamples):])
	shape := &stepShapes()[position%stepPhases]
	for i := 0; i < stepTaps; i += 4 {
		changes[i] += rise * shape[i]
		changes[i+1] += rise * shape[i+1]
		changes[i+2] += rise * shape[i+2]
		changes[i+3] += rise * shape[i+3]
	}
}

// EndFrame returns the frame's sound, which is valid until the next call.
func (b *Beeper) EndFrame() []int16 {
	total := b.carry + FrameLength*SampleRate
	count := int(total / ClockRate)
	b.carry = total % ClockRate
	if b.output == 0 && b.framesToPlay == 0 {
		clear(b.samples[:count])
		return b.samples[:count]
	}
	b.framesToPlay = max(b.framesToPlay-1, 0)
	output := integrate(b.samples[:count], b.changes[:count], b.output)
	// Left to fade, the level would reach numbers so small that arithmetic on them is slow.
	if output > -0.5 && output < 0.5 {
		output = 0
	}
	b.output = output
	clear(b.changes[copy(b.changes[:], b.changes[count:]):])
	return b.samples[:count]
}

// integrate adds up changes into samples, from a level that leaks away, and returns the last level.
func integrate(samples []int16, changes []float32, level float32) float32 {
	// Four samples are worked out from the same level, so that none has to wait for the one before it.
	for len(changes) >= 4 && len(samples) >= 4 {
		first := changes[0]
		second := first*leak + changes[1]
		third := second*leak + changes[2]
		fourth := third*leak + changes[3]
		samples[0] = int16(level*leak + first)
		samples[1] = int16(level*(leak*leak) + second)
		samples[2] = int16(level*(leak*leak*leak) + third)
		level = level*(leak*leak*leak*leak) + fourth
		samples[3] = int16(level)
		samples, changes = samples[4:], changes[4:]
	}
	for i, change := range changes {
		level = level*leak + change
		samples[i] = int16(level)
	}
	return level
}

// stepShapes holds a sinc cut off at 18 kHz under a Blackman window, for each offset. Each sums to 1.
var stepShapes = sync.OnceValue(func() *[stepPhases][stepTaps]float32 {
	const cutoff = 2 * 18_000.0 / SampleRate
	shapes := new([stepPhases][stepTaps]float32)
	for phase := range shapes {
		var weights [stepTaps]float64
		sum := 0.0
		for tap := range weights {
			x := float64(tap-stepTaps/2+1) - (float64(phase)+0.5)/stepPhases
			window := 0.42 + 0.5*math.Cos(2*math.Pi*x/stepTaps) + 0.08*math.Cos(4*math.Pi*x/stepTaps)
			weights[tap] = math.Sin(math.Pi*cutoff*x) / x * window
			sum += weights[tap]
		}
		for tap, weight := range weights {
			shapes[phase][tap] = float32(weight / sum)
		}
	}
	return shapes
})
