package binread

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestReader(t *testing.T) {
	r := NewReader(AppendWords(Append([]byte{9}, 3, 0x030201), 0x0504, 0x0706))
	assert.Equal(t, uint8(9), r.Byte())
	assert.Equal(t, 0x030201, r.Int(3))
	sub := r.Sub(3)
	assert.Equal(t, 4, sub.Offset)
	assert.Equal(t, uint16(0x0504), sub.Word())
	assert.Zero(t, sub.Word())
	assert.True(t, sub.Short)
	assert.False(t, r.Short, "a sub-reader's overrun is its own")
	assert.True(t, r.Sub(-1).Short)
	assert.Zero(t, r.Len())
}
