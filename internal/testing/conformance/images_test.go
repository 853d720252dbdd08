package conformance_test

import (
	"bytes"
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
)

func TestTheImagesMatchTheirSource(t *testing.T) {
	if _, err := exec.LookPath("pasmo"); err != nil {
		t.Skip("pasmo is not installed")
	}
	for folder, names := range map[string][]string{ // the source, and what is built from it
		"roms":                      {"firmware.asm", "firmware.rom"},
		"internal/engine/z80player": {"player.asm", "player.bin", "player.sym"},
	} {
		folder, fresh := filepath.Join(corpus.Root(t), folder), t.TempDir()
		source := filepath.Join(folder, "asm")
		arguments := append([]string{"--alocal", "--bin", "-I", source, filepath.Join(source, names[0])}, names[1:]...)
		pasmo := exec.CommandContext(t.Context(), "pasmo", arguments...)
		pasmo.Dir = fresh
		warnings, err := pasmo.CombinedOutput()
		require.Empty(t, string(warnings))
		require.NoError(t, err)
		for _, name := range names[1:] {
			want, err := os.ReadFile(filepath.Join(fresh, name))
			require.NoError(t, err)
			got, err := os.ReadFile(filepath.Join(folder, name))
			require.NoError(t, err)
			require.True(t, bytes.Equal(want, got), "%s is out of date: run make generate", name)
		}
	}
}
