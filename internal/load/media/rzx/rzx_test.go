package rzx

import (
	"bytes"
	"compress/zlib"
	"io/fs"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/binread"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/snapshot"
)

func noFiles(string) (*snapshot.Snapshot, error) { return nil, fs.ErrNotExist }

func file(blocks ...[]byte) []byte {
	return append([]byte(Magic+"\x00\x0D\x00\x00\x00\x00"), slices.Concat(blocks...)...)
}

func block(id byte, parts ...[]byte) []byte {
	body := slices.Concat(parts...)
	return append(binread.Append([]byte{id}, 4, len(body)+5), body...)
}

func input(count, flags int, frames []byte) []byte {
	if flags&flagPacked != 0 {
		var packed bytes.Buffer
		z := zlib.NewWriter(&packed)
		_, _ = z.Write(frames)
		_ = z.Close()
		frames = packed.Bytes()
	}
	return block(idInput, binread.Append(nil, 4, count), []byte{0, 7, 0, 0, 0}, binread.Append(nil, 4, flags), frames)
}

func sample(t testing.TB) []byte {
	var z80 bytes.Buffer
	require.NoError(t, snapshot.Encode(&z80, &snapshot.Snapshot{Border: 3}, snapshot.Z80))
	return file(
		block(idCreator, []byte("maker"), make([]byte, 19)), block(0x20, []byte("signed")),
		block(idSnapshot, []byte("\x00\x00\x00\x00z80\x00"), binread.Append(nil, 4, z80.Len()), z80.Bytes()),
		input(2, flagPacked, []byte{1, 2, 2, 0, 0xBF, 0xBE, 3, 0, 0xFF, 0xFF}), input(1, 0, []byte{9, 0, 0, 0}))
}

func TestDecode(t *testing.T) {
	r, err := Decode(sample(t), noFiles)
	require.NoError(t, err)
	require.Len(t, r.Sessions, 2)
	assert.Equal(t, "maker", r.Creator)
	assert.Equal(t, 3, r.Frames())
	assert.Equal(t, uint8(3), r.Sessions[0].Snapshot.Border)
	assert.Equal(t, uint32(7), r.Sessions[0].TState)
	assert.Equal(t, []Frame{{[]byte{0xBF, 0xBE}, 0x201}, {[]byte{0xBF, 0xBE}, 3}}, r.Sessions[0].Frames)
	assert.Nil(t, r.Sessions[1].Snapshot)
}

func TestRefusals(t *testing.T) {
	for problem, data := range map[string][]byte{
		"byte 10: the RZX is truncated": file(input(1000, 0, []byte{1, 0, 0, 0})),
		"is truncated":                  sample(t)[:200],
		"more than the limit of":        file(input(1<<30, 0, nil)),
		"encrypted":                     file(input(0, flagEncrypted, nil)),
		"without any recorded input":    file(),
		"snapshot: not a snapshot":      file(block(idSnapshot, make([]byte, 20))),
	} {
		_, err := Decode(data, noFiles)
		assert.ErrorContains(t, err, problem)
	}
}

func FuzzDecode(f *testing.F) {
	f.Add(sample(f))
	f.Fuzz(func(t *testing.T, data []byte) {
		if r, err := Decode(data, noFiles); err == nil {
			require.NotEmpty(t, r.Sessions)
			require.LessOrEqual(t, r.Frames(), maxFrames)
		}
	})
}

func TestCorpusRecording(t *testing.T) {
	r, err := Decode(corpus.Read(t, "formats/rzx/spectron-test.rzx"), noFiles)
	require.NoError(t, err)
	assert.Equal(t, "Spectaculator", r.Creator)
	assert.Equal(t, 21381, r.Frames(), "as rzxdump counts them")
	assert.NotNil(t, r.Sessions[0].Snapshot)
}
