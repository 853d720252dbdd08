package ula_test

import (
	"math"
	"math/cmplx"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/ula"
)

func TestContentionPattern(t *testing.T) {
	table := ula.Early.Contention()
	require.Equal(t, []uint8{0, 6, 5, 4, 3, 2, 1, 0, 0, 6}, table[14334:14344])
	require.Equal(t, []uint8{1, 0, 0, 0, 0}, table[14335+125:14335+130])
	require.Equal(t, table[14335:60000], ula.Late.Contention()[14336:60001])
	require.EqualValues(t, 6, table[14335+191*224])
	require.Zero(t, table[14335+192*224])
}

func TestPortCycles(t *testing.T) {
	for port, length := range map[uint16]int{0x00ff: 4, 0x00fe: 9, 0x7ffe: 10, 0x7fff: 16} {
		_, end := ula.PortCycle(ula.Early.Contention(), port, 14335)
		require.Equal(t, length, end-14335, "port %04X", port)
	}
}

func TestFloatingBus(t *testing.T) {
	screen := ula.Screen{0: 1, 1: 3, 6144: 2, 6145: 4, 256: 5}
	var got []byte
	for tState := 14337; tState < 14344; tState++ {
		got = append(got, ula.Early.FloatingBus(&screen, tState))
	}
	require.Equal(t, []byte{0xff, 1, 2, 3, 4, 0xff, 0xff}, got)
	require.EqualValues(t, 5, ula.Late.FloatingBus(&screen, 14339+224))
}

func TestColoursAndFlash(t *testing.T) {
	screen := ula.Screen{0: 0x80, 6144: 0xc0 | 2<<3 | 5}
	video := ula.NewVideo(ula.Early)
	for frame, want := range map[uint64][]uint8{15: {1, 13, 10}, 16: {1, 10, 13}, 32: {1, 13, 10}} {
		video.StartFrame(frame)
		video.CatchUp(ula.FrameLength, &screen, 1)
		require.Equal(t, want, video.Image().Pix[ula.PaperTop*ula.Width+ula.PaperLeft-1:][:3])
	}
}

func TestCatchingUpInPiecesDrawsTheSamePicture(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 1))
	var screen ula.Screen
	for i := range screen {
		screen[i] = byte(random.Uint32())
	}
	video := ula.NewVideo(ula.Early)
	for tState := 0; tState < ula.FrameLength; tState += random.IntN(300) {
		video.CatchUp(tState, &screen, 3)
	}
	require.Equal(t, ula.Picture(&screen, 3).Pix, video.Image().Pix)
}

func TestCatchingUpOnlyWhenDueDrawsTheSamePicture(t *testing.T) {
	random := rand.New(rand.NewPCG(2, 2))
	var screen ula.Screen
	eager, lazy := ula.NewVideo(ula.Early), ula.NewVideo(ula.Early)
	for tState := 0; tState < ula.FrameLength; tState += random.IntN(8) {
		offset := random.IntN(len(screen))
		eager.CatchUp(tState, &screen, 0)
		if lazy.Due(tState, offset) {
			lazy.CatchUp(tState, &screen, 0)
		}
		screen[offset] = byte(random.Uint32())
	}
	lazy.CatchUp(ula.FrameLength, &screen, 0)
	require.Equal(t, eager.Image().Pix, lazy.Image().Pix)
}

func TestKeyboard(t *testing.T) {
	require.EqualValues(t, 0x1d, ula.KeysFor('"').Read(0x7f))
	require.EqualValues(t, 0x1e, ula.KeysFor('"').Read(0xdf))
	require.EqualValues(t, 0x1f, ula.KeysFor('"').Read(0xfe))
	// Caps Shift, V and B make a ghost Space: the well-known way to press BREAK without it.
	require.EqualValues(t, 0x0e, (ula.KeysFor('V') | ula.KeysFor('b')).Read(0x7f))
	for chord, want := range map[string]ula.Keys{
		"T": ula.KeysFor('t'), "caps + Space": ula.CapsShift | ula.Space, "+": ula.KeysFor('+'), "SYMBOL+p": ula.KeysFor('"'),
	} {
		keys, err := ula.ParseKeys(chord)
		require.NoError(t, err)
		require.Equal(t, want, keys, chord)
	}
	_, err := ula.ParseKeys("CAPS+F1")
	require.ErrorContains(t, err, `no key is called "F1"`)
}

func FuzzParseKeys(f *testing.F) {
	f.Add("CAPS+SPACE")
	f.Add("++é")
	f.Fuzz(func(t *testing.T, chord string) {
		keys, err := ula.ParseKeys(chord)
		require.Equal(t, err == nil, keys != 0)
		require.Less(t, keys, ula.Keys(1<<40))
	})
}

// square returns a second of a wave that switches some bits of port FE, once it has settled.
func square(halfPeriod int, bits uint8) []float64 {
	var beeper ula.Beeper
	var samples []float64
	var value uint8
	for tState := 0; len(samples) < 2*ula.SampleRate; tState -= ula.FrameLength {
		for ; tState < ula.FrameLength; tState += halfPeriod {
			value ^= bits
			beeper.Write(tState, value)
		}
		for _, sample := range beeper.EndFrame() {
			samples = append(samples, float64(sample))
		}
	}
	return samples[ula.SampleRate : 2*ula.SampleRate]
}

// level returns the strength of one frequency, under a Hann window.
func level(samples []float64, hertz float64) float64 {
	var sum complex128
	for i, sample := range samples {
		window := 1 - math.Cos(2*math.Pi*float64(i)/float64(len(samples)))
		sum += cmplx.Rect(sample*window, 2*math.Pi*hertz*float64(i)/ula.SampleRate)
	}
	return cmplx.Abs(sum)
}

func TestAliasesAreFarBelowTheTone(t *testing.T) {
	const halfPeriod = 557
	const tone = ula.ClockRate / 2.0 / halfPeriod
	samples := square(halfPeriod, 0x10)
	worst := 0.0
	for harmonic := 9.0; harmonic < 100; harmonic += 2 {
		worst = max(worst, level(samples, math.Abs(math.Remainder(harmonic*tone, ula.SampleRate))))
	}
	decibels := 20 * math.Log10(worst/level(samples, tone))
	t.Logf("the worst alias of a %.0f Hz square wave is at %.0f dB", tone, decibels)
	require.Less(t, decibels, -70.0)
}

func TestEARIsTenTimesAsLoudAsMIC(t *testing.T) {
	const tone = 1000
	loudness := func(bits uint8) float64 { return level(square(ula.ClockRate/2/tone, bits), tone) }
	require.InDelta(t, 10, loudness(0x10)/loudness(0x08), 0.2)
	require.InDelta(t, 10.5, loudness(0x18)/loudness(0x08), 0.2)
	require.Zero(t, loudness(0x07))
}
