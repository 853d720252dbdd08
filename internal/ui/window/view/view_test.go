package view

import (
	"flag"
	"fmt"
	"image"
	"image/draw"
	"image/png"
	"io"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	xdraw "golang.org/x/image/draw"
	"pgregory.net/rapid"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
	"github.com/zxgac/zxgac/ula"
)

var shots = flag.String("shots", "", "write a picture of each tab, at each size, to this `folder`")

var seed = flag.Uint64("seed", 1, "seed of the random keys and clicks")

var usualSize = image.Pt(1060, 512)

// compose does what the window does with the layers.
func compose(v *View) *image.RGBA {
	all := canvas{image.NewRGBA(image.Rectangle{Max: v.Bar.Max})}
	all.fill(all.Rect, Backdrop)
	picture, _ := v.controller.Picture()
	xdraw.NearestNeighbor.Scale(all.RGBA, v.Screen, picture, picture.Rect, draw.Src, nil)
	for _, layer := range v.Layers {
		if layer.Image != nil {
			draw.Draw(all.RGBA, layer.Image.Rect, layer.Image, layer.Image.Rect.Min, draw.Over)
		}
	}
	return all.RGBA
}

func TestTheScreenIsAlwaysAWholeMultipleAndOverlapsNothing(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		density := rapid.SampledFrom([]float64{1, 1.25, 1.5, 2}).Draw(t, "density")
		size := scaled(image.Pt(rapid.IntRange(LeastWidth, 4000).Draw(t, "width"), rapid.IntRange(LeastHeight, 2200).Draw(t, "height")), density)
		withPanel := rapid.Bool().Draw(t, "panel")
		l := Arrange(size, density, withPanel, false)
		scale := l.Screen.Dx() / ula.Width
		assert.Equal(t, image.Pt(ula.Width, ula.Height).Mul(scale), l.Screen.Size())
		assert.True(t, l.Screen.In(l.Stage) && !l.Stage.Overlaps(l.Panel) && !l.Stage.Overlaps(l.Bar))
		assert.Equal(t, withPanel, l.Panel.Dx() >= l.px(minPanel))
		if !withPanel {
			assert.True(t, (scale+1)*ula.Width > size.X || (scale+1)*ula.Height > l.Stage.Dy(), "no larger one fits")
		}
	})
}

func TestAFittedScreenFillsItsRoomAndKeepsItsShape(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		size := image.Pt(rapid.IntRange(LeastWidth, 4000).Draw(t, "width"), rapid.IntRange(LeastHeight, 2200).Draw(t, "height"))
		withPanel := rapid.Bool().Draw(t, "panel")
		l := Arrange(size, 1, withPanel, true)
		assert.True(t, l.Screen.In(l.Stage) && !l.Stage.Overlaps(l.Panel))
		assert.Equal(t, withPanel, l.Panel.Dx() >= l.px(minPanel))
		assert.InDelta(t, float64(l.Screen.Dx())*ula.Height/ula.Width, l.Screen.Dy(), 1)
		assert.LessOrEqual(t, min(l.Stage.Dx()-l.Screen.Dx(), l.Stage.Dy()-l.Screen.Dy()), 1)
	})
}

func TestEveryKeyOfTheHelpCanBeClicked(t *testing.T) {
	u := controllertest.Playing(t)
	v := New(u.Controller)
	u.Press(keyboard.F1)
	for row, keys := range []string{"1234567890", "qwertyuiop", "asdfghjkl", "^zxcvbnm"} {
		for column := range keys {
			v.Paint(usualSize, 1)
			corner := image.Pt(25+column*keyPitchX, keyboardTop+24+row*keyPitchY)
			click(v, v.helpPlace().box(image.Rectangle{corner, corner.Add(image.Pt(keyWidth/2, keyHeight/2))}).Max)
		}
	}
	u.Sees("1234567890qwertyuiop")
	u.Sees("Zxcvbnm")
	assert.True(t, v.Screen.Overlaps(v.aboveKeyboard()))
}

func TestWrappingKeepsEveryCharacterWithinTheWidth(t *testing.T) {
	face := typefaces{}.get(regular, 14)
	rapid.Check(t, func(t *rapid.T) {
		text := rapid.StringOf(rapid.RuneFrom([]rune("iW é☃\n"))).Draw(t, "text")
		width := rapid.IntRange(2*face.height, 200).Draw(t, "width")
		lines := face.wrap(text, width)
		for _, line := range lines {
			assert.LessOrEqual(t, face.width(line), width)
		}
		assert.Equal(t, strings.Join(strings.Fields(text), ""), strings.ReplaceAll(strings.Join(lines, ""), " ", ""))
	})
}

