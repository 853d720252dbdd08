package disk

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func get(t testing.TB, name string) string {
	data, err := os.ReadFile(name)
	require.NoError(t, err)
	return string(data)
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
