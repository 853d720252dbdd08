package source_test

import (
	"context"
	"fmt"
	"image"
	"io/fs"
	"strings"
	"testing"
	"testing/fstest"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/progress"
	"github.com/zxgac/zxgac/internal/game"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/picturefile"
	"github.com/zxgac/zxgac/internal/source"
)

func compileIn(tb testing.TB, fsys fs.FS, text string) *game.Game {
	tb.Helper()
	g, err := source.Compile(fsys, "game.adv", text)
	require.NoError(tb, err)
	return g
}

func firstPicture(g *game.Game) *image.Paletted {
	return picture.NewSet(g.DB.Pictures).Image(g.DB.Pictures[0].Number)
}

// drawn returns a PNG of some commands.
func drawn(tb testing.TB, commands string) *fstest.MapFile {
	tb.Helper()
	data, err := new(picturefile.Encoder).PNG(firstPicture(compileIn(tb, nil, "picture 1\n"+commands)))
	require.NoError(tb, err)
	return &fstest.MapFile{Data: data}
}

func TestNewWordsStayUsableAsNames(t *testing.T) {
	g := compileIn(t, fstest.MapFS{"a.png": drawn(t, "PLOT 1,50")}, `
const budget 20
const crop 60
marker polygon dither
room from "A room." picture polygon
  IF ( SET? polygon ) SET dither END
picture 7 from
  polygon shade crop,crop 100,crop 80,100
picture polygon
  CALL from
picture budget from "a.png" budget budget crop
picture 9 from "a.png" budget 8
`)
	require.Equal(t, "from", g.Names.Name(gac.RefPicture, 7))
	require.Empty(t, g.Names.Name(gac.RefPicture, 9))
	require.Equal(t, gac.DrawShade, g.DB.Pictures[0].Commands[3].Op)
	require.Equal(t, 20, g.Tracings[0].Budget)
}

func TestPictureErrors(t *testing.T) {
	good := drawn(t, "PLOT 1,50")
	for text, want := range map[string]string{
		"picture a\n POLYGON 0,48 9,60":       "game.adv:2:2: a polygon has 3 to 255 corners, and this has 2",
		"picture a\n POLYGON 0,48 9,60 9,200": "the corner 9,200 is outside",
		"picture a\n POLYGONE 0,48":           "POLYGON",
		`picture a from a.png`:                "expected an image's name in quotes, not a.png",
		`picture a from "none.png"`:           "game.adv:1:16: none.png",
		`picture a from "cut.png"`:            "cut.png: the image is damaged: it is cut short",
		`picture a from "text"`:               "text: is not a PNG, GIF or JPEG image",
		`picture a from "a.png" budget 9000`:  "from 5 to 6000",
		`picture a from "a.png" 900`:          "expected budget, crop or the end of the line",
		`screen "cut.png"`:                    "cut.png: the image is damaged",
		`screen "a.png" dithered`:             "expected dither, crop",
		`screen "text"`:                       "text has 2 bytes, and a screen has 6912",
		`font "text" crop`:                    "expected the end of the line",
	} {
		_, err := source.Compile(fstest.MapFS{"a.png": good, "cut.png": {Data: good.Data[:len(good.Data)-20]}, "text": {Data: []byte("hi")}}, "game.adv", text)
		require.ErrorContains(t, err, want, text)
	}
}

func TestTracedCommandsAreKeptUntilTheImageOrBudgetChanges(t *testing.T) {
	const text = "picture box from \"box.png\" budget 30\npicture sea from \"sea.png\" budget 30\n"
	fsys := fstest.MapFS{"box.png": drawn(t, "RECT 8,60 99,99"), "sea.png": drawn(t, "PAPER blue BGFILL 0,48")}
	first := compileIn(t, fsys, text)
	require.Equal(t, game.Tracing{Pictures: []uint16{1}, Image: "box.png", Size: 10, Budget: 30, Likeness: 100}, first.Tracings[0])
	kept := first.Traced["game.adv"]
	store := func(text string) { fsys["game.traced"] = &fstest.MapFile{Data: []byte(text)} }

	store("\uFEFF" + strings.ReplaceAll(strings.ToLower(kept), "\n", "\r\n"))
	again := compileIn(t, fsys, text)
	require.Empty(t, again.Traced)
	require.Equal(t, first.DB.Pictures, again.DB.Pictures)
	require.Contains(t, again.Files, "game.traced")

	const touchUp = "  plot 5,55 # a gull\n"
	store(kept + touchUp)
	renamed := compileIn(t, fsys, strings.Replace(text, "sea from", "ocean from", 1)+"  PLOT 6,66\n")
	require.Empty(t, renamed.Traced)
	require.Len(t, renamed.DB.Pictures[1].Commands, len(first.DB.Pictures[1].Commands)+2)

	for _, change := range []string{"budget 31", "budget 30 crop"} {
		changed := compileIn(t, fsys, strings.Replace(text, "budget 30", change, 1)).Traced["game.adv"]
		require.Equal(t, strings.Replace(kept, "budget 30", change, 1)+touchUp, changed)
	}
	fsys["box.png"] = drawn(t, "LINE 8,60 99,99")
	changed := compileIn(t, fsys, text).Traced["game.adv"]
	require.NotContains(t, changed, "RECT")
	require.Contains(t, changed, touchUp)

	for text, want := range map[string]string{
		"version 2\nwhatever":     "this file is version 2",
		kept + "  PLOT 300,60\n":  "game.traced:",
		"picture box image 0x12":  "16 digits",
		"<<<<<<< HEAD\n" + kept:   "game.traced:1:1",
		"room 1 \"No.\"\n" + kept: "expected picture",
	} {
		store(text)
		_, err := source.Compile(fsys, "game.adv", "picture sea from \"sea.png\" budget 30")
		require.ErrorContains(t, err, want)
	}
}

