package raster_test

import (
	"bytes"
	"encoding/binary"
	"hash/crc32"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/image/draw"

	"github.com/zxgac/zxgac/internal/game/picture/raster"
	"github.com/zxgac/zxgac/roms"
	"github.com/zxgac/zxgac/ula"
)

var paper = image.Rect(0, 0, 256, 192).Add(image.Pt(ula.PaperLeft, ula.PaperTop))

func enlarged(img image.Image, from image.Rectangle, scale int) *image.RGBA {
	out := image.NewRGBA(image.Rectangle{Max: from.Size().Mul(scale)})
	draw.NearestNeighbor.Scale(out, out.Rect, img, from, draw.Src, nil)
	return out
}

func shown(screen *ula.Screen) *image.RGBA { return enlarged(ula.Picture(screen, 0), paper, 1) }

func TestWhatASpectrumCanShowComesThroughExactly(t *testing.T) {
	r := rand.New(rand.NewPCG(1, 2))
	screen := new(ula.Screen)
	for i := range screen {
		screen[i] = byte(r.Uint32())
	}
	whole := ula.Picture(screen, 2)
	dimmer := shown(screen)
	dimmer.Pix = bytes.ReplaceAll(dimmer.Pix, []byte{0xD7}, []byte{0xC0})
	for name, img := range map[string]image.Image{
		"paper":           whole.SubImage(paper),
		"tripled":         enlarged(whole, paper, 3),
		"with its border": whole,
		"both":            enlarged(whole, whole.Rect, 2),
		"another palette": dimmer,
	} {
		for _, options := range []raster.Options{{}, {Dither: true, Crop: true}} {
			require.True(t, slices.Equal(shown(screen).Pix, shown(raster.Screen(img, options)).Pix), "%s %+v", name, options)
		}
	}
}

func plain(width, height int, c color.Color) *image.NRGBA {
	img := image.NewNRGBA(image.Rect(0, 0, width, height))
	draw.Draw(img, img.Rect, image.NewUniform(c), image.Point{}, draw.Src)
	return img
}

func TestDitheringKeepsTheMeanColour(t *testing.T) {
	img := plain(40, 30, color.Gray{Y: 70})
	mean := func(options raster.Options) (sum float64) {
		for pixel := range slices.Chunk(shown(raster.Screen(img, options)).Pix, 4) {
			sum += float64(color.GrayModel.Convert(color.RGBA{pixel[0], pixel[1], pixel[2], 255}).(color.Gray).Y)
		}
		return sum / (256 * 192)
	}
	require.InDelta(t, 70, mean(raster.Options{Dither: true}), 5)
	require.Less(t, mean(raster.Options{}), 30.0)
}

func TestGreysTakeNoColour(t *testing.T) {
	ramp := image.NewGray(image.Rect(0, 0, 256, 192))
	for i := range ramp.Pix {
		ramp.Pix[i] = uint8(i)
	}
	for _, dither := range []bool{false, true} {
		for pixel := range slices.Chunk(shown(raster.Screen(ramp, raster.Options{Dither: dither})).Pix, 4) {
			require.True(t, pixel[0] == pixel[1] && pixel[1] == pixel[2], "%v, with dither %v", pixel, dither)
		}
	}
}

func TestFitKeepsProportions(t *testing.T) {
	red := color.RGBA{R: 255, A: 255}
	size := image.Pt(256, 128)
	fitted := raster.Fit(plain(50, 50, red), size, false)
	require.Equal(t, color.RGBA{A: 255}, fitted.RGBAAt(63, 0))
	require.Equal(t, red, fitted.RGBAAt(64, 0))
	require.Equal(t, red, fitted.RGBAAt(191, 127))
	for _, img := range []image.Image{plain(50, 50, red), plain(1, 1, red), plain(9000, 1, red), plain(1, 9000, red)} {
		require.Equal(t, red, raster.Fit(img, size, true).RGBAAt(0, 0))
		require.Equal(t, size, raster.Fit(img, size, false).Rect.Size())
	}
	require.Equal(t, color.RGBA{255, 255, 255, 255}, raster.Fit(plain(2, 1, color.Transparent), size, false).RGBAAt(9, 9))
}

