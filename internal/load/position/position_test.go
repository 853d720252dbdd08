package position_test

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/load/position"
	"github.com/zxgac/zxgac/tape"
)

func TestOnlySoundPositionsAreFound(t *testing.T) {
	var state gac.State
	state.SetRoom(9)
	good := position.Tape("cave", state).Blocks
	wrongSum := tape.RawBlock(slices.Concat([]byte{tape.FlagData}, state[:], []byte{0}))
	headerless := good[1]
	positions, damaged := position.OnTape(&tape.Tape{Blocks: []tape.Block{good[0], wrongSum, good[0], good[1], headerless}})
	assert.Equal(t, []position.Position{{Name: "cave", Block: 3, State: state}}, positions)
	assert.Equal(t, []int{1}, damaged)
}
