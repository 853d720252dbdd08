package controller_test

import (
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/snapshot"
)

func TestASnapshotIsAZ80UnlessItHasItsOwnROM(t *testing.T) {
	u := running(t, humming...)
	u.Shown(controller.Files, "Snapshot")
	u.Hears("code-1.z80")

	cartridge := &snapshot.Snapshot{ROM: &[memmap.ROMSize]byte{0x18, 0xfe}} // JR $
	path := filepath.Join(t.TempDir(), "cartridge.szx")
	require.NoError(t, host.WriteSnapshot(path, cartridge))
	u.Open(path)
	u.Wait()
	u.Shown(controller.Files, "Snapshot")
	u.Hears("cartridge-1.szx")
	data, err := os.ReadFile(filepath.Join(u.Options.Saves, "cartridge-1.szx"))
	require.NoError(t, err)
	written, err := snapshot.Decode(files.NewContents(data))
	require.NoError(t, err)
	assert.Equal(t, cartridge.ROM, written.ROM)
}
