package tape

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/binread"
)

// wavFile packs samples, whose channels are interleaved, after a chunk of odd length.
func wavFile(f wavFormat, encoding uint16, samples []float32) []byte {
	format := binread.Append(binread.AppendWords(nil, encoding, uint16(f.channels)), 4, f.rate)
	format = binread.AppendWords(binread.Append(format, 4, f.rate*f.width*f.channels), uint16(f.width*f.channels), uint16(8*f.width))
	if encoding == wavExtensible {
		format = binread.AppendWords(format, 22, 0, 0, 0, map[bool]uint16{false: wavPCM, true: wavFloat}[f.float], 0, 0, 0, 0, 0, 0, 0)
	}
	var sound []byte
	for _, v := range samples {
		switch {
		case f.float && f.width == 4:
			sound = binary.LittleEndian.AppendUint32(sound, math.Float32bits(v))
		case f.float:
			sound = binary.LittleEndian.AppendUint64(sound, math.Float64bits(float64(v)))
		case f.width == 1:
			sound = append(sound, byte(128+127*v))
		default:
			sound = binread.Append(sound, f.width, int(float64(v)*float64(int(1)<<(8*f.width-1)-1)))
		}
	}
	return sized([]byte("RIFF"), []byte("WAVE"), sized([]byte("fmt "), format), sized([]byte("LIST"), []byte("odd")), []byte{0}, sized([]byte("data"), sound))
}

// cassette describes what a real recorder and a worn tape do to a signal.
type cassette struct {
	speed, wow, volume, hiss, hum, offset float64
	// treble and bass are the frequencies, in Hz, at which the response falls away.
	treble, bass float64
}

var perfect = cassette{speed: 1, volume: 0.9, treble: 1e6}

func (k cassette) record(tape *Tape, rate int) (samples []float32) {
	random := rand.New(rand.NewPCG(1, 2))
	var left, smooth, drift float64
	smoothing, drifting := 1-math.Exp(-2*math.Pi*k.treble/float64(rate)), 1-math.Exp(-2*math.Pi*k.bass/float64(rate))
	c := tape.Cursor(0)
	for p, ok := c.Next(); ok; p, ok = c.Next() {
		level := -k.volume
		if p.High {
			level = k.volume
		}
		for left += float64(p.Length); left > 0; {
			phase := 2 * math.Pi * float64(len(samples)) / float64(rate)
			left -= clock / float64(rate) * k.speed * (1 + k.wow*math.Sin(3*phase))
			smooth += (level - smooth) * smoothing
			drift += (smooth - drift) * drifting
			v := smooth - drift + k.offset + k.hum*math.Sin(50*phase) + k.hiss*random.NormFloat64()
			samples = append(samples, float32(max(-1, min(1, v))))
		}
	}
	return samples
}

func TestWAVSampleFormats(t *testing.T) {
	for _, f := range []wavFormat{{11025, 1, 1, false}, {22050, 1, 2, false}, {48000, 1, 3, false}, {16000, 1, 4, false}, {32000, 1, 4, true}, {16000, 1, 8, true}} {
		sound := perfect.record(sample(), f.rate)
		for _, encoding := range []uint16{map[bool]uint16{false: wavPCM, true: wavFloat}[f.float], wavExtensible} {
			assert.Equal(t, contents(sample()), contents(decode(t, wavFile(f, encoding, sound)).Recover()), "%+v", f)
		}
	}
}

func TestWAVChannels(t *testing.T) {
	for name, gains := range map[string][2]float32{"left": {1, 0}, "right": {0, 1}, "both": {1, 1}, "out of phase": {1, -1}} {
		var stereo []float32
		for _, v := range perfect.record(sample(), 22050) {
			stereo = append(stereo, v*gains[0], v*gains[1])
		}
		assert.Equal(t, contents(sample()), contents(decode(t, wavFile(wavFormat{22050, 2, 2, false}, wavPCM, stereo)).Recover()), name)
	}
}

func TestWornCassettes(t *testing.T) {
	for name, k := range map[string]cassette{
		"hiss":      {speed: 1, volume: 0.4, hiss: 0.08, treble: 5000, bass: 100},
		"quiet":     {speed: 1, volume: 0.02, hiss: 0.002, offset: 0.2, treble: 5000, bass: 100},
		"faint":     {speed: 1, volume: 0.001, hiss: 0.0001, treble: 5000, bass: 100},
		"hum":       {speed: 1, volume: 0.2, hum: 0.15, hiss: 0.01, treble: 5000, bass: 100},
		"dull":      {speed: 1, volume: 0.5, hiss: 0.02, treble: 1500, bass: 100},
		"thin":      {speed: 1, volume: 0.4, hiss: 0.02, treble: 6000, bass: 900},
		"slow":      {speed: 0.82, wow: 0.03, volume: 0.5, hiss: 0.02, treble: 5000, bass: 100},
		"fast":      {speed: 1.2, wow: 0.03, volume: -0.5, hiss: 0.02, treble: 5000, bass: 100},
		"overblown": {speed: 1, volume: 3, offset: 0.5, hiss: 0.05, treble: 4000, bass: 100},
	} {
		tape := decode(t, wavFile(wavFormat{44100, 1, 2, false}, wavPCM, k.record(sample(), 44100))).Recover()
		var tap bytes.Buffer
		assert.NoError(t, EncodeTAP(&tap, tape), name)
		assert.True(t, bytes.Equal(encode(t, EncodeTAP, sample()), tap.Bytes()), "%s: %v", name, tape.Blocks)
	}
}

