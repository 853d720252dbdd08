package nearest

import (
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/bbcpicture"
	"github.com/zxgac/zxgac/internal/testing/bbctest"
)

func noneTaken(uint16) bool { return false }

func TestColoursAreKept(t *testing.T) {
	// A red box and a green and white one, on black.
	originals, _ := bbcpicture.Decode(bbctest.Picture(1,
		0x88, 8, 16, 47, 111, 0x89, 0x01, 0x01, 0x83, 20, 60,
		0x88, 72, 16, 111, 111, 0x89, 0x10, 0x11, 0x83, 90, 60))
	got := picture.NewSet(Fit(originals, 1000, noneTaken).Pictures).Image(1)
	want := originals[0].Image()
	assert.Equal(t, want.At(4, 4), got.At(4, 4))
	assert.Equal(t, want.At(50, 60), got.At(50, 60))
	assert.ElementsMatch(t, []any{want.At(180, 60), want.At(180, 61)}, []any{got.At(180, 60), got.At(180, 61)})
}

// scribble has more commands than a Spectrum picture can hold, some of them outside the picture.
func scribble(seed int) (commands []byte) {
	for i := range 300 {
		commands = append(commands, byte(0x84+i/40%4), 0x81, byte(i*seed%150), byte(i%140), byte(i*seed%150+3), byte(i%140+5))
	}
	return append(commands, 0x83, 120, 3)
}

func TestPicturesFitAnyMemory(t *testing.T) {
	originals, _ := bbcpicture.Decode(slices.Concat(
		bbctest.Picture(1, 0x8A, 4, 0, 0x83, 60, 60), bbctest.Picture(2, 0x8A, 4, 0), bbctest.Picture(3, scribble(3)...),
		bbctest.Picture(4, scribble(7)...)))
	empty, err := new(gac.Database).Encode()
	require.NoError(t, err)
	for free, lost := range map[int][]uint16{-5: {1, 2, 3}, 2000: {3}, 3400: nil} {
		result := Fit(originals[:3], free, func(n uint16) bool { return n == firstSpare })
		assert.Equal(t, lost, result.Lost, "in %d bytes, where 1 and 2 share their lines", free)
		data, err := (&gac.Database{Pictures: result.Pictures}).Encode()
		require.NoError(t, err)
		assert.LessOrEqual(t, len(data)-len(empty), max(free, 0))
		set := picture.NewSet(result.Pictures)
		assert.False(t, set.Has(firstSpare))
		for _, n := range set.Numbers() {
			assert.Nil(t, set.Fault(n))
		}
	}
}
