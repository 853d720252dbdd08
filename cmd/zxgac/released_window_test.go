//go:build linux && !nowindow

package main

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestReleasedKeptMachineResumes(t *testing.T) {
	x := newDesktop(t)
	store := filepath.Join(x.home, ".config", "zxgac", "kept")
	require.NoError(t, os.CopyFS(store, os.DirFS(filepath.Join(releasedDir, "kept"))))

	w := x.open("", "builtin", "--resume")
	w.types("read letter\n")

	// The window soon keeps the machine again, with the new turn after the old ones.
	var notes string
	w.until("the machine kept again", func() bool {
		paths, err := filepath.Glob(filepath.Join(store, "*.json"))
		require.NoError(t, err)
		for _, path := range paths {
			data, err := os.ReadFile(path)
			notes = string(data)
			if err == nil && strings.Contains(notes, "read letter") {
				return true
			}
		}
		return false
	})
	w.keys("ctrl+q")
	assert.Equal(t, 0, w.exit())
	assert.Contains(t, notes, "The Sign of Four")
	assert.Contains(t, notes, "Turn 3, score")
	assert.Regexp(t, `(?s)It is 1888.*"north".*Your sitting room.*"read letter"`, notes)
	for _, name := range []string{"20261227-064040-d5glen.json", "20261227-064040-d5glen.szx"} {
		want, err := os.ReadFile(filepath.Join(releasedDir, "kept", name))
		require.NoError(t, err)
		got, err := os.ReadFile(filepath.Join(store, name))
		require.NoError(t, err)
		assert.Equal(t, want, got, "the machine that was resumed stays as it was")
	}
}