func TestEveryTabIsPaintedAtEverySize(t *testing.T) {
	u := controllertest.Playing(t)
	u.Says("get rope", "Done")
	u.Says("n,ring", "Dong")
	u.Submit(controller.Edit, `message 254 "Got it."`)
	v := New(u.Controller)
	for size, density := range map[image.Point]float64{{LeastWidth, LeastHeight}: 1, {1920, 1080}: 1, {2120, 1024}: 2, {30, 20}: 1} {
		seen := map[string]bool{}
		look := func(name string) {
			v.Paint(size, density)
			picture := compose(v)
			seen[string(picture.Pix)] = true
			if *shots != "" {
				path := filepath.Join(*shots, fmt.Sprintf("%d-%s.png", size.X, name))
				require.NoError(t, disk.WriteFunc(path, func(w io.Writer) error { return png.Encode(w, picture) }))
			}
		}
		for _, tab := range u.Tabs() {
			u.Do(func() { u.Select(tab) })
			look(tab.String())
		}
		u.Press(keyboard.F1)
		look("Help")
		if size.X >= LeastWidth {
			assert.Len(t, seen, len(u.Tabs())+1)
		}
	}
}

func TestNothingIsPaintedAgainWhileNothingChanges(t *testing.T) {
	u := controllertest.Playing(t)
	v := New(u.Controller)
	require.True(t, v.Paint(usualSize, 1))
	staysQuiet := func() bool {
		revision, painted := u.Revision(), false
		for range 200 {
			u.Step()
			v.Point(Pointer{At: image.Pt(5, 5)})
			painted = v.Paint(usualSize, 1) || painted
		}
		return !painted && u.Revision() == revision
	}
	// The source's watcher reports its first build from another goroutine, which may spoil a stretch or two.
	assert.True(t, slices.Contains([]bool{staysQuiet(), staysQuiet(), staysQuiet()}, true))
}

func click(v *View, at image.Point) {
	v.Paint(usualSize, 1)
	v.Point(Pointer{At: at, Clicked: true, Down: true})
	v.Point(Pointer{At: at})
	v.Paint(usualSize, 1)
}

func TestTheMouseWorksTabsRowsAndTheField(t *testing.T) {
	u := controllertest.Playing(t)
	v := New(u.Controller)
	click(v, image.Pt(760, 18))
	require.Equal(t, controller.State, u.Tab())
	assert.True(t, v.OverButton())
	click(v, image.Pt(800, 128))
	assert.True(t, u.Focused())
	assert.Equal(t, "room ", string(u.Line().Text))
	click(v, image.Pt(100, 100))
	assert.False(t, u.Focused())
	click(v, image.Pt(1030, 496))
	assert.True(t, v.Panel.Empty())
}

func TestNoOrderOfKeysAndClicksBreaksAnything(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 0))
	u := controllertest.Playing(t)
	v := New(u.Controller)
	acts := []func(){
		func() { u.Press(keyboard.F1 + keyboard.Key(random.IntN(12))) },
		func() { u.Press(keyboard.Escape + keyboard.Key(random.IntN(14))) },
		func() { u.Control(rune("123456789zlrhbo"[random.IntN(15)])) },
		func() {
			u.Type([]string{"n\n", "s\n", "save\n", "sleep\n", "jump\n", "room 3\n", "delete room 1\n"}[random.IntN(7)])
		},
		func() { click(v, image.Pt(640+random.IntN(420), random.IntN(512))) },
		func() { click(v, image.Pt(640+random.IntN(420), random.IntN(130))) },
		func() { v.Point(Pointer{At: image.Pt(800, 300), Wheel: random.NormFloat64() * 9}) },
		func() { u.Idle(time.Second / 5) },
	}
	for range 400 {
		acts[random.IntN(len(acts))]()
		u.Step()
		v.Paint(usualSize, 1)
	}
	u.Quit()
	machines := u.Options.Store.List()
	require.NotEmpty(t, machines)
	for _, m := range machines {
		_, _, err := u.Options.Store.Read(m.ID)
		assert.NoError(t, err)
	}
}

func TestTheTranscriptFollowsItsEndUnlessScrolledBack(t *testing.T) {
	u := controllertest.Playing(t)
	v := New(u.Controller)
	offsetAfter := func(act func()) int {
		act()
		v.Paint(usualSize, 1)
		return v.panel.scroll.offset
	}
	end := offsetAfter(func() { u.Says(strings.Repeat("look\n", 10)+"n", "cold hall") })
	require.Positive(t, end)
	back := offsetAfter(func() { v.Point(Pointer{At: image.Pt(800, 300), Wheel: 2}) })
	assert.Equal(t, end-2*wheelStep, back)
	assert.Equal(t, back, offsetAfter(func() { u.Says("u", "belfry") }))
	further := offsetAfter(func() { u.Press(keyboard.PageDown) })
	assert.Greater(t, further, end)
	assert.Greater(t, offsetAfter(func() { u.Says("ring", "Dong") }), further)
}
