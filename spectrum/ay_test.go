package spectrum_test

import (
	"math"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

const (
	ayClock = ula.ClockRate / 2.0
	// ayLoudest is one channel at volume 15, in samples.
	ayLoudest = 3600
	halt      = 0x76
)

// setAY returns code that takes pairs of a register and its value. Each pair takes 55 T-states.
func setAY(pairs ...byte) []byte {
	var code []byte
	for ; len(pairs) > 0; pairs = pairs[2:] {
		code = append(code,
			0x01, 0xfd, 0xff, 0x3e, pairs[0], 0xed, 0x79, // LD BC,FFFD; LD A,register; OUT (C),A
			0x06, 0xbf, 0x3e, pairs[1], 0xed, 0x79, //       LD B,BF; LD A,value; OUT (C),A
		)
	}
	return code
}

func withAY(pairs ...byte) *spectrum.Machine {
	return bare(spectrum.Options{AY: true}, append(setAY(pairs...), halt)...)
}

// listen returns a machine's sound as it was before the capacitor, through which a steady level fades.
func listen(m *spectrum.Machine, frames int) []float64 {
	const leak = 0.998
	m.SetSound(true)
	var levels []float64
	var level, last float64
	for range frames {
		m.RunFrame()
		for _, sample := range m.Sound() {
			level += float64(sample) - last*leak
			last = float64(sample)
			levels = append(levels, level)
		}
	}
	return levels
}

// edges returns the times, in seconds, at which a sound crosses half of the loudest level.
func edges(levels []float64) []float64 {
	var times []float64
	for i := 1; i < len(levels); i++ {
		before, after := levels[i-1]-ayLoudest/2, levels[i]-ayLoudest/2
		if before < 0 != (after < 0) {
			times = append(times, (float64(i)+before/(before-after))/ula.SampleRate)
		}
	}
	return times
}

func TestAYPitch(t *testing.T) {
	for channel := range byte(3) {
		for _, period := range []int{12, 249, 418, 4095} {
			times := edges(listen(withAY(2*channel, byte(period), 2*channel+1, byte(period>>8), 7, ^byte(1<<channel), 8+channel, 15), 25))
			times = times[2:]
			hertz := float64(len(times)-1) / 2 / (times[len(times)-1] - times[0])
			require.InEpsilon(t, ayClock/16/float64(period), hertz, 1e-4, "channel %d, period %d", channel, period)
		}
	}
}

func TestAYToneAboveHearingLeavesNoAlias(t *testing.T) {
	for _, period := range []byte{0, 1, 2, 3, 4} {
		levels := listen(withAY(0, period, 7, 0x3e, 8, 15), 2)
		levels = levels[100:600]
		require.InDelta(t, ayLoudest/2, slices.Min(levels), ayLoudest/300, "period %d", period)
		require.InDelta(t, ayLoudest/2, slices.Max(levels), ayLoudest/300, "period %d", period)
	}
}

func TestAYNoise(t *testing.T) {
	for channel, period := range []byte{9, 17, 31} {
		times := edges(listen(withAY(6, period, 7, ^byte(8<<channel), byte(8+channel), 15), 50))
		// The bits that the edges stand for must come from a 17-bit shift register, tapped at bits 0 and 3.
		bitTime := 16 * float64(period) / ayClock
		var bits []int
		for i := 3; i < len(times); i++ {
			length := (times[i] - times[i-1]) / bitTime
			require.InDelta(t, math.Round(length), length, 0.1)
			for range int(math.Round(length)) {
				bits = append(bits, i%2)
			}
		}
		require.InEpsilon(t, 1/bitTime, len(bits), 0.02)
		for i := range len(bits) - 17 {
			require.Equal(t, bits[i]^bits[i+3], bits[i+17], "period %d, bit %d", period, i)
		}
	}
}

// volumeOf returns the volume whose level is nearest. The data sheet has steps of 3 dB.
func volumeOf(level float64) int {
	if level < 14 {
		return 0
	}
	return max(1, 15+int(math.Round(2*math.Log2(level/ayLoudest))))
}

func TestAYEnvelopes(t *testing.T) {
	const (
		period = 150
		// A step is a sixteenth of the data sheet's 256 clocks to each unit of the period.
		stepSamples = 16 * period / ayClock * ula.SampleRate
		// firstSample allows for the code, and for the filter's delay.
		firstSample = 3 + 16
	)
	ramps := map[rune]string{'\\': "FEDCBA9876543210", '/': "0123456789ABCDEF", '_': strings.Repeat("0", 16), '^': strings.Repeat("F", 16)}
	for shape, drawing := range [16]string{
		`\___`, `\___`, `\___`, `\___`, `/___`, `/___`, `/___`, `/___`,
		`\\\\`, `\___`, `\/\/`, `\^^^`, `////`, `/^^^`, `/\/\`, `/___`,
	} {
		levels := listen(withAY(7, 0x3f, 11, period, 13, byte(shape), byte(8+shape%3), 0x10), 5)
		var want, got strings.Builder
		for _, ramp := range drawing {
			want.WriteString(ramps[ramp])
		}
		for step := range want.Len() {
			got.WriteByte("0123456789ABCDEF"[volumeOf(levels[firstSample+int((float64(step)+0.5)*stepSamples)])])
		}
		require.Equal(t, want.String(), got.String(), "shape %d", shape)
	}
}

func TestAYIsMixedWithTheBeeper(t *testing.T) {
	last := func(code ...byte) float64 {
		return listen(bare(spectrum.Options{AY: true}, append(code, halt)...), 1)[900]
	}
	earOn := []byte{0x3e, 0x18, 0xd3, 0xfe}
	steady := setAY(7, 0x3f, 8, 15, 9, 15, 10, 15)
	require.InDelta(t, 3*ayLoudest, last(steady...), 3)
	require.InDelta(t, last(earOn...)+3*ayLoudest, last(append(steady, earOn...)...), 5)
}

func TestAYRegistersReadBack(t *testing.T) {
	read := func(options spectrum.Options, pairs ...byte) byte {
		m := bare(options, append(setAY(pairs...), 0x06, 0xff, 0xed, 0x78, halt)...) // LD B,FF; IN A,(C)
		m.RunFrame()
		return byte(m.Registers().AF >> 8)
	}
	plugged := spectrum.Options{AY: true}
	for register, bits := range []byte{0xff, 0x0f, 0xff, 0x0f, 0xff, 0x0f, 0x1f, 0xff, 0x1f, 0x1f, 0x1f, 0xff, 0xff, 0x0f, 0xbf, 0xff} {
		require.Equal(t, bits, read(plugged, byte(register), 0xff), "register %d", register)
	}
	require.EqualValues(t, 0xbf, read(plugged, 14, 0x55), "port A as an input")
	require.EqualValues(t, 0x15, read(plugged, 7, 0x40, 14, 0x55), "port A as an output")
	require.EqualValues(t, 0xff, read(early, 0, 0x55), "no chip")
}
