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

// hull returns the corners of the convex outline round some points.
func hull(points []image.Point) (corners []image.Point) {
	slices.SortFunc(points, func(a, b image.Point) int { return (a.X-b.X)*256 + a.Y - b.Y })
	for range 2 {
		start := len(corners)
		for _, p := range points {
			for n := len(corners); n >= start+2; n-- {
				a, b := corners[n-1].Sub(corners[n-2]), p.Sub(corners[n-2])
				if a.X*b.Y > a.Y*b.X {
					break
				}
				corners = corners[:n-1]
			}
			corners = append(corners, p)
		}
		corners = corners[:len(corners)-1]
		slices.Reverse(points)
	}
	return corners
}

// randomConvex gives hulls of random points, triangles and thin slanting bands, by turns.
func randomConvex(seed uint64) []image.Point {
	r := rand.New(rand.NewPCG(seed, 3))
	for {
		points := randomCorners(r)
		switch seed % 3 {
		case 1:
			points = points[:3]
		case 2:
			width, top, slant := 1+r.IntN(20), 68+r.IntN(108), r.IntN(230)
			points = []image.Point{{0, 48}, {width, 48}, {slant + width, top}, {slant, top}}
		}
		if corners := hull(points); len(corners) >= 3 {
			return corners
		}
	}
}

func edgesOf(corners []image.Point) (edges []gac.Command) {
	for i, a := range corners {
		b := corners[(i+1)%len(corners)]
		edges = append(edges, do(gac.DrawLine, uint8(a.X), uint8(a.Y), uint8(b.X), uint8(b.Y)))
	}
	return edges
}

// requirePolygon draws on red paper, which must get to just the cells that hold some of the shape.
func requirePolygon(t *testing.T, before []gac.Command, corners []image.Point, fill gac.DrawOp) {
	t.Helper()
	const red = 2
	commands, err := picture.Polygon(picture.Preview(before), corners, fill)
	require.NoError(t, err, "%v", corners)
	under, edges := picture.Preview(before), picture.Preview(edgesOf(corners))
	got := picture.Preview(slices.Concat(before, []gac.Command{do(gac.DrawPaper, red)}, commands))
	var holdsShape [picture.Top/8 + 1][picture.Width / 8]bool
	for y := picture.Bottom; y <= picture.Top; y++ {
		for x := range picture.Width {
			inside, onEdge := encloses(corners, x, y), edges.Inked(x, y)
			painted := inside && (fill == gac.DrawFill || fill == gac.DrawShade && (x+y)%2 == 0)
			if want := painted || onEdge || under.Inked(x, y); want != got.Inked(x, y) {
				t.Fatalf("%v %v: ink at %d,%d should be %v", fill, corners, x, y, want)
			}
			holdsShape[y/8][x/8] = holdsShape[y/8][x/8] || inside || onEdge
		}
	}
	for y := picture.Bottom; y <= picture.Top; y += 8 {
		_, cells := got.Row(picture.Top - y)
		for column, cell := range cells {
			if want := holdsShape[y/8][column]; want != (cell>>3 == red) {
				t.Fatalf("%v %v: red paper at %d,%d should be %v", fill, corners, 8*column, y, want)
			}
		}
	}
}

var fillOps = []gac.DrawOp{gac.DrawFill, gac.DrawShade, gac.DrawBGFill}

func TestPolygonPaintsItsInsideAndNothingElse(t *testing.T) {
	for seed := range uint64(400) {
		for _, fill := range fillOps {
			requirePolygon(t, nil, randomCorners(rand.New(rand.NewPCG(seed, 1))), fill)
			requirePolygon(t, nil, randomConvex(seed), fill)
		}
	}
}

func TestPolygonsAreTheSameOnTheOriginalEngine(t *testing.T) {
	engine := originalEngine(t)
	for seed := range uint64(45) {
		commands, err := picture.Polygon(nil, randomConvex(seed), fillOps[seed/3%3])
		require.NoError(t, err)
		pictures := []gac.Picture{{Number: 1, Commands: append([]gac.Command{do(gac.DrawPaper, 2)}, commands...)}}
		m := startDrawing(t, engine, pictures)
		screen := picture.Screen(*m.Screen())
		picture.NewSet(pictures).Draw(&screen, m.Border(), 1)
		require.EqualValues(t, drawingEnd, runTo(m, 20_000, drawingEnd, romError))
		require.Equal(t, m.Screen()[:], screen[:], "seed %d", seed)
	}
}

