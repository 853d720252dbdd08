package media

import (
	"bytes"
	"context"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/media/dfs"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/tape"
)

func tapeOf(size int) *tape.Tape {
	return &tape.Tape{Blocks: []tape.Block{tape.NewBlock(tape.FlagData, make([]byte, size))}}
}

// samples writes a file of each format, and returns their contents by extension.
func samples(t testing.TB) map[string][]byte {
	s := &snapshot.Snapshot{}
	s.CPU.PC, s.CPU.SP = 0x8000, 0x9000
	contents := map[string][]byte{".pok": []byte("NLives\r\nZ 8 35142 0 0\r\nY")}
	for _, ext := range []string{".tap", ".tzx", ".wav", ".sna", ".z80", ".szx", ".scr"} {
		path := "SAMPLE" + strings.ToUpper(ext)
		var output Output
		switch OutputKind(path) {
		case Tape:
			output = TapeOutput(path, tapeOf(100))
		case Snapshot:
			output = SnapshotOutput(path, s, snapshot.Encoder{})
		default:
			output = ScreenOutput(path, new([ScreenSize]byte), 0)
		}
		var data bytes.Buffer
		require.NoError(t, output(&data))
		contents[ext] = data.Bytes()
	}
	return contents
}

func open(t *testing.T, name string, data []byte) (*File, error) {
	return Open(t.Context(), holding(name, data), name)
}

func holding(name string, data []byte) load.Env {
	return load.Env{FS: fstest.MapFS{name: {Data: data}}}
}

func TestContentBeatsExtension(t *testing.T) {
	all := samples(t)
	for ext, data := range all {
		for _, name := range []string{"f", "f.tap", "f.TZX", "f.sna", "f.z80", "f.scr", "f.pok", "f.zip", "f.wav"} {
			f, err := open(t, name, data)
			require.NoError(t, err, "%s named %s", ext, name)
			assert.Equal(t, strings.ToUpper(ext[1:]), f.Format, "%s named %s", ext, name)
		}
	}
}

func TestSizeAloneIsNotEnough(t *testing.T) {
	for _, size := range []int{ScreenSize, 49179, 49182} {
		var tap bytes.Buffer
		require.NoError(t, tape.EncodeTAP(&tap, tapeOf(size-4)))
		for _, name := range []string{"f", "f.sna", "f.scr"} {
			f, err := open(t, name, tap.Bytes())
			require.NoError(t, err)
			assert.Equal(t, Tape, f.Kind)
		}
		f, err := open(t, "f", bytes.Repeat([]byte("# text\n"), size)[:size])
		require.NoError(t, err)
		assert.True(t, f.Kind == Unknown && f.IsText)
	}
	f, err := open(t, "f.scr", bytes.Repeat([]byte{0x38}, ScreenSize))
	require.NoError(t, err)
	assert.Equal(t, Screen, f.Kind, "a screen that happens to read as text")
}

func TestADatabaseThatReadsAsACatalogueIsNoDisc(t *testing.T) {
	data, err := (&gac.Database{Start: 1}).Encode()
	require.NoError(t, err)
	data = append(data, make([]byte, 1024)...)
	copy(data[256+5:], []byte{8, 0, 0, 0, 0, 0, 0, 1, 0, 0, 2})
	require.True(t, dfs.Detect(data))
	f, err := open(t, "f", data)
	require.NoError(t, err)
	assert.Equal(t, Unknown, f.Kind)
}

func TestTruncatedFilesSaySo(t *testing.T) {
	for ext, data := range samples(t) {
		f, err := open(t, "f"+ext, data[:len(data)/2+4])
		if err == nil {
			err = f.WrongKind("wanted")
		}
		assert.Regexp(t, `^f`+ext+`: .*(truncated|a POKE has)`, err.Error())
	}
}

func TestWrongKind(t *testing.T) {
	for want, data := range map[string]string{
		"f.tap: the file is empty":                                    "",
		"f.tap: is a text file, not a tape":                           "<html>Not found</html>",
		"f.tap: is a PNG picture, not a tape":                         "\x89PNG\r\n\x1a\n\x00",
		"f.tap: is a snapshot (Z80), not a tape":                      string(samples(t)[".z80"]),
		"f.tap: is truncated, damaged or not a tape at all (3 bytes)": "\x01\x02\x03",
	} {
		_, err := OpenTape(t.Context(), holding("f.tap", []byte(data)), "f.tap")
		assert.EqualError(t, err, want)
	}
}

func TestCancelling(t *testing.T) {
	_, err := open(t, "f.wav", samples(t)[".wav"])
	require.NoError(t, err)
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err = Open(ctx, holding("f.wav", samples(t)[".wav"]), "f.wav")
	assert.ErrorIs(t, err, context.Canceled)
}

func TestCorpusOpensUnderAnyName(t *testing.T) {
	for _, path := range slices.Concat(corpus.Glob(t, "formats/*/*"), corpus.Glob(t, "software/*.t[az][px]"), corpus.Glob(t, "gac/pictures/*.scr")) {
		data, err := os.ReadFile(path)
		require.NoError(t, err)
		f, err := open(t, "nameless", data)
		require.NoError(t, err, path)
		if f.Kind == OtherMachine {
			assert.Regexp(t, "128|plus3", path, f.Unsupported.Machine)
		} else {
			assert.Equal(t, filepath.Ext(strings.TrimSuffix(path, ".zip")), "."+strings.ToLower(f.Format), path)
		}
	}
}

func FuzzDecode(f *testing.F) {
	for ext, data := range samples(f) {
		f.Add(ext, data[:min(len(data), 2000)])
	}
	f.Fuzz(func(t *testing.T, ext string, data []byte) {
		file := &File{Name: "f", Ext: ext, Data: data}
		err := file.decode(nil)
		if err == nil {
			require.Equal(t, file.Kind == Tape, file.Tape != nil)
			require.Equal(t, file.Kind == Snapshot, file.Snapshot != nil)
			err = file.WrongKind("wanted")
		}
		require.NotContains(t, err.Error(), "\n")
	})
}

func TestATapeOfAHeaderAloneIsEmpty(t *testing.T) {
	path := filepath.Join(t.TempDir(), "cut.tzx")
	require.NoError(t, os.WriteFile(path, []byte("ZXTape!\x1a\x01\x14"), 0o666))
	_, err := Open(t.Context(), load.Env{FS: disk.FS}, path)
	require.ErrorContains(t, err, "cut.tzx: the TZX is empty")
}
