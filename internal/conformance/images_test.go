package conformance_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/corpus"
)

func TestTheImagesMatchTheirSource(t *testing.T) {
	if _, err := exec.LookPath("pasmo"); err != nil {
		t.Skip("pasmo is not installed")
	}
	for _, built := range []struct{ folder, source, image string }{
		{"roms", "firmware.asm", "firmware.rom"},
		{"internal/player", "player.asm", "player.bin"},
	} {
		folder, fresh := filepath.Join(corpus.Root(t), built.folder), filepath.Join(t.TempDir(), built.image)
		pasmo := exec.CommandContext(t.Context(), "pasmo", "--alocal", "--bin", "-I", "asm", "asm/"+built.source, fresh)
		pasmo.Dir = folder
		warnings, err := pasmo.CombinedOutput()
		require.Empty(t, string(warnings))
		require.NoError(t, err)
		want, err := os.ReadFile(fresh)
		require.NoError(t, err)
		got, err := os.ReadFile(filepath.Join(folder, built.image))
		require.NoError(t, err)
		require.True(t, string(want) == string(got), "%s is out of date: run make generate", built.image)
	}
}
