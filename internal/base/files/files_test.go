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
	path := filepath.Join(f.TempDir(), "f")
	f.Fuzz(func(t *testing.T, data []byte) {
		put(t, path, string(data))
		if _, err := Read(os.DirFS("."), path); err != nil {
			require.True(t, strings.HasPrefix(err.Error(), path))
			require.NotContains(t, err.Error(), "\n")
		}
	})
}
