package picture_test

import (
	"image"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
)

// encloses casts a ray upwards, where Polygon works along rows.
func encloses(corners []image.Point, x, y int) (inside bool) {
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		if a.X > b.X {
			a, b = b, a
		}
		if a.X <= x && x < b.X && (b.Y-a.Y)*(x-a.X) > (y-a.Y)*(b.X-a.X) {
			inside = !inside
		}
	}
	return inside
}

func randomCorners(r *rand.Rand) []image.Point {
	size := image.Pt(2+r.IntN(picture.Width-1), 2+r.IntN(picture.Height-1))
	origin := image.Pt(r.IntN(picture.Width-size.X+1), picture.Bottom+r.IntN(picture.Height-size.Y+1))
	corners := make([]image.Point, 3+r.IntN(8))
	for i := range corners {
		corners[i] = origin.Add(image.Pt(r.IntN(size.X), r.IntN(size.Y)))
	}
	return corners
}

func requirePolygon(t *testing.T, before []gac.Command, corners []image.Point, fill gac.DrawOp) {
	t.Helper()
	commands, err := picture.Polygon(picture.Preview(before), corners, fill)
	require.NoError(t, err, "%v", corners)
	outline := slices.Clone(before)
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		outline = append(outline, do(gac.DrawLine, uint8(a.X), uint8(a.Y), uint8(b.X), uint8(b.Y)))
	}
	edges := picture.Preview(outline).Image()
	got := picture.NewSet([]gac.Picture{{Number: 1, Commands: slices.Concat(before, commands)}}).Image(1)
	for y := picture.Bottom; y <= picture.Top; y++ {
		for x := range picture.Width {
			painted := encloses(corners, x, y) && (fill == gac.DrawFill || (x+y)%2 == 0)
			want := painted || edges.ColorIndexAt(x, picture.Top-y) == 0
			if want != (got.ColorIndexAt(x, picture.Top-y) == 0) {
				t.Fatalf("%v %v: ink at %d,%d should be %v", fill, corners, x, y, want)
			}
		}
	}
}

func TestPolygonPaintsItsInsideAndNothingElse(t *testing.T) {
	for seed := range uint64(400) {
		corners := randomCorners(rand.New(rand.NewPCG(seed, 1)))
		requirePolygon(t, nil, corners, gac.DrawFill)
		requirePolygon(t, nil, corners, gac.DrawShade)
	}
}

func TestPolygonGetsRoundEarlierInk(t *testing.T) {
	lines := []gac.Command{do(gac.DrawLine, 0, 100, 255, 110), do(gac.DrawEllipse, 128, 110, 160, 140)}
	for seed := range uint64(50) {
		corners := randomCorners(rand.New(rand.NewPCG(seed, 2)))[:3]
		requirePolygon(t, lines, corners, gac.DrawFill)
		requirePolygon(t, lines, corners, gac.DrawShade)
	}
	roof := []image.Point{{40, 100}, {200, 100}, {120, 150}}
	requirePolygon(t, []gac.Command{do(gac.DrawShade, 0, 48)}, roof, gac.DrawFill)
}

func TestConvexPolygonsCostTheirEdgesAndAtMostThreeFills(t *testing.T) {
	shapes := [][]image.Point{
		{{40, 100}, {200, 100}, {120, 150}},
		{{40, 100}, {200, 100}, {170, 140}, {70, 140}},
		{{40, 100}, {160, 100}, {200, 140}, {80, 140}},
		{{0, 48}, {255, 48}, {255, 175}},
	}
	for sides := 4; sides <= 12; sides++ {
		for turn := 0.0; turn < 1; turn += 0.05 {
			var corners []image.Point
			for i := range sides {
				sin, cos := math.Sincos(2 * math.Pi * (float64(i) + turn) / float64(sides))
				corners = append(corners, image.Pt(128+int(60*cos), 112+int(60*sin)))
			}
			shapes = append(shapes, corners)
		}
	}
	for _, corners := range shapes {
		commands, err := picture.Polygon(nil, corners, gac.DrawFill)
		require.NoError(t, err)
		require.LessOrEqual(t, len(commands), len(corners)+3, "%v", corners)
	}
}

func TestPolygonRefusals(t *testing.T) {
	_, err := picture.Polygon(nil, []image.Point{{0, 48}, {9, 60}}, gac.DrawFill)
	require.ErrorContains(t, err, "3 to 255 corners")
	_, err = picture.Polygon(nil, []image.Point{{0, 48}, {9, 60}, {9, 47}}, gac.DrawFill)
	require.ErrorContains(t, err, "9,47 is outside")
}
