package drawpanel

import (
	"fmt"
	"image"

	"github.com/zxgac/zxgac/internal/base/disk"
	"github.com/zxgac/zxgac/internal/base/files"
	"github.com/zxgac/zxgac/internal/game/picture"
	"github.com/zxgac/zxgac/internal/game/picture/raster"
	"github.com/zxgac/zxgac/internal/session/drawing"
	"github.com/zxgac/zxgac/internal/ui/window/tabpage"
)

// ImageExtensions are those of the files that can be traced over.
var ImageExtensions = []string{".png", ".gif", ".jpg", ".jpeg"}

// TracingDetail is how many pixels of a tracing image go across one of the picture.
const TracingDetail = 4

// strengths are how much of the image shows through the paper, in hundredths.
var strengths = []int{50, 85, 0}

// tracing is an image that lies under the picture.
type tracing struct {
	image *image.RGBA
	// strength indexes strengths.
	strength int
}

// SetTracing reads an image, and puts it under the open picture.
func (d *Panel) SetTracing(path string) { d.loadTracing(drawing.Image{Path: path}) }

// tracing returns the open picture's, or nil.
func (d *Panel) tracing() *tracing { return d.tracings[d.pen.Name()] }

func (d *Panel) loadTracing(from drawing.Image) {
	if !d.IsOpen() {
		return
	}
	name := d.pen.Name()
	d.host.InBackground(func() func() {
		fitted, err := readImage(from.Path, from.Crop)
		return func() {
			if !d.host.Report(err) {
				d.tracings[name] = &tracing{image: fitted}
			}
		}
	})
}

func readImage(path string, crop bool) (*image.RGBA, error) {
	data, err := files.Read(disk.FS, path)
	if err != nil {
		return nil, err
	}
	img, err := raster.Decode(data)
	if err != nil {
		return nil, files.Named(path, err)
	}
	return raster.Fit(img, image.Pt(picture.Width, picture.Height).Mul(TracingDetail), crop), nil
}

// fadeTracing goes on to the next strength, or with no image, takes the picture's own or asks for one.
func (d *Panel) fadeTracing() {
	switch t := d.tracing(); {
	case t != nil:
		t.strength = (t.strength + 1) % len(strengths)
	case d.pen.Traced() != nil:
		d.loadTracing(*d.pen.Traced())
	default:
		d.host.ChooseImage()
	}
}

func (d *Panel) tracingButtons() []tabpage.Button {
	if d.tracing() == nil {
		return []tabpage.Button{{Label: "Tracing image", Key: "T", Do: d.fadeTracing}}
	}
	strength := strengths[d.tracing().strength]
	return []tabpage.Button{
		{Label: fmt.Sprintf("Image %d%%", strength), Key: "T", On: strength > 0, Do: d.fadeTracing},
		{Label: "Change image", Do: d.host.ChooseImage},
	}
}
