package controller

import (
	"bytes"
	"image"
	"slices"

	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/ula"
)

// Bitmap is an image with a byte for each pixel, which indexes Palette.
type Bitmap struct {
	Width, Height int
	// Phases has the pixels once, or twice if any of them flash.
	Phases [][]byte
}

// Palette returns the red, green, blue and alpha of each colour.
func Palette() []byte {
	var palette []byte
	for _, colour := range ula.Palette() {
		r, g, b, a := colour.RGBA()
		palette = append(palette, byte(r>>8), byte(g>>8), byte(b>>8), byte(a>>8))
	}
	return palette
}

// still is all that decides how a screen looks.
type still struct {
	memory ula.Screen
	border uint8
	valid  bool
}

// Screen returns the Spectrum's screen in its border, or false if that is as it was last time.
func (c *Controller) Screen() (Bitmap, bool) {
	now := still{memory: *c.machine.Screen(), border: c.machine.Border(), valid: true}
	if now == c.shown.screen {
		return Bitmap{}, false
	}
	c.shown.screen = now
	return render(&now.memory, now.border, image.Rect(0, 0, ula.Width, ula.Height)), true
}

// Picture returns one of the game's pictures.
func (c *Controller) Picture(number uint16) Bitmap {
	screen, border := c.pictures.Render(number)
	corner := image.Pt(ula.PaperLeft, ula.PaperTop)
	return render((*ula.Screen)(screen), border, image.Rect(0, 0, picture.Width, picture.Height).Add(corner))
}

const (
	flashBit = 0x80
	// flashFrames is how long each phase of FLASH lasts.
	flashFrames = 16
)

// render draws part of a screen. The machine is at rest while a game waits, so the page itself changes the phase.
func render(screen *ula.Screen, border uint8, area image.Rectangle) Bitmap {
	atFrame := func(frame uint64) []byte {
		video := ula.NewVideo(ula.Early)
		video.StartFrame(frame)
		video.CatchUp(ula.FrameLength, screen, border)
		return crop(video.Image(), area)
	}
	phases := [][]byte{atFrame(0)}
	attributes := screen[memmap.BitmapSize:]
	if slices.ContainsFunc(attributes, func(cell byte) bool { return cell&flashBit != 0 }) {
		if second := atFrame(flashFrames); !bytes.Equal(second, phases[0]) {
			phases = append(phases, second)
		}
	}
	return Bitmap{Width: area.Dx(), Height: area.Dy(), Phases: phases}
}

func crop(img *image.Paletted, area image.Rectangle) []byte {
	if area == img.Rect {
		return img.Pix
	}
	var pixels []byte
	for y := area.Min.Y; y < area.Max.Y; y++ {
		pixels = append(pixels, img.Pix[img.PixOffset(area.Min.X, y):][:area.Dx()]...)
	}
	return pixels
}
