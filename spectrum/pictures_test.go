package spectrum_test

import (
	"bytes"
	"image"
	"image/color"
	"image/png"
	"path"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/internal/testing/corpus"
	"github.com/zxgac/zxgac/spectrum"
	"github.com/zxgac/zxgac/ula"
)

var (
	wholePicture = image.Rect(0, 0, ula.Width, ula.Height)
	// rakRows leaves out the line that shows which T-state is being measured.
	rakRows = image.Rect(0, 0, ula.Width, ula.PaperTop+21*8)
)

// colourNumber reads a colour whatever levels the emulator that captured it uses. Black is never bright.
func colourNumber(c color.Color) int {
	r, g, b, _ := c.RGBA()
	number := 0
	for i, level := range []uint32{b, r, g} {
		if level > 0x8000 {
			number |= 1 << i
		}
		if level > 0xf000 {
			number |= 8
		}
	}
	return number
}

func reference(t *testing.T, name string) image.Image {
	want, err := png.Decode(bytes.NewReader(corpus.Read(t, name)))
	require.NoError(t, err)
	return want
}

func differingPixels(want, got image.Image, area image.Rectangle) (count int) {
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if colourNumber(want.At(x, y)) != colourNumber(got.At(x, y)) {
				count++
			}
		}
	}
	return count
}

func requireSamePixels(t *testing.T, name string, got image.Image, area image.Rectangle) {
	t.Helper()
	require.Zero(t, differingPixels(reference(t, name), got, area), "pixels differ from %s", name)
}

// showsReference runs until a frame is the same as Fuse's capture. Fuse leaves border changes out of
// its last line, so that line is not compared.
func (u user) showsReference(name string, area image.Rectangle) {
	u.t.Helper()
	captured := reference(u.t, name)
	area = area.Intersect(image.Rect(0, 0, ula.Width, ula.Height-1))
	want := image.NewPaletted(wholePicture, nil)
	for i := range want.Pix {
		want.Pix[i] = uint8(colourNumber(captured.At(i%ula.Width, i/ula.Width)))
	}
	u.SetVideo(true)
	for range 2000 {
		u.RunFrame()
		if samePicture(want, u.Image(), area) {
			return
		}
	}
	requireSamePixels(u.t, name, u.Image(), area)
}

func samePicture(want, got *image.Paletted, area image.Rectangle) bool {
	const brightBlack = 8
	for y := area.Min.Y; y < area.Max.Y; y++ {
		for x := area.Min.X; x < area.Max.X; x++ {
			if colour := got.ColorIndexAt(x, y); want.ColorIndexAt(x, y) != colour && (colour != brightBlack || want.ColorIndexAt(x, y) != 0) {
				return false
			}
		}
	}
	return true
}

func referenceFor(name string) string {
	folder, _, _ := strings.Cut(name, "/")
	return folder + "/ref/" + strings.TrimSuffix(path.Base(name), path.Ext(name)) + "-fuse.png"
}

func TestBorderAndMulticolour(t *testing.T) {
	for _, name := range []string{
		"btime.tap", "stime.tap", "ir_contention.tap", "ula48.tap",
		"demos/over48.z80", "demos/bifrost_h.tzx", "demos/bordertrix.tap", "demos/nmi3_48k.z80",
	} {
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			// The references are from Fuse, which has no snow.
			open(t, "ula/"+name, spectrum.Options{NoSnow: true}).showsReference(referenceFor("ula/"+name), wholePicture)
		})
	}
}

// Each tape is written for its own timing, and they draw the same picture.
func TestScreenTiming(t *testing.T) {
	for name, options := range map[string]spectrum.Options{"early": early, "late": late} {
		u := open(t, "ula/screen_timing_"+name+".tap", options)
		u.press(ula.Enter)
		u.showsReference("ula/ref/screen_timing_early-fuse.png", wholePicture)
	}
}

// adjust presses Q or A in btime or stime until the T-state shown is the one wanted.
func (u user) adjust(tState int) *image.Paletted {
	u.t.Helper()
	for range 100 {
		u.RunFrames(30)
		shown, err := strconv.Atoi(regexp.MustCompile(`14\d\d\d`).FindString(u.screen()))
		require.NoError(u.t, err, u.screen())
		switch {
		case shown < tState:
			u.press(ula.KeysFor('q'))
		case shown > tState:
			u.press(ula.KeysFor('a'))
		default:
			return u.Screenshot()
		}
	}
	u.t.Fatalf("never reached %d:\n%s", tState, u.screen())
	return nil
}

const red, yellow = 2, 6

func TestBorderChangesEveryFourTStates(t *testing.T) {
	u := open(t, "ula/btime.tap", early)
	for i, offset := range []int{-8, 0, 0, 0, 0, 8} {
		line := u.adjust(14111 + i).Pix[(ula.PaperTop-1)*ula.Width:][:ula.Width]
		require.Equal(t, ula.PaperLeft+offset, bytes.IndexByte(line, red), "at %d", 14111+i)
		require.Equal(t, 24, bytes.Count(line, []byte{red}))
	}
}

func TestLastWriteThatTheBeamSees(t *testing.T) {
	u := open(t, "ula/stime.tap", early)
	require.EqualValues(t, red, u.adjust(14335).ColorIndexAt(ula.PaperLeft, ula.PaperTop)&7)
	require.EqualValues(t, yellow, u.adjust(14336).ColorIndexAt(ula.PaperLeft, ula.PaperTop)&7)
}

func TestSoftwareLoadsToItsPicture(t *testing.T) {
	paper := image.Rect(0, 0, 256, 192).Add(image.Pt(ula.PaperLeft, ula.PaperTop))
	for _, file := range corpus.Glob(t, "software/*.t*") {
		name := "software/" + filepath.Base(file)
		t.Run(name, func(t *testing.T) {
			t.Parallel()
			area := wholePicture
			if strings.Contains(name, "beeper") {
				// Beeper music draws in the border, out of step with the frame.
				area = paper
			}
			open(t, name, early).showsReference(referenceFor(name), area)
		})
	}
}

func TestOneLineBarsRunFromEdgeToEdge(t *testing.T) {
	for name, c := range map[string]struct {
		key ula.Keys
		// top and bottom bound the lines that show bars, and margin is how far in from each side nothing else is drawn.
		top, bottom, margin int
	}{
		"overscan": {ula.Enter, ula.PaperTop, ula.PaperTop + 192, ula.Width / 2},
		"shock":    {ula.Space, 0, 170, ula.PaperLeft + 32},
	} {
		u := open(t, "ula/demos/"+name+".tap", early)
		u.RunFrames(500)
		u.press(c.key)
		u.RunFrames(1500)
		picture, changes := u.Screenshot(), 0
		for y := c.top + 1; y < c.bottom; y++ {
			row := picture.Pix[y*ula.Width:][:ula.Width]
			bar := bytes.Repeat(row[:1], c.margin)
			require.Equal(t, bar, row[:c.margin], "%s, left of line %d", name, y)
			require.Equal(t, bar, row[ula.Width-c.margin:], "%s, right of line %d", name, y)
			if row[0] != picture.ColorIndexAt(0, y-1) {
				changes++
			}
		}
		require.Greater(t, changes, 50, name)
	}
}
