package tracer

import (
	"cmp"
	"image"
	"math"
	"slices"
)

// photographTones treats a photograph as a tinted print, which no colour clash can spoil. The detail is in black,
// shading and paper, and the paper has broad areas of colour.
func photographTones(img *image.RGBA) *field[tone] {
	const black, shade, light = 0, 1, 2
	const agreement = 0.012
	values := lightness(img)
	means := threeLevels(values)
	levels := label(len(means), agreement, func(i, n int) float64 { return (values[i] - means[n]) * (values[i] - means[n]) })
	papers := paperColours(img, values, func(i int) float64 { return float64(levels[i]) / light })
	tones := new(field[tone])
	for i, level := range levels {
		switch colour := papers[cellOf(i%width, i/width)]; level {
		case shade:
			tones[i] = tone{black, colour}
		case light:
			tones[i] = tone{colour, colour}
		}
	}
	return tones
}

// lightness returns how light each pixel is beside the whole and beside its surroundings, from 0 to 1.
// Strong colours count as light, since paper can show them.
func lightness(img *image.RGBA) *field[float64] {
	const localContrast = 0.8
	values := new(field[float64])
	for i := range values {
		c := img.RGBAAt(i%width, i/width)
		values[i] = (0.2*float64(c.R) + 0.4*float64(c.G) + 0.1*float64(c.B) + 0.3*float64(max(c.R, c.G, c.B))) / 255
	}
	surroundings, smooth := *values, *values
	blur(&surroundings, 16)
	blur(&smooth, 1)
	var sorted []float64
	for i, v := range values {
		if v > 0 { // Pure black may be a margin.
			values[i] = smooth[i] + localContrast*(smooth[i]-surroundings[i])
			sorted = append(sorted, values[i])
		}
	}
	if sorted == nil {
		return values
	}
	slices.Sort(sorted)
	low := sorted[len(sorted)/50]
	high := max(sorted[len(sorted)*49/50], low+0.2)
	for i, v := range values {
		if v != 0 {
			values[i] = min(max((v-low)/(high-low), 0.001), 1)
		}
	}
	return values
}

// threeLevels finds the values that black, shading and paper stand for, by k-means.
func threeLevels(values *field[float64]) [3]float64 {
	const rounds = 6
	means := [3]float64{0.1, 0.5, 0.9}
	for range rounds {
		// The old mean counts as one value, so that no level is left with none.
		sums, counts := means, [3]float64{1, 1, 1}
		for _, v := range values {
			n := 0
			for n < 2 && v > (means[n]+means[n+1])/2 {
				n++
			}
			if v > 0 {
				sums[n] += v
				counts[n]++
			}
		}
		for n := range means {
			means[n] = sums[n] / counts[n]
		}
	}
	// Black hides all detail, so it is kept for the darkest part of its range.
	means[0] -= 0.12
	return means
}

// paperColours chooses a colour for each cell, by the hue of its pixels as far as they show paper.
func paperColours(img *image.RGBA, values *field[float64], showing func(pixel int) float64) (papers [cells]uint8) {
	const (
		blue       = 1
		white      = 7
		saturation = 1.5
		agreement  = 5.0 // what each neighbouring cell of the same colour is worth
		leastGain  = 250 // what a colour must gain over the whole picture
		rounds     = 4
	)
	var costs [cells][8]float64
	for i := range width * height {
		c := img.RGBAAt(i%width, i/width)
		// Blue paper is so dark that black hardly shows on it.
		costs[cellOf(i%width, i/width)][blue] += showing(i) * values[i]
		// The hue of a dark pixel is mostly noise.
		strongest := max(float64(max(c.R, c.G, c.B)), 64)
		for bit, channel := range [3]uint8{c.B, c.R, c.G} {
			lack := min(saturation*float64(max(c.R, c.G, c.B)-channel)/strongest, 1)
			for colour := 1; colour <= white; colour++ {
				miss := lack - float64(1-colour>>bit&1)
				costs[cellOf(i%width, i/width)][colour] += showing(i) * miss * miss
			}
		}
	}
	used := usefulColours(&costs, leastGain)
	for round := range rounds {
		for cell := range papers {
			own := costs[cell]
			for _, d := range around {
				other := mirrored(cell/columns+d.Y, rows)*columns + mirrored(cell%columns+d.X, columns)
				if round > 0 {
					own[papers[other]] -= agreement
					continue
				}
				for colour, cost := range costs[other] {
					own[colour] += cost / 2
				}
			}
			papers[cell] = slices.MinFunc(used, func(a, b uint8) int { return cmp.Compare(own[a], own[b]) })
		}
	}
	return papers
}

// usefulColours takes the colour that helps most, for as long as one gains enough.
func usefulColours(costs *[cells][8]float64, leastGain float64) (used []uint8) {
	total := func(colours []uint8) (sum float64) {
		for _, cell := range costs {
			least := math.Inf(1)
			for _, colour := range colours {
				least = min(least, cell[colour])
			}
			sum += least
		}
		return sum
	}
	for {
		best := slices.MinFunc([]uint8{7, 6, 5, 4, 3, 2, 1}, func(a, b uint8) int {
			return cmp.Compare(total(append(used, a)), total(append(used, b)))
		})
		if total(used)-total(append(used, best)) < leastGain {
			return used
		}
		used = append(used, best)
	}
}
