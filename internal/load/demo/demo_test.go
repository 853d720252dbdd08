package demo_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/load"
	"github.com/zxgac/zxgac/internal/load/demo"
	"github.com/zxgac/zxgac/internal/load/gamefile"
)

func TestOpen(t *testing.T) {
	game, err := demo.Open(t.Context(), load.Env{ROMs: load.OnlyFirmware()}, gamefile.Options{})
	require.NoError(t, err)
	assert.Equal(t, "The Sign of Four", game.Path)
	assert.Empty(t, game.Problems())
	assert.Empty(t, game.Numbers, "the numbers file is out of date: build the demo and commit it")
	assert.GreaterOrEqual(t, len(game.DB.Rooms), 20)
}
