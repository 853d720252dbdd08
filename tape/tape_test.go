package tape

import (
	"bytes"
	"errors"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/internal/base/binread"
)

func TestRefusals(t *testing.T) {
	tap := encode(t, EncodeTAP, sample())
	const malformed, unsupported = false, true
	for name, test := range map[string]struct {
		file        []byte
		unsupported bool
		want        string
	}{
		"short TAP":          {tap[:100], malformed, "byte 21: TAP block 2 is truncated: it has 77 of 302 bytes"},
		"short header":       {tap[:10], malformed, "byte 0: TAP block 1 is truncated"},
		"short TZX":          {[]byte(tzxMagic), malformed, "header is truncated"},
		"lying length":       {tzxFile([]byte{idGeneralized, 0xFF, 0xFF, 0xFF, 0xFF}), malformed, "byte 10: TZX block 1 (ID 0x19) is truncated"},
		"lying symbols":      {tzxFile(generalized([3]int{}, [3]int{1 << 20, 1, 2}, words(0, 9), words(0, 9))), malformed, "truncated"},
		"unknown symbol":     {tzxFile(generalized([3]int{1, 1, 1}, [3]int{}, words(0, 9), words(1, 1))), malformed, "uses symbol 1"},
		"wild jump":          {tzxFile(tone(1, 1), jump(idJump, -2)), malformed, "byte 15: block 2 leads to block 0"},
		"lying PZX":          {pzxFile(sized([]byte("DATA"), binread.AppendWords(nil, 0, 0x7FFF, 0, 0))), malformed, `"DATA" is truncated`},
		"damaged CSW":        {tzxFile(cswBlock(cswZRLE, deflate([]byte{1, 2})[:6])), malformed, "truncated or damaged"},
		"CSW with no rate":   {[]byte(cswMagic + "\x01\x01\x00\x00\x01\x01\x00\x00\x00\x01"), malformed, "no sample rate"},
		"block with no rate": {tzxFile(sized([]byte{idCSW}, make([]byte, 10))), malformed, "no sample rate"},
		"short WAV":          {encode(t, EncodeWAV, sample())[:1000], malformed, "the WAV is truncated: it has 956 of"},
		"TZX 2":              {[]byte(tzxMagic + "\x02\x00"), unsupported, "TZX version 2.0"},
		"Commodore":          {tzxFile(sized([]byte{idC64ROM})), unsupported, "(ID 0x16) is for the Commodore 64"},
		"ADPCM":              {wavFile(wavFormat{44100, 1, 1, false}, 2, nil), unsupported, "save the sound as PCM"},
		"long loop":          {tzxFile(words(idLoop, 0xFFFF), words(idPause, 60000), []byte{idLoopEnd}), unsupported, "12 hours"},
		"busy loop":          {tzxFile(words(idLoop, 0xFFFF), tone(0, 0xFFFF), []byte{idLoopEnd}), unsupported, "33 million pulses"},
		"empty loop":         {tzxFile(words(idLoop, 0xFFFF), bytes.Repeat([]byte{idGroupEnd}, 20), []byte{idLoopEnd}), unsupported, "loops pass through"},
		"symbol bomb":        {tzxFile(generalized([3]int{}, [3]int{1<<31 - 1, 1, 1}, words(0, 9))), unsupported, "longer than the limit"},
		"many blocks":        {tzxFile(bytes.Repeat([]byte{idGroupEnd}, maxBlocks+1)), unsupported, "100000 blocks"},
	} {
		_, err := Decode(bytes.NewReader(test.file))
		require.ErrorContains(t, err, test.want, name)
		assert.Equal(t, test.unsupported, errors.As(err, new(*UnsupportedError)), name)
		assert.Equal(t, !test.unsupported, errors.As(err, new(*FormatError)), name)
	}
	for _, other := range [][]byte{nil, []byte("verb 1 NORTH\n"), make([]byte, 6912), append([]byte{1, 0, 0}, make([]byte, 100)...)} {
		_, err := Decode(bytes.NewReader(other))
		assert.ErrorIs(t, err, ErrFormat)
	}
}

func TestHeaders(t *testing.T) {
	want := Header{Type: Program, Name: "hello", Length: 0x0102, Param1: 10, Param2: 0x0304}
	b := want.Block()
	assert.Equal(t, "\x00\x00hello     \x02\x01\x0A\x00\x04\x03\x4C", string(b.Data()))
	got, ok := b.Header()
	assert.True(t, ok)
	assert.Equal(t, want, got)
	_, ok = NewBlock(FlagData, make([]byte, 17)).Header()
	assert.False(t, ok)
}

func TestDescriptions(t *testing.T) {
	for want, b := range map[string]Block{
		`Program: "a\x1b[2J" LINE 10`:           Header{Name: "a\x1b[2J", Param1: 10}.Block(),
		`Program: "a"`:                          Header{Name: "a", Param1: NoAutostart}.Block(),
		`Bytes: "0123456789" CODE 16384,6912`:   Header{Code, "0123456789abc", 6912, 16384, 0}.Block(),
		"Data, flag 255, 1 byte (bad checksum)": RawBlock([]byte{0xFF, 1, 2}),
		`Text: two lines \x1b£`:                 decode(t, tzxFile([]byte("\x30\x0Ctwo\rlines \x1b\xA3"))).Blocks[0],
		"Title: a; Comment: b":                  decode(t, tzxFile([]byte("\x32\x07\x00\x02\x00\x01a\xFF\x01b"))).Blocks[0],
	} {
		assert.Equal(t, want, b.String())
	}
}

