package chooser_test

import (
	"archive/zip"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/window/chooser"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

// someFiles makes a folder to choose from.
func someFiles(t *testing.T) string {
	folder := t.TempDir()
	all := fstest.MapFS{}
	for _, name := range []string{"b.tap", "Abbey.TAP", "cafe\u0301.tap", "notes.txt", ".hidden.tap", "old/c.tap", "Zoo/d.tap"} {
		all[name] = &fstest.MapFile{}
	}
	require.NoError(t, os.CopyFS(folder, all))
	for name, members := range map[string]fstest.MapFS{
		"one.zip": {"a.tap": {}, "readme.txt": {}},
		"two.zip": {"side/a.tap": {}, "side/b.tap": {}, "readme.txt": {}},
	} {
		file, err := os.Create(filepath.Join(folder, name))
		require.NoError(t, err)
		archive := zip.NewWriter(file)
		require.NoError(t, archive.AddFS(members))
		require.NoError(t, archive.Close())
		require.NoError(t, file.Close())
	}
	return folder
}

// after returns a chooser that has had some keys, and what it chose. In the keys, v is Down and ^ is Up.
func after(folder string, recent []string, keys string) (c *chooser.Chooser, chosen string) {
	request := chooser.Request{Extensions: []string{".tap", ".zip"}, Choose: func(path string) { chosen = path }}
	c = chooser.New(request, folder, recent, func() { chosen = "cancelled" })
	named := map[rune]keyboard.Key{
		'\n': keyboard.Enter, '\t': keyboard.Tab, '\b': keyboard.Backspace, '\x1b': keyboard.Escape, 'v': keyboard.Down, '^': keyboard.Up,
	}
	for _, character := range keys {
		e := keyboard.Event{Action: keyboard.Press, Key: named[character]}
		if e.Key == 0 {
			e.Character = character
		}
		c.Key(e)
	}
	return c, chosen
}

func TestKeysChooseAFile(t *testing.T) {
	folder := someFiles(t)
	t.Setenv("HOME", filepath.Join(folder, "Zoo"))
	t.Setenv("USERPROFILE", filepath.Join(folder, "Zoo"))
	for keys, want := range map[string]string{
		"\n\n":           "old/c.tap",
		"^vvvv^\n":       "b.tap",
		"b\n":            "b.tap",
		"bv\n":           "Abbey.TAP",
		"CAFÉ\n":         "cafe\u0301.tap",
		"not\n":          "notes.txt",
		".h\n":           ".hidden.tap",
		"z\t\t\n":        "Zoo/d.tap",
		"z\n\bb\n":       "b.tap",
		"old/../Zoo/d\n": "Zoo/d.tap",
		"~\n\n":          "Zoo/d.tap",
		"~/d\n":          "Zoo/d.tap",
		"missing.tap\n":  "missing.tap",
		"one\n":          "one.zip",
		"two\nb\n":       "two.zip/side/b.tap",
		"two\nb\t\n":     "two.zip/side/b.tap",
		"two\n\bb\n":     "b.tap",
	} {
		_, chosen := after(folder, nil, keys)
		assert.Equal(t, filepath.Join(folder, want), filepath.Clean(chosen), "%q", keys)
	}
	_, chosen := after(folder, nil, "b\x1b")
	assert.Equal(t, "cancelled", chosen)
}

func TestThePageListsRecentFilesThenFoldersThenWantedFiles(t *testing.T) {
	folder := someFiles(t)
	recent := []string{filepath.Join(folder, "gone.tap"), filepath.Join(folder, "notes.txt"), filepath.Join(folder, "old", "c.tap")}
	c, _ := after(folder, recent, "")
	var names []string
	for _, row := range c.Page().Rows {
		names = append(names, filepath.ToSlash(row.Text))
	}
	want := "Recent c.tap " + filepath.Base(folder) + " old/ Zoo/ Abbey.TAP b.tap cafe\u0301.tap one.zip two.zip"
	assert.Equal(t, want, strings.Join(names, " "))

	_, chosen := after(folder, recent, "c.t\n")
	assert.Equal(t, recent[2], chosen)
	c, _ = after(folder, recent, "nowhere/")
	assert.Contains(t, c.Page().String(), "there is no such folder")
}

func TestRecentFilesAreBoundedAndALaterVersionIsLeftAlone(t *testing.T) {
	assert.Equal(t, []string{"/games/tower.adv", "/games/tapes.zip/side a.tzx"}, chooser.Recent{Path: "testdata/recent-1.json"}.List())

	recent := chooser.Recent{Path: filepath.Join(t.TempDir(), "recent.json")}
	require.NoError(t, os.WriteFile(recent.Path, []byte("{damaged"), 0o600))
	for n := range 52 {
		require.NoError(t, recent.Add(fmt.Sprint("/", n)))
	}
	require.NoError(t, recent.Add("/50"))
	assert.Equal(t, []string{"/50", "/51", "/49"}, recent.List()[:3])
	assert.Len(t, recent.List(), 50)

	require.NoError(t, os.WriteFile(recent.Path, []byte(`{"version": 2, "files": {}}`), 0o600))
	assert.ErrorContains(t, recent.Add("/a"), "version 2")
	assert.Empty(t, recent.List())
}
