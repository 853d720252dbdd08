package picture_test

import (
	"image"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/source"
)

// A gap is taken to leak if it changes 24 pixels or more. The log has the figures that docs/figures.md gives.
func TestLeaksThroughGapsCutInCorpusPictures(t *testing.T) {
	var leaks, found, harmless int
	for _, game := range []string{"advinman", "chantie", "necris-dome", "ransom"} {
		pictures := corpusRecords(t, game)
		for i, p := range pictures {
			whole, warned := drawAndCheck(pictures, p.Number)
			require.False(t, warned, "%s %d", game, p.Number)
			for j, line := range p.Commands {
				halves := withGap(line, 1+j%3)
				if halves == nil {
					continue
				}
				damaged := slices.Clone(pictures)
				damaged[i].Commands = slices.Concat(p.Commands[:j], halves, p.Commands[j+1:])
				screen, warned := drawAndCheck(damaged, p.Number)
				switch changed := differencesAwayFrom(line, whole, screen); {
				case changed == 0:
					harmless++
					require.False(t, warned, "%s %d: %v", game, p.Number, line)
				case changed >= 24 && warned:
					leaks++
					found++
				case changed >= 24:
					leaks++
				}
			}
		}
	}
	t.Logf("%d of %d leaks found, and no warning for %d harmless gaps", found, leaks, harmless)
	require.Greater(t, 3*found, 2*leaks)
}

// withGap cuts some pixels out of the middle of a long enough LINE.
func withGap(line gac.Command, gap int) []gac.Command {
	var pixels [][2]uint8
	picture.Outline(line, func(x, y int) { pixels = append(pixels, [2]uint8{uint8(x), uint8(y)}) })
	if line.Op != gac.DrawLine || len(pixels) < 10 {
		return nil
	}
	first, second := line, line
	copy(first.Args[2:], pixels[len(pixels)/2-1][:])
	copy(second.Args[:2], pixels[len(pixels)/2+gap][:])
	return []gac.Command{first, second}
}

func drawAndCheck(pictures []gac.Picture, number uint16) (drawn *image.Paletted, leaks bool) {
	set := picture.NewSet(pictures)
	isLeak := func(m picture.Mistake) bool { return m.Kind == picture.Leak }
	return set.Image(number), slices.ContainsFunc(set.FillMistakes([]uint16{number}), isLeak)
}

// differencesAwayFrom counts the pixels that differ, apart from those within two of a line.
func differencesAwayFrom(line gac.Command, a, b *image.Paletted) (count int) {
	picture.Outline(line, func(x, y int) {
		for i := range 25 {
			column, row := x+i%5-2, picture.Top-y+i/5-2
			b.SetColorIndex(column, row, a.ColorIndexAt(column, row))
		}
	})
	for i := range a.Pix {
		if a.Pix[i] != b.Pix[i] {
			count++
		}
	}
	return count
}

func TestFillMistakes(t *testing.T) {
	for name, c := range map[string]struct{ commands, want string }{
		"closed":         {"RECT 40,60 90,100 FILL 60,80", ""},
		"sky":            {"LINE 0,100 100,130 255,90 SHADE 5,170", ""},
		"spike":          {"LINE 40,60 90,60 90,79 200,80 90,82 90,100 40,100 40,60 FILL 60,80", ""},
		"hourglass":      {"LINE 40,60 90,60 66,80 90,100 40,100 64,80 40,60 FILL 65,70", ""},
		"on a line":      {"RECT 40,60 90,100 FILL 40,80", "its point is already ink"},
		"shaded twice":   {"SHADE 60,80 SHADE 61,80", "already shaded"},
		"same colours":   {"PAPER red BGFILL 60,80 BGFILL 61,80", "already have these colours"},
		"no colours":     {"BGFILL 60,80", "no colour has been chosen"},
		"gap in a side":  {"LINE 90,78 90,60 40,60 40,100 90,100 90,80 FILL 60,70", "near 90,79"},
		"side missing":   {"LINE 40,60 90,60 90,100 40,100 SHADE 60,70", "near 40,61"},
		"gap in the top": {"LINE 61,100 90,100 90,60 40,60 40,100 59,100 FILL 60,70", "near 60,100"},
		"gap in a slope": {"LINE 146,124 200,100 40,100 120,140 143,126 FILL 120,110", "near 147,125"},
		"up a slope":     {"LINE 146,126 200,100 40,100 120,140 142,128 FILL 144,110", "near 144,12"},
		"stopped by ink": {"LINE 90,78 90,60 40,60 40,100 90,100 90,80 RECT 110,70 200,90 FILL 60,70", "near 90,79"},
		"shaded later":   {"LINE 90,78 90,60 40,60 40,100 90,100 90,80 FILL 60,70 SHADE 255,78 SHADE 255,80", "near 90,79"},
		"filled later":   {"LINE 90,78 90,60 40,60 40,100 90,100 90,80 FILL 60,70 FILL 255,78 FILL 255,80", ""},
		"past two shelves": {
			"RECT 20,60 200,130 PAPER red RECT 40,70 180,84 RECT 40,88 180,120 BGFILL 30,100 BGFILL 190,100", "",
		},
		"paper leaks":     {"LINE 90,78 90,60 40,60 40,100 90,100 90,80 PAPER red BGFILL 60,70", "near 90,79"},
		"once of use":     {"CALL 2 CALL 2\npicture 2\nFILL 60,70", ""},
		"after a CALL":    {"CALL 2 FILL 60,70\npicture 2\nPLOT 60,70", "already ink"},
		"held by a CALL":  {"CALL 2 LINE 40,60 90,60 90,100 40,100 FILL 60,70\npicture 2\nLINE 40,60 40,100", ""},
		"calls itself":    {"PLOT 60,70 FILL 60,70 CALL 1", ""},
		"below the frame": {"FILL 60,20", ""},
	} {
		g, err := source.Compile(nil, name, "picture 1\n"+c.commands)
		require.NoError(t, err)
		mistakes := picture.NewSet(g.DB.Pictures).FillMistakes([]uint16{1})
		if c.want == "" {
			require.Empty(t, mistakes, name)
			continue
		}
		require.Len(t, mistakes, 1, name)
		require.Contains(t, mistakes[0].Reason, c.want, name)
	}
}
