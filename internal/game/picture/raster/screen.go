package raster

import (
	"image"
	"image/color"
	"image/draw"
	"math"
	"slices"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/ula"
)

const cellSize = 8

var screenSize = image.Pt(256, 192)

// Options says how an image becomes a screen.
type Options struct {
	// Dither mixes each cell's two colours to give those between.
	Dither bool
	// Crop is as for Fit.
	Crop bool
}

// Screen chooses two colours for each cell. An image that a Spectrum can show comes through exactly.
func Screen(img image.Image, options Options) *ula.Screen {
	fitted := Fit(img, screenSize, options.Crop)
	// With no dithering, a soft colour would be nearer to white or black than to any of the Spectrum's.
	saturation := 1.8
	exact := InSpectrumColours(fitted)
	if exact != nil {
		draw.Draw(fitted, fitted.Rect, exact, image.Point{}, draw.Src)
	}
	if exact != nil || options.Dither {
		saturation = 1
	}
	pairs := colourPairs()
	greyPairs := slices.DeleteFunc(colourPairs(), func(p pair) bool { return p.ink.hasHue() || p.paper.hasHue() })
	columns := screenSize.X / cellSize
	screen := new(ula.Screen)
	for cell := range len(screen) - memmap.BitmapSize {
		left := cell % columns * cellSize
		top := cell / columns * cellSize
		var pixels [cellSize * cellSize]Colour
		for i := range pixels {
			pixels[i] = ColourOf(fitted.RGBAAt(left+i%cellSize, top+i/cellSize)).Saturated(saturation)
		}
		// A middle grey is nearer in brightness to red or green than to black or white, but must not take a colour.
		choices := greyPairs
		if slices.ContainsFunc(pixels[:], Colour.hasHue) {
			choices = pairs
		}
		best := bestPair(choices, pixels[:], options.Dither)
		screen[memmap.BitmapSize+cell] = best.attribute
		for i, pixel := range pixels {
			threshold := 0.5
			if options.Dither {
				threshold = bayer(i%cellSize, i/cellSize)
			}
			if best.inkShare(pixel) > threshold {
				screen[ula.PixelRow(top+i/cellSize)+left/cellSize] |= 0x80 >> (i % cellSize)
			}
		}
	}
	return screen
}

// Colour is a brightness from 0 to 1, and two colour differences that are scaled for the eye's lesser interest in them.
type Colour [3]float64

// ColourOf converts a colour that is not transparent.
func ColourOf(c color.RGBA) Colour {
	const chroma = 0.45
	red := float64(c.R) / 255
	blue := float64(c.B) / 255
	luma := 0.299*red + 0.587*float64(c.G)/255 + 0.114*blue
	return Colour{luma, chroma * (blue - luma), chroma * (red - luma)}
}

func (c Colour) hasHue() bool {
	const faintest = 0.02
	return math.Hypot(c[1], c[2]) > faintest
}

// Saturated returns a colour that is some times as far from grey.
func (c Colour) Saturated(times float64) Colour { return Colour{c[0], times * c[1], times * c[2]} }

// Towards returns the colour that is a share of the way to another.
func (c Colour) Towards(other Colour, share float64) Colour {
	return Colour{c[0] + share*(other[0]-c[0]), c[1] + share*(other[1]-c[1]), c[2] + share*(other[2]-c[2])}
}

// Difference returns the square of the distance to another colour.
func (c Colour) Difference(other Colour) float64 {
	d := Colour{c[0] - other[0], c[1] - other[1], c[2] - other[2]}
	return d[0]*d[0] + d[1]*d[1] + d[2]*d[2]
}

// pair is the two colours of a cell. The ink is the darker.
type pair struct {
	attribute  byte
	ink, paper Colour
	contrast   float64
}

func colourPairs() (pairs []pair) {
	palette := ula.Palette()
	for bright := range 2 {
		for paper := 1; paper < 8; paper++ {
			for ink := range paper {
				p := pair{
					attribute: byte(bright<<6 | paper<<3 | ink),
					ink:       ColourOf(palette[8*bright+ink].(color.RGBA)),
					paper:     ColourOf(palette[8*bright+paper].(color.RGBA)),
				}
				p.contrast = p.ink.Difference(p.paper)
				pairs = append(pairs, p)
			}
		}
	}
	return pairs
}

// inkShare returns how much ink is in the mixture that comes nearest to a colour.
func (p *pair) inkShare(c Colour) float64 {
	share := (c.Difference(p.paper) - c.Difference(p.ink) + p.contrast) / (2 * p.contrast)
	return min(max(share, 0), 1)
}

func bestPair(pairs []pair, pixels []Colour, dither bool) (best pair) {
	// graininess is how much a dithered mixture is disliked for the contrast between its dots.
	const graininess = 0.05
	least := math.Inf(1)
	for _, p := range pairs {
		sum := 0.0
		for _, pixel := range pixels {
			share := p.inkShare(pixel)
			if !dither {
				share = math.Round(share)
			}
			sum += pixel.Difference(p.paper.Towards(p.ink, share)) + graininess*share*(1-share)*p.contrast
			if sum >= least {
				break
			}
		}
		if sum < least {
			best, least = p, sum
		}
	}
	return best
}

// bayer returns a threshold of the 8 by 8 ordered dither, which unlike error diffusion keeps each cell's errors to itself.
func bayer(x, y int) float64 {
	rank := 0
	for bit := range 3 {
		rank = rank<<2 | (x^y)>>bit&1<<1 | y>>bit&1
	}
	return (float64(rank) + 0.5) / 64
}
