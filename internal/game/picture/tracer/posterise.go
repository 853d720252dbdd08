package tracer

import (
	"image"
	"math"

	"github.com/zxgac/zxgac/internal/game/picture/raster"
	"github.com/zxgac/zxgac/ula"
)

// tone is a colour that a picture can show over an area: a plain one, or a chequer of two.
type tone struct{ dark, light uint8 }

// field has a value for each pixel, row by row.
type field[T any] [width * height]T

// posterise reduces a photograph or an illustration to areas of a few tones, with its dark lines in black.
func posterise(img *image.RGBA) (out *image.Paletted, photograph bool) {
	colours := new(field[raster.Colour])
	for i := range colours {
		colours[i] = raster.ColourOf(img.RGBAAt(i%width, i/width))
	}
	var tones *field[tone]
	if isFlat(colours) {
		tones = illustrationTones(colours)
	}
	if photograph = tones == nil; photograph {
		tones = photographTones(img)
	}
	out = image.NewPaletted(img.Rect, ula.Palette())
	for i, t := range tones {
		switch x, y := i%width, i/width; {
		case isDarkLine(colours, x, y):
		case onChequer(x, y):
			out.Pix[i] = t.dark
		default:
			out.Pix[i] = t.light
		}
	}
	return out, photograph
}

// isFlat tells an illustration from a photograph, in which few pixels are just like their neighbours.
func isFlat(colours *field[raster.Colour]) bool {
	same, counted := 0, 0
	const apart = 4 * (width + 1) // far enough for a clear sky to have changed
	for i := apart; i < len(colours); i++ {
		if colours[i] == (raster.Colour{}) { // This may be a margin.
			continue
		}
		counted++
		if colours[i].Difference(colours[i-apart]) < 0.00002 {
			same++
		}
	}
	return same > counted*2/5
}

// blur gives each value the mean of a square round it.
func blur(f *field[float64], radius int) {
	pass := func(lines, length, lineStep, step int) {
		sums := make([]float64, length+1)
		for line := range lines {
			for i := range length {
				sums[i+1] = sums[i] + f[line*lineStep+i*step]
			}
			for i := range length {
				from, to := max(i-radius, 0), min(i+radius+1, length)
				f[line*lineStep+i*step] = (sums[to] - sums[from]) / float64(to-from)
			}
		}
	}
	pass(height, width, width, 1)
	pass(width, height, 1, width)
}

// label gives each pixel the number of its cheapest choice, where each neighbour that agrees takes something off the cost.
func label(choices int, agreement float64, cost func(pixel, choice int) float64) *field[uint8] {
	const rounds = 4
	labels := new(field[uint8])
	for i := range labels {
		least := math.Inf(1)
		for n := range choices {
			if c := cost(i, n); c < least {
				labels[i], least = uint8(n), c
			}
		}
	}
	votes := make([]float64, choices)
	for range rounds {
		for i := range labels {
			clear(votes)
			for _, d := range around {
				votes[labels[mirrored(i/width+d.Y, height)*width+mirrored(i%width+d.X, width)]] += agreement
			}
			least := cost(i, int(labels[i])) - votes[labels[i]]
			for n, vote := range votes {
				if vote > 0 && cost(i, n)-vote < least {
					labels[i], least = uint8(n), cost(i, n)-vote
				}
			}
		}
	}
	return labels
}

// isDarkLine reports a pixel in the middle of a line that is too thin to be an area.
func isDarkLine(colours *field[raster.Colour], x, y int) bool {
	const depth = 0.22
	for _, d := range [2]image.Point{{1, 0}, {0, 1}} {
		at := func(n int) float64 { return colours[mirrored(y+n*d.Y, height)*width+mirrored(x+n*d.X, width)][0] }
		if here := at(0); here < at(-1) && here <= at(1) && min(at(-2), at(2))-here > depth {
			return true
		}
	}
	return false
}
