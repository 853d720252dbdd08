package files

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// zipped takes names and contents in turn.
func zipped(t testing.TB, members ...string) string {
	var out bytes.Buffer
	z := zip.NewWriter(&out)
	for i := 0; i < len(members); i += 2 {
		w, err := z.Create(members[i])
		require.NoError(t, err)
		_, err = io.WriteString(w, members[i+1])
		require.NoError(t, err)
	}
	require.NoError(t, z.Close())
	return out.String()
}

func gzipped(t testing.TB, contents string) string {
	var out bytes.Buffer
	z := gzip.NewWriter(&out)
	_, err := io.WriteString(z, contents)
	require.NoError(t, errors.Join(err, z.Close()))
	return out.String()
}

func put(t testing.TB, name, contents string) {
	require.NoError(t, os.WriteFile(name, []byte(contents), 0o644))
}

func get(t testing.TB, name string) string {
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(data)
}

func TestRead(t *testing.T) {
	t.Chdir(t.TempDir())
	two := zipped(t, "A.TAP", "a", "side/b.tzx", "b", "notes.txt", "n")
	for _, test := range []struct{ file, member, want, problem string }{
		{file: "plain", want: "plain"},
		{file: gzipped(t, "a"), want: "a"},
		{file: zipped(t, "notes.txt", "n", "title.scr", "s", "__MACOSX/._a.tap", "m", "dir/", "", "a.tap", "a"), want: "a"},
		{file: zipped(t, "README", "n", "game.bin", "a"), want: "a"},
		{file: gzipped(t, zipped(t, "a.tap.gz", gzipped(t, "a"))), want: "a"},
		{file: two, member: "/a.tap", want: "a"},
		{file: two, member: "/side/b.tzx", want: "b"},
		{file: zipped(t, "two.zip", two, "c.tap", "c"), member: "/two.zip/A.TAP", want: "a"},
		{file: two, problem: `f: holds A.TAP, side/b.tzx; name one, as in "f/A.TAP"`},
		{file: two, member: "/c", problem: `f: has no "c"; it holds A.TAP, side/b.tzx, notes.txt`},
		{file: zipped(t, "\x1b.tap", "", "b\n.tap", ""), problem: `f: holds \x1b.tap, b\x0a.tap; name one, as in "f/\\x1b.tap"`},
		{file: "plain", member: "/a", problem: `f: not a zip archive, so it has no "a" inside`},
		{file: zipped(t), problem: "f: the archive is empty"},
		{file: two[:50], problem: "f: the archive is truncated or damaged"},
		{file: gzipped(t, "abc")[:15], problem: "f: the archive is truncated or damaged"},
		{file: gzipped(t, "abc")[:5], problem: "f: the archive is truncated or damaged"},
		{file: gzipped(t, gzipped(t, gzipped(t, gzipped(t, "a")))), problem: "f: archives are nested more than 3 deep"},
	} {
		put(t, "f", test.file)
		data, err := Read("f" + test.member)
		if test.problem != "" {
			assert.EqualError(t, err, test.problem)
		} else if assert.NoError(t, err) {
			assert.Equal(t, test.want, string(data))
		}
	}
	_, err := Read("missing")
	assert.ErrorIs(t, err, os.ErrNotExist)
	assert.NotContains(t, err.Error(), "open")
	_, err = Read(".")
	assert.EqualError(t, err, ".: is a folder, not a file")
}

func TestBombsAreStopped(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "bomb", strings.Repeat(gzipped(t, strings.Repeat("\x00", 1<<20)), 4096))
	_, err := Read("bomb")
	assert.ErrorContains(t, err, "bomb: unpacks to more than the limit")
	put(t, "large", "")
	require.NoError(t, os.Truncate("large", MaxSize+1))
	_, err = Read("large")
	assert.EqualError(t, err, "large: larger than the limit of 64 MB")

	r, err := Open("bomb")
	require.NoError(t, err)
	defer r.Close()
	n, err := io.Copy(io.Discard, r)
	assert.ErrorIs(t, err, errBomb)
	assert.Less(t, n, int64(freeBytes+1<<20))
}

func TestWriteIsWholeOrNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, Write("out", []byte("old")))
	err := WriteFunc("out", func(w io.Writer) error {
		_, _ = w.Write(make([]byte, 1<<20))
		return errors.New("gave up")
	})
	assert.EqualError(t, err, "out: gave up")
	assert.Equal(t, "old", get(t, "out"))
	left, _ := os.ReadDir(".")
	assert.Len(t, left, 1)

	assert.EqualError(t, Write("nowhere/out", nil), "nowhere/out: there is no folder nowhere")
	assert.EqualError(t, Write(".", nil), ".: is a folder, not a file")
	require.NoError(t, os.Chmod("out", 0o444))
	assert.EqualError(t, Write("out", nil), "out: is read-only")
}

