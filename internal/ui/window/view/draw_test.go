package view

import (
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"
	"io"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/zxgac/zxgac/gac"
	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/source"
	"github.com/zxgac/zxgac/internal/ui/window/controller"
	"github.com/zxgac/zxgac/internal/ui/window/controllertest"
	"github.com/zxgac/zxgac/internal/ui/window/keyboard"
)

// artist uses the Draw tab.
type artist struct {
	*controllertest.User
	t *testing.T
	v *View
}

func startDrawing(t *testing.T, u *controllertest.User) artist {
	a := artist{u, t, New(u.Controller)}
	u.Control('d')
	require.Equal(t, controller.Draw, u.Tab())
	return a
}

// startSketch starts a new picture in the tests' own game.
func startSketch(t *testing.T) artist {
	a := startDrawing(t, controllertest.Playing(t))
	a.Submit(controller.Draw, "new sketch")
	require.NotNil(t, a.Drawing(), a.Told())
	return a
}

func (a artist) point(x, y int, p Pointer) {
	a.v.Paint(usualSize, 1)
	p.At = a.v.PlaceOf(image.Pt(x, y))
	a.v.Point(p)
	a.v.Paint(usualSize, 1)
}

func (a artist) drag(fromX, fromY, toX, toY int) {
	a.point(fromX, fromY, Pointer{Clicked: true, Down: true})
	a.point(toX, toY, Pointer{Down: true})
	a.point(toX, toY, Pointer{})
}

func (a artist) click(x, y int) { a.drag(x, y, x, y) }

func (a artist) colourAt(x, y int) color.RGBA {
	a.v.Paint(usualSize, 1)
	at := a.v.PlaceOf(image.Pt(x, y))
	return compose(a.v).RGBAAt(at.X, at.Y)
}

func (a artist) file() string {
	text, err := os.ReadFile(a.Options.File)
	require.NoError(a.t, err)
	return string(text)
}

func (a artist) sketch() string {
	_, text, _ := strings.Cut(a.file(), "picture sketch\n")
	text, _, _ = strings.Cut(text, "message")
	return strings.Join(strings.Fields(text), " ")
}

var black, white = spectrumColours[0], spectrumColours[7]

func TestAPictureIsDrawnSteppedThroughAndChanged(t *testing.T) {
	a := startSketch(t)
	a.Type("r")
	a.point(20, 60, Pointer{Clicked: true, Down: true})
	a.point(80, 100, Pointer{Down: true})
	assert.Equal(t, black, a.colourAt(50, 100), "a shape shows while it is dragged")
	assert.Equal(t, "RECT 20,60 80,100", a.Drawing().Canvas().Readout)
	assert.Empty(t, a.sketch())
	a.point(80, 100, Pointer{})

	a.Do(a.Drawing().Canvas().Palettes[0].Swatches[1].Do)
	a.Do(a.Drawing().Canvas().Palettes[0].Swatches[2].Do)
	a.Type("f")
	a.point(50, 80, Pointer{})
	assert.Equal(t, "50,80  black on white", a.Drawing().Canvas().Readout)
	assert.NotEqual(t, white, a.colourAt(40, 70), "what a fill would paint is tinted")
	assert.Equal(t, white, a.colourAt(100, 70))
	a.click(50, 80)
	a.Type("pp")
	a.click(120, 60)
	a.click(160, 60)
	a.click(140, 100)
	a.point(10, 170, Pointer{RightClicked: true})
	assert.Equal(t, "RECT 20,60 80,100 INK red FILL 50,80 POLYGON SHADE 120,60 160,60 140,100", a.sketch())
	a.Wait()
	assert.Regexp(t, `^3\d bytes, \d of 255 commands, 0\.\d\d s to draw$`, a.Drawing().Canvas().Usage)

	assert.Equal(t, spectrumColours[2], a.colourAt(40, 70))
	a.Type(",,")
	assert.Equal(t, white, a.colourAt(40, 70))
	a.Type("d")
	a.click(5, 50)
	a.Press(keyboard.End, keyboard.Delete)
	a.Type("v")
	a.drag(50, 100, 60, 105)
	a.Press(keyboard.Left)
	assert.Equal(t, "RECT 29,65 89,105 INK red PLOT 5,50 FILL 50,80", a.sketch())
	a.Control('z')
	a.Control('z')
	a.Control('y')
	assert.Equal(t, "RECT 30,65 90,105 INK red PLOT 5,50 FILL 50,80", a.sketch())
	assert.Empty(t, a.Told())
	assert.NotContains(t, a.Screen(), "rfpp", "the keys did not reach the game")
}

