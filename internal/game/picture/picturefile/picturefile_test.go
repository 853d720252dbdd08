package picturefile_test

import (
	"context"
	"image"
	"image/png"
	"os"
	"path/filepath"
	"strconv"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/picturefile"
	"github.com/zxgac/zxgac/ula"
)

func ignoreProgress(_, _ int64) {}

func pathsIn(dir string) func(uint16) string {
	return func(number uint16) string { return filepath.Join(dir, strconv.Itoa(int(number))) }
}

func TestAPNGHoldsJustThePictureArea(t *testing.T) {
	const red, white = 2, 7
	dir := t.TempDir()
	set := picture.NewSet([]gac.Picture{{Number: 1, Commands: []gac.Command{
		{Op: gac.DrawInk, Args: [4]uint8{red}},
		{Op: gac.DrawPlot, Args: [4]uint8{0, 175}},
		{Op: gac.DrawPlot, Args: [4]uint8{255, 48}},
	}}})
	require.NoError(t, picturefile.WriteAll(t.Context(), set, pathsIn(dir), picturefile.PNG, disk.Write, ignoreProgress))
	file, err := os.Open(pathsIn(dir)(1))
	require.NoError(t, err)
	defer func() { require.NoError(t, file.Close()) }()
	img, err := png.Decode(file)
	require.NoError(t, err)
	assert.Equal(t, image.Rect(0, 0, 256, 128), img.Bounds())
	for at, colour := range map[image.Point]int{{0, 0}: red, {255, 127}: red, {1, 0}: white, {255, 126}: white} {
		assert.Equal(t, colour, ula.Palette().Index(img.At(at.X, at.Y)), at)
	}
}

func TestWritingStopsWhenCancelled(t *testing.T) {
	dir := t.TempDir()
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	set := picture.NewSet([]gac.Picture{{Number: 1}, {Number: 2}, {Number: 3}})
	err := picturefile.WriteAll(ctx, set, pathsIn(dir), picturefile.SCR, disk.Write, func(_, _ int64) { cancel() })
	require.ErrorIs(t, err, context.Canceled)
	written, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, written, 1)
}
