package picture

import (
	"image"

	"github.com/zxgac/zxgac/ula"
)

// The size of a picture, in pixels.
const (
	Width  = 256
	Height = Top - Bottom + 1
)

// Image returns the picture area of a screen, with flashing cells in their first phase.
func (s *Screen) Image() *image.Paletted {
	whole := ula.Picture((*ula.Screen)(s), 0)
	corner := image.Pt(whole.Rect.Dx()-Width, whole.Rect.Dy()-screenRows).Div(2)
	return &image.Paletted{
		Pix: whole.Pix[whole.PixOffset(corner.X, corner.Y):], Stride: whole.Stride,
		Rect: image.Rect(0, 0, Width, Height), Palette: whole.Palette,
	}
}

// Image draws one picture.
func (s *Set) Image(number uint16) *image.Paletted {
	if original := s.originals[number]; original != nil {
		return original.Image()
	}
	screen, _ := s.Render(number)
	return screen.Image()
}