func TestPolygonGetsRoundEarlierInk(t *testing.T) {
	lines := []gac.Command{do(gac.DrawLine, 0, 100, 255, 110), do(gac.DrawEllipse, 128, 110, 160, 140)}
	for seed := range uint64(50) {
		corners := randomCorners(rand.New(rand.NewPCG(seed, 2)))[:3]
		for _, fill := range fillOps {
			requirePolygon(t, lines, corners, fill)
		}
	}
	roof := []image.Point{{40, 100}, {200, 100}, {120, 150}}
	requirePolygon(t, []gac.Command{do(gac.DrawShade, 0, 48)}, roof, gac.DrawFill)
}

func TestRoofsWallsAndRegularShapesCostTheirEdgesAndAtMostThreeFills(t *testing.T) {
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

// fewestFills tries every column for every stretch of rows, and so finds the true minimum for a convex outline.
func fewestFills(corners []image.Point) int {
	edges := picture.Preview(edgesOf(corners))
	var fewestBelow [picture.Top + 2]int
	var heights [picture.Width]int
	for y := picture.Bottom; y <= picture.Top; y++ {
		for x := range heights {
			if heights[x]++; edges.Inked(x, y) || !encloses(corners, x, y) {
				heights[x] = 0
			}
		}
		fewestBelow[y+1] = fewestBelow[y]
		if tallest := slices.Max(heights[:]); tallest > 0 {
			fewestBelow[y+1] = 1 + slices.Min(fewestBelow[y+1-tallest:y+1])
		}
	}
	return fewestBelow[picture.Top+1]
}

// The log has the figures that docs/figures.md gives.
func TestWhatAConvexPolygonCostsBeyondItsEdges(t *testing.T) {
	const fillSize = 3
	for kind, bound := range []struct {
		name             string
		withinThreeFills int
		worstSize        int
	}{{"hulls", 266, 39}, {"triangles", 220, 39}, {"bands", 158, 72}} {
		var within, withinAlone, size, sizeAlone, worst, worstAlone int
		for n := range 300 {
			corners := randomConvex(uint64(3*n + kind))
			commands, err := picture.Polygon(nil, corners, gac.DrawFill)
			require.NoError(t, err)
			inside, fewest := commands[len(corners):], fewestFills(corners)
			bytes := picture.Size(inside) - picture.HeaderSize
			require.LessOrEqual(t, bytes, fillSize*fewest, "%v", corners)
			size, sizeAlone = size+bytes, sizeAlone+fillSize*fewest
			worst, worstAlone = max(worst, bytes), max(worstAlone, fillSize*fewest)
			if len(slices.DeleteFunc(inside, func(c gac.Command) bool { return c.Op == gac.DrawLine })) <= 3 {
				within++
			}
			if fewest <= 3 {
				withinAlone++
			}

			commands, err = picture.Polygon(nil, corners, gac.DrawBGFill)
			require.NoError(t, err)
			require.LessOrEqual(t, len(commands), len(corners)+4, "%v", corners)
		}
		t.Logf("%s: %d within three fills, %.1f bytes on average, %d at worst; with fills alone %d, %.1f and %d",
			bound.name, within, float64(size)/300, worst, withinAlone, float64(sizeAlone)/300, worstAlone)
		require.GreaterOrEqual(t, within, bound.withinThreeFills, bound.name)
		require.LessOrEqual(t, worst, bound.worstSize, bound.name)
	}
}

func BenchmarkPolygon(b *testing.B) {
	for name, corners := range map[string][]image.Point{
		"roof": {{40, 100}, {200, 100}, {120, 150}},
		"band": {{0, 48}, {8, 48}, {135, 175}, {127, 175}},
	} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				_, _ = picture.Polygon(nil, corners, gac.DrawFill)
			}
		})
	}
}

func TestPolygonRefusals(t *testing.T) {
	_, err := picture.Polygon(nil, []image.Point{{0, 48}, {9, 60}}, gac.DrawFill)
	require.ErrorContains(t, err, "3 to 255 corners")
	_, err = picture.Polygon(nil, []image.Point{{0, 48}, {9, 60}, {9, 47}}, gac.DrawFill)
	require.ErrorContains(t, err, "9,47 is outside")
}