func TestWriteKeepsLinksAndPermissions(t *testing.T) {
	if runtime.GOOS == "windows" {
		t.Skip("needs Unix links and permissions")
	}
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("dir", 0o777))
	require.NoError(t, os.Symlink("../real", "dir/link"))
	require.NoError(t, Write("dir/link", []byte("first")))
	require.NoError(t, os.Chmod("real", 0o640))
	require.NoError(t, Write("dir/link", []byte("second")))
	assert.Equal(t, "second", get(t, "real"))
	info, err := os.Stat("real")
	require.NoError(t, err)
	assert.Equal(t, os.FileMode(0o640), info.Mode())

	assert.EqualError(t, Distinct("dir/link", "other", "./real"), "dir/link: would replace the input; choose another name")
	assert.Error(t, Distinct("real", "real/member.tap"))
	assert.NoError(t, Distinct("new", "real"))
}

func TestWriteToAnOpenFile(t *testing.T) {
	if runtime.GOOS != "linux" {
		t.Skip("needs /dev/fd")
	}
	r, w, err := os.Pipe()
	require.NoError(t, err)
	require.NoError(t, Write(fmt.Sprint("/dev/fd/", w.Fd()), []byte("piped")))
	require.NoError(t, w.Close())
	data, err := io.ReadAll(r)
	require.NoError(t, err)
	assert.Equal(t, "piped", string(data))
}

func TestText(t *testing.T) {
	for name, saved := range map[string]string{
		"UTF-8": "café\nb\n", "BOM": "\xEF\xBB\xBFcafé\nb\n", "CRLF": "café\r\nb\r\n", "CR": "café\rb\r", "Ctrl-Z": "café\nb\n\x1a",
		"Latin-1": "caf\xE9\nb\n", "decomposed": "cafe\u0301\nb\n",
		"UTF-16LE":         "\xFF\xFEc\x00a\x00f\x00\xE9\x00\r\x00\n\x00b\x00\n\x00",
		"UTF-16BE, no BOM": "\x00c\x00a\x00f\x00\xE9\x00\n\x00b\x00\n",
	} {
		text, err := Text([]byte(saved))
		assert.NoError(t, err, name)
		assert.Equal(t, "café\nb\n", text, name)
	}
	for saved, problem := range map[string]string{
		"a\nb\x00\x01": "line 2 holds control code 0x00", "café\ncaf\xE9": "line 2 is not UTF-8", "\xFF\xFEa\x00b": "unknown encoding",
	} {
		_, err := Text([]byte(saved))
		assert.ErrorContains(t, err, problem)
	}
}

func TestPrintable(t *testing.T) {
	assert.Equal(t, `é\x1b[2J\x9b\xff\u202e\x0a`, Printable("é\x1b[2J\u009b\xff\u202e\n"))
	assert.Equal(t, "a\\x07\nb", PrintableLines("a\a\nb"))
}

func TestNumber(t *testing.T) {
	for text, want := range map[string]int{"010": 10, "0x1F": 31, "0XfF": 255, "-5": -5, "7\t": 7} {
		n, err := Number(text, -5, 255)
		assert.NoError(t, err)
		assert.Equal(t, want, n)
	}
	for text, problem := range map[string]string{
		"": "not a number", "0x": "not a number", "1_0": "not a number", "0b1": "not a number", "0x-1": "not a number", "1.5": "not a number",
		"256": "out of range (-5 to 255)", "-6": "out of range", "99999999999999999999": "out of range",
	} {
		_, err := Number(text, -5, 255)
		assert.ErrorContains(t, err, problem, text)
	}
}

func FuzzText(f *testing.F) {
	f.Add([]byte("caf\xE9\r\n"))
	f.Add([]byte("\xFF\xFEa\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		require.False(t, strings.ContainsAny(Printable(string(data)), "\x1b\n\u009b"))
		if text, err := Text(data); err == nil {
			require.True(t, utf8.ValidString(text))
			require.False(t, strings.ContainsAny(text, "\r\x00"))
		}
	})
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(zipped(f, "a.tap", "a", "b.txt", "b")))
	f.Add([]byte(gzipped(f, zipped(f, "a", "a"))))
	path := filepath.Join(f.TempDir(), "f")
	f.Fuzz(func(t *testing.T, data []byte) {
		put(t, path, string(data))
		if _, err := Read(path); err != nil {
			require.True(t, strings.HasPrefix(err.Error(), path))
			require.NotContains(t, err.Error(), "\n")
		}
	})
}
