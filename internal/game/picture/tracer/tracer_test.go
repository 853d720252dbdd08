package tracer

import (
	"image"
	"image/color"
	"math"
	"math/rand/v2"
	"strconv"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
)

func randomStrokes(r *rand.Rand, count int) (strokes []stroke) {
	ops := []gac.DrawOp{gac.DrawPlot, gac.DrawLine, gac.DrawLine, gac.DrawRect, gac.DrawEllipse, gac.DrawFill, gac.DrawShade, gac.DrawBGFill}
	for range count {
		s := shape{ops[r.IntN(len(ops))], [4]int{r.IntN(width), r.IntN(height), r.IntN(width), r.IntN(height)}}
		strokes = append(strokes, newStroke(s, pen{uint8(r.IntN(9)), uint8(r.IntN(9)), []uint8{0, 1, transparent}[r.IntN(3)]}))
	}
	return strokes
}

func TestASheetDrawsAsTheEngineDoes(t *testing.T) {
	for seed := range uint64(200) {
		r := rand.New(rand.NewPCG(seed, 0))
		strokes := randomStrokes(r, r.IntN(100))
		commands := commandsOf(strokes)
		require.Equal(t, Size(commands), sizeOf(strokes))
		s := blankSheet()
		s.draw(strokes...)
		screen := picture.Preview(commands)
		for y := range height {
			pixels, attributes := screen.Row(y)
			for x := range width {
				if s.pixels.at(x, y) != (pixels[x/8]&(0x80>>(x%8)) != 0) || byte(s.attributes[cellOf(x, y)]) != attributes[x/8] {
					t.Fatalf("seed %d differs at %d,%d", seed, x, y)
				}
			}
		}
	}
}

func imageOf(at func(x, y int) color.RGBA) *image.RGBA {
	img := image.NewRGBA(image.Rect(0, 0, width, height))
	for i := range width * height {
		img.SetRGBA(i%width, i/width, at(i%width, i/width))
	}
	return img
}

func noise() *image.RGBA {
	r := rand.New(rand.NewPCG(1, 1))
	return imageOf(func(_, _ int) color.RGBA {
		return color.RGBA{uint8(r.Uint32()), uint8(r.Uint32()), uint8(r.Uint32()), 255}
	})
}

// clouds has a photograph's soft shapes and grain.
func clouds() *image.RGBA {
	r := rand.New(rand.NewPCG(1, 1))
	return imageOf(func(x, y int) color.RGBA {
		wave := func(a, b float64) uint8 {
			return uint8(120 + 60*math.Sin(float64(x)/a+2*math.Sin(float64(y)/b)) + 50*math.Cos(float64(y)/a+float64(x)/b/3) + 8*r.Float64())
		}
		return color.RGBA{wave(9, 14), wave(11, 13), wave(21, 8), 255}
	})
}

func TestBudgetsAreKeptAndMoreBytesDoBetter(t *testing.T) {
	last := -1
	for _, budget := range []int{MinBudget, 12, 150, 1500} {
		got := Trace(clouds(), Options{Budget: budget})
		require.LessOrEqual(t, Size(got.Commands), budget)
		require.Greater(t, got.Likeness, last, budget)
		last = got.Likeness
	}
	require.Greater(t, last, 85)
	require.LessOrEqual(t, Size(Trace(noise(), Options{Budget: 300}).Commands), 300)
}

func TestTracingIsRepeatable(t *testing.T) {
	require.Equal(t, Trace(clouds(), Options{Budget: 200}), Trace(clouds(), Options{Budget: 200}))
}

func TestAnIllustrationKeepsItsShapesAndColours(t *testing.T) {
	sky, grass, sun := color.RGBA{140, 210, 245, 255}, color.RGBA{70, 175, 80, 255}, color.RGBA{255, 215, 60, 255}
	got := Trace(imageOf(func(x, y int) color.RGBA {
		switch {
		case math.Hypot(float64(x-60), float64(y-35)) < 20:
			return sun
		case y > 110-x/6:
			return grass
		}
		return sky
	}), Options{Budget: 60})
	require.GreaterOrEqual(t, got.Likeness, 99)
	drawn := picture.Preview(got.Commands).Image()
	const green, cyan, yellow = 4, 5, 6
	for at, want := range map[image.Point]uint8{{60, 35}: yellow, {77, 35}: yellow, {77, 18}: cyan, {250, 80}: green, {10, 100}: cyan} {
		require.Equal(t, want, drawn.ColorIndexAt(at.X, at.Y), at)
	}
}

func BenchmarkTrace(b *testing.B) {
	drawing := picture.Preview(commandsOf(randomStrokes(rand.New(rand.NewPCG(3, 0)), 80))).Image()
	for name, img := range map[string]image.Image{"photograph": clouds(), "drawing": drawing, "noise": noise()} {
		for _, budget := range []int{DefaultBudget, 2000, MaxBudget} {
			b.Run(name+"/"+strconv.Itoa(budget), func(b *testing.B) {
				for b.Loop() {
					Trace(img, Options{Budget: budget})
				}
			})
		}
	}
}
