package picture

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/png"

	"golang.org/x/sync/errgroup"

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

// Encoder makes PNG files, using the compressor's megabyte again for each. The zero value is ready for use.
type Encoder struct {
	spare spareBuffer
}

type spareBuffer struct{ buffer *png.EncoderBuffer }

func (s *spareBuffer) Get() *png.EncoderBuffer  { return s.buffer }
func (s *spareBuffer) Put(b *png.EncoderBuffer) { s.buffer = b }

// PNG encodes an image.
func (e *Encoder) PNG(img image.Image) ([]byte, error) {
	var out bytes.Buffer
	err := (&png.Encoder{CompressionLevel: png.BestSpeed, BufferPool: &e.spare}).Encode(&out, img)
	return out.Bytes(), err
}

// Format is a kind of picture file, and its extension.
type Format string

// The formats.
const (
	PNG Format = "png" // the picture area
	SCR Format = "scr" // the whole screen, as the Spectrum holds it
)

// WriteFiles writes every picture, to the path that it is given for each. It calls write from several goroutines at once.
func (s *Set) WriteFiles(ctx context.Context, pathOf func(number uint16) string, format Format,
	write func(path string, data []byte) error, progress func(done, total int64),
) error {
	// Most of the time goes in waiting for the disk, so several files are written at once.
	writes, running := errgroup.WithContext(ctx)
	writes.SetLimit(8)
	var encoder Encoder
	var err error
	for i, number := range s.numbers {
		var data []byte
		if format == PNG {
			data, err = encoder.PNG(s.Image(number))
		} else {
			screen, _ := s.Render(number)
			data = screen[:]
		}
		if err != nil || running.Err() != nil {
			break
		}
		writes.Go(func() error { return write(pathOf(number), data) })
		progress(int64(i+1), int64(len(s.numbers)))
	}
	return cmp.Or(writes.Wait(), err, ctx.Err())
}
