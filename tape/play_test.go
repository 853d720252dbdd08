package tape

import (
	"bytes"
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/internal/base/binread"
)

const ms = millisecond

func generalized(pilot, data [3]int, body ...[]byte) []byte {
	head := []byte{0, 0}
	for _, a := range [][3]int{pilot, data} {
		head = append(binread.Append(head, 4, a[0]), byte(a[1]), byte(a[2]))
	}
	return sized([]byte{idGeneralized}, head, slices.Concat(body...))
}

func cswBlock(packing byte, data []byte) []byte {
	return sized([]byte{idCSW}, binread.Append([]byte{0, 0}, 3, 35000), []byte{packing, 3, 0, 0, 0}, data)
}

// signals pairs a small file with its pulses, worked out from the specifications.
var signals = map[string]struct {
	file []byte
	want []int
}{
	"a tone starts low and gets a final edge": {tzxFile(tone(100, 3)), []int{-100, 100, -100, ms}},
	"a pause after a low pulse starts high":   {tzxFile(tone(100, 1), words(idPause, 3), tone(50, 1)), []int{-100, ms, -2 * ms, -50, ms}},
	"a pause after a high pulse is all low":   {tzxFile(tone(100, 2), words(idPause, 3)), []int{-100, 100, -3 * ms}},
	"a pulse of no length changes the level":  {tzxFile(binread.AppendWords([]byte{idPulses, 3}, 10, 0, 20)), []int{-10, -20, ms}},
	"turbo, with three bits in its last byte": {
		tzxFile(words(idTurbo, 90, 30, 40, 10, 20, 2), bitsTail(3, 0, 0b10100000)),
		[]int{-90, 90, -30, 40, -20, 20, -10, 10, -20, 20, -ms},
	},
	"pure data": {tzxFile(words(idPureData, 10, 20), bitsTail(2, 2, 0b01000000)), []int{-10, 10, -20, 20, -2 * ms}},
	"direct, whose last level carries on": {
		tzxFile(words(idDirect, 10, 0), []byte{4, 3, 0, 0, 0xE0, 0x00, 0x30}, tone(7, 1)),
		[]int{30, -150, 20, 7, -ms},
	},
	"CSW block":        {tzxFile(cswBlock(cswRLE, []byte{1, 0, 0, 1, 0, 0, 2})), []int{-100, 25600, -200, ms}},
	"packed CSW block": {tzxFile(cswBlock(cswZRLE, deflate([]byte{1, 2})), tone(7, 1)), []int{-100, 200, 7, -ms}},
	"generalized, with each kind of first level": {
		tzxFile(generalized([3]int{1, 2, 1}, [3]int{4, 2, 4},
			words(0, 50, 0), words(0, 3),
			words(0, 1, 2), words(1, 3, 0), words(2, 4, 0), words(3, 5, 0), []byte{0b00_01_11_10})),
		[]int{-50, 50, -50, 1, -2, -3, 5, -4, ms},
	},
	"generalized, of one symbol and no pilot": {tzxFile(generalized([3]int{}, [3]int{2, 1, 1}, words(0, 9))), []int{-9, 9, -ms}},
	"set level": {tzxFile(sized([]byte{idLevel}, []byte{1}), tone(5, 1)), []int{5, -ms}},
	"stops":     {tzxFile(tone(5, 1), words(idPause, 0), sized([]byte{idStop48K}), tone(6, 1)), []int{-5, ms, 0, 0, -6, ms}},
	"loop":      {tzxFile(words(idLoop, 3), tone(5, 1), []byte{idLoopEnd}, tone(6, 1)), []int{-5, 5, -5, 6, -ms}},
	"jump":      {tzxFile(jump(idJump, 2), tone(5, 1), tone(6, 1)), []int{-6, ms}},
	"calls in a loop": {
		tzxFile(words(idLoop, 2), words(idCall, 2, 5, 3), []byte{idLoopEnd}, jump(idJump, 5), tone(1, 1), []byte{idReturn}, tone(2, 1), []byte{idReturn}),
		[]int{-2, 1, -2, 1, -ms},
	},
	"a jump to itself ends":       {tzxFile(jump(idJump, 0), tone(5, 1)), []int{}},
	"a call to itself ends":       {tzxFile(words(idCall, 1, 0)), []int{}},
	"a jump back for ever ends":   {tzxFile(tone(5, 1), jump(idJump, -1)), []int{-5, 5, -ms}},
	"a stray end of loop or call": {tzxFile([]byte{idLoopEnd, idReturn}, tone(5, 1)), []int{-5, ms}},
	"blocks that make no sound": {
		tzxFile([]byte("\x21\x01a\x22\x30\x01b\x31\x05\x01c\x32\x04\x00\x01\x00\x01d\x33\x01abc\x34abcdefgh\x28\x05\x00\x01\x02\x00\x01e\x40\x00\x01\x00\x00z"),
			sized([]byte("\x350123456789abcdef"), []byte("x")), sized([]byte{0x77}, []byte("new")), tzxFile(), tone(5, 1)),
		[]int{-5, ms},
	},
	"PZX": {
		pzxFile(sized([]byte("PULS"), binread.AppendWords(nil, 0, 0x8002, 10, 0x8001, 0x8001, 5)),
			sized([]byte("DATA"), binread.AppendWords(nil, 2, 0, 9, 0x0301, 1, 2, 3, 4), []byte{0x80}),
			sized([]byte("PAUS"), binread.AppendWords(nil, 77, 0x8000)), sized([]byte("BRWS"), []byte("x")),
			sized([]byte("STOP"), []byte{1, 0}), sized([]byte("mine"), []byte{1})),
		[]int{10, -10, 0x10005, -2, 3, -4, 1, -9, 77, 0},
	},
	"CSW 1": {[]byte(cswMagic + "\x01\x01\xB8\x88\x01\x01\x00\x00\x00\x01\x02"), []int{100, -200, ms}},
	"CSW 2": {
		append([]byte(cswMagic+"\x02\x00\xB8\x88\x00\x00\x02\x00\x00\x00\x02\x00\x010123456789abcdefX"), deflate([]byte{1, 0, 0, 0, 1, 0, 3})...),
		[]int{-100, 6553600, -300, ms},
	},
}

