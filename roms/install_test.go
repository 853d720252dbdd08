package roms

import (
	"bytes"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

// emptyMachine hides every ROM, and returns a folder that stands for Fuse's.
func emptyMachine(t *testing.T) string {
	home, system := t.TempDir(), t.TempDir()
	for _, variable := range []string{"HOME", "USERPROFILE", "XDG_CONFIG_HOME", "AppData", "ProgramFiles", "ProgramFiles(x86)"} {
		t.Setenv(variable, home)
	}
	t.Setenv(Variable, "")
	usual := systemFolders
	systemFolders = []string{system}
	t.Cleanup(func() { systemFolders = usual })
	return system
}

func writeROM(t *testing.T, path, text string) string {
	require.NoError(t, os.WriteFile(path, append([]byte(text), bytes.Repeat([]byte{0xF3}, Size-len(text))...), 0o666))
	return path
}

func add(t *testing.T, path string) (ROM, error) {
	rom, err := Load(path)
	require.NoError(t, err)
	return Install(rom)
}

func TestInstallKeepsEveryROM(t *testing.T) {
	dir := emptyMachine(t)
	first, err := add(t, writeROM(t, filepath.Join(dir, "mine.rom"), "first"))
	require.NoError(t, err)
	second, err := add(t, writeROM(t, filepath.Join(dir, "mine.rom"), "second"))
	require.NoError(t, err)
	for _, added := range []ROM{first, second} {
		again, err := Load(added.Path)
		require.NoError(t, err)
		assert.Equal(t, added.SHA1(), again.SHA1())
	}
}