func TestASaveInATextEditorShowsOnTheCanvas(t *testing.T) {
	a := startSketch(t)
	controllertest.Rewrite(t, a.Options.File, "picture sketch\n", "picture sketch\n  FILL 9,50\n")
	a.Eventually("the new step", func() bool { return strings.Contains(a.Page().String(), "FILL 9,50") })
	assert.Equal(t, black, a.colourAt(100, 100))
}

func TestSavesShowWhileTheSourceHasAnError(t *testing.T) {
	a := startSketch(t)
	save := func(old, now, shown string) {
		controllertest.Rewrite(t, a.Options.File, old, now)
		a.Eventually(shown, func() bool { return strings.Contains(a.Page().String(), shown) })
	}
	save("picture sketch\n", "nonsense\npicture sketch\n  FILL 9,50\n", "FILL 9,50")
	save("FILL 9,50", "FILL 9,", "expected y")
	require.NotNil(t, a.Drawing(), "the canvas stays")
	a.Type("d")
	a.click(5, 60)
	assert.Contains(t, a.Told(), "tower.adv")
	save("FILL 9,", "PLOT 9,51", "PLOT 9,51")
	a.click(5, 60)
	assert.Equal(t, "PLOT 9,51 PLOT 5,60", a.sketch())
	for _, notice := range a.Notices() {
		assert.NotContains(t, notice.Text, filepath.Dir(a.Options.File), "the stroke's refusal has gone")
	}
}

func TestAColourOrAFillCanBeChosenInTheMiddleOfAShape(t *testing.T) {
	a := startSketch(t)
	a.Type("p")
	a.click(120, 60)
	a.click(160, 60)
	a.Do(a.Drawing().Canvas().Palettes[0].Swatches[2].Do)
	a.Type("p")
	a.click(140, 100)
	a.Press(keyboard.Enter)
	assert.Equal(t, "INK red POLYGON SHADE 120,60 160,60 140,100", a.sketch())
}

func TestUndoRemovesANewPictureAndGoesNoFurther(t *testing.T) {
	a := startDrawing(t, controllertest.Playing(t))
	before := a.file()
	a.Submit(controller.Draw, "new sketch")
	a.drag(0, 100, 255, 100)
	for range 4 {
		a.Control('z')
		a.Do(a.Drawing().Show)
	}
	assert.Equal(t, before, a.file())
	assert.Contains(t, a.Page().String(), "has been removed")
	a.Control('y')
	a.Control('y')
	assert.Equal(t, "LINE 0,100 255,100", a.sketch())
	assert.Empty(t, a.Told())
}

func TestTheCanvasGetsWhatANarrowWindowCanSpare(t *testing.T) {
	a := startSketch(t)
	a.v.Paint(image.Pt(930, LeastHeight), 1)
	assert.Equal(t, 2, a.v.sheet.scale)
	assert.Equal(t, minPanel, a.v.Panel.Dx())
}

func TestZoomKeepsThePixelUnderTheMouse(t *testing.T) {
	a := startSketch(t)
	a.point(100, 100, Pointer{})
	at, scale := a.v.mouse.at, a.v.sheet.scale
	a.v.Point(Pointer{At: at, Wheel: 3})
	a.v.Paint(usualSize, 1)
	assert.Equal(t, 4*scale, a.v.sheet.scale)
	assert.Equal(t, image.Pt(100, 100), a.v.sheet.pointAt(at))
	a.v.Point(Pointer{At: at, RightClicked: true, RightDown: true})
	a.v.Point(Pointer{At: at.Add(image.Pt(40*scale, 0))})
	a.v.Paint(usualSize, 1)
	a.Type("d")
	click(a.v, at)
	assert.Equal(t, "PLOT 90,100", a.sketch())
}

