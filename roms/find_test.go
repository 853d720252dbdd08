package roms

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

func requireFound(t *testing.T, flag, path string, kind Kind) {
	t.Helper()
	rom, err := Find(flag)
	require.NoError(t, err)
	require.Equal(t, path, rom.Path)
	require.Equal(t, kind, rom.Kind)
	require.NotEmpty(t, rom.Reason)
}

func TestOrderOfChoice(t *testing.T) {
	system := emptyMachine(t)
	writeROM(t, filepath.Join(system, "128-0.rom"), "another machine's")
	assert.Empty(t, Search())

	opense := writeROM(t, filepath.Join(system, "OpenSE.rom"), "1981 Nine Tiles Networks Ltd")
	if found := Search(); assert.Len(t, found, 1) {
		assert.Equal(t, opense, found[0].Path)
		assert.Equal(t, OpenSE, found[0].Kind)
	}

	own := writeROM(t, filepath.Join(system, "own.rom"), "own")
	added, err := add(t, own)
	require.NoError(t, err)
	requireFound(t, "", added.Path, Other)

	t.Setenv(Variable, opense)
	requireFound(t, "", opense, OpenSE)
	requireFound(t, own, own, Other)

	t.Setenv(Variable, filepath.Join(system, "gone.rom"))
	_, err = Find("")
	assert.ErrorContains(t, err, "$ZXGAC_ROM: ", "a ROM that was asked for is never passed over")
}

func TestSinclairIsPreferred(t *testing.T) {
	system := emptyMachine(t)
	_, err := add(t, writeROM(t, filepath.Join(system, "own.rom"), "own"))
	require.NoError(t, err)
	path := filepath.Join(system, "48.rom")
	require.NoError(t, os.WriteFile(path, corpus.Read(t, "roms/48.rom"), 0o666))
	requireFound(t, "", path, Sinclair)
}

func TestLoadSaysWhatAFileLooksLike(t *testing.T) {
	path := filepath.Join(t.TempDir(), "f")
	for problem, data := range map[string][]byte{
		"the file is empty":              nil,
		"is a tape (TZX), not a ROM":     []byte("ZXTape!\x1a\x01\x14"),
		"is a snapshot (SNA), not a ROM": make([]byte, 49179),
		"has 32K, like the ROMs of a":    make([]byte, 2*Size),
		"it has 16383 bytes":             make([]byte, Size-1),
	} {
		require.NoError(t, os.WriteFile(path, data, 0o666))
		_, err := Load(path)
		assert.ErrorContains(t, err, problem)
	}
}
