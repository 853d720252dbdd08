// Package picturefile saves a game's pictures as files. It is apart from package picture so that the web page's
// module need not hold image/png.
package picturefile

import (
	"bytes"
	"cmp"
	"context"
	"image"
	"image/png"

	"golang.org/x/sync/errgroup"

	"github.com/zxgac/zxgac/internal/game/picture"
)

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

// WriteAll writes every picture of a set, to the path that it is given for each. It calls write from several goroutines
// at once.
func WriteAll(ctx context.Context, set *picture.Set, pathOf func(number uint16) string, format Format,
	write func(path string, data []byte) error, progress func(done, total int64),
) error {
	// Most of the time goes in waiting for the disk, so several files are written at once.
	writes, running := errgroup.WithContext(ctx)
	writes.SetLimit(8)
	numbers := set.Numbers()
	var encoder Encoder
	var err error
	for i, number := range numbers {
		var data []byte
		if format == PNG {
			data, err = encoder.PNG(set.Image(number))
		} else {
			screen, _ := set.Render(number)
			data = screen[:]
		}
		if err != nil || running.Err() != nil {
			break
		}
		writes.Go(func() error { return write(pathOf(number), data) })
		progress(int64(i+1), int64(len(numbers)))
	}
	return cmp.Or(writes.Wait(), err, ctx.Err())
}