func TestWAVFromAPipeHasNoSize(t *testing.T) {
	file := encode(t, EncodeWAV, sample())
	copy(file[40:], "\xFF\xFF\xFF\xFF")
	assert.Equal(t, contents(sample()), contents(decode(t, file).Recover()))
}

func TestWAVKeepsTheSamplesOfAFastDirectRecording(t *testing.T) {
	const rateAt, soundAt = 24, 44
	direct := func(samples byte) []byte {
		block := binread.Append(append(words(idDirect, 73, 0), 8), 3, 40_000)
		block = append(block, bytes.Repeat([]byte{samples}, 40_000)...)
		return encode(t, EncodeWAV, decode(t, tzxFile(block)))
	}
	fast := direct(0b01001110)
	assert.EqualValues(t, 47945, binary.LittleEndian.Uint32(fast[rateAt:]))
	want := bytes.Repeat([]byte{wavLow, wavHigh, wavLow, wavLow, wavHigh, wavHigh, wavHigh, wavLow}, 40_000)
	assert.True(t, bytes.HasPrefix(fast[soundAt:], want))
	assert.EqualValues(t, wavRate, binary.LittleEndian.Uint32(direct(0x0F)[rateAt:]))
}

func TestRecoverKeepsOtherSound(t *testing.T) {
	turbo := append(words(idTurbo, 2168, 667, 735, 426, 853, 3000), bitsTail(8, 500, bytes.Repeat([]byte{0xFF, 0x5A}, 50)...)...)
	original := decode(t, tzxFile(standard(500, 0xFF, 1, 0xFE), turbo, standard(500, 0xFF, 2, 0x00)))
	assert.Same(t, original, original.Recover())

	recording := decode(t, encode(t, EncodeWAV, original))
	tape := recording.Recover()
	assert.Equal(t, [][]byte{{0xFF, 1, 0xFE}, {0xFF, 2, 0x00}}, contents(tape), "a bad checksum is kept as it is")
	require.Len(t, tape.Blocks, 3)
	requireSame(t, play((&Tape{Blocks: recording.Blocks[1:2]}).Cursor(0)), play((&Tape{Blocks: tape.Blocks[1:2]}).Cursor(0)))
	assert.ErrorContains(t, EncodeTAP(io.Discard, tape), "block 2 (Recording of")
}

func TestRecoverLeavesAScaledDownTurboBlock(t *testing.T) {
	turbo := append(words(idTurbo, 1800, 555, 610, 710, 1420, 3000), bitsTail(8, 500, 0xFF, 0x0F, 0xF0)...)
	tape := decode(t, encode(t, EncodeWAV, decode(t, tzxFile(standard(500, 0xFF, 0xFF), turbo)))).Recover()
	assert.Equal(t, [][]byte{{0xFF, 0xFF}}, contents(tape))
}

func TestRecoverJoinsToneSyncAndData(t *testing.T) {
	parts := slices.Concat(tone(2168, 3000), binread.AppendWords([]byte{idPulses, 2}, 667, 735), words(idPureData, 855, 1710), bitsTail(8, 0, 0xFF, 0x0F, 0xF0))
	tape := decode(t, tzxFile(words(idLoop, 2), parts, []byte{idLoopEnd})).Recover()
	assert.Equal(t, [][]byte{{0xFF, 0x0F, 0xF0}, {0xFF, 0x0F, 0xF0}}, contents(tape))
}

// BenchmarkHourOfWAV streams an hour of 16-bit sound, 318 MB, and reports the memory that takes.
func BenchmarkHourOfWAV(b *testing.B) {
	tape := &Tape{Blocks: []Block{NewBlock(FlagData, bytes.Repeat([]byte("Spectrum"), 1200))}}
	minute := wavFile(wavFormat{44100, 1, 2, false}, wavPCM, cassette{speed: 1, volume: 0.5, hiss: 0.02, treble: 5000, bass: 100}.record(tape, 44100))
	start := bytes.Index(minute, []byte("data")) + 8
	copy(minute[start-4:], "\xFF\xFF\xFF\xFF")
	times := int(3600/tape.Duration().Seconds()) + 1
	b.ReportAllocs()
	b.SetBytes(int64(times * len(minute)))
	for b.Loop() {
		parts := []io.Reader{bytes.NewReader(minute[:start])}
		for range times {
			parts = append(parts, bytes.NewReader(minute[start:]))
		}
		got, err := Decode(io.MultiReader(parts...))
		require.NoError(b, err)
		require.Len(b, contents(got.Recover()), times)
	}
}

func Example() {
	var file bytes.Buffer
	made := &Tape{Blocks: []Block{Header{Type: Code, Name: "two", Length: 2, Param1: 32768}.Block(), NewBlock(FlagData, []byte{1, 2})}}
	if err := EncodeTZX(&file, made); err != nil {
		panic(err)
	}
	read, err := Decode(&file)
	if err != nil {
		panic(err)
	}
	for _, block := range read.Blocks {
		fmt.Println(block)
	}
	cursor := read.Cursor(0)
	pulse, _ := cursor.Next()
	fmt.Println(pulse.Length, pulse.High)
	// Output:
	// Bytes: "two" CODE 32768,2
	// Data, flag 255, 2 bytes
	// 2168 false
}
