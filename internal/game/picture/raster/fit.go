package raster

import (
	"image"
	"image/color"
	"math"

	"golang.org/x/image/draw"

	"github.com/zxgac/zxgac/ula"
)

// box averages the pixels that fall in each new one, so an enlarged Spectrum image shrinks back exactly.
var box = &draw.Kernel{Support: 0.501, At: func(float64) float64 { return 1 }}

// Fit scales an image to a size, keeping its proportions. It leaves black margins, or with crop cuts off what is over.
// Whatever is transparent becomes white.
func Fit(img image.Image, size image.Point, crop bool) *image.RGBA {
	from := withoutBorder(img)
	across := float64(size.X) / float64(from.Dx())
	down := float64(size.Y) / float64(from.Dy())
	to := image.Rectangle{Max: size}
	if crop {
		from = centred(scaled(size, 1/max(across, down)), from, 1)
	} else {
		to = centred(scaled(from.Size(), min(across, down)), to, cellSize)
	}
	fitted := image.NewRGBA(image.Rectangle{Max: size})
	draw.Draw(fitted, fitted.Rect, image.Black, image.Point{}, draw.Src)
	draw.Draw(fitted, to, image.White, image.Point{}, draw.Src)
	box.Scale(fitted, to, img, from, draw.Over, nil)
	return fitted
}

func scaled(size image.Point, scale float64) image.Point {
	return image.Pt(max(int(math.Round(float64(size.X)*scale)), 1), max(int(math.Round(float64(size.Y)*scale)), 1))
}

// centred puts a size in the middle of a frame, as nearly as a margin of whole steps allows.
func centred(size image.Point, frame image.Rectangle, step int) image.Rectangle {
	margin := frame.Size().Sub(size).Div(2 * step).Mul(step)
	return image.Rectangle{Max: size}.Add(frame.Min).Add(margin)
}

// withoutBorder returns the paper of a screenshot with a plain border, as zxgac and Fuse take them, or else the whole image.
func withoutBorder(img image.Image) image.Rectangle {
	whole := img.Bounds()
	scale := whole.Dx() / ula.Width
	if whole.Size() != image.Pt(ula.Width, ula.Height).Mul(scale) {
		return whole
	}
	paper := centred(screenSize.Mul(scale), whole, 1)
	border, ok := spectrumColour(img.At(whole.Min.X, whole.Min.Y))
	for y := whole.Min.Y; y < whole.Max.Y; y += scale {
		for x := whole.Min.X; x < whole.Max.X; x += scale {
			colour, pure := spectrumColour(img.At(x, y))
			if !ok || !pure || colour != border && !image.Pt(x, y).In(paper) {
				return whole
			}
		}
	}
	return paper
}

// spectrumColour returns the number in ula.Palette of a colour, if it is the Spectrum's in any of the usual palettes.
func spectrumColour(c color.Color) (number uint8, ok bool) {
	const (
		brightestOff  = 0x10
		dimmestNormal = 0xB0
		dimmestBright = 0xF0
		tolerance     = 8
	)
	rgb := color.RGBAModel.Convert(c).(color.RGBA)
	level := max(rgb.R, rgb.G, rgb.B)
	for bit, channel := range []uint8{rgb.B, rgb.R, rgb.G} {
		if channel <= brightestOff {
			continue
		}
		if channel < dimmestNormal || level-channel > tolerance {
			return 0, false
		}
		number |= 1 << bit
	}
	if level >= dimmestBright {
		number |= 8
	}
	return number, true
}

// InSpectrumColours returns an image on ula.Palette, or nil if any pixel is not one of the Spectrum's colours.
func InSpectrumColours(img *image.RGBA) *image.Paletted {
	exact := image.NewPaletted(img.Rect, ula.Palette())
	for y := range img.Rect.Dy() {
		for x := range img.Rect.Dx() {
			number, ok := spectrumColour(img.RGBAAt(x, y))
			if !ok {
				return nil
			}
			exact.SetColorIndex(x, y, number)
		}
	}
	return exact
}
