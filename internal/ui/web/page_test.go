package web_test

import (
	"bytes"
	"os"
	"os/exec"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/engine/z80player"
	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/demo"
	"github.com/zxgac/zxgac/internal/load/gamefile"
	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/web"
)

func TestTheDemosPageIsUnderTwoMegabytes(t *testing.T) {
	g, err := demo.Open(t.Context(), load.Env{ROMs: load.OnlyFirmware()}, gamefile.Options{})
	require.NoError(t, err)
	output, err := web.Build(g)
	require.NoError(t, err)
	var page bytes.Buffer
	require.NoError(t, output(&page))
	assert.Less(t, page.Len(), 2_000_000)
}

func TestAPageHoldsNothingOfTheOriginalEngine(t *testing.T) {
	for _, name := range []string{"gac/gac-side-b.tzx", "gac/necris-dome.sna"} {
		g, err := host.OpenGame(t.Context(), corpus.Path(t, name), host.Options{})
		require.NoError(t, err)
		require.True(t, g.OwnEngine())
		bundle, err := web.NewBundle(g)
		require.NoError(t, err)

		mem := new(gac.Memory)
		copy(mem[memmap.RAM:], bundle.RAM)
		assert.True(t, z80player.Is(mem))
		// A piece with few different bytes may be blank, or part of a font that the game keeps.
		const size, fewest = 64, 32
		for at := gac.ImageAddress; at < gac.StateAddress-size; at += size {
			piece := g.Memory[at:][:size]
			different := map[byte]bool{}
			for _, b := range piece {
				different[b] = true
			}
			if len(different) >= fewest {
				assert.False(t, bytes.Contains(bundle.RAM, piece) || bytes.Contains(bundle.Tape, piece), "%s at %04X", name, at)
			}
		}
	}
}

func TestTheModuleLeavesOutTheTools(t *testing.T) {
	list := exec.CommandContext(t.Context(), "go", "list", "-deps", "./module")
	list.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	out, err := list.Output()
	require.NoError(t, err)
	require.Contains(t, string(out), "zxgac/internal/session\n")
	for _, unwanted := range []string{"internal/source", "internal/analysis/solve", "internal/load/gamefile", "cobra", "picture/raster", "picture/tracer"} {
		assert.NotContains(t, string(out), unwanted)
	}
}
