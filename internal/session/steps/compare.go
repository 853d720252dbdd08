package steps

import (
	"bytes"
	"errors"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"regexp"

	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/base/memmap"
	"github.com/zxgac/zxgac/internal/base/plaintext"
	"github.com/zxgac/zxgac/internal/load/media"
	"github.com/zxgac/zxgac/ula"
)

var (
	wholePicture = image.Rect(0, 0, ula.Width, ula.Height)
	paper        = image.Rect(ula.PaperLeft, ula.PaperTop, ula.Width-ula.PaperLeft, ula.Height-ula.PaperTop)

	// comparison matches `PICTURE [DIFFERENCE]`, in which the extensions show where a name with spaces ends.
	comparison = regexp.MustCompile(`(?i)^((.+?)\.(?:png|scr))(?:\s+(.+\.png))?$`)
)

func (p Parser) parseCompare(argument string) (action, error) {
	parts := comparison.FindStringSubmatch(argument)
	if parts == nil {
		return nil, errors.New("it needs a .png or .scr file, and may have a .png for the difference")
	}
	path, differencePath := parts[1], parts[3]
	p.Files.ExpectInput(path)
	if differencePath == "" {
		differencePath = parts[2] + ".diff.png"
	} else if err := p.Files.CheckOutput(differencePath, media.Screen); err != nil {
		return nil, err
	}
	return func(r *Runner) error { return r.compare(path, differencePath) }, nil
}

func (r *Runner) compare(path, differencePath string) error {
	data, err := r.Files.ReadBytes(path)
	if err != nil {
		return err
	}
	want, got, err := r.picturesToCompare(files.Ext(path), data)
	if err != nil {
		return files.Named(path, err)
	}
	d := differenceOf(want, got)
	if d.pixels == 0 {
		return nil
	}
	last := d.bounds.Max.Sub(image.Pt(1, 1))
	complaint := fmt.Sprintf("the screen differs from %s in %s, from %v to %v",
		plaintext.Printable(path), plaintext.Count(d.pixels, "pixel"), d.bounds.Min, last)
	if err := r.Files.Write(differencePath, func(w io.Writer) error { return png.Encode(w, d.picture) }); err != nil {
		return Unmet{Err: fmt.Errorf("%s, and the difference was not written: %w", complaint, err)}
	}
	return Unmet{Err: fmt.Errorf("%s: see %s", complaint, plaintext.Printable(differencePath))}
}

// picturesToCompare returns a file's picture, and as much of the screen as that covers.
func (r *Runner) picturesToCompare(ext string, data []byte) (want, got image.Image, err error) {
	if ext == ".scr" {
		if len(data) != memmap.ScreenSize {
			return nil, nil, fmt.Errorf("it has %s, and a screen has %d", plaintext.Count(len(data), "byte"), memmap.ScreenSize)
		}
		return ula.Picture((*ula.Screen)(data), 0).SubImage(paper), ula.Picture(r.machine.Screen(), 0).SubImage(paper), nil
	}
	header, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, nil, err
	}
	for _, area := range []image.Rectangle{wholePicture, paper} {
		if area.Size() == image.Pt(header.Width, header.Height) {
			want, err = png.Decode(bytes.NewReader(data))
			return want, r.machine.Screenshot().SubImage(area), err
		}
	}
	return nil, nil, fmt.Errorf("it is %dx%d, and must be %dx%d, or %dx%d without the border",
		header.Width, header.Height, ula.Width, ula.Height, paper.Dx(), paper.Dy())
}

// difference is where two pictures differ.
type difference struct {
	pixels int
	bounds image.Rectangle
	// picture has those pixels in red, on a pale copy of the screen.
	picture *image.RGBA
}

// differenceOf takes each pixel as the nearest of the Spectrum's colours, since emulators differ in their shades.
func differenceOf(want, got image.Image) difference {
	const paleBlack = 0xA0
	palette := ula.Palette()
	d := difference{picture: image.NewRGBA(image.Rectangle{Max: got.Bounds().Size()})}
	colourAt := func(picture image.Image, x, y int) int {
		corner := picture.Bounds().Min
		return palette.Index(picture.At(corner.X+x, corner.Y+y))
	}
	for y := range got.Bounds().Dy() {
		for x := range got.Bounds().Dx() {
			shown := colourAt(got, x, y)
			if shown == colourAt(want, x, y) {
				grey, _, _, _ := color.GrayModel.Convert(palette[shown]).RGBA()
				d.picture.Set(x, y, color.Gray{Y: paleBlack + uint8(grey>>8)/3})
				continue
			}
			d.pixels++
			d.bounds = d.bounds.Union(image.Rect(x, y, x+1, y+1))
			d.picture.Set(x, y, color.RGBA{R: 0xFF, A: 0xFF})
		}
	}
	return d
}
