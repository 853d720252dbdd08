package console

import (
	"image"
	"image/color"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestHalfBlocks(t *testing.T) {
	img := image.NewRGBA(image.Rect(0, 0, 4, 4))
	for i := range 16 {
		if img.Set(i%4, i/4, color.Black); i < 8 {
			img.Set(i%4, i/4, color.RGBA{R: 255, A: 255})
		}
	}
	for depth, want := range map[colourDepth]string{
		trueColours: "38;2;255;0;0;48;2;0;0;0", cubeColours: "38;5;196;48;5;16", eightColours: "31;40",
	} {
		require.Equal(t, []string{"\x1b[" + want + "m▀▀\x1b[0m"}, halfBlocks(img, 2, depth))
	}
}

func TestPictureLeavesRoomForText(t *testing.T) {
	for size, want := range map[[2]int]int{{80, 24}: 64, {200, 50}: 128, {300, 90}: 256, {40, 60}: 32, {80, 9}: 16, {0, 0}: 128} {
		require.Equal(t, want, pictureColumns(size[0], size[1]), size)
	}
}