func TestAnImageAndTheGridLieUnderAndOverThePicture(t *testing.T) {
	a := startSketch(t)
	a.drag(0, 100, 255, 100)
	photo := image.NewRGBA(image.Rect(0, 0, 100, 50))
	draw.Draw(photo, photo.Rect, image.NewUniform(red), image.Point{}, draw.Src)
	path := filepath.Join(t.TempDir(), "photo.png")
	require.NoError(t, disk.WriteFunc(path, func(w io.Writer) error { return png.Encode(w, photo) }))
	a.Type("t" + path + "\n")
	a.Wait()
	assert.Equal(t, mix(white, red, 50), a.colourAt(50, 50))
	assert.Equal(t, black, a.colourAt(50, 100))
	a.Push("New")
	assert.Equal(t, white, a.colourAt(50, 50), "each picture has its own image")
	a.Push("Pictures")
	a.ClickOn("sketch")
	assert.Equal(t, mix(white, red, 50), a.colourAt(50, 50))
	a.Type("tt")
	assert.Equal(t, white, a.colourAt(50, 50))

	a.Type("g")
	a.v.Paint(usualSize, 1)
	corner := a.v.sheet.pixel(image.Pt(16, 167)).Min
	assert.NotEqual(t, white, compose(a.v).RGBAAt(corner.X, corner.Y+5))
	assert.Equal(t, white, compose(a.v).RGBAAt(corner.X+5, corner.Y+5))

	broken := filepath.Join(t.TempDir(), "broken.png")
	require.NoError(t, os.WriteFile(broken, []byte("\x89PNG"), 0o600))
	a.Drop([]string{broken})
	a.Hears("broken.png: the image is damaged")
}

func TestTheDemoGetsAPatchThatALaterRunCarriesOn(t *testing.T) {
	options := controllertest.Options(t, "")
	path := ""
	for _, command := range []string{"PLOT 1,50", "PLOT 2,50"} {
		u := controllertest.Start(t, options)
		u.Until("the demo", func() bool { return len(u.Tabs()) > 3 })
		a := startDrawing(t, u)
		a.Submit(controller.Draw, command)
		patches, err := filepath.Glob(filepath.Join(options.Saves, "*-pictures*.adv"))
		require.NoError(t, err)
		require.Len(t, patches, 1, a.Told())
		u.Until("the patch in memory", func() bool {
			db, err := gac.DecodeMemory(u.Machine().Memory())
			return err == nil && strings.Contains(fmt.Sprint(db.Pictures), command)
		})
		path = patches[0]
		assert.Contains(t, a.Told(), path)
		options.Boot.With = patches
	}
	g, err := source.CompileFile(disk.FS, path)
	require.NoError(t, err)
	commands := g.DB.Pictures[0].Commands
	assert.Equal(t, "PLOT 1,50 PLOT 2,50", commands[len(commands)-2].String()+" "+commands[len(commands)-1].String())
}

func TestNoOrderOfKeysAndStrokesBreaksTheSource(t *testing.T) {
	random := rand.New(rand.NewPCG(*seed, 0))
	a := startSketch(t)
	before := strings.Replace(a.file(), "picture sketch\n", "", 1)
	const keys = "vdlrepfsamg,.[]+-"
	acts := []func(){
		func() { a.Type(string(keys[random.IntN(len(keys))])) },
		func() { a.Press(keyboard.Escape + keyboard.Key(random.IntN(14))) },
		func() { a.Control(rune("zy"[random.IntN(2)])) },
		func() { a.Press(keyboard.F1) },
	}
	var down bool
	for range 200 {
		if random.IntN(3) == 0 {
			acts[random.IntN(len(acts))]()
			a.Do(func() { a.Select(controller.Draw) })
		}
		at := image.Pt(random.IntN(640), random.IntN(370))
		down = !down
		a.v.Point(Pointer{At: at, Clicked: down, Down: down, RightClicked: random.IntN(9) == 0})
		a.Step()
		a.v.Paint(usualSize, 1)
	}
	_, err := source.CompileFile(disk.FS, a.Options.File)
	require.NoError(t, err)
	assert.NotEmpty(t, a.sketch())
	assert.Equal(t, strings.Fields(before), strings.Fields(strings.Replace(strings.Join(strings.Fields(a.file()), " "), "picture sketch "+a.sketch(), "", 1)))
}