func TestFontSheets(t *testing.T) {
	font := roms.Font()
	for _, c := range []struct {
		columns, glyphs, space, scale int
		ink, paper                    color.Color
	}{
		{16, 96, 0, 1, color.Black, color.White},
		{96, 96, 0, 1, color.White, color.Black},
		{32, 96, 0, 3, color.White, color.Transparent},
		{16, 256, 32, 2, color.Black, color.Transparent},
	} {
		sheet := plain(8*c.columns, 8*c.glyphs/c.columns, c.paper)
		for i := range 8 * len(font) {
			if glyph := c.space + i/64; font[i/8]&(0x80>>(i%8)) != 0 {
				sheet.Set(glyph%c.columns*8+i%8, glyph/c.columns*8+i/8%8, c.ink)
			}
		}
		got, err := raster.Font(enlarged(sheet, sheet.Rect, c.scale))
		require.NoError(t, err)
		require.Equal(t, font, got, "%+v", c)
	}
	_, err := raster.Font(plain(129, 48, color.White))
	require.ErrorContains(t, err, "129 by 48")
	_, err = raster.Font(plain(128, 48, color.White))
	require.ErrorContains(t, err, "blank")
}

func samples(tb testing.TB) (pngFile, gifFile, jpegFile []byte) {
	var files [3]bytes.Buffer
	img := plain(24, 16, color.RGBA{200, 30, 90, 255})
	require.NoError(tb, png.Encode(&files[0], img))
	require.NoError(tb, gif.Encode(&files[1], img, nil))
	require.NoError(tb, jpeg.Encode(&files[2], img, nil))
	return files[0].Bytes(), files[1].Bytes(), files[2].Bytes()
}

func TestBadImagesAreRefusedBeforeTheyAreDecoded(t *testing.T) {
	pngFile, gifFile, jpegFile := samples(t)
	for _, file := range [][]byte{pngFile, gifFile, jpegFile} {
		_, err := raster.Decode(file)
		require.NoError(t, err)
		for length := 4; length < len(file)-2; length++ {
			_, err := raster.Decode(file[:length])
			require.ErrorContains(t, err, "damaged")
		}
	}
	sized := func(width, height uint32) []byte {
		file := slices.Clone(pngFile)
		binary.BigEndian.PutUint32(file[16:], width)
		binary.BigEndian.PutUint32(file[20:], height)
		binary.BigEndian.PutUint32(file[29:], crc32.ChecksumIEEE(file[12:29]))
		return file
	}
	flipped := slices.Clone(pngFile)
	flipped[45] ^= 1
	for want, file := range map[string][]byte{
		"50000 by 50000 pixels": sized(50000, 50000),
		"20000 by 1 pixels":     sized(20000, 1),
		"cut short":             sized(8000, 8000),
		"a checksum is wrong":   flipped,
		"not a PNG":             []byte("BM"),
	} {
		_, err := raster.Decode(file)
		require.ErrorContains(t, err, want)
	}
}

func TestAJPEGIsTurnedAsItsCameraSays(t *testing.T) {
	img := plain(32, 16, color.White)
	draw.Draw(img, image.Rect(0, 0, 8, 8), image.Black, image.Point{}, draw.Src)
	var file bytes.Buffer
	require.NoError(t, jpeg.Encode(&file, img, nil))
	// Where the black corner ends, for each orientation.
	for i, corner := range []image.Point{{0, 0}, {31, 0}, {31, 15}, {0, 15}, {0, 0}, {15, 0}, {15, 31}, {0, 31}} {
		exif := "\xFF\xE1\x00\x1EExif\x00\x00MM\x00\x2A\x00\x00\x00\x08\x00\x01\x01\x12\x00\x03\x00\x00\x00\x01\x00" + string(rune(i+1)) + "\x00\x00"
		turned, err := raster.Decode(slices.Insert(slices.Clone(file.Bytes()), 2, []byte(exif)...))
		require.NoError(t, err)
		require.Equal(t, i >= 4, turned.Bounds().Dx() == 16)
		red, _, _, _ := turned.At(corner.X, corner.Y).RGBA()
		require.Less(t, red, uint32(0x2000), "orientation %d", i+1)
	}
}

func FuzzDecode(f *testing.F) {
	pngFile, gifFile, jpegFile := samples(f)
	f.Add(pngFile)
	f.Add(gifFile)
	f.Add(jpegFile)
	f.Add(slices.Insert(jpegFile, 2, []byte("\xFF\xE1\x00\x1EExif\x00\x00II\x2A\x00\x08\x00\x00\x00\x01\x00\x12\x01\x03\x00\x01\x00\x00\x00\x06\x00\x00\x00")...))
	f.Fuzz(func(t *testing.T, data []byte) {
		if img, err := raster.Decode(data); err == nil {
			require.Equal(t, image.Pt(16, 8), raster.Fit(img, image.Pt(16, 8), len(data)%2 == 0).Rect.Size())
		}
	})
}
