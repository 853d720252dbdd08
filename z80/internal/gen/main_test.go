package main

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestCommittedCodeMatchesTheDescription(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, generate(dir))
	files, err := os.ReadDir(dir)
	require.NoError(t, err)
	require.NotEmpty(t, files)
	for _, file := range files {
		fresh, err := os.ReadFile(filepath.Join(dir, file.Name()))
		require.NoError(t, err)
		committed, err := os.ReadFile(filepath.Join("..", "..", file.Name()))
		require.NoError(t, err)
		require.True(t, string(fresh) == string(committed), "%s is stale: run go generate ./z80", file.Name())
	}
}