func TestWithDataKeepsTheRest(t *testing.T) {
	file := func(data ...byte) []byte {
		return tzxFile([]byte{idText, 1, 'x'}, standard(123, data...), words(idTurbo, 1, 2, 3, 4, 5, 6), bitsTail(8, 7, data...),
			words(idPureData, 8, 9), bitsTail(8, 10, data...))
	}
	blocks := slices.Clone(decode(t, file(0xFF, 1)).Blocks)
	for i := 1; i < len(blocks); i++ {
		blocks[i] = blocks[i].WithData([]byte{0, 7, 7})
	}
	assert.Equal(t, file(0, 7, 7), encode(t, EncodeTZX, &Tape{Blocks: blocks}))
	requireSame(t, play(decode(t, file(0, 7, 7)).Cursor(0)), play((&Tape{Blocks: blocks}).Cursor(0)))
}

func TestTAPRefusesWhatItCannotHold(t *testing.T) {
	assert.ErrorContains(t, EncodeTAP(io.Discard, decode(t, tzxFile(standard(0, 0, 0), tone(5, 5)))), "block 2 (Tone of 5 pulses of 5 T-states)")
	huge := &Tape{Blocks: []Block{NewBlock(FlagData, make([]byte, 70000))}}
	assert.ErrorContains(t, EncodeTAP(io.Discard, huge), "65535 at most")
	assert.Equal(t, contents(huge), contents(decode(t, encode(t, EncodeTZX, huge))))
}

func TestBytesSurviveEveryFormat(t *testing.T) {
	blocks := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Block {
		return NewBlock(rapid.Byte().Draw(t, "flag"), rapid.SliceOfN(rapid.Byte(), 0, 40).Draw(t, "payload"))
	}), 1, 2)
	rapid.Check(t, func(t *rapid.T) {
		original := &Tape{Blocks: blocks.Draw(t, "blocks")}
		tape := original
		for range 2 {
			encoder := rapid.SampledFrom([]func(io.Writer, *Tape) error{EncodeTZX, EncodeWAV}).Draw(t, "encoder")
			tape = decode(t, encode(t, encoder, tape))
		}
		assert.Equal(t, contents(original), contents(decode(t, encode(t, EncodeTAP, tape.Recover()))))
	})
}

func TestPZXKeepsItsPulsesInTZX(t *testing.T) {
	length := rapid.SampledFrom([]uint16{0, 100, 200, 0x7FFF})
	chunk := rapid.Custom(func(t *rapid.T) []byte {
		if rapid.Bool().Draw(t, "data") {
			body := binread.AppendWords(nil, 5, rapid.SampledFrom([]uint16{0, 0x8000}).Draw(t, "level"), length.Draw(t, "tail"), 0x0202)
			zero, one := length.Draw(t, "zero"), length.Draw(t, "one")
			return sized([]byte("DATA"), binread.AppendWords(body, zero, zero, one, rapid.SampledFrom([]uint16{one, 7}).Draw(t, "half")), []byte{0xA8})
		}
		var body []byte
		for _, n := range rapid.SliceOfN(length, 0, 4).Draw(t, "pulses") {
			body = binread.AppendWords(body, rapid.SampledFrom([]uint16{0x8001, 0x8002, 0x8010}).Draw(t, "count"))
			if n == 0x7FFF {
				body = binread.AppendWords(body, 0x8002)
			}
			body = binread.AppendWords(body, n)
		}
		return sized([]byte("PULS"), body)
	})
	rapid.Check(t, func(t *rapid.T) {
		tape := decode(t, pzxFile(rapid.SliceOfN(chunk, 1, 4).Draw(t, "chunks")...))
		assert.Equal(t, merged(play(tape.Cursor(0))), merged(play(decode(t, encode(t, EncodeTZX, tape)).Cursor(0))))
	})
}

func FuzzDecode(f *testing.F) {
	for _, test := range signals {
		f.Add(test.file)
	}
	f.Add(encode(f, EncodeTAP, sample()))
	f.Add(wavFile(wavFormat{8000, 2, 3, false}, wavPCM, []float32{0, 1, -1, 1, 0.5, -1}))
	f.Add(wavFile(wavFormat{8000, 1, 4, true}, wavExtensible, []float32{0, 1, -1, 1}))
	f.Fuzz(func(t *testing.T, data []byte) {
		tape, err := Decode(bytes.NewReader(data))
		if err != nil {
			require.NotContains(t, err.Error(), "\n")
			return
		}
		var pulses uint64
		for c := tape.Cursor(0); c.block != nil; c.advance() {
			require.NotContains(t, c.block.String(), "\x1b")
			pulses += c.block.pulses + c.block.soundTime/1000 + 100
			if pulses > 50_000 {
				return // valid, but too slow to play here
			}
		}
		c := tape.Cursor(0)
		for p, ok := c.Next(); ok; p, ok = c.Next() {
			if p.Stop != (p.Length == 0) {
				t.Fatalf("pulse %+v", p)
			}
			c.SkipStandard()
		}
		again := encode(t, EncodeTZX, tape.Recover())
		require.Equal(t, again, encode(t, EncodeTZX, decode(t, again)))
	})
}
