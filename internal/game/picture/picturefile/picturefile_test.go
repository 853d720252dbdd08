package picture_test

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
	"github.com/zxgac/zxgac/ula"
)

func ignoreProgress(_, _ int64) {}

func pathsIn(dir string) func(uint16) string {
	return func(number uint16) string { return filepath.Join(dir, strconv.Itoa(int(number))) }
}

func TestAPNGHoldsJustThePictureArea(t *testing.T) {
	const red, white = 2, 7
	dir := t.TempDir()
	set := single(do(gac.DrawInk, red), do(gac.DrawPlot, 0, 175), do(gac.DrawPlot, 255, 48))
	require.NoError(t, set.WriteFiles(t.Context(), pathsIn(dir), picture.PNG, disk.Write, ignoreProgress))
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
	err := picture.NewSet(tree(9, 1)).WriteFiles(ctx, pathsIn(dir), picture.SCR, disk.Write, func(_, _ int64) { cancel() })
	require.ErrorIs(t, err, context.Canceled)
	written, err := os.ReadDir(dir)
	require.NoError(t, err)
	assert.Len(t, written, 1)
}
