package tracer

import (
	"image/color"
	"math"
	"slices"

	"github.com/zxgac/zxgac/internal/game/picture/raster"
	"github.com/zxgac/zxgac/ula"
)

// mostPlainColours is the most that an illustration is taken to have. One with more is treated as a photograph is.
const mostPlainColours = 40

// Differences between colours.
const (
	same  = 0.0001
	alike = 0.001
)

// plainColour is one of an illustration's own colours.
type plainColour struct {
	raster.Colour
	area int
	// borders has the length of its edge with each other one.
	borders [mostPlainColours]int
}

// plainColours finds the colours that cover areas, leaving out the blends along their edges.
func plainColours(colours *field[raster.Colour]) (found []plainColour) {
	const widestEdge = 4
	labels := new(field[int])
	for i, c := range colours {
		labels[i] = -1
		if i <= width || c.Difference(colours[i-1]) > same || c.Difference(colours[i-width]) > same {
			continue
		}
		n := slices.IndexFunc(found, func(p plainColour) bool { return c.Difference(p.Colour) < alike })
		if n < 0 {
			if n = len(found); n == mostPlainColours {
				return nil
			}
			found = append(found, plainColour{Colour: c})
		}
		labels[i] = n
		found[n].area++
		for _, step := range [2]int{1, width} {
			for back := i - step; back >= max(i-widestEdge*step, 0); back -= step {
				if other := labels[back]; other >= 0 {
					found[n].borders[other]++
					found[other].borders[n]++
					break
				}
			}
		}
	}
	return found
}

// mixture is a tone with what it looks like from a distance.
type mixture struct {
	tone
	looks raster.Colour
	// dislike stands for the bytes and the colour clash that it brings.
	dislike float64
}

func mixtures() (all []mixture) {
	palette := ula.Palette()
	for light := range uint8(8) {
		for dark := range light + 1 {
			a := raster.ColourOf(palette[8+dark].(color.RGBA))
			b := raster.ColourOf(palette[8+light].(color.RGBA))
			m := mixture{tone: tone{dark, light}, looks: a.Towards(b, 0.5)}
			switch {
			case dark == light:
			case dark == 0:
				m.dislike = 0.015
			case dark&light == dark: // One is the other with more light. Other pairs look muddy.
				m.dislike = 0.08
			default:
				continue
			}
			all = append(all, m)
		}
	}
	return all
}

// chooseTones gives each of an illustration's colours a tone, and colours that meet different ones if it can.
func chooseTones(plain []plainColour) []tone {
	const (
		rounds     = 3
		saturation = 1.7  // The Spectrum's colours are all strong.
		lostEdge   = 0.25 // the cost of an edge that is as long as the colour is wide, if it cannot be seen
	)
	all := mixtures()
	chosen := make([]tone, len(plain))
	for round := range rounds {
		for i, p := range plain {
			strong := p.Saturated(saturation)
			least := math.Inf(1)
			for _, m := range all {
				cost := strong.Difference(m.looks) + m.dislike
				for other, q := range plain {
					if round > 0 && other != i && chosen[other] == m.tone && q.area >= p.area {
						cost += min(lostEdge*float64(p.borders[other])/math.Sqrt(float64(p.area)), 1) * min(10*p.Difference(q.Colour), 1)
					}
				}
				if cost < least {
					chosen[i], least = m.tone, cost
				}
			}
		}
	}
	return chosen
}

// illustrationTones gives each pixel the tone of its plain colour. It returns nil if there are too many of those.
func illustrationTones(colours *field[raster.Colour]) *field[tone] {
	const (
		agreement = 0.004
		// stranger keeps a blend of two colours from being taken for a third, which is nowhere near.
		stranger = 0.15
	)
	plain := plainColours(colours)
	if plain == nil {
		return nil
	}
	nearby := make([]field[float64], len(plain))
	for n, p := range plain {
		for i, c := range colours {
			if c.Difference(p.Colour) < alike {
				nearby[n][i] = 1
			}
		}
		blur(&nearby[n], 2)
	}
	labels := label(len(plain), agreement, func(i, n int) float64 {
		if nearby[n][i] < 0.1 {
			return colours[i].Difference(plain[n].Colour) + stranger
		}
		return colours[i].Difference(plain[n].Colour)
	})
	chosen := chooseTones(plain)
	tones := new(field[tone])
	for i, n := range labels {
		tones[i] = chosen[n]
	}
	return tones
}
