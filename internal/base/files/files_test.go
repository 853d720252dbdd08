package files

import (
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// The standard library cannot write bzip2. These hold "a", and a megabyte of zeros.
const (
	bzip2OfA = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x19\x93\x9b\x6b\x00\x00\x00\x01" +
		"\x00\x20\x00\x20\x00\x21\x18\x46\x82\xee\x48\xa7\x0a\x12\x03\x32\x73\x6d\x60"
	bzip2OfZeros = "\x42\x5a\x68\x39\x31\x41\x59\x26\x53\x59\x38\x57\x1c\xe5\x00\x08\x08\x40\x00\xc0\x04\x00" +
		"\x08\x20\x00\x30\xcc\x05\x29\xa6\x08\x06\xc4\x20\x1e\x2e\xe4\x8a\x70\xa1\x20\x70\xae\x39\xca"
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

func TestRead(t *testing.T) {
	t.Chdir(t.TempDir())
	two := zipped(t, "A.TAP", "a", "side/b.tzx", "b", "notes.txt", "n")
	for _, test := range []struct{ file, member, want, problem string }{
		{file: "plain", want: "plain"},
		{file: gzipped(t, "a"), want: "a"},
		{file: zipped(t, "notes.txt", "n", "title.scr", "s", "__MACOSX/._a.tap", "m", "dir/", "", "a.tap", "a"), want: "a"},
		{file: zipped(t, "README", "n", "game.bin", "a"), want: "a"},
		{file: gzipped(t, zipped(t, "a.tap.gz", gzipped(t, "a"))), want: "a"},
		{file: gzipped(t, "a") + gzipped(t, "b") + "\x00\x00\x00\x00\x1a", want: "ab"},
		{file: bzip2OfA + bzip2OfA + "\x00\x00\x00\x00", want: "aa"},
		{file: zipped(t, "notes.txt", "n", "a.tap.bz2", bzip2OfA), want: "a"},
		{file: bzip2OfA + "\x1a", want: "a"},
		{file: bzip2OfA[:20], problem: "f: the archive is truncated or damaged"},
		{file: bzip2OfA[:len(bzip2OfA)-3], problem: "f: the archive is truncated or damaged"},
		{file: "BZh is text", want: "BZh is text"},
		{file: zipped(t, "d\\\xa5.TAP", "a", "b.tap", "b"), member: "/d/ñ.tap", want: "a"},
		{file: zipped(t, "n\u0303.tap", "a", "b.tap", "b"), member: "/ñ.tap", want: "a"},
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
		data, err := Read(os.DirFS("."), "f"+test.member)
		if test.problem != "" {
			assert.EqualError(t, err, test.problem)
		} else if assert.NoError(t, err) {
			assert.Equal(t, test.want, string(data))
		}
	}
	_, err := Read(os.DirFS("."), "missing")
	assert.ErrorIs(t, err, os.ErrNotExist)
	assert.NotContains(t, err.Error(), "open")
	_, err = Read(os.DirFS("."), ".")
	assert.EqualError(t, err, ".: is a folder, not a file")
}

func TestBombsAreStopped(t *testing.T) {
	t.Chdir(t.TempDir())
	put(t, "bomb", strings.Repeat(gzipped(t, strings.Repeat("\x00", 1<<20)), 4096))
	_, err := Read(os.DirFS("."), "bomb")
	assert.ErrorContains(t, err, "bomb: unpacks to more than the limit")
	put(t, "bomb.bz2", strings.Repeat(bzip2OfZeros, 4096))
	_, err = Read(os.DirFS("."), "bomb.bz2")
	assert.ErrorContains(t, err, "bomb.bz2: unpacks to more than the limit")
	put(t, "large", "")
	require.NoError(t, os.Truncate("large", MaxSize+1))
	_, err = Read(os.DirFS("."), "large")
	assert.EqualError(t, err, "large: larger than the limit of 64 MB")

	r, err := Open(os.DirFS("."), "bomb")
	require.NoError(t, err)
	defer r.Close()
	n, err := io.Copy(io.Discard, r)
	assert.ErrorIs(t, err, errBomb)
	assert.Less(t, n, int64(freeBytes+1<<20))
}

func FuzzRead(f *testing.F) {
	f.Add([]byte(zipped(f, "a.tap", "a", "b.txt", "b")))
	f.Add([]byte(gzipped(f, zipped(f, "a", "a"))))
	f.Add([]byte(bzip2OfA))
	path := filepath.Join(f.TempDir(), "f")
	f.Fuzz(func(t *testing.T, data []byte) {
		put(t, path, string(data))
		if _, err := Read(os.DirFS("."), path); err != nil {
			require.True(t, strings.HasPrefix(err.Error(), path))
			require.NotContains(t, err.Error(), "\n")
		}
	})
}
