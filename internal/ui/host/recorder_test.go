package host_test

import (
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/tape"
)

func TestRecorderNamesANewFileSafely(t *testing.T) {
	folder := t.TempDir()
	for _, c := range [][2]string{{"../a b", "a-b.tap"}, {"a:b", "a-b-2.tap"}, {"\x1b/\xff", "saved.tap"}} {
		recorder := host.Recorder{Folder: folder}
		wrote, err := recorder.Flush()
		require.NoError(t, err)
		require.False(t, wrote)
		for _, block := range []tape.Block{tape.Header{Name: c[0]}.Block(), tape.NewBlock(tape.FlagData, []byte{1})} {
			recorder.Add(block.Data())
			wrote, err = recorder.Flush()
			require.NoError(t, err)
			require.True(t, wrote)
		}
		saved, err := host.OpenTape(t.Context(), filepath.Join(folder, c[1]))
		require.NoError(t, err)
		require.Len(t, saved.Blocks, 2)
	}
}

func TestRecorderStopsAtItsLimitAndKeepsTheRest(t *testing.T) {
	recorder := host.Recorder{Path: filepath.Join(t.TempDir(), "loop.tap")}
	for range 10_001 {
		recorder.Add([]byte{0xff, 0xff})
	}
	wrote, err := recorder.Flush()
	require.True(t, wrote)
	require.ErrorContains(t, err, "more than 10000 blocks")
}
