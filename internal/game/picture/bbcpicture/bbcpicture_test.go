package bbcpicture_test

import (
	"image"
	"image/color"
	"slices"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/game/picture/bbcpicture"
	"github.com/zxgac/zxgac/internal/testing/bbctest"
)

func decode(t *testing.T, records ...[]byte) *bbcpicture.Picture {
	t.Helper()
	pictures, faults := bbcpicture.Decode(slices.Concat(records...))
	require.Empty(t, faults)
	return pictures[0]
}

func TestALineIsTheSameInBothDirections(t *testing.T) {
	want := []image.Point{{0, 0}, {1, 0}, {2, 1}, {3, 1}, {4, 2}}
	assert.Equal(t, want, slices.Collect(bbcpicture.Segment{From: want[0], To: want[4]}.Points()))
	assert.Equal(t, want, slices.Collect(bbcpicture.Segment{From: want[4], To: want[0]}.Points()))
	assert.Equal(t, []image.Point{{127, 5}}, slices.Collect(bbcpicture.Segment{From: image.Pt(127, 5), To: image.Pt(200, 5)}.Points()))
}

func TestAFillAlternatesItsColoursInsideALine(t *testing.T) {
	p := decode(t, bbctest.Picture(1, 0x88, 1, 127, 5, 124, 0x89, 0x01, 0x10, 0x83, 3, 126))
	pixels := p.Draw()
	assert.Equal(t, []uint8{0, 3, 1, 2, 1, 3, 0}, pixels[1][:7])
	assert.Equal(t, []uint8{0, 3, 2, 1, 2, 3, 0}, pixels[2][:7])
	assert.Equal(t, color.RGBA{R: 0xFF, A: 0xFF}, p.Image().At(5, 1))
	assert.Equal(t, []string{"PALETTE 0 1 2 7", "RECT 1,127 5,124", "COLOURS 1 2", "FILL 3,126"}, p.Listing())
}

func TestFillsAtTheEdges(t *testing.T) {
	left := decode(t, bbctest.Picture(1, 0x89, 1, 1, 0x83, 0, 60)).Draw()
	assert.Equal(t, []uint8{0, 1}, left[9][:2], "the seed's column is missed")
	right := decode(t, bbctest.Picture(1, 0x89, 1, 1, 0x83, 127, 0)).Draw()
	assert.Equal(t, []uint8{1, 0}, []uint8{right[119][0], right[120][0]}, "the rows are painted eight too high")
}

func TestACallKeepsThePenAndResetsTheFill(t *testing.T) {
	p := decode(t, bbctest.Picture(1, 0x85, 0x89, 1, 1, 0x8A, 2, 0, 0x8A, 9, 0, 0x83, 9, 9), bbctest.Picture(2, 0x8B, 1, 1))
	require.Len(t, p.Steps, 2)
	assert.Equal(t, [2]uint8{1, 1}, p.Steps[0].Colours)
	assert.Equal(t, [2]uint8{0, 2}, p.Steps[1].Colours)
}

func TestFaults(t *testing.T) {
	for want, data := range map[string][]byte{
		"picture 1: command 1 has the unknown code 0x99": bbctest.Picture(1, 0x99),
		"picture 1: command 1 runs past its end":         bbctest.Picture(1, 0x81, 1),
		"picture 1 has a wrong length":                   bbctest.Picture(1, 0x84)[:6],
		"picture 1 is cut short":                         bbctest.Picture(1, 0x8A, 1, 0),
	} {
		_, faults := bbcpicture.Decode(data)
		require.Len(t, faults, 1)
		assert.ErrorContains(t, faults[0], want)
	}
}