func TestSignals(t *testing.T) {
	for name, test := range signals {
		t.Run(name, func(t *testing.T) {
			tape := decode(t, test.file)
			assert.Equal(t, test.want, play(tape.Cursor(0)))
			if tape.Format == TZX {
				assert.Equal(t, test.file, encode(t, EncodeTZX, tape))
			}
		})
	}
}

func TestStandardBlockPulses(t *testing.T) {
	pulses := play(decode(t, []byte{2, 0, 0x80, 0x80}).Cursor(0))
	require.Len(t, pulses, 3223+2+32+2)
	assert.Equal(t, []int{-2168, 667, -735, 1710, -1710, 855, -855}, pulses[3222:3229])
	assert.Equal(t, []int{-855, ms, -999 * ms}, pulses[len(pulses)-3:])
	assert.Len(t, play(decode(t, []byte{2, 0, 0x7F, 0x7F}).Cursor(0)), 8063+2+32+2)
}

func TestStandardLooksAhead(t *testing.T) {
	turbo := func(zero, pilots uint16, used byte) []byte {
		return append(words(idTurbo, 2165, 714, 714, zero, 2*zero, pilots), bitsTail(used, 0, 1, 1)...)
	}
	for name, test := range map[string]struct {
		before []byte
		want   []byte
	}{
		"pause and text":         {slices.Concat(words(idPause, 9), []byte{idText, 0}), []byte{2, 2}},
		"jump over a tone":       {slices.Concat(jump(idJump, 2), tone(1, 1)), []byte{2, 2}},
		"turbo at the ROM speed": {turbo(860, 3000, 8), []byte{1, 1}},
		"stop":                   {words(idPause, 0), nil},
		"tone":                   {tone(1, 1), nil},
		"turbo":                  {turbo(426, 3000, 8), nil},
		"short pilot":            {turbo(855, 300, 8), nil},
		"part of a byte":         {turbo(855, 3000, 7), nil},
	} {
		c := decode(t, tzxFile(test.before, standard(0, 2, 2))).Cursor(0)
		data, ok := c.Standard()
		assert.Equal(t, test.want, data, name)
		assert.Equal(t, test.want != nil, ok, name)
	}
}

func TestStandardThroughABlock(t *testing.T) {
	c := decode(t, tzxFile(standard(5, 0xFF, 0xFF), standard(5, 0xFE, 0xFE))).Cursor(0)
	for played := range 3223 + 2 + 32 + 3 {
		data, _ := c.Standard()
		switch {
		case played <= 3223:
			require.Equal(t, []byte{0xFF, 0xFF}, data)
		case played < 3223+2+32:
			require.Nil(t, data, played)
		default:
			require.Equal(t, []byte{0xFE, 0xFE}, data)
		}
		c.Next()
	}
}

func TestSkippingEqualsPlaying(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		data := rapid.SliceOfN(rapid.Byte(), 0, 4).Draw(t, "data")
		pilots, pause := rapid.Uint16Range(2200, 2203).Draw(t, "pilots"), rapid.Uint16Range(0, 2).Draw(t, "pause")
		lead := rapid.Uint16Range(0, 3).Draw(t, "lead")
		c := decode(t, tzxFile(tone(9, lead), words(idTurbo, 2168, 667, 735, 855, 1710, pilots), bitsTail(8, pause, data...), tone(9, 2))).Cursor(0)
		skipped := c
		for range int(lead) + rapid.IntRange(0, int(pilots)).Draw(t, "heard") {
			skipped.Next()
		}
		skipped.SkipStandard()
		for range int(lead+pilots) + 2 + 16*len(data) {
			c.Next()
		}
		assert.Equal(t, c.Block(), skipped.Block())
		assert.Equal(t, c.Progress(), skipped.Progress())
		assert.Equal(t, play(c), play(skipped))
	})
}

func TestSeekAndProgress(t *testing.T) {
	tape := decode(t, tzxFile(tone(5, 1), tone(35000, 4)))
	c := tape.Cursor(1)
	c.Next()
	assert.Equal(t, 1, c.Block())
	assert.Equal(t, 0.25, c.Progress())
	assert.Equal(t, 40*time.Millisecond, tape.Blocks[1].Duration())
	end := tape.Cursor(9)
	assert.Equal(t, 2, end.Block())
	assert.Empty(t, play(end))
	assert.Empty(t, play(Cursor{}))
}

func TestPlayingAllocatesNothing(t *testing.T) {
	tape := sample()
	assert.Zero(t, testing.AllocsPerRun(2, func() {
		c := tape.Cursor(0)
		c.Standard()
		c.SkipStandard()
		for _, ok := c.Next(); ok; _, ok = c.Next() { //nolint:revive // playing is the work
		}
	}))
}

func BenchmarkNext(b *testing.B) {
	tape := &Tape{Blocks: []Block{NewBlock(FlagData, bytes.Repeat([]byte("Spectrum"), 6000))}}
	c := tape.Cursor(0)
	for b.Loop() {
		if _, ok := c.Next(); !ok {
			c = tape.Cursor(0)
		}
	}
}
