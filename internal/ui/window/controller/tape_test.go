package controller_test

import (
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
)

func TestSpaceStartsASaveAndDoesNotBreakIt(t *testing.T) {
	options := controllertest.CorpusOptions(t, "roms/48.rom")
	options.File = filepath.Join("..", "..", "..", "..", "cmd", "zxgac", "testdata", "odd-tapes", "hello.tap")
	u := controllertest.Start(t, options)
	u.Sees("0 OK")
	u.Type("s\"p\"\n")
	u.Sees("Start tape")
	u.Idle(time.Second)
	u.Type(" ")
	u.Sees("0 OK")
	u.Idle(time.Second)
	saved, err := os.ReadDir(options.Saves)
	require.NoError(t, err)
	require.Len(t, saved, 1)
	recorded, err := host.OpenTape(t.Context(), filepath.Join(options.Saves, saved[0].Name()))
	require.NoError(t, err)
	assert.Len(t, recorded.Blocks, 2)
}
