package host_test

import (
	"context"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/zxgac/zxgac/internal/ui/host"
	"github.com/zxgac/zxgac/tape"
)

func TestACancelledWriteLeavesNothing(t *testing.T) {
	t.Chdir(t.TempDir())
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	blocks := []tape.Block{tape.NewBlock(tape.FlagData, []byte{1})}
	assert.ErrorIs(t, host.WriteTape(ctx, "out.wav", &tape.Tape{Blocks: blocks}), context.Canceled)
	assert.NoFileExists(t, "out.wav")
}