func TestALongTracingGoesIntoFurtherPictures(t *testing.T) {
	fsys := fstest.MapFS{"a.png": drawn(t, "PLOT 1,51")}
	const text = "picture 1 from \"a.png\"\npicture 9999\n"
	kept := compileIn(t, fsys, text).Traced["game.adv"]
	for _, count := range []int{255, 256, 509, 510} {
		var all strings.Builder
		for i := 1; i < count; i++ {
			fmt.Fprintf(&all, "PLOT %d,%d\n", i%256, 60+i/256)
		}
		fsys["game.traced"] = &fstest.MapFile{Data: []byte(kept + all.String())}
		g := compileIn(t, fsys, text)
		size := -picture.HeaderSize
		for _, p := range g.DB.Pictures {
			size += picture.Size(p.Commands)
		}
		require.Equal(t, size, g.Tracings[0].Size)
		require.NotContains(t, g.Tracings[0].Pictures, uint16(9999))
		img, inked := firstPicture(g), 0
		for i := range picture.Width * picture.Height {
			if img.ColorIndexAt(i%picture.Width, i/picture.Width) == 0 {
				inked++
			}
		}
		require.Equal(t, count, inked)
	}
}

// countingFS counts the times that a PNG is opened.
type countingFS struct {
	fstest.MapFS
	opened int
}

func (c *countingFS) Open(name string) (fs.File, error) {
	if strings.HasSuffix(name, ".png") {
		c.opened++
	}
	return c.MapFS.Open(name)
}

func TestAnUnchangedImageIsNotReadOrTracedAgain(t *testing.T) {
	const text = "screen \"unchanged.png\"\npicture a from \"unchanged.png\" budget 21"
	file := drawn(t, "ELLIPSE 99,99 120,120")
	file.ModTime = time.Now().Add(-time.Hour)
	fsys := &countingFS{MapFS: fstest.MapFS{"unchanged.png": file}}
	first := compileIn(t, fsys, text)
	fsys.opened = 0
	again, err := source.CompileContext(t.Context(), func(string) *progress.Bar { panic("traced again") }, fsys, "game.adv", text)
	require.NoError(t, err)
	require.Zero(t, fsys.opened)
	require.Equal(t, first.Traced, again.Traced)

	file.Data, file.ModTime = drawn(t, "RECT 99,99 120,120").Data, time.Now()
	changed := compileIn(t, fsys, text)
	require.NotEqual(t, first.Screen, changed.Screen)
	require.NotEqual(t, first.DB.Pictures, changed.DB.Pictures)
}

func TestTracingStopsWhenCancelled(t *testing.T) {
	ctx, cancel := context.WithCancel(t.Context())
	cancel()
	_, err := source.CompileContext(ctx, nil, fstest.MapFS{"a.png": drawn(t, "PLOT 2,52")}, "game.adv", `picture a from "a.png"`)
	require.ErrorIs(t, err, context.Canceled)
}

func TestAPatchShowsItsTracingAndStopsBetweenPictures(t *testing.T) {
	fsys := fstest.MapFS{"a.png": drawn(t, "PLOT 4,54"), "b.png": drawn(t, "PLOT 5,55")}
	ctx, cancel := context.WithCancel(t.Context())
	defer cancel()
	interrupt := func(string) *progress.Bar {
		cancel()
		return nil
	}
	const patch = "picture a from \"a.png\" budget 20\npicture b from \"b.png\" budget 20"
	_, err := source.PatchContext(ctx, interrupt, fsys, compileIn(t, fsys, `room 1 "A hall."`), "fix.adv", patch)
	require.ErrorIs(t, err, context.Canceled)
}

func FuzzTracedFile(f *testing.F) {
	const text = `picture a from "a.png" budget 20`
	image := drawn(f, "PLOT 3,53")
	f.Add(compileIn(f, fstest.MapFS{"a.png": image}, text).Traced["game.adv"] + "POLYGON SHADE 0,48 9,60 30,50\n")
	f.Add("version 1\npicture a image 0x0000000000000000 budget 20 crop likeness 5\n  LINE 1,50 2,60")
	f.Fuzz(func(t *testing.T, kept string) {
		fsys := fstest.MapFS{"a.png": image, "game.traced": {Data: []byte(kept)}}
		if g, err := source.Compile(fsys, "game.adv", text); err == nil && g.Traced != nil {
			fsys["game.traced"].Data = []byte(g.Traced["game.adv"])
			require.Equal(t, g.DB.Pictures, compileIn(t, fsys, text).DB.Pictures)
		}
	})
}

// BenchmarkRebuild compiles 25 pictures of 600 bytes, written out and from unchanged images.
func BenchmarkRebuild(b *testing.B) {
	var lines, traced, written strings.Builder
	for i := range 119 {
		fmt.Fprintf(&lines, "LINE %d,60 %d,%d\n", 2*i, 2*i, 70+i*i%90)
	}
	fsys := fstest.MapFS{"a.png": drawn(b, lines.String())}
	fsys["a.png"].ModTime = time.Now().Add(-time.Hour)
	for n := 1; n <= 25; n++ {
		fmt.Fprintf(&traced, "picture %d from \"a.png\"\n", n)
		fmt.Fprintf(&written, "picture %d\n%s", n, &lines)
	}
	fsys["game.traced"] = &fstest.MapFile{Data: []byte(compileIn(b, fsys, traced.String()).Traced["game.adv"])}
	for name, text := range map[string]string{"written": written.String(), "traced": traced.String()} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				compileIn(b, fsys, text)
			}
		})
	}
}
