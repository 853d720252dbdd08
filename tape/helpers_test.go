package tape

import (
	"bytes"
	"compress/zlib"
	"io"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/binread"
)

func words(id byte, values ...uint16) []byte { return binread.AppendWords([]byte{id}, values...) }

func sized(prefix []byte, body ...[]byte) []byte {
	joined := slices.Concat(body...)
	return append(binread.Append(prefix, 4, len(joined)), joined...)
}

func tzxFile(blocks ...[]byte) []byte {
	return append([]byte(tzxMagic+"\x01\x14"), slices.Concat(blocks...)...)
}

func pzxFile(chunks ...[]byte) []byte {
	return append(sized([]byte("PZXT"), []byte{1, 0}), slices.Concat(chunks...)...)
}

func tone(length, count uint16) []byte { return words(idTone, length, count) }
func jump(id byte, by int16) []byte    { return words(id, uint16(by)) }

func standard(pause uint16, data ...byte) []byte {
	return append(words(idStandard, pause, uint16(len(data))), data...)
}

// bitsTail is the end of a turbo or pure data block.
func bitsTail(used byte, pause uint16, data ...byte) []byte {
	return append(binread.Append(words(used, pause), 3, len(data)), data...)
}

func deflate(data []byte) []byte {
	var packed bytes.Buffer
	z := zlib.NewWriter(&packed)
	_, _ = z.Write(data)
	_ = z.Close()
	return packed.Bytes()
}

func decode(t require.TestingT, data []byte) *Tape {
	tape, err := Decode(bytes.NewReader(data))
	require.NoError(t, err)
	return tape
}

func encode(t require.TestingT, encoder func(io.Writer, *Tape) error, tape *Tape) []byte {
	var out bytes.Buffer
	require.NoError(t, encoder(&out, tape))
	return out.Bytes()
}

// play returns the rest of a tape, as lengths that are negative where the level is low and 0 for a stop.
func play(c Cursor) []int {
	pulses := []int{}
	for p, ok := c.Next(); ok; p, ok = c.Next() {
		if p.High {
			pulses = append(pulses, int(p.Length))
		} else {
			pulses = append(pulses, -int(p.Length))
		}
	}
	return pulses
}

// merged joins pulses that have no edge between them.
func merged(pulses []int) (out []int) {
	for _, p := range pulses {
		if n := len(out) - 1; n >= 0 && p*out[n] > 0 {
			out[n] += p
		} else {
			out = append(out, p)
		}
	}
	return out
}

func contents(tape *Tape) (blocks [][]byte) {
	for _, b := range tape.Blocks {
		if b.Standard() {
			blocks = append(blocks, b.Data())
		}
	}
	return blocks
}

func sample() *Tape {
	payload := make([]byte, 300)
	for i := range 256 {
		payload[i] = byte(i * 37)
	}
	return &Tape{Blocks: []Block{Header{Type: Code, Name: "sample", Length: 300, Param1: 32768}.Block(), NewBlock(FlagData, payload)}}
}

func requireSame(t *testing.T, want, got []int) {
	t.Helper()
	for i := range min(len(want), len(got)) {
		if want[i] != got[i] {
			t.Fatalf("pulse %d: want %v, got %v", i, want[i:min(i+5, len(want))], got[i:min(i+5, len(got))])
		}
	}
	require.Equal(t, len(want), len(got))
}
