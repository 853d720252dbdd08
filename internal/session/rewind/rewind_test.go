package rewind_test

import (
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/internal/session/rewind"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/snapshot"
	"github.com/zxgac/zxgac/spectrum"
)

func TestAnyMomentComesBackExactlyInAnyOrder(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		m := spectrum.New(roms.ROM{Data: new([roms.Size]byte)}, spectrum.Options{})
		var rewinder rewind.Rewinder
		var moments []*rewind.Moment
		var states []*snapshot.Snapshot
		for range 6 {
			m.Poke(rapid.Uint16Min(0x4000).Draw(t, "address"), rapid.Byte().Draw(t, "value"))
			m.Step()
			moments, states = append(moments, rewinder.Save(m)), append(states, m.Snapshot())
			back := rapid.IntRange(0, len(moments)-1).Draw(t, "back")
			rewinder.Restore(m, moments[back])
			require.True(t, *states[back] == *m.Snapshot())
		}
	})
}

func TestHistoryForgetsTheOldest(t *testing.T) {
	h := rewind.NewHistory[int](3)
	for n := range 5 {
		h.Push(n)
	}
	var popped []int
	for n, ok := h.Pop(); ok; n, ok = h.Pop() {
		popped = append(popped, n)
	}
	assert.Equal(t, []int{4, 3, 2}, popped)
}
