package picture_test

import (
	"fmt"
	"os"
	"slices"
	"testing"
	"testing/fstest"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/picturefile"
	"github.com/zxgac/zxgac/internal/game/picture/tracer"
	"github.com/zxgac/zxgac/internal/source"
)

// ownSize counts a picture, and each that it calls once.
func ownSize(pictures []gac.Picture, number uint16, counted map[uint16]bool) int {
	i := slices.IndexFunc(pictures, func(p gac.Picture) bool { return p.Number == number })
	if i < 0 || counted[number] {
		return 0
	}
	counted[number] = true
	size := picture.Size(pictures[i].Commands)
	for _, c := range pictures[i].Commands {
		if c.Op == gac.DrawCall {
			size += ownSize(pictures, c.Target(), counted)
		}
	}
	return size
}

// Each picture goes from a PNG through the compiler to the original engine. Without ZXGAC_LONG, one in three does.
func TestTracedCorpusPictures(t *testing.T) {
	engine := originalEngine(t)
	var likenesses []float64
	count := 0
	for _, game := range []string{"advinman", "chantie", "necris-dome", "ransom"} {
		records := corpusRecords(t, game)
		set := picture.NewSet(records)
		for _, number := range set.Numbers() {
			if count++; count%3 != 1 && os.Getenv("ZXGAC_LONG") == "" {
				continue
			}
			want := set.Image(number)
			file, err := new(picturefile.Encoder).PNG(want)
			require.NoError(t, err)
			budget := min(ownSize(records, number, map[uint16]bool{})*3/2, tracer.MaxBudget)
			g, err := source.Compile(fstest.MapFS{"a.png": {Data: file}}, "a.adv", fmt.Sprintf(`picture 1 from "a.png" budget %d`, budget))
			require.NoError(t, err)
			size := ownSize(g.DB.Pictures, 1, map[uint16]bool{})
			require.LessOrEqual(t, size, budget)
			require.Equal(t, size, g.Tracings[0].Size)

			m := startDrawing(t, engine, g.DB.Pictures)
			screen := picture.Screen(*m.Screen())
			picture.NewSet(g.DB.Pictures).Draw(&screen, m.Border(), 1)
			require.EqualValues(t, drawingEnd, runTo(m, 20_000, drawingEnd, romError))
			require.Equal(t, m.Screen()[:], screen[:], "%s %d", game, number)

			got, right := screen.Image(), 0
			for i := range picture.Width * picture.Height {
				if x, y := i%picture.Width, i/picture.Width; got.At(x, y) == want.At(x, y) {
					right++
				}
			}
			likeness := 100 * float64(right) / (picture.Width * picture.Height)
			require.Equal(t, int(likeness), g.Tracings[0].Likeness)
			t.Logf("%s %d: %d bytes of %d, %.1f%%", game, number, size, budget, likeness)
			likenesses = append(likenesses, likeness)
		}
	}
	slices.Sort(likenesses)
	t.Logf("%d pictures: median %.1f%%, worst %.1f%%", len(likenesses), likenesses[len(likenesses)/2], likenesses[0])
	require.GreaterOrEqual(t, likenesses[len(likenesses)/2], 95.0)
	require.GreaterOrEqual(t, likenesses[0], 90.0)
}
