package raster

import (
	"errors"
	"fmt"
	"image"
	"image/color"
	"slices"

	"github.com/zxgac/zxgac/gac"
)

// Font reads a sheet of glyphs, in rows with no gaps: those of codes 32 to 127, or 128 or 256 that start at code 0.
// They are 8 pixels square, or a multiple of that. The colour of the space is the paper.
func Font(img image.Image) ([]byte, error) {
	sheet := img.Bounds()
	scale, first := sheetLayout(sheet.Size())
	if scale == 0 {
		return nil, fmt.Errorf("the image is %d by %d pixels, and a font is 96 glyphs of 8 by 8 with no gaps, as in 128 by 48",
			sheet.Dx(), sheet.Dy())
	}
	columns := sheet.Dx() / scale / cellSize
	at := func(i int) color.Color {
		glyph := first + i/(cellSize*cellSize)
		x := glyph%columns*cellSize + i%cellSize
		y := glyph/columns*cellSize + i/cellSize%cellSize
		return img.At(sheet.Min.X+x*scale+scale/2, sheet.Min.Y+y*scale+scale/2)
	}
	contrasts := make([]uint32, 8*gac.FontSize)
	for i := range contrasts {
		contrasts[i] = contrast(at(i), at(0))
	}
	strongest := slices.Max(contrasts)
	if strongest == 0 {
		return nil, errors.New("the image is all one colour, so the font would be blank")
	}
	font := make([]byte, gac.FontSize)
	for i, c := range contrasts {
		if c > strongest/2 {
			font[i/8] |= 0x80 >> (i % 8)
		}
	}
	return font, nil
}

// sheetLayout returns how many times a sheet is enlarged, or 0 if none has that size, and which glyph is the space.
func sheetLayout(size image.Point) (scale, space int) {
	for scale = 1; scale*cellSize <= min(size.X, size.Y); scale++ {
		side := scale * cellSize
		if size.X%side != 0 || size.Y%side != 0 {
			continue
		}
		switch size.X / side * (size.Y / side) {
		case 96:
			return scale, 0
		case 128, 256:
			return scale, ' '
		}
	}
	return 0, 0
}

func contrast(a, b color.Color) uint32 {
	r1, g1, b1, a1 := a.RGBA()
	r2, g2, b2, a2 := b.RGBA()
	apart := func(x, y uint32) uint32 { return max(x, y) - min(x, y) }
	return apart(r1, r2) + apart(g1, g2) + apart(b1, b2) + apart(a1, a2)
}
